/* The nodes around a packet of particles, and sums over them. Weights are products of one factor
 * for each axis, and the sums are taken one axis at a time. Callers pass constants for `dim` and
 * `width`. */
#ifndef PMV_CORE_MPM_STENCIL_H
#define PMV_CORE_MPM_STENCIL_H

#include "core/math/transposes.h"
#include "core/mpm/grid.h"
#include "core/mpm/splines/quadratic.h"

#define PMV_UNROLL _Pragma("GCC unroll 4")

enum { PMV_MAX_LINES = PMV_MAX_WIDTH * PMV_MAX_WIDTH };

typedef struct {
    pmv_lanes at[3][PMV_MAX_WIDTH]; /* [axis][node] */
} pmv_factors;

typedef struct {
    pmv_mask first;     /* the lowest node */
    pmv_factors weight; /* w */
    pmv_factors slope;  /* dw/dx_p */
    pmv_factors arm;    /* w (x_i - x_p) */
} pmv_stencil;

/* In cells from node 0, less the reach of the stencil: its whole part is the lowest node. */
#define PMV_STENCIL_PLACE(grid, width, axis, x)                                                    \
    (((x) - (grid)->origin[axis]) * (grid)->per_h + (1 - (width) / 2.0))

PMV_INLINE void pmv_weigh_stencil(int dim, int width, const pmv_grid *grid,
                                  pmv_spline_weights *weights, const pmv_lanes t[3],
                                  pmv_stencil *s) {
    double h = grid->h, per_h = grid->per_h;
    PMV_UNROLL
    for (int d = 0; d < dim; d++)
        weights(&t[d], s->weight.at[d], s->slope.at[d]);
    PMV_UNROLL
    for (int d = 0; d < dim; d++) {
        PMV_UNROLL
        for (int k = 0; k < width; k++) {
            s->slope.at[d][k] *= per_h;
            s->arm.at[d][k] = s->weight.at[d][k] * ((k + 1 - width / 2.0 - t[d]) * h);
        }
    }
}

/* The particles must be inside the grid's box. */
PMV_INLINE void pmv_stencil_at(int dim, int width, const pmv_grid *grid, const pmv_spline *spline,
                               const pmv_lanes x[3], pmv_stencil *s) {
    const double whole = 0x1p52; /* beside which a number is rounded, and lies in the low bits */
    PMV_ALIGNED pmv_lanes t[3], first = pmv_splat(whole);
    PMV_UNROLL
    for (int d = 0; d < dim; d++) {
        pmv_lanes place = PMV_STENCIL_PLACE(grid, width, d, x[d]), node = place + whole - whole;
        node -= pmv_where(node > place, pmv_splat(1));
        t[d] = place - node;
        first += node * (double)grid->stride[d];
    }
    s->first = (pmv_mask)first - (pmv_mask)pmv_splat(whole);
    if (width == 3 && spline == &pmv_spline_quadratic) /* the usual one is worth inlining */
        pmv_weigh_stencil(dim, width, grid, pmv_quadratic_weights, t, s);
    else
        pmv_weigh_stencil(dim, width, grid, spline->weights, t, s);
}

/* What particles exchange with a field of nodes, whose fourth component goes with w alone:
 *   spread:  field_i += w value + by_arm w (x_i - x_p) + by_slope grad w
 *   collect: value = sum w field_i, by_arm = sum field_i w (x_i - x_p)^T, by_slope likewise */
typedef struct {
    PMV_ALIGNED pmv_lanes value[4], by_arm[4][3], by_slope[4][3];
} pmv_exchange;

/* Which parts take part, beside the value's first `dim`. Callers pass a constant. */
enum { PMV_FOURTH = 1, PMV_BY_ARM = 2, PMV_BY_SLOPE = 4 };

/* -0 + x is x for every x, so the compiler drops these first additions. */
#define PMV_NOTHING pmv_splat(-0.0)

