/* The method `fit`, with GSL's least squares by singular values, and the drops known beforehand. */
#include "cases/sph/tension_reference.h"

#include <glib.h>
#include <gsl/gsl_multifit.h>

typedef struct {
    pmv_vec offset; /* over the reach */
    double weight;
} sample;

/* Returns their mean normal in `up`. */
static GArray *samples_round(const tension_reference *t, size_t i, double reach, pmv_vec *up) {
    GArray *samples = g_array_new(false, false, sizeof(sample));
    *up = (pmv_vec){0};
    for (size_t j = 0; j < t->sph->count; j++) {
        sample s = {.offset = (pmv_sph_position(t->sph, j) - pmv_sph_position(t->sph, i)) / reach};
        if (!t->exposed[j] || t->drop[j] != t->drop[i] || pmv_norm(s.offset) >= 1 ||
            pmv_dot(normal_at(t, i), normal_at(t, j)) <= cos(2 * M_PI / 3))
            continue;
        s.weight = pow(1 - pow(pmv_norm(s.offset), 2), 2);
        *up += s.weight * normal_at(t, j);
        g_array_append_val(samples, s);
    }
    *up = pmv_unit(*up);
    return samples;
}

/* The terms are 1 and u, then those times s, and then s^2; `terms` of them are taken. */
static bool fit_heights(const GArray *samples, int dim, const pmv_vec *up, size_t terms,
                        double *c) {
    if (samples->len < terms)
        return false;
    pmv_vec across = pmv_unit(pmv_cross(*up, dim == 2 ? (pmv_vec){0, 0, 1} : (pmv_vec){3, 5, 7}));
    gsl_matrix *basis = gsl_matrix_alloc(samples->len, terms),
               *covariance = gsl_matrix_alloc(terms, terms);
    gsl_vector *heights = gsl_vector_alloc(samples->len);
    for (size_t n = 0; n < samples->len; n++) {
        sample s = g_array_index(samples, sample, n);
        const double linear[] = {1, pmv_dot(s.offset, across),
                                 pmv_dot(s.offset, pmv_cross(across, *up))};
        for (size_t k = 0; k < terms; k++)
            gsl_matrix_set(basis, n, k,
                           sqrt(s.weight) * linear[k % dim] *
                               pow(pmv_norm(s.offset), 2 * floor((double)k / dim)));
        gsl_vector_set(heights, n, sqrt(s.weight) * pmv_dot(s.offset, *up));
    }
    gsl_multifit_linear_workspace *work = gsl_multifit_linear_alloc(samples->len, terms);
    gsl_vector_view found = gsl_vector_view_array(c, terms);
    gsl_multifit_linear(basis, heights, &found.vector, covariance, &(double){0}, work);
    gsl_multifit_linear_free(work);
    gsl_matrix_free(basis);
    gsl_matrix_free(covariance);
    gsl_vector_free(heights);
    return true;
}

/* Returns the sum of the principal curvatures, and draws the particle to the fit. */
static double fit_at(tension_reference *t, size_t i, bool wide, double reach) {
    const pmv_sph *sph = t->sph;
    int dim = sph->scene.dim;
    pmv_vec up;
    g_autoptr(GArray) samples = samples_round(t, i, reach, &up);
    double c[7] = {0};
    if (!(wide && fit_heights(samples, dim, &up, 2 * dim + 1, c)) &&
        !fit_heights(samples, dim, &up, dim + 1, c))
        return 0;
    pmv_vec centre = (pmv_vec){c[1], dim == 3 ? c[2] : 0, -1} / (-2 * c[dim]);
    double radius = reach * sqrt(pmv_dot(centre, centre) - c[0] / c[dim]);
    t->force[i] += sph->sigma * sph->m[i] / sph->rho[i] * c[0] * reach /
                   pow(sph->scene.lattice.spacing, 3) * up;
    return (dim - 1) / copysign(radius, -c[dim]);
}

static void fit_drop(tension_reference *t, int drop, bool wide, double *kappa) {
    const pmv_sph *sph = t->sph;
    int dim = sph->scene.dim;
    double dx = sph->scene.lattice.spacing, volume = 0, sum = 0, count = 0;
    for (size_t i = 0; i < sph->count; i++)
        volume += (t->drop[i] == drop) * sph->m[i] / sph->rho[i];
    double radius = dim == 2 ? sqrt(volume / M_PI) : cbrt(0.75 * volume / M_PI);
    double reach = fmax(4 * dx, wide * 2 * pow(radius, 0.8) * pow(dx, 0.2));
    for (size_t i = 0; i < sph->count; i++)
        if (t->drop[i] == drop && t->exposed[i]) {
            sum += kappa[i] = fit_at(t, i, wide, reach);
            count++;
        }
    for (size_t i = 0; i < sph->count && sum > 0; i++) /* a convex drop is dx/2 larger */
        if (t->drop[i] == drop)
            kappa[i] += (dim - 1) / ((dim - 1) * count / sum + dx / 2) - sum / count;
}

/* Each particle gives up a share of its drop's net force, in proportion to its own. */
static void balance_drop(tension_reference *t, int drop) {
    pmv_vec net = {0};
    double sizes = 0;
    for (size_t i = 0; i < t->sph->count; i++) {
        net += (double)(t->drop[i] == drop) * t->force[i];
        sizes += (t->drop[i] == drop) * pmv_norm(t->force[i]);
    }
    for (size_t i = 0; i < t->sph->count && sizes > 0; i++)
        if (t->drop[i] == drop)
            t->force[i] -= pmv_norm(t->force[i]) / sizes * net;
}

void add_fitted_tension(tension_reference *t, bool wide) {
    const pmv_sph *sph = t->sph;
    g_autofree double *kappa = g_new0(double, sph->count);
    for (int drop = 0; drop < DROPS; drop++)
        fit_drop(t, drop, wide, kappa);
    for (size_t i = 0; i < sph->count; i++) {
        double weights = t->exposed[i] * pmv_own_weight(t->smoothing), sum = weights * kappa[i];
        FOR_CONTACTS (c, sph, t->smoothing, i, sph->count) {
            weights += t->exposed[c.j] * c.kernel;
            sum += t->exposed[c.j] * c.kernel * kappa[c.j];
        }
        if (weights > 0)
            t->force[i] +=
                2 * sph->sigma * sum / weights * sph->m[i] / sph->rho[i] * t->gradient[i];
    }
    for (int drop = 0; drop < DROPS; drop++)
        balance_drop(t, drop);
}
