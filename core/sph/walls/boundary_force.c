/* Each wall particle repels the fluid within dx by D ((dx/r)^4 - (dx/r)^2) / r, with D = strength
 * speed^2, times the area that it stands for over (dx/2)^(dim - 1). */
#include "core/geometry/quadrature.h"
#include "core/sph/wall.h"

enum { STRENGTH };

/* They lie dx/2 behind the wall, so that the fluid rests dx/2 before it. They have no mass. */
static void add_particle(void *context, const pmv_panel *panel) {
    pmv_sph *sph = context;
    double half = sph->scene.lattice.spacing / 2;
    pmv_vec x = panel->offset[0] + half * pmv_unit(panel->area[0]);
    if (!pmv_in_period(sph, &x))
        return;
    size_t ghost = pmv_sph_add_ghost(sph, &x, 0);
    pmv_vec_put(sph->scene.dim, sph->v, ghost, panel->facet->velocity);
    /* Without a volume, a ghost's pressure is free to hold its share. */
    sph->p[ghost] = pmv_norm(panel->area[0]) * half / pmv_cube(sph->scene.dim, half);
}

static void prepare(pmv_sph *sph) {
    pmv_geometry_sample(sph->scene.geometry, 0.71 * sph->scene.lattice.spacing, add_particle, sph);
}

static double depth_of_well(const pmv_sph_scene *scene) {
    return scene->wall.values[STRENGTH] * scene->speed * scene->speed;
}

/* The last packet with fluid may hold the first ghosts. */
PMV_INLINE pmv_vec repulsion(int dim, bool plain, const pmv_sph *sph, const pmv_pairs *pairs) {
    double dx = sph->scene.lattice.spacing;
    size_t with_fluid = pmv_packets_with_fluid(sph, pairs);
    pmv_lanes push[3] = {{0}};
    for (size_t p = with_fluid - (with_fluid > 0); p < pairs->packets; p++) {
        pmv_contacts c;
        pmv_meet(dim, plain, sph, pairs, p, &c);
        pmv_lanes square = dx * dx / c.square;
        pmv_lanes size = pmv_where(~pmv_is_fluid(sph, pairs, p) & (square > 1),
                                   c.pressure * square * square * (square - 1));
        for (int d = 0; d < dim; d++)
            push[d] -= size * c.offset[d];
    }
    return depth_of_well(&sph->scene) / (dx * dx) * pmv_sum_each(dim, push);
}

static void repel(const pmv_sph *sph, const pmv_pairs *pairs, pmv_purpose purpose, pmv_sums *sums) {
    if (purpose == PMV_FOR_FORCE)
        sums->push += pairs->plain ? PMV_BY_DIM(sph->scene.dim, repulsion, true, sph, pairs)
                                   : PMV_BY_DIM(sph->scene.dim, repulsion, false, sph, pairs);
}

/* Two or so wall particles stop a particle at full speed, where y = (dx/r)^2 = 1 +
 * sqrt(1/strength). There they have the stiffness 2 D y^2 (5y - 3) / dx^2, and a leapfrog
 * is stable up to 2 over its root. */
static double step_limit(const pmv_sph *sph) {
    double y = 1 + sqrt(1 / sph->scene.wall.values[STRENGTH]);
    return 1.4 * sph->scene.lattice.spacing /
           sqrt(2 * depth_of_well(&sph->scene) * y * y * (5 * y - 3));
}

const pmv_wall pmv_wall_boundary_force = {
    .method = {.kind = "wall",
               .name = "boundary-force",
               .about = "One layer of repulsive particles along the wall, about dx/2 apart in 2D "
                        "and dx/4 in 3D. They carry no mass, so the density is the truncated sum.",
               .citation = "Monaghan 1994, Simulating free surface flows with SPH",
               .parameters = {[STRENGTH] = {"strength",
                                            "of the repulsion, over the square of the flow's speed",
                                            2.5, 0.1, 100}}},
    .ignores_pairs = true,
    .rigid = true,
    .massless = true,
    .reach = 1,
    .prepare = prepare,
    .carry = pmv_carry_ghosts,
    .complete_sums = repel,
    .step_limit = step_limit,
};
