/* Each benchmark warms up for a quarter as many steps as it times. Setting up is never timed. */
#include "analytic/free_body.h"
#include "cases/studies.h"
#include "core/sph/wall.h"
#include "harness/room.h"
#include "harness/simulation.h"

static long steps_for(const pmv_trial *trial) {
    return (long)fmax(10, pmv_number(trial, "work") / (double)trial->particles);
}

static void record_times(pmv_trial *trial, const pmv_clock *clock, const char *const *phases) {
    double total = pmv_clock_total(clock);
    pmv_record(trial, "step", "ms", 1e3 * total / (double)steps_for(trial));
    pmv_record(trial, "rate", "M/s",
               1e-6 * (double)steps_for(trial) * (double)trial->particles / total);
    for (int phase = 0; phases[phase]; phase++)
        pmv_record(trial, phases[phase], "%", 100 * clock->seconds[phase] / total);
    pmv_record(trial, "peak", "MiB", pmv_peak_memory_of("self"));
}

static void time_flow(pmv_trial *trial) {
    g_auto(pmv_simulation) simulation = {0};
    if (!pmv_trial_starts(trial, trial->h, &simulation) ||
        !pmv_survived(trial,
                      pmv_sph_advance(simulation.sph, simulation.step, steps_for(trial) / 4)))
        return;
    simulation.sph->clock = (pmv_clock){0};
    pmv_survived(trial, pmv_sph_advance(simulation.sph, simulation.step, steps_for(trial)));
    record_times(trial, &simulation.sph->clock,
                 PMV_NAMES("search", "walls", "density", "forces", "tension", "moving"));
}

static void time_solid(pmv_trial *trial) {
    int dim = pmv_dim(trial);
    double dx = pow(trial->h * (dim + 1) * M_PI / 3, 1. / dim),
           dt = (pmv_is(trial, "spline=linear") ? 0.005 : 0.05) * dx;
    pmv_free_body body = pmv_spinning_body(dim);
    pmv_cloud cloud = pmv_free_body_cloud(&body, dx);
    pmv_mpm_scene scene = {dim,
                           2 * dx,
                           pmv_box_about_origin(dim, 2),
                           (const pmv_spline *)pmv_pick(trial, "spline").method,
                           pmv_pick(trial, "transfer"),
                           (const pmv_update *)pmv_pick(trial, "update").method,
                           .bodies = {{.substance = {pmv_pick(trial, "material"), 50, 0.3}}},
                           .integrator = pmv_pick(trial, "integrator")};
    pmv_mpm *mpm = pmv_solid_of(&scene, &cloud);
    trial->particles = cloud.count;
    pmv_cloud_release(&cloud);
    if (pmv_survived(trial, pmv_mpm_advance(mpm, dt, steps_for(trial) / 4))) {
        mpm->clock = (pmv_clock){0};
        pmv_survived(trial, pmv_mpm_advance(mpm, dt, steps_for(trial)));
        record_times(trial, &mpm->clock, PMV_NAMES("transfers", "grid", "sorting"));
    }
    pmv_mpm_free(mpm);
}

#define TIMED(name, unit, about)                                                                   \
    { name, unit, about, .not_an_error = true, .timed = true }
#define TOTALS                                                                                     \
    TIMED("step", "ms", "The time of one step."),                                                  \
        TIMED("rate", "M/s", "Millions of particle-steps in a second."),                           \
        TIMED("peak", "MiB", "The most memory that the process held.")
#define WORK .parameters = {{"work", "particle-steps to time", 5e5, 1e3, 1e7}}

static const pmv_quantity FLOW_TIMES[] = {
    TOTALS,
    TIMED("search", "%", "Sorting, placing ghosts and listing neighbours."),
    TIMED("walls", "%",
          "Moving and setting ghosts, and turning particles back. A wall's part in the sums counts "
          "with those."),
    TIMED("density", "%", "The pass over the pairs for the density."),
    TIMED("forces", "%", "The pass over the pairs for the forces."),
    TIMED("tension", "%", "Finding the surface, its curvature and its force."),
    TIMED("moving", "%", "Drifts, kicks and checks."),
    {0},
};

static const pmv_experiment walls = {
    .name = "timing",
    .about = "Every wall at the start of the dam break, with a summed density, which all of them "
             "can take.",
    .problem = &pmv_problem_dam_break,
    .presets = "density=summed",
    .vary = PMV_VARY(PMV_EVERY("wall")),
    .ladder = {"dx", .quick = {1. / 20, 1. / 70}, .full = {1. / 20, 1. / 70, 1. / 220, 1. / 700}},
    WORK,
    .measure = time_flow,
    .quantities = FLOW_TIMES,
};

static const pmv_experiment far_walls = {
    .name = "far-walls",
    .about = "The same in a tank that is a hundred times as long.",
    .problem = &pmv_problem_dam_break,
    .presets = "density=summed length=1700",
    .vary = PMV_VARY(PMV_EVERY("wall")),
    .ladder = {"dx", .quick = {1. / 20}, .full = {1. / 20, 1. / 70, 1. / 220}},
    WORK,
    .measure = time_flow,
    .quantities = FLOW_TIMES,
};

