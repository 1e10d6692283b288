/* From a file's columns to particles: the roles, the frame, the walls and the units. */
#include "harness/files/sheet.h"
#include "harness/readers/reader.h"
#include "reports/error.h"

#include <math.h>

enum { DUALSPHYSICS_FLUID = 3, PYSPH_LOCAL = 0, MOST_SHOWN = 8 };

static double value_of(const pmv_column *column, size_t row) {
    return column->values[row * column->stride];
}

static bool is_from_pysph(const pmv_snapshot *s) {
    return pmv_find_column(s, "gid") && pmv_find_column(s, "pid") && pmv_find_column(s, "tag");
}

static bool lacks_column(const pmv_snapshot *s, const char *name, const char *option,
                         GError **error) {
    g_autofree char *headings = pmv_headings_text(s);
    return pmv_fail(error, "%s: there is no column '%s' for %s; there are %s", s->path, name,
                    option, headings);
}

static bool apply_map(pmv_snapshot *s, const pmv_map *map, GError **error) {
    const pmv_column *named =
        map->width == 1 && *map->column ? pmv_find_column(s, map->column) : NULL;
    bool found = !*map->column;
    for (unsigned c = 0; c < s->columns->len; c++) {
        pmv_column *column = s->columns->pdata[c];
        pmv_role role = named && column == named
                            ? map->first
                            : pmv_mapped_role(map, column->heading, column->name);
        if (role != PMV_NO_ROLE && column->mapped)
            return pmv_fail(error, "%s: --map uses the column '%s' twice", s->path,
                            column->heading);
        if (role != PMV_NO_ROLE ||
            (column->role >= map->first && column->role < map->first + map->width))
            column->role = role;
        column->mapped |= role != PMV_NO_ROLE;
        found |= role != PMV_NO_ROLE;
    }
    return found || lacks_column(s, map->column, "--map", error);
}

static bool convert(pmv_snapshot *s, pmv_column *column, GError **error) {
    double size = pmv_unit_size(column->unit, pmv_measure_of(column->role));
    if (isnan(size)) {
        g_autofree char *units = pmv_units_text(pmv_measure_of(column->role));
        return pmv_fail(error, "%s: the unit of '%s' is not one that pmv knows for %s: %s", s->path,
                        column->heading, pmv_role_names[column->role], units);
    }
    for (size_t n = 0; column->mapped && n < s->count; n++)
        if (pmv_is_word(value_of(column, n)))
            return pmv_fail(error, "%s: '%s' is not a number in row %zu", s->path, column->heading,
                            n + 1);
    for (size_t n = 0; size != 1 && n < s->count; n++)
        column->values[n * column->stride] *= size;
    return true;
}

/* To single precision. */
static bool agree(const pmv_column *a, const pmv_column *b, size_t count) {
    for (size_t n = 0; n < count; n++) {
        double x = value_of(a, n), y = value_of(b, n);
        if (x != y && !(fabs(x - y) <= 1e-6 * fabs(x) + 1e-37) && !(isnan(x) && isnan(y)))
            return false;
    }
    return true;
}

/* PySPH's x0 is the position at the start of a step. Beside v, V is a volume; beside t, T is heat.
 */
static bool is_namesake(const pmv_snapshot *s, const pmv_column *column) {
    const char *name = pmv_role_names[column->role];
    return (column->role >= PMV_X0 && column->role < PMV_UX && is_from_pysph(s)) ||
           (g_ascii_strcasecmp(column->name, name) == 0 && !g_str_equal(column->name, name) &&
            g_str_equal(pmv_find_column(s, name)->name, name));
}

static bool cast(pmv_snapshot *s, GError **error) {
    pmv_map map;
    for (char **text = s->wish->maps; text && *text; text++)
        if (!pmv_map_read(*text, &map, error) || !apply_map(s, &map, error))
            return false;
    for (unsigned c = 0; c < s->columns->len; c++) {
        pmv_column *column = s->columns->pdata[c];
        if (column->role == PMV_NO_ROLE || !column->values ||
            (!column->mapped && is_namesake(s, column)))
            continue;
        const pmv_column *rival = s->of[column->role];
        if (!convert(s, column, error))
            return false;
        if (rival && !agree(rival, column, s->count))
            return pmv_fail(
                error,
                "%s: both '%s' and '%s' may be %s, and they differ; choose with --map %s=COLUMN",
                s->path, rival->heading, column->heading, pmv_role_names[column->role],
                pmv_role_names[column->role]);
        s->of[column->role] = rival ? rival : column;
    }
    return s->of[PMV_X] || s->of[PMV_X0] || lacks_column(s, "x", "the position (see --map)", error);
}

static bool is_among(double value, const double *values, size_t count) {
    for (size_t n = 0; n < count; n++)
        if (value == values[n] || (fabs(values[n]) < 1 << 24 && value == (float)values[n]))
            return true;
    return false;
}

/* Keeps the rows whose value is among these, or with `inverted` is not. */
static void keep_rows(pmv_snapshot *s, const pmv_column *by, const double *values, size_t count,
                      bool inverted, const char *rule) {
    size_t kept = 0;
    for (size_t n = 0; n < s->count; n++) {
        if (is_among(value_of(by, n), values, count) == inverted)
            continue;
        for (unsigned c = 0; kept < n && c < s->columns->len; c++) {
            pmv_column *column = s->columns->pdata[c];
            if (column->values)
                column->values[kept * column->stride] = value_of(column, n);
        }
        kept++;
    }
    if (kept < s->count || g_str_has_prefix(rule, "--"))
        pmv_remark(s, "%s left out %zu of %zu rows", rule, s->count - kept, s->count);
    s->count = kept;
}

