#include "cases/mpm/strained_body.h"
#include "core/builtin.h"

static const pmv_experiment gradient = {
    .name = "gradient",
    .about = "A block of disordered particles, each with its own F. The grid's force is minus the "
             "gradient of the strain energy in the nodes' positions, and the implicit integrators "
             "have its derivative.",
    .vary = PMV_VARY(PMV_EVERY("material"), PMV_EVERY("spline"), DIMENSIONS),
    ENERGY_DERIVATIVES,
};

/* The centres of a lattice's cells in a box about the origin; with `shift` = 0, their corners. */
static pmv_cloud lattice(int dim, int across, double dx, double shift) {
    pmv_cloud cloud = {.dim = dim};
    for (int n = 0; n < (int)pmv_cube(dim, across); n++) {
        const int at[3] = {n % across, n / across % across, n / (across * across)};
        double x[3];
        for (int d = 0; d < 3; d++)
            x[d] = d < dim ? (at[d] + shift - across / 2.0) * dx : 0;
        pmv_cloud_add(&cloud, x, pmv_cube(dim, dx));
    }
    return cloud;
}

/* The cardinal B-spline on `width` cells, by truncated powers. */
static double cardinal(int width, double x) {
    double sum = 0, term = 1 / tgamma(width);
    for (int k = 0; k <= width; term *= -(double)(width - k) / (k + 1), k++)
        sum += term * pow(fmax(0, width / 2.0 - fabs(x) - k), width - 1);
    return sum;
}

static double weight(const pmv_mpm *mpm, size_t node, size_t p) {
    pmv_vec x;
    double w = 1;
    pmv_grid_position(&mpm->grid, node, &x);
    for (int d = 0; d < mpm->scene.dim && w > 0; d++)
        w *= cardinal(mpm->scene.spline->width, (mpm->x[d][p] - x[d]) / mpm->scene.h);
    return w;
}

/* Row i of m_ij = sum m_p w_ip w_jp adds up to sum m_p w_ip (sum_j w_jp). */
static void lump(pmv_trial *trial) {
    pmv_mpm_scene scene = plain_scene(trial, trial->h, 2 * trial->h);
    pmv_cloud cloud = lattice(scene.dim, 2, trial->h, 0.5);
    pmv_cloud_jitter(&cloud, trial->h / 2, trial->random);
    pmv_mpm *mpm = pmv_solid_of(&scene, &cloud);
    pmv_survived(trial, pmv_mpm_advance(mpm, 0, 0));
    const pmv_grid *grid = &mpm->grid;
    double columns[8] = {0}, worst = 0;
    for (int pass = 0; pass < 2; pass++)
        for (size_t n = 0; n < grid->row_count * PMV_BLOCK; n++) {
            size_t node = grid->rows[n / PMV_BLOCK] + n % PMV_BLOCK;
            double row = 0;
            for (size_t p = 0; p < mpm->count; p++)
                *(pass ? &row : &columns[p]) +=
                    weight(mpm, node, p) * (pass ? mpm->m[p] * columns[p] : 1);
            worst = pass ? pmv_worse(worst,
                                     fabs(grid->filling.momentum[node][PMV_MASS] - row) / mpm->m[0])
                         : 0;
        }
    trial->particles = mpm->count;
    pmv_record(trial, "mass", "max", worst);
    pmv_mpm_free(mpm);
    pmv_cloud_release(&cloud);
}

static const pmv_experiment lumping = {
    .name = "lumping",
    .about = "Each node's mass is the row sum of the full mass matrix, which is built here from "
             "B-splines in truncated powers.",
    .vary = PMV_VARY(PMV_EACH("spline", "linear", "quadratic", "cubic"), DIMENSIONS),
    .ladder = {"h", .quick = {3, 0.01}},
    .measure = lump,
    .quantities =
        PMV_QUANTITIES({"mass", "max", .about = "The difference, over a particle's mass."}),
    .expect = PMV_EXPECT({"mass", EXACTLY(1e-12)}),
};

