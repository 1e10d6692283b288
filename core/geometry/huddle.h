/* Finds the neighbours of up to eight points at once. They lie close together, and so share
 * their candidates. */
#ifndef PMV_CORE_GEOMETRY_HUDDLE_H
#define PMV_CORE_GEOMETRY_HUDDLE_H

#include "core/geometry/cells.h"
#include "core/math/lanes.h"

typedef struct {
    size_t first, end; /* the numbers of its points */
    pmv_vec x[PMV_RUN];
    pmv_box box;
} pmv_huddle;

/* A run of the cells' points, from `first` in bin order. */
typedef struct {
    uint64_t near; /* byte n has a bit for each one that is near point n of the huddle */
    uint32_t first;
} pmv_candidate;

/* Start from {0} and free `runs`. */
typedef struct {
    pmv_candidate *runs;
    size_t count, capacity;
} pmv_candidates;

/* Takes points from `first` on, for as long as they stay within about two radii. */
void pmv_gather_huddle(const pmv_cells *cells, double *const x[3], size_t first, size_t end,
                       pmv_huddle *huddle);

/* All the points of the cells that come within the radius of the box. */
void pmv_look_around(const pmv_cells *cells, const pmv_box *box, pmv_candidates *near);

/* Those that are closer than the radius to each point of the huddle, and have another number. */
void pmv_find_near(const pmv_cells *cells, const pmv_huddle *huddle, pmv_candidates *near);

/* Then appends them, for the huddle's point with this number. */
void pmv_list_near(const pmv_cells *cells, const pmv_huddle *huddle, const pmv_candidates *near,
                   size_t point, pmv_indices *found);

/* For a lone point: appends the points closer to x than the radius, except the one numbered `skip`.
 */
void pmv_cells_find(const pmv_cells *cells, const pmv_vec *x, size_t skip, pmv_indices *found);

#endif
