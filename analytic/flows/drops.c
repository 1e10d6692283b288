#include "analytic/flows/drops.h"

#include "analytic/free_body.h"

#include <gsl/gsl_math.h>

/* It takes an integration, and is asked for once for each particle, so the last one is kept. */
static double stretch_of(const pmv_flow *flow, double t) {
    static _Thread_local double last_rate, last_time, last_stretch = 1;
    double rate = pmv_get(flow, "rate");
    if (rate != last_rate || t != last_time)
        last_stretch = pmv_ideal_blob_deformation(
                           &(pmv_free_body){2, .gradient = {{{-rate, 0, 0}, {0, rate, 0}}}}, t)
                           .at[1][1];
    last_rate = rate;
    last_time = t;
    return last_stretch;
}

double pmv_elliptical_drop_axis(const pmv_flow *flow, double t) {
    return pmv_get(flow, "radius") * stretch_of(flow, t);
}

/* With the axes R/b and R b, energy gives (b'/b)^2 (b^2 + b^-2) = 2 rate^2. */
static void elliptical(const pmv_flow *flow, const double x[3], double t, pmv_state *state) {
    double b = t > 0 ? stretch_of(flow, t) : 1, spread = b * b + 1 / (b * b);
    double rate = pmv_get(flow, "rate") * sqrt(2 / spread);
    double inside = gsl_pow_2(pmv_get(flow, "radius")) - gsl_pow_2(x[0] * b) - gsl_pow_2(x[1] / b);
    *state = (pmv_state){{-rate * x[0], rate * x[1]},
                         pmv_get(flow, "rho0") * rate * rate / spread * inside};
}

static const char *check_ball(pmv_flow *flow, double spacings_in_radius) {
    double radius = pmv_get(flow, "radius");
    flow->region =
        (pmv_region){PMV_ELLIPSOID, {-radius, -radius, -radius}, .high = {radius, radius, radius}};
    if (pmv_settle(flow, "dx", radius / spacings_in_radius) > radius / 2)
        return "dx must be at most half the radius";
    return pmv_check_size(flow->problem, flow->values,
                          (pmv_flow_dim(flow) + 1) * M_PI / 3 *
                              gsl_pow_int(radius, pmv_flow_dim(flow)));
}

static const char *set_up_elliptical(pmv_flow *flow) {
    const char *trouble = check_ball(flow, 20);
    if (trouble)
        return trouble;
    flow->speed = pmv_get(flow, "rate") * pmv_get(flow, "radius");
    pmv_settle(flow, "c0", 14 * flow->speed);
    flow->cloud = pmv_cloud_ball(2, pmv_get(flow, "radius"), pmv_get(flow, "dx"));
    pmv_flow_start_exact(flow);
    return NULL;
}

#define RADIUS PMV_OPTION("radius", "of the round drop", 1, 1e-6, 1e6)

const pmv_problem pmv_problem_elliptical_drop = {
    .name = "elliptical-drop",
    .about = "A round drop with the velocity rate (-x, y), after Monaghan 1994. It stays an "
             "ellipse of the same area, whose axes follow an ordinary differential equation.",
    .options = {PMV_FLOW_OPTIONS(0, 0.0076, 4, 1000, 0, 0), RADIUS,
                PMV_OPTION("rate", "of stretching, at the start", 100, 1e-6, 1e6)},
    .presets = "scheme=wcsph alpha=0.01",
    .set_up = set_up_elliptical,
    .exact = elliptical,
    .answer = {"velocity", .axis = 1, .component = 1, .stretch = stretch_of},
    .formula = "\\mathbf{v} = \\frac{\\dot b}{b}\\,(-x,\\ y), \\quad \\left(\\frac{\\dot "
               "b}{b}\\right)^2 (b^2 + b^{-2}) = 2A^2, \\quad b(0) = 1\n"
               "p = \\rho_0 \\left(\\frac{\\dot b}{b}\\right)^2 \\frac{R^2 - b^2 x^2 - "
               "y^2/b^2}{b^2 + b^{-2}}",
};

static void laplace(const pmv_flow *flow, const double x[3], double t, pmv_state *state) {
    (void)x, (void)t;
    *state = (pmv_state){.p = (pmv_flow_dim(flow) - 1) * pmv_get(flow, "sigma") /
                              pmv_get(flow, "radius")};
}

