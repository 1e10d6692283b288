/* What a particle's kernel sees of the solid, as integrals over the wall. */
#ifndef PMV_CORE_SPH_SOLID_H
#define PMV_CORE_SPH_SOLID_H

#include "core/sph/sph.h"
#include "core/sph/tail.h"

enum { PMV_DISTANCE_INTERVALS = 96 };

/* n points into the solid, and X from the particle to the wall. */
typedef struct {
    double share;          /* of the kernel in the solid: T(r) d(solid angle) */
    double flux;           /* dW/dn dS */
    pmv_vec flux_gradient; /* as the particle moves */
    pmv_vec closure;       /* W n dS, which is the gradient of the share */
    pmv_vec moment[3];     /* X_a W n dS */
    pmv_vec normals[3];    /* n_a W n dS */
    pmv_nearest wall;
    bool plain; /* so that it came from the tables */
} pmv_solid_part;

typedef pmv_vec pmv_by_distance[PMV_DISTANCE_INTERVALS + 1]; /* from the wall, up to H */

typedef struct {
    int dim;
    pmv_smoothing smoothing;
    pmv_tail tails[2]; /* of W r and W r^2; T(r) is that of W r^(dim - 1) */
    /* Before a plain wall, flat or of this radius, the integrals depend on the distance alone,
     * and vectors lie along its normal. */
    double radius;
    pmv_by_distance sizes;   /* share, flux, flux gradient and closure */
    pmv_by_distance tensors; /* the moment across the wall and along it, and the normals likewise */
} pmv_solid_tables;

void pmv_tabulate_solid(const pmv_geometry *geometry, const pmv_smoothing *smoothing,
                        pmv_solid_tables *tables);

/* Within about 1e-6 if `precise`, and otherwise 1e-3. Beyond H from the wall, the integrals are
 * zero. */
void pmv_solid_part_at(const pmv_geometry *geometry, const pmv_solid_tables *tables,
                       const pmv_vec *x, bool precise, pmv_solid_part *part);

PMV_INLINE bool pmv_is_tabulated(const pmv_solid_tables *tables, const pmv_nearest *wall,
                                 double radius) {
    return radius == tables->radius && wall->distance > 0;
}

/* Lagrange's cubic through the four nearest entries of a table by distance. */
PMV_INLINE pmv_vec pmv_at_distance(const pmv_solid_tables *tables, const pmv_by_distance table,
                                   double distance) {
    double place =
        pmv_lesser(1, distance * tables->smoothing.inverse_support) * PMV_DISTANCE_INTERVALS;
    int n = (int)pmv_lesser(pmv_greater(place, 1), PMV_DISTANCE_INTERVALS - 2);
    double t = place - n, outer = t * (t - 1) * (1. / 6), inner = (t + 1) * (t - 2) / 2;
    return (outer * (2 - t) * table[n - 1] + inner * (t - 1) * table[n]) +
           (outer * (t + 1) * table[n + 2] - inner * t * table[n + 1]);
}

/* Column a of the tensor with one value across a plain wall, and another along it. */
PMV_INLINE pmv_vec pmv_plain_tensor(int dim, pmv_vec normal, double across, double along, int a) {
    return (across - along) * normal[a] * normal +
           along * (pmv_vec){a == 0, a == 1, a == 2 && dim == 3};
}

/* The solid's part before a wall that is tabulated. */
PMV_INLINE void pmv_look_up_solid(const pmv_solid_tables *tables, const pmv_nearest *wall,
                                  pmv_solid_part *part) {
    pmv_vec sizes = pmv_at_distance(tables, tables->sizes, wall->distance),
            tensors = pmv_at_distance(tables, tables->tensors, wall->distance),
            normal = wall->normal;
    part->plain = true;
    part->wall = *wall;
    part->share = sizes[0];
    part->flux = sizes[1];
    part->flux_gradient = sizes[2] * normal;
    part->closure = sizes[3] * normal;
    for (int a = 0; a < 3; a++) {
        part->moment[a] = pmv_plain_tensor(tables->dim, normal, tensors[0], tensors[1], a);
        part->normals[a] = pmv_plain_tensor(tables->dim, normal, tensors[2], tensors[3], a);
    }
}

/* Adds the integrals over one flat facet in 3D, which reduce to its edges. */
void pmv_add_solid_triangle(const pmv_solid_tables *tables, const pmv_facet *facet,
                            const pmv_bearings *bearings, const pmv_vec *x, bool precise,
                            pmv_solid_part *part);

#endif
