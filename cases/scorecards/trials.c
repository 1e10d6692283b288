/* The studies that only `pmv try` runs. */
#include "cases/mpm/solid_measures.h"
#include "cases/sph/dam_measures.h"
#include "cases/sph/drop_measures.h"
#include "cases/sph/wall_band.h"

static void time_flow(pmv_trial *trial) {
    g_auto(pmv_simulation) simulation = {0};
    if (!run_to_end(trial, &simulation))
        return;
    field_errors errors = compare_with_exact(trial, &simulation, "p", false);
    pmv_record(trial, "p", "l2",
               simulation.sph->scene.tension.method ? laplace_error(&simulation) : errors.p);
    pmv_record(trial, "velocity", "l2", errors.velocity);
    pmv_record(trial, "time", "s", pmv_clock_total(&simulation.sph->clock));
}

static void time_solid(pmv_trial *trial) {
    g_auto(pmv_solid_run) run = {0};
    if (pmv_trial_starts_solid(trial, trial->h, &run) && follow_exact_motion(trial, &run, 0))
        pmv_record(trial, "time", "s", pmv_clock_total(&run.mpm->clock));
}

#define ERROR_AND_TIME(error)                                                                      \
    .quantities =                                                                                  \
        PMV_QUANTITIES({error, "l2", .about = "Against the exact solution, at the end."},          \
                       {"time", "s", "In the solver, each method at its own step.",                \
                        .not_an_error = true, .timed = true})

static const pmv_experiment walls = {
    .name = "wall",
    .about = "One second of still water in a box, under wcsph.",
    .problem = &pmv_problem_hydrostatic,
    .presets = "scheme=wcsph time=1",
    .vary = PMV_VARY(PMV_EVERY("wall")),
    .ladder = {"dx", .quick = {0.1, 0.05, 1. / 30}, .full = {0.1, 0.05, 1. / 30, 0.02}},
    .measure = time_flow,
    ERROR_AND_TIME("p"),
};

static const pmv_experiment tensions = {
    .name = "tension",
    .about = "A round drop, to t = 2.5.",
    .problem = &pmv_problem_static_drop,
    .presets = "time=2.5",
    .vary = PMV_VARY(PMV_EVERY("tension")),
    .ladder = {"dx", .quick = {1. / 8, 1. / 11, 1. / 15},
               .full = {1. / 8, 1. / 11, 1. / 15, 1. / 24}},
    .measure = time_flow,
    ERROR_AND_TIME("p"),
};

static const pmv_experiment kernels = {
    .name = "kernel",
    .about = "Taylor-Green's vortices under the corrected scheme.",
    .problem = &pmv_problem_taylor_green,
    .vary = PMV_VARY({"kernel", .admits = pmv_kernel_is_finite}),
    .ladder = {"dx", .quick = {1. / 14, 1. / 20, 1. / 28},
               .full = {1. / 14, 1. / 20, 1. / 28, 1. / 40}},
    .measure = time_flow,
    ERROR_AND_TIME("velocity"),
};

static const pmv_experiment materials = {
    .name = "material",
    .about = "The bar rings at so small a strain that every material is Hooke's.",
    .problem = &pmv_problem_bar,
    .vary = PMV_VARY(PMV_EVERY("material")),
    .ladder = {"h", .quick = {1. / 64, 1. / 128, 1. / 256}},
    .measure = time_solid,
    ERROR_AND_TIME("displacement"),
};

static const pmv_study cost = {
    .name = "try/cost",
    .about = "Error against time to solution. Every method is timed afresh, in interleaved rounds.",
    .experiments = {&walls, &tensions, &kernels, &materials},
};

/* The level is the spacing over the side of a square of the tank's area. */
static double spacing_in(const pmv_trial *trial) {
    double area = 0;
    for (const pmv_piece *p = trial->tank->pieces; p < trial->tank->pieces + trial->tank->count;
         p++)
        area += (p->corner[0][0] * p->corner[1][1] - p->corner[0][1] * p->corner[1][0]) / 2;
    return trial->h * sqrt(area);
}

static void sum_in_tank(pmv_trial *trial) {
    measure_wall_band(trial, spacing_in(trial), 4 * spacing_in(trial));
}

static void break_dam_in_tank(pmv_trial *trial) {
    double low[2], high[2];
    pmv_walls_bounds(trial->tank, low, high);
    json_object_update_new(trial->settings,
                           json_pack("{sfsf}", "width", (high[0] - low[0]) / 2, "time",
                                     3 * sqrt((high[0] - low[0]) / pmv_number(trial, "g"))));
    watch_dam_break(trial, spacing_in(trial));
}

static const pmv_experiment own_density = {
    .name = "density",
    .about = "Fitted particles at rest fill your tank, at k = 4.",
    .presets = "kernel=wendland",
    .vary = PMV_VARY(PMV_EVERY("wall")),
    .ladder = {"dx/size", .quick = {1. / 50}, .full = {1. / 50, 1. / 100, 1. / 200}},
    .measure = sum_in_tank,
    .quantities = PMV_QUANTITIES(
        {"rho", "max", .about = "The relative error of the density within H of the wall."}),
    .picture = {.label = "relative error of the density"},
};

static const pmv_experiment own_dam_break = {
    .name = "dam-break",
    .about = "Water is let go in the left half of your tank.",
    .problem = &pmv_problem_dam_break,
    .vary = PMV_VARY(PMV_EVERY("wall")),
    .ladder = {"dx/size", .quick = {1. / 30}, .full = {1. / 30, 1. / 60}},
    .measure = break_dam_in_tank,
    .quantities = KEPT_IN_A_DAM_BREAK,
    .picture = {.label = "speed, over that of a free fall"},
};

static const pmv_study own_tank = {
    .name = "try/own-tank",
    .about = "Every wall in the polygon of --tank.",
    .needs_tank = true,
    .experiments = {&own_density, &own_dam_break},
};

const pmv_study *const scorecard_studies[] = {&cost, &own_tank, NULL};
