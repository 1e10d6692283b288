#include "cases/studies.h"
#include "core/sph/pairs.h"

#include <gsl/gsl_integration.h>
#include <stdlib.h>

static const pmv_kernel *kernel_of(const pmv_trial *trial) {
    return (const pmv_kernel *)pmv_pick(trial, "kernel").method;
}

typedef struct {
    pmv_smoothing smoothing;
    int power;
} integrand;

static double weighted(double r, void *context) {
    const integrand *f = context;
    return pmv_smooth_at(&f->smoothing, pmv_splat(r)).value[0] * pow(r, f->power);
}

/* The integral of W (r/H)^power over the support, piece by piece between the knots. */
static double moment(const pmv_kernel *kernel, int dim, double support, int power) {
    enum { INTERVALS = 200 };
    integrand f = {pmv_smoothing_of(kernel, dim, support), dim - 1 + power};
    double edges[PMV_MAX_KNOTS + 2] = {0}, sum, error;
    size_t count = 1;
    for (int k = 0; k < PMV_MAX_KNOTS && kernel->knots[k] > 0; k++)
        edges[count++] = kernel->knots[k] * support;
    edges[count++] = support;
    gsl_integration_workspace *space = gsl_integration_workspace_alloc(INTERVALS);
    if (gsl_integration_qagp(&(gsl_function){weighted, &f}, edges, count, 0, 1e-13, INTERVALS,
                             space, &sum, &error))
        sum = NAN;
    gsl_integration_workspace_free(space);
    return (dim == 2 ? 2 : 4) * M_PI * sum / pow(support, power);
}

static void integrate(pmv_trial *trial) {
    int dim = pmv_dim(trial);
    pmv_record(trial, "unity", "abs", fabs(moment(kernel_of(trial), dim, trial->h, 0) - 1));
    pmv_record(trial, "second-moment", "value", moment(kernel_of(trial), dim, trial->h, 2));
}

#define SECOND_MOMENT(variant, exact)                                                              \
    {                                                                                              \
        "second-moment", variant, "integrated in closed form", .value = PMV_WITHIN(exact, 1e-12),  \
                                                               .every_level = true                 \
    }

static const pmv_experiment integral = {
    .name = "integral",
    .about = "Each kernel is integrated by adaptive quadrature, at support radii H of very "
             "different sizes.",
    .vary = PMV_VARY(PMV_EVERY("kernel"), PMV_EACH("dim", "2", "3")),
    .ladder = {"H", .quick = {10, 0.3, 0.004}},
    .measure = integrate,
    .quantities = PMV_QUANTITIES({"unity", "abs", .about = "The integral of W, less one."},
                                 {"second-moment", "value",
                                  "The integral of W (r/H)^2, which tells one shape from another.",
                                  .not_an_error = true}),
    .expect = PMV_EXPECT(
        {"unity", .value = PMV_AT_MOST(1e-12), .every_level = true},
        SECOND_MOMENT("kernel=wendland dim=2", 5. / 36),
        SECOND_MOMENT("kernel=wendland dim=3", 1. / 5),
        SECOND_MOMENT("kernel=cubic dim=2", 31. / 196),
        SECOND_MOMENT("kernel=cubic dim=3", 9. / 40),
        SECOND_MOMENT("kernel=quintic dim=2", 2771. / 25812),
        SECOND_MOMENT("kernel=quintic dim=3", 7. / 45), SECOND_MOMENT("kernel=poly6 dim=2", 1. / 5),
        SECOND_MOMENT("kernel=poly6 dim=3", 3. / 11), SECOND_MOMENT("kernel=spiky dim=2", 1. / 7),
        SECOND_MOMENT("kernel=spiky dim=3", 3. / 14),
        SECOND_MOMENT("kernel=viscosity dim=2", 5. / 63),
        SECOND_MOMENT("kernel=viscosity dim=3", 9. / 56)),
};

static bool is_near_knot(const pmv_kernel *kernel, double q) {
    for (int k = 0; k < PMV_MAX_KNOTS; k++)
        if (fabs(q - kernel->knots[k]) < 0.015)
            return true;
    return false;
}

