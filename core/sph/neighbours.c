#include "core/sph/neighbours.h"

#include "core/geometry/huddle.h"
#include "core/memory.h"
#include "core/share.h"

#include <stdlib.h>
#include <string.h>

/* Each thread has its own. */
typedef struct {
    pmv_neighbour_chunk *chunks;
    const pmv_cells *cells;
    const pmv_outskirts *outskirts;
    const pmv_indices *chosen;
    size_t count, longest_row;
    double *const *x;
    pmv_indices rows;
    pmv_candidates fluid, ghosts;
} builder;

/* Lists are most of the memory, so they grow in `rows` and are then copied. */
static void keep_rows(pmv_neighbour_chunk *chunk, const pmv_indices *rows) {
    if (rows->count > chunk->rows.capacity) {
        free(chunk->rows.index);
        chunk->rows.index =
            pmv_reserve(chunk->rows.capacity = rows->count + rows->count / 64, sizeof *rows->index);
    }
    if ((chunk->rows.count = rows->count))
        memcpy(chunk->rows.index, rows->index, rows->count * sizeof *rows->index);
}

static void build_chunk(size_t number, void *context) {
    builder *s = context;
    pmv_neighbour_chunk *chunk = &s->chunks[number];
    const pmv_cells *cells = s->cells;
    const pmv_outskirts *ghosts = s->outskirts;
    pmv_indices *rows = &s->rows;
    size_t first = s->chosen ? s->chosen->index[number] : number * PMV_CHUNK,
           end = pmv_chunk_end(first, s->count);
    rows->count = 0;
    pmv_huddle huddle = {.end = first};
    bool ghosts_known = false;
    chunk->first = first;
    chunk->end = end;
    for (size_t i = first; i < end; i++) {
        if (i == huddle.end) {
            pmv_gather_huddle(cells, s->x, i, end, &huddle);
            pmv_find_near(cells, &huddle, &s->fluid);
            ghosts_known = false;
        }
        if (s->fluid.count)
            pmv_list_near(cells, &huddle, &s->fluid, i, rows);
        if (ghosts && ghosts->clearance[i] <= ghosts->reach) {
            if (!ghosts_known)
                pmv_find_near(ghosts->cells, &huddle, &s->ghosts);
            ghosts_known = true;
            pmv_list_near(ghosts->cells, &huddle, &s->ghosts, i, rows);
        }
        if (rows->count % PMV_LANES) {
            pmv_indices_reserve(rows, PMV_LANES);
            *(pmv_index_lanes *)(rows->index + rows->count) = (pmv_index_lanes){0} + (uint32_t)i;
        }
        rows->count = pmv_packets(rows->count) * PMV_LANES;
        chunk->start[i - first + 1] = (uint32_t)rows->count;
        size_t length = rows->count - chunk->start[i - first];
        s->longest_row = length > s->longest_row ? length : s->longest_row;
    }
    keep_rows(chunk, rows);
}

void pmv_neighbours_build(pmv_neighbours *neighbours, const pmv_cells *cells,
                          const pmv_outskirts *ghosts, const pmv_indices *chosen, size_t count,
                          double *const x[3]) {
    size_t chunks = chosen ? chosen->count : (count + PMV_CHUNK - 1) / PMV_CHUNK;
    if (chunks != neighbours->chunk_count) {
        pmv_neighbours_release(neighbours);
        neighbours->chunk_count = chunks;
        neighbours->chunks = pmv_allocate(chunks, sizeof *neighbours->chunks);
    }
    size_t longest = 0;
    pmv_flag *taken = pmv_allocate(chunks, sizeof *taken);
#pragma omp parallel reduction(max : longest)
    {
        builder s = {neighbours->chunks, cells, ghosts, chosen, count, .x = x};
        pmv_share_out(0, chunks, taken, build_chunk, &s);
        longest = s.longest_row;
        free(s.rows.index);
        free(s.fluid.runs);
        free(s.ghosts.runs);
    }
    free(taken);
    neighbours->longest_row = longest;
}

void pmv_neighbours_release(pmv_neighbours *neighbours) {
    for (size_t c = 0; c < neighbours->chunk_count; c++)
        free(neighbours->chunks[c].rows.index);
    free(neighbours->chunks);
    *neighbours = (pmv_neighbours){0};
}
