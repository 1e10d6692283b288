#include "core/sph/ghosts.h"

#include "core/geometry/huddle.h"
#include "core/memory.h"

#include <stdlib.h>

static pmv_box box_of_chunk(const pmv_sph *sph, size_t first) {
    pmv_box box = {pmv_sph_position(sph, first), pmv_sph_position(sph, first)};
    for (size_t g = first; g < pmv_sph_chunk_end(sph, first); g++)
        box = pmv_box_with(box, pmv_sph_position(sph, g));
    return box;
}

/* A chunk's box grows by the travel, and is measured again only when it meets the fluid. */
void pmv_wake_ghosts(pmv_sph *sph, const pmv_cells *fluid, double travel) {
    pmv_candidates near = {0};
    pmv_box *box = sph->ghost_boxes =
        pmv_reallocate(sph->ghost_boxes, sph->ghosts / PMV_CHUNK + 2, sizeof *box);
    sph->awake.count = 0;
    for (size_t first = sph->count; first < sph->count + sph->ghosts;
         first = pmv_sph_chunk_end(sph, first), box++) {
        if (isfinite(travel)) {
            *box = (pmv_box){box->low - travel, box->high + travel};
            pmv_look_around(fluid, box, &near);
            if (near.count == 0)
                continue;
        }
        *box = box_of_chunk(sph, first);
        pmv_look_around(fluid, box, &near);
        pmv_indices_reserve(&sph->awake, 1);
        if (near.count)
            sph->awake.index[sph->awake.count++] = (uint32_t)first;
    }
    free(near.runs);
}

pmv_cells pmv_cells_of_ghosts(const pmv_sph *sph, double radius) {
    size_t count = 0, most = sph->awake.count * PMV_CHUNK;
    uint32_t *numbers = pmv_reserve(most, sizeof *numbers);
    double *block = pmv_reserve(3 * most, sizeof *block),
           *x[3] = {block, block + most, block + 2 * most};
    PMV_FOR_AWAKE_GHOSTS (sph, g) {
        pmv_vec_put(3, x, count, pmv_sph_position(sph, g));
        numbers[count++] = (uint32_t)g;
    }
    pmv_cells cells = pmv_cells_build(sph->scene.dim, count, x, radius, &sph->scene.period);
    for (size_t n = 0; n < count; n++)
        cells.bins.order[n] = numbers[cells.bins.order[n]];
    free(numbers);
    free(block);
    return cells;
}
