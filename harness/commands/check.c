#include "harness/commands/commands.h"
#include "harness/commands/reading.h"
#include "harness/names.h"
#include "harness/outside/examine.h"
#include "reports/error.h"

static int coarsest_first(const void *a, const void *b) {
    double x = ((const pmv_rung *)a)->dx, y = ((const pmv_rung *)b)->dx;
    return (x < y) - (x > y);
}

static bool plan_rungs(const pmv_exam *exam, char **files, const char *particles, GArray *rungs,
                       GError **error) {
    unsigned count = g_strv_length(files);
    double dx = isnan(pmv_given(exam->posing, "dx")) ? NAN : pmv_get(&exam->posing->begun, "dx");
    g_auto(GStrv) counts = g_strsplit(particles ? particles : "", ",", -1);
    if (count > PMV_MAX_LEVELS)
        return pmv_fail(error, "check takes at most %d files: one frame of each run, or its .pvd",
                        PMV_MAX_LEVELS);
    if (count < PMV_LEAST_FITTED && !isnan(exam->hope.order))
        return pmv_fail(error, "--expect-order needs the files of at least %d spacings",
                        PMV_LEAST_FITTED);
    if (count > 1 && !isnan(dx))
        return pmv_fail(error, "--set dx is for one file; check works out each file's spacing");
    if (particles && g_strv_length(counts) != count)
        return pmv_fail(error, "--particles takes a count for each of the %u files, in their order",
                        count);
    for (unsigned n = 0; n < count; n++) {
        double started_with = 0;
        if (particles && !pmv_parameter_read(&(pmv_parameter){"--particles", .min = 1,
                                                              .max = PMV_MOST_ROWS, .whole = true},
                                             counts[n], &started_with, error))
            return false;
        g_array_append_vals(rungs,
                            &(pmv_rung){g_filename_display_name(files[n]), dx, (size_t)started_with,
                                        .seconds = NAN},
                            1);
    }
    return true;
}

/* An order means something only between different spacings at one time. */
static bool is_ladder(const pmv_exam *exam, GArray *rungs, GError **error) {
    g_array_sort(rungs, coarsest_first);
    const pmv_rung *first = (const pmv_rung *)(void *)rungs->data;
    for (const pmv_rung *r = first + 1; r < first + rungs->len; r++) {
        if (r->dx > r[-1].dx * (1 - 1e-6) && !r->faults && !r[-1].faults)
            return pmv_fail(
                error,
                "%s and %s have the same spacing, %.4g; give one frame of each run, or its .pvd",
                r[-1].name, r->name, r->dx);
        if (isnan(exam->wish.time) && !exam->posing->begun.problem->answer.steady &&
            fabs(r->time - first->time) > PMV_TIME_SLACK * first->time)
            return pmv_fail(
                error,
                "%s is at t = %g and %s at t = %g; an order needs frames at one time (--time)",
                first->name, first->time, r->name, r->time);
    }
    return true;
}

int pmv_command_check(const pmv_call *call, GError **error) {
    g_auto(pmv_reading) reading = {0};
    g_auto(GStrv) assignments = NULL;
    g_autofree char *out = NULL, *order = NULL, *bound = NULL, *quantity = NULL, *norm = NULL,
                    *particles = NULL, *up = NULL;
    g_auto(pmv_presentation) shown = {0};
    const GOptionEntry options[] = {
        PMV_SET_OPTION(&assignments),
        PMV_READING_OPTIONS(&reading),
        PMV_HOPE_OPTIONS(&order, &bound),
        {"quantity", 0, 0, G_OPTION_ARG_FILENAME, &quantity,
         "What is judged: p, velocity, rho or displacement (the problem's main one)", "NAME"},
        {"norm", 0, 0, G_OPTION_ARG_FILENAME, &norm, "In which norm: l1, l2 (the default) or max",
         "NORM"},
        {"particles", 0, 0, G_OPTION_ARG_FILENAME, &particles,
         "How many each run started with, if not on a square lattice", "N,N,..."},
        {"up", 0, 0, G_OPTION_ARG_FILENAME, &up,
         "The vertical axis of a 3D run: y (the default) or z", "AXIS"},
        PMV_OUT_OPTION(&out),
        PMV_PRESENTATION_OPTIONS(&shown),
        {0}};
    g_auto(GStrv) operands = pmv_parse_options(call, options, 2, G_MAXUINT, error);
    const pmv_problem *problem = operands ? pmv_find_problem(call->suite, *operands, error) : NULL;
    g_auto(pmv_posing) posing = {0};
    g_autoptr(GArray) rungs = pmv_rungs_new();
    pmv_exam exam = {&posing, .z_is_up = g_strcmp0(up, "z") == 0};
    if (!problem ||
        (up && !g_strv_contains(PMV_NAMES("y", "z"), up) &&
         !pmv_unknown_name(error, "axis", up, PMV_NAMES("y", "z"))) ||
        !pmv_pose(&posing, problem, assignments, true, error) ||
        !pmv_choose_measure(&exam, quantity, norm, error) ||
        !pmv_wish_of(&reading, pmv_given(&posing, "time"), &exam.wish, error) ||
        !pmv_hope_read(order, bound, &exam.hope, error) ||
        !plan_rungs(&exam, operands + 1, particles, rungs, error))
        return PMV_EXIT_USAGE;
    for (unsigned n = 0; n < rungs->len; n++)
        if (!pmv_examine(&exam, operands[n + 1], &g_array_index(rungs, pmv_rung, n), error))
            return PMV_EXIT_USAGE;
    g_autoptr(pmv_folder) folder = is_ladder(&exam, rungs, error) ? pmv_open_out(out, error) : NULL;
    if (!folder)
        return PMV_EXIT_USAGE;
    json_auto_t *document = pmv_document_for(call);
    pmv_add_exam(document, &exam, rungs);
    return pmv_store_and_present(document, folder, &shown, error);
}
