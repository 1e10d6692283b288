/* Density by summation. */
#include "core/sph/scheme.h"
#include "core/sph/wall.h"

static void sum_mass(const pmv_sph *sph, const pmv_pairs *pairs, void *own_weight) {
    pmv_lanes sum = {0};
    for (size_t p = 0; p < pairs->packets; p++)
        sum += pmv_at_j(sph->m, pairs, p) * pairs->w[p].value;
    double density = pmv_sum(sum) + sph->m[pairs->i] * *(double *)own_weight;
    const pmv_wall *wall = pmv_wall_of(sph);
    sph->rho[pairs->i] =
        wall->complete_density ? wall->complete_density(sph, pairs, density) : density;
}

void pmv_sph_sum_density(pmv_sph *sph) {
    pmv_for_masses(sph, sum_mass, &(double){pmv_own_weight(&sph->smoothing)});
}