static void differentiate(pmv_trial *trial) {
    const double support = 0.3, step = trial->h * support;
    pmv_smoothing smoothing = pmv_smoothing_of(kernel_of(trial), pmv_dim(trial), support);
    pmv_norms first = {0}, second = {0};
    for (int hundredths = 10; hundredths <= 98; hundredths++) {
        double q = hundredths / 100.;
        if (is_near_knot(smoothing.kernel, q))
            continue;
        pmv_profile w = pmv_smooth_at(&smoothing, q * support + (pmv_lanes){0, -step, step});
        pmv_norms_add(&first, 1, (w.value[2] - w.value[1]) / (2 * step) - w.first[0], w.first[0]);
        pmv_norms_add(&second, 1, (w.first[2] - w.first[1]) / (2 * step) - w.second[0],
                      w.second[0]);
    }
    pmv_record(trial, "first", "l2", pmv_l2(&first));
    pmv_record(trial, "second", "l2", pmv_l2(&second));
}

static const pmv_experiment derivatives = {
    .name = "derivatives",
    .about = "Each derivative is compared with central differences of the one before, from r = 0.1 "
             "H to 0.98 H and away from the knots.",
    .vary = PMV_VARY(PMV_EVERY("kernel"), PMV_EACH("dim", "2", "3")),
    .ladder = {"step/H", .quick = {1e-2, 2e-3, 5e-4, 1e-4}},
    .measure = differentiate,
    .quantities = PMV_QUANTITIES(
        {"first", "l2", "dW/dr against differences of W.", .round_off = 1e-11},
        {"second", "l2", "d2W/dr2 against differences of dW/dr.", .round_off = 1e-11}),
    .expect = PMV_EXPECT({"first|second", NULL,
                          "central differences err by step^2/6 of the third derivative, at most 2 "
                          "(step/r)^2 for 1/r",
                          .value = PMV_AT_MOST(200), .power = 2, .every_level = true},
                         {"first", .order = PMV_AT_LEAST(1.9)},
                         {"second", "kernel!=cubic|spiky", .order = PMV_WITHIN(2, 0.1)},
                         {"second", "kernel=cubic|spiky", "differences of a quadratic are exact",
                          .value = PMV_AT_MOST(1e-11), .every_level = true}),
};

/* sum V (x_j - x_i) . grad W, which is the dimension in the continuum. */
static void sum_divergence(const pmv_sph *sph, const pmv_pairs *pairs, void *context) {
    double *divergence = context;
    for (size_t n = 0; n < pmv_pair_count(pairs); n++) {
        pmv_pair pair = pmv_pair_at(pairs, n);
        divergence[pairs->i] += sph->volume[pair.j] * pmv_dot(pair.offset, pair.gradient);
    }
}

/* The solver's own sums at probes of no mass, within `reach` of the origin, with H = 1. */
static void sum_at_probes(pmv_trial *trial, pmv_cloud probes, double reach, double jitter) {
    int dim = probes.dim;
    double dx = trial->h, radius = reach + 1 + dx;
    pmv_cloud fluid =
        pmv_cloud_ellipsoid(dim, (double[]){radius, radius, radius}, dx, (double[3]){0});
    pmv_cloud_jitter(&fluid, jitter * dx, trial->random);
    pmv_sph *sph = pmv_fluid_of(
        &(pmv_sph_scene){dim, .support = 1, .rho0 = 1, .kernel = kernel_of(trial)}, &probes);
    for (size_t i = 0; i < sph->count; i++)
        sph->m[i] = 0;
    for (const pmv_point *p = fluid.points; p < fluid.points + fluid.count; p++)
        pmv_sph_add_ghost(sph, &(pmv_vec){p->x[0], p->x[1], p->x[2]}, p->volume);

    pmv_sph_find_neighbours(sph, 0);
    pmv_sph_sum_density(sph);
    double *divergence = calloc(sph->count, sizeof *divergence);
    pmv_for_pairs(sph, &sph->smoothing, NULL, sum_divergence, divergence);
    pmv_norms unity = {0}, gradient = {0};
    for (size_t i = 0; i < sph->count; i++) {
        pmv_norms_add(&unity, 1, sph->rho[i] - 1, 1);
        pmv_norms_add(&gradient, 1, divergence[i] - dim, dim);
        pmv_paint(trial, sph->x[0][i], sph->x[1][i], sph->rho[i] - 1);
    }
    pmv_record(trial, "unity", "l2", pmv_l2(&unity));
    pmv_record(trial, "gradient", "l2", pmv_l2(&gradient));
    trial->particles = fluid.count;
    free(divergence);
    pmv_sph_free(sph);
    pmv_cloud_release(&fluid);
    pmv_cloud_release(&probes);
}

