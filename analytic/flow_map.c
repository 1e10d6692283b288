#include "analytic/flow_map.h"

#include "analytic/problem.h"

#include <gsl/gsl_cblas.h>
#include <math.h>

const pmv_problem pmv_problem_affine_flow = {
    "affine-flow",
    .about = "A velocity L(t) x with a known flow map. The motions are the stretch D = "
             "diag(1, -1/2), simple shear, the unit rotation W, and L = W + exp(tW) D "
             "exp(-tW), for which F = exp(tW) exp(tD).",
    .formula = "\\dot F = L F, \\quad L = W + e^{tW} D e^{-tW} \\ \\Rightarrow\\ F = e^{tW} e^{tD}",
};

const pmv_problem pmv_problem_shear_wave = {
    "shear-wave",
    .about = "A steady transverse wave, v = a sin(k . x + pi/4), oblique to the grid. "
             "Particles keep their phase, so F = I + t grad v at all times.",
    .formula =
        "\\mathbf{v} = \\mathbf{a} \\sin(\\mathbf{k} \\cdot \\mathbf{x} + \\pi/4), \\quad "
        "\\mathbf{a} \\cdot \\mathbf{k} = 0 \\ \\Rightarrow\\ F = I + t\\,\\nabla \\mathbf{v}",
};

static const pmv_matrix STRETCH = {{{1, 0, 0}, {0, -0.5, 0}}};
static const pmv_matrix SHEAR = {{{0, 1, 0}}};
static const pmv_matrix SPIN = {{{0, -1, 0}, {1, 0, 0}}};

static pmv_matrix turn(double t) {
    return (pmv_matrix){{{cos(t), -sin(t), 0}, {sin(t), cos(t), 0}, {0, 0, 1}}};
}

pmv_matrix pmv_affine_gradient(int dim, pmv_motion motion, double t) {
    pmv_matrix turning_stretch = pmv_matrix_product(turn(t), pmv_matrix_product(STRETCH, turn(-t)));
    const pmv_matrix gradients[] = {STRETCH, SHEAR, SPIN, pmv_matrix_sum(SPIN, 1, turning_stretch)};
    return pmv_tilted(dim, gradients[motion]);
}

pmv_matrix pmv_affine_deformation(int dim, pmv_motion motion, double t) {
    pmv_matrix stretch = {{{exp(t), 0, 0}, {0, exp(-t / 2), 0}, {0, 0, 1}}};
    const pmv_matrix maps[] = {stretch, pmv_matrix_sum(turn(0), t, SHEAR), turn(t),
                               pmv_matrix_product(turn(t), stretch)};
    return pmv_tilted(dim, maps[motion]);
}

static double wave_phase(int dim, const double x[3], double along[3], double across[3]) {
    pmv_matrix_apply(pmv_tilt(dim), (double[]){0.8, 0.6, 0}, along);
    pmv_matrix_apply(pmv_tilt(dim), (double[]){-0.6, 0.8, 0}, across);
    return 2 * M_PI * cblas_ddot(3, along, 1, x, 1) + M_PI_4;
}

void pmv_shear_wave_velocity(int dim, const double x[3], double v[3]) {
    double along[3], phase = wave_phase(dim, x, along, v);
    cblas_dscal(3, sin(phase) / (2 * M_PI), v, 1);
}

pmv_matrix pmv_shear_wave_gradient(int dim, const double x[3]) {
    double along[3], across[3], phase = wave_phase(dim, x, along, across);
    pmv_matrix gradient = {0};
    cblas_dger(CblasRowMajor, 3, 3, cos(phase), across, 1, along, 1, (double *)&gradient, 3);
    return gradient;
}
