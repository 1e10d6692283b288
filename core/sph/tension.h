/* A surface-tension method, and the sums that several of them share. */
#ifndef PMV_CORE_SPH_TENSION_H
#define PMV_CORE_SPH_TENSION_H

#include "core/sph/surface.h"

typedef struct {
    const pmv_surface *surface;
    const bool *wanted;   /* the particles to set it for: surface->exposed, or surface->layer */
    const double *values; /* of the method's parameters */
    double *kappa;        /* the sum of the principal curvatures; positive on a drop */
} pmv_curvature;

typedef void pmv_curvature_finder(const pmv_sph *sph, pmv_curvature *job);

typedef struct {
    pmv_method method;
    pmv_curvature_finder *curvature; /* NULL for a method that has none */
    /* Adds to the acceleration. The neighbours are up to date. */
    void (*pull)(pmv_sph *sph);
    double (*step_limit)(const pmv_sph *sph);
    /* What its forces add to each particle's pressure, if they act in the bulk too. Optional. */
    void (*virial)(const pmv_sph *sph, double *pressure);
} pmv_tension;

/* Half of sqrt(rho dx^3 / sigma), the time of the shortest capillary wave. */
double pmv_capillary_step(const pmv_sph *sph);

/* Adds factor sigma kappa g / rho in the layer. Since g integrates to a half over the one side of
 * the surface that has particles, the whole tension needs a factor of 2. */
void pmv_pull_layer(pmv_sph *sph, const pmv_smoothing *smoothing, pmv_curvature_finder *curvature,
                    double factor);

/* Over the neighbours that are marked. */
typedef struct {
    double normals;   /* sum V (n_j - n_i) . grad W */
    double positions; /* sum V (x_j - x_i) . grad W */
    double weights;   /* sum V W, with the particle's own */
} pmv_divergence;

pmv_divergence pmv_normal_divergence(const pmv_sph *sph, const pmv_pairs *pairs,
                                     const pmv_surface *surface, const bool *marked);

/* kappa = -lap(c)/|grad c| with poly6, for the colour c = sum V W. The Laplacian is over the
 * particles marked in `coloured`, or over all if it is NULL. */
void pmv_colour_curvature(const pmv_sph *sph, const bool *coloured, pmv_curvature *job);

#endif
