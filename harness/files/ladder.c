#include "harness/files/ladder.h"

#include "harness/files/heading.h"
#include "harness/files/number.h"
#include "harness/files/sheet.h"
#include "reports/error.h"

#include <gsl/gsl_sort_double.h>
#include <math.h>

typedef enum { SPACING, SIDE, TOTAL, ERROR, VALUE, UNCLEAR, IGNORED } kind;

typedef struct {
    const char *path;
    const pmv_ladder_choice *choice;
    const pmv_row *header, *rows[PMV_MOST_TABLE_ROWS];
    size_t count;
    char **headings;
    kind kinds[PMV_MOST_TABLE_COLUMNS];
    pmv_marks marks;
} table;

static bool matches(const char *pattern, const char *name) {
    return g_regex_match_simple(pattern, name, G_REGEX_CASELESS, 0);
}

static bool is_named(const char *heading, const char *wanted) {
    g_autofree char *unit = NULL, *name = pmv_split_heading(heading, &unit);
    return wanted &&
           (g_ascii_strcasecmp(heading, wanted) == 0 || g_ascii_strcasecmp(name, wanted) == 0);
}

static bool is_listed(const char *heading, char *const *list) {
    bool listed = false;
    for (; list && *list; list++)
        listed |= is_named(heading, *list);
    return listed;
}

#define WORD(words) "(?<![a-z])(" words ")(?![a-z])"

static kind kind_of_figure(const char *heading, const char *name) {
    if (!*name || matches(WORD("order|eoc") "|^(rate|ratio|level|run|no\\.?)$", name))
        return IGNORED;
    if (matches(WORD("err|errs|error|errors|rmse|mae|mse|l_?1|l_?2|l_?inf|l\u221E"), heading) ||
        g_regex_match_simple("(?<=[a-z])(Err|L[12])|err(or)?[A-Z]|L[12][A-Z]", heading, 0, 0))
        return ERROR;
    return matches("^max$", name) ? UNCLEAR : VALUE;
}

static kind kind_of(const char *heading, const pmv_ladder_choice *choice) {
    g_autofree char *unit = NULL, *name = pmv_split_heading(heading, &unit);
    bool total = matches("^(n_?)?(cells|particles|np)$", name), side = matches("^(n|nx)$", name);
    if (is_named(heading, choice->spacing))
        return SPACING;
    if (is_named(heading, choice->count))
        return choice->dim || total ? TOTAL : SIDE;
    if (is_listed(heading, choice->errors) || is_listed(heading, choice->values))
        return is_listed(heading, choice->errors) ? ERROR : VALUE;
    if (total || side || matches("^(h|dx|dt|\u0394x|\u0394t|spacing)$", name))
        return choice->spacing || choice->count ? IGNORED : total ? TOTAL : side ? SIDE : SPACING;
    return kind_of_figure(heading, name);
}

static const char *cell_of(const pmv_row *row, size_t column) {
    return column < row->cells->len ? row->cells->pdata[column] : "";
}

static bool may_be_header(const table *t, const pmv_row *row) {
    bool refines = false;
    g_auto(GStrv) headings = pmv_headings_of(row, NULL);
    for (char **heading = headings; *heading && heading < headings + PMV_MOST_TABLE_COLUMNS;
         heading++)
        refines |= kind_of(*heading, t->choice) <= TOTAL;
    return refines && row->cells->len > 1 && pmv_figures_in(row) == 0;
}

/* The header is the last row that names a spacing or a count, above the numbers. */
static bool find_rows(table *t, const GArray *sheet, GError **error) {
    const pmv_row *units = NULL;
    for (unsigned n = 0; n < sheet->len && (t->header || n < 200); n++) {
        const pmv_row *row = &g_array_index(sheet, pmv_row, n);
        if (t->count == 0 && (!t->header || t->header->comment || !row->comment) &&
            may_be_header(t, row))
            t->header = row;
        else if (t->header && row == t->header + 1 && pmv_is_unit_row(row))
            units = row;
        else if (t->header && !row->comment && t->count == PMV_MOST_TABLE_ROWS)
            return pmv_fail(error, "%s:%u: over %d rows", t->path, row->line, PMV_MOST_TABLE_ROWS);
        else if (t->header && !row->comment &&
                 strspn(cell_of(row, row->cells->len - 1), "-:= ") <
                     MAX(3, strlen(cell_of(row, row->cells->len - 1))))
            t->rows[t->count++] = row;
    }
    if (!t->header)
        return pmv_fail(error,
                        "%s:1: no header names a spacing (h, dx or dt) or a count (n, cells or "
                        "particles) and a quantity; "
                        "add one, or name your column with --spacing or --count",
                        t->path);
    t->headings = pmv_headings_of(t->header, units == t->header + 1 ? units : NULL);
    size_t width = g_strv_length(t->headings);
    if (width > PMV_MOST_TABLE_COLUMNS || t->count < 2)
        return pmv_fail(
            error, "%s:%u: a table has at most %d columns, and at least two rows below its header",
            t->path, t->header->line, PMV_MOST_TABLE_COLUMNS);
    for (size_t r = 0; r < t->count; r++)
        if (t->rows[r]->cells->len > width)
            return pmv_fail(error,
                            "%s:%u: the row has more cells than the %zu of the header; with "
                            "decimal commas, separate cells by semicolons",
                            t->path, t->rows[r]->line, width);
    return true;
}

