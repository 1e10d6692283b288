/* Packets of eight numbers, one particle or pair in each lane. The width is the same on every
 * processor, and so is the order of every sum. */
#ifndef PMV_CORE_MATH_LANES_H
#define PMV_CORE_MATH_LANES_H

#include "core/math/vec.h"

#include <stdbool.h>
#include <stdint.h>

enum { PMV_LANES = 8 };

typedef double pmv_lanes
    __attribute__((vector_size(PMV_LANES * sizeof(double)), aligned(sizeof(double))));
typedef long long pmv_mask __attribute__((vector_size(sizeof(pmv_lanes))));

/* On the first member of a struct of packets. A packet across two cache lines is slow to read back.
 */
#define PMV_ALIGNED _Alignas(sizeof(pmv_lanes))

PMV_INLINE size_t pmv_packets(size_t count) {
    return (count + PMV_LANES - 1) / PMV_LANES;
}

/* How many of the items from `first` up to `end` go into one packet. */
PMV_INLINE int pmv_lanes_from(size_t first, size_t end) {
    return end - first < PMV_LANES ? (int)(end - first) : PMV_LANES;
}

PMV_INLINE pmv_vec pmv_vec_in_lane(int dim, const pmv_lanes x[3], int l) {
    return (pmv_vec){x[0][l], x[1][l], dim == 3 ? x[2][l] : 0};
}

PMV_INLINE pmv_lanes pmv_splat(double x) {
    return (pmv_lanes){x, x, x, x, x, x, x, x};
}

/* The value where the mask is set, and zero elsewhere. */
PMV_INLINE pmv_lanes pmv_where(pmv_mask mask, pmv_lanes value) {
    return (pmv_lanes)(mask & (pmv_mask)value);
}

PMV_INLINE pmv_lanes pmv_select(pmv_mask mask, pmv_lanes set, pmv_lanes clear) {
    return (pmv_lanes)((mask & (pmv_mask)set) | (~mask & (pmv_mask)clear));
}

/* max(x, 0), keeping NaN. */
PMV_INLINE pmv_lanes pmv_positive(pmv_lanes x) {
    return pmv_where(~(x < 0), x);
}

PMV_INLINE pmv_lanes pmv_max(pmv_lanes a, pmv_lanes b) {
    return pmv_select(a > b, a, b);
}

PMV_INLINE pmv_lanes pmv_abs(pmv_lanes x) {
    return pmv_max(-x, x);
}

PMV_INLINE pmv_lanes pmv_sqrt(pmv_lanes x) {
    pmv_lanes root;
#pragma omp simd simdlen(PMV_LANES)
    for (int l = 0; l < PMV_LANES; l++)
        root[l] = sqrt(x[l]);
    return root;
}

PMV_INLINE double pmv_sum(pmv_lanes x) {
    pmv_vec half = (pmv_vec){x[0], x[1], x[2], x[3]} + (pmv_vec){x[4], x[5], x[6], x[7]};
    return (half[0] + half[2]) + (half[1] + half[3]);
}

/* Of lanes that are not negative. */
PMV_INLINE double pmv_largest_lane(pmv_lanes x) {
    double largest = 0;
    for (int l = 0; l < PMV_LANES; l++)
        largest = x[l] > largest ? x[l] : largest;
    return largest;
}

typedef uint8_t pmv_byte_lanes __attribute__((vector_size(PMV_LANES)));

/* Bit l is lane l. The product adds up the bytes. */
PMV_INLINE unsigned pmv_bits(pmv_mask mask) {
    pmv_byte_lanes bits = __builtin_convertvector(mask, pmv_byte_lanes) &
                          (pmv_byte_lanes){1, 2, 4, 8, 16, 32, 64, 128};
    return (uint64_t)bits * 0x0101010101010101 >> 56;
}

PMV_INLINE bool pmv_any(pmv_mask mask) {
    return (uint64_t) __builtin_convertvector(mask, pmv_byte_lanes) != 0;
}

typedef uint32_t pmv_index_lanes
    __attribute__((vector_size(PMV_LANES * sizeof(uint32_t)), aligned(sizeof(uint32_t))));

PMV_INLINE pmv_lanes pmv_gather(const double *field, const uint32_t j[PMV_LANES]) {
    return (pmv_lanes){field[j[0]], field[j[1]], field[j[2]], field[j[3]],
                       field[j[4]], field[j[5]], field[j[6]], field[j[7]]};
}

/* Transposes the 4 x 4 matrix in each half of the packets. */
PMV_INLINE void pmv_transpose_halves(const pmv_lanes in[4], pmv_lanes out[4]) {
    pmv_lanes woven[4];
    for (int n = 0; n < 4; n += 2) {
        woven[n] = __builtin_shufflevector(in[n], in[n + 1], 0, 8, 2, 10, 4, 12, 6, 14);
        woven[n + 1] = __builtin_shufflevector(in[n], in[n + 1], 1, 9, 3, 11, 5, 13, 7, 15);
    }
    for (int n = 0; n < 2; n++) {
        out[n] = __builtin_shufflevector(woven[n], woven[n + 2], 0, 1, 8, 9, 4, 5, 12, 13);
        out[n + 2] = __builtin_shufflevector(woven[n], woven[n + 2], 2, 3, 10, 11, 6, 7, 14, 15);
    }
}

