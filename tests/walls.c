#include "core/geometry/quadrature.h"
#include "core/sph/solid.h"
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

/* The integrands of solid.h, for poly6 with H = 1, where W = c u^3 and u = 1 - r^2. */
static void add_definitions(void *context, const pmv_panel *panel) {
    pmv_solid_part *sum = context;
    for (int n = 0; n < panel->count; n++) {
        pmv_vec X = panel->offset[n], dS = panel->area[n];
        double r = fmin(1, pmv_norm(X)), u = 1 - r * r, c = 315 / (64 * M_PI), out = pmv_dot(X, dS);
        double tail =
            c * (16. / 315 - pow(r, 3) / 3 + 0.6 * pow(r, 5) - 3 * pow(r, 7) / 7 + pow(r, 9) / 9);
        sum->share += tail * out / pow(r, 3);
        sum->flux -= 6 * c * u * u * out;
        sum->flux_gradient += 6 * c * u * u * dS - 24 * c * u * out * X;
        sum->closure += c * u * u * u * dS;
        for (int a = 0; a < 3; a++) {
            sum->moment[a] += c * u * u * u * X[a] * dS;
            sum->normals[a] += c * u * u * u * pmv_unit(dS)[a] * dS;
        }
    }
}

Test(walls, a_triangle_by_its_edges_is_the_integral_over_its_face) {
    pmv_geometry *box = box_walls(3, 2);
    pmv_smoothing smoothing = pmv_smoothing_of(&pmv_kernel_poly6, 3, 1);
    static pmv_solid_tables tables;
    pmv_tabulate_solid(box, &smoothing, &tables);
    for (int n = 0; n < 30; n++) {
        pmv_facet facet = {0};
        for (int c = 0; c < 3; c++)
            facet.corner[c] = (pmv_vec){uniform(-1, 1), uniform(-1, 1), uniform(-0.6, 0.6)};
        pmv_solid_part found = {0}, expected = {0};
        pmv_add_solid_triangle(&tables, &facet, &(pmv_vec){0}, true, &found);
        pmv_facet_quadrature(3, &facet, &(pmv_vec){0}, 1, 0.04, 0.2, add_definitions, &expected);
        assert_near(found.share, expected.share, 1e-7);
        assert_near(found.flux, expected.flux, 1e-5);
        assert_near(pmv_norm(found.flux_gradient - expected.flux_gradient), 0, 1e-3);
        assert_near(pmv_norm(found.closure - expected.closure), 0, 1e-6);
        for (int a = 0; a < 3; a++) {
            assert_near(pmv_norm(found.moment[a] - expected.moment[a]), 0, 1e-6);
            assert_near(pmv_norm(found.normals[a] - expected.normals[a]), 0, 1e-6);
        }
    }
    pmv_geometry_free(box);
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
