#include "core/geometry/huddle.h"

#include "core/memory.h"

#include <stdlib.h>

static const uint64_t EVERY_BYTE = 0x0101010101010101;

typedef uint32_t run_of_indices
    __attribute__((vector_size(PMV_RUN * sizeof(uint32_t)), aligned(sizeof(uint32_t))));

void pmv_gather_huddle(const pmv_cells *cells, double *const x[3], size_t first, size_t end,
                       pmv_huddle *huddle) {
    pmv_vec start = pmv_vec_at(cells->dim, x, first);
    pmv_box box = {start, start};
    size_t next = first;
    for (int n = 0; n < PMV_RUN; n++) {
        pmv_vec point = next < end ? pmv_vec_at(cells->dim, x, next) : start;
        bool joins = next < end &&
                     pmv_dot(point - start, point - start) <= 4 * cells->radius * cells->radius;
        huddle->x[n] = joins ? point : start;
        box = pmv_box_with(box, huddle->x[n]);
        next += joins || n == 0;
    }
    huddle->first = first;
    huddle->end = next;
    huddle->box = box;
}

/* Cells that follow each other along x hold points that do so too. */
PMV_INLINE void add_runs(const pmv_cells *cells, size_t first_cell, size_t end_cell,
                         pmv_candidates *near) {
    uint32_t first = cells->bins.start[first_cell], end = cells->bins.start[end_cell];
    size_t count = near->count, needed = count + (end - first) / PMV_RUN + 1;
    if (needed > near->capacity || !near->runs)
        near->runs =
            pmv_reallocate(near->runs, near->capacity = 2 * needed + 16, sizeof *near->runs);
    for (; first < end; first += PMV_RUN)
        near->runs[count++] = (pmv_candidate){
            EVERY_BYTE * (end - first < PMV_RUN ? (1U << (end - first)) - 1 : 0xFF), first};
    near->count = count;
}

typedef struct {
    double low, high; /* of the box, in cells */
    long first, count;
    bool whole; /* it takes in all the cells, whose distances are then unknown */
} range;

PMV_INLINE range range_along(const pmv_cells *cells, int axis, const pmv_box *box, double reach) {
    double cells_away = reach * cells->cells_in_unit[axis] + 1e-6;
    range r = {.low = pmv_place_in_cells(cells, axis, box->low[axis]),
               .high = pmv_place_in_cells(cells, axis, box->high[axis])};
    r.first = (long)floor(r.low - cells_away);
    r.count = (long)floor(r.high + cells_away) + 1 - r.first;
    return r.count >= (long)cells->size[axis]
               ? (range){.count = (long)cells->size[axis], .whole = true}
               : r;
}

PMV_INLINE double gap_to(const pmv_cells *cells, int axis, range r, long cell) {
    double gap = fabs((double)cell + 0.5 - (r.low + r.high) / 2) - (r.high - r.low) / 2 - 0.500001;
    return r.whole || gap < 0 ? 0 : gap / cells->cells_in_unit[axis];
}

void pmv_look_around(const pmv_cells *cells, const pmv_box *box, pmv_candidates *near) {
    double radius = cells->radius;
    range along[3] = {[2] = {.count = 1, .whole = true}};
    near->count = 0;
    for (int d = 0; d < cells->dim; d++) {
        if (cells->period[d] == 0 && (box->high[d] < cells->bounds.low[d] - radius ||
                                      box->low[d] > cells->bounds.high[d] + radius))
            return;
        along[d] = range_along(cells, d, box, radius);
    }
    size_t across = cells->size[0];
    for (long z = along[2].first; z < along[2].first + along[2].count; z++)
        for (long y = along[1].first; y < along[1].first + along[1].count; y++) {
            double dy = gap_to(cells, 1, along[1], y), dz = gap_to(cells, 2, along[2], z);
            double room = radius * radius - dy * dy - dz * dz;
            if (room < 0)
                continue;
            range run = range_along(cells, 0, box, sqrt(room));
            size_t row = (pmv_wrap_cell(z, cells->size[2]) * cells->size[1] +
                          pmv_wrap_cell(y, cells->size[1])) *
                         across;
            size_t first = pmv_wrap_cell(run.first, across), end = first + run.count;
            add_runs(cells, row + first, row + (end < across ? end : across), near);
            if (end > across)
                add_runs(cells, row, row + end - across, near);
        }
}

PMV_INLINE void measure_in(int dim, bool repeats, const pmv_cells *cells, const pmv_huddle *huddle,
                           pmv_candidate *runs, size_t count) {
    double reach = cells->radius * cells->radius;
    for (pmv_candidate *p = runs; p < runs + count; p++) {
        pmv_mask near = {0};
#pragma GCC unroll 16
        for (int bit = 0; bit < PMV_RUN * PMV_RUN; bit += PMV_LANES) {
            pmv_lanes square = pmv_splat(-0.0);
            for (int d = 0; d < dim; d++) {
                pmv_lanes offset = pmv_load(cells->x[d] + p->first + bit % PMV_RUN, PMV_LANES) -
                                   huddle->x[bit / PMV_RUN][d];
                if (repeats && cells->period[d] > 0)
                    offset = PMV_SHORTEST(offset, cells->period[d]);
                square += offset * offset;
            }
            near |= pmv_lane_bits(square < reach, bit);
        }
        p->near &= pmv_union(near);
    }
}

void pmv_find_near(const pmv_cells *cells, const pmv_huddle *huddle, pmv_candidates *near) {
    pmv_look_around(cells, &huddle->box, near);
    if (cells->period[0] + cells->period[1] + cells->period[2] > 0)
        PMV_BY_DIM(cells->dim, measure_in, true, cells, huddle, near->runs, near->count);
    else
        PMV_BY_DIM(cells->dim, measure_in, false, cells, huddle, near->runs, near->count);
    for (size_t c = 0; c < near->count && !cells->bins.order; c++) {
        pmv_candidate *p = &near->runs[c];
        if (p->first >= huddle->end || p->first + PMV_RUN <= huddle->first)
            continue;
        for (size_t own = huddle->first; own < huddle->end; own++)
            p->near &= ~((uint64_t)(own - p->first < PMV_RUN)
                         << (PMV_RUN * (own - huddle->first) + (own - p->first) % PMV_RUN));
    }
}

void pmv_list_near(const pmv_cells *cells, const pmv_huddle *huddle, const pmv_candidates *near,
                   size_t point, pmv_indices *found) {
    pmv_indices_reserve(found, near->count * PMV_RUN);
    uint32_t *start = found->index + found->count, *next = start;
    size_t shift = PMV_RUN * (point - huddle->first);
    for (size_t c = 0, count = near->count; c < count; c++) {
        uint8_t bits = (uint8_t)(near->runs[c].near >> shift);
        *(run_of_indices *)next =
            *(const run_of_indices *)cells->set_bits[bits] + near->runs[c].first;
        next += __builtin_popcount(bits);
    }
    if (!cells->bins.order) {
        found->count += next - start;
        return;
    }
    for (const uint32_t *place = start; place < next; place++) {
        uint32_t number = found->index[found->count] = cells->bins.order[*place];
        found->count += number != point;
    }
}

void pmv_cells_find(const pmv_cells *cells, const pmv_vec *x, size_t skip, pmv_indices *found) {
    pmv_huddle alone = {skip, skip + (skip < SIZE_MAX), {*x}, {*x, *x}};
    pmv_candidates near = {0};
    pmv_find_near(cells, &alone, &near);
    pmv_list_near(cells, &alone, &near, skip, found);
    free(near.runs);
}
