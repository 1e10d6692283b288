/* What it takes to repeat a run. */
#ifndef PMV_HARNESS_PROVENANCE_H
#define PMV_HARNESS_PROVENANCE_H

#include "harness/plan.h"

enum { PMV_DEFAULT_SEED = 1 };

const char *pmv_version(void);
json_t *pmv_provenance(const pmv_request *request);
json_t *pmv_selection(const pmv_request *request);

/* The words as a shell would need them. */
char *pmv_shell_line(const char *const *words);

/* Runs just this variant, into a folder of its own so that the first report stays. */
char *pmv_study_command(const pmv_request *request, const pmv_study *study);
char *pmv_rerun_command(const pmv_request *request, const pmv_climb *climb);

#endif
