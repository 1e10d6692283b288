#include "harness/files/ini.h"

#include "harness/files/sheet.h"
#include "reports/error.h"
#include "reports/input.h"

static void clear_entry(void *item) {
    pmv_ini_entry *entry = item;
    g_free(entry->section);
    g_free(entry->key);
    g_free(entry->value);
}

const pmv_ini_entry *pmv_ini_find(const GArray *entries, const char *section, const char *key) {
    for (unsigned n = 0; n < entries->len; n++) {
        const pmv_ini_entry *entry = &g_array_index(entries, pmv_ini_entry, n);
        if (g_str_equal(entry->section, section) && g_str_equal(entry->key, key))
            return entry;
    }
    return NULL;
}

static char *unquoted(char *value) {
    size_t length = strlen(value);
    if (length > 1 && *value == '"' && strchr(value + 1, '"') == value + length - 1)
        *value = value[length - 1] = ' ';
    return g_strstrip(value);
}

/* GKeyFile keeps no line numbers and lets a key stand twice, so it gets one line at a time. */
static bool read_line(GArray *entries, const char *line, unsigned number, char **section,
                      GError **error) {
    g_autoptr(GKeyFile) parsed = g_key_file_new();
    g_autofree char *text = *line == '[' ? g_strdup(line) : g_strconcat("[s]\n", line, NULL);
    if (!g_utf8_validate(line, -1, NULL) ||
        !g_key_file_load_from_data(parsed, text, (gsize)-1, G_KEY_FILE_KEEP_TRANSLATIONS, NULL))
        return pmv_fail(error, "a line is [section], key = value, or a comment after #, in UTF-8");
    g_autofree char *group = g_key_file_get_start_group(parsed);
    g_auto(GStrv) keys = g_key_file_get_keys(parsed, group, NULL, NULL);
    if (!*keys) {
        g_free(*section);
        *section = g_strstrip(g_ascii_strdown(group, -1));
        return true;
    }
    g_autofree char *key = g_ascii_strdown(*keys, -1);
    if (!*section)
        return pmv_fail(error, "%s must be below a [section]", key);
    const pmv_ini_entry *earlier = pmv_ini_find(entries, *section, key);
    if (earlier)
        return pmv_fail(error, "%s stands on line %u already", key, earlier->line);
    g_array_append_vals(entries,
                        &(pmv_ini_entry){g_strdup(*section), g_strdup(key),
                                         unquoted(g_key_file_get_value(parsed, group, *keys, NULL)),
                                         number},
                        1);
    return true;
}

GArray *pmv_ini_read(const char *path, GError **error) {
    gsize length;
    g_autofree char *bytes = pmv_small_file(path, 64 << 10, &length, error), *section = NULL;
    g_autofree char *text = bytes ? pmv_plain_text(path, bytes, length, error) : NULL;
    if (!text)
        return NULL;
    g_autoptr(GArray) entries = g_array_new(FALSE, FALSE, sizeof(pmv_ini_entry));
    g_array_set_clear_func(entries, clear_entry);
    g_autoptr(GString) spaced = g_string_new(text);
    g_string_replace(spaced, "\u00A0", " ", 0);
    g_auto(GStrv) lines = g_strsplit(spaced->str, strchr(text, '\n') ? "\n" : "\r", -1);
    for (unsigned n = 0; lines[n]; n++)
        if (!strchr("#;", *g_strstrip(lines[n])) &&
            !read_line(entries, lines[n], n + 1, &section, error)) {
            g_prefix_error(error, "%s:%u: ", path, n + 1);
            return NULL;
        }
    return g_steal_pointer(&entries);
}
