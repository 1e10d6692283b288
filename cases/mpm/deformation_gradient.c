#include "analytic/flow_map.h"
#include "cases/mpm/solid_measures.h"

#include <gsl/gsl_linalg.h>

/* Particles without stress, on a grid whose velocity is prescribed. */
static pmv_mpm_scene scene_of(const pmv_trial *trial, double h, double half_side) {
    pmv_mpm_scene scene = plain_scene(trial, h, half_side);
    scene.bodies->substance.young = 0;
    return scene;
}

static pmv_cloud scattered_ball(pmv_trial *trial, double radius, double dx) {
    pmv_cloud cloud = pmv_cloud_ball(pmv_dim(trial), radius, trial->spacing = dx);
    pmv_cloud_jitter(&cloud, dx / 2, trial->random);
    trial->particles = cloud.count;
    return cloud;
}

static void follow_in_time(pmv_trial *trial) {
    int dim = pmv_dim(trial), steps = (int)lround(1 / trial->h);
    double dt = trial->h, lead = pmv_is(trial, "sampled=midpoint") ? 0.5 : 0;
    pmv_motion motion =
        pmv_which(trial, "motion", PMV_NAMES("stretch", "shear", "rotation", "non-commuting"));
    pmv_matrix gradient;
    pmv_mpm_scene scene = scene_of(trial, 0.5, 2);
    scene.colliders = PRESCRIBED(move_affinely, &gradient);
    pmv_cloud cloud = scattered_ball(trial, 0.5, 0.25);
    pmv_mpm *mpm = pmv_solid_of(&scene, &cloud);
    for (int step = 0; step < steps; step++) {
        gradient = pmv_affine_gradient(dim, motion, (step + lead) * dt);
        if (!pmv_survived(trial, pmv_mpm_advance(mpm, dt, 1)))
            break;
    }

    pmv_matrix exact = pmv_affine_deformation(dim, motion, 1);
    pmv_norms F = {0}, growth = {0};
    for (size_t p = 0; p < mpm->count; p++) {
        pmv_matrix found = pmv_matrix_at(dim, mpm->F, p);
        double volume = pow(1 + dt * dt, steps);
        pmv_norms_add(&F, 1, pmv_matrix_distance(dim, found, exact), pmv_matrix_norm(dim, exact));
        pmv_norms_add(&growth, 1, pmv_matrix_determinant(dim, found) - volume, volume);
    }
    pmv_record(trial, "F", "max", pmv_largest(&F));
    pmv_record(trial, "growth", "max", pmv_largest(&growth));
    pmv_mpm_free(mpm);
    pmv_cloud_release(&cloud);
}

static const pmv_experiment in_time = {
    .name = "time",
    .about =
        "The grid's velocity is prescribed, at the start or the midpoint of each step. Particles "
        "read it through the solver's transfer, and at t = 1 their F is compared with the flow "
        "map. Every spline reads an affine field exactly, so only the step errs.",
    .problem = &pmv_problem_affine_flow,
    .vary = PMV_VARY(
        PMV_EVERY("update"), PMV_EACH("motion", "stretch", "shear", "rotation", "non-commuting"),
        PMV_EACH("sampled", "start", "midpoint"), PMV_EVERY("spline"), PMV_EACH("dim", "2", "3")),
    .quick = PMV_NAMES("spline=quadratic"),
    .ladder = {"dt", .quick = {1. / 10, 1. / 20, 1. / 40, 1. / 80},
               .full = {1. / 10, 1. / 20, 1. / 40, 1. / 80, 1. / 160, 1. / 320, 1. / 640,
                        1. / 1280}},
    .measure = follow_in_time,
    .quantities = PMV_QUANTITIES(
        {"F", "max", .about = "The relative error of F, in the Frobenius norm."},
        {"growth", "max",
         "det F against (1 + dt^2)^n, the volume that n Euler steps give a rotating body.",
         .where = "update=euler motion=rotation"}),
    .expect =
        PMV_EXPECT({"F", "update=euler motion!=shear", "each step leaves out (dt L)^2/2",
                    .order = PMV_WITHIN(1, 0.1), .value = PMV_AT_MOST(0.6), .power = 1},
                   {"F", "update=euler motion=shear", "L^2 = 0", .value = PMV_AT_MOST(1e-12),
                    .every_level = true},
                   {"F", "update=exponential motion!=non-commuting", "L is constant",
                    .value = PMV_AT_MOST(1e-12), .every_level = true},
                   {"F", "update=exponential motion=non-commuting sampled=start", "L lags by dt/2",
                    .order = PMV_WITHIN(1, 0.1), .value = PMV_AT_MOST(0.6), .power = 1},
                   {"F", "update=exponential motion=non-commuting sampled=midpoint",
                    "the first term of Magnus's series", .order = PMV_WITHIN(2, 0.1),
                    .value = PMV_AT_MOST(0.25), .power = 2},
                   {"growth", .value = PMV_AT_MOST(1e-12), .every_level = true}),
};

static void wave_velocity(const void *dim, const pmv_vec *x, double time, pmv_touch *touch) {
    (void)time;
    double v[3];
    pmv_shear_wave_velocity(*(const int *)dim, PMV_COORDINATES(*x), v);
    *touch = (pmv_touch){.velocity = pmv_vec_of(v)};
}

