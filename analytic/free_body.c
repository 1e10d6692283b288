#include "analytic/free_body.h"

#include "analytic/problem.h"

#include <gsl/gsl_errno.h>
#include <gsl/gsl_math.h>
#include <gsl/gsl_odeiv2.h>

const pmv_problem pmv_problem_spinning_body = {
    "spinning-body", .about =
                         "A free elastic disc or ball that spins as it drifts. It keeps its mass, "
                         "momentum and angular momentum, and its centre moves in a straight line."};

const pmv_problem pmv_problem_spinning_blob = {
    "spinning-blob",
    .about = "A free disc or ball of fluid that is stretched and turned as it drifts. It "
             "keeps its mass, momentum and angular momentum. An ideal fluid stays an "
             "ellipsoid, whose axes follow Dirichlet's ordinary differential equation."};

static pmv_free_body drifting(int dim, pmv_matrix gradient) {
    return (pmv_free_body){dim, {0.12, -0.09, dim == 3 ? 0.08 : 0}, pmv_tilted(dim, gradient)};
}

pmv_free_body pmv_spinning_body(int dim) {
    return drifting(dim, (pmv_matrix){{{0, -1, 0}, {1, 0, 0}}});
}

pmv_free_body pmv_spinning_blob(int dim) {
    return drifting(dim, (pmv_matrix){{{-1, -0.5, 0}, {0.5, 1, 0}}});
}

pmv_cloud pmv_free_body_cloud(const pmv_free_body *body, double dx) {
    pmv_cloud cloud = pmv_cloud_ball(body->dim, 1, dx);
    for (pmv_point *p = cloud.points; p < cloud.points + cloud.count; p++) {
        pmv_matrix_apply(body->gradient, p->x, p->v);
        for (int d = 0; d < 3; d++)
            p->v[d] += body->drift[d];
    }
    return cloud;
}

typedef struct {
    pmv_matrix F, rate;
} blob_state;

/* The pressure is s (1 - |X|^2)/2, so F'' = s F^-T. Keeping det F = 1 needs
 * s = tr((F^-1 F')^2) / tr(F^-1 F^-T). */
static int dirichlet(double t, const double *y, double *dydt, void *context) {
    (void)t;
    int dim = *(const int *)context;
    blob_state now = *(const blob_state *)y, *change = (blob_state *)dydt;
    pmv_matrix inverse = pmv_matrix_inverse(now.F);
    pmv_matrix rate = pmv_matrix_product(inverse, now.rate),
               square = pmv_matrix_product(rate, rate);
    double s = (square.at[0][0] + square.at[1][1] + square.at[2][2]) /
               gsl_pow_2(pmv_matrix_norm(dim, inverse));
    *change = (blob_state){.F = now.rate};
    for (int i = 0; i < dim; i++)
        for (int j = 0; j < dim; j++)
            change->rate.at[i][j] = s * inverse.at[j][i];
    return GSL_SUCCESS;
}

pmv_matrix pmv_ideal_blob_deformation(const pmv_free_body *body, double t) {
    int dim = body->dim;
    blob_state state = {PMV_IDENTITY, body->gradient};
    gsl_odeiv2_system system = {dirichlet, NULL, sizeof state / sizeof(double), &dim};
    gsl_odeiv2_driver *driver =
        gsl_odeiv2_driver_alloc_y_new(&system, gsl_odeiv2_step_rk8pd, 1e-3, 1e-13, 1e-13);
    double now = 0;
    if (gsl_odeiv2_driver_apply(driver, &now, t, (double *)&state) != GSL_SUCCESS)
        state.F = pmv_matrix_sum(state.F, NAN, state.F);
    gsl_odeiv2_driver_free(driver);
    return state.F;
}
