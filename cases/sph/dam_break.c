#include "analytic/flows/dam_break.h"
#include "cases/sph/dam_measures.h"

/* Of the particles that are still in the tank. */
static double front_of(const pmv_sph *sph) {
    double front = -INFINITY;
    for (size_t i = 0; i < sph->count; i++) {
        pmv_vec x = pmv_sph_position(sph, i);
        if (x[0] > front && !pmv_geometry_is_solid(sph->scene.geometry, &x))
            front = x[0];
    }
    return front + sph->scene.lattice.spacing / 2;
}

static void collapse(pmv_trial *trial) {
    g_auto(pmv_simulation) simulation = {0};
    if (!pmv_trial_starts(trial, trial->h, &simulation))
        return;
    const pmv_sph *sph = simulation.sph;
    double width = pmv_get(&simulation.flow, "width"),
           unit = sqrt(width / (2 * pmv_get(&simulation.flow, "g")));
    keeping worst = {.start = total_energy(sph)};
    double mean = 0, largest = 0, reach = 0;
    int points = 0;
    for (const pmv_front_point *at = pmv_measured_front;
         points < PMV_FRONT_POINTS && at->time * unit <= simulation.end * (1 + 1e-9);
         at++, points++) {
        if (!pmv_survived(trial, pmv_simulation_run_to(&simulation, at->time * unit)))
            return;
        double ahead = fabs(front_of(sph) / width / at->distance - 1);
        mean += ahead;
        largest = pmv_worse(largest, ahead);
        reach = pmv_worse(reach, front_of(sph) / pmv_get(&simulation.flow, "length"));
        note_keeping(&worst, sph);
        if (points == 5)
            paint_speeds(trial, sph, simulation.flow.speed);
    }
    pmv_record(trial, "front", "mean", mean / points);
    pmv_record(trial, "front", "max", points ? largest : NAN);
    pmv_record(trial, "reach", "ratio", reach);
    pmv_record(trial, "energy", "max", points ? worst.energy : NAN);
    pmv_record(trial, "leaked", "count", points ? worst.leaked : NAN);
}

static const pmv_experiment collapsing = {
    .name = "collapse",
    .chaotic = "",
    .about = "A column a wide and 2a high collapses, in a box 17a long, and in a circle and over a "
             "sawtooth 5a long. It is examined at the fifteen times of the experiment.",
    .problem = &pmv_problem_dam_break,
    .vary = PMV_VARY(PMV_EVERY("wall"), PMV_EVERY("scheme"),
                     PMV_EACH("geometry", "box", "circle", "sawtooth")),
    .admits = pmv_methods_agree,
    .quick = PMV_NAMES("geometry=box viscosity=artificial density=diffused wall!=none",
                       "geometry=box viscosity=artificial density=summed wall=none|symmetric",
                       "geometry=circle viscosity=artificial density=diffused wall=integral"),
    .full = PMV_NAMES("viscosity=artificial density=diffused",
                      "viscosity=artificial density=summed wall!=dynamic-ghost",
                      "scheme=corrected geometry=box wall=integral"),
    .ladder = {"dx", .quick = {1. / 10, 1. / 20}, .full = {1. / 10, 1. / 20, 1. / 30}},
    .measure = collapse,
    .quantities = PMV_QUANTITIES(
        {"front", "mean",
         "The front, the largest x plus dx/2, against the experiment. Without friction it runs "
         "ahead.",
         .where = "geometry=box"},
        {"front", "max",
         "The front, the largest x plus dx/2, against the experiment. Without friction it runs "
         "ahead.",
         .where = "geometry=box"},
        {"reach", "ratio", "The furthest that the water gets, over the length of the tank.",
         "geometry!=box", .not_an_error = true},
        {"energy", "max", "Kinetic, potential and elastic, over its start.", .not_an_error = true},
        {"leaked", "count", "The most particles that are in the solid at one time.",
         .not_an_error = true}),
    .expect = PMV_EXPECT(
        {"front", "scheme=wcsph wall!=shepard|symmetric norm=mean", .value = PMV_AT_MOST(0.15)},
        {"front", "scheme=wcsph wall!=shepard|symmetric norm=max", .value = PMV_AT_MOST(0.22)},
        {"front", "scheme=wcsph wall=shepard", "without a pressure the column falls in on itself",
         .value = PMV_BETWEEN(0.5, 0.95), .known_limit = true},
        {"reach", "scheme=wcsph wall!=shepard", "the water crosses the tank",
         .value = PMV_BETWEEN(0.8, 1.05)},
        {"energy", "scheme=wcsph wall!=symmetric", .value = PMV_AT_MOST(1.02), .every_level = true},
        {"energy", "scheme=wcsph wall=symmetric geometry=box",
         "the density jumps as an opposite point crosses the wall, and each jump does work",
         .value = PMV_BETWEEN(1.02, 1.4), .known_limit = true},
        {"leaked", "scheme!=corrected wall!=static-ghost|boundary-force", "it turns particles back",
         .value = PMV_AT_MOST(0), .every_level = true, .any_parameters = true},
        {"front|reach|energy|leaked", "scheme=corrected",
         "renormalised gradients feed sound at a violent surface", .unstable = true}),
    .picture = {"speed, over sqrt(4 g a)", "geometry=box density=diffused", 1},
};

static void splash(pmv_trial *trial) {
    watch_dam_break(trial, trial->h);
}

static const pmv_experiment walls = {
    .name = "walls",
    .chaotic = "",
    .about = "Each wall under wcsph, with the density that suits it, in a tank 5a long whose far "
             "wall the water strikes.",
    .problem = &pmv_problem_dam_break,
    .presets = "length=5",
    .vary = PMV_VARY(PMV_EVERY("wall"), PMV_EACH("geometry", "box", "sawtooth")),
    .quick = PMV_NAMES("wall=integral"),
    .ladder = {"dx", .quick = {1. / 14}, .full = {1. / 14, 1. / 28}},
    .measure = splash,
    .quantities = KEPT_IN_A_DAM_BREAK,
    .expect =
        PMV_EXPECT({"leaked", "wall=integral|symmetric|dynamic-ghost", "it turns particles back",
                    .value = PMV_AT_MOST(0), .every_level = true},
                   {"leaked", NULL, PMV_MINIMUM_IS(0.05)}, {"energy", NULL, PMV_MINIMUM_IS(1.5)}),
};

const pmv_study sph_dam_break = {
    .name = "sph/dam-break",
    .about = "A column of water collapses as it does in experiment, gains no energy, and stays in "
             "its tank.",
    .citation = "Martin and Moyce 1952, An experimental study of the collapse of liquid columns on "
                "a rigid horizontal plane; data digitised by the PySPH project",
    .experiments = {&collapsing, &walls},
};
