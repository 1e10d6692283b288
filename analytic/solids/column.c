#include "analytic/solid.h"

#include <gsl/gsl_math.h>

enum { MODES = 100 };

/* Gravity rises as r = t/T - sin(W t)/(2 pi), with W = 2 pi/T. Mode sin(k X), of frequency w = c k,
 * lags behind the static solution by (2 g/k) W^2 / (w^2 (w^2 - W^2)) (sin(w t)/(w T) - sin(W t)/(2
 * pi)). Each has made whole swings at t = T, and so is at rest from then on. */
static void motion(const pmv_solid *solid, const double X[3], double t, pmv_solid_state *state) {
    double T = solid->ramp, W = 2 * M_PI / T, c = solid->wave_speed, g = solid->gravity[1],
           y = X[1];
    t = fmin(T, fmax(0, t));
    double wobble = sin(W * t) / (2 * M_PI), wobble_rate = cos(W * t) / T;
    double sag = g * (y - y * y / 2) / (c * c), strain = g * (1 - y) / (c * c);
    *state = (pmv_solid_state){.u[1] = sag * (t / T - wobble),
                               .v[1] = sag * (1 / T - wobble_rate),
                               .F = PMV_IDENTITY,
                               .rate.at[1][1] = strain * (1 / T - wobble_rate)};
    double stretch = strain * (t / T - wobble);
    for (int n = 0; n < MODES; n++) {
        double k = (n + 0.5) * M_PI, w = c * k,
               size = 2 * g / k * W * W / (w * w * (w * w - W * W));
        double lag = size * (sin(w * t) / (w * T) - wobble),
               lag_rate = size * (cos(w * t) / T - wobble_rate);
        state->u[1] += lag * sin(k * y);
        state->v[1] += lag_rate * sin(k * y);
        stretch += lag * k * cos(k * y);
        state->rate.at[1][1] += lag_rate * k * cos(k * y);
    }
    state->F.at[1][1] += stretch;
}

static const char *set_up(pmv_solid *solid) {
    pmv_solid_begin(solid, 1. / 32, PMV_FIXED_COROTATED, 0.4);
    double g = pmv_get(solid, "g"), top[3] = {2 * solid->h, 1, 2 * solid->h};
    solid->gravity[1] = -g;
    solid->ramp = 4 * round(pmv_get(solid, "periods")) / solid->wave_speed;
    pmv_settle(solid, "time", solid->ramp);
    solid->displacement_scale = g / (2 * gsl_pow_2(solid->wave_speed));
    solid->stress_scale = g * solid->rho0;
    for (int d = 0; d < GSL_MIN(solid->cloud.dim, 3); d++) {
        solid->high[d] = top[d];
        solid->faces[d][0] = PMV_SLIDING_FACE;
        solid->faces[d][1] = d == 1 ? PMV_FREE_FACE : PMV_SLIDING_FACE;
    }
    solid->high[1] += solid->h;
    solid->region = (pmv_region){PMV_BOX, .high = {top[0], top[1], top[2]},
                                 .edges[1][1] = PMV_FREE_EDGE, .any_length = {true, false, true}};
    return solid->displacement_scale < 0.5
               ? pmv_solid_add_block(solid, solid->low, top)
               : "the column would be crushed: rho0 g must be less than young";
}

const pmv_problem pmv_problem_column = {
    .name = "column",
    .about = "A fixed corotated column of unit height, with no lateral contraction, settles as "
             "gravity rises. It ends at rest with u = -(g/c^2) (X - X^2/2).",
    .options = {PMV_SOLID_OPTIONS(0, 0, 1, 1), PMV_PER_CELL_OPTION,
                PMV_OPTION("g", "gravity", 1e-6, 1e-10, 1e6),
                PMV_OPTION("periods", "of the slowest mode, in which gravity rises; it is rounded",
                           2, 2, 1e4)},
    .presets = "material=fixed-corotated",
    .set_up_solid = set_up,
    .motion = motion,
    .answer = {"displacement", .axis = 1, .component = 1},
    .formula = "u = -\\frac{g}{c^2} \\left(X - \\frac{X^2}{2}\\right), \\quad P = -\\rho_0 g\\,(1 "
               "- X) \\quad \\text{once gravity has risen}",
};