/* A lattice of h/4 is stretched to h/2 along x, and the like across, by prescribed steps. */
static void estimate_volumes(pmv_trial *trial) {
    enum { ACROSS = 16, STEPS = 8 };
    double h = trial->h;
    pmv_mpm_scene scene = plain_scene(trial, h, 5 * h);
    int dim = scene.dim;
    scene.bodies->substance.young = h * h; /* so that its waves keep within the step */
    pmv_matrix swelling =
        pmv_matrix_sum((pmv_matrix){0}, STEPS * (pow(2, 1. / STEPS) - 1), PMV_IDENTITY);
    swelling.at[2][2] *= dim == 3;
    scene.colliders = PRESCRIBED(move_affinely, &swelling);
    pmv_cloud cloud = lattice(dim, ACROSS, h / 4, 0.5);
    pmv_mpm *mpm = pmv_solid_of(&scene, &cloud);
    if (pmv_survived(trial, pmv_mpm_advance(mpm, 1. / STEPS, STEPS)))
        pmv_survived(trial, pmv_mpm_advance(mpm, 0, 0));
    pmv_norms inside = {0}, face = {0};
    for (size_t p = 0; p < mpm->count; p++) {
        double ratio = mpm->volume[p] * pmv_matrix_determinant(dim, pmv_matrix_at(dim, mpm->F, p)) *
                       pmv_plastic_volume(mpm, p) / pmv_cube(dim, h / 2);
        pmv_vec x = pmv_vec_at(dim, mpm->x, p) / h;
        if (fmax(fabs(x[1]), fabs(x[2])) > 0.5)
            continue;
        if (fabs(x[0]) < 0.5 || x[0] > 3.5)
            pmv_norms_add(x[0] > 3.5 ? &face : &inside, 1, ratio - 1, 1);
    }
    trial->particles = mpm->count;
    pmv_record(trial, "inside", "max", pmv_largest(&inside));
    pmv_record(trial, "face", "max", pmv_largest(&face));
    pmv_mpm_free(mpm);
    pmv_cloud_release(&cloud);
}

#define SWOLLEN(spline, density)                                                                   \
    {                                                                                              \
        "face", "volume=density spline=" spline,                                                   \
            "the nodes at and beyond the face are partly empty",                                   \
            .value = PMV_NEAR(1 / (density)-1, 1e-9), .known_limit = true                          \
    }

/* At h/4 from the face: the sum over nodes of the particle's weight times the node's share of mass.
 */
static const pmv_experiment volumes = {
    .name = "volume",
    .about = "A lattice swells to twice its size, and ends with two particles to a cell along each "
             "axis.",
    .vary = PMV_VARY(PMV_EVERY("volume"), PMV_EACH("spline", "linear", "quadratic"),
                     PMV_EACH("material", "neo-hookean", "snow"), DIMENSIONS),
    .ladder = {"h", .quick = {1, 0.03}},
    .measure = estimate_volumes,
    .quantities = PMV_QUANTITIES(
        {"inside", "max", .about = "The relative error of the volume, in the middle."},
        {"face", "max", .about = "The same in the middle of a face."}),
    .expect =
        PMV_EXPECT({"inside", EXACTLY(1e-12)}, {"face", "volume=deformation", EXACTLY(1e-12)},
                   SWOLLEN("linear", 0.25 + 0.75 / 2),
                   SWOLLEN("quadratic", (9. / 32) * (63. / 64) + (22. / 32) / 2 + (1. / 32) / 64)),
};

/* After n steps of symplectic Euler, v = v0 + n dt g and x = x0 + n dt v0 + n (n + 1) dt^2 g / 2.
 */
static void move_rigidly(pmv_trial *trial) {
    enum { STEPS = 24 };
    const double h = trial->h, dt = h / 64;
    bool falling = pmv_is(trial, "motion=falling"), periodic = pmv_is(trial, "motion=periodic");
    pmv_mpm_scene scene = plain_scene(trial, h, (periodic ? 2 : 12) * h);
    int dim = scene.dim;
    pmv_vec v = falling ? (pmv_vec){3, 5, 2. * (dim - 2)} : (pmv_vec){periodic ? -16 : 16};
    scene.gravity = (falling / h) * (pmv_vec){-12, -30, 7. * (dim - 2)};
    scene.ends[0][0] = scene.ends[0][1] = periodic ? PMV_PERIODIC : PMV_OPEN;
    pmv_cloud cloud = lattice(dim, 4, h / 2, 0);
    if (falling)
        pmv_cloud_jitter(&cloud, h / 4, trial->random);
    for (size_t p = 0; p < cloud.count; p++)
        memcpy(cloud.points[p].v, PMV_COORDINATES(v), sizeof cloud.points->v);
    pmv_mpm *mpm = pmv_solid_of(&scene, &cloud);
    pmv_survived(trial, pmv_mpm_advance(mpm, dt, STEPS));
    pmv_vec way = STEPS * dt * (v + (STEPS + 1) * dt / 2 * scene.gravity);
    pmv_matrix *cauchy = g_new(pmv_matrix, mpm->count);
    pmv_mpm_strain(mpm, (double(*)[3][3])cauchy, NULL);
    double position = 0, stress = 0;
    for (size_t p = 0; p < mpm->count; p++) {
        pmv_vec error = pmv_vec_at(dim, mpm->x, p) - pmv_vec_of(cloud.points[mpm->id[p]].x) - way;
        error[0] = periodic ? PMV_SHORTEST(error[0], 4 * h) : error[0];
        position = pmv_worse(position, pmv_norm(error) / pmv_norm(way));
        stress = pmv_worse(stress, pmv_matrix_norm(dim, cauchy[p]));
    }
    trial->particles = mpm->count;
    pmv_record(trial, "position", "max", position);
    pmv_record(trial, "stress", "max", stress);
    g_free(cauchy);
    pmv_mpm_free(mpm);
    pmv_cloud_release(&cloud);
}

