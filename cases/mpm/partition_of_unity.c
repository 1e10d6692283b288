#include "cases/conservation.h"
#include "core/mpm/stencil.h"

#include <gsl/gsl_randist.h>

enum { PACKETS = 1024 / PMV_LANES };

/* A grid over a box about the origin, with a field on its nodes. */
typedef struct {
    const pmv_spline *spline;
    pmv_grid grid;
} bench;

static bench bench_of(const pmv_trial *trial, double half_side,
                      void (*field)(const pmv_vec *x, pmv_vec *value)) {
    pmv_box box = pmv_box_about_origin(pmv_dim(trial), half_side);
    bench b = {(const pmv_spline *)pmv_pick(trial, "spline").method,
               pmv_grid_create(pmv_dim(trial), &box, trial->h)};
    for (size_t node = 0; node < b.grid.node_count; node++) {
        pmv_vec x;
        pmv_grid_position(&b.grid, node, &x);
        field(&x, &b.grid.solved.velocity[node]);
    }
    return b;
}

/* Random points; a coordinate in eight is on a cell's edge, and another at its centre. */
static void scatter(pmv_trial *trial, double half_side, pmv_lanes x[3]) {
    for (int l = 0; l < PMV_LANES; l++)
        for (int d = 0; d < 3; d++) {
            double cells = gsl_ran_flat(trial->random, -half_side, half_side) / trial->h;
            unsigned long snap = gsl_rng_uniform_int(trial->random, 8);
            x[d][l] = d >= pmv_dim(trial)
                          ? 0
                          : trial->h * (snap < 2 ? floor(cells) + 0.5 * (double)snap : cells);
        }
    trial->particles += PMV_LANES;
}

static void collect(const bench *b, const pmv_stencil *s, pmv_exchange *sum) {
    pmv_collect(b->grid.dim, b->spline->width, PMV_FOURTH | PMV_BY_ARM | PMV_BY_SLOPE, &b->grid, s,
                b->grid.solved.velocity, sum);
}

static void position_and_one(const pmv_vec *x, pmv_vec *value) {
    *value = *x + (pmv_vec){0, 0, 0, 1};
}

/* Five-point differences are exact for polynomials up to the quartic. */
static double slope_error(const pmv_spline *spline) {
    const double step = 1. / 32;
    pmv_lanes t = (PMV_LANE_NUMBERS + 1) / (PMV_LANES + 1);
    pmv_lanes weight[5][PMV_MAX_WIDTH], slope[5][PMV_MAX_WIDTH];
    for (int n = 0; n < 5; n++) {
        pmv_lanes moved = t + (n - 2) * step;
        spline->weights(&moved, weight[n], slope[n]);
    }
    double worst = 0;
    for (int k = 0; k < spline->width; k++) {
        pmv_lanes difference =
            (8 * (weight[3][k] - weight[1][k]) - (weight[4][k] - weight[0][k])) / (12 * step);
        for (int l = 0; l < PMV_LANES; l++)
            worst = pmv_worse(worst, fabs(difference[l] - slope[2][k][l]));
    }
    return worst;
}

enum { UNITY, GRADIENT_SUM, LINEAR, LINEAR_GRADIENT, INERTIA, IDENTITIES };

static void check_identities(pmv_trial *trial) {
    int dim = pmv_dim(trial);
    double h = trial->h, worst[IDENTITIES] = {0}, trace = 0;
    bench b = bench_of(trial, 4 * h, position_and_one);
    for (int packet = 0; packet < PACKETS; packet++) {
        pmv_lanes x[3];
        pmv_stencil s;
        scatter(trial, 4 * h, x);
        PMV_BY_DIM(dim, pmv_stencil_at, b.spline->width, &b.grid, b.spline, x, &s);
        pmv_exchange sum;
        collect(&b, &s, &sum);
        for (int l = 0; l < PMV_LANES; l++) {
            for (int i = 0; i < dim; i++) {
                double declared = affine_inertia(b.spline, x[i][l], h) / (h * h);
                trace += sum.by_arm[i][i][l] / (h * h);
                for (int j = 0; j < dim; j++) {
                    const double error[IDENTITIES] = {
                        [UNITY] = sum.value[3][l] - 1,
                        [GRADIENT_SUM] = sum.by_slope[3][i][l] * h,
                        [LINEAR] = (sum.value[i][l] - x[i][l]) / h,
                        [LINEAR_GRADIENT] = sum.by_slope[i][j][l] - (i == j),
                        [INERTIA] = sum.by_arm[i][j][l] / (h * h) - (i == j) * declared,
                    };
                    for (int n = 0; n < IDENTITIES; n++)
                        worst[n] = pmv_worse(worst[n], fabs(error[n]));
                }
            }
        }
    }
    const char *const *names = PMV_NAMES("unity", "gradient-sum", "linear", "linear-gradient", "D");
    for (int n = 0; n < IDENTITIES; n++)
        pmv_record(trial, names[n], "max", worst[n]);
    pmv_record(trial, "D/h^2", "mean", trace / (dim * (double)trial->particles));
    pmv_record(trial, "slope", "max", slope_error(b.spline));
    pmv_grid_release(&b.grid);
}

