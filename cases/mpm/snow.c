#include "cases/mpm/solid_measures.h"

/* Snow on a grid whose velocity is prescribed. With the exponential update the whole deformation is
 * exact. */
typedef struct {
    pmv_mpm *mpm;
    pmv_matrix gradient;
    pmv_collider hold[2];
    double least, most; /* of the elastic stretches */
} press;

static void start(pmv_trial *trial, press *p) {
    pmv_mpm_scene scene = plain_scene(trial, 1, 2);
    p->hold[0] = *PRESCRIBED(move_affinely, &p->gradient);
    scene.colliders = p->hold;
    scene.update = &pmv_update_exponential;
    scene.bodies->substance.young = 1e-3;
    pmv_cloud cloud = pmv_cloud_ball(scene.dim, 0.3, 0.25);
    p->mpm = pmv_solid_of(&scene, &cloud);
    p->least = 1 - pmv_number(trial, "compression");
    p->most = 1 + pmv_number(trial, "stretch");
    trial->particles = cloud.count;
    pmv_cloud_release(&cloud);
}

static pmv_matrix along(int dim, double stretch, double across) {
    return pmv_tilted(dim, (pmv_matrix){{{stretch}, {0, across}, {0, 0, across}}});
}

/* Goes from one stretch to the next in the time 1. */
static bool stretch_by(pmv_trial *trial, press *p, double factor) {
    p->gradient = along(pmv_dim(trial), log(factor), 0);
    return pmv_survived(trial, pmv_mpm_advance(p->mpm, trial->h, lround(1 / trial->h)));
}

/* While the stretch moves one way, its elastic part follows it as far as its limit. */
static void stretch_and_return(pmv_trial *trial) {
    static const double PATHS[][2] = {
        {1.005, 0.99}, {1.3, 1.5}, {0.9, 0.8}, {0.8, 0.81}, {1.2, 0.85}};
    const double *path = PATHS[pmv_which(
        trial, "path", PMV_NAMES("elastic", "pulled", "packed", "unloaded", "reversed"))];
    int dim = pmv_dim(trial);
    press p = {0};
    start(trial, &p);
    double whole = 1, elastic = 1, worst[3] = {0};
    pmv_matrix *cauchy = g_new(pmv_matrix, p.mpm->count);
    for (int leg = 0; leg < 2 && stretch_by(trial, &p, path[leg] / whole); leg++) {
        elastic = fmin(p.most, fmax(p.least, elastic * path[leg] / whole));
        whole = path[leg];
        double plastic = whole / elastic,
               young = 1e-3 * exp(pmv_number(trial, "hardening") * (1 - plastic));
        pmv_elasticity hardened = pmv_elasticity_of(dim, PMV_FIXED_COROTATED, young, 0.3);
        pmv_matrix exact = pmv_respond(&hardened, along(dim, elastic, 1)).cauchy;
        pmv_mpm_strain(p.mpm, (double(*)[3][3])cauchy, NULL);
        for (size_t n = 0; n < p.mpm->count; n++) {
            worst[0] = pmv_worse(worst[0], fabs(pmv_plastic_volume(p.mpm, n) / plastic - 1));
            worst[1] = pmv_worse(worst[1], pmv_matrix_distance(dim, pmv_matrix_at(dim, p.mpm->F, n),
                                                               along(dim, elastic, 1)));
            worst[2] = pmv_worse(
                worst[2], pmv_matrix_distance(
                              dim, pmv_matrix_sum((pmv_matrix){0}, plastic, cauchy[n]), exact) /
                              young);
        }
    }
    for (int n = 0; n < 3; n++)
        pmv_record(trial, PMV_NAMES("J_P", "F_E", "stress")[n], "max", worst[n]);
    g_free(cauchy);
    pmv_mpm_free(p.mpm);
}

static bool is_snow(const pmv_method *material) {
    return material == &pmv_material_snow.method;
}

static const pmv_experiment uniaxial = {
    .name = "uniaxial",
    .about = "Snow is stretched along one direction in two legs, through the solver's step: within "
             "its elastic range, past either end of it, and back.",
    .vary = PMV_VARY(PMV_EACH("path", "elastic", "pulled", "packed", "unloaded", "reversed"),
                     {"material", .admits = is_snow}, DIMENSIONS),
    .ladder = {"dt", .quick = {1, 1. / 7, 1. / 50}},
    .measure = stretch_and_return,
    .quantities = PMV_QUANTITIES(
        {"J_P", "max", .about = "Against the stretch over its elastic part."},
        {"F_E", "max", .about = "Against the stretch, clamped to 1 - theta_c and 1 + theta_s."},
        {"stress", "max",
         .about = "Against fixed corotated elasticity with E exp(xi (1 - J_P)), over that E."}),
    .expect = PMV_EXPECT({"J_P|F_E|stress", EXACTLY(1e-12), .any_parameters = true}),
};

