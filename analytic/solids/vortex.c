/* Each circle of radius R about the centre turns by a = G sin(pi t) (1 - 4 R^2)^4. Volume is kept.
 */
#include "analytic/solid.h"

#include <gsl/gsl_math.h>

/* a at its peak, and its first two derivatives in s = R^2. */
typedef struct {
    double arm[2], s, angle, first, second;
} profile;

static profile profile_at(const pmv_solid *solid, const double X[3]) {
    double x = X[0] - 0.5, y = X[1] - 0.5, s = x * x + y * y, q = fmax(0, 1 - 4 * s),
           G = solid->amplitude;
    return (profile){{x, y}, s, G * gsl_pow_4(q), -16 * G * gsl_pow_3(q), 192 * G * q * q};
}

/* With r the turned arm and n that turned by a right angle more: F = Q + n (grad a)^T. */
static void motion(const pmv_solid *solid, const double X[3], double t, pmv_solid_state *state) {
    profile p = profile_at(solid, X);
    double swing = sin(M_PI * t), speed = M_PI * cos(M_PI * t), c = cos(swing * p.angle),
           s = sin(swing * p.angle);
    const double r[2] = {c * p.arm[0] - s * p.arm[1], s * p.arm[0] + c * p.arm[1]},
                 n[2] = {-r[1], r[0]};
    const double turn[2][2] = {{c, -s}, {s, c}}, further[2][2] = {{-s, -c}, {c, -s}};
    *state = (pmv_solid_state){.F = PMV_IDENTITY};
    for (int i = 0; i < 2; i++) {
        state->u[i] = r[i] - p.arm[i];
        state->v[i] = speed * p.angle * n[i];
        for (int j = 0; j < 2; j++) {
            double slope = 2 * p.first * p.arm[j];
            state->F.at[i][j] = turn[i][j] + swing * slope * n[i];
            state->rate.at[i][j] =
                speed * (p.angle * (further[i][j] - swing * slope * r[i]) + slope * n[i]);
        }
    }
}

/* Along the arm R (k a_R^2 - a_t^2), and across it R (a_tt - k (a_RR + 3 a_R/R)); k = mu/rho0. */
static void push(const pmv_solid *solid, const double X[3], double t, double b[3]) {
    profile p = profile_at(solid, X);
    double swing = sin(M_PI * t), k = solid->elasticity.mu / solid->rho0;
    double along = 4 * k * p.s * gsl_pow_2(swing * p.first) -
                   M_PI * M_PI * (1 - swing * swing) * p.angle * p.angle;
    double across = -swing * (M_PI * M_PI * p.angle + k * (4 * p.s * p.second + 8 * p.first));
    double c = cos(swing * p.angle), s = sin(swing * p.angle), x = c * p.arm[0] - s * p.arm[1],
           y = s * p.arm[0] + c * p.arm[1];
    b[0] = along * x - across * y;
    b[1] = along * y + across * x;
    b[2] = 0;
}

/* Over the unit square, (R a)^2 has the mean pi G^2 / 1440, and (R a_R)^2 the mean 4 pi G^2 / 63.
 */
static const char *set_up(pmv_solid *solid) {
    pmv_solid_begin(solid, 1. / 64, PMV_NEO_HOOKEAN, 0.4);
    solid->displacement_scale = solid->amplitude * sqrt(M_PI / 1440);
    solid->stress_scale = solid->amplitude * solid->elasticity.mu * sqrt(8 * M_PI / 63);
    const char *trouble = pmv_solid_fill_box(solid, 2);
    for (int d = 0; d < 2; d++) {
        solid->faces[d][0] = solid->faces[d][1] = PMV_REPEATING_FACE;
        solid->region.edges[d][0] = solid->region.edges[d][1] = PMV_REPEATING_EDGE;
    }
    return trouble;
}

const pmv_problem pmv_problem_vortex = {
    .name = "vortex",
    .about =
        "The middle of a periodic, neo-Hookean unit square is turned and turned back by a body "
        "force. Every particle is sheared while it rotates (after Kamojjala and others 2015).",
    .options = {PMV_SOLID_OPTIONS(0, 1, 1, 1), PMV_PER_CELL_OPTION, PMV_POISSON_OPTION(0.3),
                PMV_OPTION("amplitude", "G, the angle at the centre", 1, 1e-10, 3)},
    .presets = "spline=cubic",
    .set_up_solid = set_up,
    .motion = motion,
    .answer = {"displacement", .component = 1},
    .push = push,
    .formula = "r = R, \\quad \\theta = \\Theta + \\alpha, \\quad \\alpha = G \\sin \\pi t\\, "
               "\\max(0,\\ 1 - 4R^2)^4\n"
               "b_r = R \\left( \\frac{\\mu}{\\rho_0} \\alpha_R^2 - \\alpha_t^2 \\right), \\quad "
               "b_\\theta = R \\left( \\alpha_{tt} - \\frac{\\mu}{\\rho_0} \\left( \\alpha_{RR} + "
               "\\frac{3\\alpha_R}{R} \\right) \\right)",
};