PMV_INLINE bool pmv_takes_part(int dim, int parts, int component) {
    return component < dim || (component == PMV_MASS && parts & PMV_FOURTH);
}

/* Also asks for the nodes that the strip comes to next. */
PMV_INLINE void pmv_locate(int dim, int width, const pmv_grid *grid, const pmv_stencil *s,
                           const pmv_vec *field, double *place[PMV_LANES]) {
    for (int l = 0; l < PMV_LANES; l++)
        place[l] = (double *)(field + s->first[l]);
    for (int l = 0; l < PMV_LANES && dim == 2; l += 4)
        for (size_t j = 0; j < (size_t)width; j += width - 1)
            __builtin_prefetch(place[l] + 4 * (j * grid->stride[1] + PMV_BLOCK + 2));
}

/* The matrices' part along one axis, at one of its nodes. */
PMV_INLINE pmv_lanes pmv_matrix_part(int parts, const pmv_stencil *s, const pmv_exchange *from,
                                     int c, int axis, int node) {
    pmv_lanes sum = PMV_NOTHING;
    if (parts & PMV_BY_ARM)
        sum += s->arm.at[axis][node] * from->by_arm[c][axis];
    if (parts & PMV_BY_SLOPE)
        sum += s->slope.at[axis][node] * from->by_slope[c][axis];
    return sum;
}

/* Only the first `count` lanes give anything. Neighbours in a packet share nodes along x, so that
 * axis is outermost: additions that follow each other then seldom wait for each other. */
PMV_INLINE void pmv_spread(int dim, int width, int parts, const pmv_grid *grid,
                           const pmv_stencil *s, int count, const pmv_exchange *from,
                           pmv_vec *field) {
    double *place[PMV_LANES];
    pmv_locate(dim, width, grid, s, field, place);
    int lines = dim == 3 ? width * width : width;
    PMV_ALIGNED pmv_lanes weight[PMV_MAX_LINES], across[PMV_MAX_LINES][3];
#pragma GCC unroll 16
    for (int n = 0; n < lines; n++) {
        int j = n % width, k = n / width;
        weight[n] = s->weight.at[1][j] * (dim == 3 ? s->weight.at[2][k] : pmv_splat(1));
        for (int c = 0; c < dim; c++) {
            across[n][c] = pmv_matrix_part(parts, s, from, c, 1, j);
            if (dim == 3)
                across[n][c] = s->weight.at[2][k] * across[n][c] +
                               s->weight.at[1][j] * pmv_matrix_part(parts, s, from, c, 2, k);
        }
    }
    pmv_mask giving = pmv_first_lanes(count);
    size_t row = 4 * grid->stride[1], layer = 4 * grid->stride[2];
#pragma GCC unroll 1
    for (int i = 0; i < width; i++) {
        pmv_lanes weight_x = pmv_where(giving, s->weight.at[0][i]), along_x[4];
        PMV_UNROLL
        for (int c = 0; c < 4; c++)
            if (pmv_takes_part(dim, parts, c))
                along_x[c] = pmv_where(
                    giving, weight_x * from->value[c] +
                                (c < dim ? pmv_matrix_part(parts, s, from, c, 0, i) : PMV_NOTHING));
#pragma GCC unroll 16
        for (int n = 0; n < lines; n++) {
            pmv_lanes node[4] = {{0}};
            PMV_UNROLL
            for (int c = 0; c < 4; c++)
                if (pmv_takes_part(dim, parts, c))
                    node[c] =
                        weight[n] * along_x[c] +
                        (c < dim && parts > PMV_FOURTH ? weight_x * across[n][c] : PMV_NOTHING);
            pmv_scatter_four(place, n / width * layer + n % width * row + 4 * (size_t)i, node);
        }
    }
}

PMV_INLINE void pmv_clear_exchange(pmv_exchange *e) {
    PMV_UNROLL
    for (int c = 0; c < 4; c++) {
        e->value[c] = PMV_NOTHING;
        for (int d = 0; d < 3; d++)
            e->by_arm[c][d] = e->by_slope[c][d] = PMV_NOTHING;
    }
}

