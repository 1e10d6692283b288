/* A dam break against PySPH. The column is 1 m by 2 m, and in 3D 1 m broad. Its particles are
 * jittered and already collapse at half the speed of free fall, so that lists go stale at a real
 * rate. None starts within dx/2 of a wall, which some walls would shoot it out of. */
#include "peers.h"

#include <gsl/gsl_randist.h>

static const double G = 9.81, RHO0 = 1000, ALPHA = 0.1, JITTER = 0.2, SPACINGS = 2.6;
enum { LONGER = 8 }; /* pmv goes on for so many times the steps, to take in several searches */

static pmv_sph *column_of(pmv_trial *trial, int dim, const char *wall) {
    size_t side = (size_t)round(pow(0.5 / trial->h, 1. / dim));
    double dx = 1 / (double)side, speed = sqrt(2 * G * 2), rate = speed / 2 / sqrt(5);
    pmv_walls walls = {0};
    pmv_walls_add_box(&walls, 3, 2 + round(0.3 / dx) * dx, 0);
    if (dim == 3)
        pmv_walls_extrude(&walls, 0, 1, true);
    pmv_geometry *tank = pmv_geometry_of_walls(dim, &walls);
    json_auto_t *settings =
        json_pack("{ss ss sf si}", "scheme", "wcsph", "wall", wall, "alpha", ALPHA, "passes", 1);
    pmv_sph *sph =
        pmv_sph_create(&(pmv_sph_scene){dim,
                                        {.spacing = dx},
                                        SPACINGS * dx,
                                        RHO0,
                                        10 * speed,
                                        .speed = speed,
                                        .gravity = {0, -G},
                                        .kernel = &pmv_kernel_wendland,
                                        .scheme = pmv_chosen(trial->methods, settings, "scheme"),
                                        .geometry = tank,
                                        .wall = pmv_chosen(trial->methods, settings, "wall")},
                       2 * side * side * (dim == 3 ? side : 1));
    for (size_t i = 0; i < sph->count; i++) {
        const size_t place[3] = {i % side, i / side % (2 * side), i / side / (2 * side)};
        for (int d = 0; d < dim; d++) {
            double x = dx * ((double)place[d] + 0.5 + gsl_ran_flat(trial->random, -JITTER, JITTER));
            sph->x[d][i] = CLAMP(x, dx / 2, d == 2 ? 1 - dx / 2 : INFINITY);
            sph->v[d][i] = (d == 0 ? rate : d == 1 ? -rate : 0) * sph->x[d][i];
        }
        sph->m[i] = RHO0 * pmv_cube(dim, dx);
    }
    pmv_geometry_free(tank);
    pmv_walls_release(&walls);
    return sph;
}

/* Rows of x, v, the wall's normal, the depth behind it and the volume. The peer gets the fluid in
 * the order of the cells, which suits it best. */
static void write_start(const race *r, pmv_sph *sph) {
    FILE *file = race_file(r, "start.bin", "w");
    for (size_t i = 0; i < sph->count + sph->ghosts; i++) {
        pmv_vec x = pmv_sph_position(sph, i), v = pmv_sph_velocity(sph, i);
        pmv_nearest wall = {.distance = 0};
        if (i < sph->count)
            sph->id[i] = (uint32_t)i;
        else
            pmv_geometry_nearest(sph->scene.geometry, &x, &wall);
        const double row[] = {x[0],
                              x[1],
                              x[2],
                              v[0],
                              v[1],
                              v[2],
                              wall.normal[0],
                              wall.normal[1],
                              wall.normal[2],
                              fabs(wall.distance),
                              sph->m[i] / RHO0};
        fwrite(row, sizeof row, 1, file);
    }
    fclose(file);
}

static void measure(pmv_trial *trial, int dim) {
    g_auto(race) r = race_start(trial, dim);
    pmv_sph *sph = column_of(trial, dim, "static-ghost");
    double dt = pmv_sph_step_limit(sph);
    r.count = sph->count;
    r.steps = (long)CLAMP((dim == 2 ? 2e6 : 6e5) / (double)r.count, 5, 100);
    pmv_sph_advance(sph, dt, 0);
    write_start(&r, sph);
    race_peer(&r, "pysph", "pysph_dam_break.py",
              json_pack("{sI sf sf sf sf sf sf}", "fluid", (json_int_t)r.count, "h",
                        sph->scene.support / 2, "dt", dt, "rho0", RHO0, "c0", sph->scene.c0, "g", G,
                        "alpha", ALPHA));
    pmv_sph_advance(sph, dt, WARM_UP);
    sph->clock = (pmv_clock){0};
    pmv_survived(trial, pmv_sph_advance(sph, dt, r.steps));
    race_keep(&r, sph->v, sph->id);
    pmv_survived(trial, pmv_sph_advance(sph, dt, (LONGER - 1) * r.steps));
    race_finish(&r, LONGER * r.steps, &sph->clock);
    pmv_sph_free(sph);
    race_compare(&r, "pysph");
}

static void in_plane(pmv_trial *trial) {
    measure(trial, 2);
}

static void in_space(pmv_trial *trial) {
    measure(trial, 3);
}

static void time_wall(pmv_trial *trial) {
    pmv_sph *sph =
        column_of(trial, pmv_is(trial, "dim=2") ? 2 : 3, pmv_pick(trial, "wall").method->name);
    double dt = pmv_sph_step_limit(sph);
    long steps = sph->scene.dim == 2 ? 320 : 80;
    pmv_sph_advance(sph, dt, WARM_UP);
    sph->clock = (pmv_clock){0};
    pmv_survived(trial, pmv_sph_advance(sph, dt, steps));
    trial->particles = sph->count;
    pmv_record(trial, "rate", "M/s",
               1e-6 * (double)sph->count * (double)steps / pmv_clock_total(&sph->clock));
    pmv_sph_free(sph);
}

static const pmv_experiment each_wall = {
    "timing",
    "pmv alone, with each wall that can take the continuity equation.",
    .vary = PMV_VARY({"wall", .admits = pmv_takes_continuity}, PMV_EACH("dim", "2", "3")),
    .ladder = {"1/n", .quick = {1e-4, 1e-5}, .full = {1e-4, 1e-5, 1e-6}},
    .measure = time_wall,
    .quantities = PMV_QUANTITIES(RATE("rate"))};

#define DAM_BREAK(function, ...)                                                                   \
    &(const pmv_experiment) {                                                                      \
        "race",                                                                                    \
            "Wendland's kernel with H = 2.6 dx, Tait's law, artificial viscosity, fixed ghosts, "  \
            "and one pass a step.",                                                                \
            .vary = PMV_VARY(PMV_EACH("threads", "1", "2")),                                       \
            .ladder = {"1/n", .quick = {__VA_ARGS__}}, .measure = (function),                      \
            .quantities = RACE_QUANTITIES(RATE("pysph")), .expect = AGREEING                       \
    }

static const pmv_study plane = {"peers/sph-2d", "A dam break in 2D, against PySPH.",
                                .experiments = {DAM_BREAK(in_plane, 2e-4, 1e-5, 1e-6)}},
                       space = {"peers/sph-3d", "A dam break in 3D, against PySPH.",
                                .experiments = {DAM_BREAK(in_space, 1e-5)}},
                       walls = {"peers/walls", "What each wall costs in the races' dam break.",
                                .experiments = {&each_wall}};

PMV_STUDIES(&plane, &space, &walls);
