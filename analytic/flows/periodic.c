/* Flows without walls or surface, of period one along x. */
#include "analytic/flow.h"

#include <gsl/gsl_math.h>

/* dx is rounded, so that the lattice closes on itself. */
static double whole_spacing(pmv_flow *flow, double preset) {
    double *dx = &flow->values[pmv_option_place(flow->problem, "dx")];
    return *dx = 1 / fmax(1, round(1 / pmv_settle(flow, "dx", preset)));
}

static const char *fill_period(pmv_flow *flow, double breadth) {
    flow->period[0] = 1;
    flow->period[1] = breadth;
    flow->region.shape = PMV_BOX;
    for (int d = 0; d < 2; d++) {
        flow->region.high[d] = flow->period[d];
        flow->region.edges[d][0] = flow->region.edges[d][1] = PMV_REPEATING_EDGE;
    }
    const char *trouble = pmv_flow_fill(flow, (double[3]){0}, flow->period);
    pmv_flow_start_exact(flow);
    return trouble;
}

static void taylor_green(const pmv_flow *flow, const double x[3], double t, pmv_state *state) {
    double speed = pmv_get(flow, "speed") * exp(-8 * M_PI * M_PI * pmv_get(flow, "nu") * t);
    double a = 2 * M_PI * x[0], b = 2 * M_PI * x[1];
    double sin_a = sin(a), cos_a = cos(a), sin_b = sin(b), cos_b = cos(b);
    /* (cos 2a + cos 2b)/2 = cos^2 a - sin^2 b */
    *state =
        (pmv_state){{-speed * cos_a * sin_b, speed * sin_a * cos_b},
                    pmv_get(flow, "rho0") * speed * speed / 2 * (sin_b * sin_b - cos_a * cos_a)};
}

static const char *set_up_taylor_green(pmv_flow *flow) {
    flow->speed = pmv_get(flow, "speed");
    pmv_settle(flow, "c0", flow->speed * fmax(5, 0.4 / whole_spacing(flow, 0.02)));
    return fill_period(flow, 1);
}

const pmv_problem pmv_problem_taylor_green = {
    .name = "taylor-green",
    .about = "Four vortices in a periodic unit box, which decay as exp(-8 pi^2 nu t). The solution "
             "is incompressible, so the sound speed grows like 0.4/dx.",
    .options = {PMV_FLOW_OPTIONS(0.02, 0.5, 3, 1, 0, 0.01),
                PMV_OPTION("speed", "the greatest, at the start", 1, 1e-6, 1e6)},
    .presets = "scheme=corrected viscosity=morris density=diffused alpha=0",
    .set_up = set_up_taylor_green,
    .exact = taylor_green,
    .answer = {"velocity", .axis = 1},
    .formula = "\\mathbf{v} = U e^{-8\\pi^2 \\nu t}\\, (-\\cos 2\\pi x \\sin 2\\pi y,\\ \\sin "
               "2\\pi x \\cos 2\\pi y)\n"
               "p = -\\frac{\\rho_0 U^2}{4} e^{-16\\pi^2 \\nu t} (\\cos 4\\pi x + \\cos 4\\pi y)",
};

static void sound(const pmv_flow *flow, const double x[3], double t, pmv_state *state) {
    double c0 = pmv_get(flow, "c0"),
           speed = pmv_get(flow, "amplitude") * c0 * sin(2 * M_PI * (x[0] - c0 * t));
    *state = (pmv_state){{speed}, pmv_get(flow, "rho0") * c0 * speed};
}

static const char *set_up_sound(pmv_flow *flow) {
    if (pmv_get(flow, "nu") > 0)
        return "nu must be 0: the exact wave is not damped";
    flow->speed = pmv_get(flow, "amplitude") * pmv_settle(flow, "c0", 1);
    flow->region.any_length[1] = true;
    return fill_period(flow, ceil(2.5 * pmv_get(flow, "k")) * whole_spacing(flow, 1. / 64));
}

const pmv_problem pmv_problem_acoustic_wave = {
    .name = "acoustic-wave",
    .about = "A weak sound wave of unit length that travels along a periodic strip.",
    .options = {PMV_FLOW_OPTIONS(0, 0.75, 3, 1, 1, 0),
                PMV_OPTION("amplitude", "of the density, over rho0", 1e-6, 1e-12, 0.01)},
    .presets = "scheme=corrected alpha=0 delta=0",
    .set_up = set_up_sound,
    .exact = sound,
    .answer = {.quantity = "velocity"},
    .formula = "u = A c_0 \\sin 2\\pi (x - c_0 t), \\quad p = \\rho_0 c_0 u",
};
