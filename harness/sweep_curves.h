/* The figures of a sweep. */
#ifndef PMV_HARNESS_SWEEP_CURVES_H
#define PMV_HARNESS_SWEEP_CURVES_H

#include <jansson.h>

/* For each swept number and each error, a figure of the finest level against that number. */
void pmv_add_sweep_curves(json_t *document);

#endif
