#include "harness/commands/commands.h"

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
    return folder ? pmv_present(document, folder, &shown, error) : PMV_EXIT_USAGE;
}