/* Adds one node along an axis, whose part is summed over the axes before. */
PMV_INLINE void pmv_add_along(int dim, int parts, const pmv_stencil *s, int axis, int node,
                              const pmv_exchange *part, pmv_exchange *sum) {
    PMV_UNROLL
    for (int c = 0; c < 4; c++) {
        if (!pmv_takes_part(dim, parts, c))
            continue;
        sum->value[c] += s->weight.at[axis][node] * part->value[c];
        for (int d = 0; d <= axis; d++) {
            if (parts & PMV_BY_ARM)
                sum->by_arm[c][d] += d < axis ? s->weight.at[axis][node] * part->by_arm[c][d]
                                              : s->arm.at[axis][node] * part->value[c];
            if (parts & PMV_BY_SLOPE)
                sum->by_slope[c][d] += d < axis ? s->weight.at[axis][node] * part->by_slope[c][d]
                                                : s->slope.at[axis][node] * part->value[c];
        }
    }
}

PMV_INLINE void pmv_collect(int dim, int width, int parts, const pmv_grid *grid,
                            const pmv_stencil *s, const pmv_vec *field, pmv_exchange *sum) {
    double *place[PMV_LANES];
    pmv_locate(dim, width, grid, s, field, place);
    size_t row = 4 * grid->stride[1], layer = 4 * grid->stride[2];
    int planes_deep = dim == 3 ? width : 1;
    pmv_exchange node, line, planes[PMV_MAX_WIDTH];
    pmv_clear_exchange(sum);
#pragma GCC unroll 1
    for (int k = 0; k < planes_deep; k++) {
        pmv_exchange *plane = dim == 3 ? &planes[k] : sum;
        pmv_clear_exchange(plane);
        PMV_UNROLL
        for (int j = 0; j < width; j++) {
            pmv_clear_exchange(&line);
            PMV_UNROLL
            for (int i = 0; i < width; i++) {
                size_t shift = k * layer + j * row + 4 * (size_t)i;
                if (dim == 2 && !(parts & PMV_FOURTH))
                    pmv_gather_two(place, shift, node.value);
                else
                    pmv_gather_four(place, shift, node.value);
                pmv_add_along(dim, parts, s, 0, i, &node, &line);
            }
            pmv_add_along(dim, parts, s, 1, j, &line, plane);
        }
    }
    if (dim == 2)
        return;
    PMV_UNROLL
    for (int k = 0; k < width; k++)
        pmv_add_along(dim, parts, s, 2, k, &planes[k], sum);
}

/* For a field whose fourth component is one on the nodes that have it. A particle on a cell's edge
 * has a linear spline's slope but none of its weight, so that node may be empty. It then counts as
 * moving with the particle, not as standing still. */
PMV_INLINE void pmv_collect_gradient(int dim, int width, int parts, const pmv_grid *grid,
                                     const pmv_stencil *s, const pmv_vec *field, pmv_exchange *sum,
                                     pmv_tensors *gradient) {
    pmv_collect(dim, width, parts | PMV_BY_SLOPE | (width == 2 ? PMV_FOURTH : 0), grid, s, field,
                sum);
    for (int i = 0; i < dim; i++)
        for (int j = 0; j < dim; j++)
            gradient->at[i][j] =
                sum->by_slope[i][j] +
                (width == 2 ? -sum->by_slope[PMV_MASS][j] * sum->value[i] : PMV_NOTHING);
}

/* matrix = scale a */
PMV_INLINE void pmv_put_matrix_part(int dim, pmv_lanes scale, const pmv_tensors *a,
                                    pmv_lanes matrix[4][3]) {
    for (int i = 0; i < dim; i++)
        for (int j = 0; j < dim; j++)
            matrix[i][j] = scale * a->at[i][j];
}

#endif
