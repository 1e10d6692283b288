/* One piece of wall: a segment or triangle, or a whole circle or sphere. */
#ifndef PMV_CORE_GEOMETRY_FACET_H
#define PMV_CORE_GEOMETRY_FACET_H

#include "core/math/lanes.h"

/* Flat facets have `dim` corners. In 2D the fluid lies to the left on the way from the first to the
 * second; in 3D they run anticlockwise as seen from the solid. Round facets have their centre in
 * corner[0] and a radius: positive with the fluid inside, negative with the fluid outside. */
typedef struct {
    pmv_vec corner[3];
    double radius;
    pmv_vec velocity; /* the same for all the facets of one body */
} pmv_facet;

/* The point of a facet nearest to some x. */
typedef struct {
    pmv_vec point;
    pmv_vec normal; /* of the facet, into the solid */
    double distance;
    double angle; /* that the facet takes up around the point: its say at a shared edge or corner */
} pmv_foot;

/* Of a flat facet: its depths at corner[0], and their slopes. */
typedef struct {
    pmv_vec normal, at_corner, per_axis[3];
} pmv_bearings;

/* Lane e is how far x lies inside edge e of a triangle, and lane 3 how far behind the facet. */
PMV_INLINE pmv_vec pmv_depths(const pmv_facet *facet, const pmv_bearings *bearings, pmv_vec x) {
    return bearings->at_corner + pmv_combined(bearings->per_axis, x - facet->corner[0]);
}

void pmv_facet_bearings(int dim, const pmv_facet *facet, pmv_bearings *bearings);

/* False if the facet is further than `radius`. */
bool pmv_facet_foot(int dim, const pmv_facet *facet, const pmv_bearings *bearings, const pmv_vec *x,
                    double radius, pmv_foot *foot);

/* The normal of a flat facet, with its length or area as magnitude. */
static inline pmv_vec pmv_facet_area(int dim, const pmv_vec corner[3]) {
    pmv_vec along = corner[1] - corner[0];
    return dim == 2 ? (pmv_vec){along[1], -along[0]} : pmv_cross(along, corner[2] - corner[0]) / 2;
}

PMV_INLINE pmv_lanes pmv_along_rays(pmv_vec direction, const pmv_lanes ray[3]) {
    return direction[0] * ray[0] + direction[1] * ray[1] + direction[2] * ray[2];
}

/* Whether the way from x to x + ray passes through the facet an odd number of times.
 * A ray through a corner or an edge is given to just one of the facets that share it: by the same
 * test in 2D, and by the order of the edge's ends in 3D. */
PMV_INLINE void pmv_facet_crossed(int dim, const pmv_facet *facet, const pmv_vec *x,
                                  const pmv_lanes ray[3], pmv_mask *crossed) {
    pmv_vec to[3] = {facet->corner[0] - *x, facet->corner[1] - *x, facet->corner[2] - *x};
    if (facet->radius != 0) {
        double start = pmv_dot(to[0], to[0]) - facet->radius * facet->radius;
        pmv_lanes end = start - 2 * pmv_along_rays(to[0], ray) + ray[0] * ray[0] + ray[1] * ray[1] +
                        ray[2] * ray[2];
        *crossed = (end > 0) ^ (pmv_splat(start) > 0);
        return;
    }
    pmv_vec normal = pmv_facet_area(dim, facet->corner);
    double height = pmv_dot(to[0], normal);
    pmv_mask side[3] = {{0}};
    for (int c = 0; c < dim; c++) {
        pmv_vec turn = pmv_cross(to[c], dim == 2 ? (pmv_vec){0, 0, 1} : to[(c + 1) % 3]);
        pmv_lanes sense = pmv_along_rays(turn, ray);
        side[c] =
            dim == 3 && pmv_dot(turn, (pmv_vec){1, M_SQRT2, M_E}) > 0 ? sense >= 0 : sense > 0;
    }
    pmv_mask within = dim == 2 ? side[0] ^ side[1] : ~(side[0] ^ side[1]) & ~(side[1] ^ side[2]);
    *crossed = within & ((pmv_along_rays(normal, ray) > height) ^ (pmv_splat(height) < 0));
}

#endif
