/* What `pmv bench` prints. */
#ifndef PMV_HARNESS_TIMING_TABLES_H
#define PMV_HARNESS_TIMING_TABLES_H

#include <jansson.h>

/* For each experiment, a row for each trial and a column for each quantity. */
void pmv_add_timing_tables(json_t *document);

#endif
