/* A baseline holds its results in short, as rows under each of its `variants`. */
#ifndef PMV_REPORTS_BASELINE_H
#define PMV_REPORTS_BASELINE_H

#include <jansson.h>

/* Adds its `results`. */
void pmv_spell_out_baseline(json_t *root);

#endif
