#include "core/sph/pairs.h"

#include "core/memory.h"

#include <stdlib.h>
#include <string.h>

PMV_INLINE void fill(int dim, const pmv_sph *sph, const pmv_pairs *pairs) {
    const pmv_smoothing *smoothing = pairs->smoothing;
    for (size_t p = 0; p < pairs->packets; p++) {
        pmv_lanes square = {0};
        for (int d = 0; d < dim; d++) {
            pmv_lanes offset = pmv_at_j(sph->x[d], pairs, p) - sph->x[d][pairs->i];
            double period = pmv_period_along(&sph->scene.period, d);
            if (period > 0)
                offset = PMV_SHORTEST(offset, period);
            pairs->offset[d][p] = offset;
            square += offset * offset;
        }
        pmv_index_lanes j = *(const pmv_index_lanes *)(pairs->j + p * PMV_LANES);
        pmv_mask padding = __builtin_convertvector(j == (uint32_t)pairs->i, pmv_mask);
        pairs->r[p] = pmv_select(padding, pmv_splat(smoothing->support), pmv_sqrt(square));
        pairs->slope[p] = pmv_scaled_distance(smoothing, pairs->r[p]); /* for now */
    }
    smoothing->kernel->profile(pairs->packets, pairs->slope, pairs->w);
    for (size_t p = 0; p < pairs->packets; p++) {
        pmv_scale_profile(smoothing, pairs->r[p], &pairs->w[p]);
        pairs->slope[p] = pmv_where(pairs->r[p] != 0, -pairs->w[p].first / pairs->r[p]);
    }
}

void pmv_fill_pairs(const pmv_sph *sph, const pmv_pairs *pairs) {
    PMV_BY_DIM(sph->scene.dim, fill, sph, pairs);
}

typedef struct {
    const pmv_sph *sph;
    const pmv_neighbours *neighbours;
    const pmv_smoothing *smoothing;
    const bool *only;
    bool filled;
    pmv_pairs_visitor *visit;
    void *context;
    pmv_rows_visitor *in_bulk;
} tour;

PMV_INLINE void visit_chunk(bool of_flow, tour t, size_t number, pmv_pairs *pairs) {
    const pmv_neighbour_chunk *chunk = &t.neighbours->chunks[number];
    size_t first = chunk->first, rows = chunk->end - first;
    bool of_ghosts = first >= t.sph->count;
    for (size_t row = 0; row < rows; row++) {
        pairs->i = first + row;
        pairs->j = chunk->rows.index + chunk->start[row];
        pairs->packets = (chunk->start[row + 1] - chunk->start[row]) / PMV_LANES;
        if (!of_flow && ((t.only && !t.only[first + row]) || (of_ghosts && pairs->packets == 0)))
            continue;
        if (!of_flow)
            pmv_fill_pairs(t.sph, pairs);
        if (of_flow && t.in_bulk && row % PMV_LANES == 0 &&
            t.in_bulk(t.sph, &(pmv_rows){pairs, chunk->start + row, pmv_lanes_from(row, rows)},
                      t.context))
            row += PMV_LANES - 1;
        else
            t.visit(t.sph, pairs, t.context);
    }
}

static void visit_rows(tour t) {
    size_t most = pmv_packets(t.neighbours->longest_row);
#pragma omp parallel
    {
        pmv_lanes *scratch = pmv_allocate(5 * most, sizeof *scratch);
        pmv_pairs pairs = {
            .smoothing = t.smoothing,
            .state_bytes = (uint32_t)(pmv_state_size(t.sph->scene.dim) * sizeof(double)),
            .plain = t.smoothing->terms && t.smoothing->terms <= PMV_FEW_POWERS &&
                     t.smoothing->slope[1] == 0 && !pmv_repeats(&t.sph->scene.period),
            .offset = {scratch, scratch + most, scratch + 2 * most},
            .r = scratch + 3 * most,
            .slope = scratch + 4 * most,
            .w = pmv_allocate(most, sizeof(pmv_profile))};
#pragma omp for schedule(guided)
        for (size_t chunk = 0; chunk < t.neighbours->chunk_count; chunk++)
            t.filled ? visit_chunk(false, t, chunk, &pairs) : visit_chunk(true, t, chunk, &pairs);
        free(scratch);
        free(pairs.w);
    }
}

