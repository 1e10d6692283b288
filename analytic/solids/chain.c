#include "analytic/solids/chain.h"

#include <gsl/gsl_cblas.h>
#include <gsl/gsl_math.h>
#include <stdlib.h>

static const double DIRECTION[2][3] = {{0.8, 0.6, 0}, {6. / 7, 3. / 7, 2. / 7}};

double pmv_chain_frequency(const pmv_solid *solid) {
    return 2 * solid->wave_speed / pmv_get(solid, "dx") *
           sin(M_PI_2 * round(pmv_get(solid, "mode")) * pmv_get(solid, "dx"));
}

static void motion(const pmv_solid *solid, const double X[3], double t, pmv_solid_state *state) {
    const double *along = DIRECTION[solid->cloud.dim - 2];
    double w = pmv_chain_frequency(solid),
           shape = solid->amplitude *
                   cos(M_PI * round(pmv_get(solid, "mode")) * cblas_ddot(3, X, 1, along, 1));
    *state = (pmv_solid_state){.F = PMV_IDENTITY};
    for (int d = 0; d < 3; d++) {
        state->u[d] = along[d] * shape * cos(w * t);
        state->v[d] = -along[d] * shape * w * sin(w * t);
    }
}

/* Masses that are six cells apart share no node, so the grid leaves each its own motion. */
static const char *set_up(pmv_solid *solid) {
    pmv_solid_begin(solid, 1. / 8, PMV_FIXED_COROTATED, 0.1);
    const double *along = DIRECTION[solid->cloud.dim - 2];
    double dx = solid->h;
    if (round(1 / dx) <= round(pmv_get(solid, "mode")) || dx < 1e-4)
        return "the chain must have more masses, 1/dx, than the number of its mode, and at most "
               "10000";
    if (solid->amplitude > dx / 20)
        return "the amplitude must be at most dx/20";
    size_t masses = lround(1 / dx);
    solid->corners = 2;
    solid->elements = calloc(masses, sizeof *solid->elements);
    if (!solid->elements)
        abort();
    for (size_t n = 0; n < masses; n++) {
        double s = ((double)n + 0.5) * dx;
        pmv_cloud_add(&solid->cloud, (double[]){s * along[0], s * along[1], s * along[2]},
                      gsl_pow_int(dx, solid->cloud.dim));
        solid->elements[n][0] = n;
        solid->elements[n][1] = n + 1;
    }
    solid->element_count = masses - 1;
    pmv_solid_end_part(solid);
    solid->h = dx / 6;
    pmv_solid_enclose(solid, (double[]){-dx, -dx, -dx},
                      (double[]){along[0] + dx, along[1] + dx, along[2] + dx});
    return NULL;
}

const pmv_problem pmv_problem_chain = {
    .name = "chain",
    .about = "A free chain of unit length, of 1/dx masses and springs, lies across the grid. It "
             "rings along itself in one mode, at w = 2 (c/dx) sin(pi mode dx/2).",
    .options = {PMV_SOLID_OPTIONS(0.125, 1, 1, 1),
                PMV_OPTION("amplitude", "of the displacement", 1e-3, 1e-10, 1),
                PMV_OPTION("mode", "its half waves; it is rounded", 3, 1, 1e4)},
    .set_up_solid = set_up,
    .motion = motion,
    .answer = {.quantity = "displacement"},
    .formula = "u = A \\cos(m\\pi X) \\cos \\omega t, \\quad \\omega = \\frac{2c}{\\Delta x} "
               "\\sin\\frac{m \\pi \\Delta x}{2}",
};
