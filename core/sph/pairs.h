/* The one loop over neighbours. Each particle gathers its own sums, so results do not depend on the
 * number of threads. */
#ifndef PMV_CORE_SPH_PAIRS_H
#define PMV_CORE_SPH_PAIRS_H

#include "core/math/transposes.h"
#include "core/sph/sph.h"

/* The neighbours j of particle i, which is not among them, in packets. Padding and neighbours
 * beyond the support have r >= H and a kernel of zero. */
typedef struct {
    size_t i, packets;
    const pmv_smoothing *smoothing;
    bool plain;           /* the smoothing is plain, and space does not repeat */
    uint32_t state_bytes; /* as a constant, it would take three instructions to multiply by */
    const uint32_t *j;
    pmv_lanes *offset[3]; /* x_j - x_i */
    pmv_lanes *r;
    pmv_profile *w;
    pmv_lanes *slope;          /* -W'/r, so that grad_i W = slope offset */
    const double (*period)[2]; /* and its inverse, for each axis; both zero if it does not repeat */
} pmv_pairs;

PMV_INLINE pmv_lanes pmv_shortest_along(const pmv_pairs *pairs, int axis, pmv_lanes offset) {
    return PMV_SHORTEST_BY(offset, pairs->period[axis][0], pairs->period[axis][1]);
}

/* Visits run in parallel, so each may write only what no other reads or writes. */
typedef void pmv_pairs_visitor(const pmv_sph *sph, const pmv_pairs *pairs, void *context);

/* Visits the fluid particles marked in `only`, or all of them if it is NULL. */
void pmv_for_pairs(const pmv_sph *sph, const pmv_smoothing *smoothing, const bool *only,
                   pmv_pairs_visitor *visit, void *context);

/* The same for all of them, but ghosts that have no mass may be left out. */
void pmv_for_masses(const pmv_sph *sph, pmv_pairs_visitor *visit, void *context);

/* Up to a packet of particles from pairs->i on. */
typedef struct {
    const pmv_pairs *pairs;
    const uint32_t *start;
    int count;
} pmv_rows;

PMV_INLINE pmv_pairs pmv_row_of(const pmv_rows *rows, int n) {
    pmv_pairs row = *rows->pairs;
    row.i += n;
    row.j += rows->start[n] - rows->start[0];
    row.packets = (rows->start[n + 1] - rows->start[n]) / PMV_LANES;
    return row;
}

/* Does the work for all of them at once, or is false. */
typedef bool pmv_rows_visitor(const pmv_sph *sph, const pmv_rows *rows, void *context);

/* For schemes, which use sums.h: visits every fluid particle that `in_bulk`, if any, leaves. Only i
 * and j are set until pmv_fill_pairs is called. Velocities are those of `lead` later, by the last
 * acceleration. */
void pmv_for_flow(pmv_sph *sph, const pmv_smoothing *smoothing, double lead,
                  pmv_rows_visitor *in_bulk, pmv_pairs_visitor *visit, void *context);
void pmv_fill_pairs(const pmv_sph *sph, const pmv_pairs *pairs);

/* x, v, p and V of one particle lie side by side in sph->states. */
enum { PMV_LARGEST_STATE = 8 };
PMV_INLINE size_t pmv_state_size(int dim) {
    return 2 * (size_t)dim + 2;
}

/* Visits the ghosts that have fluid nearby, if the wall method asks for their neighbours. */
void pmv_for_ghost_pairs(const pmv_sph *sph, pmv_pairs_visitor *visit, void *context);

/* Of fluid particles with others or with ghosts, within H; each is counted from both ends. */
size_t pmv_count_pairs(const pmv_sph *sph);
pmv_pairs_visitor pmv_count_row; /* adds those of one row to the size_t that is its context */

/* One pair, for loops over the few particles at a wall or a surface. */
typedef struct {
    size_t j;
    pmv_vec offset, gradient;
    double r, w;
} pmv_pair;

static inline size_t pmv_pair_count(const pmv_pairs *pairs) {
    return pairs->packets * PMV_LANES;
}

static inline pmv_pair pmv_pair_at(const pmv_pairs *pairs, size_t n) {
    size_t p = n / PMV_LANES, l = n % PMV_LANES;
    pmv_vec offset = {pairs->offset[0][p][l], pairs->offset[1][p][l], pairs->offset[2][p][l]};
    return (pmv_pair){pairs->j[n], offset, pairs->slope[p][l] * offset, pairs->r[p][l],
                      pairs->w[p].value[l]};
}

/* A field at the neighbours of packet p. */
PMV_INLINE pmv_lanes pmv_at_j(const double *field, const pmv_pairs *pairs, size_t p) {
    return pmv_gather(field, pairs->j + p * PMV_LANES);
}

PMV_INLINE pmv_mask pmv_is_fluid(const pmv_sph *sph, const pmv_pairs *pairs, size_t p) {
    return __builtin_convertvector(
        *(const pmv_index_lanes *)(pairs->j + p * PMV_LANES) < (uint32_t)sph->count, pmv_mask);
}

/* Ghosts come last in a row, so these are the first ones. */
PMV_INLINE size_t pmv_packets_with_fluid(const pmv_sph *sph, const pmv_pairs *pairs) {
    size_t packets = pairs->packets;
    while (packets > 0 && pairs->j[(packets - 1) * PMV_LANES] >= sph->count)
        packets--;
    return packets;
}

PMV_INLINE pmv_vec pmv_sum_each(int dim, const pmv_lanes x[3]) {
    return pmv_sum_four(x[0], x[1], dim == 3 ? x[2] : pmv_splat(0), pmv_splat(0));
}

#endif
