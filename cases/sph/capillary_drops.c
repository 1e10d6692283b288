#include "analytic/flows/drops.h"
#include "cases/sph/drop_measures.h"

/* A drop that has broken up has no pressure or period to compare; that counts as a blow-up. */
static bool holds_until(pmv_trial *trial, pmv_simulation *simulation, double time) {
    const pmv_sph *sph = simulation->sph;
    pmv_fault fault = pmv_simulation_run_to(simulation, time);
    pmv_vec centre, variance;
    second_moments(sph, &centre, &variance);
    for (size_t i = 0; i < sph->count && !fault.cause; i++)
        if (pmv_norm(pmv_sph_position(sph, i) - centre) > 2 * pmv_get(&simulation->flow, "radius"))
            fault = (pmv_fault){"it has left the drop", sph->steps, sph->id[i]};
    return pmv_survived(trial, fault);
}

static void settle(pmv_trial *trial) {
    g_auto(pmv_simulation) simulation = {0};
    if (!pmv_trial_starts(trial, trial->h, &simulation))
        return;
    for (int part = 1; part <= 8; part++)
        if (!holds_until(trial, &simulation, simulation.end * part / 8))
            return;
    pmv_record(trial, "p", "relative", laplace_error(&simulation));
    pmv_record(trial, "speed", "max", simulation.sph->fastest / simulation.flow.speed);
    pmv_record(trial, "out-of-round", "rms", out_of_round(simulation.sph));
    paint_speeds(trial, simulation.sph, simulation.flow.speed);
}

/* From the first to the third time that the drop is as wide as it is high. A drop that does not
 * swing that far has an infinite period, and an error of one in its frequency. */
static void swing(pmv_trial *trial) {
    g_auto(pmv_simulation) simulation = {0};
    if (!pmv_trial_starts(trial, trial->h, &simulation))
        return;
    enum { SAMPLES = 200 };
    double interval = simulation.end / SAMPLES, before = 1, crossings[3];
    int count = 0;
    for (int n = 0; n <= SAMPLES && count < 3; n++) {
        if (!holds_until(trial, &simulation, n * interval))
            return;
        pmv_vec centre, variance;
        second_moments(simulation.sph, &centre, &variance);
        double now = variance[0] - variance[1];
        if (now * before < 0)
            crossings[count++] = (n - now / (now - before)) * interval;
        before = now;
    }
    pmv_record(trial, "period", "relative",
               count == 3
                   ? fabs((crossings[2] - crossings[0]) / pmv_drop_period(&simulation.flow) - 1)
                   : 1);
    paint_speeds(trial, simulation.sph, simulation.flow.speed);
}

static const pmv_axis TENSIONS[] = {PMV_EVERY("tension"), {0}};

static const pmv_quantity AT_REST[] = {
    {"p", "relative", .about = "The mean pressure in the core of the drop, against Laplace's."},
    {"speed", "max", .about = "The greatest speed at the end, over sqrt(sigma/(rho R))."},
    {"out-of-round", "rms",
     .about = "The scatter of the surface particles' distances from the centre, over their mean."},
    {0},
};

static const pmv_expectation BREAKS_UP[] = {
    {"p|speed|out-of-round", "tension=csf",
     "its error in the curvature, of the size 1/H, tears the surface", .unstable = true},
    {"p|speed|out-of-round", "reading=literal",
     "its error in the curvature, of the size 1/H, tears the surface", .unstable = true},
    {0},
};

/* About 250, 1000 and 4000 particles. */
#define SIZES .ladder = {"dx", .quick = {1. / 9, 1. / 18}, .full = {1. / 9, 1. / 18, 1. / 36}}

static const pmv_experiment disc = {
    .name = "disc",
    .about = "A disc of rings, to t = 5.",
    .problem = &pmv_problem_static_drop,
    .vary = TENSIONS,
    SIZES,
    .measure = settle,
    .quantities = AT_REST,
    .shared = BREAKS_UP,
    .expect = PMV_EXPECT(
        {"p", NULL, PMV_MINIMUM_IS(0.6)}, {"p", "tension=fit", .value = PMV_AT_MOST(0.01)},
        {"speed", "stencil=narrow", .value = PMV_AT_MOST(2e-3)},
        {"p", "reading=divergence", "its curvature on rings is within 3%",
         .value = PMV_AT_MOST(0.03)},
        {"p", "tension=morris", "its curvature deeper in the layer is too high by about H/(3R)",
         .value = PMV_AT_MOST(0.06)},
        {"p", "tension=adami", "its curvature is 37% too high on the surface, and more below it",
         .value = PMV_BETWEEN(0.3, 0.55), .known_limit = true}),
    .picture = {"spurious speed", NULL, 1},
};

