#include "harness/files/number.h"

#include <float.h>
#include <math.h>

enum { MOST_DIGITS = 19, LONGEST = 400, MOST_POWER = 64 };

/* 10^n is about bits 2^(exponent - 64), from n = -MOST_POWER. */
static struct {
    guint64 bits;
    int exponent;
} powers[2 * MOST_POWER + 1];

__attribute__((constructor)) static void tabulate_powers(void) {
    for (int n = 0; n <= 2 * MOST_POWER; n++)
        powers[n].bits = (guint64)ldexpl(frexpl(powl(10, n - MOST_POWER), &powers[n].exponent), 64);
}

static bool is_digit(const char *at, const char *end) {
    return at < end && (unsigned)(*at - '0') < 10;
}

/* Eight digits at a time while there are so many: pairs, then fours, then the whole. */
static inline const char *scan_digits(const char *at, const char *end, guint64 *sum) {
    const guint64 ones = 0x0101010101010101;
    guint64 value = *sum, word;
    for (; end - at >= 8; at += 8) {
        memcpy(&word, at, sizeof word);
        word = GUINT64_FROM_LE(word) ^ '0' * ones;
        if ((word | (word + 6 * ones)) & 0xF0 * ones)
            break;
        word = (10 * word + (word >> 8)) & 0x00FF00FF00FF00FF;
        word = (100 * word + (word >> 16)) & 0x0000FFFF0000FFFF;
        value = 100000000 * value + (guint32)(10000 * word + (word >> 32));
    }
    for (; is_digit(at, end); at++)
        value = 10 * value + (guint64)(*at - '0');
    *sum = value;
    return at;
}

static const char *scan_exponent(const char *start, const char *end, char mark, long *exponent) {
    bool lettered = start < end && ((*start | ' ') == 'e' || (*start | ' ') == 'd');
    const char *sign = start + lettered;
    const char *first = sign + (sign < end && (*sign == '-' || *sign == '+'));
    guint64 size = 0;
    const char *last = first == start ? start : scan_digits(first, end, &size);
    if (last == first || last - first > 9 || (!lettered && (!mark || last - first != 3)))
        return start;
    *exponent = *sign == '-' ? -(long)size : (long)size;
    return last;
}

/* C writes nan and inf, and Microsoft's library nan(ind). */
static const char *scan_word(const char *at, const char *end, double *number) {
    static const char *const WORDS[] = {"nan(ind)", "nan", "infinity", "inf"};
    for (size_t n = 0; n < G_N_ELEMENTS(WORDS); n++) {
        size_t length = strlen(WORDS[n]);
        if ((size_t)(end - at) >= length && g_ascii_strncasecmp(at, WORDS[n], length) == 0) {
            *number = n < 2 ? NAN : INFINITY;
            return at + length;
        }
    }
    return NULL;
}

/* strtod would take most of the time that a large file needs. A product with 64 bits rounds to the
 * same 53, unless it lies within its own error of half way between two doubles. */
static bool convert_quickly(guint64 digits, long exponent, double *number) {
    enum { SPARE = 11, HALF = 1 << (SPARE - 1), ERROR = 8, BIAS = 1023 };
    *number = 0;
    if (digits == 0 || labs(exponent) > MOST_POWER || LDBL_MANT_DIG < 64)
        return digits == 0;
    int shift = __builtin_clzll(digits);
    guint64 product =
        (unsigned __int128)(digits << shift) * powers[exponent + MOST_POWER].bits >> 64;
    int short_of = (int)(~product >> 63);
    product <<= short_of;
    /* The leading bit, and a carry from rounding, add to the exponent. */
    guint64 bits =
        ((guint64)(BIAS + 62 + powers[exponent + MOST_POWER].exponent - shift - short_of) << 52) +
        (((product >> (SPARE - 1)) + 1) >> 1);
    memcpy(number, &bits, sizeof bits);
    return labs((long)(product % (1 << SPARE)) - HALF) > ERROR;
}

static double convert_slowly(const char *digits, long length, long exponent) {
    char plain[LONGEST + 32];
    g_snprintf(plain, sizeof plain, "%.*se%ld", (int)length, digits, exponent);
    return g_ascii_strtod(g_strdelimit(plain, ",", '.'), NULL);
}

const char *pmv_scan_number(const char *text, const char *end, bool commas, double *number,
                            char *mark) {
    bool negative = text < end && *text == '-';
    const char *first = text + (negative || (text < end && *text == '+'));
    guint64 digits = 0;
    const char *point = scan_digits(first, end, &digits), *last = point, *after;
    *mark = (char)(point < end && (*point == '.' || (commas && *point == ',')) ? *point : 0);
    if (*mark)
        last = scan_digits(point + 1, end, &digits);
    long count = last - first - (*mark != 0), exponent = 0;
    if (count > LONGEST)
        return NULL;
    double size = 0;
    if (count == 0) {
        after = scan_word(first, end, &size);
    } else {
        after = scan_exponent(last, end, *mark, &exponent);
        for (const char *zero = first; count > MOST_DIGITS && (*zero == '0' || zero == point);
             zero++)
            count -= zero != point;
        if (count > MOST_DIGITS ||
            !convert_quickly(digits, exponent - (*mark ? last - point - 1 : 0), &size))
            size = convert_slowly(first, last - first, exponent);
    }
    if (after)
        *number = size * (const double[]){1, -1}[negative];
    return after;
}

void pmv_append_number(GString *text, double number) {
    char digits[G_ASCII_DTOSTR_BUF_SIZE];
    g_string_append(text, number == 0 ? "0" : g_ascii_dtostr(digits, sizeof digits, number));
}