static void sum_on_lattice(pmv_trial *trial) {
    pmv_cloud probe = {.dim = pmv_dim(trial)};
    pmv_cloud_add(&probe, (double[3]){0}, 1);
    sum_at_probes(trial, probe, 0, 0);
}

static void sum_on_jittered(pmv_trial *trial) {
    int dim = pmv_dim(trial);
    double reach = dim == 2 ? 7 : 2.8;
    trial->spacing = dim == 2 ? 0.37 : 0.43; /* out of step with the lattice */
    sum_at_probes(trial, pmv_cloud_ball(dim, reach, trial->spacing), reach, 0.2);
}

static const pmv_axis FINITE_KERNELS[] = {
    {"kernel", .admits = pmv_kernel_is_finite}, PMV_EACH("dim", "2", "3"), {0}};

static const pmv_quantity SUMS[] = {
    {"unity", "l2", .about = "sum V W, less one."},
    {"gradient", "l2",
     .about = "The divergence of x, sum V (x_j - x_i) . grad W, against the dimension."},
    {0},
};

#define AT_K4(variant, unity, gradient)                                                            \
    {"unity", variant, "at k = 4, summed in 30-digit arithmetic",                                  \
     .value = PMV_WITHIN(unity, 1e-12), .at = 1. / 4},                                             \
    {                                                                                              \
        "gradient", variant, "at k = 4, summed in 30-digit arithmetic",                            \
            .value = PMV_WITHIN(gradient, 1e-12), .at = 1. / 4                                     \
    }

/* A term a r^n of W, with n odd, adds a Z(-n) dx^(n + dim) to the sum; Z is Epstein's zeta
 * function. */
#define CUSP(variant, p, constant)                                                                 \
    {                                                                                              \
        "unity", variant, "set by the lowest odd power of r in W",                                 \
            .order = PMV_WITHIN(p, 0.1), .value = PMV_NEAR(constant, 0.2), .power = (p)            \
    }

