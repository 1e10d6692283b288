/* A unit square or cube that spins about z, against Taichi and Warp. */
#include "peers.h"

static const double YOUNG = 50, POISSON = 0.3, SPIN = 2, REACH = 0.8;
enum { LONGER = 8 }; /* pmv goes on for so many times the steps, to take in its sorts */

static pmv_mpm *block_of(pmv_trial *trial, int dim) {
    size_t side = 2 * (size_t)round(pow(trial->h, -1. / dim) / 2);
    double dx = 1 / (double)side;
    pmv_mpm *mpm = pmv_mpm_create(
        &(pmv_mpm_scene){
            dim, 2 * dx, pmv_box_about_origin(dim, 2 * dx * ceil(REACH / (2 * dx))),
            &pmv_spline_quadratic, pmv_with_presets(&pmv_transfer_apic.method), &pmv_update_euler,
            .bodies = {{.substance = {pmv_with_presets(&pmv_material_fixed_corotated.method), YOUNG,
                                      POISSON}}}},
        side * side * (dim == 3 ? side : 1));
    for (size_t p = 0; p < mpm->count; p++) {
        for (size_t d = 0, rest = p; d < (size_t)dim; d++, rest /= side)
            mpm->x[d][p] = dx * ((double)(rest % side) + 0.5) - 0.5;
        mpm->v[0][p] = -SPIN * mpm->x[1][p];
        mpm->v[1][p] = SPIN * mpm->x[0][p];
        mpm->C[0][1][p] = -SPIN;
        mpm->C[1][0][p] = SPIN;
        mpm->m[p] = mpm->volume[p] = pmv_cube(dim, dx);
    }
    return mpm;
}

/* Rows of x, from the grid's corner, v and C. */
static void write_start(const race *r, const pmv_mpm *mpm) {
    FILE *file = race_file(r, "start.bin", "w");
    for (size_t p = 0; p < mpm->count; p++) {
        double row[15];
        for (int i = 0; i < r->dim; i++) {
            row[i] = mpm->x[i][p] - mpm->scene.box.low[i];
            row[r->dim + i] = mpm->v[i][p];
            for (int j = 0; j < r->dim; j++)
                row[r->dim * (2 + i) + j] = mpm->C[i][j][p];
        }
        fwrite(row, sizeof *row, (size_t)r->dim * (2 + r->dim), file);
    }
    fclose(file);
}

static void measure(pmv_trial *trial, int dim) {
    g_auto(race) r = race_start(trial, dim);
    pmv_mpm *mpm = block_of(trial, dim);
    double h = mpm->scene.h, dt = 0.4 * h / sqrt(YOUNG), mu = YOUNG / (2 * (1 + POISSON));
    r.count = mpm->count;
    r.steps = (long)((dim == 2 ? 1e7 : 2e6) / (double)r.count);
    write_start(&r, mpm);
    for (int n = 0; n < 2; n++)
        race_peer(&r, n ? "warp" : "taichi", n ? "warp_block.py" : "taichi_block.py",
                  json_pack("{sI sf sf sf sf}", "nodes", (json_int_t)mpm->grid.cells[0] + 1, "h", h,
                            "dt", dt, "mu", mu, "lame", 2 * mu * POISSON / (1 - 2 * POISSON)));
    pmv_mpm_advance(mpm, dt, WARM_UP);
    mpm->clock = (pmv_clock){0};
    pmv_survived(trial, pmv_mpm_advance(mpm, dt, r.steps));
    race_keep(&r, mpm->v, mpm->id);
    pmv_survived(trial, pmv_mpm_advance(mpm, dt, (LONGER - 1) * r.steps));
    race_finish(&r, LONGER * r.steps, &mpm->clock);
    pmv_mpm_free(mpm);
    race_compare(&r, "taichi");
    race_compare(&r, "warp");
}

static void in_plane(pmv_trial *trial) {
    measure(trial, 2);
}

static void in_space(pmv_trial *trial) {
    measure(trial, 3);
}

#define BLOCK(function, ...)                                                                       \
    &(const pmv_experiment) {                                                                      \
        "race", "Quadratic splines, APIC and fixed corotated elasticity, in double precision.",    \
            .vary = PMV_VARY(PMV_EACH("threads", "1", "2")),                                       \
            .ladder = {"1/n", .quick = {__VA_ARGS__}}, .measure = (function),                      \
            .quantities = RACE_QUANTITIES(RATE("taichi"), RATE("warp")), .expect = AGREEING        \
    }

static const pmv_study plane = {"peers/mpm-2d", "A spinning square, against Taichi and Warp.",
                                .experiments = {BLOCK(in_plane, 1e-4, 2e-6)}},
                       space = {"peers/mpm-3d", "A spinning cube, against Taichi and Warp.",
                                .experiments = {BLOCK(in_space, 5e-6)}};

PMV_STUDIES(&plane, &space);
