/* The solid is a continuum, whose part in each sum the divergence theorem turns into an integral
 * over the wall. Across the wall its pressure is hydrostatic; along the wall it does as the fluid
 * does. */
#include "core/memory.h"
#include "core/sph/scheme.h"
#include "core/sph/solid.h"
#include "core/sph/wall.h"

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

/* The solid's moment is S = Mw + share I, with Mw the wall's, and the fluid's is I - S. A field's
 * slope along the wall is taken from the fluid's sums, and S times that slope is added to them. */
typedef struct {
    pmv_vec closure;
    double wetted;        /* W dS */
    pmv_vec across[3];    /* projects on a flat wall's normal; the walls of a corner share it */
    pmv_vec moment[3];    /* the columns of S across */
    pmv_vec extension[3]; /* from a sum over the fluid to its part in the solid, along the wall */
} completion;

static const pmv_vec AXES[3] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};

static void derive(const pmv_sph *sph, const pmv_solid_part *solid, completion *c) {
    c->closure = closure_of(sph, solid);
    c->wetted = pmv_diagonal_sum(solid->normals);
    pmv_vec whole[3], along[3];
    for (int a = 0; a < 3; a++) {
        c->across[a] = solid->normals[a] * (c->wetted > 0 ? 1 / c->wetted : 0);
        whole[a] = (pmv_vec){solid->moment[0][a], solid->moment[1][a], solid->moment[2][a]} +
                   (a < sph->scene.dim ? share_of(sph, solid) : 0) * AXES[a];
    }
    pmv_sums fluid;
    for (int a = 0; a < 3; a++) {
        c->moment[a] = pmv_combined(whole, c->across[a]);
        along[a] = whole[a] - c->moment[a];
        fluid.moment[a] = AXES[a] - whole[a];
    }
    /* Transposed, as its argument is. */
    pmv_renormaliser L = pmv_renormaliser_of(sph->scene.dim, &fluid);
    for (int a = 0; a < 3; a++)
        c->extension[a] = pmv_combined(along, L.row[a]);
}

typedef struct {
    pmv_solid_tables solid;
    pmv_by_distance flat; /* a completion's closure, wetted, moment and extension */
} tables;

static void tabulate(const pmv_sph *sph, const pmv_kernel *kernel, tables *t) {
    pmv_smoothing smoothing = pmv_smoothing_of(kernel, sph->scene.dim, sph->scene.support);
    pmv_tabulate_solid(sph->scene.geometry, &smoothing, &t->solid);
    for (int n = 0; n < PMV_DISTANCE_INTERVALS; n++) {
        pmv_nearest wall = {.normal = AXES[0],
                            .distance = n * sph->scene.support / PMV_DISTANCE_INTERVALS};
        pmv_solid_part solid;
        completion c;
        pmv_look_up_solid(&t->solid, &wall, &solid);
        derive(sph, &solid, &c);
        t->flat[n] = (pmv_vec){c.closure[0], c.wetted, c.moment[0][0], c.extension[1][1]};
    }
}

static void prepare(pmv_sph *sph) {
    tables *both = sph->wall_state = pmv_allocate(2, sizeof *both);
    tabulate(sph, sph->scene.kernel, &both[0]);
    if (pmv_scheme_of(sph) && pmv_scheme_of(sph)->force_kernel)
        tabulate(sph, pmv_scheme_of(sph)->force_kernel, &both[1]);
}

static const tables *tables_for(const pmv_sph *sph, const pmv_pairs *pairs) {
    return (const tables *)sph->wall_state + (pairs->smoothing->kernel != sph->scene.kernel);
}

/* The usual case. */
PMV_INLINE bool is_before_plane(const pmv_sph *sph, size_t i, const tables *t, pmv_nearest *wall) {
    pmv_vec x = pmv_sph_position(sph, i);
    return pmv_flat_wall(sph, i, &x, wall) && pmv_is_tabulated(&t->solid, wall, 0);
}

static void integrate(const pmv_sph *sph, size_t i, const tables *t, bool precise,
                      pmv_solid_part *solid) {
    pmv_vec x = pmv_sph_position(sph, i);
    pmv_solid_part_at(sph->scene.geometry, &t->solid, &x, precise, solid);
}

