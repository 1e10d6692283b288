#include "cases/sph/plain_fluid.h"

static const pmv_vec SLOPE = {0.3, -0.5, 0.4};

/* A jittered sheet, or a block of 9 a side without its middle particle. */
static pmv_cloud layout(pmv_trial *trial, int dim) {
    pmv_cloud cloud = {.dim = dim};
    bool sheet = pmv_is(trial, "shape=sheet");
    for (int n = 0; n < (dim == 2 ? 81 : 729); n++) {
        const int at[3] = {n % 9 - 4, n / 9 % 9 - 4, (n / 81 - 4) * (dim - 2)};
        if (sheet ? at[0] == 0 : at[0] || at[1] || at[2])
            pmv_cloud_add(&cloud, (double[]){at[0] * trial->h, at[1] * trial->h, at[2] * trial->h},
                          pmv_cube(dim, trial->h));
    }
    pmv_cloud_jitter(&cloud, (sheet ? 0.05 : 0) * trial->h, trial->random);
    return cloud;
}

static void measure(pmv_trial *trial) {
    int dim = pmv_dim(trial);
    double dx = trial->h, gradient = 0, size = 0, inner = 0, outward = INFINITY;
    pmv_sph_scene scene = plain_fluid(dim, dx, 3.6);
    scene.scheme = pmv_with_presets(&pmv_scheme_corrected.method);
    pmv_cloud cloud = layout(trial, dim);
    pmv_sph *sph = pmv_fluid_of(&scene, &cloud);
    pmv_sph_find_neighbours(sph, 0);
    pmv_vec slope = SLOPE * (pmv_vec){1, 1, dim - 2} / dx;
    for (size_t i = 0; i < sph->count; i++)
        sph->p[i] = 20 + pmv_dot(slope, pmv_sph_position(sph, i));
    pmv_scheme_of(sph)->accelerate(sph);
    for (size_t i = 0; i < sph->count; i++) {
        pmv_vec x = pmv_sph_position(sph, i), found = pmv_vec_at(dim, sph->pressure_gradient, i),
                excess = pmv_vec_at(dim, sph->acceleration, i) + slope;
        if (fabs(x[0] * x[1] * x[2]) < 60 * pmv_cube(3, dx))
            gradient = pmv_worse(gradient, pmv_norm(found - slope));
        size = pmv_worse(size, pmv_norm(found));
        if (fmax(fabs(x[0]), fmax(fabs(x[1]), fabs(x[2]))) < 3.5 * dx)
            inner = pmv_worse(inner, pmv_norm(excess));
        else
            outward = -pmv_worse(-outward, -pmv_dot(excess, pmv_unit(x)));
    }
    pmv_record(trial, "gradient", "max", gradient / pmv_norm(slope));
    pmv_record(trial, "size", "max", size / pmv_norm(slope));
    pmv_record(trial, "inner-force", "max", inner / pmv_norm(slope));
    pmv_record(trial, "outer-force", "least", outward * dx / 20);
    trial->particles = sph->count;
    pmv_sph_free(sph);
    pmv_cloud_release(&cloud);
}

static const pmv_experiment linear = {
    .name = "linear",
    .about =
        "A positive pressure varies linearly through a block that lacks its middle particle, "
        "or along a jittered sheet of one layer, in very small and very large units. H = 3.6 dx.",
    .vary = PMV_VARY(PMV_EACH("shape", "block", "sheet"), PMV_EACH("dim", "2", "3")),
    .ladder = {"dx", .quick = {1e3, 1, 1e-4}},
    .measure = measure,
    .quantities = PMV_QUANTITIES(
        {"gradient", "max",
         "Its error, at the faces too, and where two meet. Where three meet, a support is as empty "
         "as in spray.",
         .where = "shape=block"},
        {"inner-force", "max", "Its error below the outermost layer, and round the vacancy.",
         .where = "shape=block"},
        {"outer-force", "least", "Outwards on that layer, beyond the gradient's, over p/dx.",
         "shape=block", .not_an_error = true},
        {"size", "max", "Of the gradient, over the true one.", "shape=sheet",
         .not_an_error = true}),
    .expect =
        PMV_EXPECT({"gradient|inner-force", NULL, "renormalised sums are exact for linear fields",
                    .value = PMV_AT_MOST(1e-11), .every_level = true},
                   {"outer-force", NULL, "the pressure must fall to zero, over between dx/4 and H",
                    .value = PMV_BETWEEN(1 / 3.6, 4), .every_level = true},
                   {"size", NULL,
                    "a sheet's sums are not renormalised, and its moment is 1.5 dx/H = 0.42 along "
                    "itself, where 0.85 to 0.9 of the gradient lies",
                    .value = PMV_NEAR(0.37, 0.15), .every_level = true}),
};

const pmv_study sph_gradients = {
    .name = "sph/gradients",
    .about =
        "The corrected scheme finds a linear pressure's gradient, and tells a free surface from "
        "a vacancy.",
    .citation = "Randles and Libersky 1996, Smoothed particle hydrodynamics: some recent "
                "improvements and applications",
    .experiments = {&linear},
    .formula = "\\nabla p_i = \\Big(\\sum_j V_j\\, \\nabla W_{ij}\\, \\mathbf{X}_{ij}^T\\Big)^{-1} "
               "\\sum_j V_j\\, (p_j - p_i)\\, \\nabla W_{ij}",
};
