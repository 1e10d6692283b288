#include "analytic/polygon.h"
#include "harness/commands/run_options.h"
#include "harness/costs.h"
#include "harness/duel.h"
#include "harness/files/outline.h"
#include "harness/plugins/plugins.h"
#include "harness/provenance.h"
#include "harness/results.h"
#include "harness/schedule.h"
#include "harness/scorecard/scorecard.h"
#include "harness/shards.h"
#include "harness/slurm.h"
#include "harness/sweep.h"
#include "harness/sweep_curves.h"
#include "harness/timing_tables.h"
#include "reports/error.h"

/* The commands differ only in their studies and in the tables made of the results. */
static json_t *results_of(const pmv_run_options *o, const pmv_suite *suite,
                          const GPtrArray *climbs) {
    const pmv_request *request = &o->request;
    if (request->rival)
        return pmv_duel(request, climbs, o->least / 100.);
    json_t *results = pmv_results(suite, request, climbs);
    pmv_add_sweep_curves(results);
    (request->trying ? pmv_add_scorecards : pmv_add_rankings)(suite, results);
    if (g_str_equal(request->verb, "bench"))
        pmv_add_timing_tables(results);
    if (g_str_equal(request->verb, "paper") && suite->tabulate_paper)
        suite->tabulate_paper(results);
    return results;
}

/* The folder is let go first, since the merge needs it. */
static int submit(const pmv_run_options *o, pmv_folder *folder, GError **error) {
    g_autofree char *shards = pmv_folder_add_numbered(folder, "slurm", error),
                    *out = pmv_folder_path(folder, NULL);
    pmv_folder_close(folder);
    int status = shards ? pmv_submit(&o->request, o->sbatch, out, shards, error) : -1;
    return status < 0 ? PMV_EXIT_USAGE : MIN(status, PMV_EXIT_USAGE);
}

static int carry_out(const pmv_run_options *o, const pmv_suite *suite, GError **error) {
    const pmv_request *request = &o->request;
    g_autoptr(GPtrArray) climbs = pmv_plan_sweeps(suite, request, error);
    if (!climbs)
        return PMV_EXIT_USAGE;
    pmv_estimate_costs(suite, request->tier, climbs);
    json_auto_t *shard = request->shards ? pmv_keep_shard(request, climbs, error) : NULL;
    if ((request->shards && !shard) ||
        (o->shards && !pmv_join_shards(o->shards, request, climbs, error)))
        return PMV_EXIT_USAGE;
    g_autoptr(pmv_folder) folder = pmv_open_run(o->out, o->resume, error);
    if (!folder)
        return PMV_EXIT_USAGE;
    if (o->slurm > 0)
        return submit(o, g_steal_pointer(&folder), error);
    unsigned planned = climbs->len;
    if (!o->shards) {
        g_autofree char *path = pmv_folder_path(folder, PMV_JOURNAL_FILE);
        g_autoptr(pmv_journal) journal = pmv_journal_open(path, o->resume, request, climbs, error);
        if (!journal || !pmv_run_plan(suite, request, climbs, journal, error))
            return PMV_EXIT_USAGE;
    }
    json_auto_t *results = results_of(o, suite, climbs);
    json_object_set_new(results, "complete", json_boolean(climbs->len == planned));
    if (shard)
        pmv_add_shard(results, shard, climbs);
    return pmv_store_and_present(results, folder, &o->shown, error);
}

static bool read_tank(const char *path, pmv_walls *tank, GError **error) {
    return pmv_outline_read(path, tank, error) &&
           (tank->count <= PMV_MOST_CORNERS_TO_CUT ||
            pmv_fail(error, "%s: try takes a tank of at most %d corners", path,
                     PMV_MOST_CORNERS_TO_CUT));
}

static bool is_timed(const pmv_study *study) {
    bool timed = false;
    for (const pmv_experiment *const *e = study->experiments; *e; e++)
        timed |= pmv_is_timed(*e);
    return timed;
}

typedef bool options_reader(const pmv_call *call, pmv_run_options *o, GError **error);
typedef enum { NO_STUDIES, TIMED_PLUGINS, ALL_STUDIES } share;

/* Runs a share of the suite's and the plug-ins' studies, and others, which may be NULL. */
static int run(const pmv_call *call, options_reader *read_options, share taken,
               const pmv_study *const *others, GError **error) {
    g_auto(pmv_run_options) o = {0};
    pmv_walls tank = {0};
    g_autoptr(pmv_plugins) plugins =
        read_options(call, &o, error) && (!o.tank || read_tank(o.tank, &tank, error))
            ? pmv_plugins_open(call->suite, call->argv[0], o.files, o.sanitize, error)
            : NULL;
    int status = PMV_EXIT_USAGE;
    if (plugins) {
        g_autoptr(GPtrArray) studies = g_ptr_array_new_null_terminated(1, NULL, TRUE);
        if (taken == ALL_STUDIES)
            g_ptr_array_extend(studies, plugins->studies, NULL, NULL);
        for (unsigned n = 0; taken == TIMED_PLUGINS && n < plugins->studies->len; n++)
            if (pmv_is_plugin_study(&plugins->suite, plugins->studies->pdata[n]) &&
                is_timed(plugins->studies->pdata[n]))
                g_ptr_array_add(studies, plugins->studies->pdata[n]);
        for (; others && *others; others++)
            g_ptr_array_add(studies, (void *)*others);
        pmv_suite suite = plugins->suite;
        suite.studies = (const pmv_study *const *)studies->pdata;
        g_autofree char *command = pmv_shell_line((const char *const *)call->argv);
        o.request.command = command;
        o.request.plugins = plugins;
        o.request.tank = o.tank ? &tank : NULL;
        status = carry_out(&o, &suite, error);
    }
    pmv_walls_release(&tank);
    return status;
}

int pmv_command_run(const pmv_call *call, GError **error) {
    return run(call, pmv_run_options_read, ALL_STUDIES, NULL, error);
}

int pmv_command_merge(const pmv_call *call, GError **error) {
    return run(call, pmv_merge_options_read, ALL_STUDIES, NULL, error);
}

int pmv_command_bench(const pmv_call *call, GError **error) {
    return run(call, pmv_run_options_read, TIMED_PLUGINS, call->suite->benchmarks, error);
}

int pmv_command_paper(const pmv_call *call, GError **error) {
    return run(call, pmv_run_options_read, NO_STUDIES, call->suite->paper, error);
}

int pmv_command_try(const pmv_call *call, GError **error) {
    return run(call, pmv_run_options_read, ALL_STUDIES, call->suite->scorecard_studies, error);
}
