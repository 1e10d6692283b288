#include "harness/commands/commands.h"
#include "harness/comparison.h"
#include "harness/journal.h"
#include "harness/provenance.h"
#include "harness/results.h"
#include "reports/renderings.h"

#include <glib/gstdio.h>
#include <stdio.h>
#include <unistd.h>

static int present(const pmv_document *document, pmv_folder *folder, const pmv_presentation *shown,
                   GError **error) {
    bool colour =
        isatty(STDOUT_FILENO) && !g_getenv("NO_COLOR") && g_strcmp0(g_getenv("TERM"), "dumb") != 0;
    g_autofree char *earlier = pmv_folder_last_numbered(folder, "earlier");
    /* Tables, such as those of times or of a comparison, are the news themselves. */
    json_auto_t *changes =
        shown->since || (json_array_size(json_object_get(document->root, "tables")) == 0 &&
                         document->complete)
            ? pmv_changes_since(shown->since ? shown->since : earlier, document)
            : NULL;
    bool published = pmv_publish(document, changes, folder, error);
    g_autoptr(GString) text = shown->json ? pmv_document_text(document->root)
                                          : pmv_terminal_text(document, shown->verbose, colour);
    fputs(text->str, stdout);
    if (!published)
        return PMV_EXIT_USAGE;
    fflush(stdout);
    g_autofree char *page = pmv_folder_path(folder, PMV_PAGE_FILE);
    fprintf(stderr, "Report: %s\n", page);
    return pmv_document_is_good(document) ? PMV_EXIT_GOOD : PMV_EXIT_VERDICT;
}

pmv_folder *pmv_open_run(const char *out, bool resume, GError **error) {
    g_autoptr(pmv_folder) folder = pmv_folder_open(out ? out : PMV_USUAL_OUT, error);
    if (!folder)
        return NULL;
    /* A journal matters only until its run has results. */
    g_autofree char *results = pmv_folder_path(folder, PMV_RESULTS_FILE),
                    *journal = pmv_folder_path(folder, PMV_JOURNAL_FILE);
    if (!resume && g_file_test(results, G_FILE_TEST_EXISTS))
        g_remove(journal);
    bool ready = pmv_folder_set_aside(
        folder, PMV_NAMES(PMV_RESULTS_FILE, resume ? NULL : PMV_JOURNAL_FILE), error);
    for (const char *const *glob = PMV_NAMES("*.html", "junit.xml", "assets/*", "results.csv",
                                             "summary.md", "figures/*", "tables/*");
         *glob && ready; glob++)
        ready = pmv_folder_clear(folder, *glob, error);
    return ready ? g_steal_pointer(&folder) : NULL;
}

pmv_folder *pmv_open_out(const char *out, GError **error) {
    return pmv_open_run(out, false, error);
}

json_t *pmv_document_for(const pmv_call *call) {
    g_autofree char *command = pmv_shell_line((const char *const *)call->argv);
    return pmv_empty_results(
        &(pmv_request){.command = command, .threads = 1, .repeats = 1, .seed = PMV_DEFAULT_SEED});
}

/* The report is made from the text that is stored, as `pmv report` will make it. */
int pmv_store_and_present(const json_t *results, pmv_folder *folder, const pmv_presentation *shown,
                          GError **error) {
    g_autoptr(GString) text = pmv_document_text(results);
    if (!pmv_folder_write(folder, PMV_RESULTS_FILE, text, error))
        return PMV_EXIT_USAGE;
    g_autoptr(pmv_document) document =
        pmv_document_parse(PMV_RESULTS_FILE, text->str, text->len, error);
    return document ? present(document, folder, shown, error) : PMV_EXIT_USAGE;
}

int pmv_command_report(const pmv_call *call, GError **error) {
    g_auto(pmv_presentation) shown = {0};
    const GOptionEntry options[] = {PMV_PRESENTATION_OPTIONS(&shown), {0}};
    g_auto(GStrv) operands = pmv_parse_options(call, options, 1, 1, error);
    if (!operands)
        return PMV_EXIT_USAGE;
    g_autofree char *file = pmv_results_file(operands[0]);
    g_autofree char *directory = g_path_get_dirname(file);
    g_autoptr(pmv_document) document = pmv_document_read(file, error);
    g_autoptr(pmv_folder) folder = document ? pmv_folder_open(directory, error) : NULL;
    return folder ? present(document, folder, &shown, error) : PMV_EXIT_USAGE;
}
