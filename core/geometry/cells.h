/* Points sorted into a grid of cells one search radius wide, and a quarter of that along x. */
#ifndef PMV_CORE_GEOMETRY_CELLS_H
#define PMV_CORE_GEOMETRY_CELLS_H

#include "core/geometry/box.h"
#include "core/math/bins.h"

enum { PMV_RUN = 8 }; /* points are tested so many at once, each for a bit of a byte */

typedef struct {
    int dim;
    double radius;
    pmv_box bounds;
    pmv_vec period, cells_in_unit;
    size_t size[3];
    pmv_bins bins; /* without `order` once the caller has put its points in that order */
    uint32_t set_bits[256][PMV_RUN]; /* of each byte */
    double *x[3];                    /* the points in bin order */
} pmv_cells;

/* A growing list of indices. Start from {0} and free `index`. */
typedef struct {
    uint32_t *index;
    size_t count, capacity;
} pmv_indices;

/* The points must be finite. The period, which may be NULL, must be at least two radii long. */
pmv_cells pmv_cells_build(int dim, size_t count, double *const x[3], double radius,
                          const pmv_box *period);

/* The same without a copy of the points. The caller puts its own in bin order, frees `order`, and
 * lends them as `x`, with a run's room to read after the last. */
pmv_cells pmv_cells_sort(int dim, size_t count, double *const x[3], double radius,
                         const pmv_box *period);
void pmv_cells_release(pmv_cells *cells);

/* In cells from the first, before they wrap around. The limit is far enough for any real scene,
 * and small enough to convert to an integer. */
PMV_INLINE double pmv_place_in_cells(const pmv_cells *cells, int axis, double x) {
    double place = (x - cells->bounds.low[axis]) * cells->cells_in_unit[axis];
    return place > 1e15 ? 1e15 : place < -1e15 ? -1e15 : place;
}

/* Cell numbers wrap around, so a stray particle costs no memory: it only shares a cell with points
 * that the distance test then rejects. */
PMV_INLINE size_t pmv_wrap_cell(long cell, size_t size) {
    if (size <= 1)
        return 0;
    return (size_t)cell < size ? (size_t)cell : (size_t)(cell % (long)size + (long)size) % size;
}

void pmv_indices_reserve(pmv_indices *list, size_t more);

#endif