static const pmv_experiment identities = {
    .name = "identities",
    .about = "The solver's stencil is summed at random points, many of them on cell edges and "
             "centres, for cell sizes h that differ widely.",
    .vary = PMV_VARY(PMV_EVERY("spline"), PMV_EACH("dim", "2", "3")),
    .ladder = {"h", .quick = {10, 0.3, 0.004}},
    .measure = check_identities,
    .quantities = PMV_QUANTITIES(
        {"unity", "max", .about = "sum w, less one."},
        {"gradient-sum", "max", .about = "h sum grad w."},
        {"linear", "max", .about = "sum w x_i less x_p, over h."},
        {"linear-gradient", "max", .about = "sum x_i (grad w)^T, less the identity."},
        {"D", "max",
         .about = "D = sum w (x_i - x_p)(x_i - x_p)^T against the one that APIC is given, over "
                  "h^2. For linear splines that is f (1 - f), at the share f of the cell."},
        {"D/h^2", "mean", "The diagonal of D.", "spline!=linear", .not_an_error = true},
        {"slope", "max", .about = "Each weight's derivative against its five-point difference."}),
    .expect =
        PMV_EXPECT({"unity|gradient-sum|linear|linear-gradient|D|slope",
                    .value = PMV_AT_MOST(1e-12), .every_level = true},
                   {"D/h^2", "spline=quadratic", "a B-spline on n nodes has the variance n/12",
                    .value = PMV_WITHIN(1. / 4, 1e-12), .every_level = true},
                   {"D/h^2", "spline=cubic", "a B-spline on n nodes has the variance n/12",
                    .value = PMV_WITHIN(1. / 3, 1e-12), .every_level = true}),
};

/* The two phases give the error the same size at every point. */
static void wave(const pmv_vec *x, pmv_vec *value) {
    double phase = pmv_dot((pmv_vec){1.8, 2.4, 0}, *x) + 2 * (*x)[2];
    *value = (pmv_vec){cos(phase), sin(phase)};
}

static void interpolate(pmv_trial *trial) {
    bench b = bench_of(trial, 0.5, wave);
    pmv_norms norms = {0};
    for (int packet = 0; packet < PACKETS; packet++) {
        pmv_lanes x[3];
        pmv_stencil s;
        scatter(trial, 0.5, x);
        PMV_BY_DIM(b.grid.dim, pmv_stencil_at, b.spline->width, &b.grid, b.spline, x, &s);
        pmv_exchange sum;
        collect(&b, &s, &sum);
        for (int l = 0; l < PMV_LANES; l++) {
            pmv_vec exact;
            wave(&(pmv_vec){x[0][l], x[1][l], x[2][l]}, &exact);
            double error = pmv_norm(pmv_vec_in_lane(b.grid.dim, sum.value, l) - exact);
            pmv_norms_add(&norms, 1, error, 1);
            pmv_paint(trial, x[0][l], x[1][l], error);
        }
    }
    trial->spacing = 0.025;
    pmv_record(trial, "value", "max", pmv_largest(&norms));
    pmv_grid_release(&b.grid);
}

#define SMOOTHING(variant, inertia, square)                                                        \
    {                                                                                              \
        "value", variant, "a wave of number k is damped by k^2 D/2, with D at its largest",        \
            .order = PMV_WITHIN(2, 0.1), .value = PMV_NEAR((inertia) * (square) / 2, 0.05),        \
            .power = 2                                                                             \
    }

static const pmv_experiment interpolation = {
    .name = "interpolation",
    .about = "A plane wave on the nodes is read back at random points. Its wave vector is (1.8, "
             "2.4, 2), without the last component in 2D.",
    .vary = PMV_VARY(PMV_EVERY("spline"), PMV_EACH("dim", "2", "3")),
    .ladder = {"h", .quick = {1. / 4, 1. / 8, 1. / 16, 1. / 32},
               .full = {1. / 4, 1. / 8, 1. / 16, 1. / 32, 1. / 64, 1. / 128}},
    .measure = interpolate,
    .quantities = PMV_QUANTITIES({"value", "max", .about = "sum w f(x_i), less f(x_p)."}),
    .expect = PMV_EXPECT(SMOOTHING("spline=linear|quadratic dim=2", 1. / 4, 9),
                         SMOOTHING("spline=linear|quadratic dim=3", 1. / 4, 13),
                         SMOOTHING("spline=cubic dim=2", 1. / 3, 9),
                         SMOOTHING("spline=cubic dim=3", 1. / 3, 13)),
    .picture = {"error of the wave", "dim=2"},
};

const pmv_study mpm_partition_of_unity = {
    .name = "mpm/partition-of-unity",
    .about = "The grid's weights sum to one, reproduce linear fields and have the inertia D that "
             "APIC assumes.",
    .citation = PMV_COURSE,
    .experiments = {&identities, &interpolation},
    .formula =
        "\\sum_i w_{ip} = 1, \\quad \\sum_i w_{ip} \\mathbf{x}_i = \\mathbf{x}_p, \\quad \\sum_i "
        "w_{ip} (\\mathbf{x}_i - \\mathbf{x}_p)(\\mathbf{x}_i - \\mathbf{x}_p)^T = D",
};
