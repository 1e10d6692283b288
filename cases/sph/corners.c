#include "cases/sph/plain_fluid.h"
#include "core/sph/wall.h"

#include <string.h>

static pmv_geometry *polygon(size_t count, const double (*corners)[2]) {
    pmv_walls walls = {0};
    pmv_walls_add_outline(&walls, count, corners);
    pmv_geometry *geometry = pmv_geometry_of_walls(2, &walls);
    pmv_walls_release(&walls);
    return geometry;
}

enum { SIDES = 8 };

static pmv_vec heading(double turns) {
    return (pmv_vec){cos(2 * M_PI * turns), sin(2 * M_PI * turns)};
}

/* Behind a corner of the octagon, between the normals of its two sides. */
static bool is_in_sector(pmv_vec x, double turn, double radius) {
    for (int c = 0; c < SIDES; c++) {
        pmv_vec out = heading(turn + (double)c / SIDES), ray = x - out;
        if (pmv_norm(ray) < radius && pmv_dot(pmv_unit(ray), out) > cos(M_PI / SIDES))
            return true;
    }
    return false;
}

static void fill_sectors(pmv_trial *trial) {
    pmv_sph_scene scene = plain_fluid(2, trial->h, 10);
    scene.wall = pmv_pick(trial, "wall");
    double turn = gsl_rng_uniform(trial->random), corners[SIDES][2], mass = 0;
    for (int n = 0; n < 2 * SIDES; n++)
        corners[n / 2][n % 2] = heading(turn + floor(n / 2.) / SIDES)[n % 2];
    pmv_geometry *walls = polygon(SIDES, corners);
    pmv_cloud box = box_cloud(2, 1, trial->h), cloud = {.dim = 2};
    for (const pmv_point *p = box.points; p < box.points + box.count; p++)
        if (!pmv_geometry_is_solid(walls, (pmv_vec[]){pmv_vec_of(p->x)}))
            pmv_cloud_add(&cloud, p->x, p->volume);
    pmv_cloud_release(&box);
    pmv_sph *sph = fluid_within(trial, &scene, walls, &cloud);
    pmv_sph_find_neighbours(sph, 0);
    double unrest = 0;
    for (size_t g = sph->count; g < sph->count + sph->ghosts; g++) {
        mass += is_in_sector(pmv_sph_position(sph, g), turn, scene.support) * sph->m[g];
        unrest += pmv_norm(pmv_sph_velocity(sph, g)) + fabs(sph->p[g]) + fabs(sph->rho[g] - 1);
    }
    pmv_record(trial, "unrest", "sum", unrest);
    pmv_record(trial, "mass", "ratio", mass / (M_PI * scene.support * scene.support));
    pmv_sph_free(sph);
}

static const pmv_experiment obtuse = {
    .name = "obtuse",
    .about = "Ghosts fill the sectors behind the corners of an octagon, without gaps or overlaps. "
             "H = 10 dx.",
    .vary = PMV_VARY(PMV_EACH("wall", "static-ghost", "dynamic-ghost")),
    .ladder = {"dx", .quick = {0.04}},
    .measure = fill_sectors,
    .quantities =
        PMV_QUANTITIES({"mass", "ratio", "Over that of a disc, which the sectors add up to.",
                        .not_an_error = true},
                       {"unrest", "sum",
                        .about = "New ghosts have no velocity, no pressure and the rest density."}),
    .expect = PMV_EXPECT({"mass", NULL,
                          "their rims cut 220 of their 314 cells, each with a variance of 1/12, "
                          "and four corners are alike: 2.8% is one deviation",
                          .value = PMV_NEAR(1, 0.12)},
                         {"unrest", .value = PMV_AT_MOST(0)}),
};

/* The tip is at the origin, and one side lies along x. */
static void confine_to_wedge(pmv_trial *trial) {
    enum { COUNT = 400 };
    pmv_sph_scene scene = plain_fluid(2, trial->h, 3);
    scene.wall = pmv_with_presets(&pmv_wall_none.method);
    bool square = pmv_is(trial, "degrees=90");
    pmv_vec side = square ? (pmv_vec){0, 1} : heading(20. / 360), inward = {side[1], -side[0]};
    double gap = trial->h / 2, depth = 0, speed = 0, place = 0;
    pmv_cloud cloud = {.dim = 2};
    pmv_vec starts[COUNT];
    for (int n = 0; n < COUNT; n++) {
        random_vector(trial, 2, trial->h, &starts[n]);
        starts[n] = starts[n] * (pmv_vec){3, 1} + (pmv_vec){2.5, 0.5} * trial->h;
        pmv_cloud_add(&cloud, PMV_COORDINATES(starts[n]), 1);
        cloud.points[n].v[0] = -0.8;
        cloud.points[n].v[1] = -0.6;
    }
    pmv_sph *sph = fluid_within(
        trial, &scene, polygon(3, (const double[][2]){{0, 0}, {9, 0}, {9 * side[0], 9 * side[1]}}),
        &cloud);
    pmv_sph_find_neighbours(sph, 0);
    pmv_confine(sph, gap, 1);
    for (size_t i = 0; i < COUNT; i++) {
        pmv_vec x = pmv_sph_position(sph, i), start = starts[sph->id[i]];
        double room = fmin(start[1], pmv_dot(start, inward));
        depth = pmv_worse(depth, -fmin(x[1], pmv_dot(x, inward)));
        speed = pmv_worse(speed, fabs(pmv_norm(pmv_sph_velocity(sph, i)) - 1));
        if (room > gap || (square && fmax(start[0], start[1]) > 0))
            place =
                pmv_worse(place, pmv_norm(x - (pmv_vec){fmax(start[0], gap), fmax(start[1], gap)}));
    }
    pmv_record(trial, "depth", "max", depth / gap);
    pmv_record(trial, "speed", "max", speed);
    pmv_record(trial, "place", "max", place / gap);
    pmv_sph_free(sph);
}

