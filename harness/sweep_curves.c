#include "harness/sweep_curves.h"

#include "harness/tables.h"
#include "reports/document.h"

#include <math.h>

enum { MOST_SERIES = 12 };

static json_t *series_for(json_t *figure, json_t *variant) {
    size_t n;
    json_t *all = json_object_get(figure, "series"), *series;
    json_array_foreach (all, n, series)
        if (json_equal(json_object_get(series, "variant"), variant))
            return series;
    if (n < MOST_SERIES)
        json_array_append_new(all, json_pack("{sOs[]}", "variant", variant, "points"));
    return json_array_get(all, n);
}

static void add_point(json_t *figures, const json_t *result, const char *key) {
    const json_t *levels = json_object_get(result, "levels");
    double x = pmv_number_at(json_object_get(result, "parameters"), key),
           y = pmv_number_at(json_array_get(levels, json_array_size(levels) - 1), "value");
    if (!isfinite(y))
        return;
    g_autofree char *label = g_strdup_printf("%s (%s) at the finest level",
                                             pmv_text_at(result, "quantity"),
                                             pmv_text_at(result, "norm")),
                    *identity = g_strjoin(" ", pmv_text_at(result, "study"),
                                          pmv_text_at(result, "experiment"), key, label, NULL);
    if (!json_object_get(figures, identity))
        json_object_set_new(figures, identity,
                            pmv_new_curves(pmv_text_at(result, "study"),
                                           pmv_text_at(result, "experiment"), key, label, false,
                                           true));
    json_t *figure = json_object_get(figures, identity);
    json_auto_t *rest = json_copy(json_object_get(result, "variant"));
    json_object_del(rest, key);
    json_t *points = json_object_get(series_for(figure, rest), "points");
    size_t place = 0;
    while (place < json_array_size(points) &&
           json_number_value(json_array_get(json_array_get(points, place), 0)) < x)
        place++;
    json_array_insert_new(points, place, json_pack("[ff]", x, y));
    if (y <= 0)
        json_object_set_new(figure, "log_y", json_false());
}

void pmv_add_sweep_curves(json_t *document) {
    json_auto_t *figures = json_object();
    size_t n;
    const char *key;
    json_t *result, *value;
    json_array_foreach (json_object_get(document, "results"), n, result)
        json_object_foreach (json_object_get(result, "variant"), key, value)
            if (json_object_get(json_object_get(result, "parameters"), key))
                add_point(figures, result, key);
    json_object_foreach (figures, key, value)
        json_array_append(json_object_get(document, "curves"), value);
}
