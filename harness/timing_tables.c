#include "harness/timing_tables.h"

#include "harness/tables.h"
#include "reports/phrases.h"

static bool agree_in(const json_t *a, const json_t *b, const char *key) {
    return json_equal(json_object_get(a, key), json_object_get(b, key));
}

static bool of_one_experiment(const json_t *a, const json_t *b) {
    return agree_in(a, b, "study") && agree_in(a, b, "experiment");
}

/* The results of one variant follow each other. */
static size_t end_of_variant(const json_t *results, size_t first) {
    size_t end = first + 1;
    const json_t *head = json_array_get(results, first);
    while (of_one_experiment(head, json_array_get(results, end)) &&
           agree_in(head, json_array_get(results, end), "variant"))
        end++;
    return end;
}

static json_t *begin_timing_table(json_t *document, size_t first) {
    const json_t *results = json_object_get(document, "results"),
                 *head = json_array_get(results, first);
    g_autoptr(GPtrArray) columns = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(columns, g_strdup("variant"));
    g_ptr_array_add(columns, g_strdup("particles"));
    for (size_t n = first; n < end_of_variant(results, first); n++) {
        const json_t *result = json_array_get(results, n);
        g_ptr_array_add(columns, g_strjoin(" ", pmv_text_at(result, "quantity"),
                                           pmv_text_at(result, "norm"), NULL));
        for (int end = 0; end < 2 && n == first; end++)
            g_ptr_array_add(columns, g_strdup(end ? "high" : "low"));
    }
    g_ptr_array_add(columns, NULL);
    g_autofree char *title =
        g_strjoin(":", pmv_text_at(head, "study"), pmv_text_at(head, "experiment"), NULL);
    g_autofree char *stem = pmv_stem_of(title), *name = g_strconcat("times-", stem, NULL);
    return pmv_add_table(
        document, name, title,
        "Medians of interleaved repeats; low and high bound the 95% bootstrap interval.",
        (const char *const *)columns->pdata);
}

static void add_timing_rows(json_t *rows, const json_t *results, size_t first) {
    const json_t *head = json_array_get(results, first), *level;
    g_autoptr(GString) variant = g_string_new("");
    const char *key;
    json_t *value;
    json_object_foreach (json_object_get(head, "variant"), key, value)
        g_string_append_printf(variant, "%s%s%s", variant->len ? " " : "", json_string_value(value),
                               g_str_equal(key, "dim") ? "D" : "");
    size_t l;
    json_array_foreach (json_object_get(head, "levels"), l, level) {
        json_t *row = pmv_add_row(rows);
        pmv_put_text(row, variant->str);
        pmv_put_number(row, pmv_number_at(level, "particles"));
        for (size_t n = first; n < end_of_variant(results, first); n++) {
            pmv_estimate e = pmv_level_estimate(
                json_array_get(json_object_get(json_array_get(results, n), "levels"), l));
            pmv_put_number(row, e.value);
            for (int end = 0; end < 2 && n == first; end++)
                pmv_put_number(row, end ? e.high : e.low);
        }
    }
}

/* A series of the experiment's figure of rates. */
static void add_rates(json_t *curves, const json_t *result) {
    json_t *figure = json_array_get(curves, json_array_size(curves) - 1), *points = json_array(),
           *level;
    if (!of_one_experiment(figure, result))
        json_array_append_new(
            curves,
            figure = pmv_new_curves(pmv_text_at(result, "study"), pmv_text_at(result, "experiment"),
                                    "particles", "rate [million particle-steps/s]", true, true));
    size_t l;
    json_array_foreach (json_object_get(result, "levels"), l, level)
        json_array_append_new(points, json_pack("[ff]", pmv_number_at(level, "particles"),
                                                pmv_number_at(level, "value")));
    json_t *variant = json_pack("{ss}", "solver", pmv_text_at(result, "quantity"));
    json_object_update(variant, json_object_get(result, "variant"));
    json_array_append_new(json_object_get(figure, "series"),
                          json_pack("{soso}", "variant", variant, "points", points));
}

void pmv_add_timing_tables(json_t *document) {
    const json_t *results = json_object_get(document, "results");
    json_t *rows = NULL;
    for (size_t first = 0; first < json_array_size(results);
         first = end_of_variant(results, first)) {
        if (first == 0 ||
            !of_one_experiment(json_array_get(results, first), json_array_get(results, first - 1)))
            rows = begin_timing_table(document, first);
        add_timing_rows(rows, results, first);
    }
    size_t n;
    json_t *result;
    json_array_foreach (results, n, result)
        if (g_str_equal(pmv_text_at(result, "norm"), "M/s"))
            add_rates(json_object_get(document, "curves"), result);
}