static const pmv_experiment wedge = {
    .name = "wedge",
    .about = "Particles about the tip of a wedge, some in the solid, are reflected to dx/2 from "
             "its walls, as far as there is room.",
    .vary = PMV_VARY(PMV_EACH("degrees", "90", "20")),
    .ladder = {"dx", .quick = {0.1}},
    .measure = confine_to_wedge,
    .quantities = PMV_QUANTITIES(
        {"depth", "max", "In the solid, over the gap.", .round_off = 2e-6},
        {"speed", "max", .about = "Its change, which a reflection does not make."},
        {"place", "max",
         "Those that have room stay, and at a right angle the others move straight out.",
         .round_off = 1e-9}),
    .expect = PMV_EXPECT(
        {"depth", NULL, "the last move is 1e-6 gaps from a wall", .value = PMV_AT_MOST(1.001e-6)},
        {"speed|place", .value = PMV_AT_MOST(1e-9)}),
};

/* Places are taken from the box's lowest corner, in spacings. */
static void stop_in_corner(pmv_trial *trial) {
    enum { COUNT = 200 };
    int dim = pmv_dim(trial);
    bool integral = pmv_is(trial, "wall=integral");
    double dx = trial->h, gap = integral ? 0.25 : pmv_is(trial, "wall=dynamic-ghost") ? 1e-3 : 0.5;
    pmv_sph_scene scene = plain_fluid(dim, dx, 2);
    scene.wall = pmv_pick(trial, "wall");
    pmv_cloud cloud = {.dim = dim};
    pmv_vec places[COUNT] = {{0}}, velocities[COUNT];
    for (int n = 0; n < COUNT; n++) {
        random_vector(trial, dim, 1, &velocities[n]);
        for (int d = 0; d < dim; d++)
            places[n][d] = gsl_ran_flat(trial->random, d == n % dim ? -0.2 : 0.01, 0.7);
        pmv_cloud_add(&cloud, PMV_COORDINATES(dx * (places[n] - (pmv_vec){8, 8, 8 * (dim - 2)})),
                      1);
        memcpy(cloud.points[n].v, PMV_COORDINATES(velocities[n]), sizeof cloud.points->v);
    }
    pmv_sph *sph = fluid_within(trial, &scene, box_walls(dim, 8 * dx), &cloud);
    pmv_sph_find_neighbours(sph, 0.1 * dx);
    pmv_wall_of(sph)->follow(sph);
    double place = 0, velocity = 0;
    for (size_t i = 0; i < COUNT; i++)
        for (int d = 0; d < dim; d++) {
            double x = places[sph->id[i]][d], v = velocities[sph->id[i]][d];
            place = pmv_worse(place, fabs(sph->x[d][i] / dx + 8 - fmax(x, gap)));
            velocity =
                pmv_worse(velocity, fabs(sph->v[d][i] - (x < gap && v < 0 ? -v * !integral : v)));
        }
    pmv_record(trial, "place", "max", place);
    pmv_record(trial, "velocity", "max", velocity);
    pmv_sph_free(sph);
}

static const pmv_experiment stops = {
    .name = "stops",
    .about = "Particles in a box's corner, some behind a wall, are put back along each axis. The "
             "integral wall stops them dx/4 before it. Dynamic ghosts reflect them at dx/1000, and "
             "the other walls at dx/2.",
    .vary = PMV_VARY(PMV_EACH("wall", "none", "shepard", "symmetric", "dynamic-ghost", "integral"),
                     PMV_EACH("dim", "2", "3")),
    .ladder = {"dx", .quick = {30, 0.003}},
    .measure = stop_in_corner,
    .quantities = PMV_QUANTITIES({"place", "max", "Its error, over dx.", .round_off = 1e-9},
                                 {"velocity", "max", "Its error.", .round_off = 1e-9}),
    .expect = PMV_EXPECT({"place|velocity", .value = PMV_AT_MOST(1e-9), .every_level = true}),
};

