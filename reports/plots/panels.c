#include "reports/plots/panels.h"

#include <math.h>

enum { MOST_SERIES = 12 };

static void free_panel(void *item) {
    pmv_panel_of_series *panel = item;
    json_decref(panel->keys);
    g_array_unref(panel->series);
    g_free(panel);
}

static size_t count_values(const pmv_result *result) {
    size_t values = 0;
    for (size_t l = 0; l < result->level_count; l++)
        values += !isnan(result->levels[l].value);
    return values;
}

/* The keys that tell panels apart, with any values. */
static json_t *panel_keys(const pmv_table *table) {
    json_t *everywhere = json_copy(table->first->variant), *value;
    json_auto_t *constant = json_copy(everywhere);
    for (unsigned n = 0; n < table->results->len; n++) {
        const pmv_result *r = table->results->pdata[n];
        json_auto_t *missing = pmv_keys_except(everywhere, r->variant);
        json_auto_t *before = everywhere;
        everywhere = pmv_keys_except(before, missing);
        pmv_keep_common_keys(constant, r->variant);
    }
    const char *key, *compared = json_object_iter_key(json_object_iter(everywhere));
    json_object_foreach (everywhere, key, value)
        if (!json_object_get(constant, key)) {
            compared = key;
            break;
        }
    json_object_del(everywhere, compared);
    return everywhere;
}

/* "fit, wide"; a value that is a bare number keeps its key. */
static char *label_of(json_t *keys) {
    GString *label = g_string_new("");
    const char *key;
    json_t *value;
    json_object_foreach (keys, key, value) {
        g_string_append(label, label->len ? ", " : "");
        if (g_ascii_isdigit(*json_string_value(value)))
            g_string_append_printf(label, "%s=", key);
        g_string_append(label, json_string_value(value));
    }
    return g_string_free(label, FALSE);
}

pmv_panels pmv_panels_of(pmv_album *album, const pmv_table *table, size_t fewest_values) {
    pmv_panels split = {g_ptr_array_new_with_free_func(free_panel), g_string_chunk_new(256)};
    json_auto_t *dashes = json_object();
    g_autoptr(GHashTable) by_keys = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    json_auto_t *for_panels = panel_keys(table);
    for (unsigned n = 0; n < table->results->len; n++) {
        const pmv_result *r = table->results->pdata[n];
        if (count_values(r) < fewest_values)
            continue;
        json_auto_t *own = pmv_keys_except(r->variant, for_panels),
                    *shared = pmv_keys_except(r->variant, own);
        g_autofree char *name = pmv_keys_text(shared);
        pmv_panel_of_series *panel = g_hash_table_lookup(by_keys, name);
        if (!panel || panel->series->len == MOST_SERIES) {
            panel = g_new(pmv_panel_of_series, 1);
            *panel = (pmv_panel_of_series){json_incref(shared),
                                           g_array_new(FALSE, FALSE, sizeof(pmv_series))};
            g_hash_table_insert(by_keys, g_steal_pointer(&name), panel);
            g_ptr_array_add(split.panels, panel);
        }
        g_autofree char *label = label_of(own);
        pmv_series series = {r, g_string_chunk_insert_const(split.labels, label),
                             pmv_style_of(album, own, dashes)};
        g_array_append_val(panel->series, series);
    }
    return split;
}

void pmv_panels_release(pmv_panels *panels) {
    g_ptr_array_unref(panels->panels);
    g_string_chunk_free(panels->labels);
}
