/* The integral of W s^power from r to H, as a table. */
#ifndef PMV_CORE_SPH_TAIL_H
#define PMV_CORE_SPH_TAIL_H

#include "core/sph/kernel.h"

enum { PMV_TAIL_INTERVALS = 240 };

typedef struct {
    double inverse_support;
    double value[PMV_TAIL_INTERVALS + 2], change[PMV_TAIL_INTERVALS + 2]; /* over one interval */
} pmv_tail;

/* The power is 1 or 2. */
static inline void pmv_tabulate_tail(const pmv_smoothing *smoothing, int power, pmv_tail *tail) {
    double step = smoothing->support / PMV_TAIL_INTERVALS;
    *tail = (pmv_tail){.inverse_support = smoothing->inverse_support};
    for (int n = PMV_TAIL_INTERVALS - 1; n >= 0; n--) {
        pmv_lanes r = ((double)n + (pmv_lanes){0, 0.5, 1}) * step;
        pmv_lanes shell = pmv_smooth_at(smoothing, r).value * r * step;
        if (power == 2)
            shell *= r;
        tail->value[n] =
            tail->value[n + 1] + (shell[0] + 4 * shell[1] + shell[2]) / 6; /* Simpson */
        tail->change[n] = -shell[0];
    }
}

/* Cubic Hermite interpolation. */
PMV_INLINE pmv_lanes pmv_tail_at(const pmv_tail *tail, pmv_lanes r) {
    pmv_lanes q = r * tail->inverse_support;
    pmv_lanes place = pmv_select(q < 1, q, pmv_splat(1)) * (double)PMV_TAIL_INTERVALS, t;
    uint32_t n[PMV_LANES];
    for (int l = 0; l < PMV_LANES; l++) {
        n[l] = (uint32_t)place[l];
        t[l] = place[l] - n[l];
    }
    pmv_lanes start = pmv_gather(tail->value, n), rise = pmv_gather(tail->value + 1, n) - start;
    pmv_lanes bend = (1 - t) * (pmv_gather(tail->change, n) - rise) -
                     t * (pmv_gather(tail->change + 1, n) - rise);
    return start + t * rise + t * (1 - t) * bend;
}

#endif
