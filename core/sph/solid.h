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

typedef double pmv_solid_entry
    __attribute__((vector_size(8 * sizeof(double)), aligned(sizeof(double))));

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

/* The same before a plain wall of this radius; false if the tables do not hold for it. */
bool pmv_look_up_solid(const pmv_solid_tables *tables, const pmv_nearest *wall, double radius,
                       pmv_solid_part *part);

/* Adds the integrals over one flat facet in 3D, which reduce to its edges. */
void pmv_add_solid_triangle(const pmv_solid_tables *tables, const pmv_facet *facet,
                            const pmv_vec *x, bool precise, pmv_solid_part *part);

#endif
