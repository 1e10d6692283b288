#include "reports/baseline.h"

#include "reports/error.h"

/* A row is [quantity, norm, verdict, order, values]. The schema then finds whatever is amiss. */
static json_t *result_of_row(json_t *heading, const json_t *row) {
    json_t *result = json_copy(heading), *levels = json_array(), *h,
           *order = json_array_get(row, 3);
    size_t l;
    json_array_foreach (json_object_get(heading, "h"), l, h)
        json_array_append_new(levels, json_pack("{sO sO*}", "h", h, "value",
                                                json_array_get(json_array_get(row, 4), l)));
    bool whole = json_array_size(row) == 5 &&
                 json_array_size(json_array_get(row, 4)) == json_array_size(levels);
    json_object_update_new(
        result, json_pack("{sO* sO* sO* so* sO*}", "quantity", json_array_get(row, 0), "norm",
                          json_array_get(row, 1), "verdict", json_array_get(row, 2), "order",
                          json_is_null(order) ? NULL : json_pack("{sO*}", "value", order), "levels",
                          whole ? levels : NULL));
    json_decref(levels);
    return result;
}

bool pmv_spell_out_baseline(json_t *root, GError **error) {
    json_t *results = json_array(), *heading, *row;
    size_t v, n;
    json_array_foreach (json_object_get(root, "variants"), v, heading) {
        if (json_array_size(json_object_get(heading, "rows")) == 0)
            json_array_append(results, heading);
        json_array_foreach (json_object_get(heading, "rows"), n, row)
            json_array_append_new(results, result_of_row(heading, row));
    }
    json_object_set_new(root, "results", results);
    json_int_t count = json_integer_value(json_object_get(root, "count"));
    return count == (json_int_t)json_array_size(results) ||
           pmv_fail(error,
                    "the baseline has %zu rows, but its count is %lld; make it again with 'pmv "
                    "baseline'",
                    json_array_size(results), count);
}
