#include "core/sph/pairs.h"

#include "core/memory.h"
#include "core/share.h"
#include "core/sph/wall.h"

#include <stdlib.h>

PMV_INLINE void measure(int dim, bool repeats, const pmv_sph *sph, pmv_pairs row) {
    const pmv_vec own = pmv_vec_at(dim, sph->x, row.i);
    const double support = row.smoothing->support;
    for (size_t p = 0; p < row.packets; p++) {
        pmv_lanes square = pmv_splat(-0.0);
        for (int d = 0; d < dim; d++) {
            pmv_lanes offset = pmv_at_j(sph->x[d], &row, p) - own[d];
            if (repeats)
                offset = pmv_shortest_along(&row, d, offset);
            row.offset[d][p] = offset;
            square += offset * offset;
        }
        row.r[p] = pmv_sqrt(square);
    }
    if (row.packets == 0)
        return;
    size_t last = row.packets - 1;
    pmv_index_lanes j = *(const pmv_index_lanes *)(row.j + last * PMV_LANES);
    pmv_mask padding = __builtin_convertvector(j == (uint32_t)row.i, pmv_mask);
    row.r[last] = pmv_select(padding, pmv_splat(support), row.r[last]);
}

void pmv_fill_pairs(const pmv_sph *sph, const pmv_pairs *pairs) {
    if (pmv_repeats(&sph->scene.period))
        PMV_BY_DIM(sph->scene.dim, measure, true, sph, *pairs);
    else
        PMV_BY_DIM(sph->scene.dim, measure, false, sph, *pairs);
    const pmv_pairs row = *pairs; /* copies, which no store can change */
    const pmv_smoothing smoothing = *row.smoothing;
    for (size_t p = 0; p < row.packets; p++)
        row.slope[p] = pmv_scaled_distance(&smoothing, row.r[p]); /* for now */
    smoothing.kernel->profile(row.packets, row.slope, row.w);
    for (size_t p = 0; p < row.packets; p++) {
        pmv_lanes r = row.r[p];
        pmv_scale_profile(&smoothing, r, &row.w[p]);
        row.slope[p] = pmv_where(r != 0, -row.w[p].first / r);
    }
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

static void pack_chunk(const pmv_sph *sph, double lead, size_t first) {
    for (size_t i = first, end = pmv_sph_chunk_end(sph, first); i < end; i += PMV_LANES)
        PMV_BY_DIM(sph->scene.dim, pack_states, sph, lead, i, end);
}

/* For all the threads of a parallel region. It waits for the others. */
static void pack(const pmv_sph *sph, double lead, size_t awake) {
#pragma omp for schedule(static) nowait
    for (size_t c = 0; c < awake; c++)
        if (sph->awake.index[c] % PMV_CHUNK == 0) /* or it is packed with the fluid */
            pack_chunk(sph, lead, sph->awake.index[c]);
#pragma omp for schedule(static)
    for (size_t c = 0; c < sph->neighbours.chunk_count; c++)
        pack_chunk(sph, lead, c * PMV_CHUNK);
}

typedef struct {
    const pmv_sph *sph;
    const pmv_neighbours *neighbours;
    const bool *only;
    pmv_pairs_visitor *visit;
    void *context;
    pmv_rows_visitor *in_bulk;
    bool spares_ghosts, packs;
    double lead;
    size_t awake;    /* chunks of ghosts to pack */
    pmv_pairs pairs; /* each thread has its own room for them */
} tour;

PMV_INLINE void turn_to(const pmv_neighbour_chunk *chunk, size_t row, pmv_pairs *pairs) {
    pairs->i = chunk->first + row;
    pairs->j = chunk->rows.index + chunk->start[row];
    pairs->packets = (chunk->start[row + 1] - chunk->start[row]) / PMV_LANES;
}

static void visit_filled(size_t number, void *context) {
    tour *t = context;
    const pmv_neighbour_chunk *chunk = &t->neighbours->chunks[number];
    bool of_ghosts = chunk->first >= t->sph->count;
    for (size_t row = 0, rows = chunk->end - chunk->first; row < rows; row++) {
        turn_to(chunk, row, &t->pairs);
        if ((t->only && !t->only[t->pairs.i]) || (of_ghosts && t->pairs.packets == 0))
            continue;
        if (t->spares_ghosts)
            t->pairs.packets = pmv_packets_with_fluid(t->sph, &t->pairs);
        pmv_fill_pairs(t->sph, &t->pairs);
        t->visit(t->sph, &t->pairs, t->context);
    }
}

static void visit_flow(size_t number, void *context) {
    tour *t = context;
    const pmv_neighbour_chunk *chunk = &t->neighbours->chunks[number];
    for (size_t row = 0, rows = chunk->end - chunk->first; row < rows; row++) {
        turn_to(chunk, row, &t->pairs);
        if (t->in_bulk && row % PMV_LANES == 0 &&
            t->in_bulk(t->sph,
                       &(pmv_rows){&t->pairs, chunk->start + row, pmv_lanes_from(row, rows)},
                       t->context))
            row += PMV_LANES - 1;
        else
            t->visit(t->sph, &t->pairs, t->context);
    }
}

static void visit_rows(tour t, const pmv_smoothing *smoothing,
                       void (*visit_chunk)(size_t number, void *context)) {
    size_t most = pmv_packets(t.neighbours->longest_row);
    pmv_flag *taken = pmv_allocate(t.neighbours->chunk_count, sizeof *taken);
    double period[3][2];
    for (int d = 0; d < 3; d++) {
        period[d][0] = pmv_period_along(&t.sph->scene.period, d);
        period[d][1] = period[d][0] > 0 ? 1 / period[d][0] : 0;
    }
#pragma omp parallel firstprivate(t)
    {
        pmv_lanes *scratch = pmv_allocate(5 * most, sizeof *scratch);
        t.pairs = (pmv_pairs){.smoothing = smoothing,
                              .state_bytes =
                                  (uint32_t)(pmv_state_size(t.sph->scene.dim) * sizeof(double)),
                              .plain = smoothing->plain && !pmv_repeats(&t.sph->scene.period),
                              .offset = {scratch, scratch + most, scratch + 2 * most},
                              .r = scratch + 3 * most,
                              .slope = scratch + 4 * most,
                              .w = pmv_allocate(most, sizeof(pmv_profile)),
                              .period = (const double(*)[2])period};
        if (t.packs)
            pack(t.sph, t.lead, t.awake);
        pmv_share_out(0, t.neighbours->chunk_count, taken, visit_chunk, &t);
        free(scratch);
        free(t.pairs.w);
    }
    free(taken);
}

void pmv_for_pairs(const pmv_sph *sph, const pmv_smoothing *smoothing, const bool *only,
                   pmv_pairs_visitor *visit, void *context) {
    visit_rows((tour){sph, &sph->neighbours, only, visit, .context = context}, smoothing,
               visit_filled);
}

void pmv_for_masses(const pmv_sph *sph, pmv_pairs_visitor *visit, void *context) {
    visit_rows((tour){sph, &sph->neighbours, NULL, visit, context,
                      .spares_ghosts = pmv_wall_of(sph)->massless},
               &sph->smoothing, visit_filled);
}

void pmv_for_ghost_pairs(const pmv_sph *sph, pmv_pairs_visitor *visit, void *context) {
    visit_rows((tour){sph, &sph->ghost_neighbours, NULL, visit, .context = context},
               &sph->smoothing, visit_filled);
}

void pmv_for_flow(pmv_sph *sph, const pmv_smoothing *smoothing, double lead,
                  pmv_rows_visitor *in_bulk, pmv_pairs_visitor *visit, void *context) {
    size_t numbers = pmv_state_size(sph->scene.dim) * (sph->count + sph->ghosts + PMV_LANES) + 2;
    if (numbers > UINT32_MAX / sizeof(double)) /* pmv_meet takes offsets in 32 bits */
        abort();
    bool ghosts_packed = sph->states && pmv_wall_rests(sph) && !pmv_wall_of(sph)->refresh;
    size_t awake = ghosts_packed ? 0 : sph->awake.count;
    if (!sph->states) /* most ghosts may be asleep, and their pages untouched */
        sph->states =
            pmv_in_huge_pages(pmv_reserve(numbers, sizeof(double)),
                              pmv_state_size(sph->scene.dim) * sph->count * sizeof(double));
    visit_rows((tour){sph, &sph->neighbours, NULL, visit, context, .in_bulk = in_bulk,
                      .packs = true, lead, awake},
               smoothing, visit_flow);
}

void pmv_count_row(const pmv_sph *sph, const pmv_pairs *pairs, void *context) {
    size_t count = 0, *total = context;
    for (size_t n = 0; n < pmv_pair_count(pairs); n++)
        count += pmv_pair_at(pairs, n).r < sph->scene.support;
#pragma omp atomic
    *total += count;
}

size_t pmv_count_pairs(const pmv_sph *sph) {
    size_t total = 0;
    pmv_for_pairs(sph, &sph->smoothing, NULL, pmv_count_row, &total);
    return total;
}
