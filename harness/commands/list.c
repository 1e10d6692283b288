#include "harness/commands/catalogue.h"
#include "harness/commands/commands.h"
#include "harness/names.h"
#include "harness/plugins/plugins.h"

#include <stdio.h>

static void print_line(const pmv_entry *entry) {
    const char *about = entry->about ? entry->about : "", *end = strstr(about, ". ");
    printf("%-*s ", entry->study ? 25 : 17, entry->name);
    if (entry->method)
        printf("%-9s ", entry->method->kind);
    printf("%.*s\n", (int)(end ? (size_t)(end + 1 - about) : strlen(about)), about);
}

int pmv_command_list(const pmv_call *call, GError **error) {
    g_auto(GStrv) files = NULL;
    gboolean markdown = FALSE;
    const GOptionEntry options[] = {PMV_PLUGIN_OPTION(&files),
                                    {"markdown", 0, 0, G_OPTION_ARG_NONE, &markdown,
                                     "Print a page of the manual, with more about each", NULL},
                                    {0}};
    g_auto(GStrv) operands = pmv_parse_options(call, options, 0, 1, error);
    g_autoptr(pmv_plugins) plugins =
        operands ? pmv_plugins_open(call->suite, call->argv[0], files, false, error) : NULL;
    if (!plugins)
        return PMV_EXIT_USAGE;
    const char *const *shelves = PMV_NAMES("studies", "methods", "problems", "benchmarks", "paper");
    const char *shelf = operands[0] ? operands[0] : shelves[0];
    if (!g_strv_contains(shelves, shelf)) {
        pmv_unknown_name(error, "list", shelf, shelves);
        return PMV_EXIT_USAGE;
    }
    g_autoptr(GArray) entries = pmv_catalogue(&plugins->suite);
    if (markdown)
        printf("# %c%s\n\n`pmv list %s --markdown` prints this page. `pmv show NAME` tells more of "
               "each.\n",
               g_ascii_toupper(*shelf), shelf + 1, shelf);
    for (unsigned n = 0; n < entries->len; n++)
        if (g_str_equal(g_array_index(entries, pmv_entry, n).shelf, shelf))
            (markdown ? pmv_print_manual_entry : print_line)(&g_array_index(entries, pmv_entry, n));
    return PMV_EXIT_GOOD;
}
