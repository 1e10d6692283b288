/* Splits a table into small multiples. The first variant key that varies, with the keys that only
 * some variants have, tells the series apart; the other keys tell the panels apart. */
#ifndef PMV_REPORTS_PLOTS_PANELS_H
#define PMV_REPORTS_PLOTS_PANELS_H

#include "reports/plots/figure.h"

typedef struct {
    const pmv_result *result;
    const char *label;
    pmv_style style; /* the same for one label throughout the table */
} pmv_series;

typedef struct {
    json_t *keys;
    GArray *series;
} pmv_panel_of_series;

typedef struct {
    GPtrArray *panels;
    GStringChunk *labels; /* equal ones are one pointer */
} pmv_panels;

/* Leaves out the results with fewer values. A crowded panel goes on in another with the same keys.
 */
pmv_panels pmv_panels_of(pmv_album *album, const pmv_table *table, size_t fewest_values);
void pmv_panels_release(pmv_panels *panels);

#endif