static bool pick_frame(pmv_snapshot *s, GError **error) {
    const pmv_column *t = s->of[PMV_T];
    if (!t || s->count == 0)
        return true;
    size_t frames = 0, rows = s->count;
    s->time = NAN;
    s->time_source = "its column";
    for (size_t n = 0; n < rows; n++) {
        if (!isfinite(value_of(t, n)))
            return pmv_fail(error, "%s: the time '%s' is not finite in row %zu", s->path,
                            t->heading, n + 1);
        frames += n == 0 || value_of(t, n) != value_of(t, n - 1);
        s->time = pmv_is_better_time(s->wish, value_of(t, n), s->time) ? value_of(t, n) : s->time;
    }
    if (frames > 1)
        keep_rows(s, t, &s->time, 1, false, "the choice of one frame");
    return s->count > 1 || rows == 1 ||
           pmv_fail(error, "%s: '%s' differs from row to row; if it is not the time, say --map t=",
                    s->path, t->heading);
}

/* The first few of a column's values, if it has several. */
static char *kinds_in(const pmv_snapshot *s, const pmv_column *column, size_t least) {
    double kinds[MOST_SHOWN];
    size_t count = 0;
    g_autoptr(GString) text = g_string_new("");
    for (size_t n = 0; n < s->count && count < MOST_SHOWN; n++)
        if (!is_among(value_of(column, n), kinds, count)) {
            g_autofree char *kind = pmv_marker_text(kinds[count] = value_of(column, n));
            g_string_append_printf(text, "%s%s", count++ ? ", " : "", kind);
        }
    return count >= least ? g_utf8_make_valid(text->str, -1) : NULL;
}

static bool apply_where(pmv_snapshot *s, const char *where, GPtrArray *settled, GError **error) {
    size_t length = strcspn(where, "!=");
    bool inverted = where[length] == '!';
    if (where[length + inverted] != '=' || !where[length + inverted + 1])
        return pmv_fail(error, "--where takes COLUMN=VALUE or COLUMN!=VALUE, not '%s'", where);
    g_autofree char *name = pmv_where_key(where), *rule = g_strconcat("--where ", where, NULL);
    pmv_column *column = pmv_find_column(s, name);
    if (!column || !column->values)
        return lacks_column(s, name, "--where", error);
    g_auto(GStrv) words = g_strsplit(where + length + inverted + 1, ",", -1);
    size_t count = g_strv_length(words);
    g_autofree double *values = g_new(double, count);
    for (size_t n = 0; n < count; n++)
        if (!pmv_cell_number(g_strstrip(words[n]), &values[n]))
            values[n] = pmv_word_value(words[n]);
    g_autofree char *kinds = kinds_in(s, column, 0);
    keep_rows(s, column, values, count, inverted, rule);
    g_ptr_array_add(settled, column);
    return s->count > 0 ||
           pmv_fail(error, "%s: %s leaves no particle; the column holds %s", s->path, rule, kinds);
}

static bool leave_out_walls(pmv_snapshot *s, GError **error) {
    g_autoptr(GPtrArray) settled = g_ptr_array_new();
    for (char **where = s->wish->wheres; where && *where; where++)
        if (*where != s->chooser && !apply_where(s, *where, settled, error))
            return false;
    const pmv_column *type = pmv_find_column(s, "Type"), *tag = pmv_find_column(s, "tag");
    bool by_type =
        type && type->values && pmv_find_column(s, "Idp") && !g_ptr_array_find(settled, type, NULL);
    if (by_type)
        keep_rows(s, type, &(double){DUALSPHYSICS_FLUID}, 1, false,
                  "taking DualSPHysics' Type 3 for fluid");
    if (tag && tag->values && is_from_pysph(s) && !g_ptr_array_find(settled, tag, NULL))
        keep_rows(s, tag, &(double){PYSPH_LOCAL}, 1, false,
                  "taking PySPH's tag 0 for real particles");
    for (unsigned c = 0; c < s->columns->len && !by_type; c++) {
        const pmv_column *column = s->columns->pdata[c];
        bool open = column->values && !column->mapped && pmv_is_marker(column->name) &&
                    !g_ptr_array_find(settled, column, NULL);
        g_autofree char *kinds = open ? kinds_in(s, column, 2) : NULL;
        if (kinds)
            return pmv_fail(error,
                            "%s: '%s' has the values %s, and some may be walls; say which to "
                            "judge, with --where %s=VALUE[,VALUE]",
                            s->path, column->heading, kinds, column->name);
    }
    return s->count > 0 || pmv_fail(error, "%s: it holds no fluid or solid particles", s->path);
}

static void note_roles(pmv_snapshot *s) {
    g_autoptr(GString) text = g_string_new("");
    for (pmv_role role = 0; role < PMV_ROLES; role++) {
        const pmv_column *column = s->of[role];
        if (column)
            g_string_append_printf(text, "%s%s", text->len ? ", " : "", pmv_role_names[role]);
        if (column && !g_str_equal(column->heading, pmv_role_names[role]))
            g_string_append_printf(text, " = %s", column->heading);
    }
    pmv_remark(s, "columns: %s", text->str);
}

bool pmv_select(pmv_snapshot *s, GError **error) {
    if (s->count == 0)
        return pmv_fail(error, "%s: it holds no particles", s->path);
    if (!cast(s, error) || !pick_frame(s, error) || !leave_out_walls(s, error))
        return false;
    note_roles(s);
    return true;
}
