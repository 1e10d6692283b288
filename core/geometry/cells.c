#include "core/geometry/cells.h"

#include "core/memory.h"

#include <stdlib.h>
#include <string.h>

/* Rows of cells run along x, and a search takes only the part of each that it needs. */
static const double FINE = 4;

enum { MANY = 2000 }; /* points, to be worth a second thread */

static void choose_grid(pmv_cells *cells, size_t count, double *const x[3], const pmv_box *period) {
    double size[3] = {1, 1, 1};
    for (int d = 0; d < cells->dim && count > 0; d++) {
        double low = x[d][0], high = low;
        const double *along = x[d];
#pragma omp parallel for simd reduction(min                                                        \
                                        : low) reduction(max                                       \
                                                         : high) if (parallel                      \
                                                                     : count > MANY)
        for (size_t i = 1; i < count; i++) {
            low = along[i] < low ? along[i] : low;
            high = along[i] > high ? along[i] : high;
        }
        cells->bounds.low[d] = low;
        cells->bounds.high[d] = high;
        cells->period[d] = period ? pmv_period_along(period, d) : 0;
        cells->cells_in_unit[d] = (d == 0 ? FINE : 1) / cells->radius;
        size[d] = cells->period[d] > 0 ? fmax(1, floor(cells->period[d] * cells->cells_in_unit[d]))
                                       : floor(pmv_place_in_cells(cells, d, high)) + 1;
    }
    while (size[0] * size[1] * size[2] > 8 * (double)count + 64) {
        int longest = size[0] >= fmax(size[1], size[2]) ? 0 : size[1] >= size[2] ? 1 : 2;
        size[longest] = ceil(size[longest] / 2);
    }
    for (int d = 0; d < 3; d++) {
        cells->size[d] = (size_t)size[d];
        if (cells->period[d] > 0)
            cells->cells_in_unit[d] = size[d] / cells->period[d];
    }
}

pmv_cells pmv_cells_sort(int dim, size_t count, double *const x[3], double radius,
                         const pmv_box *period) {
    pmv_cells cells = {.dim = dim, .radius = radius};
    choose_grid(&cells, count, x, period);

    for (unsigned mask = 0; mask < 256; mask++)
        for (unsigned left = mask, n = 0; left; left &= left - 1)
            cells.set_bits[mask][n++] = (uint32_t)__builtin_ctz(left);

    uint32_t *cell_of = pmv_reserve(count, sizeof *cell_of);
#pragma omp parallel for if (count > MANY)
    for (size_t i = 0; i < count; i++) {
        size_t cell = 0;
        for (int d = dim - 1; d >= 0; d--)
            cell =
                cell * cells.size[d] +
                pmv_wrap_cell((long)floor(pmv_place_in_cells(&cells, d, x[d][i])), cells.size[d]);
        cell_of[i] = (uint32_t)cell;
    }
    cells.bins = pmv_bins_sort(count, cell_of, cells.size[0] * cells.size[1] * cells.size[2]);
    free(cell_of);
    return cells;
}

pmv_cells pmv_cells_build(int dim, size_t count, double *const x[3], double radius,
                          const pmv_box *period) {
    pmv_cells cells = pmv_cells_sort(dim, count, x, radius, period);
    for (int d = 0; d < dim; d++) {
        double *sorted = cells.x[d] = pmv_reserve(count + PMV_RUN, sizeof(double));
        memset(sorted + count, 0, PMV_RUN * sizeof *sorted);
#pragma omp parallel for if (count > MANY)
        for (size_t i = 0; i < count; i++)
            sorted[i] = x[d][cells.bins.order[i]];
    }
    return cells;
}

void pmv_cells_release(pmv_cells *cells) {
    for (int d = 0; d < 3 && cells->bins.order; d++)
        free(cells->x[d]);
    pmv_bins_release(&cells->bins);
}

void pmv_indices_reserve(pmv_indices *list, size_t more) {
    if (list->index && list->count + more <= list->capacity)
        return;
    list->capacity = (list->count + more) * 2;
    list->index = pmv_reallocate(list->index, list->capacity, sizeof *list->index);
}