static void touch(pmv_trial *trial) {
    int dim = pmv_dim(trial);
    pmv_sph_scene scene = plain_fluid(dim, trial->h, 3);
    scene.wall = pmv_with_presets(&pmv_wall_integral.method);
    pmv_cloud cloud = {.dim = dim};
    for (int n = 0; n < 3; n++)
        pmv_cloud_add(
            &cloud,
            (double[]){0.5 * (n - 1), -1 + 0.1 * trial->h * (n == 2 ? 1e-8 : -n), 0.2 * (dim - 2)},
            0);
    pmv_sph *sph = fluid_within(trial, &scene, box_walls(dim, 1), &cloud);
    pmv_sph_find_neighbours(sph, 0);
    pmv_sph_sum_density(sph);
    double error = 0;
    for (size_t i = 0; i < sph->count; i++)
        error = pmv_worse(error, fabs(sph->rho[i] - 0.5));
    pmv_record(trial, "share", "max", error);
    pmv_sph_free(sph);
}

static const pmv_experiment touching = {
    .name = "touching",
    .about = "The integral wall gives half a support to a particle on it, and to one that is just "
             "before or behind it.",
    .vary = PMV_VARY(PMV_EACH("dim", "2", "3")),
    .ladder = {"dx", .quick = {0.1}},
    .measure = touch,
    .quantities =
        PMV_QUANTITIES({"share", "max", "Its distance from one half.", .round_off = 1e-5}),
    .expect = PMV_EXPECT({"share", NULL,
                          "it is taken 1e-6 H before the wall, by a quadrature as good as that",
                          .value = PMV_AT_MOST(1e-5)}),
};

/* The floor is at y = -4, and the box's other walls are out of reach. */
static void cross_seam(pmv_trial *trial) {
    enum { COLUMNS = 16, ROWS = 4 };
    double dx = trial->h, error = 0, size = 0;
    pmv_sph_scene scene = plain_fluid(2, dx, 2.6);
    scene.period.high[0] = COLUMNS * dx;
    scene.speed = 1;
    scene.gravity[1] = -1;
    scene.wall = pmv_pick(trial, "wall");
    scene.scheme = with_value(scene.scheme, "density", scene.wall.method->needs_summation ? 2 : 1);
    pmv_cloud cloud = {.dim = 2};
    for (int row = 0; row < ROWS; row++)
        for (int column = 0; column < COLUMNS; column++) {
            pmv_cloud_add(&cloud,
                          (double[]){(column + 0.83) * dx, -4 + (0.97 * row + 0.37) * dx, 0},
                          dx * dx);
            cloud.points[cloud.count - 1].v[0] = 1 + 0.1 * row;
        }
    pmv_sph *sph = fluid_within(trial, &scene, box_walls(2, 4), &cloud);
    pmv_survived(trial, pmv_sph_advance(sph, pmv_sph_step_limit(sph) / 2, 12));
    pmv_vec found[ROWS * COLUMNS] = {{0}};
    for (size_t i = 0; i < sph->count; i++)
        found[sph->id[i]] = pmv_vec_at(2, sph->acceleration, i);
    for (int n = 0; n < ROWS * COLUMNS; n++) {
        error = pmv_worse(error, pmv_norm(found[n] - found[n - n % COLUMNS]));
        size = pmv_worse(size, pmv_norm(found[n]));
    }
    pmv_record(trial, "force", "max", error / size);
    pmv_sph_free(sph);
}

static const pmv_experiment seam = {
    .name = "seam",
    .about = "Rows of fluid slide along a floor, through the end of a periodic space. No wall may "
             "show where that is.",
    .vary = PMV_VARY(PMV_EACH("wall", "none", "shepard", "boundary-force", "static-ghost",
                              "dynamic-ghost", "symmetric", "integral")),
    .ladder = {"dx", .quick = {0.125}},
    .measure = cross_seam,
    .quantities = PMV_QUANTITIES(
        {"force", "max", "Its differences within a row, over its largest.", .round_off = 1e-9}),
    .expect = PMV_EXPECT({"force", NULL, "each particle of a row has the same surroundings",
                          .value = PMV_AT_MOST(1e-9)}),
};

const pmv_study sph_corners = {
    .name = "sph/corners",
    .about = "Walls in their awkward places: blunt and sharp corners, a particle on the wall, and "
             "the end of a period.",
    .experiments = {&obtuse, &wedge, &stops, &touching, &seam},
    .formula = "\\sum_\\text{corners} \\tfrac12 (\\pi - \\theta) H^2 = \\pi H^2, \\quad "
               "\\int_\\text{half space} W = \\tfrac12",
};