static const pmv_experiment rigid = {
    .name = "rigid",
    .about = "A block falls freely; or it glides along the grid with particles on cell edges and "
             "nodes, in the open or through periodic faces.",
    .vary = PMV_VARY(PMV_EVERY("transfer"), PMV_EVERY("spline"),
                     PMV_EACH("motion", "falling", "gliding", "periodic"), PMV_EVERY("integrator"),
                     DIMENSIONS),
    .quick = PMV_NAMES("integrator=explicit dim=2", "transfer=apic integrator=explicit",
                       "transfer=flip spline=linear dim=2"),
    .ladder = {"h", .quick = {1, 1. / 64}},
    .measure = move_rigidly,
    .quantities = PMV_QUANTITIES(
        {"position", "max", .about = "Against the exact sum of the steps, over the way come."},
        {"stress", "max", .about = "Over Young's modulus."}),
    .expect = PMV_EXPECT({"position|stress", EXACTLY(1e-12)}),
};

static void push_harder(const void *context, size_t particle, double time, pmv_vec *acceleration) {
    (void)context, (void)particle;
    *acceleration = (pmv_vec){time};
}

/* Steps 1 to n, whose forces act at the share beta of each, give dt^2 n ((n - 1)/2 + beta). */
static void time_loads(pmv_trial *trial) {
    enum { STEPS = 6 };
    double dt = trial->h, beta = pmv_is(trial, "integrator=explicit")        ? 0
                                 : pmv_is(trial, "integrator=semi-implicit") ? 0.25
                                                                             : 1;
    pmv_cloud cloud = pmv_cloud_ball(2, 1, 0.25);
    pmv_mpm_scene scene = {
        2,
        0.5,
        pmv_box_about_origin(2, 3),
        &pmv_spline_quadratic,
        pmv_pick(trial, "transfer"),
        &pmv_update_euler,
        .bodies = {{.substance = {pmv_with_presets(&pmv_material_neo_hookean.method), 1, 0.3}}},
        .integrator = pmv_pick(trial, "integrator"),
        .push = push_harder};
    pmv_mpm *mpm = pmv_solid_of(&scene, &cloud);
    pmv_survived(trial, pmv_mpm_advance(mpm, dt, STEPS));
    double error = 0;
    for (size_t p = 0; p < mpm->count; p++)
        error = pmv_worse(error,
                          fabs(mpm->v[0][p] / (dt * dt * STEPS * ((STEPS - 1) / 2. + beta)) - 1));
    pmv_record(trial, "velocity", "max", error);
    trial->particles = mpm->count;
    pmv_mpm_free(mpm);
    pmv_cloud_release(&cloud);
}

static const pmv_experiment loads = {
    .name = "loads",
    .about = "A free disc is pushed in proportion to the time. Each integrator must take the push "
             "at the moment of the step at which its forces act.",
    .presets = "beta=0.25",
    .vary = PMV_VARY(PMV_EVERY("integrator"), PMV_EACH("transfer", "apic", "flip")),
    .ladder = {"dt", .quick = {0.1}},
    .measure = time_loads,
    .quantities =
        PMV_QUANTITIES({"velocity", "max", .about = "Against the exact sum of the steps."}),
    .expect = PMV_EXPECT({"velocity", EXACTLY(1e-12)}),
};

const pmv_study mpm_forces = {
    .name = "mpm/forces",
    .about = "Grid forces are the gradient of the energy, masses and volumes are what they should "
             "be, and rigid motion makes no stress.",
    .citation = PMV_COURSE,
    .experiments = {&gradient, &lumping, &volumes, &rigid, &loads},
    .formula = "\\mathbf{f}_i = -\\frac{\\partial e}{\\partial \\mathbf{x}_i} = -\\sum_p V_p^0 P_p "
               "F_p^T \\nabla w_{ip}, \\quad m_i = \\sum_p w_{ip} m_p",
};
