/* The folder of a command with results, and how it ends. */
#include "harness/commands/commands.h"
#include "harness/comparison.h"
#include "harness/journal.h"
#include "harness/provenance.h"
#include "harness/results.h"
#include "reports/renderings.h"

#include <glib/gstdio.h>
#include <stdio.h>
#include <unistd.h>

/* A --since that names this very folder means the run that was in it. Tables, such as those of
 * times or of a comparison, are the news themselves. */
static json_t *changes_of(const pmv_document *document, const pmv_folder *folder,
                          const char *since) {
    if (!since &&
        (json_array_size(json_object_get(document->root, "tables")) > 0 || !document->complete))
        return NULL;
    g_autofree char *named = since ? pmv_results_file(since) : NULL,
                    *own = pmv_folder_path(folder, PMV_RESULTS_FILE),
                    *found = named ? realpath(named, NULL) : NULL, *itself = realpath(own, NULL),
                    *earlier = pmv_folder_last_numbered(folder, "earlier", PMV_RESULTS_FILE);
    json_t *changes =
        pmv_changes_since(since && g_strcmp0(found, itself) != 0 ? since : earlier, document);
    if (since && !json_is_true(json_object_get(changes, "compared")))
        fprintf(stderr, "pmv: --since: %s\n", pmv_text_at(changes, "about"));
    return changes;
}

int pmv_present(const pmv_document *document, pmv_folder *folder, const pmv_presentation *shown,
                GError **error) {
    bool colour =
        isatty(STDOUT_FILENO) && !g_getenv("NO_COLOR") && g_strcmp0(g_getenv("TERM"), "dumb") != 0;
    json_auto_t *changes = changes_of(document, folder, shown->since);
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
    return document ? pmv_present(document, folder, shown, error) : PMV_EXIT_USAGE;
}
