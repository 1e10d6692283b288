/* Gradients are renormalised, and the Laplacian is 2 dim sum F (U - grad v X) / sum F r^2.
 * Particles move at v + shift, so each rate gains the shift times its field's gradient. */
#include "core/sph/scheme.h"
#include "core/sph/wall.h"

enum { ALPHA, DELTA, SHIFTING };

/* The support is lopsided, and there is a hole on its empty side that is not the wall. Where the
 * surface meets a wall that cannot be told, but there the pressure runs out within a spacing. */
static bool is_at_free_surface(const pmv_sph *sph, const pmv_pairs *pairs, const pmv_sums *s,
                               const pmv_vec *gradient) {
    if (pmv_dot(s->closure, s->closure) * sph->scene.support * sph->scene.support <= 0.4 * 0.4)
        return false;
    double dx = sph->scene.lattice.spacing;
    if (pmv_sph_near_wall(sph, pairs->i, sph->scene.support) &&
        fabs(sph->p[pairs->i]) < dx * pmv_norm(*gradient))
        return true;
    pmv_fill_pairs(sph, pairs);
    pmv_vec hole = -1.2 * dx * pmv_unit(s->closure);
    for (size_t n = 0; n < pmv_pair_count(pairs); n++)
        if (pmv_norm(pmv_pair_at(pairs, n).offset - hole) < 1.05 * dx)
            return false;
    if (!pmv_sph_near_wall(sph, pairs->i, 2.7 * dx))
        return true;
    pmv_vec beyond = pmv_sph_position(sph, pairs->i) + 2 * hole;
    pmv_nearest wall;
    pmv_geometry_nearest(sph->scene.geometry, &beyond, &wall);
    return wall.distance > 0.3 * dx;
}

/* Renormalised operators feed sound where a gap between fluid and wall leaves the support lopsided.
 * Motion across the gap is damped as a wall would damp it, by the pressure rho c0 u. */
static void damp_gap(const pmv_sph *sph, size_t i, pmv_sums *s) {
    if (!pmv_sph_near_wall(sph, i, sph->scene.support) ||
        pmv_norm(s->closure) * sph->scene.support < 0.1)
        return;
    pmv_vec x = pmv_sph_position(sph, i);
    pmv_nearest wall;
    pmv_geometry_nearest(sph->scene.geometry, &x, &wall);
    double closing = pmv_dot(pmv_sph_velocity(sph, i) - wall.velocity, wall.normal);
    if (wall.distance < sph->scene.support)
        s->push -= sph->scene.c0 * closing * fabs(pmv_dot(s->closure, wall.normal)) * wall.normal;
}

/* sum f^4 w, with W = height f */
PMV_INLINE void add_crowding(int dim, const pmv_sph *sph, const pmv_pairs *pairs, size_t p,
                             const pmv_contacts *c, pmv_sums_in_lanes *s) {
    (void)pairs, (void)p;
    pmv_lanes ratio = c->kernel * (1 / sph->smoothing.height), square = ratio * ratio;
    for (int d = 0; d < dim; d++)
        s->own[d] += square * square * c->weight * c->offset[d];
}

/* -speed H sum (1 + 0.2 (W/W(dx))^4) w, after Sun et al. 2017, and at most half the speed. */
PMV_INLINE pmv_vec shift_of(const pmv_sph *sph, const pmv_sums *s, pmv_vec crowding) {
    pmv_vec away =
        -sph->scene.support * sph->scene.scheme.values[SHIFTING] * (s->closure + 0.2 * crowding);
    return sph->fastest * away / fmax(1, 2 * pmv_norm(away));
}

PMV_INLINE void accelerate_in(int dim, const pmv_sph *sph, const pmv_pairs *pairs,
                              double per_crowd) {
    const pmv_sph_scene *scene = &sph->scene;
    size_t i = pairs->i;
    pmv_sums s;
    pmv_vec crowding =
        pmv_whole_sums(dim, PMV_PRESSURE | PMV_MOMENT | PMV_VELOCITY | PMV_FRICTION | PMV_IMPACT,
                       sph, pairs, add_crowding, &s);
    pmv_renormaliser L = pmv_renormaliser_of(dim, &s);
    pmv_vec gradient = pmv_apply(L.row, s.pressure);
    pmv_vec_put(dim, sph->pressure_gradient, i, gradient);

    /* The pressure is to vanish half a spacing beyond the outermost particles. */
    bool in_bulk = L.fullness > 0 && !is_at_free_surface(sph, pairs, &s, &gradient);
    if (!in_bulk)
        gradient +=
            (2 * sph->p[i] - (L.fullness > 0) * scene->lattice.spacing * pmv_norm(gradient)) *
            pmv_apply(L.row, s.closure);
    damp_gap(sph, i, &s);
    pmv_vec shift = in_bulk ? shift_of(sph, &s, per_crowd * crowding) : (pmv_vec){0};

    pmv_vec velocity_gradient[3] = {{0}}, laplacian = 2 * s.friction;
    for (int a = 0; a < dim; a++)
        velocity_gradient[a] = pmv_apply(L.row, s.velocity[a]);
    if (L.fullness > 0)
        laplacian = (laplacian - 2 * pmv_apply(velocity_gradient, s.closure)) *
                    (dim / pmv_diagonal_sum(s.moment));
    pmv_vec viscous = scene->nu * laplacian +
                      scene->scheme.values[ALPHA] * scene->support / 2 * scene->c0 * s.impact;
    pmv_vec_put(dim, sph->acceleration, i,
                (scene->rho0 * viscous - gradient) * (1 / sph->rho[i]) +
                    pmv_apply(velocity_gradient, shift) + s.push);
    pmv_vec_put(dim, sph->shift, i, shift);
}

