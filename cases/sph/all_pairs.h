/* For references that take every pair, with no list, no packet and no polynomial form of the
 * kernel. */
#ifndef PMV_CASES_SPH_ALL_PAIRS_H
#define PMV_CASES_SPH_ALL_PAIRS_H

#include "core/sph/sph.h"

typedef struct {
    size_t j;
    pmv_vec offset, gradient;         /* X and V_j grad W */
    double r, weight;                 /* F, with V_j grad W = F X */
    double volume, kernel, laplacian; /* V_j, W and lap W */
} contact;

/* Fills in the contact of i with c->j; false if they have none. */
static inline bool meet(const pmv_sph *sph, const pmv_smoothing *smoothing, size_t i, contact *c) {
    c->offset = pmv_sph_position(sph, c->j) - pmv_sph_position(sph, i);
    for (int d = 0; d < 3; d++)
        if (sph->scene.period.high[d] > 0)
            c->offset[d] = remainder(c->offset[d], 2 * sph->scene.period.high[d]);
    if (i == c->j || pmv_dot(c->offset, c->offset) >= smoothing->support * smoothing->support)
        return false;
    c->r = pmv_norm(c->offset);
    pmv_profile w = pmv_smooth_at(smoothing, pmv_splat(c->r));
    c->volume = sph->m[c->j] / sph->rho[c->j];
    c->kernel = w.value[0];
    c->laplacian = w.second[0] + (sph->scene.dim - 1) * w.first[0] / c->r;
    c->weight = -c->volume * w.first[0] / c->r;
    c->gradient = c->weight * c->offset;
    return true;
}

/* Over the particles before `end`. */
#define FOR_CONTACTS(c, sph, smoothing, i, end)                                                    \
    for (contact c = {0}; (c).j < (end); (c).j++)                                                  \
        if (meet(sph, smoothing, i, &(c)))

#endif
