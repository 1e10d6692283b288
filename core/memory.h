/* Allocation for the core. Running out of memory aborts, which costs a worker one trial. */
#ifndef PMV_CORE_MEMORY_H
#define PMV_CORE_MEMORY_H

#include <stddef.h>

/* Zeroed and aligned to a cache line; release with free(). */
void *pmv_allocate(size_t count, size_t size);

/* The same, uninitialised. */
void *pmv_reserve(size_t count, size_t size);

/* Keeps the old contents; the new part is uninitialised. */
void *pmv_reallocate(void *block, size_t count, size_t size);

/* Gives each field room for `capacity` numbers, all in one block that the first field starts. The
 * first `kept` are copied from the block before, which is freed, and the others are zero. */
void pmv_allocate_fields(double **const *fields, size_t field_count, size_t kept, size_t capacity);

/* For a large block that will be filled: fewer page faults and misses. Returns the block. */
void *pmv_in_huge_pages(void *block, size_t bytes);

#endif
