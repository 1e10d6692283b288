#include "cases/sph/flow_measures.h"

static void decay(pmv_trial *trial) {
    g_auto(pmv_simulation) simulation = {0};
    if (!run_to_end(trial, &simulation))
        return;
    field_errors errors = compare_with_exact(trial, &simulation, "velocity", true);
    pmv_record(trial, "velocity", "l2", errors.velocity);
    pmv_record(trial, "p", "l2", errors.p);
}

static const pmv_experiment vortices = {
    .name = "decay",
    .chaotic = "scheme!=corrected",
    .about = "At a Reynolds number of 100, to t = 0.5. The flow stretches the lattice to several "
             "times its spacing.",
    .problem = &pmv_problem_taylor_green,
    .vary = PMV_VARY(PMV_EVERY("scheme")),
    /* With 4n + 2 across, particles start on the saddles, and leave the way that round-off picks.
     */
    .ladder = {"dx", .quick = {1. / 20, 1. / 32, 1. / 48}, .full = {1. / 25, 1. / 50, 1. / 100}},
    .measure = decay,
    .quantities =
        PMV_QUANTITIES({"velocity", "l2", .about = "Against the exact decay."},
                       {"p", "l2", .about = "The pressure, up to a constant.", .chaotic = true}),
    .quick = PMV_NAMES("scheme=corrected", "viscosity=morris density=diffused"),
    .expect = PMV_EXPECT({"velocity", "scheme=corrected",
                          "the kernel's smoothing slows the decay by 4.8 dx^2",
                          .value = PMV_AT_MOST(7), .power = 2, .every_level = true},
                         {"velocity", "scheme=corrected tier=full", .order = PMV_AT_LEAST(1.5)},
                         {"velocity", "scheme=wcsph",
                          "without shifting the particles clump along the streamlines, and their "
                          "disorder damps the flow",
                          .value = PMV_BETWEEN(0.2, 0.95), .known_limit = true}),
    .picture = {"error of the velocity", NULL, 1},
};

const pmv_study sph_taylor_green = {
    .name = "sph/taylor-green",
    .about = "Viscous vortices decay while they stir the particles.",
    .citation =
        "Taylor and Green 1937, Mechanism of the production of small eddies from large ones",
    .experiments = {&vortices},
};
