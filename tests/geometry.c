#include "core/geometry/quadrature.h"
#include "tests/support.h"

static double box_distance(int dim, const pmv_vec *x) {
    pmv_vec beyond = {0};
    double inside = INFINITY;
    for (int d = 0; d < dim; d++) {
        beyond[d] = fmax(fabs((*x)[d]) - 1, 0);
        inside = fmin(inside, 1 - fabs((*x)[d]));
    }
    return inside > 0 ? inside : -pmv_norm(beyond);
}

Test(geometry, a_box_has_its_signed_distance) {
    for (int dim = 2; dim <= 3; dim++) {
        pmv_geometry *box = box_walls(dim, 1);
        for (int n = 0; n < 2000; n++) {
            pmv_vec x = random_vec(dim, 2);
            pmv_nearest wall;
            pmv_geometry_nearest(box, &x, &wall);
            assert_near(wall.distance, box_distance(dim, &x), 1e-14);
            assert_near(pmv_norm(x + wall.distance * wall.normal - wall.point), 0, 1e-14);
        }
        pmv_geometry_free(box);
    }
}

Test(geometry, a_negative_radius_is_an_obstacle) {
    pmv_geometry *ball =
        pmv_geometry_create(3, 1, &(pmv_facet){.corner = {{1, 0, 0}}, .radius = -2});
    cr_assert(pmv_geometry_is_solid(ball, &(pmv_vec){1, 0, 1.9}));
    cr_assert_not(pmv_geometry_is_solid(ball, &(pmv_vec){1, 0, 2.1}));
    pmv_geometry_free(ball);
}

typedef struct {
    int dim;
    double angle, volume;
} enclosure;

static void enclose(void *context, const pmv_panel *panel) {
    enclosure *sum = context;
    for (int n = 0; n < panel->count; n++) {
        double flux = pmv_dot(panel->offset[n], panel->area[n]);
        sum->angle += flux / pmv_cube(sum->dim, pmv_norm(panel->offset[n]));
        sum->volume += flux / sum->dim;
    }
}

Test(geometry, quadrature_gives_the_volume_and_the_full_angle) {
    for (int shape = 0; shape < 4; shape++) {
        int dim = 2 + shape % 2;
        bool round = shape > 1;
        pmv_geometry *walls =
            round ? pmv_geometry_create(dim, 1, &(pmv_facet){.radius = 1}) : box_walls(dim, 1);
        pmv_vec x = 0.999 * pmv_unit(random_vec(dim, 1));
        enclosure sum = {.dim = dim};
        for (size_t f = 0; f < walls->count; f++)
            pmv_facet_quadrature(walls->dim, &walls->facets[f], &x, 4, 0.25, 0.45, enclose, &sum);
        assert_near(sum.angle, dim == 2 ? 2 * M_PI : 4 * M_PI, 1e-4);
        assert_near(sum.volume, round ? (dim + 1) * M_PI / 3 : pow(2, dim), 1e-6);
        pmv_geometry_free(walls);
    }
}

static void add_volume(void *context, const pmv_vec *centroid, double volume) {
    *(double *)context += pmv_norm(*centroid) < 2 ? volume : NAN;
}

Test(geometry, cut_cells_fill_an_obstacle) {
    for (int dim = 2; dim <= 3; dim++) {
        pmv_geometry *ball = pmv_geometry_create(dim, 1, &(pmv_facet){.radius = -1});
        double volume = 0;
        pmv_lattice_fill_solid(&(pmv_lattice){random_vec(dim, 1), 0.25, true}, ball, 1, add_volume,
                               &volume);
        assert_near(volume, (dim + 1) * M_PI / 3, dim == 2 ? 1e-4 : 3e-3);
        pmv_geometry_free(ball);
    }
}

static void add_area(void *context, const pmv_panel *panel) {
    *(double *)context += pmv_norm(panel->area[0]);
}

Test(geometry, samples_add_up_to_the_area) {
    pmv_geometry *box = box_walls(3, 1),
                 *ball = pmv_geometry_create(3, 1, &(pmv_facet){.radius = 1});
    double flat = 0, curved = 0;
    pmv_geometry_sample(box, 0.3, add_area, &flat);
    pmv_geometry_sample(ball, 0.1, add_area, &curved);
    assert_near(flat, 24, 1e-12);
    assert_near(curved, 4 * M_PI, 0.02);
    pmv_geometry_free(box);
    pmv_geometry_free(ball);
}

/* Points and rays in quarters pass exactly through corners, edges and the seams of faces. */
Test(geometry, a_ray_crosses_oddly_just_when_it_ends_outside) {
    for (int round = 0; round < 3000; round++) {
        int dim = 2 + round % 2;
        pmv_geometry *box = box_walls(dim, 1);
        pmv_vec x = {0};
        pmv_lanes ray[3] = {{0}};
        pmv_mask outside = {0}, odd = {0}, crossed;
        for (int d = 0; d < dim; d++) {
            x[d] = floor(uniform(-2, 2)) / 2 + 0.25;
            for (int l = 0; l < PMV_LANES; l++)
                ray[d][l] = floor(uniform(-4, 5)) / 2;
            outside |= (x[d] + ray[d]) * (x[d] + ray[d]) > 1;
        }
        for (size_t f = 0; f < box->count; f++) {
            pmv_facet_crossed(dim, &box->facets[f], &x, ray, &crossed);
            odd ^= crossed;
        }
        cr_assert_not(pmv_any(odd ^ outside), "round %d", round);
        pmv_geometry_free(box);
    }
}

Test(geometry, a_repeated_corner_changes_no_distance) {
    for (int dim = 2; dim <= 3; dim++) {
        pmv_geometry *box = box_walls(dim, 1);
        pmv_facet facets[13];
        memcpy(facets, box->facets, box->count * sizeof *facets);
        pmv_vec corner = {1, 1, dim - 2};
        facets[box->count] = (pmv_facet){.corner = {corner, corner, corner}};
        pmv_geometry *closed = pmv_geometry_create(dim, box->count + 1, facets);
        for (int round = 0; round < 200; round++) {
            pmv_vec beyond = corner + random_vec(dim, 0.9), x = corner + beyond;
            pmv_nearest wall;
            pmv_geometry_nearest(closed, &x, &wall);
            assert_near(wall.distance, -pmv_norm(beyond), 1e-14);
        }
        pmv_geometry_free(closed);
        pmv_geometry_free(box);
    }
}

static void pass_by(void *context, const pmv_facet *facet, const pmv_foot *foot) {
    (void)context, (void)facet, (void)foot;
}

Test(geometry, a_survey_knows_the_side_of_a_sharp_edge_at_its_radius) {
    const pmv_vec a = {0, 0, -1}, b = {0, 0, 2}, c = {-5, 1, 0}, d = {-5, -1, 0};
    const pmv_facet facets[] = {
        {.corner = {a, b, c}}, {.corner = {b, a, d}}, {.corner = {a, c, d}}, {.corner = {b, d, c}}};
    pmv_geometry *blade = pmv_geometry_create(3, 4, facets);
    for (int round = 0; round < 2000; round++) {
        double angle = uniform(-1.3, 1.3);
        pmv_vec x = {0.3 * cos(angle), 0.3 * sin(angle), uniform(0, 1)};
        pmv_nearest wall;
        pmv_geometry_survey(blade, &x, 0.3, pass_by, NULL, &wall);
        assert_near(wall.distance, 0.3, 1e-14);
    }
    pmv_geometry_free(blade);
}
