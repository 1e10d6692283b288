/* The sweep that takes particles from the grid, to it, or both. The numbers are those of the lines
 * in section 10.5 of the course. */
#ifndef PMV_CORE_MPM_PASSAGE_H
#define PMV_CORE_MPM_PASSAGE_H

#include "core/mpm/sweep.h"

enum { PMV_FROM_GRID = 1, PMV_TO_GRID = 2 };

pmv_tally pmv_mpm_pass(pmv_mpm *mpm, double dt, int parts);

#endif
