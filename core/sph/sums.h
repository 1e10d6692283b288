/* The sums over neighbours that schemes are made of. With X = x_j - x_i and U = v_j - v_i, each
 * neighbour has the weight w = V_j grad W = F X. A wall method may add the solid's part of them. */
#ifndef PMV_CORE_SPH_SUMS_H
#define PMV_CORE_SPH_SUMS_H

#include "core/sph/pairs.h"

typedef struct {
    pmv_vec closure;     /* sum w: zero in a full support, and into the fluid at its surface */
    pmv_vec moment[3];   /* sum X_a w: the identity in a full support */
    pmv_vec pressure;    /* sum (p_j - p_i) w */
    pmv_vec velocity[3]; /* sum U_a w */
    pmv_vec friction;    /* sum F U */
    pmv_vec impact;      /* sum w U.X / (r^2 + 0.01 h^2), with h = H/2 */
    pmv_vec push;        /* an acceleration from the wall */
    /* With the forces, a wall may give the trace that `velocity` would have for the density. That
     * spares a scheme with one pass a second call. */
    bool has_divergence;
    double divergence;
} pmv_sums;

/* Which to take. */
enum { PMV_PRESSURE = 1, PMV_MOMENT = 2, PMV_VELOCITY = 4, PMV_FRICTION = 8, PMV_IMPACT = 16 };

/* A packet of neighbours. Those beyond the support have no weight, and padding has no X or U. */
typedef struct {
    PMV_ALIGNED pmv_lanes offset[3], relative[3], rise, volume; /* X, U, p_j - p_i, V_j */
    pmv_lanes pressure;                                         /* p_j */
    pmv_lanes r, square, kernel, weight;                        /* r, r^2, W, F */
    pmv_lanes separating, impact; /* U.X, and that over r^2 + 0.01 h^2 */
} pmv_contacts;

typedef struct {
    pmv_lanes closure[3], moment[3][3], pressure[3], velocity[3][3], friction[3], impact[3];
    pmv_lanes own[4];    /* the scheme's */
    const void *context; /* what it needs for them */
} pmv_sums_in_lanes;

/* Adds to a scheme's own sums. It is inlined. */
typedef void pmv_own_sums(int dim, const pmv_sph *sph, const pmv_pairs *pairs, size_t p,
                          const pmv_contacts *c, pmv_sums_in_lanes *s);

/* `w` is read only if the kernel is not plain. */
PMV_INLINE void pmv_weigh(bool plain, const pmv_smoothing *smoothing, const pmv_profile *w,
                          pmv_contacts *c) {
    c->impact = c->separating / (c->square + 0.0025 * smoothing->support * smoothing->support);
    pmv_mask within = c->square < smoothing->support * smoothing->support;
    if (plain || smoothing->plain) {
        c->kernel = pmv_polynomial(smoothing->value, PMV_POWERS, c->r, c->square);
        c->weight = pmv_where(within, c->volume) *
                    pmv_polynomial(smoothing->slope, PMV_POWERS - 2, c->r, c->square);
    } else {
        c->kernel = w->value;
        c->weight = pmv_where(within & (c->r != 0), c->volume * -w->first / c->r);
    }
}

PMV_INLINE void pmv_meet(int dim, bool plain, const pmv_sph *sph, const pmv_pairs *pairs, size_t p,
                         pmv_contacts *c) {
    const double *own = sph->states + pmv_state_size(dim) * pairs->i;
    pmv_lanes state[PMV_LARGEST_STATE], square = pmv_splat(-0.0), separating = square;
    const char *place = NULL;
    for (size_t l = 0; l < PMV_LANES; l++) {
        place = (const char *)sph->states +
                (uint32_t)(pairs->state_bytes * pairs->j[p * PMV_LANES + l]);
        for (size_t f = 0; f < PMV_LARGEST_STATE; f += PMV_LANES)
            state[f + l] = ((const pmv_lanes *)place)[f / PMV_LANES];
    }
    if (dim == 3) /* the next particles' neighbours, in nine rows of cells */
        __builtin_prefetch(place + 8 * sizeof(double[PMV_LARGEST_STATE]));
    for (size_t f = 0; f < PMV_LARGEST_STATE; f += PMV_LANES)
        pmv_transpose_lanes(state + f);
    __builtin_prefetch(pairs->j + p * PMV_LANES + 256);
    for (int d = 0; d < dim; d++) {
        c->offset[d] = state[d] - own[d];
        if (!plain)
            c->offset[d] = pmv_shortest_along(pairs, d, c->offset[d]);
        square += c->offset[d] * c->offset[d];
        c->relative[d] = state[dim + d] - own[dim + d];
        separating += c->relative[d] * c->offset[d];
    }
    c->rise = state[dim + dim] - own[dim + dim];
    c->pressure = state[dim + dim];
    c->volume = state[dim + dim + 1];
    c->r = pmv_sqrt(square);
    c->square = square;
    c->separating = separating;
}

PMV_INLINE void pmv_add_contacts(int dim, const pmv_contacts *c, pmv_sums_in_lanes *s) {
    for (int d = 0; d < dim; d++) {
        pmv_lanes w = c->weight * c->offset[d];
        s->closure[d] += w;
        s->pressure[d] += c->rise * w;
        s->friction[d] += c->weight * c->relative[d];
        s->impact[d] += c->impact * w;
        for (int a = 0; a < dim; a++) {
            s->moment[a][d] += c->offset[a] * w;
            s->velocity[a][d] += c->relative[a] * w;
        }
    }
}

