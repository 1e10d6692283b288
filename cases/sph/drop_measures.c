#include "cases/sph/drop_measures.h"

#include "core/sph/tension.h"

#include <gsl/gsl_rstat.h>
#include <gsl/gsl_statistics_double.h>

void second_moments(const pmv_sph *sph, pmv_vec *centre, pmv_vec *variance) {
    *centre = *variance = (pmv_vec){0};
    for (int d = 0; d < sph->scene.dim; d++) {
        (*centre)[d] = gsl_stats_wmean(sph->m, 1, sph->x[d], 1, sph->count);
        (*variance)[d] =
            gsl_stats_wvariance_with_fixed_mean(sph->m, 1, sph->x[d], 1, sph->count, (*centre)[d]);
    }
}

double out_of_round(const pmv_sph *sph) {
    pmv_vec centre, variance;
    second_moments(sph, &centre, &variance);
    pmv_surface surface = pmv_surface_find(sph, &sph->smoothing, PMV_EXACT_SEARCH);
    gsl_rstat_workspace *radii = gsl_rstat_alloc();
    for (size_t i = 0; i < sph->count; i++)
        if (surface.exposed[i])
            gsl_rstat_add(pmv_norm(pmv_sph_position(sph, i) - centre), radii);
    double spread = gsl_rstat_sd(radii) / gsl_rstat_mean(radii);
    gsl_rstat_free(radii);
    pmv_surface_release(&surface);
    return spread;
}

double laplace_error(const pmv_simulation *simulation) {
    const pmv_sph *sph = simulation->sph;
    const pmv_tension *tension = (const pmv_tension *)sph->scene.tension.method;
    double *pressure = g_memdup2(sph->p, sph->count * sizeof *pressure), sum = 0, volume = 0;
    if (tension->virial)
        tension->virial(sph, pressure);
    pmv_vec centre, variance;
    second_moments(sph, &centre, &variance);
    for (size_t i = 0; i < sph->count; i++)
        if (pmv_norm(pmv_sph_position(sph, i) - centre) <
            pmv_get(&simulation->flow, "radius") / 2) {
            sum += sph->volume[i] * pressure[i];
            volume += sph->volume[i];
        }
    g_free(pressure);
    pmv_state exact;
    simulation->flow.problem->exact(&simulation->flow, (double[3]){0}, sph->time, &exact);
    return fabs(sum / volume / exact.p - 1);
}
