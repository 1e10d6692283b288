#include "cases/paper/wall_watch.h"

#include "core/geometry/huddle.h"
#include "core/geometry/quadrature.h"

#include <gsl/gsl_statistics_double.h>
#include <stdlib.h>

typedef struct {
    wall_watch *watch;
    const pmv_sph *sph;
    pmv_cells cells;
    pmv_indices near;
} inspection;

/* The particle in the fluid that is nearest to x, if one is within the radius; else the count. */
static size_t nearest_to(inspection *in, const pmv_vec *x, double radius) {
    size_t best = in->sph->count;
    in->near.count = 0;
    pmv_cells_find(&in->cells, x, SIZE_MAX, &in->near);
    for (size_t n = 0; n < in->near.count; n++) {
        pmv_vec at = pmv_sph_position(in->sph, in->near.index[n]);
        if (pmv_norm(at - *x) < radius && !pmv_geometry_is_solid(in->sph->scene.geometry, &at)) {
            radius = pmv_norm(at - *x);
            best = in->near.index[n];
        }
    }
    return best;
}

static void inspect(void *context, const pmv_panel *panel) {
    inspection *in = context;
    const pmv_sph_scene *scene = &in->sph->scene;
    pmv_vec deep = panel->offset[0] - scene->support * pmv_unit(panel->area[0]);
    size_t first = nearest_to(in, &panel->offset[0], scene->support);
    if (first == in->sph->count || nearest_to(in, &deep, scene->lattice.spacing) == in->sph->count)
        return;
    pmv_vec x = pmv_sph_position(in->sph, first);
    pmv_nearest wall;
    pmv_geometry_nearest(scene->geometry, &x, &wall);
    g_array_append_vals(in->watch->gaps, &(double){wall.distance / scene->lattice.spacing}, 1);
    pmv_norms_add(&in->watch->density, 1, in->sph->rho[first] - scene->rho0, scene->rho0);
}

void watch_wall(wall_watch *watch, const pmv_sph *sph) {
    if (!watch->gaps)
        watch->gaps = g_array_new(FALSE, FALSE, sizeof(double));
    inspection in = {watch, sph,
                     .cells = pmv_cells_build(2, sph->count, sph->x, sph->scene.support, NULL)};
    pmv_geometry_sample(sph->scene.geometry, sph->scene.lattice.spacing, inspect, &in);
    watch->leaked = MAX(watch->leaked, pmv_sph_leaked(sph));
    pmv_cells_release(&in.cells);
    free(in.near.index);
}

void record_watch(pmv_trial *trial, wall_watch *watch) {
    g_autoptr(GArray) gaps = watch->gaps;
    pmv_record(trial, "gap", "dx",
               gaps && gaps->len ? gsl_stats_median((double *)(void *)gaps->data, 1, gaps->len)
                                 : NAN);
    pmv_record(trial, "density-error", "%", 100 * pmv_l2(&watch->density));
    pmv_record(trial, "leaked", "count", (double)watch->leaked);
}
