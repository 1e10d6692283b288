/* Until t = 2/c the two bars are one, from -1 to 1, and d'Alembert's solution holds. */
#include "analytic/solid.h"

#include <gsl/gsl_math.h>

/* The first velocity, over the striker's, mirrored in both free ends: 1 on [-2, 0], with period 4.
 */
static double pulse(double x) {
    return x + 2 - 4 * floor((x + 2) / 4) < 2;
}

static double pulse_integral(double x) {
    double periods = floor((x + 2) / 4);
    return 2 * periods + fmin(2, x + 2 - 4 * periods);
}

static void motion(const pmv_solid *solid, const double X[3], double t, pmv_solid_state *state) {
    double c = solid->wave_speed, run = fmin(2, fmax(0, c * t)), A = solid->amplitude;
    double x = X[0] < 1e-12 ? X[0] - 1e-12 : X[0], ahead = x + run,
           behind = x - run; /* 0 is the striker's */
    *state =
        (pmv_solid_state){.v[0] = A * c * (pulse(ahead) + pulse(behind)) / 2, .F = PMV_IDENTITY};
    state->u[0] =
        A * (pulse_integral(ahead) - pulse_integral(behind)) / 2 + state->v[0] * (t - run / c);
    state->F.at[0][0] += A * (pulse(ahead) - pulse(behind)) / 2;
}

static const char *set_up(pmv_solid *solid) {
    pmv_solid_begin(solid, 1. / 32, PMV_FIXED_COROTATED, 0.4);
    double side = 2 * solid->h, way = solid->amplitude * solid->wave_speed *
                                      pmv_settle(solid, "time", 2 / solid->wave_speed);
    solid->stress_scale = pmv_get(solid, "young") * solid->amplitude / 2;
    pmv_solid_enclose(solid, (double[]){-1 - side, 0, 0}, (double[]){1 + side + way, 0, 0});
    for (int d = 1; d < solid->cloud.dim; d++) {
        solid->high[d] = side;
        solid->faces[d][0] = solid->faces[d][1] = PMV_SLIDING_FACE;
    }
    const char *trouble =
        pmv_solid_add_mesh(solid, (double[]){-1, 0, 0}, (double[]){0, side, side});
    return trouble ? trouble
                   : pmv_solid_add_block(solid, (double[]){0, 0, 0}, (double[]){1, side, side});
}

const pmv_problem pmv_problem_impact = {
    .name = "impact",
    .about = "A meshed bar strikes a like bar of material points, end on. At t = 2/c the first has "
             "stopped and the second has all its speed.",
    .options = {PMV_SOLID_OPTIONS(0, 0, 1, 1), PMV_PER_CELL_OPTION,
                PMV_OPTION("amplitude", "the speed, over c", 1e-4, 1e-10, 0.5)},
    .set_up_solid = set_up,
    .motion = motion,
    .formula = "v = \\frac{v_0}{2} \\left[ \\chi(X + ct) + \\chi(X - ct) \\right], \\quad \\chi = "
               "1 \\text{ on } [-2, 0], \\ 0 \\text{ on } [0, 2], \\text{ with period } 4",
};
