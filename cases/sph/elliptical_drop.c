#include "analytic/flows/drops.h"
#include "cases/sph/drop_measures.h"

/* The stretch is that of the particles' own second moment, so that the lattice's ragged edge
 * cancels. */
static void stretch(pmv_trial *trial) {
    g_auto(pmv_simulation) simulation = {0};
    if (!pmv_trial_starts(trial, trial->h, &simulation))
        return;
    pmv_vec centre, before, after;
    second_moments(simulation.sph, &centre, &before);
    if (!pmv_survived(trial, pmv_simulation_run_to(&simulation, simulation.end)))
        return;
    second_moments(simulation.sph, &centre, &after);
    double axis = pmv_get(&simulation.flow, "radius") * sqrt(after[1] / before[1]);
    pmv_record(trial, "axis", "relative",
               fabs(axis / pmv_elliptical_drop_axis(&simulation.flow, simulation.end) - 1));
    pmv_record(trial, "velocity", "l2",
               compare_with_exact(trial, &simulation, "velocity", false).velocity);
}

static const pmv_experiment stretching = {
    .name = "stretch",
    .about = "By t = 0.0076 the long axis has grown to 1.9445.",
    .problem = &pmv_problem_elliptical_drop,
    .vary = PMV_VARY(PMV_EVERY("scheme")),
    .ladder = {"dx", .quick = {1. / 10, 1. / 20}, .full = {1. / 10, 1. / 20, 1. / 40}},
    .measure = stretch,
    .quantities =
        PMV_QUANTITIES({"axis", "relative", .about = "The long axis, from the second moment."},
                       {"velocity", "l2", .about = "Against the exact flow."}),
    .quick = PMV_NAMES("viscosity=artificial", "scheme!=wcsph"),
    .expect =
        PMV_EXPECT({"axis", "scheme=wcsph", .value = PMV_AT_MOST(0.005)},
                   {"axis|velocity", "scheme=corrected",
                    "renormalised gradients feed sound at a stretched surface", .unstable = true}),
    .picture = {"error of the velocity", NULL, 1},
};

const pmv_study sph_elliptical_drop = {
    .name = "sph/elliptical-drop",
    .about = "A free drop is stretched into an ellipse of the same area.",
    .citation = "Monaghan 1994, Simulating free surface flows with SPH",
    .experiments = {&stretching},
};
