#include "harness/commands/commands.h"
#include "harness/outside/launch.h"
#include "harness/outside/recipe.h"
#include "harness/provenance.h"
#include "reports/error.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <glob.h>

static bool write_initial(const pmv_case *c, const char *folder, GError **error) {
    g_autofree char *path = g_build_filename(folder, PMV_INITIAL_FILE, NULL);
    FILE *file = g_mkdir(folder, 0777) == 0 ? fopen(path, "w") : NULL;
    bool written = file && pmv_write_particles(file, c, NULL, pmv_case_count(c), 0);
    return (file && fclose(file) == 0 && written) ||
           pmv_fail(error, "cannot write '%s': %s", path, g_strerror(errno));
}

/* The last of those that match, with numbers in their order; never pmv's own files. */
static char *find_output(const char *folder, const char *pattern) {
    g_autoptr(GRegex) special = g_regex_new("[][*?\\\\]", G_REGEX_RAW, 0, NULL);
    g_autofree char *plain = g_regex_replace(special, folder, -1, 0, "\\\\\\0", 0, NULL),
                    *whole = g_build_filename(plain, pattern, NULL), *best_key = NULL;
    char *best = NULL;
    glob_t found = {0};
    glob(whole, 0, NULL, &found);
    for (size_t n = 0; n < found.gl_pathc; n++) {
        const char *name = found.gl_pathv[n] + strlen(folder) + 1;
        g_autofree char *shown = g_filename_display_name(name),
                        *key = g_utf8_collate_key_for_filename(shown, -1);
        if (g_strv_contains(PMV_NAMES(PMV_INITIAL_FILE, PMV_LOG_FILE), name) ||
            g_strcmp0(key, best_key) < 0)
            continue;
        g_free(best);
        g_free(best_key);
        best = g_strdup(found.gl_pathv[n]);
        best_key = g_steal_pointer(&key);
    }
    globfree(&found);
    return best;
}

/* Whatever is wrong with the output is the solver's fault. */
static void judge_output(const pmv_recipe *recipe, const char *folder, pmv_rung *rung) {
    g_autofree char *output = find_output(folder, recipe->output);
    g_autoptr(GError) error = NULL;
    if (output) {
        g_free(rung->name);
        rung->name = g_filename_display_name(output);
    }
    if (!output)
        rung->trouble =
            g_strdup_printf("the solver wrote no '%s' in %s", recipe->output, rung->name);
    else if (!pmv_examine(&recipe->exam, output, rung, &error))
        rung->trouble = g_utf8_make_valid(error->message, -1);
}

static bool climb(const pmv_recipe *recipe, const char *run, size_t level, GArray *rungs,
                  GError **error) {
    g_autofree char *name = g_strdup_printf("level-%zu", level + 1),
                    *folder = g_build_filename(run, name, NULL),
                    *whole = g_canonicalize_filename(folder, NULL);
    pmv_case c = recipe->posing.asked;
    pmv_case_set(&c, "dx", recipe->dx[level]);
    pmv_case_begin(&c);
    g_auto(GStrv) command = write_initial(&c, folder, error)
                                ? pmv_recipe_command(recipe, &c, recipe->dt[level], whole, error)
                                : NULL;
    size_t count = pmv_case_count(&c);
    pmv_case_release(&c);
    if (!command)
        return false;
    g_autofree char *line = pmv_shell_line((const char *const *)command);
    fprintf(stderr, "Level %zu of %zu, dx = %.4g, %zu particles: %s\n", level + 1, recipe->levels,
            recipe->dx[level], count, line);
    pmv_rung rung = {g_filename_display_name(folder), recipe->dx[level],
                     recipe->own_layout ? 0 : count, .time = NAN};
    gint64 start = g_get_monotonic_time();
    rung.trouble = pmv_launch(command, folder, recipe->timeout);
    rung.seconds = 1e-6 * (double)(g_get_monotonic_time() - start);
    if (!rung.trouble)
        judge_output(recipe, folder, &rung);
    g_array_append_val(rungs, rung);
    return true;
}

int pmv_command_drive(const pmv_call *call, GError **error) {
    g_autofree char *out = NULL;
    g_auto(pmv_presentation) shown = {0};
    const GOptionEntry options[] = {PMV_OUT_OPTION(&out), PMV_PRESENTATION_OPTIONS(&shown), {0}};
    g_auto(GStrv) operands = pmv_parse_options(call, options, 1, 1, error);
    g_auto(pmv_recipe) recipe = {0};
    g_autoptr(pmv_folder) folder =
        operands && pmv_recipe_read(&recipe, call->suite, *operands, error)
            ? pmv_open_out(out, error)
            : NULL;
    g_autofree char *run = folder ? pmv_folder_add_numbered(folder, "run", error) : NULL;
    if (!run)
        return PMV_EXIT_USAGE;
    g_autoptr(GArray) rungs = pmv_rungs_new();
    for (size_t level = 0; level < recipe.levels; level++)
        if (!climb(&recipe, run, level, rungs, error))
            return PMV_EXIT_USAGE;
    json_auto_t *document = pmv_document_for(call);
    pmv_add_exam(document, &recipe.exam, rungs);
    return pmv_store_and_present(document, folder, &shown, error);
}
