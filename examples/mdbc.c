/* Each boundary particle has a node at its mirror image in the fluid. The density and its gradient
 * are found there, exactly for a linear field, and carried back along the line between the two. */
#include <pmv.h>

static const double LEAST_SUPPORT = 0.05; /* with less of it filled, the node takes the mean */

static void add_particle(void *sph, const pmv_vec *x, double volume) {
    if (pmv_in_period(sph, x))
        pmv_sph_add_ghost(sph, x, ((pmv_sph *)sph)->scene.rho0 * volume);
}

/* Ghost n + half is the node of ghost n. It has no mass, and only looks at the fluid. */
static void prepare(pmv_sph *sph) {
    const pmv_sph_scene *scene = &sph->scene;
    pmv_lattice_fill_solid(&scene->lattice, scene->geometry, scene->support, add_particle, sph);
    for (size_t b = sph->count, end = b + sph->ghosts; b < end; b++) {
        pmv_vec x = pmv_sph_position(sph, b);
        pmv_nearest wall;
        pmv_geometry_nearest(scene->geometry, &x, &wall);
        x = 2 * wall.point - x;
        size_t node = pmv_sph_add_ghost(sph, &x, 0);
        pmv_vec_put(scene->dim, sph->v, b, wall.velocity);
        pmv_vec_put(scene->dim, sph->v, node, wall.velocity);
    }
}

/* With rho_j = rho + X . slope, the sums weighted by V W and by V grad W give dim + 1 equations.
 * The first eliminates rho from the others. */
static void extrapolate(const pmv_sph *sph, const pmv_pairs *pairs, void *context) {
    (void)context;
    const pmv_sph_scene *scene = &sph->scene;
    if (pairs->i < sph->count + sph->ghosts / 2)
        return;
    size_t b = pairs->i - sph->ghosts / 2;
    double filled = 0, mean = 0;
    pmv_vec centre = {0}, rise = {0};
    for (size_t n = 0; n < pmv_pair_count(pairs); n++) {
        pmv_pair pair = pmv_pair_at(pairs, n);
        filled += sph->volume[pair.j] * pair.w;
        mean += sph->m[pair.j] * pair.w;
        centre += sph->volume[pair.j] * pair.w * pair.offset;
    }
    double rho = filled > 0 ? mean / filled : scene->rho0;
    pmv_sums sums = {0};
    for (size_t n = 0; n < pmv_pair_count(pairs) && filled > LEAST_SUPPORT; n++) {
        pmv_pair pair = pmv_pair_at(pairs, n);
        pmv_vec weight = sph->volume[pair.j] * pair.gradient;
        rise += (sph->rho[pair.j] - rho) * weight;
        for (int a = 0; a < scene->dim; a++)
            sums.moment[a] += weight[a] * (pair.offset - centre / filled);
    }
    pmv_renormaliser inverse = pmv_renormaliser_of(scene->dim, &sums);
    for (int a = 0; a < scene->dim && inverse.fullness > 0; a++)
        rho += rise[a] *
               pmv_dot(inverse.row[a], pmv_sph_position(sph, b) - pmv_sph_position(sph, pairs->i) -
                                           centre / filled);
    sph->p[b] = scene->rho0 * scene->c0 * scene->c0 / 7 *
                (pow(rho < scene->rho0 ? 1 : rho / scene->rho0, 7) - 1);
}

static void refresh(pmv_sph *sph, pmv_purpose purpose) {
    if (purpose != PMV_FOR_FORCE)
        return;
    for (size_t b = sph->count; b < sph->count + sph->ghosts; b++)
        sph->p[b] = 0;
    pmv_for_ghost_pairs(sph, extrapolate, NULL);
}

static const pmv_wall wall = {
    .method = {.kind = "wall",
               .name = "mdbc",
               .about =
                   "The modified dynamic boundary condition of DualSPHysics: layers of particles "
                   "at rest on the wall, whose density is extrapolated from the fluid. Here it is "
                   "never below the rest density, so that the wall does not pull.",
               .citation = "English and others 2022, Modified dynamic boundary conditions (mDBC) "
                           "for general-purpose smoothed particle hydrodynamics",
               .schemes = "wcsph",
               .claims = {{"sph/hydrostatic:walls", "p", "geometry=box", .bound = 0.01}}},
    .ghosts_look = true,
    .rigid = true,
    .prepare = prepare,
    .follow = pmv_carry_ghosts,
    .refresh = refresh,
};

PMV_METHODS(&wall.method);
