#include "core/sph/wall.h"

/* The opposite point of a neighbour is solid if the way to it crosses the wall an odd number of
 * times. */
typedef struct {
    const pmv_sph *sph;
    const pmv_pairs *pairs;
    pmv_vec x;
    size_t first, end; /* packets */
    pmv_mask solid[256 / PMV_LANES];
} opposites;

PMV_INLINE void cross_in(int dim, opposites *o, pmv_facet facet) {
    pmv_lanes *const *offset = o->pairs->offset;
    pmv_vec x = o->x;
    for (size_t p = o->first; p < o->end; p++) {
        pmv_lanes ray[3] = {-offset[0][p], -offset[1][p], -offset[2][p]};
        pmv_mask crossed;
        pmv_facet_crossed(dim, &facet, &x, ray, &crossed);
        o->solid[p - o->first] ^= crossed;
    }
}

static void cross(void *context, const pmv_facet *facet, const pmv_foot *foot) {
    (void)foot;
    opposites *o = context;
    PMV_BY_DIM(o->sph->scene.dim, cross_in, o, *facet);
}

static void find_solid_ones(opposites *o) {
    pmv_nearest wall;
    if (pmv_flat_wall(o->sph, o->pairs->i, &o->x, &wall) && wall.distance > 0) {
        pmv_lanes *const *offset = o->pairs->offset;
        for (size_t p = o->first; p < o->end; p++)
            o->solid[p - o->first] =
                pmv_along_rays(wall.normal, (pmv_lanes[]){offset[0][p], offset[1][p],
                                                          offset[2][p]}) < -wall.distance;
        return;
    }
    for (size_t p = o->first; p < o->end; p++)
        o->solid[p - o->first] = (pmv_mask){0};
    pmv_geometry_near(o->sph->scene.geometry, &o->x, &o->sph->scene.support, cross, o);
}

static double count_twice(const pmv_sph *sph, const pmv_pairs *pairs, double sum) {
    if (!pmv_sph_near_wall(sph, pairs->i, sph->scene.support))
        return sum;
    pmv_lanes again = {0};
    opposites o;
    o.sph = sph;
    o.pairs = pairs;
    o.x = pmv_sph_position(sph, pairs->i);
    for (o.first = 0; o.first < pairs->packets; o.first = o.end) {
        size_t room = sizeof o.solid / sizeof *o.solid;
        o.end = o.first + room < pairs->packets ? o.first + room : pairs->packets;
        find_solid_ones(&o);
        for (size_t p = o.first; p < o.end; p++)
            again +=
                pmv_where(o.solid[p - o.first], pmv_at_j(sph->m, pairs, p) * pairs->w[p].value);
    }
    return sum + pmv_sum(again);
}

const pmv_wall pmv_wall_symmetric = {
    .method =
        {.kind = "wall",
         .name = "symmetric",
         .about =
             "Counts neighbour j twice when the opposite point, 2 x_i - x_j, is solid. It needs no "
             "ghosts and completes the lattice at a flat wall, but in a corner part of the "
             "opposite region is solid too. The wall has no pressure: particles bounce off it.",
         .citation = "Zhu, Zhang and Guo 2020, Boundary processing method of symmetric area and "
                     "surface tension calculation based on surface particle extraction",
         .needs_summation = true},
    .rigid = true,
    .follow = pmv_reflect,
    .complete_density = count_twice,
};