static bool read_column(table *t, size_t column, double *values, GError **error) {
    for (size_t r = 0; r < t->count; r++) {
        const char *cell = cell_of(t->rows[r], column);
        if (!pmv_cell_figure(cell, &values[r]) ||
            (t->kinds[column] <= TOTAL && !(values[r] > 1e-100 && values[r] < 1e100)))
            return pmv_fail(error, "%s:%u: %s is '%.40s', not a %snumber", t->path,
                            t->rows[r]->line, t->headings[column], cell,
                            t->kinds[column] <= TOTAL ? "positive " : "");
        if (t->kinds[column] != SPACING && t->kinds[column] <= TOTAL &&
            (values[r] != round(values[r]) || pmv_may_group_thousands(';', cell)))
            return pmv_fail(error,
                            "%s:%u: the count '%.40s' must be whole, with no mark for thousands",
                            t->path, t->rows[r]->line, cell);
        pmv_note_marks(&t->marks, t->rows[r], cell);
    }
    return true;
}

/* Columns of labels are left alone, and so are spacings that do not vary. */
static bool sort_columns(table *t, GError **error) {
    for (size_t c = 0; t->headings[c]; c++) {
        t->kinds[c] = kind_of(t->headings[c], t->choice);
        size_t numbers = 0, same = 0;
        for (size_t r = 0; r < t->count; r++) {
            double value = NAN, first = NAN;
            numbers += pmv_cell_figure(cell_of(t->rows[r], c), &value);
            same += pmv_cell_figure(cell_of(t->rows[0], c), &first) && value == first;
        }
        if ((t->kinds[c] == VALUE && numbers == 0) || (t->kinds[c] <= TOTAL && same == t->count))
            t->kinds[c] = IGNORED;
        if (t->kinds[c] == UNCLEAR)
            return pmv_fail(
                error, "%s:%u: '%s' may be an error or a value; pass --error %s or --value %s",
                t->path, t->header->line, t->headings[c], t->headings[c], t->headings[c]);
        for (size_t other = 0; other < c && t->kinds[c] != IGNORED; other++)
            if (g_str_equal(t->headings[other], t->headings[c]))
                return pmv_fail(error, "%s:%u: two columns are named '%s'", t->path,
                                t->header->line, t->headings[c]);
    }
    return true;
}

static bool names_exist(const table *t, char *const *names, GError **error) {
    for (; names && *names; names++) {
        bool found = false;
        for (char **heading = t->headings; *heading; heading++)
            found |= is_named(*heading, *names);
        if (!found)
            return pmv_fail(error, "%s:%u: there is no column '%s'", t->path, t->header->line,
                            *names);
    }
    return true;
}

