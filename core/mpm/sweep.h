/* The one loop over a solid's particles. Strips are swept colour by colour, so that each node is
 * written by one thread at a time and in a fixed order. */
#ifndef PMV_CORE_MPM_SWEEP_H
#define PMV_CORE_MPM_SWEEP_H

#include "core/mpm/mpm.h"

/* Particles of one strip and one body. */
typedef struct {
    pmv_mpm *mpm;
    const pmv_substance *substance;
    size_t first, end;
    const void *context;
} pmv_span;

typedef struct {
    double longest_move, energy;
    double stiffest; /* the most V0 (lambda + 2 mu) */
    pmv_fault fault; /* of the lowest particle, so that it does not depend on the threads */
} pmv_tally;

typedef void pmv_span_visitor(const pmv_span *span, pmv_tally *tally);

pmv_tally pmv_mpm_sweep(pmv_mpm *mpm, pmv_span_visitor *visit, const void *context);

/* Blames the lanes of the packet at `first` that are set in the mask. */
void pmv_blame(const pmv_span *span, size_t first, const pmv_mask *lanes, const char *cause,
               pmv_tally *tally);

/* Defines a visitor that calls function(dim, width, span, tally) with constants for the first two.
 * Each case is a function of its own: as one, they take minutes to compile. */
#define PMV_STENCIL_VISITOR(name, function)                                                        \
    PMV_STENCIL_CASES(function, 2)                                                                 \
    PMV_STENCIL_CASES(function, 3)                                                                 \
    static void name(const pmv_span *span, pmv_tally *tally) {                                     \
        static pmv_span_visitor *const cases[2][3] = {{function##22, function##23, function##24},  \
                                                      {function##32, function##33, function##34}}; \
        cases[span->mpm->scene.dim - 2][span->mpm->scene.spline->width - 2](span, tally);          \
    }
#define PMV_STENCIL_CASES(function, dim)                                                           \
    PMV_STENCIL_CASE(function, dim, 2)                                                             \
    PMV_STENCIL_CASE(function, dim, 3) PMV_STENCIL_CASE(function, dim, 4)
#define PMV_STENCIL_CASE(function, dim, width)                                                     \
    static void function##dim##width(const pmv_span *span, pmv_tally *tally) {                     \
        function(dim, width, span, tally);                                                         \
    }

PMV_INLINE void pmv_load_tensors(int dim, double *const (*field)[3], size_t first, int count,
                                 pmv_tensors *a) {
    for (int i = 0; i < dim; i++)
        for (int j = 0; j < dim; j++)
            a->at[i][j] = pmv_load_ahead(field[i][j] + first, count);
}

PMV_INLINE void pmv_store_tensors(int dim, double *const (*field)[3], size_t first, int count,
                                  const pmv_tensors *a) {
    for (int i = 0; i < dim; i++)
        for (int j = 0; j < dim; j++)
            pmv_store(field[i][j] + first, count, a->at[i][j]);
}

PMV_INLINE bool pmv_yields(const pmv_substance *substance) {
    return substance->material.method && pmv_material_of(substance)->yield;
}

/* All but v and C. */
PMV_INLINE void pmv_load_packet(int dim, const pmv_span *span, size_t first, pmv_packet *p) {
    const pmv_mpm *mpm = span->mpm;
    p->first = first;
    p->count = pmv_lanes_from(first, span->end);
    p->m = pmv_load_ahead(mpm->m + first, p->count);
    p->volume = pmv_load_ahead(mpm->volume + first, p->count);
    for (int d = 0; d < dim; d++)
        p->x[d] = pmv_load_ahead(mpm->x[d] + first, p->count);
    pmv_load_tensors(dim, mpm->F, first, p->count, &p->F);
    if (pmv_yields(span->substance))
        pmv_load_tensors(dim, mpm->plastic, first, p->count, &p->plastic);
}

PMV_INLINE void pmv_store_packet(int dim, const pmv_span *span, const pmv_packet *p) {
    const pmv_mpm *mpm = span->mpm;
    for (int d = 0; d < dim; d++)
        pmv_store(mpm->x[d] + p->first, p->count, p->x[d]);
    pmv_store_tensors(dim, mpm->F, p->first, p->count, &p->F);
    if (pmv_yields(span->substance))
        pmv_store_tensors(dim, mpm->plastic, p->first, p->count, &p->plastic);
}

PMV_INLINE void pmv_load_motion(int dim, const pmv_mpm *mpm, pmv_packet *p) {
    bool affine = ((const pmv_transfer *)mpm->scene.transfer.method)->affine;
    for (int i = 0; i < dim; i++) {
        p->v[i] = pmv_load_ahead(mpm->v[i] + p->first, p->count);
        for (int j = 0; j < dim; j++)
            p->C.at[i][j] =
                affine ? pmv_load_ahead(mpm->C[i][j] + p->first, p->count) : pmv_splat(0);
    }
}

PMV_INLINE void pmv_store_motion(int dim, const pmv_mpm *mpm, const pmv_packet *p) {
    for (int d = 0; d < dim; d++)
        pmv_store(mpm->v[d] + p->first, p->count, p->v[d]);
    if (((const pmv_transfer *)mpm->scene.transfer.method)->affine)
        pmv_store_tensors(dim, mpm->C, p->first, p->count, &p->C);
}

#endif
