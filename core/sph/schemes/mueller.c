/* rho dv/dt = -sum (p_i + p_j)/2 w + rho0 nu sum V_j U c (H - r), with the spiky kernel in w. The
 * constant c is 40/(pi H^5) or 45/(pi H^6), which makes the last sum a Laplacian. */
#include "core/builtin.h"

enum { ALPHA };

static double viscosity_of(const pmv_sph_scene *scene) {
    return scene->nu +
           scene->scheme.values[ALPHA] * scene->support * scene->c0 / (4 * (scene->dim + 2));
}

PMV_INLINE void add_drag(int dim, const pmv_sph *sph, const pmv_pairs *pairs, size_t p,
                         const pmv_contacts *c, pmv_sums_in_lanes *s) {
    (void)pairs, (void)p;
    for (int d = 0; d < dim; d++)
        s->own[d] += c->volume * pmv_positive(sph->scene.support - c->r) * c->relative[d];
}

PMV_INLINE void accelerate_in(int dim, const pmv_sph *sph, const pmv_pairs *pairs) {
    size_t i = pairs->i;
    double support = sph->scene.support;
    pmv_sums s; /* whose friction is the solid's alone */
    pmv_vec drag = pmv_whole_sums(dim, PMV_PRESSURE, sph, pairs, add_drag, &s);
    double c = (dim == 2 ? 40 : 45) / (PMV_PI * pmv_cube(dim, support) * pmv_cube(3, support));
    pmv_vec viscous = sph->scene.rho0 * viscosity_of(&sph->scene) * (c * drag + 2 * s.friction);
    pmv_vec_put(dim, sph->acceleration, i,
                (viscous - s.pressure / 2 - sph->p[i] * s.closure) * (1 / sph->rho[i]) + s.push);
}

static void accelerate_particle(const pmv_sph *sph, const pmv_pairs *pairs, void *context) {
    (void)context;
    PMV_BY_DIM(sph->scene.dim, accelerate_in, sph, pairs);
}

static void accelerate(pmv_sph *sph) {
    pmv_smoothing spiky = pmv_smoothing_of(&pmv_kernel_spiky, sph->scene.dim, sph->scene.support);
    pmv_for_flow(sph, &spiky, 0, NULL, accelerate_particle, NULL);
}

static unsigned traits(const double *values) {
    (void)values;
    return PMV_SUMS;
}

static double step_limit(const pmv_sph *sph) {
    return pmv_wave_step(&sph->scene, 1.8, viscosity_of(&sph->scene));
}

const pmv_scheme pmv_scheme_mueller = {
    .method =
        {.kind = "scheme",
         .name = "mueller",
         .about = "The scheme of computer graphics. Density is summed with poly6; pressure follows "
                  "Tait's law, is never negative, and acts through the spiky kernel. The mean of "
                  "two pressures gives half the true pressure gradient, which is kept here as a "
                  "known limit.",
         .citation = "Mueller, Charypar and Gross 2003, Particle-based fluid simulation for "
                     "interactive applications",
         .parameters = {[ALPHA] = {"alpha",
                                   "adds as much viscosity as the other schemes' artificial one",
                                   0.02, 0, 1}}},
    .kernel = &pmv_kernel_poly6,
    .force_kernel = &pmv_kernel_spiky,
    .traits = traits,
    .accelerate = accelerate,
    .step_limit = step_limit,
};