/* A spacing goes before a count. */
static bool read_spacing(table *t, pmv_ladder_read *ladder, double *h, GError **error) {
    int best = -1;
    for (int c = 0; t->headings[c]; c++)
        best = t->kinds[c] <= TOTAL && (best < 0 || t->kinds[c] < t->kinds[best]) ? c : best;
    if (best < 0)
        return pmv_fail(error, "%s:%u: no spacing or count varies from row to row", t->path,
                        t->header->line);
    for (int c = best + 1; t->headings[c]; c++)
        if (t->kinds[c] == t->kinds[best])
            return pmv_fail(error, "%s:%u: both '%s' and '%s' vary; choose with --%s COLUMN",
                            t->path, t->header->line, t->headings[best], t->headings[c],
                            t->kinds[c] == SPACING ? "spacing" : "count");
    kind k = t->kinds[best];
    if (k == TOTAL && !t->choice->dim)
        return pmv_fail(error, "%s:%u: '%s' counts the whole domain; pass --dim 1, 2 or 3", t->path,
                        t->header->line, t->headings[best]);
    if (k == SIDE && t->choice->dim > 1)
        return pmv_fail(error,
                        "%s:%u: '%s' is a count along one side, so --dim has no effect; if it "
                        "counts the whole domain, pass --count %s",
                        t->path, t->header->line, t->headings[best], t->headings[best]);
    g_autofree char *unit = NULL, *name = pmv_split_heading(t->headings[best], &unit);
    double size =
        k == SPACING ? fmax(pmv_unit_size(unit, PMV_A_LENGTH), pmv_unit_size(unit, PMV_A_TIME)) : 1;
    if (isnan(size))
        return pmv_fail(error, "%s:%u: the unit of '%s' is no length or time that pmv knows",
                        t->path, t->header->line, t->headings[best]);
    g_autofree char *lower = g_ascii_strdown(name, -1);
    int root = k == SIDE ? 1 : t->choice->dim;
    ladder->refines = k == SPACING ? g_strdup(lower)
                      : root == 1  ? g_strconcat("1/", lower, NULL)
                                   : g_strdup_printf("%s^(-1/%d)", lower, root);
    if (!read_column(t, best, h, error))
        return false;
    for (size_t r = 0; r < t->count; r++)
        h[r] = k == SPACING ? h[r] * size : pow(h[r], -1. / root);
    t->kinds[best] = UNCLEAR; /* dealt with */
    return true;
}

static bool read_series(table *t, const double *h, pmv_ladder_read *ladder, GError **error) {
    size_t order[PMV_MOST_TABLE_ROWS], last = t->count - 1;
    gsl_sort_index(order, h, 1, ladder->levels = t->count);
    for (size_t l = 0; l <= last; l++) {
        ladder->h[last - l] = h[order[l]];
        if (l > 0 && h[order[l]] < h[order[l - 1]] * (1 + 1e-9))
            return pmv_fail(error,
                            "%s:%u: the row has the spacing of line %u; keep one study in a table",
                            t->path, t->rows[order[l]]->line, t->rows[order[l - 1]]->line);
    }
    for (size_t c = 0; t->headings[c]; c++) {
        double values[PMV_MOST_TABLE_ROWS];
        if (t->kinds[c] != ERROR && t->kinds[c] != VALUE) {
            if (t->kinds[c] != UNCLEAR && *t->headings[c])
                g_string_append_printf(ladder->ignored, "%s%s", ladder->ignored->len ? ", " : "",
                                       t->headings[c]);
            continue;
        }
        if (!read_column(t, c, values, error))
            return false;
        pmv_series_read series = {g_strdup(t->headings[c]), .is_error = t->kinds[c] == ERROR};
        for (size_t l = 0; l <= last; l++)
            series.value[last - l] = values[order[l]];
        g_array_append_val(ladder->series, series);
    }
    return ladder->series->len > 0 ||
           pmv_fail(error, "%s:%u: there is no column of errors or values", t->path,
                    t->header->line);
}

static void clear_series(void *item) {
    g_free(((pmv_series_read *)item)->name);
}

bool pmv_read_ladder(const char *path, const pmv_ladder_choice *choice, pmv_ladder_read *ladder,
                     GError **error) {
    *ladder = (pmv_ladder_read){.series = g_array_new(FALSE, FALSE, sizeof(pmv_series_read)),
                                .ignored = g_string_new("")};
    g_array_set_clear_func(ladder->series, clear_series);
    g_autoptr(GArray) sheet = pmv_sheet_read(path, 256 << 10, error);
    table t = {path, .choice = choice};
    double h[PMV_MOST_TABLE_ROWS];
    bool well = sheet && find_rows(&t, sheet, error) && names_exist(&t, choice->errors, error) &&
                names_exist(&t, choice->values, error) && sort_columns(&t, error) &&
                read_spacing(&t, ladder, h, error) && read_series(&t, h, ladder, error) &&
                pmv_marks_are_clear(&t.marks, path, error);
    g_strfreev(t.headings);
    return well;
}

void pmv_ladder_release(pmv_ladder_read *ladder) {
    g_free(ladder->refines);
    if (ladder->series) {
        g_array_unref(ladder->series);
        g_string_free(ladder->ignored, TRUE);
    }
}
