/* Each axis that moves has u_i = A sin(pi X_i) cos(c pi t - phase_i), so that F is diagonal. */
#include "analytic/solid.h"

#include <gsl/gsl_math.h>

static const double PHASE[3] = {0, M_PI_2, M_PI_4};

static int moving_axes(const pmv_solid *solid) {
    return solid->problem == &pmv_problem_bar ? 1 : GSL_MIN(solid->cloud.dim, 3);
}

static void motion(const pmv_solid *solid, const double X[3], double t, pmv_solid_state *state) {
    double rate = M_PI * solid->wave_speed;
    *state = (pmv_solid_state){.F = PMV_IDENTITY};
    for (int i = 0; i < moving_axes(solid); i++) {
        double shape = solid->amplitude * sin(M_PI * X[i]),
               slope = solid->amplitude * M_PI * cos(M_PI * X[i]);
        double swing = cos(rate * t - PHASE[i]), speed = -rate * sin(rate * t - PHASE[i]);
        state->u[i] = shape * swing;
        state->v[i] = shape * speed;
        state->F.at[i][i] += slope * swing;
        state->rate.at[i][i] = slope * speed;
    }
}

/* b_i = pi^2 u_i (dP_ii/dF_ii - E) / rho0 */
static void push(const pmv_solid *solid, const double X[3], double t, double b[3]) {
    const pmv_elasticity *e = &solid->elasticity;
    pmv_solid_state state;
    motion(solid, X, t, &state);
    double J = state.F.at[0][0] * state.F.at[1][1] * state.F.at[2][2];
    double bulk = e->lambda * (e->law == PMV_NEO_HOOKEAN ? 1 - log(J) : J * J);
    for (int i = 0; i < 3; i++) {
        double inverse = 1 / gsl_pow_2(state.F.at[i][i]);
        double stiffness = bulk * inverse + e->mu * (e->law == PMV_NEO_HOOKEAN ? 1 + inverse : 2);
        b[i] = M_PI * M_PI * state.u[i] * (stiffness / solid->rho0 - gsl_pow_2(solid->wave_speed));
    }
}

static const char *set_up(pmv_solid *solid) {
    pmv_solid_begin(solid, 1. / 32, PMV_FIXED_COROTATED, 0.4);
    return pmv_solid_fill_box(solid, moving_axes(solid));
}

const pmv_problem pmv_problem_bar = {
    .name = "bar",
    .about =
        "A bar of unit length, held at both ends, rings as u = A sin(pi X) cos(c pi t). It is "
        "fixed corotated with no lateral contraction, which makes that exact at any amplitude.",
    .options = {PMV_SOLID_OPTIONS(0, 1, 1, 1), PMV_PER_CELL_OPTION,
                PMV_OPTION("amplitude", "A", 1e-7, 1e-10, 0.3), PMV_MESH_OPTION},
    .presets = "material=fixed-corotated",
    .set_up_solid = set_up,
    .motion = motion,
    .answer = {.quantity = "displacement"},
    .formula = "u = A \\sin \\pi X \\cos c\\pi t, \\quad c = \\sqrt{E/\\rho_0}",
};

const pmv_problem pmv_problem_axis_aligned = {
    .name = "axis-aligned",
    .about =
        "A unit square or cube between sliding walls rings along every axis, each with its own "
        "phase. A body force makes that exact at large deformation (Wallstedt and Guilkey 2008).",
    .options = {PMV_SOLID_OPTIONS(0, 1, 1, 1), PMV_PER_CELL_OPTION, PMV_POISSON_OPTION(0.3),
                PMV_OPTION("amplitude", "A", 0.05, 1e-10, 0.3), PMV_LAW_OPTION, PMV_MESH_OPTION},
    .presets = "spline=cubic",
    .set_up_solid = set_up,
    .motion = motion,
    .answer = {.quantity = "displacement"},
    .push = push,
    .formula = "u_i = A \\sin \\pi X_i \\cos(c\\pi t - \\varphi_i), \\quad \\varphi = (0,\\ "
               "\\pi/2,\\ \\pi/4)\n"
               "b_i = \\frac{\\pi^2 u_i}{\\rho_0} \\left( \\frac{\\partial P_{ii}}{\\partial "
               "F_{ii}} - E \\right)",
};
