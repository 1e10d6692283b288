#include "core/mpm/sweep.h"

#include "core/memory.h"
#include "core/share.h"

#include <stdlib.h>

static void keep_first(pmv_fault *kept, pmv_fault fault) {
    if (fault.cause && (!kept->cause || fault.particle < kept->particle))
        *kept = fault;
}

void pmv_blame(const pmv_span *span, size_t first, const pmv_mask *lanes, const char *cause,
               pmv_tally *tally) {
    for (int l = 0; l < pmv_lanes_from(first, span->end); l++)
        if ((*lanes)[l])
            keep_first(&tally->fault,
                       (pmv_fault){cause, span->mpm->steps, span->mpm->id[first + l]});
}

/* Until the first sort the particles are in no block, and in the order of their bodies. */
static pmv_tally sweep_unsorted(pmv_mpm *mpm, pmv_span_visitor *visit, const void *context) {
    pmv_tally tally = {0};
    const pmv_body *bodies = mpm->scene.bodies;
    for (size_t b = 0; b < mpm->body_count; b++)
        visit(&(pmv_span){mpm, &bodies[b].substance, b ? bodies[b - 1].end : 0, bodies[b].end,
                          context},
              &tally);
    return tally;
}

typedef struct {
    pmv_mpm *mpm;
    pmv_span_visitor *visit;
    const void *context;
    pmv_tally *tallies; /* one for each strip */
} tour;

static void sweep_strip(size_t n, void *context) {
    const tour *t = context;
    pmv_mpm *mpm = t->mpm;
    const uint32_t *start = &mpm->by_block.start[mpm->strips[n] * mpm->body_count];
    /* The blocks of one body follow each other, and make one span. */
    size_t bins = pmv_blocks_in_strip(&mpm->grid) * mpm->body_count,
           step = mpm->body_count == 1 ? bins : 1;
    for (size_t b = 0; b < bins; b += step)
        if (start[b] < start[b + step])
            t->visit(&(pmv_span){mpm, &mpm->scene.bodies[b % mpm->body_count].substance, start[b],
                                 start[b + step], t->context},
                     &t->tallies[n]);
}

pmv_tally pmv_mpm_sweep(pmv_mpm *mpm, pmv_span_visitor *visit, const void *context) {
    if (!mpm->by_block.start)
        return sweep_unsorted(mpm, visit, context);
    int colours = 1 << mpm->scene.dim;
    pmv_tally *tallies = pmv_allocate(mpm->colour_start[colours], sizeof *tallies), all = {0};
    pmv_flag *taken = pmv_allocate(mpm->colour_start[colours], sizeof *taken);
    tour t = {mpm, visit, context, tallies};
#pragma omp parallel
    for (int colour = 0; colour < colours; colour++) {
        if (mpm->colour_start[colour] == mpm->colour_start[colour + 1])
            continue;
        pmv_share_out(mpm->colour_start[colour], mpm->colour_start[colour + 1], taken, sweep_strip,
                      &t);
#pragma omp barrier
    }
    free(taken);
    for (size_t n = 0; n < mpm->colour_start[colours]; n++) {
        all.longest_move = fmax(all.longest_move, tallies[n].longest_move);
        all.stiffest = fmax(all.stiffest, tallies[n].stiffest);
        all.energy += tallies[n].energy;
        keep_first(&all.fault, tallies[n].fault);
    }
    free(tallies);
    mpm->sweeps++;
    return all;
}
