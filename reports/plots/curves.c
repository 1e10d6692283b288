/* One figure of curves: a series for each variant, and the exact one in grey behind them. */
#include "reports/plots/figure.h"

enum { WIDTH = 820, HEIGHT = 380 };

static void append_points(pmv_figure *figure, const char *label, const json_t *points) {
    size_t n;
    json_t *point;
    pmv_figure_block(figure, label);
    json_array_foreach (points, n, point)
        g_string_append_printf(figure->data, "%.10g %.10g\n",
                               json_number_value(json_array_get(point, 0)),
                               json_number_value(json_array_get(point, 1)));
    g_string_append(figure->script, " using 1:2 title ");
    pmv_figure_quote(figure, label);
}

static void set_axis(pmv_figure *figure, const json_t *curves, const char *axis) {
    g_autofree char *label = g_strconcat(axis, "label", NULL),
                    *log = g_strconcat("log_", axis, NULL);
    pmv_figure_set(figure, label, pmv_text_at(curves, axis), "");
    if (json_is_true(json_object_get(curves, log)))
        g_string_append_printf(figure->script, "set logscale %s\nset format %s '10^{%%T}'\n", axis,
                               axis);
}

void pmv_plot_curves(pmv_album *album, const json_t *curves) {
    const json_t *all = json_object_get(curves, "series"),
                 *exact = json_object_get(curves, "exact");
    json_auto_t *common = json_copy(json_object_get(json_array_get(all, 0), "variant"));
    json_auto_t *dashes = json_object();
    size_t n;
    json_t *series;
    json_array_foreach (all, n, series)
        pmv_keep_common_keys(common, json_object_get(series, "variant"));
    g_autofree char *shared = pmv_keys_text(common),
                    *title = g_strjoin(" ", pmv_text_at(curves, "study"),
                                       pmv_text_at(curves, "experiment"), pmv_text_at(curves, "y"),
                                       pmv_text_at(curves, "x"), NULL);
    pmv_figure *figure = pmv_figure_begin(album, curves, title, PMV_STILL, WIDTH, HEIGHT);
    figure->caption = g_strconcat(pmv_text_at(curves, "y"), " against ", pmv_text_at(curves, "x"),
                                  *shared ? ", for " : "", shared, ".", NULL);
    if (*pmv_text_at(curves, "caption")) {
        g_free(figure->caption);
        figure->caption = g_strdup(pmv_text_at(curves, "caption"));
    }
    set_axis(figure, curves, "x");
    set_axis(figure, curves, "y");
    g_string_append(
        figure->script,
        "set key outside right top Left reverse samplen 2\nset grid lc '#dddddd'\nplot ");
    if (json_array_size(exact) > 0) {
        append_points(figure, "exact", exact);
        g_string_append(figure->script, " with lines lw 5 lc '#bbbbbb', \\\n     ");
    }
    json_array_foreach (all, n, series) {
        json_auto_t *own = pmv_keys_except(json_object_get(series, "variant"),
                                           json_array_size(all) > 1 ? common : NULL);
        g_autofree char *label = pmv_keys_text(own);
        g_string_append(figure->script, n ? ", \\\n     " : "");
        append_points(figure, label, json_object_get(series, "points"));
        pmv_figure_style(figure, pmv_style_of(album, own, dashes));
    }
    g_string_append_c(figure->script, '\n');
}
