/* A block on a slope, as a rigid body. */
#ifndef PMV_ANALYTIC_SOLIDS_INCLINE_H
#define PMV_ANALYTIC_SOLIDS_INCLINE_H

#include "analytic/solid.h"

/* The unit vector down the slope. The slope itself is the first obstacle. */
void pmv_incline_downhill(const pmv_solid *solid, double along[3]);

/* Under full gravity, in the slope's axes: stuck, falling off an overhang, or sliding. */
void pmv_incline_acceleration(const pmv_solid *solid, double a[3]);

/* The integral of gravity's share, which rises from 0 to 1, up to time t. */
double pmv_incline_loading(const pmv_solid *solid, double t);

#endif
