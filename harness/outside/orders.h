/* Orders, extrapolations and verdicts from a user's table. */
#ifndef PMV_HARNESS_OUTSIDE_ORDERS_H
#define PMV_HARNESS_OUTSIDE_ORDERS_H

#include "harness/files/ladder.h"
#include "harness/outside/hope.h"

#include <jansson.h>

/* The hope is for the columns named in `quantities`, or for all if that is NULL. */
bool pmv_can_judge_ladder(const char *path, const pmv_ladder_read *ladder, char **quantities,
                          pmv_hope hope, GError **error);
void pmv_add_ladder(json_t *document, const pmv_ladder_read *ladder, char **quantities,
                    pmv_hope hope);

#endif