static double complete_density(const pmv_sph *sph, const pmv_pairs *pairs, double sum) {
    if (!pmv_sph_near_wall(sph, pairs->i, sph->scene.support))
        return sum;
    const tables *t = tables_for(sph, pairs);
    pmv_nearest wall;
    pmv_solid_part flat, other; /* apart, so that the first can stay in registers */
    if (!is_before_plane(sph, pairs->i, t, &wall)) {
        integrate(sph, pairs->i, t, true, &other);
        return sum + sph->scene.rho0 * share_of(sph, &other);
    }
    pmv_look_up_solid(&t->solid, &wall, &flat);
    return sum + sph->scene.rho0 * share_of(sph, &flat);
}

/* The velocity falls linearly to the wall's. An approach at the speed u raises the pressure on the
 * wall by rho c0 u, as in a water hammer; without that damping, sound grows at the wall. */
PMV_INLINE void add_forces(const pmv_sph *sph, size_t i, const pmv_nearest *wall,
                           const completion *c, pmv_sums *s) {
    const pmv_sph_scene *scene = &sph->scene;
    pmv_vec n = wall->normal, slip = pmv_sph_velocity(sph, i) - wall->velocity,
            steepness = pmv_combined(c->moment, n);
    pmv_vec shear = (scene->no_slip ? slip : pmv_dot(slip, n) * n) *
                    (-1 / pmv_greater(wall->distance, scene->lattice.spacing / 4));
    s->pressure += sph->rho[i] * (pmv_combined(c->moment, sph->gravity) +
                                  scene->c0 * c->wetted * pmv_combined(c->across, slip));
    for (int a = 0; a < 3; a++)
        s->velocity[a] += shear[a] * steepness;
    s->friction += pmv_dot(c->closure, n) * shear;
    s->impact += pmv_dot(c->closure, n) / (scene->dim + 2) * shear;
}

PMV_INLINE void add_solid(const pmv_sph *sph, size_t i, pmv_purpose purpose,
                          const pmv_nearest *wall, const completion *c, pmv_sums *s) {
    if (c->wetted <= 0)
        return;
    s->closure += c->closure;
    pmv_vec *sums[] = {&s->closure,   &s->pressure,    &s->moment[0],   &s->moment[1],
                       &s->moment[2], &s->velocity[0], &s->velocity[1], &s->velocity[2]};
    for (size_t n = 0; n < sizeof sums / sizeof *sums; n++)
        *sums[n] += pmv_combined(c->extension, *sums[n]);
    for (int a = 0; a < 3; a++)
        s->moment[a] += c->moment[a];
    /* A mirror image closes at twice the speed, which makes this the adjoint of the force 2 p
     * closure. */
    double closing = 2 * pmv_dot(pmv_sph_velocity(sph, i) - wall->velocity, c->closure);
    if (purpose == PMV_FOR_FORCE) {
        s->has_divergence = true;
        s->divergence = pmv_diagonal_sum(s->velocity) - closing;
        add_forces(sph, i, wall, c, s);
        return;
    }
    for (int a = 0; a < 3; a++)
        s->velocity[a] -= closing * c->across[a];
}

PMV_INLINE completion before_plane(const tables *t, const pmv_nearest *wall) {
    pmv_vec sizes = pmv_at_distance(&t->solid, t->flat, wall->distance), n = wall->normal;
    completion c = {.closure = sizes[0] * n, .wetted = sizes[1]};
    for (int a = 0; a < 3; a++) {
        c.across[a] = n[a] * n;
        c.moment[a] = sizes[2] * c.across[a];
        c.extension[a] = pmv_plain_tensor(t->solid.dim, n, 0, sizes[3], a);
    }
    return c;
}

static void complete_sums(const pmv_sph *sph, const pmv_pairs *pairs, pmv_purpose purpose,
                          pmv_sums *s) {
    const tables *t = tables_for(sph, pairs);
    pmv_nearest wall;
    if (!is_before_plane(sph, pairs->i, t, &wall)) {
        pmv_solid_part solid;
        integrate(sph, pairs->i, t, false, &solid);
        wall = solid.wall;
        if (!solid.plain || t->solid.radius != 0) {
            completion c;
            derive(sph, &solid, &c);
            add_solid(sph, pairs->i, purpose, &wall, &c, s);
            return;
        }
    }
    const completion c = before_plane(t, &wall);
    add_solid(sph, pairs->i, purpose, &wall, &c, s);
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
