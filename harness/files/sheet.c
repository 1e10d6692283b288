#include "harness/files/sheet.h"

#include "harness/files/heading.h"
#include "harness/files/number.h"
#include "reports/error.h"
#include "reports/input.h"

#include <csv.h>
#include <math.h>

/* Normalising turns full-width digits and no-break spaces into plain ones. */
char *pmv_plain_cell(const char *bytes, gsize length) {
    g_autofree char *valid = g_utf8_make_valid(bytes ? bytes : "", (gssize)length);
    if (g_str_is_ascii(valid))
        return g_strstrip(g_steal_pointer(&valid));
    g_autofree char *normal = g_utf8_normalize(valid, -1, G_NORMALIZE_NFKC);
    GString *cell = g_string_new(g_strstrip(normal));
    g_string_replace(cell, "\u2212", "-", 0);
    return g_string_free(cell, FALSE);
}

bool pmv_starts_comment(const char *at, const char *end) {
    if (at == end || (*at != '#' && *at != '%'))
        return false;
    g_autofree char *start = g_strndup(at, MIN(end - at, 16));
    return !g_regex_match_simple("^#([A-Z/0]+[!?]|N/?A\\b|NV\\b)", start, G_REGEX_RAW, 0);
}

bool pmv_cell_number(const char *cell, double *number) {
    const char *end = cell + strlen(cell);
    return pmv_scan_number(cell, end, true, number, &(char){0}) == end && isfinite(*number);
}

bool pmv_may_group_thousands(char separator, const char *cell) {
    cell += *cell == '-' || *cell == '+';
    size_t whole = strspn(cell, "0123456789");
    return whole >= 1 && whole <= 3 && *cell != '0' && strlen(cell) == whole + 4 &&
           (cell[whole] == ',' || (cell[whole] == '.' && separator == ';')) &&
           strspn(cell + whole + 1, "0123456789") == 3;
}

bool pmv_cell_figure(const char *cell, double *number) {
    const char *end = cell + strlen(cell),
               *after = pmv_scan_number(cell, end, true, number, &(char){0});
    double divisor = 1;
    if (after && *after == '/')
        after = pmv_scan_number(after + 1, end, true, &divisor, &(char){0});
    else if (after && g_str_equal(after + (*after == ' '), "%"))
        divisor = 100, after = end;
    if (after)
        *number /= divisor;
    return after == end;
}

unsigned pmv_figures_in(const pmv_row *row) {
    unsigned count = 0;
    for (unsigned c = 0; c < row->cells->len; c++)
        count += pmv_cell_figure(row->cells->pdata[c], &(double){0});
    return count;
}

unsigned pmv_numbers_in(const pmv_row *row) {
    unsigned count = 0;
    for (unsigned c = 0; c < row->cells->len; c++)
        count += pmv_cell_number(row->cells->pdata[c], &(double){0});
    return count;
}

void pmv_note_marks(pmv_marks *marks, const pmv_row *row, const char *cell) {
    marks->surely_decimal |= strpbrk(cell, ".,") && !pmv_may_group_thousands(row->separator, cell);
    for (int mark = 0; mark < 2; mark++)
        if (!marks->line[mark] && strchr(cell, ".,"[mark]))
            marks->line[mark] = row->line;
}

bool pmv_marks_are_clear(const pmv_marks *marks, const char *path, GError **error) {
    unsigned line = MAX(marks->line[0], marks->line[1]);
    if (marks->line[0] && marks->line[1])
        return pmv_fail(error, "%s:%u: " PMV_MIXED_MARKS, path, line);
    return !line || marks->surely_decimal ||
           pmv_fail(error, "%s:%u: " PMV_DOUBTFUL_MARK, path, line);
}

bool pmv_is_unit_row(const pmv_row *row) {
    bool known = false;
    for (unsigned c = 0; c < row->cells->len; c++) {
        const char *cell = row->cells->pdata[c];
        known |= *cell == '[' || *cell == '(' || g_str_equal(cell, "-") || pmv_is_unit(cell);
    }
    return known && !row->comment && pmv_numbers_in(row) == 0;
}