/* Euler's update is used here, so that the product of the increments is known. */
static void knead(pmv_trial *trial) {
    int dim = pmv_dim(trial);
    press p = {0};
    start(trial, &p);
    p.mpm->scene.update = &pmv_update_euler;
    pmv_matrix whole = PMV_IDENTITY;
    double worst[3] = {0};
    for (int step = 0; step < 20; step++) {
        p.gradient = random_matrix(trial, dim, 1);
        pmv_matrix increment = pmv_matrix_sum(PMV_IDENTITY, trial->h, p.gradient),
                   tried = pmv_matrix_product(increment, pmv_matrix_at(dim, p.mpm->F, 0));
        if (!pmv_survived(trial, pmv_mpm_advance(p.mpm, trial->h, 1)))
            break;
        whole = pmv_matrix_product(increment, whole);
        pmv_matrix elastic = pmv_matrix_at(dim, p.mpm->F, 0);
        double found[3], wanted[3];
        worst[0] = pmv_worse(
            worst[0],
            pmv_matrix_distance(
                dim, pmv_matrix_product(elastic, pmv_matrix_at(dim, p.mpm->plastic, 0)), whole));
        worst[1] = pmv_worse(worst[1], pmv_matrix_distance(dim, pmv_stretches(dim, elastic, found),
                                                           pmv_stretches(dim, tried, wanted)));
        for (int d = 0; d < dim; d++)
            worst[2] = pmv_worse(worst[2], fabs(found[d] - fmin(p.most, fmax(p.least, wanted[d]))));
    }
    for (int n = 0; n < 3; n++)
        pmv_record(trial, PMV_NAMES("product", "rotation", "clamp")[n], "max", worst[n]);
    pmv_mpm_free(p.mpm);
}

static const pmv_experiment kneading = {
    .name = "kneading",
    .about = "Twenty steps, each with another random velocity gradient, so that nothing commutes.",
    .vary = PMV_VARY({"material", .admits = is_snow}, DIMENSIONS),
    .ladder = {"dt", .quick = {0.04, 0.01, 0.003}},
    .measure = knead,
    .quantities = PMV_QUANTITIES(
        {"product", "max", .about = "F_E F_P against the whole deformation."},
        {"rotation", "max",
         .about = "The rotation of F_E against that of the trial F, which flow must not change."},
        {"clamp", "max",
         .about = "The singular values of F_E against those of the trial F, clamped."}),
    .expect = PMV_EXPECT({"product|rotation|clamp", EXACTLY(1e-12), .any_parameters = true}),
};

static void yield_as_published(pmv_trial *trial) {
    pmv_choice snow = pmv_with_presets(&pmv_material_snow.method);
    pmv_tensors F, plastic;
    pmv_set_identity(2, &F);
    pmv_set_identity(2, &plastic);
    F.at[0][0] = pmv_splat(1 - trial->h);
    F.at[1][1] = pmv_splat(1 + trial->h);
    pmv_material_snow.yield(2, snow.values, &F, &plastic);
    pmv_moduli moduli = {pmv_splat(1), pmv_splat(1)};
    pmv_material_snow.harden(2, snow.values, &plastic, &moduli);
    double packing = 1 - (1 - trial->h * trial->h) / (0.975 * 1.0075);
    pmv_record(trial, "presets", "sum",
               fabs(F.at[0][0][0] - 0.975) + fabs(F.at[1][1][0] - 1.0075) +
                   fabs(log(moduli.mu[0]) - 10 * packing));
}

static const pmv_experiment published = {
    .name = "published",
    .about = "Snow that is given no parameters is the paper's reference snow: theta_c = 0.025, "
             "theta_s = 0.0075 and xi = 10.",
    .ladder = {"strain", .quick = {0.5}},
    .measure = yield_as_published,
    .quantities = PMV_QUANTITIES(
        {"presets", "sum", .about = "The errors of both limits and of the hardening."}),
    .expect = PMV_EXPECT({"presets", EXACTLY(1e-12)}),
};

const pmv_study mpm_snow = {
    .name = "mpm/snow",
    .about = "Snow's elastic stretches are clamped, the rest of its deformation is plastic, and it "
             "hardens as it is packed.",
    .citation = "Stomakhin, Schroeder, Chai, Teran and Selle 2013, A material point method for "
                "snow simulation",
    .experiments = {&uniaxial, &kneading, &published},
    .formula = "F = F_E F_P, \\quad 1 - \\theta_c \\le \\sigma_i(F_E) \\le 1 + \\theta_s, \\quad E "
               "= E_0\\, e^{\\xi (1 - J_P)}",
};