static const char *check_capillary(pmv_flow *flow) {
    flow->speed = sqrt(pmv_get(flow, "sigma") / (pmv_get(flow, "rho0") * pmv_get(flow, "radius")));
    pmv_settle(flow, "c0", 15 * flow->speed);
    flow->ramp = pmv_get(flow, "ramp") * pmv_get(flow, "radius") / flow->speed;
    return check_ball(flow, pmv_flow_dim(flow) == 2 ? 18 : 8);
}

static const char *set_up_round(pmv_flow *flow) {
    const char *trouble = check_capillary(flow);
    if (!trouble)
        flow->cloud =
            pmv_cloud_shells(pmv_flow_dim(flow), pmv_get(flow, "radius"), pmv_get(flow, "dx"));
    return trouble;
}

/* dx is rounded, so that the square has the drop's area. */
static const char *set_up_square(pmv_flow *flow) {
    const char *trouble = check_capillary(flow);
    double half = sqrt(M_PI) / 2 * pmv_get(flow, "radius"),
           *dx = &flow->values[pmv_option_place(flow->problem, "dx")];
    if (trouble)
        return trouble;
    *dx = 2 * half / round(2 * half / *dx);
    flow->lattice_origin[0] = flow->lattice_origin[1] = -half;
    return pmv_flow_fill(flow, flow->lattice_origin, (double[]){half, half, 0});
}

static const char *set_up_oscillating(pmv_flow *flow) {
    const char *trouble = set_up_round(flow);
    for (pmv_point *p = flow->cloud.points; p < flow->cloud.points + flow->cloud.count; p++) {
        p->x[0] *= 1 + pmv_get(flow, "amplitude");
        p->x[1] /= 1 + pmv_get(flow, "amplitude");
    }
    pmv_flow_start_exact(flow);
    return trouble;
}

/* w^2 = (n^3 - n) sigma / (rho R^3), with n = 2 */
double pmv_drop_period(const pmv_flow *flow) {
    return 2 * M_PI *
           sqrt(pmv_get(flow, "rho0") * gsl_pow_3(pmv_get(flow, "radius")) /
                (6 * pmv_get(flow, "sigma")));
}

#define CAPILLARY_OPTIONS(time, nu, ramp)                                                          \
    PMV_FLOW_OPTIONS(0, time, 3, 1, 0, nu), RADIUS,                                                \
        PMV_OPTION("ramp",                                                                         \
                   "the time over which the tension rises, in sqrt(rho R^3/sigma); a sudden "      \
                   "start rings with sound",                                                       \
                   ramp, 0, 100),                                                                  \
        PMV_OPTION("sigma", "the surface tension", 1, 1e-9, 1e6)
#define CAPILLARY_PRESETS                                                                          \
    "scheme=wcsph viscosity=morris density=diffused tension=fit stencil=narrow"

const pmv_problem pmv_problem_static_drop = {
    .name = "static-drop",
    .about = "A round drop with surface tension, which starts without pressure. The tension rises "
             "smoothly over one capillary time. It comes to rest at Laplace's pressure, sigma/R in "
             "2D and twice that in 3D.",
    .options = {CAPILLARY_OPTIONS(5, 0.2, 1), PMV_DIM_OPTION},
    .presets = CAPILLARY_PRESETS,
    .set_up = set_up_round,
    .exact = laplace,
    .answer = {"p", .steady = true},
    .formula = "p = (d-1)\\,\\frac{\\sigma}{R}, \\quad \\mathbf{v} = 0",
};

const pmv_problem pmv_problem_square_drop = {
    .name = "square-drop",
    .about = "A square drop, which surface tension turns into a circle of the same area.",
    .options = {CAPILLARY_OPTIONS(8, 0.2, 1)},
    .presets = CAPILLARY_PRESETS,
    .set_up = set_up_square,
    .exact = laplace,
    .answer = {"p", .steady = true},
    .formula = "R = \\frac{a}{\\sqrt{\\pi}}, \\quad p = \\frac{\\sigma}{R} \\quad (t \\to \\infty)",
};

const pmv_problem pmv_problem_oscillating_drop = {
    .name = "oscillating-drop",
    .about = "A drop that starts as a slight ellipse, and swings with Rayleigh's period 2 pi "
             "sqrt(rho R^3 / (6 sigma)).",
    .options = {CAPILLARY_OPTIONS(4, 0.02, 0),
                PMV_OPTION("amplitude", "of the long axis, over R", 0.05, 1e-3, 0.5)},
    .presets = CAPILLARY_PRESETS,
    .set_up = set_up_oscillating,
    .exact = laplace,
    .formula = "T = 2\\pi \\sqrt{\\frac{\\rho_0 R^3}{6\\sigma}}",
};