static const pmv_experiment lattice = {
    .name = "lattice",
    .about = "The solver's sums at a point of a lattice, with k = H/dx spacings in the support. "
             "The error is the kernel's Fourier transform summed over the reciprocal lattice, so "
             "its smoothness sets the order.",
    .vary = FINITE_KERNELS,
    .quantities = SUMS,
    .ladder = {"1/k", .quick = {1. / 2, 1. / 4, 1. / 8, 1. / 16},
               .full = {1. / 2, 1. / 4, 1. / 8, 1. / 16, 1. / 32, 1. / 64}},
    .measure = sum_on_lattice,
    .expect = PMV_EXPECT(
        AT_K4("kernel=wendland dim=2", 1.20579634024e-3, 8.00721161152e-4),
        AT_K4("kernel=wendland dim=3", 5.48616404542e-4, 5.87291119674e-4),
        AT_K4("kernel=cubic dim=2", 4.23871260302e-5, 8.99793411521e-4),
        AT_K4("kernel=cubic dim=3", 7.91817954243e-5, 4.93462572588e-5),
        AT_K4("kernel=quintic dim=2", 5.59669805030e-6, 8.83804821018e-4),
        AT_K4("kernel=quintic dim=3", 1.15702476939e-4, 1.51080444965e-4),
        AT_K4("kernel=poly6 dim=2", 4.69110041533e-4, 4.82100301670e-3),
        AT_K4("kernel=poly6 dim=3", 2.24890218818e-6, 5.61558169015e-3),
        AT_K4("kernel=spiky dim=2", 3.41680939409e-2, 1.49795664574e-2),
        AT_K4("kernel=spiky dim=3", 1.48173395118e-2, 2.77819529356e-3),
        {"unity", "kernel=wendland dim=2", .value = PMV_WITHIN(0.037601786992, 1e-10),
         .at = 1. / 2},
        {"unity", "kernel=poly6 dim=2", .value = PMV_WITHIN(0.014612762211, 1e-10), .at = 1. / 2},
        CUSP("kernel=wendland dim=2", 5, 1.310), CUSP("kernel=wendland dim=3", 6, 2.753),
        CUSP("kernel=spiky dim=2", 3, 2.185), CUSP("kernel=spiky dim=3", 4, 3.819),
        {"unity", "kernel=cubic|quintic|poly6",
         "knots make the error oscillate in k, under an envelope", .value = PMV_AT_MOST(1),
         .power = 4.5},
        {"gradient", "kernel=wendland|cubic|quintic|poly6",
         "knots make the error oscillate in k, under an envelope", .value = PMV_AT_MOST(2),
         .power = 3.5},
        {"gradient", "kernel=spiky", "set by the lowest odd power of r in W",
         .order = PMV_AT_LEAST(2.8), .value = PMV_AT_MOST(2.185), .power = 3}),
};

/* Independent moves of variance (0.2 dx)^2/3 give a sum of g the variance
 * (0.2 dx)^2/3 dx^dim times the integral of |grad g|^2. */
#define NOISE(quantity, variant, p, constant)                                                      \
    {                                                                                              \
        quantity, variant, "the variance of a sum of independent moves",                           \
            .order = PMV_WITHIN(p, 0.3), .value = PMV_NEAR(constant, 0.15), .power = (p)           \
    }
#define NOISES(kernel, unity_2d, unity_3d, gradient_2d, gradient_3d)                               \
    NOISE("unity", kernel " dim=2", 2, unity_2d), NOISE("unity", kernel " dim=3", 2.5, unity_3d),  \
        NOISE("gradient", kernel " dim=2", 2, gradient_2d),                                        \
        NOISE("gradient", kernel " dim=3", 2.5, gradient_3d)

static const pmv_experiment jittered = {
    .name = "jittered",
    .about = "The same sums at many points, with each coordinate of the lattice moved at random by "
             "up to 0.2 dx.",
    .vary = FINITE_KERNELS,
    .quantities = SUMS,
    .ladder = {"1/k", .quick = {1. / 4, 1. / 8, 1. / 16},
               .full = {1. / 3, 1. / 6, 1. / 12, 1. / 24}},
    .measure = sum_on_jittered,
    .expect = PMV_EXPECT(NOISES("kernel=wendland", 0.4450, 0.5693, 0.3147, 0.3287),
                         NOISES("kernel=cubic", 0.3815, 0.4825, 0.2972, 0.2966),
                         NOISES("kernel=quintic", 0.5768, 0.7950, 0.4313, 0.4669),
                         NOISES("kernel=poly6", 0.2855, 0.3553, 0.2855, 0.2819),
                         NOISES("kernel=spiky", 0.5046, 0.5722, 0.2523, 0.2697)),
    .picture = {"error of sum V W", "dim=2 kernel=wendland|poly6|spiky"},
};

const pmv_study sph_kernel_unity = {
    .name = "sph/kernel-unity",
    .about = "A kernel integrates to one, its derivatives are its own, and its discrete sums "
             "approach the integral.",
    .citation = "Quinlan, Basa and Lastiwka 2006, Truncation error in mesh-free particle methods",
    .experiments = {&integral, &derivatives, &lattice, &jittered},
    .formula = "\\int W \\, dV = 1, \\quad \\sum_j V_j W_{ij} \\to 1, \\quad \\sum_j V_j\\, "
               "(\\mathbf{x}_j - \\mathbf{x}_i) \\cdot \\nabla_i W_{ij} \\to d",
};
