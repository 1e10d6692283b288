/* Particles coloured by their error, on one logarithmic scale for all the panels of an experiment.
 */
#include "reports/plots/figure.h"

#include <gsl/gsl_statistics_double.h>
#include <math.h>

enum { MOST_PANELS = 12, PANEL = 300, MARGIN = 14, TITLE = 26, BAR = 100, MOST_DECADES = 5 };

typedef struct {
    double low[3], high[3]; /* of x, y and the error */
} bounds;

static double coordinate(const pmv_picture *picture, size_t point, int k) {
    return json_number_value(json_array_get(json_array_get(picture->points, point), k));
}

static bounds bounds_of(pmv_picture *const *pictures, int count) {
    bounds b = {{NAN, NAN, NAN}, {NAN, NAN, NAN}};
    for (int p = 0; p < count; p++)
        for (size_t n = 0; n < json_array_size(pictures[p]->points); n++)
            for (int k = 0; k < 3; k++) {
                b.low[k] = fmin(b.low[k], coordinate(pictures[p], n, k));
                b.high[k] = fmax(b.high[k], coordinate(pictures[p], n, k));
            }
    return b;
}

static double span(const bounds *b, int k, const pmv_picture *picture) {
    double length = 1.03 * (b->high[k] - b->low[k]) + 2 * picture->spacing;
    return length > 0 ? length : 1;
}

static void draw_panel(pmv_figure *figure, pmv_picture *picture, const json_t *common, int height) {
    bounds b = bounds_of(&picture, 1);
    double scale =
        fmin(PANEL / span(&b, 0, picture), height / span(&b, 1, picture)); /* pixels a unit */
    double x = (b.low[0] + b.high[0]) / 2, y = (b.low[1] + b.high[1]) / 2;
    json_auto_t *own = pmv_keys_except(picture->variant, common);
    g_autofree char *title = pmv_keys_text(own), *identity = pmv_keys_text(picture->variant);
    pmv_figure_set(figure, "title", title, "offset 0,-0.7");
    g_string_append_printf(figure->script, "plot [%g:%g] [%g:%g] ", x - PANEL / scale / 2,
                           x + PANEL / scale / 2, y - height / scale / 2, y + height / scale / 2);
    pmv_figure_block(figure, identity);
    /* A point of size 1 is 9 pixels wide. */
    g_string_append_printf(
        figure->script, " using 1:2:($3 < lowest ? lowest : $3) with points pt 7 ps %.2f palette\n",
        CLAMP(0.8 * picture->spacing * scale / 9, 0.4, 1.6));
    for (size_t n = 0; n < json_array_size(picture->points); n++)
        g_string_append_printf(figure->data, "%g %g %g\n", coordinate(picture, n, 0),
                               coordinate(picture, n, 1), coordinate(picture, n, 2));
}

/* A few particles whose error happens to vanish must not take up the scale. */
static double low_error(pmv_picture *const *pictures, int count) {
    g_autoptr(GArray) errors = g_array_new(FALSE, FALSE, sizeof(double));
    for (int p = 0; p < count; p++)
        for (size_t n = 0; n < json_array_size(pictures[p]->points); n++)
            g_array_append_vals(errors, &(double){coordinate(pictures[p], n, 2)}, 1);
    return gsl_stats_select((double *)(void *)errors->data, 1, errors->len, errors->len / 20);
}

static void set_colours(pmv_figure *figure, pmv_picture *const *pictures, int count) {
    double high = ceil(log10(fmax(bounds_of(pictures, count).high[2], 1e-16)));
    double low = floor(log10(fmax(low_error(pictures, count), 1e-17)));
    low = CLAMP(low, high - MOST_DECADES, high - 1);
    pmv_figure_shade(figure, low, high, pictures[0]->label);
    pmv_figure_place_bar(figure, figure->width - BAR + 4, TITLE, figure->height - MARGIN - TITLE);
}

/* A column for each value of the first key, if there are few. */
static int columns_for(pmv_picture **pictures, int count) {
    json_auto_t *values = json_object();
    for (int p = 0; p < count; p++)
        pmv_number_name(values,
                        pmv_text_at(pictures[p]->variant,
                                    json_object_iter_key(json_object_iter(pictures[0]->variant))));
    int distinct = (int)json_object_size(values);
    return distinct > 1 && distinct <= 4 && distinct < count ? distinct
           : count == 4                                      ? 2
                                                             : MIN(count, 3);
}

static void draw_sheet(const char *study, pmv_picture **pictures, int count, pmv_album *album) {
    json_auto_t *common = json_copy(pictures[0]->variant);
    double aspect = 0;
    for (int p = 0; p < count; p++) {
        bounds b = bounds_of(&pictures[p], 1);
        aspect = fmax(aspect, span(&b, 1, pictures[p]) / span(&b, 0, pictures[p]));
        pmv_keep_common_keys(common, pictures[p]->variant);
    }
    int columns = columns_for(pictures, count), rows = (count + columns - 1) / columns;
    int height = (int)(PANEL * fmin(1, fmax(aspect, 0.6 / rows)));
    g_autofree char *title = g_strjoin(" ", study, pictures[0]->experiment, "particles", NULL);
    g_autofree char *shared = pmv_keys_text(common);
    pmv_figure *figure = pmv_figure_begin(album, pictures[0], title, PMV_STILL,
                                          MARGIN + columns * (PANEL + MARGIN) + BAR,
                                          rows * (TITLE + height + MARGIN));
    g_autofree char *level =
        g_strdup_printf(", at %s = %.4g", pictures[0]->refines, pictures[0]->h);
    figure->caption =
        g_strconcat("Particles coloured by ", pictures[0]->label,
                    *pictures[0]->refines ? level : "", *shared ? ", for " : "", shared, ".", NULL);
    set_colours(figure, pictures, count);
    g_string_append(figure->script, "set multiplot\n");
    for (int p = 0; p < count; p++) {
        int column = p % columns, row = p / columns;
        pmv_figure_place(figure, MARGIN + column * (PANEL + MARGIN),
                         TITLE + row * (TITLE + height + MARGIN), PANEL, height);
        draw_panel(figure, pictures[p], count > 1 ? common : NULL, height);
        if (p == 0)
            g_string_append(figure->script, "unset colorbox\n");
    }
    g_string_append(figure->script, "unset multiplot\n");
}

void pmv_plot_particles(pmv_album *album, const pmv_section *section) {
    pmv_picture **pictures = (pmv_picture **)section->pictures->pdata;
    for (unsigned first = 0, end = 0; first < section->pictures->len; first = end) {
        while (end < section->pictures->len &&
               g_str_equal(pictures[end]->experiment, pictures[first]->experiment))
            end++;
        draw_sheet(section->name, pictures + first, (int)MIN(end - first, MOST_PANELS), album);
    }
}
