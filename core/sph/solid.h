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
} pmv_solid_part;

/* Before a plain wall, vectors lie along its normal, and a tensor has one value across the wall and
 * another along it. */
typedef struct {
    pmv_vec sizes;   /* share, flux, flux gradient and closure */
    pmv_vec tensors; /* the moment across and along, and the normals likewise */
} pmv_solid_entry;

typedef struct {
    int dim;
    pmv_smoothing smoothing;
    pmv_tail tails[2]; /* of W r and W r^2; T(r) is that of W r^(dim - 1) */
    /* Before a plain wall, flat or of this radius, the integrals depend on the distance alone. */
    double radius;
    pmv_solid_entry by_distance[PMV_DISTANCE_INTERVALS + 1];
} pmv_solid_tables;

void pmv_tabulate_solid(const pmv_geometry *geometry, const pmv_smoothing *smoothing,
                        pmv_solid_tables *tables);

/* Within about 1e-6 if `precise`, and otherwise 1e-3. All is zero beyond H from the wall. */
void pmv_solid_part_at(const pmv_geometry *geometry, const pmv_solid_tables *tables,
                       const pmv_vec *x, bool precise, pmv_solid_part *part);

/* The same before a plain wall of this radius, by Lagrange's cubic through the four nearest
 * entries; false if the tables do not hold for it. */
PMV_INLINE bool pmv_look_up_solid(const pmv_solid_tables *tables, const pmv_nearest *wall,
                                  double radius, pmv_solid_part *part) {
    if (radius != tables->radius || wall->distance <= 0)
        return false;
    double place =
        pmv_lesser(1, wall->distance * tables->smoothing.inverse_support) * PMV_DISTANCE_INTERVALS;
    int n = (int)pmv_lesser(pmv_greater(place, 1), PMV_DISTANCE_INTERVALS - 2);
    double t = place - n, outer = t * (t - 1) * (1. / 6), inner = (t + 1) * (t - 2) / 2;
    const double weights[4] = {outer * (2 - t), inner * (t - 1), -inner * t, outer * (t + 1)};
    pmv_vec sizes = {0}, tensors = {0}, normal = wall->normal;
    for (int k = 0; k < 4; k++) {
        sizes += weights[k] * tables->by_distance[n - 1 + k].sizes;
        tensors += weights[k] * tables->by_distance[n - 1 + k].tensors;
    }
    part->wall = *wall;
    part->share = sizes[0];
    part->flux = sizes[1];
    part->flux_gradient = sizes[2] * normal;
    part->closure = sizes[3] * normal;
    for (int a = 0; a < 3; a++) {
        pmv_vec across = normal[a] * normal,
                along = (pmv_vec){a == 0, a == 1, a == 2 && tables->dim == 3} - across;
        part->moment[a] = tensors[0] * across + tensors[1] * along;
        part->normals[a] = tensors[2] * across + tensors[3] * along;
    }
    return true;
}

/* Adds the integrals over one flat facet in 3D, which reduce to its edges. */
void pmv_add_solid_triangle(const pmv_solid_tables *tables, const pmv_facet *facet,
                            const pmv_bearings *bearings, const pmv_vec *x, bool precise,
                            pmv_solid_part *part);

#endif