void pmv_for_pairs(const pmv_sph *sph, const pmv_smoothing *smoothing, const bool *only,
                   pmv_pairs_visitor *visit, void *context) {
    visit_rows((tour){sph, &sph->neighbours, smoothing, only, true, visit, context, NULL});
}

void pmv_for_ghost_pairs(const pmv_sph *sph, pmv_pairs_visitor *visit, void *context) {
    visit_rows(
        (tour){sph, &sph->ghost_neighbours, &sph->smoothing, NULL, true, visit, context, NULL});
}

PMV_INLINE void pack_states(int dim, const pmv_sph *sph, double lead, size_t i, size_t end) {
    int count = pmv_lanes_from(i, end);
    pmv_lanes fields[PMV_LARGEST_STATE] = {{0}};
    for (int d = 0; d < dim; d++) {
        fields[d] = pmv_load_ahead(sph->x[d] + i, count);
        fields[dim + d] = pmv_load_ahead(sph->v[d] + i, count);
        if (lead != 0 && i < sph->count)
            fields[dim + d] += pmv_where(
                pmv_first_lanes(pmv_lanes_from(i, sph->count)),
                lead * (pmv_load_ahead(sph->acceleration[d] + i, count) + sph->gravity[d]));
    }
    fields[dim + dim] = pmv_load_ahead(sph->p + i, count);
    fields[dim + dim + 1] = pmv_load_ahead(sph->volume + i, count);
    for (size_t f = 0; f < PMV_LARGEST_STATE; f += PMV_LANES)
        pmv_transpose_lanes(fields + f);
    size_t size = pmv_state_size(dim), last = PMV_LANES - 1;
    double *states = sph->states + size * i;
    for (size_t line = 0; line < size * PMV_LANES; line += 8)
        __builtin_prefetch(states + line + 256, 1);
    for (size_t l = 0; l < last; l++) /* each overwrites the excess of the one before */
        for (size_t f = 0; f < size; f += PMV_LANES)
            pmv_store(states + size * l + f, PMV_LANES, fields[f + l]);
    for (size_t f = 0; f < size; f++)
        states[size * last + f] = fields[f - f % PMV_LANES + last][f % PMV_LANES];
}

void pmv_for_flow(pmv_sph *sph, const pmv_smoothing *smoothing, double lead,
                  pmv_rows_visitor *in_bulk, pmv_pairs_visitor *visit, void *context) {
    size_t count = sph->count + sph->ghosts,
           numbers = pmv_state_size(sph->scene.dim) * (count + PMV_LANES) + 2;
    if (numbers > UINT32_MAX / sizeof(double)) /* pmv_meet takes offsets in 32 bits */
        abort();
    if (!sph->states)
        sph->states =
            pmv_in_huge_pages(pmv_reserve(numbers, sizeof(double)), numbers * sizeof(double));
    size_t fluid = sph->neighbours.chunk_count;
#pragma omp parallel for schedule(static)
    for (size_t c = 0; c < fluid + sph->awake.count; c++) {
        size_t first = c < fluid ? c * PMV_CHUNK : sph->awake.index[c - fluid];
        /* Ghosts that share a chunk with the fluid are packed with it. */
        for (size_t i = first; i < pmv_chunk_end(first, count) && first % PMV_CHUNK == 0;
             i += PMV_LANES)
            PMV_BY_DIM(sph->scene.dim, pack_states, sph, lead, i, count);
    }
    visit_rows((tour){sph, &sph->neighbours, smoothing, NULL, false, visit, context, in_bulk});
}

static void count_row(const pmv_sph *sph, const pmv_pairs *pairs, void *context) {
    size_t count = 0, *total = context;
    for (size_t n = 0; n < pmv_pair_count(pairs); n++)
        count += pmv_pair_at(pairs, n).r < sph->scene.support;
#pragma omp atomic
    *total += count;
}

size_t pmv_count_pairs(const pmv_sph *sph) {
    size_t total = 0;
    pmv_for_pairs(sph, &sph->smoothing, NULL, count_row, &total);
    return total;
}
