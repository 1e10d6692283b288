/* The finest level's error of many variants at a glance: the series of the convergence plots along
 * one side, and their panels along the other. */
#include "reports/phrases.h"
#include "reports/plots/figure.h"
#include "reports/plots/panels.h"

#include <math.h>

enum {
    FEWEST_RESULTS = 25,
    MOST_ROWS = 60,
    MOST_COLUMNS = 12,
    MOST_DECADES = 6,
    LONGEST_NAME = 60
};
enum { CELL_WIDTH = 68, CELL_HEIGHT = 20, LETTER = 7, MARGIN = 12, BAR = 90 };

typedef struct {
    const pmv_result *result;
    unsigned place[2];
} cell;

typedef struct {
    const pmv_table *table;
    GArray *cells;
    json_t *names[2]; /* name -> place, along each side */
    int down;         /* the side that has the rows */
    double least, most;
    char *shared; /* the keys that every variant has alike */
} map;

static void fill(map *m, const pmv_panels *split) {
    json_auto_t *common = json_copy(m->table->first->variant);
    for (unsigned n = 0; n < m->table->results->len; n++)
        pmv_keep_common_keys(common, ((const pmv_result *)m->table->results->pdata[n])->variant);
    m->shared = pmv_keys_text(common);
    for (unsigned p = 0; p < split->panels->len; p++) {
        const pmv_panel_of_series *panel = split->panels->pdata[p];
        json_auto_t *own = pmv_keys_except(panel->keys, common);
        g_autofree char *keys = pmv_keys_text(own);
        for (unsigned n = 0; n < panel->series->len; n++) {
            const pmv_series *series = &g_array_index(panel->series, pmv_series, n);
            cell c = {
                series->result,
                {pmv_number_name(m->names[0], keys), pmv_number_name(m->names[1], series->label)}};
            g_array_append_val(m->cells, c);
            if (pmv_finest(c.result).value > c.result->round_off) {
                m->least = fmin(m->least, pmv_finest(c.result).value);
                m->most = fmax(m->most, pmv_finest(c.result).value);
            }
        }
    }
}

/* Returns the length of the longest, in pixels. Without a figure, it only measures. */
static int name_side(pmv_figure *figure, json_t *names, unsigned first, unsigned count, bool rows) {
    const char *name;
    json_t *number;
    long longest = 0;
    json_object_foreach (names, name, number) {
        unsigned place = (unsigned)json_integer_value(number) - first;
        if (place >= count)
            continue;
        longest = MAX(longest, g_utf8_strlen(name, -1));
        g_autofree char *where = g_strdup_printf(
            rows ? "at -0.5,%u right offset -0.6,0" : "at %u,-0.5 left rotate by 30 offset -1,0.6",
            place);
        if (figure)
            pmv_figure_set(figure, "label", name, where);
    }
    return LETTER * (int)MIN(longest, LONGEST_NAME);
}

static void draw_cell(pmv_figure *figure, const pmv_result *r, unsigned column, unsigned row,
                      double low, double high) {
    double value = pmv_finest(r).value,
           shade = value > r->round_off ? fmax(low, log10(value)) : low;
    g_autofree char *number = isnan(value)           ? g_strdup("none")
                              : value > r->round_off ? g_strdup_printf("%.1e", value)
                                                     : g_strdup("0");
    if (!isnan(value))
        g_string_append_printf(figure->data, "%u %u %.10g\n", column, row, pow(10, shade));
    g_string_append_printf(figure->script,
                           "set label '%s%s' noenhanced at %u,%u center front tc '%s'\n", number,
                           pmv_is_bad(r->verdict)          ? " !!"
                           : r->verdict == PMV_KNOWN_LIMIT ? " *"
                                                           : "",
                           column, row, shade > low + 0.45 * (high - low) ? "white" : "black");
}

static void draw_sheet(pmv_album *album, const map *m, unsigned top, unsigned left) {
    json_t *down = m->names[m->down], *across = m->names[!m->down];
    unsigned rows = MIN(MOST_ROWS, json_object_size(down) - top),
             columns = MIN(MOST_COLUMNS, json_object_size(across) - left);
    int beside = MARGIN + name_side(NULL, down, top, rows, true),
        slanted = name_side(NULL, across, left, columns, false), above = 2 * MARGIN + slanted / 2,
        width = (int)columns * CELL_WIDTH, height = (int)rows * CELL_HEIGHT,
        bar = MAX(height, 8 * CELL_HEIGHT);
    const pmv_result *r = m->table->first;
    g_autofree char *quantity = pmv_quantity_label(m->table),
                    *title = g_strdup_printf("%s %s %s %s map %u %u", r->study, r->experiment,
                                             r->quantity, r->norm, top, left);
    pmv_figure *figure =
        pmv_figure_begin(album, m->table, title, PMV_STILL,
                         beside + width + MAX(BAR, slanted - CELL_WIDTH / 2), above + bar + MARGIN);
    figure->caption = g_strconcat(
        quantity, " at the finest level", *m->shared ? ", for " : "", m->shared,
        ". 0 is round-off, * a known limit and !! a failure; a blank was not run.", NULL);
    double high = ceil(log10(m->most)),
           low = CLAMP(floor(log10(m->least)), high - MOST_DECADES, high - 1);
    pmv_figure_shade(figure, low, high, quantity);
    pmv_figure_place_bar(figure, beside + width + MARGIN, above, MIN(bar, 15 * CELL_HEIGHT));
    pmv_figure_place(figure, beside, above, width, height);
    name_side(figure, down, top, rows, true);
    name_side(figure, across, left, columns, false);
    g_string_append(figure->data, "# column, row, error\nNaN NaN NaN\n");
    for (unsigned n = 0; n < m->cells->len; n++) {
        const cell *c = &g_array_index(m->cells, cell, n);
        if (c->place[m->down] - top < rows && c->place[!m->down] - left < columns)
            draw_cell(figure, c->result, c->place[!m->down] - left, c->place[m->down] - top, low,
                      high);
    }
    g_string_append_printf(
        figure->script,
        "set style fill solid border lc 'white'\n"
        "plot [-0.5:%u.5] [%u.5:-0.5] data using 1:2:(0.5):(0.5):3 with boxxyerror lc palette\n",
        columns - 1, rows - 1);
}

void pmv_plot_heat_map(pmv_album *album, const pmv_table *table) {
    if (table->results->len < FEWEST_RESULTS || !table->first->is_error)
        return;
    pmv_panels split = pmv_panels_of(album, table, 0);
    g_autoptr(GArray) cells = g_array_new(FALSE, FALSE, sizeof(cell));
    json_auto_t *panels = json_object(), *series = json_object();
    map m = {table, cells, {panels, series}, .least = NAN, .most = NAN};
    fill(&m, &split);
    m.down = json_object_size(series) > json_object_size(panels);
    for (unsigned top = 0; m.most > 0 && top < json_object_size(m.names[m.down]); top += MOST_ROWS)
        for (unsigned left = 0; left < json_object_size(m.names[!m.down]); left += MOST_COLUMNS)
            draw_sheet(album, &m, top, left);
    g_free(m.shared);
    pmv_panels_release(&split);
}
