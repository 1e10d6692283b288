/* Which results an expectation is about, and what it says in words. */
#ifndef PMV_HARNESS_EXPECTATION_H
#define PMV_HARNESS_EXPECTATION_H

#include "harness/variants.h"

GPtrArray *pmv_all_expectations(const pmv_experiment *experiment);

/* Those of the experiment's expectations that apply to one result. */
GPtrArray *pmv_expectations_for(const pmv_experiment *experiment, pmv_tier tier,
                                const json_t *variant, const pmv_quantity *quantity);

/* Whether its value band applies to this level. */
bool pmv_bounds_level(const pmv_expectation *e, size_t levels, const double *h, size_t level);

/* The value band at one h. */
pmv_band pmv_band_at(const pmv_expectation *e, double h);

/* With the band worked out for the finest level, if that is not 0. */
void pmv_describe_expectation(GString *text, const pmv_expectation *e, const char *refines,
                              double finest);

#endif
