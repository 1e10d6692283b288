/* A baseline holds its results in short, as rows under each of its `variants`. */
#ifndef PMV_REPORTS_BASELINE_H
#define PMV_REPORTS_BASELINE_H

#include <glib.h>
#include <jansson.h>
#include <stdbool.h>

/* Adds its `results`. A row that was lost would no longer be gated, so they are counted. */
bool pmv_spell_out_baseline(json_t *root, GError **error);

#endif
