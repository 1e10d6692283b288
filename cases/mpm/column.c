#include "cases/mpm/solid_measures.h"

static void settle(pmv_trial *trial) {
    follow_problem(trial, AT_THE_END | WITH_ENERGY);
}

#define SAGS(transfer, factor)                                                                     \
    {                                                                                              \
        "displacement", "spline=quadratic transfer=" transfer,                                     \
            "as an independent program measured", .order = PMV_WITHIN(2, 0.1),                     \
                                                  .value = PMV_NEAR(factor, 0.04), .power = 2      \
    }

static const pmv_experiment settling = {
    .name = "settling",
    .about = "Gravity rises over two periods, with dt = 0.4 h. Displacement and stress are judged "
             "at the end, where the exact column is at rest.",
    .problem = &pmv_problem_column,
    .vary = PMV_VARY(PMV_EVERY("transfer"), PMV_EVERY("spline"), DIMENSIONS),
    .quick = PMV_NAMES("dim=2"),
    .ladder = {"h", .quick = {1. / 16, 1. / 32, 1. / 64},
               .full = {1. / 8, 1. / 16, 1. / 32, 1. / 64, 1. / 128}},
    .measure = settle,
    .quantities =
        PMV_QUANTITIES(DISPLACEMENT(.where = NULL), STRESS(.where = NULL), ENERGY(.where = NULL)),
    .expect = PMV_EXPECT(
        SAGS("pic", 0.26), SAGS("flip", 0.1), SAGS("apic", 0.034),
        {"displacement", "spline!=quadratic",
         "a spline smooths the parabola by D/2, and the mode lags", OF_ORDER(2, 0.45)},
        {"stress", "spline=linear",
         "the gradient is constant along a cell, and particles lie h/4 from its middle",
         .order = PMV_WITHIN(1, 0.1), .value = PMV_NEAR(0.25, 0.02), .power = 1},
        {"stress", "spline!=linear",
         "the mirror turns the stress's slope into a kink, which errs by h over a few cells",
         OF_ORDER(1.5, 0.2)},
        {"energy", "transfer=pic", "its damping delays the column", OF_ORDER(1, 0.7)},
        {"energy", "transfer!=pic", OF_ORDER(2, 1.3)}),
    .curves = {"time t [s]", "energy over the exact one's peak", "dim=2 spline=quadratic", 0},
};

const pmv_study mpm_column = {
    .name = "mpm/column",
    .about = "An elastic column with a free top settles under its own weight.",
    .citation = "Bardenhagen and Kober 2004, The generalized interpolation material point method",
    .experiments = {&settling},
};
