#include "harness/tables.h"

#include "harness/filter.h"
#include "harness/results.h"
#include "reports/document.h"

#include <math.h>

json_t *pmv_add_table(json_t *document, const char *name, const char *title, const char *caption,
                      const char *const *columns) {
    json_t *headings = json_array(), *rows = json_array();
    for (; *columns; columns++)
        pmv_put_text(headings, *columns);
    json_array_append_new(json_object_get(document, "tables"),
                          json_pack("{ss ss ss so so}", "name", name, "title", title, "caption",
                                    caption, "columns", headings, "rows", rows));
    return rows;
}

json_t *pmv_add_row(json_t *rows) {
    json_t *row = json_array();
    json_array_append_new(rows, row);
    return row;
}

void pmv_put_text(json_t *row, const char *text) {
    json_array_append_new(row, json_string(text));
}

void pmv_put_number(json_t *row, double number) {
    json_array_append_new(row, pmv_number_or_null(number));
}

char *pmv_estimate_text(pmv_estimate e) {
    if (isnan(e.value))
        return g_strdup("-");
    return isnan(e.low) ? g_strdup_printf("%#.3g", e.value)
                        : g_strdup_printf("%#.3g [%#.3g, %#.3g]", e.value, e.low, e.high);
}

void pmv_put_estimate(json_t *row, pmv_estimate estimate) {
    g_autofree char *text = pmv_estimate_text(estimate);
    json_array_append_new(row, isnan(estimate.value) ? json_null() : json_string(text));
}

const json_t *pmv_find_level(const json_t *document, const char *experiment, const char *filter,
                             const char *quantity, size_t level) {
    size_t n;
    json_t *result;
    json_array_foreach (json_object_get(document, "results"), n, result)
        if (g_str_equal(pmv_text_at(result, "experiment"), experiment) &&
            g_str_equal(pmv_text_at(result, "quantity"), quantity) &&
            pmv_filter_matches(filter, json_object_get(result, "variant"), NULL))
            return json_array_get(json_object_get(result, "levels"), level);
    return NULL;
}

pmv_estimate pmv_level_estimate(const json_t *level) {
    return (pmv_estimate){pmv_number_at(level, "value"), pmv_number_at(level, "low"),
                          pmv_number_at(level, "high")};
}

json_t *pmv_new_curves(const char *study, const char *experiment, const char *x, const char *y,
                       bool log_x, bool log_y) {
    return json_pack("{ss ss ss ss sb sb s[]}", "study", study, "experiment", experiment, "x", x,
                     "y", y, "log_x", log_x, "log_y", log_y, "series");
}
