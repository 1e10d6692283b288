#include "tests/support.h"

static void compare_row(const pmv_sph *sph, const pmv_pairs *pairs, void *context) {
    size_t all = sph->count + sph->ghosts;
    int *mistakes = context, *listed = g_new0(int, all);
    for (size_t n = 0; n < pmv_pair_count(pairs); n++)
        listed[pairs->j[n]] += pmv_pair_at(pairs, n).r < sph->scene.support;
    for (size_t j = 0; j < all; j++) {
        pmv_vec offset = pmv_sph_position(sph, j) - pmv_sph_position(sph, pairs->i);
        for (int d = 0; d < 3; d++)
            if (sph->scene.period.high[d] > sph->scene.period.low[d])
                offset[d] =
                    remainder(offset[d], sph->scene.period.high[d] - sph->scene.period.low[d]);
        mistakes[pairs->i] += listed[j] != (j != pairs->i && pmv_norm(offset) < sph->scene.support);
    }
    g_free(listed);
}

static void assert_matches_brute_force(const pmv_sph *sph) {
    int *mistakes = g_new(int, sph->count);
    memset(mistakes, 0, sph->count * sizeof *mistakes);
    pmv_for_pairs(sph, &sph->smoothing, NULL, compare_row, mistakes);
    for (size_t i = 0; i < sph->count; i++)
        cr_assert_eq(mistakes[i], 0, "particle %zu of %zu", i, sph->count);
    g_free(mistakes);
}

Test(neighbours, random_clouds_with_strays) {
    for (int round = 0; round < 60; round++) {
        int dim = 2 + round % 2;
        pmv_sph_scene scene = plain_fluid(dim, uniform(0.02, 0.5), 2);
        for (int d = 0; d < dim; d++)
            if (uniform(0, 1) < 0.4 && round % 3 != 0) {
                scene.period.low[d] = uniform(-1, 1);
                scene.period.high[d] = scene.period.low[d] + uniform(2.01, 6) * scene.support;
            }
        pmv_sph *sph = pmv_sph_create(&scene, 1 + (size_t)round * 7);
        for (size_t i = 0; i < sph->count; i++)
            pmv_vec_put(dim, sph->x, i, random_vec(dim, round % 3 == 0 && i % 50 == 1 ? 1e9 : 1));
        pmv_sph_find_neighbours(sph, 0);
        assert_matches_brute_force(sph);
        pmv_sph_free(sph);
    }
}

/* With almost no pressure, particles fly through each other. */
static void fly(pmv_sph_scene scene) {
    scene.c0 = 1e-3;
    scene.scheme = with_value(scene.scheme, "density", 2);
    pmv_cloud cloud = box_cloud(scene.dim, 1, scene.lattice.spacing);
    pmv_sph *sph = pmv_fluid_of(&scene, &cloud);
    for (size_t i = 0; i < sph->count; i++)
        pmv_vec_put(scene.dim, sph->v, i, random_vec(scene.dim, 1));
    double dt = 0.05 * scene.lattice.spacing;
    for (int step = 0; step < 30; step++) {
        cr_assert_null(pmv_sph_advance(sph, dt, 1).cause);
        /* Lists are renewed for the middle of a step, so that is where they must be whole. */
        if (pmv_sph_lists_are_whole(sph))
            assert_matches_brute_force(sph);
    }
    cr_assert(sph->searches > 2 && sph->searches < 20, "%zu searches", sph->searches);
    pmv_sph_free(sph);
    pmv_cloud_release(&cloud);
}

Test(neighbours, lists_stay_whole_in_motion_and_across_periodic_faces) {
    for (int dim = 2; dim <= 3; dim++) {
        pmv_sph_scene scene = plain_fluid(dim, dim == 2 ? 0.125 : 1. / 3, 2.3);
        fly(scene);
        scene.period = pmv_box_about_origin(dim, 1);
        fly(scene);
    }
}

Test(neighbours, lists_stay_whole_with_ghosts_that_move) {
    pmv_geometry *box = box_walls(2, 1);
    for (size_t f = 0; f < box->count; f++)
        box->facets[f].velocity = (pmv_vec){0.2, 0.1};
    pmv_sph_scene scene = plain_fluid(2, 0.125, 2.3);
    scene.geometry = box;
    scene.wall = pmv_with_presets(&pmv_wall_dynamic_ghost.method);
    fly(scene);
    scene.wall = pmv_with_presets(&pmv_wall_static_ghost.method);
    fly(scene);
    pmv_geometry_free(box);
}

Test(neighbours, a_velocity_that_the_caller_sets_counts_at_once) {
    pmv_sph_scene scene = plain_fluid(2, 1, 1);
    pmv_sph *sph = pmv_sph_create(&scene, 2);
    sph->m[0] = sph->m[1] = 1;
    sph->x[0][1] = 1.051;
    cr_assert_null(pmv_sph_advance(sph, 0.06, 1).cause);
    sph->v[0][0] = 1;
    sph->v[0][1] = -1;
    cr_assert_null(pmv_sph_advance(sph, 0.06, 1).cause);
    cr_assert_lt(sph->acceleration[0][0], 0, "they met in the middle of the step");
    pmv_sph_free(sph);
}
