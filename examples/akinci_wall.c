/* One layer of boundary particles, each with the mass psi = rho0 / sum W over that layer. A fluid
 * particle meets them with its own pressure: a = -psi (p / rho^2) grad W. */
#include <pmv.h>

#include <stdlib.h>

enum { DEPTH };

/* They have a mass, for the density. With no volume they stay out of the scheme's other sums. */
static void add_particle(void *context, const pmv_panel *panel) {
    pmv_sph *sph = context;
    pmv_vec x = panel->offset[0] +
                sph->scene.wall.values[DEPTH] * sph->scene.support * pmv_unit(panel->area[0]);
    if (pmv_in_period(sph, &x))
        pmv_vec_put(sph->scene.dim, sph->v, pmv_sph_add_ghost(sph, &x, 0), panel->facet->velocity);
}

static void prepare(pmv_sph *sph) {
    const pmv_sph_scene *scene = &sph->scene;
    pmv_geometry_sample(scene->geometry, 0.71 * scene->lattice.spacing, add_particle, sph);
    double *const x[3] = {sph->x[0] + sph->count, sph->x[1] + sph->count,
                          scene->dim == 3 ? sph->x[2] + sph->count : NULL};
    pmv_cells cells = pmv_cells_build(scene->dim, sph->ghosts, x, scene->support, &scene->period);
    pmv_indices near = {0};
    for (size_t b = 0; b < sph->ghosts; b++) {
        pmv_vec here = pmv_vec_at(scene->dim, x, b);
        near.count = 0;
        pmv_cells_find(&cells, &here, b, &near);
        double sum = pmv_own_weight(&sph->smoothing);
        for (size_t n = 0; n < near.count; n++)
            sum += pmv_smooth_at(
                       &sph->smoothing,
                       pmv_splat(pmv_norm(pmv_shortest(
                           &scene->period, pmv_vec_at(scene->dim, x, near.index[n]) - here))))
                       .value[0];
        sph->m[sph->count + b] = scene->rho0 / sum;
    }
    free(near.index);
    pmv_cells_release(&cells);
}

static void push(const pmv_sph *sph, const pmv_pairs *pairs, pmv_purpose purpose, pmv_sums *sums) {
    pmv_lanes gradient[3] = {{0}};
    for (size_t p = 0; p < pairs->packets && purpose == PMV_FOR_FORCE; p++) {
        pmv_lanes weight =
            pmv_where(~pmv_is_fluid(sph, pairs, p), pmv_at_j(sph->m, pairs, p) * pairs->slope[p]);
        for (int d = 0; d < 3; d++)
            gradient[d] += weight * pairs->offset[d][p];
    }
    double rho = sph->rho[pairs->i];
    sums->push -= sph->p[pairs->i] / (rho * rho) * pmv_sum_each(3, gradient);
}

static const pmv_wall wall = {
    .method = {.kind = "wall",
               .name = "akinci-wall",
               .about = "One layer of boundary particles, whose masses make up for uneven "
                        "sampling. Friction is left out.",
               .citation = "Akinci, Ihmsen, Akinci, Solenthaler and Teschner 2012, Versatile "
                           "rigid-fluid coupling for incompressible SPH",
               .needs_summation = true,
               .parameters = {[DEPTH] = {"setback",
                                         "of the layer behind the wall, over H; one layer stands "
                                         "for the whole solid, so on the wall it is too dense",
                                         0.26, 0, 0.9}}},
    .rigid = true,
    .prepare = prepare,
    .follow = pmv_carry_ghosts,
    .complete_sums = push,
};

PMV_METHODS(&wall.method);
