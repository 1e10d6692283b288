/* --set KEY=A,B,C runs each of the values. */
#ifndef PMV_HARNESS_SWEEP_H
#define PMV_HARNESS_SWEEP_H

#include "harness/plan.h"

/* As pmv_plan, for each combination of the values. It is never empty. A swept number becomes a key
 * of the variants. */
GPtrArray *pmv_plan_sweeps(const pmv_suite *suite, const pmv_request *request, GError **error);

#endif
