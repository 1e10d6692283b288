#include "harness/curves.h"

#include "harness/filter.h"
#include "harness/tables.h"
#include "reports/document.h"

enum { MOST_SERIES = 12 };

static json_t *points_of(const pmv_climb *climb, const char *member) {
    json_t *points = json_array();
    for (size_t l = 0; l < climb->levels; l++)
        if (climb->experiment->curves.every_level || l == (size_t)climb->experiment->curves.level)
            json_array_extend(points, json_object_get(climb->outcomes[l], member));
    return points;
}

void pmv_add_to_curves(json_t *curves, const pmv_climb *climb) {
    const pmv_curve_plan *plan = &climb->experiment->curves;
    json_auto_t *points = points_of(climb, "trace");
    if (!plan->x || json_array_size(points) == 0 ||
        !pmv_filter_matches(plan->where, climb->variant, NULL))
        return;
    json_t *figure = json_array_get(curves, json_array_size(curves) - 1);
    if (!g_str_equal(pmv_text_at(figure, "study"), climb->study->name) ||
        !g_str_equal(pmv_text_at(figure, "experiment"), climb->experiment->name)) {
        figure = pmv_new_curves(climb->study->name, climb->experiment->name, plan->x, plan->y,
                                plan->log_x, plan->log_y);
        json_object_set_new(figure, "exact", points_of(climb, "exact-trace"));
        json_array_append_new(curves, figure);
    }
    json_t *series = json_object_get(figure, "series");
    if (json_array_size(series) < MOST_SERIES)
        json_array_append_new(series,
                              json_pack("{sOsO}", "variant", climb->variant, "points", points));
}
