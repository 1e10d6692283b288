/* The commands of the program. */
#ifndef PMV_HARNESS_COMMANDS_COMMANDS_H
#define PMV_HARNESS_COMMANDS_COMMANDS_H

#include "harness/study.h"
#include "reports/document.h"
#include "reports/folder.h"

enum { PMV_EXIT_GOOD, PMV_EXIT_VERDICT, PMV_EXIT_USAGE };

typedef struct {
    const pmv_suite *suite;
    char **argv; /* the whole command line */
    const char *name, *operands, *about;
} pmv_call;

/* Each returns the exit status, and sets the error if that is PMV_EXIT_USAGE. */
int pmv_command_list(const pmv_call *call, GError **error);
int pmv_command_show(const pmv_call *call, GError **error);
int pmv_command_run(const pmv_call *call, GError **error);
int pmv_command_bench(const pmv_call *call, GError **error);
int pmv_command_paper(const pmv_call *call, GError **error);
int pmv_command_try(const pmv_call *call, GError **error);
int pmv_command_new(const pmv_call *call, GError **error);
int pmv_command_sim(const pmv_call *call, GError **error);
int pmv_command_init(const pmv_call *call, GError **error);
int pmv_command_exact(const pmv_call *call, GError **error);
int pmv_command_read(const pmv_call *call, GError **error);
int pmv_command_check(const pmv_call *call, GError **error);
int pmv_command_drive(const pmv_call *call, GError **error);
int pmv_command_order(const pmv_call *call, GError **error);
int pmv_command_merge(const pmv_call *call, GError **error);
int pmv_command_compare(const pmv_call *call, GError **error);
int pmv_command_baseline(const pmv_call *call, GError **error);
int pmv_command_report(const pmv_call *call, GError **error);

/* Reads the options, which may be NULL, and returns the operands; NULL unless there are from
 * `least` to `most` of them. */
char **pmv_parse_options(const pmv_call *call, const GOptionEntry *options, unsigned least,
                         unsigned most, GError **error);

/* Whether an option is from 1 to `most`. */
bool pmv_in_range(const char *option, int value, int most, GError **error);

#define PMV_USUAL_OUT "pmv-out"

/* The folder of --out, which may be NULL. An earlier run's results are set aside, and its report is
 * removed. To resume, its journal stays. */
pmv_folder *pmv_open_run(const char *out, bool resume, GError **error);
pmv_folder *pmv_open_out(const char *out, GError **error);

/* An empty results document, for a command that runs no study. */
json_t *pmv_document_for(const pmv_call *call);

typedef struct {
    gboolean json, verbose;
    char *since; /* the run whose changes the first page tells; NULL for the folder's last */
} pmv_presentation;

static inline void pmv_presentation_release(pmv_presentation *presentation) {
    g_free(presentation->since);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(pmv_presentation, pmv_presentation_release)

/* How a command with results ends: their file, the table or document, the report, the exit status.
 */
int pmv_store_and_present(const json_t *results, pmv_folder *folder, const pmv_presentation *shown,
                          GError **error);

/* The same, of results that are stored. */
int pmv_present(const pmv_document *document, pmv_folder *folder, const pmv_presentation *shown,
                GError **error);

#define PMV_OUT_OPTION(out)                                                                        \
    { "out", 0, 0, G_OPTION_ARG_FILENAME, (out), "Folder for the report (pmv-out)", "DIR" }

#define PMV_PLUGIN_OPTION(files)                                                                   \
    {                                                                                              \
        "plugin", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, (files),                                      \
            "Add the methods or studies of a C file or shared object; may be repeated", "FILE"     \
    }

#define PMV_PRESENTATION_OPTIONS(shown)                                                            \
    {"json",                                                                                       \
     0,                                                                                            \
     0,                                                                                            \
     G_OPTION_ARG_NONE,                                                                            \
     &(shown)->json,                                                                               \
     "Print the results document instead of the table",                                            \
     NULL},                                                                                        \
        {"since",                                                                                  \
         0,                                                                                        \
         0,                                                                                        \
         G_OPTION_ARG_FILENAME,                                                                    \
         &(shown)->since,                                                                          \
         "Show on the first page what changed since this run or baseline",                         \
         "RUN"},                                                                                   \
    {                                                                                              \
        "verbose", 'v', 0, G_OPTION_ARG_NONE, &(shown)->verbose, "Print a row for every result",   \
            NULL                                                                                   \
    }

#endif
