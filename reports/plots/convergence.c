/* Error against h on logarithmic axes, with reference slopes. */
#include "reports/phrases.h"
#include "reports/plots/figure.h"
#include "reports/plots/panels.h"

#include <math.h>

enum { MOST_PANELS = 6, MOST_SLOPES = 3, MOST_ENTRIES = 24 };
enum {
    PANEL_WIDTH = 300,
    PANEL_HEIGHT = 230,
    LEFT = 76,
    RIGHT = 16,
    TOP = 28,
    GAP = 20,
    BELOW = 50,
    KEY_ROW = 20
};

/* Where an error of zero is drawn. */
static const double FLOOR = 1e-17;

typedef struct {
    double coarse, fine, least, most;
} extent;

typedef struct {
    const pmv_table *table;
    const pmv_result *first;
    pmv_panel_of_series **panels;
    int count, columns, rows;
    json_t *common;
    extent extent;
    pmv_figure *figure;
} sheet;

static const pmv_series *series_in(const pmv_panel_of_series *panel, unsigned n) {
    return &g_array_index(panel->series, pmv_series, n);
}

static double shown(const pmv_result *r, size_t level) {
    double value = r->levels[level].value;
    return r->is_error && value < FLOOR ? FLOOR : value;
}

static double limit_of(const pmv_result *r) {
    return pmv_number_at(json_object_get(r->source, "richardson"), "extrapolated");
}

/* Series at round-off would squeeze the others flat, so beside those they are drawn on the floor.
 */
static extent extent_of(const sheet *s, bool with_exact) {
    extent e = {NAN, NAN, NAN, NAN};
    for (int p = 0; p < s->count; p++)
        for (unsigned n = 0; n < s->panels[p]->series->len; n++) {
            const pmv_result *r = series_in(s->panels[p], n)->result;
            e.least = fmin(e.least, limit_of(r));
            e.most = fmax(e.most, limit_of(r));
            for (size_t l = 0; l < r->level_count; l++) {
                e.coarse = fmax(e.coarse, r->levels[l].h);
                e.fine = fmin(e.fine, r->levels[l].h);
                e.least = fmin(e.least, with_exact || !r->exact ? shown(r, l) : NAN);
                e.most = fmax(e.most, with_exact || !r->exact ? shown(r, l) : NAN);
            }
        }
    return e;
}

static void set_error_axis(sheet *s) {
    extent inexact = extent_of(s, false);
    double top = s->extent.most, bottom = s->extent.least;
    bool squeezed = inexact.least > 1e3 * s->first->round_off && bottom < inexact.least;
    if (squeezed)
        bottom = inexact.least / 10;
    else if (top <= s->first->round_off)
        top = s->first->round_off;
    double low = floor(log10(bottom / 2.5)), high = ceil(log10(top * 1.2));
    g_string_append_printf(s->figure->script,
                           "set logscale y\nset yrange [1e%.0f:1e%.0f]\nset ytics 1e%.0f\nset "
                           "mytics %d\nlowest = %g\n",
                           low, high, ceil((high - low) / 8), high - low > 8 ? 1 : 10,
                           squeezed ? pow(10, low) : FLOOR);
    if (squeezed || bottom == FLOOR) {
        g_autofree char *caption = s->figure->caption;
        s->figure->caption = g_strconcat(caption,
                                         squeezed ? " Errors at round-off lie on the lower edge."
                                                  : " Zero is drawn at 1e-17.",
                                         NULL);
    }
}

static void set_axes(sheet *s) {
    GString *script = s->figure->script;
    g_string_append_printf(script, "set logscale x\nset xrange [%g:%g]\nset xtics (",
                           s->extent.fine / 1.25, s->extent.coarse * 1.25);
    const pmv_result *r = series_in(s->panels[0], 0)->result;
    bool as_fractions =
        s->extent.coarse < 1 && (s->extent.fine > 5e-4 || g_str_has_prefix(r->refines, "1/"));
    for (size_t l = 0; l < r->level_count; l += 1 + (r->level_count - 1) / 5) {
        double h = r->levels[l].h, inverse = round(1 / h);
        bool fraction = inverse > 1 && fabs(inverse * h - 1) < 1e-9 && as_fractions;
        g_string_append_printf(script, fraction ? "%s'1/%.0f' %g" : "%s'%.3g' %g", l ? ", " : "",
                               fraction ? inverse : h, h);
    }
    g_string_append(
        script,
        ")\nset grid xtics ytics lc '#dddddd' dt 1\nset border lc '#555555'\nset tics nomirror\n");
    if (s->first->is_error || (s->extent.least > 0 && s->extent.most > 1e4 * s->extent.least)) {
        set_error_axis(s);
        return;
    }
    double margin = fmax(0.1 * (s->extent.most - s->extent.least), 1e-4 * fabs(s->extent.most));
    g_string_append_printf(script, "set yrange [%.9g:%.9g]\nlowest = -1e300\n",
                           s->extent.least - (margin > 0 ? margin : 1),
                           s->extent.most + (margin > 0 ? margin : 1));
}