enum { PMV_BATCH = 256 / PMV_LANES };

/* Packets are met in batches, which take one call of a kernel that is not plain. Without AVX-512,
 * a processor also overlaps too few roots unless these have a loop of their own. */
PMV_INLINE void pmv_add_neighbours(int dim, bool plain, const pmv_sph *sph, const pmv_pairs *pairs,
                                   pmv_own_sums *add_own, pmv_sums_in_lanes *s) {
    const size_t batch = plain && PMV_LANES == 8 ? 1 : PMV_BATCH;
    for (size_t first = 0; first < pairs->packets; first += batch) {
        size_t count = pairs->packets - first < batch ? pairs->packets - first : batch;
        pmv_contacts met[PMV_BATCH];
        for (size_t p = 0; p < count; p++)
            pmv_meet(dim, plain, sph, pairs, first + p, &met[p]);
        if (!plain && !pairs->smoothing->plain) {
            for (size_t p = 0; p < count; p++)
                pairs->r[p] = met[p].r;
            pmv_smooth(pairs->smoothing, count, pairs->r, pairs->w);
        }
        for (size_t p = 0; p < count; p++) {
            pmv_contacts c = met[p];
            pmv_weigh(plain, pairs->smoothing, &pairs->w[p], &c);
            pmv_add_contacts(dim, &c, s);
            if (add_own)
                add_own(dim, sph, pairs, first + p, &c, s);
        }
    }
}

/* Within pmv_for_flow; `add_own` may be NULL. The compiler drops the sums that are not used, and
 * makes a loop without branches for a plain kernel in a space that does not repeat. */
PMV_INLINE void pmv_take_sums(int dim, const pmv_sph *sph, const pmv_pairs *pairs,
                              pmv_own_sums *add_own, pmv_sums_in_lanes *s) {
    const pmv_lanes none = {0}; /* one by one, or all would be kept in memory */
#pragma GCC unroll 9
    for (int n = 0; n < 9; n++)
        s->closure[n % 3] = s->pressure[n % 3] = s->friction[n % 3] = s->impact[n % 3] =
            s->own[n % 4] = s->moment[n / 3][n % 3] = s->velocity[n / 3][n % 3] = none;
    if (pairs->plain)
        pmv_add_neighbours(dim, true, sph, pairs, add_own, s);
    else
        pmv_add_neighbours(dim, false, sph, pairs, add_own, s);
}

/* `dim` and `wanted` must be constants. */
PMV_INLINE void pmv_add_lanes(int dim, int wanted, const pmv_sums_in_lanes *s, pmv_sums *sums) {
    const pmv_vec none = {0};
    sums->closure = wanted & PMV_PRESSURE ? pmv_sum_each(dim, s->closure) : none;
    sums->pressure = wanted & PMV_PRESSURE ? pmv_sum_each(dim, s->pressure) : none;
    sums->friction = wanted & PMV_FRICTION ? pmv_sum_each(dim, s->friction) : none;
    sums->impact = wanted & PMV_IMPACT ? pmv_sum_each(dim, s->impact) : none;
    sums->push = none;
    sums->has_divergence = false;
    sums->divergence = 0;
#pragma GCC unroll 3
    for (int a = 0; a < 3; a++) {
        sums->moment[a] = wanted & PMV_MOMENT && a < dim ? pmv_sum_each(dim, s->moment[a]) : none;
        sums->velocity[a] =
            wanted & PMV_VELOCITY && a < dim ? pmv_sum_each(dim, s->velocity[a]) : none;
    }
}

/* By members, so that those which are not read are not copied. */
PMV_INLINE void pmv_copy_sums(const pmv_sums *from, pmv_sums *to) {
    to->closure = from->closure;
    to->pressure = from->pressure;
    to->friction = from->friction;
    to->impact = from->impact;
    to->push = from->push;
    to->has_divergence = from->has_divergence;
    to->divergence = from->divergence;
#pragma GCC unroll 3
    for (int a = 0; a < 3; a++) {
        to->moment[a] = from->moment[a];
        to->velocity[a] = from->velocity[a];
    }
}

PMV_INLINE double pmv_diagonal_sum(const pmv_vec tensor[3]) {
    return tensor[0][0] + tensor[1][1] + tensor[2][2];
}

/* Turns sum (f_j - f_i) w into grad f, exactly for a linear f. */
typedef struct {
    pmv_vec row[3];
    double
        fullness; /* the determinant of the moment: 1 in a full support, about 1/2 at a surface */
} pmv_renormaliser;

/* In spray, thin sheets and sharp tips, whose moment is nearly singular, it is the identity. */
PMV_INLINE pmv_renormaliser pmv_renormaliser_of(int dim, const pmv_sums *sums) {
    const pmv_vec *m = sums->moment, third = dim == 3 ? m[2] : (pmv_vec){0, 0, 1};
    double determinant = pmv_dot(pmv_cross(m[0], m[1]), third), scale = 1 / determinant;
    if (!(determinant > (dim == 2 ? 0.08 : 0.02)))
        return (pmv_renormaliser){{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}, 0};
    return (pmv_renormaliser){{scale * pmv_cross(m[1], third), scale * pmv_cross(third, m[0]),
                               scale * pmv_cross(m[0], m[1])},
                              determinant};
}

/* The matrix with these rows, times x. */
PMV_INLINE pmv_vec pmv_apply(const pmv_vec row[3], pmv_vec x) {
    return (pmv_vec){pmv_dot(row[0], x), pmv_dot(row[1], x), pmv_dot(row[2], x)};
}

#endif
