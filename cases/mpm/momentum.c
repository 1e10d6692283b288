#include "analytic/flow_map.h"
#include "analytic/free_body.h"
#include "cases/conservation.h"
#include "core/builtin.h"

static const double YOUNG = 50, POISSON = 0.3;

/* Under linear splines a node that a particle barely touches feels its whole force, and is unstable
 * while its weight is below (c dt/h)^2. Only a far shorter step makes that rare. */
static double step_for(const pmv_trial *trial) {
    return pmv_is(trial, "spline=linear") ? 2e-4 : 2e-3;
}

static void compare_with_rigid(pmv_trial *trial, const pmv_mpm *mpm, const pmv_free_body *body,
                               const pmv_cloud *cloud) {
    double time = STEPS * step_for(trial);
    pmv_matrix turn = pmv_affine_deformation(body->dim, PMV_ROTATION, time);
    pmv_norms norms = {0};
    for (size_t p = 0; p < mpm->count; p++) {
        double arm[3];
        const double *start = cloud->points[mpm->id[p]].x;
        pmv_matrix_apply(turn, start, arm);
        pmv_vec x = pmv_vec_at(body->dim, mpm->x, p);
        double error = pmv_norm(x - time * pmv_vec_of(body->drift) - pmv_vec_of(arm));
        pmv_norms_add(&norms, 1, error, pmv_norm(pmv_vec_of(arm) - pmv_vec_of(start)));
        pmv_paint(trial, x[0], x[1], error);
    }
    pmv_record(trial, "position", "l2", pmv_l2(&norms));
}

static void spin(pmv_trial *trial, double least_particle_masses) {
    int dim = pmv_dim(trial);
    pmv_free_body body = pmv_spinning_body(dim);
    pmv_cloud cloud = pmv_free_body_cloud(&body, trial->spacing = trial->h / 2);
    pmv_mpm_scene scene = {
        .dim = dim,
        .h = trial->h,
        .box = pmv_box_about_origin(dim, 2),
        .spline = (const pmv_spline *)pmv_pick(trial, "spline").method,
        .transfer = pmv_pick(trial, "transfer"),
        .update = &pmv_update_euler,
        .bodies = {{.substance = {pmv_with_presets(&pmv_material_neo_hookean.method), YOUNG,
                                  POISSON}}},
        .least_node_mass = least_particle_masses * cloud.points[0].volume,
    };
    pmv_mpm *mpm = pmv_solid_of(&scene, &cloud);
    for (size_t p = 0; p < mpm->count && is_affine(mpm); p++)
        pmv_put_matrix(dim, mpm->C, p, body.gradient);
    trial->particles = mpm->count;

    double dt = step_for(trial);
    changes worst;
    start_watching_solid(mpm, &cloud, &worst);
    while (mpm->steps < STEPS &&
           pmv_survived(trial, pmv_mpm_advance(mpm, dt, STEPS_BETWEEN_CHECKS)))
        watch_solid(mpm, &worst);
    record_changes(trial, &worst);
    compare_with_rigid(trial, mpm, &body, &cloud);
    pmv_mpm_free(mpm);
    pmv_cloud_release(&cloud);
}

static void spin_freely(pmv_trial *trial) {
    spin(trial, 0);
}

static void spin_with_threshold(pmv_trial *trial) {
    spin(trial, 1e-4);
}

static const pmv_experiment spinning = {
    .name = "spinning",
    .about = "1000 steps turn a neo-Hookean body through two radians (a tenth of that under linear "
             "splines, which need a shorter step), with E = 50 and two particles to a cell along "
             "each axis. APIC's angular momentum includes that of its affine part. Mass is weighed "
             "on the grid.",
    .problem = &pmv_problem_spinning_body,
    .vary = PMV_VARY(PMV_EVERY("transfer"), PMV_EVERY("spline"), PMV_EACH("dim", "2", "3")),
    .ladder = {"h", .quick = {1. / 2, 1. / 3, 1. / 4}, .full = {1. / 2, 1. / 3, 1. / 4, 1. / 6}},
    .measure = spin_freely,
    .quantities = PMV_QUANTITIES(
        CONSERVED_QUANTITIES,
        {"position", "l2",
         .about = "The particles against those of a rigid body, at the end, over the way they "
                  "should have turned."}),
    .expect = PMV_EXPECT(
        {"momentum|mass|centre", TO_ROUND_OFF},
        {"angular-momentum", "transfer=apic spline!=linear", TO_ROUND_OFF},
        {"angular-momentum", "transfer=apic spline=linear",
         "D changes as a particle moves, and with it the share h^2/R^2 that C holds",
         .value = PMV_BETWEEN(0.04, 0.2), .power = 2, .known_limit = true},
        {"angular-momentum", "transfer=flip",
         "particles move with the grid's velocity, which near the surface is not their own",
         .value = PMV_BETWEEN(0.1, 1.5), .power = 2, .known_limit = true},
        {"angular-momentum", "transfer=pic", "each step smooths away a share of about h^2/R^2",
         .value = PMV_NEAR(1, 0.05), .known_limit = true},
        {"position", "transfer=apic spline!=linear",
         "the elastic strain is below rho w^2 R^2/E = 0.02", .value = PMV_AT_MOST(0.02),
         .every_level = true},
        {"position", "transfer=apic spline=linear", "half that strain, over a turn of 0.2",
         .value = PMV_AT_MOST(0.05), .every_level = true},
        {"position", "transfer=flip", "the strain, and a lag of about 2 h^2/R^2",
         .value = PMV_AT_MOST(0.2)},
        {"position", "transfer=pic", "the body stops turning", .value = PMV_NEAR(1, 0.1),
         .known_limit = true}),
    .picture = {"distance from the rigid motion", "dim=2 spline=quadratic", 2},
};

static const pmv_experiment threshold = {
    .name = "threshold",
    .about = "The same, but nodes lighter than 1e-4 particles get no velocity, as in many solvers. "
             "pmv's own has no such threshold.",
    .problem = &pmv_problem_spinning_body,
    .vary = PMV_VARY(PMV_EVERY("transfer"), PMV_EVERY("spline")),
    .quick = PMV_NAMES("transfer=apic spline=quadratic"),
    .full = PMV_NAMES("transfer=apic spline=quadratic|cubic"),
    .ladder = {"h", .quick = {1. / 4, 1. / 6, 1. / 8}},
    .measure = spin_with_threshold,
    .quantities = PMV_QUANTITIES(
        {"momentum", "max", "The largest relative change of sum m v.", .round_off = 1e-11}),
    .expect = PMV_EXPECT({"momentum", NULL, "what those nodes held is lost",
                          .value = PMV_BETWEEN(2e-5, 2e-3), .known_limit = true}),
};

const pmv_study mpm_momentum = {
    .name = "mpm/momentum",
    .about = "A free elastic body keeps its mass and momentum under every transfer, and its "
             "angular momentum under APIC.",
    .citation = "Jiang, Schroeder and Teran 2017, An angular momentum conserving "
                "affine-particle-in-cell method",
    .experiments = {&spinning, &threshold},
    .formula = "\\frac{d}{dt} \\sum m = 0, \\quad \\frac{d}{dt} \\sum m \\mathbf{v} = 0, \\quad "
               "\\frac{d}{dt} \\mathbf{L} = 0",
};
