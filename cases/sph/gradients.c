#include "cases/sph/all_pairs.h"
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
    pmv_sph *sph = fluid_within(trial, &scene, NULL, &cloud);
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
    pmv_sph_free(sph);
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

/* Of Wendland's kernel, f = (1 - q)^4 (1 + 4q). */
static double wendland(double q) {
    return pow(fmax(0, 1 - q), 4) * (1 + 4 * q);
}

static pmv_vec published_shift(const pmv_sph *sph, size_t i) {
    int dim = sph->scene.dim;
    double H = sph->scene.support, height = 3.5 * dim / (M_PI * pmv_cube(dim, H));
    pmv_vec sum = {0};
    for (size_t j = 0; j < sph->count; j++) {
        pmv_vec X = pmv_sph_position(sph, j) - pmv_sph_position(sph, i);
        double q = pmv_norm(X) / H,
               crowding = wendland(q) / wendland(sph->scene.lattice.spacing / H);
        sum += (1 + 0.2 * pow(crowding, 4)) * sph->volume[j] * height * 20 *
               pow(fmax(0, 1 - q), 3) / (H * H) * X;
    }
    return -H * sum;
}

static const pmv_matrix STRAIN = {{{0.03, -0.05, 0.02}, {0.04, 0.01, -0.03}, {-0.02, 0.05, 0.02}}};

static pmv_vec strained(int dim, pmv_vec x) {
    double image[3];
    pmv_matrix_apply(STRAIN, PMV_COORDINATES(x), image);
    return pmv_vec_of(image) * (pmv_vec){1, 1, dim - 2};
}

/* Velocity and pressure are linear; the density follows by Tait's law, with c0 = 10. */
static pmv_sph *linear_flow(pmv_trial *trial, double shifting) {
    int dim = pmv_dim(trial);
    double dx = trial->h;
    pmv_sph_scene scene = plain_fluid(dim, dx, 2.6);
    scene.nu = 0.3 * dx;
    scene.scheme =
        with_value(with_value(pmv_with_presets(&pmv_scheme_corrected.method), "shifting", shifting),
                   "alpha", 0);
    pmv_cloud cloud = box_cloud(dim, 5 * dx, dx);
    pmv_cloud_jitter(&cloud, 0.15 * dx, trial->random);
    pmv_sph *sph = fluid_within(trial, &scene, NULL, &cloud);
    for (size_t i = 0; i < sph->count; i++) {
        pmv_vec x = pmv_sph_position(sph, i) / dx;
        pmv_vec_put(dim, sph->v, i, strained(dim, x) + (pmv_vec){0.7});
        sph->rho[i] = pow(1 + 0.07 * (6 + pmv_dot(SLOPE, x)), 1. / 7);
    }
    pmv_survived(trial, pmv_sph_advance(sph, 0.01 * dx, 0));
    return sph;
}

static void compare_shifts(pmv_trial *trial) {
    int dim = pmv_dim(trial);
    double dx = trial->h, shifting = pmv_is(trial, "strength=capped") ? 4 : 0.5, speed = 0;
    double shift = 0, force = 0, rate = 0,
           divergence = STRAIN.at[0][0] + STRAIN.at[1][1] + (dim - 2) * STRAIN.at[2][2];
    pmv_sph *sph = linear_flow(trial, shifting);
    pmv_vec slope = SLOPE * (pmv_vec){1, 1, dim - 2};
    for (size_t i = 0; i < sph->count; i++)
        speed = fmax(speed, pmv_norm(pmv_sph_velocity(sph, i)));
    for (size_t i = 0; i < sph->count; i++) {
        pmv_vec x = pmv_sph_position(sph, i);
        if (fmax(fabs(x[0]), fmax(fabs(x[1]), fabs(x[2]))) > 3 * dx)
            continue;
        pmv_vec exact = shifting * published_shift(sph, i);
        exact *= speed * fmin(1, 0.5 / pmv_norm(exact));
        double rho = sph->rho[i];
        shift = pmv_worse(shift, pmv_norm(pmv_vec_at(dim, sph->shift, i) - exact));
        force = pmv_worse(force, pmv_norm(dx * pmv_vec_at(dim, sph->acceleration, i) + slope / rho -
                                          strained(dim, exact)));
        rate = pmv_worse(rate, fabs(dx * sph->density_rate[i] + rho * divergence -
                                    pmv_dot(exact, slope) / (100 * pow(rho, 6))));
    }
    pmv_record(trial, "shift", "max", shift);
    pmv_record(trial, "force", "max", force);
    pmv_record(trial, "density-rate", "max", rate);
    pmv_sph_free(sph);
}

static const pmv_experiment shifts = {
    .name = "shifts",
    .about = "A viscous, jittered block has a linear velocity and pressure. Its shift s is that of "
             "Sun et al. 2017, -U H sum (1 + 0.2 (W/W(dx))^4) V grad W, summed here over all pairs "
             "and capped at U/2.",
    .vary = PMV_VARY(PMV_EACH("strength", "gentle", "capped"), PMV_EACH("dim", "2", "3")),
    .ladder = {"dx", .quick = {1e3, 1e-4}},
    .measure = compare_shifts,
    .quantities = PMV_QUANTITIES(
        {"shift", "max", .about = "Its error, two layers below the surface and deeper."},
        {"force", "max", .about = "Against (s . grad) v - grad p / rho, times dx."},
        {"density-rate", "max", .about = "Against s . grad rho - rho div v, times dx."}),
    .expect = PMV_EXPECT({"shift|force|density-rate", NULL,
                          "linear fields have exact gradients, and do not diffuse",
                          .value = PMV_AT_MOST(1e-12), .every_level = true}),
};

