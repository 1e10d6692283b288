#include "analytic/free_body.h"
#include "cases/conservation.h"

static const double DT = 5e-4, SOUND_SPEED = 15, SPACINGS_IN_SUPPORT = 2.6;

/* The second moments about the centre, sum m r r^T, against those of the ideal fluid. Both are
 * measured from their start, so that a blob that keeps its shape errs by one. */
static void compare_with_ideal(pmv_trial *trial, const pmv_sph *sph, const pmv_free_body *body,
                               const pmv_cloud *cloud) {
    pmv_matrix F = pmv_ideal_blob_deformation(body, STEPS * DT), error = {0}, change = {0};
    for (size_t p = 0; p < sph->count; p++) {
        const double *start = cloud->points[sph->id[p]].x;
        double ideal[3];
        pmv_matrix_apply(F, start, ideal);
        pmv_vec arm = pmv_sph_position(sph, p) - STEPS * DT * pmv_vec_of(body->drift);
        for (int i = 0; i < 3; i++)
            for (int j = 0; j < 3; j++) {
                error.at[i][j] += arm[i] * arm[j] - ideal[i] * ideal[j];
                change.at[i][j] += ideal[i] * ideal[j] - start[i] * start[j];
            }
        pmv_paint(trial, sph->x[0][p], sph->x[1][p], pmv_norm(arm - pmv_vec_of(ideal)));
    }
    pmv_record(trial, "shape", "l2", pmv_matrix_norm(3, error) / pmv_matrix_norm(3, change));
}

static void stretch(pmv_trial *trial) {
    int dim = pmv_dim(trial);
    double dx = trial->spacing = pow(trial->h, 1. / dim);
    pmv_free_body body = pmv_spinning_blob(dim);
    pmv_cloud cloud = pmv_free_body_cloud(&body, dx);
    pmv_sph_scene scene = {
        .dim = dim,
        .lattice.spacing = dx,
        .support = SPACINGS_IN_SUPPORT * dx,
        .rho0 = 1,
        .c0 = SOUND_SPEED,
        .nu = pmv_number(trial, "nu"),
        .kernel = (const pmv_kernel *)pmv_pick(trial, "kernel").method,
        .scheme = pmv_pick(trial, "scheme"),
    };
    /* On a symmetric body of equal particles, wrong forces could cancel in pairs. Multiples of the
     * golden ratio spread evenly; random volumes would cluster, and disturb a summed density. */
    for (size_t p = 0; p < cloud.count; p++)
        cloud.points[p].volume *= 0.95 + 0.1 * fmod((double)p * (sqrt(5) - 1) / 2, 1);
    pmv_sph *sph = pmv_fluid_of(&scene, &cloud);
    trial->particles = sph->count;

    changes worst = {0};
    totals_of_cloud(&cloud, &worst.start);
    for (int step = STEPS_BETWEEN_CHECKS;
         step <= STEPS && pmv_survived(trial, pmv_sph_advance(sph, DT, STEPS_BETWEEN_CHECKS));
         step += STEPS_BETWEEN_CHECKS) {
        totals now = {0};
        for (size_t i = 0; i < sph->count; i++)
            add_to_totals(&now, sph->m[i], pmv_sph_position(sph, i), pmv_vec_at(dim, sph->v, i));
        note_changes(&worst, &now, step * DT);
    }
    record_changes(trial, &worst);
    compare_with_ideal(trial, sph, &body, &cloud);
    pmv_sph_free(sph);
    pmv_cloud_release(&cloud);
}

static const pmv_experiment blob = {
    .name = "blob",
    .about = "1000 steps to t = 0.5, with a sound speed of 15 and H = 2.6 dx. The particles' "
             "volumes V vary irregularly by up to 5%.",
    .problem = &pmv_problem_spinning_blob,
    .vary = PMV_VARY(PMV_EVERY("scheme"), {"kernel", .admits = pmv_kernel_is_finite},
                     PMV_EACH("dim", "2", "3")),
    .quick =
        PMV_NAMES("kernel=wendland dim=2 scheme!=corrected", "kernel=wendland density=continuity"),
    .full =
        PMV_NAMES("density=continuity|diffused", "density=summed kernel!=spiky", "kernel=wendland"),
    .ladder = {"V", .quick = {1. / 32, 1. / 64, 1. / 128},
               .full = {1. / 128, 1. / 256, 1. / 512, 1. / 1024}},
    .parameters = {{"nu", "kinematic viscosity, for Morris's force", 0.01, 0, 0.1}},
    .measure = stretch,
    .quantities = PMV_QUANTITIES(
        CONSERVED_QUANTITIES,
        {"shape", "l2",
         .about = "The second moments against those of an ideal fluid, over their change."}),
    .expect = PMV_EXPECT(
        {"mass", TO_ROUND_OFF}, {"momentum|centre", "scheme!=corrected", TO_ROUND_OFF},
        {"angular-momentum", "viscosity=artificial", TO_ROUND_OFF},
        {"angular-momentum", "scheme=mueller",
         "its viscous force is not central, and brakes as Morris's does",
         .value = PMV_BETWEEN(0.01, 0.04), .known_limit = true},
        {"angular-momentum", "viscosity=morris dim=2",
         "Morris's force is not central, and brakes a free disc by 4 nu t/R^2",
         .value = PMV_NEAR(0.02, 0.3), .known_limit = true},
        {"angular-momentum", "viscosity=morris dim=3",
         "Morris's force is not central, and brakes a free ball by 5 nu t/R^2",
         .value = PMV_NEAR(0.025, 0.35), .known_limit = true},
        {"shape", "scheme!=corrected", "a summed density leaves the outer layer without pressure",
         .value = PMV_AT_MOST(0.15)},
        {"shape", "density=continuity|diffused",
         "a fluid without pressure errs by over 0.2, and one at rest by 1",
         .value = PMV_AT_MOST(0.06)}),
    .picture = {"distance from the ideal flow", "dim=2 kernel=wendland density=continuity", 2},
};

const pmv_study sph_momentum = {
    .name = "sph/momentum",
    .about = "A free blob of fluid keeps its mass and momentum, and under central forces its "
             "angular momentum.",
    .citation = "Monaghan 2005, Smoothed particle hydrodynamics",
    .experiments = {&blob},
    .formula = "\\frac{d}{dt} \\sum m = 0, \\quad \\frac{d}{dt} \\sum m \\mathbf{v} = 0, \\quad "
               "\\frac{d}{dt} \\sum m\\, \\mathbf{x} \\times \\mathbf{v} = 0",
};
