#include "cases/sph/all_pairs.h"
#include "cases/sph/plain_fluid.h"
#include "core/sph/scheme.h"
#include "core/sph/wall.h"

enum { HALF_SIDE = 4 }; /* of the box, in spacings */

/* Its walls move with this velocity, and so does the fluid. */
static pmv_sph *full_box(pmv_trial *trial, pmv_sph_scene *scene, const pmv_vec *velocity,
                         double jitter) {
    double dx = scene->lattice.spacing;
    pmv_geometry *walls = box_walls(scene->dim, HALF_SIDE * dx);
    for (size_t f = 0; f < walls->count; f++)
        walls->facets[f].velocity = *velocity;
    pmv_cloud cloud = box_cloud(scene->dim, HALF_SIDE * dx, dx);
    pmv_cloud_jitter(&cloud, jitter * dx, trial->random);
    scene->rho0 = 3;
    pmv_sph *sph = fluid_within(trial, scene, walls, &cloud);
    for (size_t i = 0; i < sph->count; i++)
        pmv_vec_put(scene->dim, sph->v, i, *velocity);
    return sph;
}

/* From the box's nearest point to a ghost. */
PMV_INLINE pmv_vec way_behind(const pmv_sph *sph, size_t ghost) {
    pmv_vec x = pmv_sph_position(sph, ghost);
    for (int d = 0; d < 3; d++)
        x[d] = copysign(fdim(fabs(x[d]), HALF_SIDE * sph->scene.lattice.spacing), x[d]);
    return x;
}

typedef struct {
    pmv_norms pressure, velocity;
} ghost_errors;

/* With the suction s, a negative pressure is mirrored so that the two add up to s times twice it.
 */
static void compare_ghost(const pmv_sph *sph, size_t ghost, double suction, const pmv_vec *wall,
                          ghost_errors *e) {
    pmv_vec behind = way_behind(sph, ghost), n = pmv_unit(behind), slip = {0};
    double weights = 0, pressure = 0, distance = 0;
    FOR_CONTACTS (c, sph, &sph->smoothing, ghost, sph->count) {
        double p = sph->p[c.j];
        weights += c.kernel;
        pressure += c.kernel * ((p < 0 ? 2 * suction - 1 : 1) * p -
                                sph->rho[c.j] * pmv_dot(sph->gravity, c.offset));
        slip += c.kernel * (pmv_sph_velocity(sph, c.j) - *wall);
        distance -= c.kernel * pmv_dot(behind + c.offset, n);
    }
    if (weights == 0)
        return;
    pmv_vec held = sph->scene.no_slip ? slip : pmv_dot(slip, n) * n;
    double lever = pmv_norm(behind) / fmax(distance / weights, pmv_norm(behind) / 3);
    pmv_vec velocity = *wall + (slip - held - lever * held) / weights;
    pmv_norms_add(&e->pressure, 1, sph->p[ghost] - pressure / weights, pressure / weights);
    pmv_norms_add(&e->velocity, 1, pmv_norm(pmv_sph_velocity(sph, ghost) - velocity),
                  pmv_norm(velocity));
}

static void extrapolate(pmv_trial *trial) {
    int dim = pmv_dim(trial);
    const double suction = 0.3;
    const pmv_vec velocity = {0.4, -0.2, 0.3 * (dim - 2)};
    pmv_sph_scene scene = plain_fluid(dim, trial->h, 3.2);
    scene.wall = with_value(pmv_with_presets(&pmv_wall_static_ghost.method), "suction", suction);
    scene.no_slip = pmv_is(trial, "slip=none");
    pmv_sph *sph = full_box(trial, &scene, &velocity, 0.3);
    stir(sph, 1, trial->random);
    for (size_t i = 0; i < sph->count; i++)
        sph->rho[i] *= gsl_ran_flat(trial->random, 0.98, 1.02);
    sph->gravity = (pmv_vec){0.3, -0.8, 0.5 * (dim - 2)} / trial->h;
    pmv_sph_find_neighbours(sph, 0);
    pmv_wall_static_ghost.refresh(sph, PMV_FOR_FORCE);
    ghost_errors e = {0};
    for (size_t ghost = sph->count; ghost < sph->count + sph->ghosts; ghost++)
        compare_ghost(sph, ghost, suction, &velocity, &e);
    pmv_record(trial, "p", "l2", pmv_l2(&e.pressure));
    pmv_record(trial, "velocity", "l2", pmv_l2(&e.velocity));
    pmv_sph_free(sph);
}

