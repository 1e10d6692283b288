/* Renews what is kept between steps: the order of the particles, the ghosts and the lists. */
#include "core/sph/ghosts.h"
#include "core/sph/wall.h"

#include <stdlib.h>
#include <string.h>

/* Of the wall, within which a particle may come within this range of a ghost. */
static double reach_of(const pmv_sph *sph, double range) {
    return sph->scene.geometry ? range + sph->skin + sph->scene.lattice.spacing : INFINITY;
}

static void measure_clearances(pmv_sph *sph) {
#pragma omp parallel for schedule(dynamic, 1024)
    for (size_t i = 0; i < sph->count; i++) {
        sph->flat_walls[i] = 0;
        sph->clearance[i] -= sph->travel;
        if (sph->clearance[i] > reach_of(sph, sph->scene.support))
            continue;
        pmv_vec x = pmv_sph_position(sph, i);
        pmv_nearest wall;
        pmv_geometry_nearest(sph->scene.geometry, &x, &wall);
        sph->clearance[i] = wall.distance;
    }
}

static void place_ghosts(pmv_sph *sph, const pmv_wall *wall, pmv_cells *fluid, double travel) {
    if (wall->prepare && sph->searches == 0)
        wall->prepare(sph);
    if (wall->place)
        wall->place(sph);
    memcpy(fluid->x, sph->x, sizeof fluid->x); /* only now, since new ghosts move the arrays */
    pmv_wake_ghosts(sph, fluid, sph->searches == 0 || wall->place ? INFINITY : travel);
    if (wall->ghosts_look)
        pmv_neighbours_build(&sph->ghost_neighbours, fluid, NULL, &sph->awake,
                             sph->count + sph->ghosts, sph->x);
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
    pmv_cells fluid = pmv_cells_sort(sph->scene.dim, sph->count, sph->x, sph->scene.support + skin,
                                     &sph->scene.period);
    pmv_sph_permute(sph, &fluid.bins);
    free(fluid.bins.order);
    fluid.bins.order = NULL;
    if (sph->searches == 0)
        pmv_sph_set_pressure(sph);

    if (sph->scene.geometry)
        measure_clearances(sph);
    double travel = sph->travel;
    sph->travel = sph->in_company = 0;
    sph->drifts = 0;
    place_ghosts(sph, pmv_wall_of(sph), &fluid, travel);
    pmv_cells ghosts = pmv_cells_of_ghosts(sph, pmv_wall_reach(sph) + skin);
    pmv_neighbours_build(
        &sph->neighbours, &fluid,
        sph->ghosts ? &(pmv_outskirts){&ghosts, sph->clearance, reach_of(sph, pmv_wall_reach(sph))}
                    : NULL,
        NULL, sph->count, sph->x);
    pmv_cells_release(&fluid);
    pmv_cells_release(&ghosts);
    sph->searches++;
}