static void follow_in_space(pmv_trial *trial) {
    int dim = pmv_dim(trial);
    double dt = trial->h;
    pmv_mpm_scene scene = scene_of(trial, trial->h, 6 * trial->h);
    scene.colliders = PRESCRIBED(wave_velocity, &dim);
    pmv_cloud cloud = scattered_ball(trial, 4 * trial->h, (dim == 2 ? 0.16 : 0.37) * trial->h);
    pmv_mpm *mpm = pmv_solid_of(&scene, &cloud);
    pmv_survived(trial, pmv_mpm_advance(mpm, dt, 1));

    pmv_norms F = {0}, C = {0};
    for (size_t p = 0; p < mpm->count; p++) {
        const double *x = cloud.points[mpm->id[p]].x;
        pmv_matrix gradient = pmv_shear_wave_gradient(dim, x);
        double size = pmv_matrix_norm(dim, gradient);
        double error = pmv_matrix_distance(dim, pmv_matrix_at(dim, mpm->F, p),
                                           pmv_matrix_sum(PMV_IDENTITY, dt, gradient)) /
                       dt;
        pmv_norms_add(&F, 1, error, size);
        pmv_norms_add(&C, 1, pmv_matrix_distance(dim, pmv_matrix_at(dim, mpm->C, p), gradient),
                      size);
        pmv_paint(trial, x[0], x[1], error);
    }
    pmv_record(trial, "F", "l2", pmv_l2(&F));
    pmv_record(trial, "C", "l2", pmv_l2(&C));
    pmv_mpm_free(mpm);
    pmv_cloud_release(&cloud);
}

static const pmv_experiment in_space = {
    .name = "space",
    .about = "Particles scattered over eight cells take one step in a prescribed wave. Euler's "
             "step is exact for it, so only the grid errs.",
    .problem = &pmv_problem_shear_wave,
    .vary = PMV_VARY(PMV_EVERY("spline"), PMV_EACH("dim", "2", "3")),
    .ladder = {"h", .quick = {1. / 50, 1. / 100, 1. / 200, 1. / 400},
               .full = {1. / 25, 1. / 50, 1. / 100, 1. / 200, 1. / 400, 1. / 800}},
    .measure = follow_in_space,
    .quantities = PMV_QUANTITIES(
        {"F", "l2",
         .about = "The error of F over its change, which is the relative error of grad v."},
        {"C", "l2", .about = "APIC's matrix C against grad v."}),
    .expect = PMV_EXPECT(
        {"F|C", "spline=linear",
         "the gradient is constant along a cell, and errs by up to k h/sqrt(12)",
         .order = PMV_WITHIN(1, 0.1), .value = PMV_AT_MOST(1.82), .power = 1},
        {"F", "spline=quadratic", "a wave is damped by k^2 D/2", .order = PMV_WITHIN(2, 0.1),
         .value = PMV_NEAR(M_PI * M_PI / 2, 0.1), .power = 2},
        {"C", "spline=quadratic", "the weights' third moment does not vanish",
         .order = PMV_WITHIN(1, 0.1), .value = PMV_AT_MOST(0.5), .power = 1},
        {"F|C", "spline=cubic", "a wave is damped by k^2 D/2", .order = PMV_WITHIN(2, 0.1),
         .value = PMV_NEAR(2 * M_PI * M_PI / 3, 0.1), .power = 2}),
    .picture = {"error of grad v", "dim=2"},
};

/* Each lane of a packet is a third as large as the one before. */
static void exponentiate(pmv_trial *trial) {
    int dim = pmv_dim(trial);
    pmv_norms norms = {0};
    for (int packet = 0; packet < 32; packet++) {
        pmv_tensors A, found;
        for (int l = 0; l < PMV_LANES; l++)
            put_in_lane(random_matrix(trial, dim, trial->h * pow(3, -(l % 4))), l, &A);
        pmv_update_exponential.increment(dim, &A, &found);
        for (int l = 0; l < PMV_LANES; l++) {
            pmv_matrix given = matrix_in_lane(dim, &A, l), exact = {0};
            gsl_matrix_view in = gsl_matrix_view_array_with_tda(*given.at, dim, dim, 3),
                            out = gsl_matrix_view_array_with_tda(*exact.at, dim, dim, 3);
            gsl_linalg_exponential_ss(&in.matrix, &out.matrix, GSL_PREC_DOUBLE);
            pmv_norms_add(&norms, 1,
                          pmv_matrix_distance(dim, matrix_in_lane(dim, &found, l), exact),
                          pmv_matrix_norm(dim, exact));
        }
    }
    pmv_record(trial, "F", "max", pmv_largest(&norms));
}

static const pmv_experiment long_steps = {
    .name = "long-steps",
    .about = "The exponential update of random dt L, whose entries reach the level's size.",
    .vary = PMV_VARY(DIMENSIONS),
    .ladder = {"size", .quick = {10, 1, 0.1}},
    .measure = exponentiate,
    .quantities = PMV_QUANTITIES({"F", "max", "Against GSL's exponential.", .round_off = 1e-11}),
    .expect = PMV_EXPECT(
        {"F", NULL, "each of up to ten squarings doubles the round-off", EXACTLY(1e-11)}),
};

const pmv_study mpm_deformation_gradient = {
    .name = "mpm/deformation-gradient",
    .about = "F is advanced through a prescribed velocity field and compared with the exact flow "
             "map, in time and in space.",
    .citation = PMV_COURSE,
    .experiments = {&in_time, &in_space, &long_steps},
};