static const pmv_experiment ghosts = {
    .name = "ghosts",
    .about = "Static ghosts take their pressure from a stirred, uneven fluid as in Adami et al., "
             "with a suction of 0.3. Their velocity continues the fluid's through the wall's, as "
             "in Morris et al., and is at most three times as large.",
    .vary = PMV_VARY(PMV_EACH("slip", "free", "none"), PMV_EACH("dim", "2", "3")),
    .ladder = {"dx", .quick = {30, 0.003}},
    .measure = extrapolate,
    .quantities = PMV_QUANTITIES({"p", "l2", .about = "Against the sum over all pairs."},
                                 {"velocity", "l2", .about = "Against the sum over all pairs."}),
    .expect = PMV_EXPECT({"p|velocity", .value = PMV_AT_MOST(1e-12), .every_level = true}),
};

/* In a box each wall particle stands for the same area. */
static void repel(pmv_trial *trial) {
    int dim = pmv_dim(trial);
    double dx = trial->h, depth = 0;
    pmv_sph_scene scene = plain_fluid(dim, dx, 2.6);
    scene.speed = 0.7;
    scene.wall = pmv_pick(trial, "wall");
    pmv_sph *sph = full_box(trial, &scene, &(pmv_vec){0}, 0.4);
    pmv_survived(trial, pmv_sph_advance(sph, 0.01 * dx, 0));
    double share = 2 * dim * pow(4 * HALF_SIDE, dim - 1) / (double)sph->ghosts, strength = 2.5,
           well = strength * pow(scene.speed, 2);
    pmv_norms norms = {0};
    for (size_t i = 0; i < sph->count; i++) {
        pmv_vec push = {0};
        FOR_CONTACTS (c, sph, &sph->smoothing, i, sph->count + sph->ghosts)
            if (c.j >= sph->count && c.r < dx)
                push -=
                    share * well * (pow(dx / c.r, 4) - pow(dx / c.r, 2)) * c.offset / pow(c.r, 2);
        pmv_norms_add(&norms, 1, pmv_norm(pmv_vec_at(dim, sph->acceleration, i) - push),
                      pmv_norm(push));
    }
    for (size_t ghost = sph->count; ghost < sph->count + sph->ghosts; ghost++)
        depth = pmv_worse(depth, fabs(pmv_norm(way_behind(sph, ghost)) / dx - 0.5));
    pmv_record(trial, "acceleration", "l2", pmv_l2(&norms));
    pmv_record(trial, "depth", "max", depth);
    pmv_record(trial, "spacing", "ratio", pow(share, 1. / (dim - 1)) / 2);
    pmv_sph_free(sph);
}

static const pmv_experiment repulsion = {
    .name = "repulsion",
    .about = "A disordered fluid without pressure feels Monaghan's force from each wall particle.",
    .vary = PMV_VARY(PMV_EACH("wall", "boundary-force"), PMV_EACH("dim", "2", "3")),
    .ladder = {"dx", .quick = {30, 0.003}},
    .measure = repel,
    .quantities = PMV_QUANTITIES(
        {"acceleration", "l2", .about = "Against the sum over all pairs."},
        {"depth", "max", .about = "Of the wall particles, from dx/2 behind the wall, over dx."},
        {"spacing", "ratio", "Of the wall particles, over dx.", .not_an_error = true}),
    .expect =
        PMV_EXPECT({"acceleration|depth", .value = PMV_AT_MOST(1e-12), .every_level = true},
                   {"spacing", "dim=2", "about dx/2, within the factor of 2 that halving leaves",
                    .value = PMV_BETWEEN(M_SQRT1_2 / 2, M_SQRT2 / 2), .every_level = true},
                   {"spacing", "dim=3", "about dx/4, likewise",
                    .value = PMV_BETWEEN(1. / 6, 1. / 3), .every_level = true}),
};

