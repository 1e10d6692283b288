/* Shares items of uneven cost among threads. Each thread starts on the same run of them as in a
 * static loop, whose data it still has in its cache, and then helps the others from the far end. */
#ifndef PMV_CORE_SHARE_H
#define PMV_CORE_SHARE_H

#include "core/math/vec.h"

#include <stdatomic.h>
#include <stdbool.h>

/* Wide, so that threads which are far apart in the items seldom write to one cache line. */
typedef atomic_ullong pmv_flag;

PMV_INLINE bool pmv_claim_item(pmv_flag *taken) {
    return !atomic_load_explicit(taken, memory_order_relaxed) &&
           !atomic_exchange_explicit(taken, true, memory_order_relaxed);
}

/* For all the threads of a parallel region, with one flag for each item, clear at first. It does
 * not wait for the others. */
static inline void pmv_share_out(size_t first, size_t end, pmv_flag *taken,
                                 void (*work)(size_t item, void *context), void *context) {
#pragma omp for schedule(static) nowait
    for (size_t item = first; item < end; item++)
        if (pmv_claim_item(&taken[item]))
            work(item, context);
    for (size_t item = end; item-- > first;)
        if (pmv_claim_item(&taken[item]))
            work(item, context);
}

#endif
