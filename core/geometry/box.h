/* Boxes with sides along the axes, and spaces that repeat. */
#ifndef PMV_CORE_GEOMETRY_BOX_H
#define PMV_CORE_GEOMETRY_BOX_H

#include "core/math/vec.h"

#include <stdbool.h>

typedef struct {
    pmv_vec low, high;
} pmv_box;

/* The least that holds the box and the point. */
PMV_INLINE pmv_box pmv_box_with(pmv_box box, pmv_vec x) {
    for (int d = 0; d < 3; d++) {
        box.low[d] = pmv_lesser(x[d], box.low[d]);
        box.high[d] = pmv_greater(x[d], box.high[d]);
    }
    return box;
}

/* As a period, a box repeats along each axis on which it has a length. */
PMV_INLINE double pmv_period_along(const pmv_box *period, int axis) {
    return period->high[axis] - period->low[axis];
}

PMV_INLINE bool pmv_repeats(const pmv_box *period) {
    return pmv_dot(period->high - period->low, (pmv_vec){1, 1, 1}) > 0;
}

/* The shortest of the offsets that differ by whole periods; for a number or for lanes. Adding and
 * taking away 1.5 2^52 rounds to a whole number. */
#define PMV_SHORTEST_BY(offset, length, inverse)                                                   \
    ((offset) - (length) * ((offset) * (inverse) + 0x1.8p52 - 0x1.8p52))
#define PMV_SHORTEST(offset, length) PMV_SHORTEST_BY(offset, length, 1 / (length))

PMV_INLINE pmv_vec pmv_shortest(const pmv_box *period, pmv_vec offset) {
    for (int d = 0; d < 3; d++)
        if (pmv_period_along(period, d) > 0)
            offset[d] = PMV_SHORTEST(offset[d], pmv_period_along(period, d));
    return offset;
}

PMV_INLINE pmv_vec pmv_wrapped(const pmv_box *period, pmv_vec x) {
    for (int d = 0; d < 3; d++) {
        double length = pmv_period_along(period, d);
        if (length > 0)
            x[d] -= length * floor((x[d] - period->low[d]) / length);
    }
    return x;
}

#endif