static const pmv_experiment ball = {
    .name = "ball",
    .about = "A ball of shells, to t = 2.",
    .problem = &pmv_problem_static_drop,
    .presets = "time=2",
    .vary = PMV_VARY(PMV_EVERY("tension"), PMV_EACH("dim", "3")),
    .ladder = {"dx", .quick = {1. / 6}, .full = {1. / 6, 1. / 9, 1. / 12}},
    .measure = settle,
    .quantities = AT_REST,
    .quick = PMV_NAMES("stencil=narrow"),
    .full = PMV_NAMES("tension!=csf reading!=literal"),
    .expect = PMV_EXPECT({"p", "tension=fit tier=quick", "the offset leaves an error of (dx/R)^2",
                          .value = PMV_AT_MOST(1), .power = 2},
                         {"p", "tension=fit tier=full", .value = PMV_AT_MOST(0.01)},
                         {"p", NULL, PMV_MINIMUM_IS(0.6)}),
};

static const pmv_experiment square = {
    .name = "rounding",
    .about = "A square lattice, to t = 8.",
    .problem = &pmv_problem_square_drop,
    .vary = TENSIONS,
    SIZES,
    .measure = settle,
    .quantities = AT_REST,
    .quick = PMV_NAMES("stencil=narrow", "reading=divergence"),
    .shared = BREAKS_UP,
    .expect = PMV_EXPECT(
        {"p|speed|out-of-round", "tension=morris|adami tier=full",
         "at 4000 particles the noise in its curvature throws particles off", .unstable = true},
        {"out-of-round", NULL, PMV_MINIMUM_IS(0.07)},
        {"out-of-round", "stencil=narrow", .value = PMV_AT_MOST(0.01), .at = 1. / 18},
        {"out-of-round", "stencil=narrow", .value = PMV_AT_MOST(0.004), .at = 1. / 36},
        {"out-of-round", "reading=divergence", "the noise in its curvature keeps the surface rough",
         .value = PMV_BETWEEN(0.01, 0.06), .known_limit = true}),
    .picture = {"speed at the end", NULL, 1},
};

static const pmv_experiment oscillation = {
    .name = "swing",
    .about = "The period is the time from the first to the third moment at which the drop is "
             "round. A drop that never gets there is given an error of one.",
    .problem = &pmv_problem_oscillating_drop,
    .vary = TENSIONS,
    SIZES,
    .measure = swing,
    .quantities = PMV_QUANTITIES({"period", "relative", .about = "Against Rayleigh's."}),
    .quick = PMV_NAMES("stencil=narrow", "reading=divergence", "tension=morris"),
    .expect = PMV_EXPECT(
        {"period", "stencil=narrow", .value = PMV_AT_MOST(0.045), .at = 1. / 18},
        {"period", "tension=morris|adami tier=full",
         "at 4000 particles the noise in its curvature throws particles off", .unstable = true},
        {"period", "tension=cosine tier=full",
         "at 4000 particles its sudden squeeze of the bulk is too much for this sound speed",
         .unstable = true},
        {"period", "stencil=narrow", .value = PMV_AT_MOST(0.022), .at = 1. / 36},
        {"period", "tension=csf", "its error in the curvature, of the size 1/H, tears the surface",
         .unstable = true},
        {"period", "reading=literal",
         "its error in the curvature, of the size 1/H, tears the surface", .unstable = true}),
    .picture = {"speed as the drop passes through a circle", NULL, 1},
};

const pmv_study sph_static_drop = {
    .name = "sph/static-drop",
    .about = "Surface tension holds a round drop at Laplace's pressure, and at rest.",
    .citation = "Morris 2000, Simulating surface tension with smoothed particle hydrodynamics",
    .experiments = {&disc, &ball},
};

const pmv_study sph_square_drop = {
    .name = "sph/square-drop",
    .about = "Surface tension makes a square drop round.",
    .citation = "Zhu, Zhang and Guo 2020, Boundary processing method of symmetric area and surface "
                "tension calculation based on surface particle extraction",
    .experiments = {&square},
};

const pmv_study sph_oscillating_drop = {
    .name = "sph/oscillating-drop",
    .about = "Surface tension makes an elliptical drop swing.",
    .citation = "Rayleigh 1879, On the capillary phenomena of jets",
    .experiments = {&oscillation},
};
