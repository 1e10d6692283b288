/* Renews what is kept between steps: the order of the particles, the ghosts and the lists. */
#include "core/geometry/huddle.h"
#include "core/memory.h"
#include "core/sph/wall.h"

#include <stdlib.h>

/* Of the wall, within which a particle may have ghosts for neighbours. */
static double reach_of(const pmv_sph *sph) {
    return sph->scene.geometry ? sph->scene.support + sph->skin + sph->scene.lattice.spacing
                               : INFINITY;
}

static void measure_clearances(pmv_sph *sph) {
#pragma omp parallel for schedule(dynamic, PMV_STRETCH_LENGTH)
    for (size_t i = 0; i < sph->count; i++) {
        sph->clearance[i] -= sph->travel;
        if (sph->clearance[i] > reach_of(sph))
            continue;
        pmv_vec x = pmv_sph_position(sph, i);
        pmv_nearest wall;
        pmv_geometry_nearest(sph->scene.geometry, &x, &wall);
        sph->clearance[i] = wall.distance;
    }
}

static pmv_cells cells_of(const pmv_sph *sph, size_t count, double *const x[3]) {
    return pmv_cells_build(sph->scene.dim, count, x, sph->scene.support + sph->skin,
                           &sph->scene.period);
}

/* A packet at a time, as the states are packed. */
static void wake_ghosts(pmv_sph *sph, const pmv_cells *fluid) {
    pmv_candidates near = {0};
    size_t total = sph->count + sph->ghosts;
    sph->awake.count = 0;
    for (size_t first = sph->count, end; first < total; first = end) {
        end = first + pmv_lanes_from(first, total);
        end -= end < total ? end % PMV_LANES : 0;
        pmv_box box = {pmv_sph_position(sph, first), pmv_sph_position(sph, first)};
        for (size_t g = first; g < end; g++)
            box = pmv_box_with(box, pmv_sph_position(sph, g));
        pmv_look_around(fluid, &box, &near);
        pmv_indices_reserve(&sph->awake, PMV_LANES);
        for (size_t g = first; g < end && near.count; g++)
            sph->awake.index[sph->awake.count++] = (uint32_t)g;
    }
    free(near.packets);
}

static pmv_cells cells_of_ghosts(const pmv_sph *sph) {
    const pmv_indices *awake = &sph->awake;
    double *x[3];
    for (int d = 0; d < sph->scene.dim; d++) {
        x[d] = pmv_reserve(awake->count, sizeof(double));
        for (size_t n = 0; n < awake->count; n++)
            x[d][n] = sph->x[d][awake->index[n]];
    }
    pmv_cells cells = cells_of(sph, awake->count, x);
    for (size_t n = 0; n < awake->count; n++)
        cells.bins.order[n] = awake->index[cells.bins.order[n]];
    for (int d = 0; d < sph->scene.dim; d++)
        free(x[d]);
    return cells;
}

static void place_ghosts(pmv_sph *sph, const pmv_wall *wall, const pmv_cells *fluid) {
    if (wall->prepare && sph->searches == 0)
        wall->prepare(sph);
    if (wall->place)
        wall->place(sph);
    wake_ghosts(sph, fluid);
    if (wall->ghosts_look)
        pmv_neighbours_build(&sph->ghost_neighbours, fluid, NULL, sph->count, sph->ghosts, sph->x);
}

static void wrap(pmv_sph *sph) {
    const pmv_box *period = &sph->scene.period;
    if (!pmv_repeats(period))
        return;
#pragma omp parallel for
    for (size_t i = 0; i < sph->count; i++)
        pmv_vec_put(sph->scene.dim, sph->x, i, pmv_wrapped(period, pmv_sph_position(sph, i)));
}

void pmv_sph_find_neighbours(pmv_sph *sph, double skin) {
    sph->skin = skin;
    free(sph->states);
    sph->states = NULL;
    wrap(sph);
    pmv_cells fluid = cells_of(sph, sph->count, sph->x);
    pmv_sph_permute(sph, &fluid.bins);
    free(fluid.bins.order);
    fluid.bins.order = NULL;
    if (sph->searches == 0)
        pmv_sph_set_pressure(sph);

    if (sph->scene.geometry)
        measure_clearances(sph);
    sph->travel = 0;
    sph->drifts = 0;
    place_ghosts(sph, pmv_wall_of(sph), &fluid);
    pmv_cells ghosts = cells_of_ghosts(sph);
    pmv_neighbours_build(&sph->neighbours, &fluid,
                         sph->ghosts ? &(pmv_outskirts){&ghosts, sph->clearance, reach_of(sph)}
                                     : NULL,
                         0, sph->count, sph->x);
    pmv_cells_release(&fluid);
    pmv_cells_release(&ghosts);
    sph->searches++;
}
