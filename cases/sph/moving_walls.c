#include "cases/sph/plain_fluid.h"

#include <glib.h>

static pmv_sph *stirred_in_box(pmv_trial *trial, const pmv_vec *velocity) {
    int dim = pmv_dim(trial);
    pmv_geometry *box = box_walls(dim, 1);
    for (size_t f = 0; f < box->count; f++)
        box->facets[f].velocity = *velocity;
    pmv_sph_scene scene = plain_fluid(dim, trial->h * (dim - 1), 2.2);
    scene.speed = 1;
    scene.wall = pmv_pick(trial, "wall");
    scene.scheme = with_value(scene.scheme, "density", scene.wall.method->needs_summation ? 2 : 1);
    pmv_cloud cloud = box_cloud(dim, 1, scene.lattice.spacing);
    gsl_rng *alike = gsl_rng_clone(trial->random);
    pmv_cloud_jitter(&cloud, 0.02 * scene.lattice.spacing, alike);
    pmv_sph *sph = fluid_within(trial, &scene, box, &cloud);
    for (size_t i = 0; i < sph->count; i++)
        pmv_vec_put(dim, sph->v, i, *velocity);
    stir(sph, 0.3, alike);
    pmv_survived(trial, pmv_sph_advance(sph, pmv_sph_step_limit(sph) / 2, dim == 2 ? 30 : 6));
    gsl_rng_free(alike);
    return sph;
}

static double error_at(pmv_trial *trial, const pmv_sph *still, double pace) {
    const pmv_vec velocity = pace * (pmv_vec){3, -1.5, pmv_dim(trial) - 2};
    pmv_sph *moving = stirred_in_box(trial, &velocity);
    pmv_vec *expected = g_new0(pmv_vec, still->count);
    for (size_t i = 0; i < still->count; i++)
        expected[still->id[i]] = pmv_sph_velocity(still, i);
    pmv_norms norms = {0};
    for (size_t i = 0; i < moving->count; i++)
        pmv_norms_add(&norms, 1,
                      pmv_norm(pmv_sph_velocity(moving, i) - velocity - expected[moving->id[i]]),
                      pmv_norm(expected[moving->id[i]]));
    g_free(expected);
    pmv_sph_free(moving);
    return pmv_l2(&norms);
}

static void carry(pmv_trial *trial) {
    pmv_sph *still = stirred_in_box(trial, &(pmv_vec){0});
    pmv_record(trial, "velocity", "l2",
               pmv_worse(error_at(trial, still, 1), error_at(trial, still, 1e-3)));
    pmv_sph_free(still);
}

static const pmv_experiment carried = {
    .name = "carried",
    .about = "Stirred fluid in a box is run at rest, and with both moving alike, fast or slowly.",
    .vary = PMV_VARY(PMV_EVERY("wall"), PMV_EACH("dim", "2", "3")),
    .ladder = {"dx", .quick = {0.2}},
    .measure = carry,
    .quantities = PMV_QUANTITIES(
        {"velocity", "l2", "Relative to the box, against the one at rest.", .round_off = 1e-9}),
    .expect = PMV_EXPECT({"velocity", NULL, "Galilean invariance", .value = PMV_AT_MOST(1e-8)}),
};

/* Three particles, too far apart to meet, at these heights above a repelling floor at y = -1. */
static const double HEIGHTS[] = {0.2, 0.6, 1.9};

static pmv_sph *three_in_box(pmv_trial *trial, pmv_sph_scene *scene) {
    pmv_geometry *box = box_walls(2, 1);
    scene->geometry = box;
    scene->wall = pmv_with_presets(&pmv_wall_boundary_force.method);
    pmv_sph *sph = pmv_sph_create(scene, trial->particles = 3);
    for (int i = 0; i < 3; i++) {
        sph->m[i] = pmv_cube(2, scene->lattice.spacing);
        pmv_vec_put(2, sph->x, i, (pmv_vec){0.51 * (i - 1) + 0.013, HEIGHTS[i] - 1});
    }
    pmv_geometry_free(box);
    return sph;
}