#define BORDERS "slit", "floor", "waterline", "suction", "lopsided"
enum { SLIT, FLOOR, WATERLINE, SUCTION, LOPSIDED };

static size_t first_created(const pmv_sph *sph) {
    size_t i = 0;
    while (sph->id[i] != 0)
        i++;
    return i;
}

/* The fluid below particle i shrinks, until its closure is so much over H. */
static void unbalance(pmv_sph *sph, size_t i, double size) {
    double level = sph->x[1][i] - sph->scene.lattice.spacing / 2, below = 0;
    FOR_CONTACTS (c, sph, &sph->smoothing, i, sph->count)
        below -= fmin(0, c.gradient[1]) * sph->scene.support;
    for (size_t j = 0; j < sph->count; j++)
        sph->volume[j] *= 1 - (sph->x[1][j] < level) * size / below;
}

/* Of the middle particle of a layer. The size is the distance to the next layer below or to the
 * floor, over dx; or, on the floor, the size of its pressure, over dx |grad p|, or of its closure.
 */
static double excess_force(pmv_trial *trial, int border, double size) {
    int dim = pmv_dim(trial);
    double dx = trial->h, level = border >= WATERLINE ? 0.5 : size;
    pmv_sph_scene scene = plain_fluid(dim, dx, 3.6);
    scene.scheme = pmv_with_presets(&pmv_scheme_corrected.method);
    scene.wall = pmv_with_presets(&pmv_wall_none.method);
    const pmv_vec probe = {0, (level - 20) * dx}, slope = {0.3 / dx};
    pmv_cloud cloud = {.dim = dim};
    for (int n = 0; n < (dim == 2 ? 81 : 729); n++) {
        const int at[3] = {(n + 4) % 9 - 4, (n / 9 + 4) % 9 - 4, (n / 81 + 4) % 9 - 4};
        pmv_vec x = {at[0], at[1] < 0 && border == SLIT ? at[1] + 1 - size : at[1], at[2]};
        if (at[1] >= 0 || border == SLIT || border == LOPSIDED)
            pmv_cloud_add(&cloud, PMV_COORDINATES(probe + dx * x), pmv_cube(dim, dx));
    }
    pmv_sph *sph =
        fluid_within(trial, &scene, border == SLIT ? NULL : box_walls(dim, 20 * dx), &cloud);
    pmv_sph_find_neighbours(sph, 0);
    double pressure = border < WATERLINE ? 20 : 0.3 * (border == SUCTION ? -size : size);
    size_t middle = first_created(sph);
    if (border == LOPSIDED)
        unbalance(sph, middle, size);
    for (size_t i = 0; i < sph->count; i++)
        sph->p[i] = pressure + slope[0] * sph->x[0][i];
    pmv_scheme_of(sph)->accelerate(sph);
    double excess = pmv_norm(pmv_vec_at(dim, sph->acceleration, middle) + slope) / slope[0];
    pmv_sph_free(sph);
    return excess;
}

static void tell_borders(pmv_trial *trial) {
    static const double HELD[] = {2.2, 2.65, 1.05, 1.05, 0.35},
                        FREED[] = {2.3, 2.75, 0.95, 0.95, 0.45};
    int border = pmv_which(trial, "border", PMV_NAMES(BORDERS));
    pmv_record(trial, "false", "count", !(excess_force(trial, border, HELD[border]) <= 1e-9));
    pmv_record(trial, "missed", "count", !(excess_force(trial, border, FREED[border]) > 1e-9));
}

static const pmv_experiment borders = {
    .name = "borders",
    .about = "A layer is a free surface if the next is over 2.25 dx away, or a floor over 2.7 dx. "
             "On the floor it is one if its pressure, of either sign, runs out within a spacing, "
             "and its closure exceeds 0.4/H. Each is tried 0.05 to either side.",
    .vary = PMV_VARY(PMV_EACH("border", BORDERS), PMV_EACH("dim", "2", "3")),
    .ladder = {"dx", .quick = {1e3, 1e-4}},
    .measure = tell_borders,
    .quantities = PMV_QUANTITIES(
        {"false", "count", .about = "One if a layer that is held feels more than its gradient."},
        {"missed", "count", .about = "One if a free surface does not."}),
    .expect = PMV_EXPECT({"false|missed", .value = PMV_AT_MOST(0), .every_level = true}),
};

const pmv_study sph_gradients = {
    .name = "sph/gradients",
    .about =
        "The corrected scheme finds a linear pressure's gradient, and tells a free surface from "
        "a vacancy. Its particles shift as published.",
    .citation = "Randles and Libersky 1996, Smoothed particle hydrodynamics: some recent "
                "improvements and applications",
    .experiments = {&linear, &shifts, &borders},
    .formula = "\\nabla p_i = \\Big(\\sum_j V_j\\, \\nabla W_{ij}\\, \\mathbf{X}_{ij}^T\\Big)^{-1} "
               "\\sum_j V_j\\, (p_j - p_i)\\, \\nabla W_{ij}",
};
