#ifndef PMV_CORE_MPM_SPLINES_QUADRATIC_H
#define PMV_CORE_MPM_SPLINES_QUADRATIC_H

#include "core/mpm/methods.h"

extern const pmv_spline pmv_spline_quadratic;

static inline void pmv_quadratic_weights(const pmv_lanes *place, pmv_lanes *weight,
                                         pmv_lanes *slope) {
    pmv_lanes t = *place, u = 1 - t;
    weight[0] = u * u / 2;
    weight[1] = 0.5 + t * u;
    weight[2] = t * t / 2;
    slope[0] = -u;
    slope[1] = u - t;
    slope[2] = t;
}

#endif
