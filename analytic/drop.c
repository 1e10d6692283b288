#include "analytic/drop.h"

#include "analytic/problem.h"

#include <gsl/gsl_math.h>
#include <gsl/gsl_roots.h>

const pmv_problem pmv_problem_drop = {
    "drop",
    .about =
        "A disc or ellipse of fluid at rest, filled with rings of particles or with a lattice. "
        "At (a cos t, b sin t) its curvature is ab / (a^2 sin^2 t + b^2 cos^2 t)^(3/2).",
    .formula = "\\kappa = \\frac{ab}{(a^2 \\sin^2 \\tau + b^2 \\cos^2 \\tau)^{3/2}} \\quad "
               "\\text{at } (a\\cos\\tau,\\ b\\sin\\tau)",
};

pmv_drop pmv_drop_of(double aspect, gsl_rng *random) {
    double angle = 2 * M_PI * gsl_rng_uniform(random);
    return (pmv_drop){sqrt(aspect), 1 / sqrt(aspect), cos(angle), sin(angle)};
}

static void turn(double cosine, double sine, const double x[3], double turned[3]) {
    double along = cosine * x[0] - sine * x[1], across = sine * x[0] + cosine * x[1];
    turned[0] = along;
    turned[1] = across;
    turned[2] = 0;
}

/* Length of surface for each unit of t. */
static double speed(const pmv_drop *drop, double t) {
    return sqrt(gsl_pow_2(drop->a * sin(t)) + gsl_pow_2(drop->b * cos(t)));
}

static double curvature(const pmv_drop *drop, double t) {
    return drop->a * drop->b / gsl_pow_3(speed(drop, t));
}

enum { ARC_STEPS = 2048 };

/* The curve at one depth. Its parts that have crossed the major axis belong to the other side, and
 * get no length. */
static void add_ring(pmv_cloud *cloud, const pmv_drop *drop, const double speeds[ARC_STEPS],
                     double depth, double dx, double start) {
    double step = 2 * M_PI / ARC_STEPS, length[ARC_STEPS + 1] = {0};
    for (int n = 0; n < ARC_STEPS; n++) {
        double own_side = depth < drop->b * speeds[n] / drop->a;
        double stretch = speeds[n] - depth * drop->a * drop->b / gsl_pow_2(speeds[n]);
        length[n + 1] = length[n] + own_side * stretch * step;
    }
    long count = lround(length[ARC_STEPS] / dx);
    for (long p = 0, n = 0; p < count; p++) {
        double spacing = length[ARC_STEPS] / (double)count, along = ((double)p + start) * spacing;
        while (length[n + 1] <= along)
            n++;
        double t = ((double)n + (along - length[n]) / (length[n + 1] - length[n])) * step;
        double inward = depth / speed(drop, t);
        double x[3] = {(drop->a - inward * drop->b) * cos(t),
                       (drop->b - inward * drop->a) * sin(t)};
        turn(drop->cosine, drop->sine, x, x);
        pmv_cloud_add(cloud, x, spacing * dx);
    }
}

pmv_cloud pmv_drop_rings(const pmv_drop *drop, double dx, gsl_rng *random) {
    pmv_cloud cloud = {.dim = 2};
    double speeds[ARC_STEPS];
    for (int n = 0; n < ARC_STEPS; n++)
        speeds[n] = speed(drop, (n + 0.5) * 2 * M_PI / ARC_STEPS);
    for (int ring = 0; (ring + 0.5) * dx < drop->b; ring++)
        add_ring(&cloud, drop, speeds, (ring + 0.5) * dx, dx, gsl_rng_uniform(random));
    return cloud;
}

pmv_cloud pmv_drop_lattice(const pmv_drop *drop, double dx, gsl_rng *random) {
    double shift[3] = {0};
    for (int d = 0; d < 2; d++)
        shift[d] = gsl_rng_uniform(random);
    pmv_cloud square = pmv_cloud_ellipsoid(2, (double[]){drop->a + dx, drop->a + dx, 0}, dx, shift);
    size_t kept = 0;
    for (size_t p = 0; p < square.count; p++)
        if (pmv_drop_least_depth(drop, square.points[p].x) > 0)
            square.points[kept++] = square.points[p];
    square.count = kept;
    return square;
}

double pmv_drop_least_depth(const pmv_drop *drop, const double x[3]) {
    double own[3];
    turn(drop->cosine, -drop->sine, x, own);
    return drop->b * (1 - sqrt(gsl_pow_2(own[0] / drop->a) + gsl_pow_2(own[1] / drop->b)));
}

typedef struct {
    const pmv_drop *drop;
    double x, y;
} foot_search;

/* Half the derivative in t of the squared distance. */
static double distance_slope(double t, void *context) {
    const foot_search *s = context;
    double a = s->drop->a, b = s->drop->b;
    return (b * b - a * a) * sin(t) * cos(t) + a * s->x * sin(t) - b * s->y * cos(t);
}

pmv_drop_surface pmv_drop_nearest(const pmv_drop *drop, const double x[3]) {
    /* By symmetry the first quadrant will do; just off its axes, the ends bracket the one root. */
    double own[3], off_axis = 1e-12;
    turn(drop->cosine, -drop->sine, x, own);
    foot_search search = {drop, fmax(fabs(own[0]), off_axis), fmax(fabs(own[1]), off_axis)};
    gsl_function slope = {distance_slope, &search};
    gsl_root_fsolver *solver = gsl_root_fsolver_alloc(gsl_root_fsolver_brent);
    int failed = gsl_root_fsolver_set(solver, &slope, 0, M_PI_2);
    for (int n = 0; n < 200 && !failed && solver->x_upper - solver->x_lower > 1e-14; n++)
        failed = gsl_root_fsolver_iterate(solver);
    double t = failed ? NAN : gsl_root_fsolver_root(solver);
    gsl_root_fsolver_free(solver);
    double distance = hypot(search.x - drop->a * cos(t), search.y - drop->b * sin(t));
    return (pmv_drop_surface){copysign(distance, pmv_drop_least_depth(drop, x)),
                              curvature(drop, t)};
}
