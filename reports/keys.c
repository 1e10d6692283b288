#include "reports/keys.h"

#include <glib.h>

char *pmv_keys_text(const json_t *keys) {
    GString *text = g_string_new("");
    const char *key;
    json_t *value;
    json_object_foreach ((json_t *)keys, key, value)
        g_string_append_printf(text, "%s%s=%s", text->len ? " " : "", key,
                               json_string_value(value));
    return g_string_free(text, FALSE);
}

void pmv_keep_common_keys(json_t *common, const json_t *variant) {
    const char *key;
    json_t *value;
    void *next;
    json_object_foreach_safe (common, next, key, value)
        if (!json_equal(value, json_object_get(variant, key)))
            json_object_del(common, key);
}

json_t *pmv_keys_except(const json_t *variant, const json_t *except) {
    json_t *rest = json_object(), *value;
    const char *key;
    json_object_foreach ((json_t *)variant, key, value)
        if (!json_object_get(except, key))
            json_object_set(rest, key, value);
    return rest;
}

unsigned pmv_number_name(json_t *names, const char *name) {
    if (!json_object_get(names, name))
        json_object_set_new(names, name, json_integer((json_int_t)json_object_size(names)));
    return (unsigned)json_integer_value(json_object_get(names, name));
}
