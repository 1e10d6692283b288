/* The options of run, bench, paper, try and merge. */
#ifndef PMV_HARNESS_COMMANDS_RUN_OPTIONS_H
#define PMV_HARNESS_COMMANDS_RUN_OPTIONS_H

#include "harness/commands/commands.h"
#include "harness/plan.h"

typedef struct {
    pmv_request request;
    char *tier, *out, *tank, **assignments, **files, **studies, *shard, *against, **sbatch;
    pmv_presentation shown;
    gboolean sanitize, resume, fail_fast;
    int slurm, least;
    json_t *shards; /* the documents to merge, instead of running anything */
} pmv_run_options;

/* Start from {0}. */
bool pmv_run_options_read(const pmv_call *call, pmv_run_options *o, GError **error);

/* For merge: those that the shards were run with. */
bool pmv_merge_options_read(const pmv_call *call, pmv_run_options *o, GError **error);

void pmv_run_options_release(pmv_run_options *o);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(pmv_run_options, pmv_run_options_release)

#endif