static const pmv_experiment walls_in_space = {
    .name = "timing",
    .about = "Every wall round a cube of water, with a summed density.",
    .problem = &pmv_problem_hydrostatic,
    .presets = "scheme=wcsph density=summed dim=3 depth=1 start=uniform",
    .vary = PMV_VARY(PMV_EVERY("wall")),
    .ladder = {"dx", .quick = {1. / 16}, .full = {1. / 22, 1. / 46}},
    WORK,
    .measure = time_flow,
    .quantities = FLOW_TIMES,
};

static const pmv_experiment walls_with_continuity = {
    .name = "continuity",
    .about = "The same with the continuity equation, whose two passes each need the wall.",
    .problem = &pmv_problem_hydrostatic,
    .presets = "scheme=wcsph density=continuity dim=3 depth=1 start=uniform",
    .vary = PMV_VARY({"wall", .admits = pmv_takes_continuity}),
    .ladder = {"dx", .quick = {1. / 16}, .full = {1. / 22, 1. / 46}},
    WORK,
    .measure = time_flow,
    .quantities = FLOW_TIMES,
};

static const pmv_experiment kernels = {
    .name = "kernels",
    .about = "Every kernel in a periodic box.",
    .problem = &pmv_problem_taylor_green,
    .presets = "scheme=wcsph",
    .vary = PMV_VARY({"kernel", .admits = pmv_kernel_is_finite}),
    .ladder = {"dx", .quick = {1. / 100}, .full = {1. / 100, 1. / 316}},
    WORK,
    .measure = time_flow,
    .quantities = FLOW_TIMES,
};

static const pmv_experiment schemes = {
    .name = "timing",
    .about = "Every scheme in a periodic box.",
    .problem = &pmv_problem_taylor_green,
    .vary = PMV_VARY(PMV_EVERY("scheme")),
    .quick = PMV_NAMES("viscosity!=morris"),
    .ladder = {"dx", .quick = {1. / 50, 1. / 100},
               .full = {1. / 50, 1. / 100, 1. / 316, 1. / 1000}},
    WORK,
    .measure = time_flow,
    .quantities = FLOW_TIMES,
};

static const pmv_experiment tensions = {
    .name = "timing",
    .about = "Every tension method on a disc, while its tension rises.",
    .problem = &pmv_problem_static_drop,
    .presets = "ramp=100",
    .vary = PMV_VARY(PMV_EVERY("tension")),
    .quick = PMV_NAMES("reading!=literal stencil!=wide"),
    .ladder = {"dx", .quick = {1. / 18, 1. / 56}, .full = {1. / 18, 1. / 56, 1. / 180}},
    WORK,
    .measure = time_flow,
    .quantities = FLOW_TIMES,
};

static const pmv_quantity SOLID_TIMES[] = {
    TOTALS,
    TIMED("transfers", "%", "From the grid to the particles and back, with the stress."),
    TIMED("grid", "%", "The grid's step, with any implicit solve."),
    TIMED("sorting", "%", "Into blocks."),
    {0},
};

#define SOLID(kind, ...)                                                                           \
    &(const pmv_experiment) {                                                                      \
        kind, "Every " kind ", on a spinning disc or ball of about n particles.",                  \
            .presets = "spline=quadratic transfer=apic update=euler material=neo-hookean "         \
                       "integrator=explicit",                                                      \
            .vary = PMV_VARY(PMV_EVERY(kind), PMV_EACH("dim", "2", "3")),                          \
            .ladder = {"1/n", .quick = {1e-4}, .full = {1e-4, 1e-5, __VA_ARGS__}}, WORK,           \
            .measure = time_solid, .quantities = SOLID_TIMES                                       \
    }

static const pmv_study dam_break = {"sph/dam-break", "What each wall method costs.",
                                    .experiments = {&walls, &far_walls}};
static const pmv_study hydrostatic = {"sph/hydrostatic", "What each wall method costs in 3D.",
                                      .experiments = {&walls_in_space, &walls_with_continuity}};
static const pmv_study taylor_green = {"sph/taylor-green", "What each scheme and kernel costs.",
                                       .experiments = {&schemes, &kernels}};
static const pmv_study static_drop = {"sph/static-drop", "What each tension method costs.",
                                      .experiments = {&tensions}};
static const pmv_study spinning_body = {
    "mpm/spinning-body", "What each MPM method costs.",
    .experiments = {SOLID("transfer", 1e-6), SOLID("spline", 1e-6), SOLID("update", 1e-6),
                    SOLID("material", 1e-6), SOLID("integrator")}};

const pmv_study *const benchmarks[] = {&dam_break,   &hydrostatic,   &taylor_green,
                                       &static_drop, &spinning_body, NULL};
