#include "tests/support.h"

/* The kernel's share in the fluid, from a lone particle of no mass and no spacing. */
static double fluid_share(const pmv_kernel *kernel, int dim, const pmv_vec *gaps) {
    pmv_geometry *box = box_walls(dim, 2);
    pmv_sph_scene scene = {dim,
                           .support = 1,
                           .rho0 = 1,
                           .kernel = kernel,
                           .geometry = box,
                           .wall = pmv_with_presets(&pmv_wall_integral.method)};
    pmv_sph *sph = pmv_sph_create(&scene, 1);
    pmv_vec_put(dim, sph->x, 0, 2 - *gaps);
    pmv_sph_find_neighbours(sph, 0);
    pmv_sph_sum_density(sph);
    double share = 1 - sph->rho[0];
    pmv_sph_free(sph);
    pmv_geometry_free(box);
    return share;
}

Test(walls, the_integral_has_its_closed_form_at_a_flat_wall) {
    for (int n = 0; n < 30; n++) {
        double s = uniform(0.001, 1), r = sqrt(1 - s * s), s2 = s * s;
        double poly6 = asin(s) + s * r * (279 - 326 * s2 + 200 * s2 * s2 - 48 * pow(s, 6)) / 105;
        double wendland = asin(s) + s * r * (11. / 3 - 10 * s2 - 97 * s2 * s2 / 6) +
                          (21 * pow(s, 5) + 2.5 * pow(s, 7)) * acosh(1 / s);
        double poly6_3d =
            315. / 256 * s * (1 - 4 * s2 / 3 + 6 * s2 * s2 / 5 - 4 * pow(s, 6) / 7 + pow(s, 8) / 9);
        pmv_vec gaps = {s, uniform(1, 3), uniform(1, 3)};
        assert_near(fluid_share(&pmv_kernel_poly6, 2, &gaps), 0.5 + poly6 / M_PI, 1e-5);
        assert_near(fluid_share(&pmv_kernel_wendland, 2, &gaps), 0.5 + wendland / M_PI, 1e-5);
        assert_near(fluid_share(&pmv_kernel_poly6, 3, &gaps), 0.5 + poly6_3d, 1e-5);
    }
}

Test(walls, the_integral_in_corners) {
    assert_near(fluid_share(&pmv_kernel_poly6, 2, &(pmv_vec){0.25, 0.25}), 0.5909753909281, 1e-5);
    assert_near(fluid_share(&pmv_kernel_wendland, 2, &(pmv_vec){0.25, 0.25}), 0.6772988958586,
                1e-5);
    assert_near(fluid_share(&pmv_kernel_wendland, 3, &(pmv_vec){1e-5, 1e-5, 1e-5}), 0.125, 1e-4);
    assert_near(fluid_share(&pmv_kernel_wendland, 2, &(pmv_vec){0, 2}), 0.5, 1e-5);
}

Test(walls, ghosts_complete_the_lattice_in_a_cube) {
    const pmv_wall *walls[] = {&pmv_wall_static_ghost, &pmv_wall_dynamic_ghost};
    pmv_cloud cloud = box_cloud(3, 1, 0.2);
    pmv_geometry *box = box_walls(3, 1);
    for (int w = 0; w < 2; w++) {
        pmv_sph_scene scene = plain_fluid(3, 0.2, 4);
        scene.geometry = box;
        scene.wall = pmv_with_presets(&walls[w]->method);
        pmv_sph *sph = pmv_fluid_of(&scene, &cloud);
        for (int sum = 0; sum < 2; sum++) {
            pmv_sph_find_neighbours(sph, 0);
            pmv_sph_sum_density(sph);
            for (size_t i = 0; i < sph->count; i++)
                assert_near(sph->rho[i], 1.000548616404542, 1e-12); /* summed in 30 digits */
        }
        pmv_sph_free(sph);
    }
    pmv_geometry_free(box);
    pmv_cloud_release(&cloud);
}