static void accelerate_particle(const pmv_sph *sph, const pmv_pairs *pairs, void *per_crowd) {
    PMV_BY_DIM(sph->scene.dim, accelerate_in, sph, pairs, *(double *)per_crowd);
}

static void accelerate(pmv_sph *sph) {
    double per_crowd =
        pow(sph->smoothing.height /
                pmv_smooth_at(&sph->smoothing, pmv_splat(sph->scene.lattice.spacing)).value[0],
            4);
    pmv_for_flow(sph, &sph->smoothing, 0, NULL, accelerate_particle, &per_crowd);
}

PMV_INLINE void compress_in(int dim, const pmv_sph *sph, const pmv_pairs *pairs) {
    const pmv_sph_scene *scene = &sph->scene;
    size_t i = pairs->i;
    pmv_sums s;
    double roughness =
        pmv_whole_sums(dim, PMV_MOMENT | PMV_VELOCITY, sph, pairs, pmv_add_roughness, &s)[0];
    pmv_renormaliser L = pmv_renormaliser_of(dim, &s);
    double divergence = 0,
           stiffness = scene->c0 * scene->c0 + 7 * sph->p[i] / scene->rho0; /* rho c^2 / rho0 */
    for (int a = 0; a < dim; a++)
        divergence += pmv_dot(L.row[a], s.velocity[a]);
    double climb =
        pmv_dot(pmv_vec_at(dim, sph->shift, i), pmv_vec_at(dim, sph->pressure_gradient, i));
    sph->density_rate[i] = sph->rho[i] * (climb / (scene->rho0 * stiffness) - divergence) +
                           pmv_density_diffusion(sph, scene->scheme.values[DELTA], roughness);
}

static void compress_particle(const pmv_sph *sph, const pmv_pairs *pairs, void *context) {
    (void)context;
    PMV_BY_DIM(sph->scene.dim, compress_in, sph, pairs);
}

static void compress(pmv_sph *sph) {
    pmv_for_flow(sph, &sph->smoothing, 0, NULL, compress_particle, NULL);
}

static unsigned traits(const double *values) {
    (void)values;
    return PMV_SHIFTS | PMV_GRADES;
}

static double step_limit(const pmv_sph *sph) {
    const pmv_sph_scene *scene = &sph->scene;
    double unit = scene->support / 2 * scene->c0;
    return pmv_wave_step(scene, 0.8,
                         fmax(scene->nu + pmv_as_stiff_as(scene->scheme.values[ALPHA] * unit),
                              scene->scheme.values[DELTA] * unit));
}

const pmv_scheme pmv_scheme_corrected = {
    .method =
        {.kind = "scheme",
         .name = "corrected",
         .about = "Weakly compressible SPH of second order. Its gradients are exact for linear "
                  "fields, and particles are shifted to stay evenly spread. It does not conserve "
                  "momentum, and it is for smooth flow: a violent free surface makes it blow up.",
         .citation =
             "Randles and Libersky 1996, Smoothed particle hydrodynamics: some recent improvements "
             "and applications; Sun, Colagrossi, Marrone and Zhang 2017, The delta-plus SPH model",
         .parameters =
             {[ALPHA] = {"alpha", "artificial viscosity, over h c0", 0.02, 0, 1},
              [DELTA] = {"delta", "diffusivity of density, over h c0", 0.1, 0, 0.5},
              [SHIFTING] =
                  {"shifting",
                   "over that of Sun et al.; at 1, holes open in a coarse stretched lattice", 3, 0,
                   4}}},
    .traits = traits,
    .accelerate = accelerate,
    .compress = compress,
    .step_limit = step_limit,
};