/* The force for each area on the lower half of the middle column, whose other walls are out of
 * reach. The box moves at this pace, and the fluid slips past it. */
static void find_stress(pmv_trial *trial, pmv_sph_scene *scene, double pace, const pmv_vec *slip,
                        pmv_vec *stress) {
    int dim = scene->dim;
    double dx = trial->h;
    scene->wall = pmv_pick(trial, "wall");
    scene->scheme = with_value(scene->scheme, "alpha", 0);
    const pmv_vec velocity = pace * (pmv_vec){1, 2, dim - 2};
    pmv_sph *sph = full_box(trial, scene, &velocity, 0);
    for (size_t i = 0; i < sph->count; i++)
        pmv_vec_put(dim, sph->v, i, velocity + *slip);
    pmv_survived(trial, pmv_sph_advance(sph, 0.01 * dx, 0));
    *stress = (pmv_vec){0};
    for (size_t i = 0; i < sph->count; i++)
        if (hypot(sph->x[0][i], pmv_sph_position(sph, i)[2]) < dx && sph->x[1][i] < 0)
            *stress += sph->m[i] * pmv_vec_at(dim, sph->acceleration, i) / pow(2 * dx, dim - 1);
    pmv_sph_free(sph);
}

static bool damps_sound(const pmv_trial *variant) {
    return !pmv_is(variant, "form=wcsph wall=none");
}

static void hammer(pmv_trial *trial) {
    pmv_sph_scene scene = plain_fluid(pmv_dim(trial), trial->h, 2.9);
    if (pmv_is(trial, "form=corrected"))
        scene.scheme = with_value(pmv_with_presets(&pmv_scheme_corrected.method), "shifting", 0);
    const pmv_vec slip = {0.3, -0.7, 0.2 * (scene.dim - 2)};
    double error = 0;
    for (int pace = 0; pace < 2; pace++) {
        pmv_vec stress;
        find_stress(trial, &scene, pace, &slip, &stress);
        error = pmv_worse(
            error, pmv_norm(stress / (scene.rho0 * scene.c0 * -slip[1] / 2) - (pmv_vec){0, 1}));
    }
    pmv_record(trial, "stress", "max", error);
}

static const pmv_experiment hammering = {
    .name = "hammer",
    .about = "A lattice without pressure hits a floor obliquely, at the speed u across it. As in a "
             "water hammer, the pressure rho c0 u acts on the half of the support that is solid. "
             "The integral wall gives it, and the corrected scheme where a wall leaves a gap.",
    .vary = PMV_VARY(PMV_EACH("wall", "integral", "none"), PMV_EACH("form", "wcsph", "corrected"),
                     PMV_EACH("dim", "2", "3")),
    .admits = damps_sound,
    .ladder = {"dx", .quick = {30, 0.003}},
    .measure = hammer,
    .quantities = PMV_QUANTITIES(
        {"stress", "max", .about = "Its relative error, in a box at rest and in one that moves."}),
    .expect = PMV_EXPECT(
        {"stress", "form=wcsph", "the midpoint rule over three layers errs by 0.2%",
         .value = PMV_AT_MOST(0.005), .every_level = true},
        {"stress", "wall=none",
         "the lattice's moment is within 2% of one, and the gap's last layer is left out",
         .value = PMV_AT_MOST(0.03), .every_level = true},
        {"stress", "form=corrected wall=integral",
         "it is renormalised, and the first layer's completed moment is 0.952",
         .value = PMV_WITHIN(0.04, 0.005), .every_level = true}),
};

static void drag(pmv_trial *trial) {
    pmv_sph_scene scene = plain_fluid(pmv_dim(trial), trial->h, 2.9);
    scene.nu = 0.3;
    scene.no_slip = true;
    pmv_vec stress[2];
    for (int morris = 0; morris < 2; morris++) {
        scene.scheme = with_value(scene.scheme, "viscosity", morris);
        find_stress(trial, &scene, 1, &(pmv_vec){0.3}, &stress[morris]);
    }
    pmv_record(trial, "stress", "max", pmv_norm(stress[0] - stress[1]) / pmv_norm(stress[1]));
}

