#include "harness/commands/commands.h"
#include "harness/comparison.h"
#include "harness/settings.h"
#include "reports/error.h"

#include <stdio.h>

static bool read_tolerance(const char *option, const char *text, double *value, GError **error) {
    return !text || pmv_parameter_read(&(pmv_parameter){option, .max = 1e6}, text, value, error);
}

static bool is_apart(const char *out, char **inputs, GError **error) {
    g_autofree char *folder = realpath(out, NULL);
    for (; folder && *inputs; inputs++) {
        g_autofree char *file = pmv_results_file(*inputs), *input = realpath(file, NULL),
                        *own = g_build_filename(folder, PMV_RESULTS_FILE, NULL);
        if (g_strcmp0(input, own) == 0)
            return pmv_fail(error, "--out must not be the folder of a run that is compared");
    }
    return true;
}

int pmv_command_compare(const pmv_call *call, GError **error) {
    g_autofree char *out = NULL, *growth = NULL, *order = NULL, *floor = NULL;
    g_auto(pmv_presentation) shown = {0};
    const GOptionEntry options[] = {
        {"tolerance", 0, 0, G_OPTION_ARG_FILENAME, &growth,
         "The share by which an error may grow (0.05)", "SHARE"},
        {"order-tolerance", 0, 0, G_OPTION_ARG_FILENAME, &order, "How far an order may fall (0.1)",
         "P"},
        {"floor", 0, 0, G_OPTION_ARG_FILENAME, &floor,
         "Errors up to this count as round-off (1e-10)", "E"},
        {"out", 0, 0, G_OPTION_ARG_FILENAME, &out,
         "Folder for summary.md, junit.xml and the figures (pmv-compare)", "DIR"},
        PMV_PRESENTATION_OPTIONS(&shown),
        {0}};
    g_auto(GStrv) operands = pmv_parse_options(call, options, 2, 2, error);
    pmv_tolerances tolerances = PMV_USUAL_TOLERANCES;
    out = out ? out : g_strdup("pmv-compare");
    if (!operands || !read_tolerance("--tolerance", growth, &tolerances.growth, error) ||
        !read_tolerance("--order-tolerance", order, &tolerances.order, error) ||
        !read_tolerance("--floor", floor, &tolerances.floor, error) ||
        !is_apart(out, operands, error))
        return PMV_EXIT_USAGE;
    g_autoptr(pmv_document) before = pmv_document_read(operands[0], error),
                            after = before ? pmv_document_read(operands[1], error) : NULL;
    if (after && json_object_get(after->root, "baseline") &&
        !json_object_get(before->root, "baseline")) {
        pmv_fail(error, "%s is a baseline, and goes first: pmv compare OLD NEW", operands[1]);
        return PMV_EXIT_USAGE;
    }
    g_autoptr(GArray) changes = after ? pmv_compare(before, after, tolerances, error) : NULL;
    g_autoptr(pmv_folder) folder = changes ? pmv_open_out(out, error) : NULL;
    if (!folder)
        return PMV_EXIT_USAGE;
    json_auto_t *document = pmv_document_for(call);
    pmv_add_changes(document, changes);
    return pmv_folder_give(folder, "summary.md", pmv_changes_as_markdown(document), error)
               ? pmv_store_and_present(document, folder, &shown, error)
               : PMV_EXIT_USAGE;
}

/* It replaces only another baseline. */
int pmv_command_baseline(const pmv_call *call, GError **error) {
    g_auto(GStrv) operands = pmv_parse_options(call, NULL, 2, 2, error);
    g_autoptr(pmv_document) document = operands ? pmv_document_read(operands[0], error) : NULL;
    g_autoptr(GString) text = document ? pmv_baseline_text(document, error) : NULL;
    if (!text)
        return PMV_EXIT_USAGE;
    json_auto_t *there = json_load_file(operands[1], 0, NULL);
    if (g_file_test(operands[1], G_FILE_TEST_EXISTS) && !json_object_get(there, "baseline"))
        pmv_fail(error, "%s is there already, and is not a baseline", operands[1]);
    else if (g_file_set_contents(operands[1], text->str, (gssize)text->len, error))
        return printf("%s: %u results\n", operands[1], document->results->len) < 0;
    return PMV_EXIT_USAGE;
}
