#include "harness/plugins/plugins.h"

#include "harness/duties.h"
#include "harness/plugins/compiler.h"
#include "harness/plugins/stand_ins.h"
#include "harness/worker_process.h"
#include "reports/error.h"
#include "reports/folder.h"

#include <glib/gstdio.h>

enum { LOADING_SECONDS = 20 };

static void release_json(void *json) {
    json_decref(json);
}

pmv_plugins *pmv_plugins_new(const pmv_suite *host) {
    pmv_plugins *p = g_new(pmv_plugins, 1);
    *p = (pmv_plugins){*host,
                       g_ptr_array_new_null_terminated(1, NULL, TRUE),
                       g_ptr_array_new_null_terminated(1, NULL, TRUE),
                       .memory = g_ptr_array_new_with_free_func(g_free),
                       .variants = g_hash_table_new_full(NULL, NULL, NULL, release_json),
                       .objects = g_ptr_array_new_with_free_func(g_free),
                       .hashes = json_array()};
    for (; host->methods[p->first_method]; p->first_method++)
        pmv_plugins_add(p, host->methods[p->first_method], NULL);
    for (; host->studies[p->first_study]; p->first_study++)
        pmv_plugins_add(p, NULL, host->studies[p->first_study]);
    p->suite.plugins = p;
    return p;
}

void pmv_plugins_add(pmv_plugins *p, const pmv_method *method, const pmv_study *study) {
    g_ptr_array_add(method ? p->methods : p->studies, method ? (void *)method : (void *)study);
    p->suite.methods = (const pmv_method *const *)p->methods->pdata;
    p->suite.studies = (const pmv_study *const *)p->studies->pdata;
}

void pmv_plugins_free(pmv_plugins *p) {
    pmv_remove_scratch(p->scratch);
    GPtrArray *arrays[] = {p->methods, p->studies, p->memory, p->objects};
    for (size_t n = 0; n < G_N_ELEMENTS(arrays); n++)
        g_ptr_array_unref(arrays[n]);
    g_hash_table_unref(p->variants);
    json_decref(p->hashes);
    g_strfreev(p->files);
    g_free(p->sanitizer);
    g_free(p);
}

/* A shared object is copied, so that it cannot change during the run. */
static bool add_object(pmv_plugins *p, const char *program, const char *file, GError **error) {
    g_autofree char *text = NULL,
                    *object = g_strdup_printf("%s/%u.so", p->scratch, p->objects->len);
    gsize length;
    if (!g_file_test(file, G_FILE_TEST_IS_REGULAR))
        return pmv_fail(error, "%s: there is no such file", file);
    if (!g_file_get_contents(file, &text, &length, error))
        return false;
    bool is_source = !g_str_has_prefix(text, "\177ELF");
    if (!is_source && p->sanitizer)
        return pmv_fail(error, "%s: --sanitize needs the source, not a shared object", file);
    if (!(is_source ? pmv_compile(program, file, object, p->sanitizer, error)
                    : g_file_set_contents(object, text, (gssize)length, error)))
        return false;
    g_autofree char *hash = g_compute_checksum_for_data(G_CHECKSUM_SHA256, (guchar *)text, length),
                    *name = g_filename_display_name(file);
    json_array_append_new(p->hashes, json_pack("{ssss}", "file", name, "sha256", hash));
    g_ptr_array_add(p->objects, g_steal_pointer(&object));
    return true;
}

/* The worker answers with a line for each object, and then with one that describes them all. */
static bool learn(pmv_plugins *p, const char *program, GError **error) {
    g_auto(pmv_worker) worker = {.plugins = p, .seconds = LOADING_SECONDS, .mebibytes = 1024};
    if (!pmv_worker_start(&worker, program, "describe", NULL, error))
        return false;
    for (unsigned n = 0; n <= p->objects->len; n++) {
        json_auto_t *answer = pmv_worker_await(&worker);
        const char *file = p->files[MIN(n, p->objects->len - 1)],
                   *died = json_string_value(json_object_get(answer, "died")),
                   *refusal = json_string_value(json_object_get(answer, "refused"));
        if (died || refusal)
            return pmv_fail(error, "%s: %s%s", file, died ? "while it was loaded, " : "",
                            died ? died : refusal);
        pmv_add_stand_ins(p, answer);
    }
    return true;
}

pmv_plugins *pmv_plugins_open(const pmv_suite *host, const char *program, char **files,
                              bool sanitize, GError **error) {
    g_autoptr(pmv_plugins) p = pmv_plugins_new(host);
    if (!files)
        return g_steal_pointer(&p);
    p->files = g_strdupv(files);
    p->scratch = g_dir_make_tmp("pmv-plugins-XXXXXX", error);
    p->sanitizer = p->scratch && sanitize ? pmv_sanitizer_library(error) : NULL;
    bool well = p->scratch && (!sanitize || p->sanitizer);
    for (; well && *files; files++)
        well = add_object(p, program, *files, error);
    well = well && learn(p, program, error);
    for (const pmv_method *const *m = p->suite.methods + p->first_method; well && *m; m++)
        well = pmv_check_claims(&p->suite, *m, error);
    return well ? g_steal_pointer(&p) : NULL;
}

const pmv_method *pmv_plugin_in(const pmv_suite *suite, const json_t *variant) {
    if (!suite->plugins)
        return NULL;
    for (const pmv_method *const *m = suite->methods + suite->plugins->first_method; *m; m++)
        if (g_strcmp0(json_string_value(json_object_get(variant, (*m)->kind)), (*m)->name) == 0)
            return *m;
    return NULL;
}

bool pmv_is_plugin_study(const pmv_suite *suite, const pmv_study *study) {
    unsigned place;
    return suite->plugins && g_ptr_array_find(suite->plugins->studies, study, &place) &&
           place >= suite->plugins->first_study;
}
