/* Packets of numbers, one particle or pair in each lane. The build sets PMV_LANES to eight with
 * AVX-512 and otherwise to four: GCC takes vectors wider than the registers apart, lane by lane. */
#ifndef PMV_CORE_MATH_LANES_H
#define PMV_CORE_MATH_LANES_H

#include "core/math/vec.h"
#include "lane_count.h"

#include <stdbool.h>
#include <stdint.h>

/* f(lane, ...) for each lane, with commas between. */
#define PMV_FOUR_LANES(l, f, ...)                                                                  \
    f(l, __VA_ARGS__), f((l) + 1, __VA_ARGS__), f((l) + 2, __VA_ARGS__), f((l) + 3, __VA_ARGS__)
#if PMV_LANES == 8
#define PMV_EACH_LANE(...) PMV_FOUR_LANES(0, __VA_ARGS__), PMV_FOUR_LANES(4, __VA_ARGS__)
#else
#define PMV_EACH_LANE(...) PMV_FOUR_LANES(0, __VA_ARGS__)
#endif
#define PMV_LANE_PLUS(l, n) ((l) + (n))
#define PMV_LANE_XOR(l, n) (((l) ^ (n)) % PMV_LANES)
#define PMV_LANE_OF(l, field, j) (field)[(j)[l]]

/* 0, 1, 2, ... */
#define PMV_LANE_NUMBERS ((pmv_lanes){PMV_EACH_LANE(PMV_LANE_PLUS, 0)})

/* The first four lanes and the last four, which may be the same. */
#define PMV_FIRST_FOUR(x) __builtin_shufflevector(x, x, 0, 1, 2, 3)
#define PMV_LAST_FOUR(x)                                                                           \
    __builtin_shufflevector(x, x, PMV_FOUR_LANES(0, PMV_LANE_PLUS, PMV_LANES - 4))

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
    return x - (pmv_lanes){0};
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

PMV_INLINE pmv_vec pmv_fold(pmv_lanes x) {
    return PMV_LANES > 4 ? PMV_FIRST_FOUR(x) + PMV_LAST_FOUR(x) : PMV_FIRST_FOUR(x);
}

PMV_INLINE double pmv_sum(pmv_lanes x) {
    pmv_vec four = pmv_fold(x);
    return (four[0] + four[2]) + (four[1] + four[3]);
}

/* Of lanes that are not negative. */
PMV_INLINE double pmv_largest_lane(pmv_lanes x) {
    double largest = 0;
    for (int l = 0; l < PMV_LANES; l++)
        largest = pmv_greater(x[l], largest);
    return largest;
}

/* The bits that are set in any lane. */
PMV_INLINE uint64_t pmv_union(pmv_mask m) {
    m |= __builtin_shufflevector(m, m, PMV_EACH_LANE(PMV_LANE_XOR, 4));
    m |= __builtin_shufflevector(m, m, PMV_EACH_LANE(PMV_LANE_XOR, 2));
    return m[0] | m[1];
}

/* Bit `first` + l where lane l is set. */
PMV_INLINE pmv_mask pmv_lane_bits(pmv_mask mask, int first) {
    typedef uint64_t bits __attribute__((vector_size(sizeof mask)));
    return mask & (pmv_mask)(1 << ((bits){PMV_EACH_LANE(PMV_LANE_PLUS, 0)} + first));
}

PMV_INLINE bool pmv_any(pmv_mask mask) {
    return pmv_union(mask) != 0;
}

typedef uint32_t pmv_index_lanes
    __attribute__((vector_size(PMV_LANES * sizeof(uint32_t)), aligned(sizeof(uint32_t))));

PMV_INLINE pmv_lanes pmv_gather(const double *field, const uint32_t j[PMV_LANES]) {
    return (pmv_lanes){PMV_EACH_LANE(PMV_LANE_OF, field, j)};
}

/* Set in the first `count` lanes. */
PMV_INLINE pmv_mask pmv_first_lanes(int count) {
    return PMV_LANE_NUMBERS < (double)count;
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
    __builtin_prefetch(values + 64);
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
