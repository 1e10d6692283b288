/* CSV and its relatives: the header is the row that names x and some other column. */
#include "harness/files/sheet.h"
#include "harness/readers/reader.h"
#include "reports/error.h"

#include <math.h>

enum { HEAD_LINES = 200, HEAD_BYTES = 1 << 20 };

static const char *after_lines(const char *at, const char *end, unsigned lines) {
    for (; at < end && lines > 0; at++)
        lines -= pmv_ends_line(at, end);
    return at;
}

static bool add_columns(pmv_snapshot *s, const pmv_row *header, const pmv_row *units,
                        GError **error) {
    g_ptr_array_set_size(s->columns, 0);
    g_auto(GStrv) headings = pmv_headings_of(header, units);
    for (char **heading = headings; *heading; heading++)
        if (!pmv_add_column(s, *heading, error))
            return false;
    return true;
}

/* A map of x may name any column, so there the row must hold that column. */
static bool names_coordinates(const pmv_snapshot *s) {
    unsigned known = 0;
    bool has_x = false;
    for (unsigned c = 0; c < s->columns->len; c++) {
        const pmv_column *column = s->columns->pdata[c];
        pmv_role role = column->role;
        pmv_map map;
        for (char **text = s->wish->maps; text && *text && pmv_map_read(*text, &map, NULL); text++)
            role = MIN(role, g_ascii_strcasecmp(map.column, column->name) == 0
                                 ? map.first
                                 : pmv_mapped_role(&map, column->heading, column->name));
        has_x |= role == PMV_X || role == PMV_X0;
        known += role != PMV_NO_ROLE;
    }
    return has_x && (known > 1 || s->columns->len == 1);
}

/* DualSPHysics' tools put a summary above the header: a row of names, and one of values. */
static void read_summary(pmv_snapshot *s, const pmv_row *rows, unsigned count) {
    for (unsigned n = 0; n + 1 < count; n++)
        if (g_ascii_strcasecmp(rows[n].cells->pdata[0], "TimeStep [s]") == 0 &&
            pmv_cell_number(rows[n + 1].cells->pdata[0], &s->time))
            s->time_source = "the summary's TimeStep";
    s->time = s->time_source ? s->time : NAN;
}

/* A title may name coordinates too, so the last such row before the numbers counts. */
static unsigned find_header(pmv_snapshot *s, const pmv_row *rows, unsigned count) {
    unsigned found = count;
    for (unsigned n = 0;
         n < count && (found == count || pmv_numbers_in(&rows[n]) < 2 || rows[n].comment); n++)
        if (pmv_numbers_in(&rows[n]) == 0 &&
            (found == count || !rows[n].comment || rows[found].comment) &&
            add_columns(s, &rows[n], NULL, NULL) && names_coordinates(s))
            found = n;
    return found;
}

static bool lacks_header(const pmv_snapshot *s, const pmv_row *rows, unsigned count,
                         GError **error) {
    unsigned first = 0;
    while (first < count && pmv_numbers_in(&rows[first]) < 2)
        first++;
    if (first == count)
        return pmv_fail(error, "%s: no row in the first %d lines holds two numbers", s->path,
                        HEAD_LINES);
    if (first > 0 && rows[first - 1].cells->len > PMV_MOST_COLUMNS)
        return pmv_fail(error, "%s:%u: over %d columns", s->path, rows[first - 1].line,
                        PMV_MOST_COLUMNS);
    return pmv_fail(
        error,
        "%s:%u: no header in the first %d lines names the columns x and y; add one, or name "
        "yours with --map x=COLUMN --map y=COLUMN",
        s->path, first > 0 ? rows[first - 1].line : 1, HEAD_LINES);
}

bool pmv_read_csv(pmv_snapshot *s, GError **error) {
    s->format = "CSV";
    size_t length =
        after_lines(s->text, s->text + MIN(s->end - s->text, HEAD_BYTES), HEAD_LINES) - s->text;
    g_autoptr(GArray) head = pmv_sheet_parse(s->path, s->text, length, error);
    if (!head)
        return false;
    const pmv_row *rows = (const pmv_row *)(void *)head->data;
    unsigned found = find_header(s, rows, head->len);
    if (found == head->len)
        return lacks_header(s, rows, head->len, error);
    const pmv_row *header = &rows[found];
    bool has_units = found + 1 < head->len && pmv_is_unit_row(header + 1);
    read_summary(s, rows, found);
    return add_columns(s, header, has_units ? header + 1 : NULL, error) &&
           pmv_read_rows(s, after_lines(s->text, s->end, rows[found + has_units].line), s->end,
                         header->separator, error);
}
