#include "harness/commands/commands.h"
#include "harness/outside/orders.h"

int pmv_command_order(const pmv_call *call, GError **error) {
    g_autofree char *out = NULL, *order = NULL, *bound = NULL, *spacing = NULL, *count = NULL;
    g_auto(GStrv) errors = NULL, values = NULL, quantities = NULL;
    g_auto(pmv_presentation) shown = {0};
    int dim = G_MININT;
    const GOptionEntry options[] = {
        PMV_HOPE_OPTIONS(&order, &bound),
        {"quantity", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &quantities,
         "Expect that of this column only; may be repeated", "COLUMN"},
        {"spacing", 0, 0, G_OPTION_ARG_FILENAME, &spacing, "The column of spacings (h, dx or dt)",
         "COLUMN"},
        {"count", 0, 0, G_OPTION_ARG_FILENAME, &count,
         "A column of counts instead: along a side, or with --dim in all", "COLUMN"},
        {"dim", 0, 0, G_OPTION_ARG_INT, &dim,
         "The dimension, for a count of all cells or particles", "N"},
        {"error", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &errors, "A column of errors; may be repeated",
         "COLUMN"},
        {"value", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &values,
         "A column of values whose limit is unknown; may be repeated", "COLUMN"},
        PMV_OUT_OPTION(&out),
        PMV_PRESENTATION_OPTIONS(&shown),
        {0}};
    g_auto(GStrv) operands = pmv_parse_options(call, options, 1, 1, error);
    g_auto(pmv_ladder_read) ladder = {0};
    pmv_hope hope;
    if (!operands || (dim != G_MININT && !pmv_in_range("dim", dim, 3, error)) ||
        !pmv_hope_read(order, bound, &hope, error) ||
        !pmv_read_ladder(*operands,
                         &(pmv_ladder_choice){spacing, count, errors, values, MAX(dim, 0)}, &ladder,
                         error) ||
        !pmv_can_judge_ladder(*operands, &ladder, quantities, hope, error))
        return PMV_EXIT_USAGE;
    json_auto_t *document = pmv_document_for(call);
    pmv_add_ladder(document, &ladder, quantities, hope);
    g_autoptr(pmv_folder) folder = pmv_open_out(out, error);
    return folder ? pmv_store_and_present(document, folder, &shown, error) : PMV_EXIT_USAGE;
}
