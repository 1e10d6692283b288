/* Verlet lists. Each particle's row is padded to whole packets with its own index, so that pair
 * loops have no remainder. Rows are stored in chunks, which threads take whole. */
#ifndef PMV_CORE_SPH_NEIGHBOURS_H
#define PMV_CORE_SPH_NEIGHBOURS_H

#include "core/geometry/cells.h"

enum { PMV_CHUNK = 128 };

/* Chunks end at multiples of their length. */
static inline size_t pmv_chunk_end(size_t first, size_t count) {
    size_t end = (first / PMV_CHUNK + 1) * PMV_CHUNK;
    return end < count ? end : count;
}

typedef struct {
    size_t first, end; /* the particles that it has rows for */
    pmv_indices rows;
    uint32_t start[PMV_CHUNK + 1];
} pmv_neighbour_chunk;

typedef struct {
    pmv_neighbour_chunk *chunks;
    size_t chunk_count, longest_row;
} pmv_neighbours;

/* Ghosts, which are looked for only from particles whose clearance is within `reach`. */
typedef struct {
    const pmv_cells *cells;
    const double *clearance;
    double reach;
} pmv_outskirts;

/* A particle's row lists the points of the cells that are near it, and then the ghosts, if any.
 * Chunks start at the `chosen` ones of the first `count` particles, or cover them all. */
void pmv_neighbours_build(pmv_neighbours *neighbours, const pmv_cells *cells,
                          const pmv_outskirts *ghosts, const pmv_indices *chosen, size_t count,
                          double *const x[3]);
void pmv_neighbours_release(pmv_neighbours *neighbours);

#endif
