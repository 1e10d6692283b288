/* The solid is a continuum, whose part in each sum the divergence theorem turns into an integral
 * over the wall. Across the wall its pressure is hydrostatic; along the wall it does as the fluid
 * does. */
#include "core/memory.h"
#include "core/sph/scheme.h"
#include "core/sph/solid.h"
#include "core/sph/wall.h"

static void prepare(pmv_sph *sph) {
    const pmv_sph_scene *scene = &sph->scene;
    pmv_solid_tables *tables = sph->wall_state = pmv_allocate(2, sizeof *tables);
    pmv_tabulate_solid(scene->geometry, &sph->smoothing, &tables[0]);
    if (pmv_scheme_of(sph) && pmv_scheme_of(sph)->force_kernel) {
        pmv_smoothing second =
            pmv_smoothing_of(pmv_scheme_of(sph)->force_kernel, scene->dim, scene->support);
        pmv_tabulate_solid(scene->geometry, &second, &tables[1]);
    }
}

static const pmv_solid_tables *tables_for(const pmv_sph *sph, const pmv_pairs *pairs) {
    return (const pmv_solid_tables *)sph->wall_state +
           (pairs->smoothing->kernel != sph->scene.kernel);
}

/* The usual case. Its result has a place of its own, so that it can stay in registers. */
PMV_INLINE bool look_up(const pmv_sph *sph, const pmv_pairs *pairs, pmv_solid_part *solid) {
    pmv_vec x = pmv_sph_position(sph, pairs->i);
    pmv_nearest flat;
    return pmv_flat_wall(sph, pairs->i, &x, &flat) &&
           pmv_look_up_solid(tables_for(sph, pairs), &flat, 0, solid);
}

static const pmv_solid_part *integrate(const pmv_sph *sph, const pmv_pairs *pairs, bool precise,
                                       pmv_solid_part *solid) {
    pmv_vec x = pmv_sph_position(sph, pairs->i);
    pmv_solid_part_at(sph->scene.geometry, tables_for(sph, pairs), &x, precise, solid);
    return solid;
}

/* A sum over a lattice differs from the integral by the error of the midpoint rule, dx^2/24 times
 * the flux; the solid's share and its gradient, the closure, are given the same error. */
PMV_INLINE double midpoint_of(const pmv_sph *sph) {
    return sph->scene.lattice.spacing * sph->scene.lattice.spacing * (1. / 24);
}

PMV_INLINE double share_of(const pmv_sph *sph, const pmv_solid_part *solid) {
    return solid->share + midpoint_of(sph) * solid->flux;
}

PMV_INLINE pmv_vec closure_of(const pmv_sph *sph, const pmv_solid_part *solid) {
    return solid->closure + midpoint_of(sph) * solid->flux_gradient;
}

static double complete_density(const pmv_sph *sph, const pmv_pairs *pairs, double sum) {
    if (!pmv_sph_near_wall(sph, pairs->i, sph->scene.support))
        return sum;
    pmv_solid_part flat, other;
    return sum + sph->scene.rho0 * (look_up(sph, pairs, &flat)
                                        ? share_of(sph, &flat)
                                        : share_of(sph, integrate(sph, pairs, true, &other)));
}

static const pmv_vec AXES[3] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};

/* The solid's moment is S = Mw + share I, with Mw the wall's, and the fluid's is I - S. A field's
 * slope along the wall is taken from the fluid's sums, and S times that slope is added to them.
 * `whole` has the columns of S, and `moment` those of its part across the wall. */
PMV_INLINE void extend_along(int dim, const pmv_vec whole[3], const pmv_vec moment[3],
                             pmv_sums *s) {
    pmv_sums fluid;
    pmv_vec along[3], columns[3];
    for (int a = 0; a < 3; a++) {
        fluid.moment[a] = AXES[a] - whole[a];
        along[a] = whole[a] - moment[a];
    }
    pmv_renormaliser L = pmv_renormaliser_of(dim, &fluid); /* transposed, as its argument is */
    for (int a = 0; a < 3; a++)
        columns[a] = pmv_combined(along, L.row[a]);
    pmv_vec *sums[] = {&s->closure,   &s->pressure,    &s->moment[0],   &s->moment[1],
                       &s->moment[2], &s->velocity[0], &s->velocity[1], &s->velocity[2]};
    for (size_t n = 0; n < sizeof sums / sizeof *sums; n++)
        *sums[n] += pmv_combined(columns, *sums[n]);
}

