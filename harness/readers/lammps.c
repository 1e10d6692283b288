/* LAMMPS's text dumps, of the styles atom and custom. */
#include "harness/readers/reader.h"

#include <math.h>

typedef struct {
    const char *start, *names, *rows, *end; /* of the frame; names are those of ITEM: ATOMS */
    double time, step, count;
    double bounds[3][3]; /* low, high and tilt */
    bool has_bounds;
} frame;

/* No number has a colon. */
static const char *next_item(const char *at, const char *end) {
    for (const char *colon = at; (colon = memchr(colon, ':', end - colon)); colon++)
        if (colon - at >= 4 && memcmp(colon - 4, "ITEM", 4) == 0)
            return colon - 4;
    return end;
}

static bool read_numbers(const pmv_snapshot *s, const char *at, const char *end, int count,
                         double *numbers, GError **error) {
    if (!pmv_scan_numbers(s, at, end, count, numbers, error))
        return false;
    for (int n = 0; n < count; n++)
        if (!isfinite(numbers[n]))
            return pmv_fail_at(s, at, error, "a finite number should stand here");
    return true;
}

static bool read_item(const pmv_snapshot *s, const char *item, const char *end, frame *f,
                      GError **error) {
    const char *body = pmv_next_line(item, end);
    g_autofree char *title =
        g_strstrip(g_strndup(item + strlen("ITEM:"), MIN(100, body - item - strlen("ITEM:"))));
    double *single = g_str_equal(title, "TIME")              ? &f->time
                     : g_str_equal(title, "TIMESTEP")        ? &f->step
                     : g_str_equal(title, "NUMBER OF ATOMS") ? &f->count
                                                             : NULL;
    if (single)
        return read_numbers(s, body, end, 1, single, error);
    if (g_str_has_prefix(title, "BOX BOUNDS") && !strstr(title, "abc")) {
        int width = strstr(title, "xy") ? 3 : 2;
        double numbers[9];
        f->has_bounds = read_numbers(s, body, end, 3 * width, numbers, error);
        for (int n = 0; f->has_bounds && n < 3 * width; n++)
            f->bounds[n / width][n % width] = numbers[n];
        return f->has_bounds;
    }
    if (g_str_has_prefix(title, "ATOMS")) {
        f->names = (const char *)memchr(item, 'S', body - item) + 1;
        f->rows = body;
        f->end = end;
    }
    if (g_str_equal(title, "UNITS")) {
        g_autofree char *units = g_strstrip(g_strndup(body, MIN(end - body, 20)));
        return g_str_equal(units, "si") || g_str_equal(units, "lj") ||
               pmv_fail_at(s, body, error, "the units are '%s'; pmv reads si and lj", units);
    }
    return true;
}

/* Frames without a time are in order, and only the last can be chosen. */
static bool choose_frame(pmv_snapshot *s, frame *chosen, GError **error) {
    const frame fresh = {.time = NAN, .step = NAN, .count = NAN};
    frame f = fresh;
    size_t frames = 0;
    for (const char *item = next_item(s->text, s->end), *next; item < s->end; item = next) {
        next = next_item(item + strlen("ITEM:"), s->end);
        f.start = f.start ? f.start : item;
        if (!read_item(s, item, next, &f, error))
            return false;
        if (f.rows && (frames++ == 0 || pmv_is_better_time(s->wish, f.time, chosen->time)))
            *chosen = f;
        f = f.rows ? fresh : f;
    }
    if (frames == 0 || (f.start && isnan(s->wish->time)))
        return pmv_fail_at(s, s->end, error, "the file ends before its frame's ITEM: ATOMS");
    if (frames > 1)
        pmv_remark(s, "of %zu frames, the one at step %.0f", frames, chosen->step);
    return !isnan(chosen->count) ||
           pmv_fail_at(s, chosen->start, error, "the frame has no ITEM: NUMBER OF ATOMS");
}

/* Of each coordinate's forms, the first that is there: plain, unwrapped, scaled, or both. */
static bool add_columns(pmv_snapshot *s, const frame *f, pmv_column *scaled[3], GError **error) {
    g_autofree char *line = g_strndup(f->names, MIN(f->rows - f->names, 1 << 20));
    g_auto(GStrv) names = g_strsplit_set(line, " \t\r\n", -1);
    for (char **name = names; *name; name++)
        if (**name && !pmv_add_column(s, *name, error))
            return false;
    static const char *const FORMS[] = {"", "u", "s", "su"};
    for (int d = 0; d < 3; d++) {
        pmv_column *column = NULL;
        for (size_t form = 0; form < G_N_ELEMENTS(FORMS) && !column; form++) {
            g_autofree char *name = g_strconcat(pmv_role_names[PMV_X + d], FORMS[form], NULL);
            column = pmv_find_column(s, name);
            scaled[d] = *FORMS[form] == 's' ? column : NULL;
        }
        if (column) {
            column->role = PMV_X + d;
            column->wanted = true;
        }
    }
    return true;
}

/* The bounds of a tilted box are those of the upright one around it. */
static void unscale(pmv_snapshot *s, const frame *f, pmv_column *const scaled[3]) {
    double xy = f->bounds[0][2], xz = f->bounds[1][2], yz = f->bounds[2][2];
    const double below[3] = {fmin(xy, 0) + fmin(xz, 0), fmin(yz, 0), 0},
                 slant[3] = {fabs(xy) + fabs(xz), fabs(yz), 0},
                 tilt[3][3] = {{0, xy, xz}, {0, 0, yz}};
    for (int d = 0; d < 3; d++)
        for (size_t n = 0; scaled[d] && n < s->count; n++) {
            double *x = &scaled[d]->values[n * scaled[d]->stride];
            *x = f->bounds[d][0] - below[d] + *x * (f->bounds[d][1] - f->bounds[d][0] - slant[d]);
            for (int e = d + 1; e < 3; e++)
                *x += scaled[e] && tilt[d][e] != 0
                          ? tilt[d][e] * scaled[e]->values[n * scaled[e]->stride]
                          : 0;
        }
    pmv_remark(s, "scaled coordinates were stretched to the box");
}

bool pmv_read_lammps(pmv_snapshot *s, GError **error) {
    s->format = "LAMMPS dump";
    frame f = {0};
    pmv_column *scaled[3];
    if (!choose_frame(s, &f, error) || !add_columns(s, &f, scaled, error) ||
        !pmv_read_rows(s, f.rows, f.end, ' ', error))
        return false;
    if ((double)s->count != f.count)
        return pmv_fail_at(s, f.start, error,
                           "this frame has %zu rows, but its header promises %.0f", s->count,
                           f.count);
    if (f.end == s->end && s->text[s->end - s->text - 1] != '\n')
        return pmv_fail_at(s, s->end, error,
                           "the last row has no line end; is the file cut short?");
    if (scaled[0] || scaled[1] || scaled[2]) {
        if (!f.has_bounds)
            return pmv_fail_at(s, f.start, error, "scaled coordinates need ITEM: BOX BOUNDS");
        unscale(s, &f, scaled);
    }
    if (!isnan(f.time)) {
        s->time = f.time;
        s->time_source = "ITEM: TIME";
    }
    s->initial = f.step == 0;
    return true;
}
