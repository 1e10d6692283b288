#include "analytic/region.h"

#include "analytic/polygon.h"

#include <gsl/gsl_math.h>

/* In 3D the walls are an outline in x and y that is drawn out along z, or a sphere. */
static double behind_walls(const pmv_walls *walls, const double x[3]) {
    bool inside = false;
    double nearest = INFINITY;
    for (const pmv_piece *p = walls->pieces; p < walls->pieces + walls->count; p++) {
        const double *a = p->corner[0], *b = p->corner[1];
        if (p->radius > 0)
            return fmax(0, gsl_hypot3(x[0] - a[0], x[1] - a[1], x[2] - a[2]) - p->radius);
        inside ^= pmv_segment_lies_right(a, b, x);
        nearest = fmin(nearest, pmv_segment_distance(a, b, x));
    }
    return inside ? 0 : nearest;
}

/* Along the ray from the centre. */
static double beyond_ellipsoid(const pmv_region *region, int dim, const double x[3]) {
    double level = 0, distance = 0;
    for (int d = 0; d < GSL_MIN(dim, 3); d++) {
        double offset = x[d] - (region->low[d] + region->high[d]) / 2;
        level += gsl_pow_2(2 * offset / (region->high[d] - region->low[d]));
        distance += offset * offset;
    }
    return level > 1 ? sqrt(distance) * (1 - 1 / sqrt(level)) : 0;
}

pmv_excess pmv_region_excess(const pmv_region *region, int dim, const double x[3]) {
    if (isnan(x[0] + x[1] + (dim == 3 ? x[2] : 0)))
        return (pmv_excess){NAN, NAN};
    if (region->shape == PMV_ELLIPSOID)
        return (pmv_excess){.surface = beyond_ellipsoid(region, dim, x)};
    pmv_excess excess = {.wall = region->shape == PMV_WALLED ? behind_walls(region->walls, x) : 0};
    for (int d = 0; d < GSL_MIN(dim, 3); d++) {
        int side = x[d] > region->high[d];
        double beyond = side ? x[d] - region->high[d] : region->low[d] - x[d];
        if (beyond <= 0 || region->edges[d][side] == PMV_REPEATING_EDGE)
            continue;
        double *worst = region->edges[d][side] == PMV_WALL_EDGE ? &excess.wall : &excess.surface;
        *worst = fmax(*worst, beyond);
    }
    return excess;
}