/* In place, of an 8 x 8 matrix. */
PMV_INLINE void pmv_transpose_lanes(pmv_lanes a[PMV_LANES]) {
    pmv_lanes b[PMV_LANES];
    for (int round = 0; round < 3; round++) {
        for (size_t n = 0; n < 4; n++) {
            pmv_lanes p = a[2 * n], q = a[2 * n + 1];
            b[n] = round == 0 ? __builtin_shufflevector(p, q, 0, 8, 2, 10, 4, 12, 6, 14)
                              : __builtin_shufflevector(p, q, 0, 1, 4, 5, 8, 9, 12, 13);
            b[n + 4] = round == 0 ? __builtin_shufflevector(p, q, 1, 9, 3, 11, 5, 13, 7, 15)
                                  : __builtin_shufflevector(p, q, 2, 3, 6, 7, 10, 11, 14, 15);
        }
        for (int n = 0; n < PMV_LANES; n++)
            a[n] = b[n];
    }
}

/* Lane n is the sum of packet n. It spoils them. */
PMV_INLINE pmv_lanes pmv_sum_eight(pmv_lanes a[PMV_LANES]) {
    pmv_transpose_lanes(a);
    return ((a[0] + a[4]) + (a[2] + a[6])) + ((a[1] + a[5]) + (a[3] + a[7]));
}

/* The sums of four packets, each in the order of pmv_sum. */
PMV_INLINE pmv_vec pmv_sum_four(pmv_lanes a, pmv_lanes b, pmv_lanes c, pmv_lanes d) {
    pmv_lanes ab = __builtin_shufflevector(a, b, 0, 1, 2, 3, 8, 9, 10, 11) +
                   __builtin_shufflevector(a, b, 4, 5, 6, 7, 12, 13, 14, 15),
              cd = __builtin_shufflevector(c, d, 0, 1, 2, 3, 8, 9, 10, 11) +
                   __builtin_shufflevector(c, d, 4, 5, 6, 7, 12, 13, 14, 15);
    pmv_lanes pairs = __builtin_shufflevector(ab, cd, 0, 4, 8, 12, 1, 5, 9, 13) +
                      __builtin_shufflevector(ab, cd, 2, 6, 10, 14, 3, 7, 11, 15);
    return __builtin_shufflevector(pairs, pairs, 0, 1, 2, 3) +
           __builtin_shufflevector(pairs, pairs, 4, 5, 6, 7);
}

/* Four fields that lie side by side, from `shift` numbers after each lane's place. That takes a
 * quarter of the loads of four gathers. */
PMV_INLINE void pmv_gather_four(double *const place[PMV_LANES], size_t shift, pmv_lanes fields[4]) {
    pmv_lanes joined[4];
    for (int l = 0; l < 4; l++)
        joined[l] = __builtin_shufflevector(*(const pmv_vec *)(place[l] + shift),
                                            *(const pmv_vec *)(place[l + 4] + shift), 0, 1, 2, 3, 4,
                                            5, 6, 7);
    pmv_transpose_halves(joined, fields);
}

/* Its transpose, which adds. Lanes may share a place. */
PMV_INLINE void pmv_scatter_four(double *const place[PMV_LANES], size_t shift,
                                 const pmv_lanes fields[4]) {
    pmv_lanes joined[4];
    pmv_transpose_halves(fields, joined);
    for (int l = 0; l < 4; l++) {
        *(pmv_vec *)(place[l] + shift) += __builtin_shufflevector(joined[l], joined[l], 0, 1, 2, 3);
        *(pmv_vec *)(place[l + 4] + shift) +=
            __builtin_shufflevector(joined[l], joined[l], 4, 5, 6, 7);
    }
}

/* Set in the first `count` lanes. */
PMV_INLINE pmv_mask pmv_first_lanes(int count) {
    return (pmv_lanes){0, 1, 2, 3, 4, 5, 6, 7} < (double)count;
}

/* A short packet repeats its last value, so that every lane holds a valid state. */
PMV_INLINE pmv_lanes pmv_load(const double *values, int count) {
    if (__builtin_expect(count == PMV_LANES, 1))
        return *(const pmv_lanes *)values;
    pmv_lanes packet;
    for (int l = 0; l < PMV_LANES; l++)
        packet[l] = values[l < count ? l : count - 1];
    return packet;
}

/* For sweeps over more fields than a processor follows by itself. */
PMV_INLINE pmv_lanes pmv_load_ahead(const double *values, int count) {
    __builtin_prefetch(values + (size_t)8 * PMV_LANES);
    return pmv_load(values, count);
}

PMV_INLINE void pmv_store(double *values, int count, pmv_lanes packet) {
    if (__builtin_expect(count == PMV_LANES, 1))
        *(pmv_lanes *)values = packet;
    else
#pragma omp simd simdlen(PMV_LANES)
        for (int l = 0; l < PMV_LANES; l++)
            if (l < count)
                values[l] = packet[l];
}

#endif
