/* A wall method for pmv. Run it with: pmv try unnamed.c
 *
 * As it stands, it fills the solid with fixed ghost particles, and gives each the mean pressure of
 * the fluid near it. Change what you like; core/sph/wall.h lists the other functions a wall may
 * have. */
#include <pmv.h>

enum { GAP }; /* the places of the parameters below */

static void add_ghost(void *sph, const pmv_vec *x, double volume) {
    if (pmv_in_period(sph, x))
        pmv_sph_add_ghost(sph, x, ((pmv_sph *)sph)->scene.rho0 * volume);
}

/* Once: ghosts continue the fluid's lattice, one support deep. They count in all of its sums. */
static void prepare(pmv_sph *sph) {
    const pmv_sph_scene *scene = &sph->scene;
    pmv_lattice_fill_solid(&scene->lattice, scene->geometry, scene->support, add_ghost, sph);
    for (size_t g = sph->count; g < sph->count + sph->ghosts; g++) {
        pmv_vec x = pmv_sph_position(sph, g);
        pmv_nearest wall;
        pmv_geometry_nearest(scene->geometry, &x, &wall);
        pmv_vec_put(scene->dim, sph->v, g, wall.velocity);
    }
}

/* For ghost pairs->i and its fluid neighbours. Gravity adds the weight of the water in between. */
static void set_pressure(const pmv_sph *sph, const pmv_pairs *pairs, void *context) {
    (void)context;
    double sum = 0, weights = 0;
    for (size_t n = 0; n < pmv_pair_count(pairs); n++) {
        pmv_pair pair = pmv_pair_at(pairs, n);
        sum += pair.w * (sph->p[pair.j] - sph->rho[pair.j] * pmv_dot(sph->gravity, pair.offset));
        weights += pair.w;
    }
    sph->p[pairs->i] = weights > 0 ? sum / weights : 0;
}

/* Before each pass over the particles. */
static void refresh(pmv_sph *sph, pmv_purpose purpose) {
    if (purpose == PMV_FOR_FORCE)
        pmv_for_ghost_pairs(sph, set_pressure, NULL);
}

/* After each move: ghosts go with their wall, and fluid that comes too near it is stopped. */
static void follow(pmv_sph *sph) {
    pmv_carry_ghosts(sph);
    pmv_confine(sph, sph->scene.wall.values[GAP] * sph->scene.lattice.spacing, 0);
}

static const pmv_wall wall = {
    .method = {.kind = "wall",
               .name = "unnamed",
               .about = "Fixed ghost particles with the pressure of the nearby fluid.",
               .schemes = "wcsph|mueller",
               /* Name, meaning, preset, least, most. Try: --set gap=0.1,0.2,0.4 */
               .parameters = {[GAP] = {"gap", "the least distance from the wall, over dx", 0.2,
                                       0.01, 0.5}},
               /* Each is checked. 'pmv show STUDY' lists experiments and quantities. */
               .claims = {{"sph/wall-density:k", "rho",
                           "geometry=circle layout=fitted field=uniform kernel=wendland",
                           .order = 2},
                          {"sph/hydrostatic:walls", "p", "geometry=box", .bound = 0.02},
                          {"sph/dam-break:walls", "leaked", .bound = 1e-9}}},
    .ghosts_look = true, /* ghosts get lists of their fluid neighbours */
    .prepare = prepare,
    .follow = follow,
    .refresh = refresh,
};

PMV_METHODS(&wall.method);