char **pmv_headings_of(const pmv_row *header, const pmv_row *units) {
    g_autoptr(GPtrArray) headings = g_ptr_array_new_with_free_func(g_free);
    for (unsigned c = 0; c < header->cells->len; c++) {
        const char *cell = header->cells->pdata[c],
                   *unit = units && c < units->cells->len ? units->cells->pdata[c] : "";
        bool bracketed = *unit == '[' || *unit == '(';
        g_autofree char *before =
            header->separator == ' ' && c > 0 && (*cell == '[' || *cell == '(')
                ? g_ptr_array_steal_index(headings, headings->len - 1)
                : NULL;
        g_ptr_array_add(headings, before ? g_strjoin(" ", before, cell, NULL)
                                  : *unit
                                      ? g_strdup_printf(bracketed ? "%s %s" : "%s [%s]", cell, unit)
                                      : g_strdup(cell));
    }
    g_ptr_array_add(headings, NULL);
    return (char **)g_ptr_array_steal(headings, NULL);
}

typedef struct {
    char separator;
    unsigned line;
    unsigned numeric_rows, words; /* cells in those rows that another separator would split */
    GPtrArray *cells;
    GArray *rows;
    bool comment;
} reading;

static void end_cell(void *bytes, size_t length, void *context) {
    reading *r = context;
    g_autofree char *cell = pmv_plain_cell(bytes, length);
    size_t marks = r->cells->len == 0 && pmv_starts_comment(cell, cell + strlen(cell))
                       ? strspn(cell, "#%")
                       : 0;
    r->comment |= marks > 0;
    if (cell[marks] || r->separator != ' ')
        g_ptr_array_add(r->cells, g_strchug(g_strdup(cell + marks)));
}

static void end_row(int terminator, void *context) {
    (void)terminator;
    reading *r = context;
    pmv_row row = {r->line, r->cells, r->separator, r->comment};
    r->comment = false;
    while (r->cells->len > 0 && !*(char *)r->cells->pdata[r->cells->len - 1])
        g_ptr_array_set_size(r->cells, (int)r->cells->len - 1);
    if (r->cells->len == 0)
        return;
    unsigned numbers = row.comment ? 0 : pmv_figures_in(&row);
    r->numeric_rows += numbers >= 2;
    for (unsigned c = 0; numbers >= 2 && c < r->cells->len; c++)
        r->words += strpbrk(r->cells->pdata[c], ";\t,| ") &&
                    !pmv_cell_number(r->cells->pdata[c], &(double){0});
    g_array_append_val(r->rows, row);
    r->cells = g_ptr_array_new_with_free_func(g_free);
}

static void clear_row(void *row) {
    g_ptr_array_unref(((pmv_row *)row)->cells);
}

/* The parser is fed a line at a time, so that each row knows its line. */
static reading read_with(char separator, const char *text) {
    reading r = {separator, .cells = g_ptr_array_new_with_free_func(g_free),
                 .rows = g_array_new(FALSE, FALSE, sizeof(pmv_row))};
    g_array_set_clear_func(r.rows, clear_row);
    struct csv_parser parser;
    csv_init(&parser, 0);
    csv_set_delim(&parser, separator);
    while (*text) {
        size_t length = strcspn(text, "\r\n");
        length += strncmp(text + length, "\r\n", 2) == 0 ? 2 : text[length] != '\0';
        r.line++;
        csv_parse(&parser, text, length, end_cell, end_row, &r);
        text += length;
    }
    csv_fini(&parser, end_cell, end_row, &r);
    csv_free(&parser);
    g_ptr_array_unref(r.cells);
    return r;
}

char *pmv_plain_text(const char *path, const char *bytes, gsize length, GError **error) {
    if (memchr(bytes, 0, length)) {
        pmv_fail(
            error,
            "%s: not text in UTF-8; if it is UTF-16 or a workbook, save it as plain text or CSV",
            path);
        return NULL;
    }
    size_t mark = length >= 3 && memcmp(bytes, "\uFEFF", 3) == 0 ? 3 : 0;
    return g_strndup(bytes + mark, length - mark);
}

GArray *pmv_sheet_parse(const char *path, const char *text, gsize length, GError **error) {
    g_autofree char *start = pmv_plain_text(path, text, length, error);
    if (!start)
        return NULL;
    reading best = read_with(';', start);
    for (const char *separator = "\t,| "; *separator; separator++) {
        reading other = read_with(*separator, start);
        bool better = other.numeric_rows == best.numeric_rows
                          ? other.words < best.words
                          : other.numeric_rows > best.numeric_rows;
        g_array_unref(better ? best.rows : other.rows);
        best = better ? other : best;
    }
    return best.rows;
}

GArray *pmv_sheet_read(const char *path, gsize most_bytes, GError **error) {
    gsize length;
    g_autofree char *bytes = pmv_small_file(path, most_bytes, &length, error);
    return bytes ? pmv_sheet_parse(path, bytes, length, error) : NULL;
}