/* A dashed line of the given slope, just under the coarsest value of a series. */
static void draw_slope(const sheet *s, const pmv_result *r, double order) {
    size_t last = r->level_count - 1;
    double fine = r->levels[last].h, coarse = sqrt(fine * r->levels[last > 2 ? last - 3 : 0].h);
    double at_fine = shown(r, last) / 1.9, at_coarse = at_fine * pow(coarse / fine, order);
    if (!isfinite(at_fine + at_coarse) || at_coarse <= 0)
        return;
    g_string_append_printf(s->figure->script,
                           "set arrow from %g,%g to %g,%g nohead dt 2 lc '#555555'\n"
                           "set label 'slope %.2g' at %g,%g left offset 0.3,%s tc '#555555'\n",
                           fine, at_fine, coarse, at_coarse, order, coarse, at_coarse,
                           order < 0 ? "-0.3" : "-0.1");
}

/* The expected orders; failing those, the whole order nearest to that of the best series. */
static void draw_slopes(const sheet *s, const pmv_panel_of_series *panel) {
    const pmv_result *below[MOST_SLOPES], *best = NULL;
    int count = 0;
    for (unsigned n = 0; n < panel->series->len; n++) {
        const pmv_result *r = series_in(panel, n)->result;
        if (isnan(r->order))
            continue;
        if (!best || r->order > best->order)
            best = r;
        if (!(fabs(r->expected_order) > 0))
            continue;
        int same = 0;
        while (same < count && below[same]->expected_order != r->expected_order)
            same++;
        if (same == count && count < MOST_SLOPES)
            below[count++] = r;
        else if (same < count && pmv_finest(r).value < pmv_finest(below[same]).value)
            below[same] = r;
    }
    for (int n = 0; n < count; n++)
        draw_slope(s, below[n], below[n]->expected_order);
    if (count == 0 && best)
        draw_slope(s, best, round(best->order) + 0.0);
}

static void frame_panel(const sheet *s, int p) {
    pmv_figure *figure = s->figure;
    int column = p % s->columns, row = p / s->columns;
    pmv_figure_place(figure, LEFT + column * (PANEL_WIDTH + GAP),
                     TOP + row * (TOP + PANEL_HEIGHT + BELOW), PANEL_WIDTH, PANEL_HEIGHT);
    json_auto_t *own = pmv_keys_except(s->panels[p]->keys, s->count > 1 ? s->common : NULL);
    g_autofree char *title = pmv_keys_text(own), *quantity = pmv_quantity_label(s->table);
    const char *axis = pmv_text_at(s->table->prose, "axis");
    pmv_figure_set(figure, "title", title, "offset 0,-0.7");
    pmv_figure_set(figure, "xlabel",
                   *axis                ? axis
                   : *s->first->refines ? s->first->refines
                                        : "h",
                   "offset 0,0.4");
    pmv_figure_set(figure, "ylabel", column == 0 ? quantity : "", "offset 0.8,0");
    g_string_append_printf(figure->script, "set format y '%s'\nunset arrow\nunset label\n",
                           column > 0           ? ""
                           : s->first->is_error ? "10^{%T}"
                                                : "%g");
}

static void draw_height(pmv_figure *figure, const char *label, double y) {
    g_string_append_printf(
        figure->script,
        "set arrow from graph 0, first %.10g to graph 1, first %.10g nohead dt 2 lc '#555555'\n"
        "set label '%s' at graph 0.97, first %.10g right offset 0,-0.7 tc '#555555'\n",
        y, y, label, y);
}

static void draw_panel(const sheet *s, int p) {
    pmv_figure *figure = s->figure;
    const pmv_panel_of_series *panel = s->panels[p];
    frame_panel(s, p);
    if (s->first->is_error)
        draw_slopes(s, panel);
    if (s->extent.most <= s->first->round_off)
        draw_height(figure, "round-off", s->first->round_off);
    if (isfinite(limit_of(s->first)))
        draw_height(figure, "extrapolated", limit_of(s->first));
    for (unsigned n = 0; n < panel->series->len; n++) {
        const pmv_series *series = series_in(panel, n);
        g_string_append(figure->script, n ? ", \\\n     " : "plot ");
        pmv_figure_block(figure, series->result->variant_text);
        g_string_append(figure->script, " using 1:($2 < lowest ? lowest : $2)");
        pmv_figure_style(figure, series->style);
        for (size_t l = 0; l < series->result->level_count; l++)
            if (!isnan(series->result->levels[l].value))
                g_string_append_printf(figure->data, "%.10g %.10g\n", series->result->levels[l].h,
                                       series->result->levels[l].value);
    }
    g_string_append_c(figure->script, '\n');
}

