#include "core/sph/drops.h"

#include "core/memory.h"

#include <stdlib.h>

static uint32_t root_of(uint32_t *parent, uint32_t i) {
    while (parent[i] != i)
        i = parent[i] = parent[parent[i]];
    return i;
}

uint32_t *pmv_label_drops(const pmv_sph *sph) {
    uint32_t *parent = pmv_allocate(sph->count, sizeof *parent);
    for (uint32_t i = 0; i < sph->count; i++) {
        const pmv_neighbour_chunk *chunk = &sph->neighbours.chunks[i / PMV_CHUNK];
        uint32_t own = parent[i] = i;
        for (size_t n = chunk->start[i % PMV_CHUNK]; n < chunk->start[i % PMV_CHUNK + 1]; n++) {
            uint32_t j = chunk->rows.index[n], other = j < i ? root_of(parent, j) : own;
            if (other == own ||
                pmv_norm(pmv_sph_position(sph, j) - pmv_sph_position(sph, i)) >= sph->scene.support)
                continue;
            uint32_t earlier = other < own ? other : own;
            own = parent[own] = parent[other] = earlier;
        }
    }
    for (uint32_t i = 0; i < sph->count; i++)
        parent[i] = parent[parent[i]];
    return parent;
}

typedef struct {
    const pmv_curvature *job;
    pmv_vec *force;
} spreading;

static void spread(const pmv_sph *sph, const pmv_pairs *pairs, void *context) {
    const spreading *s = context;
    const pmv_surface *surface = s->job->surface;
    size_t i = pairs->i;
    double weights = surface->exposed[i] ? pmv_own_weight(pairs->smoothing) : 0,
           kappa = weights * s->job->kappa[i];
    for (size_t n = 0; n < pmv_pair_count(pairs); n++)
        if (surface->exposed[pairs->j[n]]) {
            weights += pmv_pair_at(pairs, n).w;
            kappa += pmv_pair_at(pairs, n).w * s->job->kappa[pairs->j[n]];
        }
    if (weights > 0)
        s->force[i] += 2 * sph->sigma * kappa / weights * sph->volume[i] * surface->gradient[i];
}

/* Lists are symmetric, so the rows of the surface particles name everything near them. */
static bool *near_surface(const pmv_sph *sph, const bool *exposed) {
    bool *near = pmv_allocate(sph->count + sph->ghosts, sizeof *near);
    for (size_t i = 0; i < sph->count; i++) {
        const pmv_neighbour_chunk *chunk = &sph->neighbours.chunks[i / PMV_CHUNK];
        near[i] |= exposed[i];
        for (size_t n = chunk->start[i % PMV_CHUNK];
             exposed[i] && n < chunk->start[i % PMV_CHUNK + 1]; n++)
            near[chunk->rows.index[n]] = true;
    }
    return near;
}

void pmv_pull_drops(pmv_sph *sph, const pmv_curvature *job, const uint32_t *drop, pmv_vec *force) {
    spreading s = {.job = job};
    s.force = force;
    bool *near = near_surface(sph, job->surface->exposed);
    pmv_for_pairs(sph, &sph->smoothing, near, spread, &s);

    pmv_vec *net = pmv_allocate(sph->count, sizeof *net); /* with the sum of the sizes as fourth */
    for (size_t i = 0; i < sph->count; i++)
        if (near[i])
            net[drop[i]] += force[i] + (pmv_vec){0, 0, 0, pmv_norm(force[i])};
    for (size_t i = 0; i < sph->count; i++) {
        if (!near[i] || net[drop[i]][3] == 0)
            continue;
        force[i] -= pmv_norm(force[i]) / net[drop[i]][3] * net[drop[i]];
        for (int d = 0; d < sph->scene.dim; d++)
            sph->acceleration[d][i] += force[i][d] / sph->m[i];
    }
    free(net);
    free(near);
}
