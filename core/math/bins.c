#include "core/math/bins.h"

#include "core/math/vec.h"
#include "core/memory.h"

#include <stdlib.h>
#include <string.h>

pmv_bins pmv_bins_sort(size_t count, const uint32_t *bin_of, size_t bins) {
    uint32_t *start = pmv_allocate(bins + 1, sizeof *start);
    uint32_t *order = pmv_allocate(count, sizeof *order);
    for (size_t i = 0; i < count; i++)
        start[bin_of[i]]++;
    for (size_t b = 1; b <= bins; b++)
        start[b] += start[b - 1];
    for (size_t i = count; i-- > 0;)
        order[--start[bin_of[i]]] = (uint32_t)i;
    return (pmv_bins){count, start, order};
}

void pmv_bins_release(pmv_bins *bins) {
    free(bins->start);
    free(bins->order);
    *bins = (pmv_bins){0};
}

/* Within a parallel region. Each thread keeps to its own part of the scratch space, unless the size
 * changes. */
PMV_INLINE void permute(const pmv_bins *bins, void *restrict field, size_t size,
                        char *restrict scratch) {
#pragma omp for schedule(static)
    for (size_t i = 0; i < bins->count; i++)
        memcpy(scratch + i * size, (char *)field + bins->order[i] * size, size);
#pragma omp for schedule(static) nowait
    for (size_t i = 0; i < bins->count; i++)
        memcpy((char *)field + i * size, scratch + i * size, size);
}

void pmv_bins_permute(const pmv_bins *bins, double **const *fields, size_t field_count,
                      uint32_t *id) {
    char *scratch = pmv_reserve(bins->count, sizeof(double));
#pragma omp parallel
    {
        for (size_t f = 0; f < field_count; f++)
            permute(bins, *fields[f], sizeof(double), scratch);
#pragma omp barrier
        permute(bins, id, sizeof *id, scratch);
    }
    free(scratch);
}