/* One series of each style, in the order of first use. */
static GPtrArray *key_entries(const sheet *s, long *longest) {
    GPtrArray *entries = g_ptr_array_new();
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    for (int p = 0; p < s->count; p++)
        for (unsigned n = 0; n < s->panels[p]->series->len && entries->len < MOST_ENTRIES; n++) {
            const pmv_series *series = series_in(s->panels[p], n);
            if (g_hash_table_add(seen, (void *)series->label))
                g_ptr_array_add(entries, (void *)series);
            *longest = MAX(*longest, g_utf8_strlen(series->label, -1));
        }
    return entries;
}

/* Each entry is a plot of its own, since gnuplot's keys do not spread evenly. */
static void draw_key(const sheet *s, const GPtrArray *entries, int columns, int entry_width) {
    pmv_figure *figure = s->figure;
    int top = s->rows * (TOP + PANEL_HEIGHT + BELOW);
    g_string_append(
        figure->script,
        "\nreset\nunset border\nunset tics\nset key left center Left reverse samplen 2\n");
    for (int n = 0; n < (int)entries->len; n++) {
        const pmv_series *series = entries->pdata[n];
        pmv_figure_place(figure, LEFT - 10 + n % columns * entry_width, top + n / columns * KEY_ROW,
                         entry_width, KEY_ROW);
        g_string_append(figure->script, "plot [0:1] [0:1] 2");
        pmv_figure_style(figure, series->style);
        g_string_append(figure->script, " title ");
        pmv_figure_quote(figure, series->label);
        g_string_append_c(figure->script, '\n');
    }
}

static void draw_sheet(sheet *s, pmv_album *album, unsigned number) {
    s->columns = s->count == 4 ? 2 : MIN(s->count, 3);
    s->rows = (s->count + s->columns - 1) / s->columns;
    s->extent = extent_of(s, true);
    json_auto_t *common = s->common = json_copy(s->panels[0]->keys);
    for (int p = 1; p < s->count; p++)
        pmv_keep_common_keys(common, s->panels[p]->keys);

    long longest = 0;
    g_autoptr(GPtrArray) entries = key_entries(s, &longest);
    int width = LEFT + s->columns * (PANEL_WIDTH + GAP) - GAP + RIGHT;
    int entry_width = (int)MIN(width - LEFT, 56 + 7 * longest),
        key_columns = (width - LEFT) / entry_width;
    int key_rows = ((int)entries->len + key_columns - 1) / key_columns;

    const pmv_result *r = s->first;
    g_autofree char *first_panel = pmv_keys_text(s->panels[0]->keys),
                    *shared = pmv_keys_text(common),
                    *title = g_strdup_printf("%s %s %s %s %s %u", r->study,
                                             *r->experiment ? r->experiment : r->refines,
                                             r->quantity, r->norm, first_panel, number);
    g_autofree char *quantity = pmv_quantity_phrase(r);
    s->figure = pmv_figure_begin(album, s->table, title, PMV_STILL, width,
                                 s->rows * (TOP + PANEL_HEIGHT + BELOW) + key_rows * KEY_ROW + 8);
    s->figure->caption = g_strconcat(quantity, " against ", *r->refines ? r->refines : "h",
                                     *shared ? ", for " : "", shared, ".", NULL);
    set_axes(s);
    g_string_append(s->figure->script, "unset key\nset multiplot\n");
    for (int p = 0; p < s->count; p++)
        draw_panel(s, p);
    draw_key(s, entries, key_columns, entry_width);
    g_string_append(s->figure->script, "unset multiplot\n");
}

void pmv_plot_convergence(pmv_album *album, const pmv_table *table) {
    pmv_panels split = pmv_panels_of(album, table, 2);
    for (unsigned first = 0; first < split.panels->len; first += MOST_PANELS)
        draw_sheet(&(sheet){table, table->first,
                            (pmv_panel_of_series **)split.panels->pdata + first,
                            .count = (int)MIN(MOST_PANELS, split.panels->len - first)},
                   album, first / MOST_PANELS + 1);
    pmv_panels_release(&split);
}
