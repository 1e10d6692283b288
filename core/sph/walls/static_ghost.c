#include "core/memory.h"
#include "core/sph/wall.h"

enum { SUCTION };

static const double STEEPEST = 3; /* the most that a velocity is multiplied by across the wall */

typedef struct {
    pmv_vec start, normal, wall_velocity;
    pmv_vec slip; /* the nearby fluid's velocity, less the wall's */
    double depth;
} anchor;

static void add_ghost(void *context, const pmv_vec *centroid, double volume) {
    pmv_sph *sph = context;
    if (pmv_in_period(sph, centroid))
        pmv_sph_add_ghost(sph, centroid, sph->scene.rho0 * volume);
}

static void prepare(pmv_sph *sph) {
    const pmv_sph_scene *scene = &sph->scene;
    pmv_lattice_fill_solid(&scene->lattice, scene->geometry, scene->support, add_ghost, sph);
    anchor *anchors = sph->wall_state = pmv_allocate(sph->ghosts, sizeof *anchors);
    for (size_t g = 0; g < sph->ghosts; g++) {
        pmv_vec x = pmv_sph_position(sph, sph->count + g);
        pmv_nearest wall;
        pmv_geometry_nearest(scene->geometry, &x, &wall);
        anchors[g] = (anchor){x, wall.normal, wall.velocity, .depth = fabs(wall.distance)};
    }
}

static void carry(pmv_sph *sph) {
    const anchor *anchors = sph->wall_state;
    for (size_t g = 0; g < sph->ghosts; g++)
        pmv_vec_put(sph->scene.dim, sph->x, sph->count + g,
                    anchors[g].start + sph->time * anchors[g].wall_velocity);
}

/* p = sum (p_j - rho_j g.X) W / sum W. The velocity is continued along the line from the fluid's
 * mean, at its mean distance, through the wall's (Morris, Fox and Zhu 1997). */
PMV_INLINE void extrapolate_in(int dim, const pmv_sph *sph, const pmv_pairs *pairs) {
    pmv_lanes weights = {0}, pressure = {0}, velocity[3] = {{0}}, offset[3] = {{0}};
    for (size_t p = 0; p < pairs->packets; p++) {
        pmv_lanes w = pairs->w[p].value, drop = {0};
        for (int d = 0; d < dim; d++) {
            drop += sph->gravity[d] * pairs->offset[d][p];
            velocity[d] += w * pmv_at_j(sph->v[d], pairs, p);
            offset[d] += w * pairs->offset[d][p];
        }
        pmv_lanes p_j = pmv_at_j(sph->p, pairs, p);
        weights += w;
        pressure += w * ((p_j + 2 * (1 - sph->scene.wall.values[SUCTION]) * pmv_positive(-p_j)) -
                         pmv_at_j(sph->rho, pairs, p) * drop);
    }
    double total = pmv_sum(weights), inverse = total > 0 ? 1 / total : 0;
    anchor *a = (anchor *)sph->wall_state + (pairs->i - sph->count);
    double distance = -inverse * pmv_dot(pmv_sum_each(dim, offset), a->normal) - a->depth;
    a->slip = inverse * (pmv_sum_each(dim, velocity) - total * a->wall_velocity);
    pmv_vec held = sph->scene.no_slip ? a->slip : pmv_dot(a->slip, a->normal) * a->normal;
    double lever = a->depth < STEEPEST * distance ? a->depth / distance : STEEPEST;
    pmv_vec_put(dim, sph->v, pairs->i, a->wall_velocity + a->slip - (1 + lever) * held);
    sph->p[pairs->i] = inverse * pmv_sum(pressure);
}

static void extrapolate(const pmv_sph *sph, const pmv_pairs *pairs, void *context) {
    (void)context;
    PMV_BY_DIM(sph->scene.dim, extrapolate_in, sph, pairs);
}

/* For the density, ghosts mirror the fluid's velocity, which matches their mirroring its pressure.
 */
static void refresh(pmv_sph *sph, pmv_purpose purpose) {
    if (purpose == PMV_FOR_FORCE) {
        pmv_for_ghost_pairs(sph, extrapolate, NULL);
        return;
    }
    PMV_FOR_AWAKE_GHOSTS (sph, g) {
        const anchor *a = (const anchor *)sph->wall_state + (g - sph->count);
        pmv_vec_put(sph->scene.dim, sph->v, g,
                    a->wall_velocity + a->slip - 2 * pmv_dot(a->slip, a->normal) * a->normal);
    }
}

const pmv_wall pmv_wall_static_ghost = {
    .method =
        {.kind = "wall",
         .name = "static-ghost",
         .about = "Ghost particles fixed to the wall, which take their pressure and velocity from "
                  "the nearby fluid. They continue the fluid's lattice one support into the solid, "
                  "and their cells are cut by the wall as the fluid's are.",
         .citation = "Adami, Hu and Adams 2012, A generalized wall boundary condition for smoothed "
                     "particle hydrodynamics",
         .parameters = {[SUCTION] = {"suction",
                                     "the share of a negative pressure that pulls the fluid to the "
                                     "wall; in a splash it pulls particles in among the ghosts",
                                     1, 0, 1}}},
    .grips = true,
    .ghosts_look = true,
    .rigid = true,
    .prepare = prepare,
    .carry = carry,
    .refresh = refresh,
};
