/* A scheme is a discrete form of the equations of motion. */
#ifndef PMV_CORE_SPH_SCHEME_H
#define PMV_CORE_SPH_SCHEME_H

#include "core/sph/sums.h"

/* What a scheme does, with given parameters. */
enum {
    PMV_SUMS = 1, /* the density; negative pressures then count as zero, since a sum falls off at a
                     free surface */
    PMV_SHIFTS = 2,   /* it has sph->shift */
    PMV_GRADES = 4,   /* it has sph->pressure_gradient */
    PMV_ONE_PASS = 8, /* accelerate also sets density_rate */
};

typedef struct {
    pmv_method method;
    const pmv_kernel *kernel, *force_kernel; /* if it has its own, for the density and the forces */
    unsigned (*traits)(const double *values);
    /* Sets the acceleration without gravity, and any shift. Neighbours, ghosts and p are up to
     * date. */
    void (*accelerate)(pmv_sph *sph);
    /* Sets density_rate. Not called if it sums, or takes one pass. */
    void (*compress)(pmv_sph *sph);
    double (*step_limit)(const pmv_sph *sph);
} pmv_scheme;

static inline const pmv_scheme *pmv_scheme_of(const pmv_sph *sph) {
    return (const pmv_scheme *)sph->scene.scheme.method;
}

static inline bool pmv_has_trait(const pmv_choice *choice, unsigned traits) {
    const pmv_scheme *scheme = (const pmv_scheme *)choice->method;
    return scheme && scheme->traits(choice->values) & traits;
}

static inline bool pmv_sums_density(const pmv_choice *choice) {
    return pmv_has_trait(choice, PMV_SUMS);
}

/* The step for sound and for a diffusivity, which each take a share of it. Sound may cross `reach`
 * times H/2 in a step. With Wendland's kernel, the fastest mode decays at 7 diffusivities over h^2,
 * and a kernel that is higher in the middle is so much faster. */
static inline double pmv_wave_step(const pmv_sph_scene *scene, double reach, double diffusivity) {
    pmv_smoothing unit = pmv_smoothing_of(scene->kernel, scene->dim, 1);
    double h = scene->support / 2,
           height =
               scene->kernel->singular ? 1 : pmv_own_weight(&unit) * PMV_PI / (3.5 * scene->dim);
    return 1 / ((scene->c0 + scene->speed) / (reach * h) +
                fmax(1, height) * diffusivity / (0.25 * h * h));
}

/* The viscosity whose fastest mode decays as that of the artificial one does, with alpha h c0. On a
 * lattice the two are in a ratio of 1/3 at most. */
static inline double pmv_as_stiff_as(double artificial) {
    return artificial / 3;
}

/* Antuono's diffusion of density, written in the pressure: 2 delta (h/c0) times the sum, over the
 * fluid, of F times the part of p_j - p_i that the gradients at i and j do not explain. */
PMV_INLINE void pmv_add_roughness(int dim, const pmv_sph *sph, const pmv_pairs *pairs, size_t p,
                                  const pmv_contacts *c, pmv_sums_in_lanes *s) {
    pmv_lanes rough = c->rise;
    for (int d = 0; d < dim; d++) {
        const double *gradient = sph->pressure_gradient[d];
        rough -= (pmv_at_j(gradient, pairs, p) + gradient[pairs->i]) * 0.5 * c->offset[d];
    }
    s->own[0] += pmv_where(pmv_is_fluid(sph, pairs, p), c->weight * rough);
}

PMV_INLINE double pmv_density_diffusion(const pmv_sph *sph, double delta, double roughness) {
    return delta * sph->scene.support / sph->scene.c0 * roughness;
}

#endif
