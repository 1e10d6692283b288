#include "core/memory.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

enum { CACHE_LINE = 64, HUGE_PAGE = 2 << 20 };

void *pmv_in_huge_pages(void *block, size_t bytes) {
    size_t before = -(uintptr_t)block % HUGE_PAGE;
    if (block && bytes >= before + HUGE_PAGE)
        madvise((char *)block + before, (bytes - before) / HUGE_PAGE * HUGE_PAGE, MADV_HUGEPAGE);
    return block;
}

/* No larger than was asked for, so that a sanitizer sees the first byte too many. */
static size_t bytes_for(size_t count, size_t size) {
    if (count > SIZE_MAX / 2 / size)
        abort();
    return count > 0 ? count * size : 1;
}

void *pmv_reserve(size_t count, size_t size) {
    void *block;
    if (posix_memalign(&block, CACHE_LINE, bytes_for(count, size)) != 0)
        abort();
    return block;
}

void *pmv_allocate(size_t count, size_t size) {
    return memset(pmv_in_huge_pages(pmv_reserve(count, size), count * size), 0, count * size);
}

/* Fields are swept side by side, and an odd number of lines keeps them in different cache sets. */
void pmv_allocate_fields(double **const *fields, size_t field_count, size_t kept, size_t capacity) {
    size_t in_line = CACHE_LINE / sizeof(double), stride = ((capacity / in_line + 1) | 1) * in_line;
    double *before = *fields[0], *block = pmv_allocate(stride, field_count * sizeof *block);
    for (size_t f = 0; f < field_count; f++) {
        if (kept)
            memcpy(block + f * stride, *fields[f], kept * sizeof *block);
        *fields[f] = block + f * stride;
    }
    free(before);
}

void *pmv_reallocate(void *block, size_t count, size_t size) {
    void *grown = realloc(block, bytes_for(count, size));
    if (!grown)
        abort();
    return grown;
}
