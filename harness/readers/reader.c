#include "harness/readers/reader.h"

#include "core/memory.h"
#include "harness/files/number.h"
#include "reports/error.h"

#include <math.h>

static const double WORDS_BELOW = -1e15;

void pmv_remark(pmv_snapshot *snapshot, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *note = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_ptr_array_add(snapshot->notes, g_utf8_make_valid(note, -1));
}

bool pmv_fail_at(const pmv_snapshot *s, const char *place, GError **error, const char *format,
                 ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *words = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *cause = g_strdelimit(g_utf8_make_valid(words, -1), "\r\n\033", ' ');
    if (memchr(s->text, 0, place - s->text))
        return pmv_fail(error, "%s: byte %td: %s", s->path, place - s->text, cause);
    size_t line = 1;
    for (const char *c = s->text; c < place; c++)
        line += pmv_ends_line(c, s->end);
    return pmv_fail(error, "%s:%zu: %s", s->path, line, cause);
}

const char *pmv_scan_numbers(const pmv_snapshot *s, const char *at, const char *end, size_t count,
                             double *values, GError **error) {
    for (size_t n = 0; n < count; n++) {
        while (at < end && g_ascii_isspace(*at))
            at++;
        const char *after =
            pmv_scan_number(at, end, false, values ? &values[n] : &(double){0}, &(char){0});
        if (!after || (after < end && !g_ascii_isspace(*after))) {
            pmv_fail_at(s, at, error, "number %zu of the %zu that the header promises is %s", n + 1,
                        count, at == end ? "missing" : "not a number");
            return NULL;
        }
        at = after;
    }
    return at;
}

static bool is_named(const pmv_column *column, const char *name,
                     int (*compare)(const char *, const char *)) {
    return compare(column->heading, name) == 0 || compare(column->name, name) == 0;
}

pmv_column *pmv_find_column(const pmv_snapshot *s, const char *name) {
    pmv_column *alike = NULL;
    for (unsigned c = s->columns->len; c-- > 0;) {
        pmv_column *column = s->columns->pdata[c];
        if (is_named(column, name, strcmp))
            return column;
        alike = is_named(column, name, g_ascii_strcasecmp) ? column : alike;
    }
    return alike;
}

char *pmv_where_key(const char *where) {
    return g_strstrip(g_strndup(where, strcspn(where, "!=")));
}

static bool is_asked_for(const pmv_wish *wish, const pmv_column *column) {
    bool asked = false;
    for (char **where = wish->wheres; where && *where; where++) {
        g_autofree char *key = pmv_where_key(*where);
        asked |= is_named(column, key, g_ascii_strcasecmp);
    }
    for (char **text = wish->maps; text && *text; text++) {
        pmv_map map;
        asked |= pmv_map_read(*text, &map, NULL) &&
                 (is_named(column, map.column, g_ascii_strcasecmp) ||
                  pmv_mapped_role(&map, column->heading, column->name) != PMV_NO_ROLE);
    }
    return asked;
}

pmv_column *pmv_add_column(pmv_snapshot *s, const char *heading, GError **error) {
    if (s->columns->len >= PMV_MOST_COLUMNS) {
        pmv_fail(error, "%s: over %d columns", s->path, PMV_MOST_COLUMNS);
        return NULL;
    }
    pmv_column *column = g_new0(pmv_column, 1);
    column->heading = g_utf8_make_valid(heading, (gssize)strnlen(heading, 200));
    column->name = pmv_split_heading(column->heading, &column->unit);
    column->role = pmv_usual_role(column->name);
    column->wanted = column->role != PMV_NO_ROLE || pmv_is_marker(column->name) ||
                     g_str_equal(column->name, "tag") || is_asked_for(s->wish, column);
    g_ptr_array_add(s->columns, column);
    return column;
}

char *pmv_headings_text(const pmv_snapshot *snapshot) {
    GString *text = g_string_new("");
    for (unsigned c = 0; c < snapshot->columns->len && text->len < 400; c++)
        g_string_append_printf(text, "%s%s", c ? ", " : "",
                               ((pmv_column *)snapshot->columns->pdata[c])->heading);
    return g_string_free(text, FALSE);
}

double *pmv_reserve_values(pmv_snapshot *s, size_t count, GError **error) {
    double *values = pmv_in_huge_pages(g_try_new(double, count + 1), count * sizeof *values);
    if (values)
        g_ptr_array_add(s->blocks, values);
    else
        pmv_fail(error, "%s: there is no memory for %zu numbers", s->path, count);
    return values;
}

double pmv_word_value(const char *word) {
    g_autofree char *lower = g_ascii_strdown(word, -1);
    return WORDS_BELOW - g_quark_from_string(lower);
}

bool pmv_is_word(double value) {
    return value < WORDS_BELOW && value > WORDS_BELOW - G_MAXUINT32;
}

char *pmv_marker_text(double value) {
    const char *word = pmv_is_word(value) ? g_quark_to_string((GQuark)(WORDS_BELOW - value)) : NULL;
    return word ? g_strdup(word) : g_strdup_printf("%.10g", value);
}

const char *pmv_choice_for(pmv_snapshot *s, const char *key) {
    for (char **where = s->wish->wheres; where && *where; where++) {
        g_autofree char *given = pmv_where_key(*where);
        const char *sign = strpbrk(*where, "!=");
        if (g_ascii_strcasecmp(given, key) == 0 && sign && *sign == '=') {
            s->chooser = *where;
            return sign + 1 + strspn(sign + 1, " ");
        }
    }
    return NULL;
}

bool pmv_is_better_time(const pmv_wish *wish, double time, double other) {
    return isnan(wish->time) ? !(time < other)
                             : !(fabs(time - wish->time) > fabs(other - wish->time));
}
