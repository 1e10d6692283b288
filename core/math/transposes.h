/* Between records, whose fields lie side by side, and packets, which hold one field each. */
#ifndef PMV_CORE_MATH_TRANSPOSES_H
#define PMV_CORE_MATH_TRANSPOSES_H

#include "core/math/lanes.h"

/* The even (or odd) runs of `run` lanes, from a and from b by turns. */
#define PMV_WOVEN_LANE(l, run, odd) (((l) & ~(run)) + (odd) * (run) + ((l) / (run) % 2) * PMV_LANES)
#define PMV_WEAVE(a, b, run, odd)                                                                  \
    __builtin_shufflevector(a, b, PMV_EACH_LANE(PMV_WOVEN_LANE, run, odd))

/* The even (or odd) pairs of lanes of a, and then those of b. */
#define PMV_DEALT_LANE(l, odd) ((l) / 2 * 4 + (l) % 2 + 2 * (odd))
#define PMV_DEAL(a, b, odd) __builtin_shufflevector(a, b, PMV_EACH_LANE(PMV_DEALT_LANE, odd))

/* Transposes the 4 x 4 matrix in each four lanes of the packets. */
PMV_INLINE void pmv_transpose_fours(const pmv_lanes in[4], pmv_lanes out[4]) {
    pmv_lanes woven[4];
    for (int n = 0; n < 4; n += 2) {
        woven[n] = PMV_WEAVE(in[n], in[n + 1], 1, 0);
        woven[n + 1] = PMV_WEAVE(in[n], in[n + 1], 1, 1);
    }
    for (int n = 0; n < 2; n++) {
        out[n] = PMV_WEAVE(woven[n], woven[n + 2], 2, 0);
        out[n + 2] = PMV_WEAVE(woven[n], woven[n + 2], 2, 1);
    }
}

/* In place, of a square matrix. */
PMV_INLINE void pmv_transpose_lanes(pmv_lanes a[PMV_LANES]) {
    pmv_lanes b[PMV_LANES];
    for (int round = 0; 1 << round < PMV_LANES; round++) {
        for (size_t n = 0; n < PMV_LANES / 2; n++) {
            pmv_lanes p = a[2 * n], q = a[2 * n + 1];
            b[n] = round == 0 ? PMV_WEAVE(p, q, 1, 0) : PMV_DEAL(p, q, 0);
            b[n + PMV_LANES / 2] = round == 0 ? PMV_WEAVE(p, q, 1, 1) : PMV_DEAL(p, q, 1);
        }
        for (int n = 0; n < PMV_LANES; n++)
            a[n] = b[n];
    }
}

/* Lane n is the sum of packet n. It spoils them. */
PMV_INLINE pmv_lanes pmv_sum_packets(pmv_lanes a[PMV_LANES]) {
    pmv_transpose_lanes(a);
    for (int half = PMV_LANES / 2; half > 0; half /= 2)
        for (int n = 0; n < half; n++)
            a[n] += a[n + half];
    return a[0];
}

/* The sums of four packets, each in the order of pmv_sum. */
PMV_INLINE pmv_vec pmv_sum_four(pmv_lanes a, pmv_lanes b, pmv_lanes c, pmv_lanes d) {
    const pmv_vec folded[4] = {pmv_fold(a), pmv_fold(b), pmv_fold(c), pmv_fold(d)};
    pmv_vec pairs[2];
    for (int n = 0; n < 2; n++)
        pairs[n] = __builtin_shufflevector(folded[n], folded[n + 2], 0, 1, 4, 5) +
                   __builtin_shufflevector(folded[n], folded[n + 2], 2, 3, 6, 7);
    return __builtin_shufflevector(pairs[0], pairs[1], 0, 4, 2, 6) +
           __builtin_shufflevector(pairs[0], pairs[1], 1, 5, 3, 7);
}

/* Four fields that lie side by side, from `shift` numbers after each lane's place. That takes a
 * quarter of the loads of four gathers. */
PMV_INLINE void pmv_gather_four(double *const place[PMV_LANES], size_t shift, pmv_lanes fields[4]) {
    pmv_lanes joined[4];
    for (int l = 0; l < 4; l++)
        joined[l] = __builtin_shufflevector(*(const pmv_vec *)(place[l] + shift),
                                            *(const pmv_vec *)(place[l + PMV_LANES - 4] + shift),
                                            PMV_EACH_LANE(PMV_LANE_PLUS, 0));
    pmv_transpose_fours(joined, fields);
}

/* The same for two fields, with fewer shuffles. */
PMV_INLINE void pmv_gather_two(double *const place[PMV_LANES], size_t shift, pmv_lanes fields[2]) {
    typedef double two __attribute__((vector_size(2 * sizeof(double)), aligned(sizeof(double))));
    pmv_lanes joined[2];
    for (int l = 0; l < 2; l++) {
        pmv_vec fours[2];
        for (int n = 0, first = l; n < 2; n++, first += PMV_LANES - 4)
            fours[n] =
                __builtin_shufflevector(*(const two *)(place[first] + shift),
                                        *(const two *)(place[first + 2] + shift), 0, 1, 2, 3);
        joined[l] = __builtin_shufflevector(fours[0], fours[1], PMV_EACH_LANE(PMV_LANE_PLUS, 0));
    }
    fields[0] = PMV_WEAVE(joined[0], joined[1], 1, 0);
    fields[1] = PMV_WEAVE(joined[0], joined[1], 1, 1);
}

/* The transpose of pmv_gather_four, which adds. Lanes may share a place. */
PMV_INLINE void pmv_scatter_four(double *const place[PMV_LANES], size_t shift,
                                 const pmv_lanes fields[4]) {
    pmv_lanes joined[4];
    pmv_transpose_fours(fields, joined);
    for (int l = 0; l < 4; l++) {
        *(pmv_vec *)(place[l] + shift) += PMV_FIRST_FOUR(joined[l]);
        if (PMV_LANES > 4)
            *(pmv_vec *)(place[l + PMV_LANES - 4] + shift) += PMV_LAST_FOUR(joined[l]);
    }
}

#endif