/* The velocity falls linearly to the wall's. An approach at the speed u raises the pressure on the
 * wall by rho c0 u, as in a water hammer; without that damping, sound grows at the wall. */
PMV_INLINE void add_forces(const pmv_sph *sph, size_t i, const pmv_solid_part *solid,
                           const pmv_vec moment[3], pmv_sums *s) {
    const pmv_sph_scene *scene = &sph->scene;
    pmv_vec n = solid->wall.normal, slip = pmv_sph_velocity(sph, i) - solid->wall.velocity,
            steepness = pmv_combined(moment, n);
    pmv_vec shear = -(scene->no_slip ? slip : pmv_dot(slip, n) * n) /
                    pmv_greater(solid->wall.distance, scene->lattice.spacing / 4);
    s->pressure += sph->rho[i] * (pmv_combined(moment, sph->gravity) +
                                  scene->c0 * pmv_combined(solid->normals, slip));
    for (int a = 0; a < 3; a++)
        s->velocity[a] += shear[a] * steepness;
    s->friction += pmv_dot(closure_of(sph, solid), n) * shear;
    s->impact += pmv_dot(closure_of(sph, solid), n) / (scene->dim + 2) * shear;
}

PMV_INLINE void add_solid(const pmv_sph *sph, size_t i, pmv_purpose purpose,
                          const pmv_solid_part *solid, pmv_sums *s) {
    double wetted = solid->normals[0][0] + solid->normals[1][1] + solid->normals[2][2];
    if (wetted <= 0)
        return;
    /* `across` projects on the normal of a flat wall, and is shared among the walls of a corner. */
    pmv_vec across[3], whole[3], moment[3];
    for (int a = 0; a < 3; a++) {
        across[a] = solid->normals[a] * (1 / wetted);
        whole[a] = (pmv_vec){solid->moment[0][a], solid->moment[1][a], solid->moment[2][a]} +
                   (a < sph->scene.dim ? share_of(sph, solid) : 0) * AXES[a];
    }
    for (int a = 0; a < 3; a++)
        moment[a] = pmv_combined(whole, across[a]);
    s->closure += closure_of(sph, solid);
    extend_along(sph->scene.dim, whole, moment, s);
    for (int a = 0; a < 3; a++)
        s->moment[a] += moment[a];
    if (purpose == PMV_FOR_FORCE) {
        add_forces(sph, i, solid, moment, s);
        return;
    }
    /* A mirror image closes at twice the speed, which makes this the adjoint of the force 2 p
     * closure. */
    double closing =
        2 * pmv_dot(pmv_sph_velocity(sph, i) - solid->wall.velocity, closure_of(sph, solid));
    for (int a = 0; a < 3; a++)
        s->velocity[a] -= closing * across[a];
}

static void complete_sums(const pmv_sph *sph, const pmv_pairs *pairs, pmv_purpose purpose,
                          pmv_sums *s) {
    pmv_solid_part flat, other;
    if (look_up(sph, pairs, &flat))
        add_solid(sph, pairs->i, purpose, &flat, s);
    else
        add_solid(sph, pairs->i, purpose, integrate(sph, pairs, false, &other), s);
}

static void follow(pmv_sph *sph) {
    pmv_confine(sph, sph->scene.lattice.spacing / 4, 0);
}

const pmv_wall pmv_wall_integral = {
    .method = {.kind = "wall",
               .name = "integral",
               .about = "Completes every sum with the solid's part, found by quadrature over the "
                        "wall. It needs no ghosts and takes any geometry. A particle that still "
                        "comes within dx/4 of the wall is stopped there, so none is lost.",
               .claims = {{"sph/wall-density:k", "rho",
                           "kernel=wendland layout=fitted field=uniform", .order = 2.8}}},
    .grips = true,
    .ignores_pairs = true,
    .rigid = true,
    .prepare = prepare,
    .follow = follow,
    .complete_density = complete_density,
    .complete_sums = complete_sums,
};
