#include "cases/mpm/solid_measures.h"

static void ring(pmv_trial *trial) {
    follow_problem(trial, WITH_ENERGY);
}

/* With n = 1/(0.4 h) steps, k = pi, and D/h^2 given. The mode's root mean square is A/sqrt(2). */
#define SMOOTHED(spline, inertia)                                                                  \
    {                                                                                              \
        "displacement", "transfer=pic spline=" spline, "n steps damp the mode by exp(-n k^2 D/2)", \
            .order = PMV_WITHIN(1, 0.1),                                                           \
            .value = PMV_NEAR(M_PI * M_PI * (inertia) / (0.8 * M_SQRT2), 0.025), .power = 1        \
    }
#define LATE(variant, factor)                                                                      \
    {                                                                                              \
        "displacement", variant,                                                                   \
            "the mode lags by a multiple of (k h)^2, which an independent program measured",       \
            .order = PMV_WITHIN(2, 0.1), .value = PMV_NEAR(factor, 0.06), .power = 2               \
    }

static const pmv_experiment ringing = {
    .name = "ringing",
    .about = "Half a period at an amplitude so small that no particle leaves its cell, with dt = "
             "0.4 h and two particles to a cell along each axis.",
    .problem = &pmv_problem_bar,
    .vary = PMV_VARY(PMV_EVERY("transfer"), PMV_EVERY("spline"), DIMENSIONS),
    .quick = PMV_NAMES("dim=2"),
    .ladder = {"h", .quick = {1. / 32, 1. / 64, 1. / 128, 1. / 256},
               .full = {1. / 8, 1. / 16, 1. / 32, 1. / 64, 1. / 128, 1. / 256}},
    .measure = ring,
    .quantities =
        PMV_QUANTITIES(DISPLACEMENT(.where = NULL), STRESS(.where = NULL), ENERGY(.where = NULL)),
    .expect = PMV_EXPECT(
        SMOOTHED("linear", 3. / 16), SMOOTHED("quadratic", 1. / 4), SMOOTHED("cubic", 1. / 3),
        LATE("transfer=flip spline=linear", 2.5), LATE("transfer=flip spline=quadratic", 3.15),
        LATE("transfer=flip spline=cubic", 4.1), LATE("transfer=apic spline=linear", 1.4),
        LATE("transfer=apic spline=quadratic", 1.57), LATE("transfer=apic spline=cubic", 2.05),
        {"stress", "spline=linear transfer!=pic",
         "the gradient is constant along a cell, and particles lie h/4 from its middle",
         .order = PMV_WITHIN(1, 0.1), .value = PMV_NEAR(M_PI / (2 * M_SQRT2), 0.02), .power = 1},
        {"stress", "transfer=pic", "the damping, and under linear splines their constant gradient",
         OF_ORDER(1, 3)},
        {"stress", "transfer!=pic spline!=linear", "the same lag as the displacement's",
         OF_ORDER(2, 4.4)},
        {"energy", "transfer=pic", "twice the amplitude's loss",
         OF_ORDER(1, 2.5 * M_PI * M_PI / 3)},
        {"energy", "transfer=apic", "C holds the share k^2 D of the kinetic energy",
         OF_ORDER(2, 1.05 * M_PI * M_PI / 3)},
        {"energy", "transfer=flip", "nothing is lost", .order = PMV_AT_LEAST(1.9),
         .value = PMV_AT_MOST(0.5), .power = 2}),
    .curves = {"time t [s]", "energy over the exact", "dim=2 spline=quadratic", 0},
};

static const pmv_experiment blended = {
    .name = "blend",
    .about = "FLIP with a quarter of PIC has a quarter of its damping.",
    .problem = &pmv_problem_bar,
    .presets = "transfer=flip blend=0.25",
    .ladder = {"h", .quick = {1. / 64, 1. / 128, 1. / 256}},
    .measure = follow_plainly,
    .quantities = PMV_QUANTITIES(DISPLACEMENT(.where = NULL)),
    .expect = PMV_EXPECT({"displacement", .order = PMV_WITHIN(1, 0.1),
                          .value = PMV_NEAR(M_PI * M_PI / (12.8 * M_SQRT2), 0.025), .power = 1}),
};

static const pmv_experiment volumes = {
    .name = "volume",
    .about = "The bar has no free surface, so either estimate of the volume will do.",
    .problem = &pmv_problem_bar,
    .vary = PMV_VARY(PMV_EVERY("volume")),
    .ladder = {"h", .quick = {1. / 32, 1. / 64, 1. / 128}},
    .measure = follow_plainly,
    .quantities = PMV_QUANTITIES(DISPLACEMENT(.where = NULL)),
    .expect = PMV_EXPECT(LATE(NULL, 1.57)),
};

static void hurry(pmv_trial *trial) {
    const double h = 1. / 16;
    json_object_set_new(trial->settings, "step", json_real(trial->h * h));
    g_auto(pmv_solid_run) run = {0};
    if (pmv_trial_starts_solid(trial, h, &run))
        follow_exact_motion(trial, &run, AT_THE_END);
}

static const pmv_experiment short_steps = {
    .name = "short-steps",
    .about = "On 16 cells, only the step shrinks. APIC loses a little in every transfer, so more "
             "steps make it worse.",
    .problem = &pmv_problem_bar,
    .vary = PMV_VARY(PMV_EACH("transfer", "flip", "apic")),
    .ladder = {"dt/h", .quick = {0.02, 0.01, 0.005}, .full = {0.02, 0.01, 0.005, 0.0025}},
    .measure = hurry,
    .quantities = PMV_QUANTITIES(DISPLACEMENT(.where = NULL)),
    .expect = PMV_EXPECT(
        {"displacement", "transfer=apic",
         "each step loses the part of the wave that is not affine in the stencil: (99/8192) (k "
         "h)^4",
         .order = PMV_WITHIN(-1, 0.1),
         .value =
             PMV_NEAR(16 * 99. / 8192 * (M_PI * M_PI / 256) * (M_PI * M_PI / 256) / M_SQRT2, 0.08),
         .power = -1, .known_limit = true},
        {"displacement", "transfer=flip",
         "it loses nothing, and at the turning point its lag hardly shows", EXACTLY(2e-3)}),
};

const pmv_study mpm_bar = {
    .name = "mpm/bar",
    .about = "An elastic bar rings in its first mode.",
    .citation = "Bardenhagen 2002, Energy conservation error in the material point method for "
                "solid mechanics",
    .experiments = {&ringing, &blended, &volumes, &short_steps},
};
