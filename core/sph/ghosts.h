/* Ghosts far from the fluid sleep, a chunk at a time, and cost a step nothing. */
#ifndef PMV_CORE_SPH_GHOSTS_H
#define PMV_CORE_SPH_GHOSTS_H

#include "core/sph/sph.h"

/* Sets sph->awake. No ghost has moved further than `travel` since the last call. */
void pmv_wake_ghosts(pmv_sph *sph, const pmv_cells *fluid, double travel);

/* Of those that are awake; `order` holds their numbers among all particles. */
pmv_cells pmv_cells_of_ghosts(const pmv_sph *sph, double radius);

#endif
