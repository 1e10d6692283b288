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

bool pmv_answers(const json_t *result, pmv_query query) {
    const char *const wanted[][2] = {{"quantity", query.quantity}, {"norm", query.norm}};
    for (size_t n = 0; n < G_N_ELEMENTS(wanted); n++)
        if (wanted[n][1] && !g_str_equal(pmv_text_at(result, wanted[n][0]), wanted[n][1]))
            return false;
    json_t *variant = json_object_get(result, "variant"), *value;
    const char *key, *experiment = pmv_text_at(result, "experiment");
    json_object_foreach (query.keys, key, value)
        if (!json_equal(json_object_get(variant, key), value))
            return false;
    g_autofree char *in_full = g_strjoin(":", pmv_text_at(result, "study"), experiment, NULL);
    return (!query.experiment || g_str_equal(query.experiment, experiment) ||
            g_str_equal(query.experiment, in_full)) &&
           pmv_filter_matches(query.where, variant, NULL);
}

const json_t *pmv_find_result(const json_t *document, pmv_query query) {
    size_t n;
    json_t *result;
    json_array_foreach (json_object_get(document, "results"), n, result)
        if (pmv_answers(result, query))
            return result;
    return NULL;
}

const json_t *pmv_find_levels(const json_t *document, pmv_query query) {
    return json_object_get(pmv_find_result(document, query), "levels");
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
