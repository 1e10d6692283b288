#include "harness/provenance.h"

#include "harness/plugins/plugins.h"
#include "version.h"

#ifdef __clang__
#define COMPILER __VERSION__
#else
#define COMPILER "gcc " __VERSION__
#endif

const char *pmv_version(void) {
    return PMV_VERSION;
}

static char *processor(void) {
    g_autofree char *text = NULL;
    g_autoptr(GRegex) model = g_regex_new("^model name\\s*: (.+)$", G_REGEX_MULTILINE, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    if (g_file_get_contents("/proc/cpuinfo", &text, NULL, NULL) &&
        g_regex_match(model, text, 0, &match))
        return g_match_info_fetch(match, 1);
    return g_strdup("unknown");
}

json_t *pmv_provenance(const pmv_request *request) {
    g_autofree char *cpu = processor();
    return json_pack("{ss* ss ss ss ss si si si ss so}", "program", request->program, "version",
                     PMV_VERSION, "commit", PMV_COMMIT, "compiler", COMPILER, "cpu", cpu, "threads",
                     request->threads, "seed", request->seed, "repeats", request->repeats,
                     "command", request->command, "plugins",
                     request->plugins ? json_incref(request->plugins->hashes) : json_array());
}

static json_t *list_of(char *const *words) {
    json_t *list = json_array();
    for (; words && *words; words++)
        json_array_append_new(list, json_string(*words));
    return list;
}

json_t *pmv_selection(const pmv_request *request) {
    return json_pack("{soso}", "studies", list_of(request->globs), "set",
                     list_of(request->assignments));
}

char *pmv_shell_line(const char *const *words) {
    g_autoptr(GString) line = g_string_new("");
    for (; *words; words++) {
        g_autofree char *quoted = g_shell_quote(*words);
        bool plain = **words &&
                     !(*words)[strspn(*words, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_/:=.,+-")];
        g_string_append_printf(line, "%s%s", line->len ? " " : "", plain ? *words : quoted);
    }
    return g_utf8_make_valid(line->str, -1);
}

static void add_settings(GPtrArray *words, json_t *settings) {
    const char *key;
    json_t *value;
    json_object_foreach (settings, key, value) {
        g_ptr_array_add(words, g_strdup("--set"));
        g_ptr_array_add(words, g_strjoin("=", key, json_string_value(value), NULL));
    }
}

/* The experiment and the settings may be NULL. */
static char *command_for(const pmv_request *request, const pmv_study *study, const char *experiment,
                         json_t *variant, json_t *changed) {
    g_autoptr(GPtrArray) words = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(words, g_strdup(request->program));
    g_ptr_array_add(words, g_strdup(request->verb));
    g_ptr_array_add(words, g_strconcat(request->trying ? "--study=" : "", study->name,
                                       experiment ? ":" : NULL, experiment, NULL));
    for (char **file = request->plugins->files; file && *file; file++)
        g_ptr_array_add(words, g_strconcat(request->trying ? "" : "--plugin=", *file, NULL));
    if (request->plugins->sanitizer)
        g_ptr_array_add(words, g_strdup("--sanitize"));
    if (study->needs_tank)
        g_ptr_array_add(words, g_strconcat("--tank=", request->tank_file, NULL));
    add_settings(words, variant);
    add_settings(words, changed);
    if (request->tier != PMV_QUICK)
        g_ptr_array_add(words, g_strconcat("--tier=", pmv_tier_names[request->tier], NULL));
    if (request->seed != PMV_DEFAULT_SEED)
        g_ptr_array_add(words, g_strdup_printf("--seed=%d", request->seed));
    g_ptr_array_add(words, g_strdup("--out=pmv-rerun"));
    g_ptr_array_add(words, NULL);
    return pmv_shell_line((const char *const *)words->pdata);
}

char *pmv_rerun_command(const pmv_request *request, const pmv_climb *climb) {
    return command_for(request, climb->study, climb->experiment->name, climb->variant,
                       climb->changed);
}

/* Another study may be the one that takes a --set, so with any the run's own command stands in. */
char *pmv_study_command(const pmv_request *request, const pmv_study *study) {
    return request->assignments ? g_strdup("") : command_for(request, study, NULL, NULL, NULL);
}