static const pmv_experiment dragging = {
    .name = "drag",
    .about = "A lattice slides over a floor that grips it. Artificial viscosity stands in for the "
             "fluid's own there too.",
    .vary = PMV_VARY(PMV_EACH("wall", "integral"), PMV_EACH("dim", "2", "3")),
    .ladder = {"dx", .quick = {0.1}},
    .measure = drag,
    .quantities =
        PMV_QUANTITIES({"stress", "max", .about = "Against that with Morris's viscosity."}),
    .expect = PMV_EXPECT({"stress", .value = PMV_AT_MOST(1e-12)}),
};

/* With no step to take, nothing is predicted, and the two must agree. */
static void pass_once(pmv_trial *trial) {
    pmv_sph *sph[2];
    gsl_rng *start = gsl_rng_clone(trial->random);
    for (int n = 0; n < 2; n++) {
        gsl_rng_memcpy(trial->random, start);
        pmv_sph_scene scene = plain_fluid(pmv_dim(trial), trial->h, 2.6);
        scene.speed = 1;
        scene.wall = pmv_pick(trial, "wall");
        scene.scheme = with_value(scene.scheme, "passes", 1 + n);
        sph[n] = full_box(trial, &scene, &(pmv_vec){0}, 0.2);
        stir(sph[n], 1, trial->random);
        pmv_survived(trial, pmv_sph_advance(sph[n], 0.01 * trial->h, 0));
    }
    pmv_norms force = {0}, rate = {0};
    for (size_t i = 0; i < sph[0]->count; i++) {
        pmv_vec twice = pmv_vec_at(pmv_dim(trial), sph[1]->acceleration, i);
        pmv_norms_add(&force, 1,
                      pmv_norm(pmv_vec_at(pmv_dim(trial), sph[0]->acceleration, i) - twice),
                      pmv_norm(twice));
        pmv_norms_add(&rate, 1, sph[0]->density_rate[i] - sph[1]->density_rate[i],
                      sph[1]->density_rate[i]);
    }
    pmv_record(trial, "acceleration", "l2", pmv_l2(&force));
    pmv_record(trial, "density-rate", "l2", pmv_l2(&rate));
    gsl_rng_free(start);
    pmv_sph_free(sph[0]);
    pmv_sph_free(sph[1]);
}

static const pmv_experiment one_pass = {
    .name = "one-pass",
    .about =
        "A stirred, disordered box has the same rates from one pass as from two. Static ghosts "
        "are left out, since they take another velocity for a second pass.",
    .vary = PMV_VARY(PMV_EACH("wall", "none", "boundary-force", "dynamic-ghost", "integral"),
                     PMV_EACH("dim", "2", "3")),
    .ladder = {"dx", .quick = {0.1}},
    .measure = pass_once,
    .quantities = PMV_QUANTITIES({"acceleration", "l2", .about = "Their relative difference."},
                                 {"density-rate", "l2", .about = "Their relative difference."}),
    .expect = PMV_EXPECT({"acceleration|density-rate", .value = PMV_AT_MOST(1e-12)}),
};

const pmv_study sph_wall_sums = {
    .name = "sph/wall-sums",
    .about = "What the walls add to the forces is what their equations say, in very small and very "
             "large units.",
    .citation = "Adami, Hu and Adams 2012; Morris, Fox and Zhu 1997; Monaghan 1994",
    .experiments = {&ghosts, &repulsion, &hammering, &dragging, &one_pass},
    .formula =
        "p_g = \\frac{\\sum_j (p_j - \\rho_j\\, \\mathbf{g} \\cdot \\mathbf{X}_{gj})\\, "
        "W_{gj}}{\\sum_j W_{gj}}, \\quad f = \\frac{D}{r} \\Big[\\Big(\\frac{dx}{r}\\Big)^4 - "
        "\\Big(\\frac{dx}{r}\\Big)^2\\Big]",
};