static void fall_through(pmv_trial *trial) {
    static const double G = 10, STEP = 0.001;
    pmv_sph_scene scene = plain_fluid(2, trial->h, 3);
    scene.speed = 1e-9;
    scene.gravity[1] = -G;
    pmv_sph *sph = three_in_box(trial, &scene);
    double miscounted = 0, depth = 0;
    for (int look = 1; look <= 10 && pmv_survived(trial, pmv_sph_advance(sph, STEP, 75)); look++) {
        double fallen = G * pow(75 * STEP * look, 2) / 2;
        int through = (fallen > HEIGHTS[0]) + (fallen > HEIGHTS[1]) + (fallen > HEIGHTS[2]);
        miscounted += fabs((double)pmv_sph_leaked(sph) - through);
    }
    for (int i = 0; i < 3; i++)
        depth = pmv_worse(depth, fabs((-1 - sph->x[1][i]) / trial->h - 1));
    pmv_record(trial, "leaked", "count", miscounted);
    pmv_record(trial, "depth", "max", depth);
    pmv_sph_free(sph);
}

static const pmv_experiment leaks = {
    .name = "leaks",
    .about = "Particles fall freely through a floor that has no strength.",
    .ladder = {"dx", .quick = {0.1}},
    .measure = fall_through,
    .quantities = PMV_QUANTITIES(
        {"leaked", "count", .about = "By which the count of leaks differs from that of free fall."},
        {"depth", "max", "In spacings, from where they should be held: dx behind the wall.",
         .not_an_error = true}),
    .expect =
        PMV_EXPECT({"leaked", .value = PMV_AT_MOST(0)},
                   {"depth", NULL,
                    "a search is due within half the widest skin, 0.33 dx, and a step is 0.06 dx",
                    .value = PMV_AT_MOST(0.4)}),
};

/* Sound is so slow that only the wall limits the step. */
static void bounce(pmv_trial *trial) {
    pmv_sph_scene scene = plain_fluid(2, 0.1, 3);
    scene.speed = 1;
    scene.c0 = 0.01;
    pmv_sph *sph = three_in_box(trial, &scene);
    sph->v[1][0] = sph->v[1][1] = -1;
    double dt = trial->h * pmv_sph_step_limit(sph), energy = 0;
    pmv_survived(trial, pmv_sph_advance(sph, dt, (long)ceil(0.8 / dt)));
    for (size_t i = 0; i < sph->count; i++)
        if (sph->id[i] < 2)
            energy = pmv_worse(
                energy,
                fabs(copysign(pow(pmv_norm(pmv_sph_velocity(sph, i)), 2), sph->v[1][i]) - 1));
    pmv_record(trial, "energy", "max", energy);
    pmv_sph_free(sph);
}

static const pmv_experiment bounces = {
    .name = "bounces",
    .about = "Particles hit a repelling floor at the flow's speed, with a share of the step that "
             "the wall allows.",
    .ladder = {"share", .quick = {1, 0.25}},
    .measure = bounce,
    .quantities = PMV_QUANTITIES(
        {"energy", "max",
         .about = "The change of their kinetic energy, which counts as negative if they go on."}),
    .expect = PMV_EXPECT(
        {"energy", NULL,
         "the force has a potential, and a leapfrog errs by (w dt)^2/4, with w dt at most 1.4",
         .value = PMV_AT_MOST(0.49), .power = 2, .every_level = true}),
};

static void run_belt(pmv_trial *trial) {
    const pmv_box period = {{1, 0, -2}, {3.5, 0, -1}};
    const pmv_vec velocity = {0.83, 0.11, -0.37};
    pmv_geometry *belt =
        pmv_geometry_create(3, 1, &(pmv_facet){{{0}, {9}, {0, 0, 9}}, .velocity = velocity});
    double error = 0;
    for (int step = 1; step <= 100; step++) {
        pmv_geometry_advance(belt, trial->h, &period);
        pmv_vec way = step * trial->h * velocity,
                exact = {remainder(way[0], 2.5), way[1], remainder(way[2], 1)};
        error = pmv_worse(error, pmv_norm(belt->facets->corner[0] - exact));
    }
    pmv_record(trial, "place", "max", error);
    pmv_geometry_free(belt);
}

static const pmv_experiment belts = {
    .name = "belts",
    .about = "In a periodic space, a moving wall steps back by whole periods, to within half a "
             "period of its start.",
    .ladder = {"dt", .quick = {0.1013}},
    .measure = run_belt,
    .quantities = PMV_QUANTITIES({"place", "max", .about = "The error of a corner."}),
    .expect = PMV_EXPECT({"place", .value = PMV_AT_MOST(1e-12)}),
};

const pmv_study sph_moving_walls = {
    .name = "sph/moving-walls",
    .about = "A box that moves carries its fluid along, and particles that get through a wall are "
             "counted.",
    .experiments = {&carried, &leaks, &bounces, &belts},
    .formula = "\\mathbf{v}_\\text{moving box} = \\mathbf{v}_\\text{still box} + \\mathbf{U}, "
               "\\quad y = y_0 - \\tfrac12 g t^2",
};
