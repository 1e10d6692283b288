/* What the results document says about its studies and methods. */
#ifndef PMV_HARNESS_DESCRIPTION_H
#define PMV_HARNESS_DESCRIPTION_H

#include "harness/plan.h"

json_t *pmv_describe_study(const pmv_request *request, const pmv_study *study);

/* The names of each kind, in the order that gives them their colours. */
json_t *pmv_describe_methods(const pmv_suite *suite);

/* The lines of the study's formula, and those of its problems. */
char *pmv_formula_of(const pmv_study *study);

/* The label of the axis for what a ladder refines, with its unit. */
char *pmv_axis_label(const char *refines);

#endif
