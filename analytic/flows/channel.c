/* Flows that start from rest between plates at y = 0 and y = height, as series in sin(n pi
 * y/height). */
#include "analytic/flow.h"

#include <gsl/gsl_math.h>

enum { MOST_TERMS = 100000 };

/* sum of sign^n sin(n pi s) exp(-nu (n pi/height)^2 t) / (n pi)^power, over n = 1, 1 + stride, ...
 */
static double transient(const pmv_flow *flow, double s, double t, int sign, int stride, int power) {
    double rate = pmv_get(flow, "nu") * t / gsl_pow_2(pmv_get(flow, "height")), sum = 0;
    for (int n = 1; n < MOST_TERMS && gsl_pow_2(n * M_PI) * rate < 40; n += stride)
        sum += gsl_pow_int(sign, n) * sin(n * M_PI * s) * exp(-gsl_pow_2(n * M_PI) * rate) /
               gsl_pow_int(n * M_PI, power);
    return sum;
}

static void couette(const pmv_flow *flow, const double x[3], double t, pmv_state *state) {
    double s = x[1] / pmv_get(flow, "height");
    *state = (pmv_state){
        .v = {t > 0 ? pmv_get(flow, "speed") * (s + 2 * transient(flow, s, t, -1, 1, 1)) : 0}};
}

static double centre_speed(const pmv_flow *flow) {
    return pmv_get(flow, "force") * gsl_pow_2(pmv_get(flow, "height")) / (8 * pmv_get(flow, "nu"));
}

static void poiseuille(const pmv_flow *flow, const double x[3], double t, pmv_state *state) {
    double s = x[1] / pmv_get(flow, "height");
    *state = (pmv_state){
        .v = {t > 0 ? centre_speed(flow) * (4 * s * (1 - s) - 32 * transient(flow, s, t, 1, 2, 3))
                    : 0}};
}

/* The sound speed grows as dx falls, so that the error of the step falls like that of the spacing.
 */
static const char *set_up_channel(pmv_flow *flow, double top_speed) {
    double height = pmv_get(flow, "height"), dx = pmv_settle(flow, "dx", height / 20);
    if (pmv_get(flow, "nu") == 0)
        return "nu must be positive";
    pmv_settle(flow, "c0", flow->speed * fmax(10, height / dx));
    bool any_length = pmv_get(flow, "length") == 0;
    double length =
        dx * round(pmv_settle(flow, "length", ceil(2.5 * pmv_get(flow, "k")) * dx) / dx);
    flow->period[0] = length;
    flow->period[2] = pmv_flow_dim(flow) == 3 ? length : 0;
    flow->no_slip = true;
    flow->region =
        (pmv_region){PMV_BOX, .high = {pmv_get(flow, "length"), height, pmv_get(flow, "length")},
                     .any_length = {any_length, false, any_length}};
    for (int d = 0; d < 3; d += 2)
        flow->region.edges[d][0] = flow->region.edges[d][1] = PMV_REPEATING_EDGE;
    const char *trouble =
        pmv_flow_fill(flow, (double[3]){0}, (double[]){length, height - 0.3 * dx, length});

    pmv_walls_add(&flow->walls, (pmv_piece){.corner = {{-2 * length, 0}, {3 * length, 0}}});
    pmv_walls_add(&flow->walls, (pmv_piece){{{3 * length, height}, {-2 * length, height}},
                                            .velocity = {top_speed}});
    if (pmv_flow_dim(flow) == 3)
        pmv_walls_extrude(&flow->walls, -2 * length, 3 * length, false);
    return trouble;
}

static const char *set_up_couette(pmv_flow *flow) {
    flow->speed = pmv_get(flow, "speed");
    return set_up_channel(flow, flow->speed);
}

static const char *set_up_poiseuille(pmv_flow *flow) {
    flow->gravity[0] = pmv_get(flow, "force");
    flow->speed = centre_speed(flow);
    return set_up_channel(flow, 0);
}

#define CHANNEL_OPTIONS                                                                            \
    PMV_FLOW_OPTIONS(0, 0.5, 3, 1, 0, 0.1),                                                        \
        PMV_OPTION("height", "between the plates", 1, 1e-6, 1e6),                                  \
        PMV_OPTION("length", "of the period, in whole spacings; 0 for the shortest", 0, 0, 1e6),   \
        PMV_DIM_OPTION
#define CHANNEL_PRESETS "scheme=corrected wall=integral viscosity=morris density=diffused alpha=0"

const pmv_problem pmv_problem_couette = {
    .name = "couette",
    .about = "A viscous fluid between two plates, of which the upper one starts to slide. The "
             "velocity is a Fourier series that tends to a straight line.",
    .options = {CHANNEL_OPTIONS, PMV_OPTION("speed", "of the upper plate", 1, 1e-6, 1e6)},
    .presets = CHANNEL_PRESETS,
    .set_up = set_up_couette,
    .exact = couette,
    .answer = {"velocity", .axis = 1},
    .formula = "u = U \\left[ s + 2 \\sum_{n=1}^{\\infty} \\frac{(-1)^n}{n\\pi} \\sin(n\\pi s)\\, "
               "e^{-\\nu (n\\pi/L)^2 t} \\right], \\quad s = \\frac{y}{L}",
};

const pmv_problem pmv_problem_poiseuille = {
    .name = "poiseuille",
    .about = "A viscous fluid between two plates, which a body force starts to drive. The velocity "
             "is a Fourier series that tends to a parabola.",
    .options = {CHANNEL_OPTIONS, PMV_OPTION("force", "for each unit of mass", 0.8, 1e-6, 1e6)},
    .presets = CHANNEL_PRESETS,
    .set_up = set_up_poiseuille,
    .exact = poiseuille,
    .answer = {"velocity", .axis = 1},
    .formula =
        "u = \\frac{f L^2}{2\\nu} \\left[ s(1-s) - 8 \\sum_{n\\,\\text{odd}} \\frac{\\sin(n\\pi "
        "s)}{(n\\pi)^3}\\, e^{-\\nu (n\\pi/L)^2 t} \\right], \\quad s = \\frac{y}{L}",
};
