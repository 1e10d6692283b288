/* Both solutions are needed: only the vortex turns, and only the other changes volume. */
#include "cases/mpm/solid_measures.h"

#define FIELDS                                                                                     \
    .measure = follow_plainly,                                                                     \
    .quantities = PMV_QUANTITIES(DISPLACEMENT(.where = NULL), STRESS(.where = NULL))
/* Each factor is a tenth over what an independent program measured on 64 cells. */
#define DAMPED(variant, least, factor)                                                             \
    {                                                                                              \
        "displacement", "transfer=pic " variant, "every step smooths the velocity",                \
            .order = PMV_BETWEEN(least, 1.1), .value = PMV_AT_MOST(factor), .power = 1             \
    }
#define CONVERGES(variant, factor)                                                                 \
    { "displacement", variant, SECOND_ORDER(factor) }
#define LAWS PMV_EACH("material", "neo-hookean", "fixed-corotated")

static const pmv_experiment small = {
    .name = "small",
    .about = "With A = 0.005 no particle moves as far as half a cell.",
    .problem = &pmv_problem_axis_aligned,
    .presets = "amplitude=0.005 spline=quadratic",
    .vary = PMV_VARY(PMV_EVERY("transfer"), LAWS),
    .ladder = {"h", .quick = {1. / 8, 1. / 16, 1. / 32},
               .full = {1. / 8, 1. / 16, 1. / 32, 1. / 64}},
    FIELDS,
    .expect = PMV_EXPECT(DAMPED("", 0.85, 1.9), CONVERGES("transfer=flip", 5.6),
                         CONVERGES("transfer=apic", 2.5),
                         {"stress", "transfer!=pic", "quadrature adds an error that does not fall",
                          .value = PMV_AT_MOST(0.01)}),
};

static const pmv_experiment large = {
    .name = "large",
    .about = "With A = 0.05 the strain reaches 16%, and particles cross several cells.",
    .problem = &pmv_problem_axis_aligned,
    .vary = PMV_VARY(PMV_EVERY("transfer"), PMV_EVERY("spline"), LAWS),
    .quick = PMV_NAMES("spline=cubic", "transfer=apic material=neo-hookean"),
    .ladder = {"h", .quick = {1. / 8, 1. / 16, 1. / 32},
               .full = {1. / 8, 1. / 16, 1. / 32, 1. / 64}},
    FIELDS,
    .expect = PMV_EXPECT(
        DAMPED("spline=cubic", 0.85, 2.5), DAMPED("spline=quadratic", 0.8, 2.1),
        CONVERGES("transfer=flip spline=cubic", 7.7), CONVERGES("transfer=apic spline=cubic", 3.3),
        {"displacement", "transfer!=pic spline=quadratic",
         "the error of quadrature, as particles cross cells, ends convergence",
         .value = PMV_BETWEEN(3e-3, 8e-3), .known_limit = true},
        {"displacement", "spline=linear",
         "the force jumps as a particle crosses a cell's edge, and the error grows",
         .value = PMV_BETWEEN(0.2, 1.2), .known_limit = true},
        {"stress", "transfer!=pic spline=cubic", "quadrature adds an error that does not fall",
         .value = PMV_AT_MOST(0.015)}),
    .picture = {"error of the displacement, over A", "transfer=apic material=neo-hookean", 1},
};

static const pmv_experiment cube = {
    .name = "cube",
    .about = "The same in 3D, under cubic splines, with the third axis an eighth of a period "
             "behind the first. The bounds are those of 2D, widened for the third component.",
    .problem = &pmv_problem_axis_aligned,
    .presets = "dim=3",
    .vary = PMV_VARY(PMV_EVERY("transfer"), LAWS),
    .quick = PMV_NAMES("transfer=apic"),
    .ladder = {"h", .quick = {1. / 6, 1. / 8, 1. / 12}, .full = {1. / 8, 1. / 16, 1. / 32}},
    FIELDS,
    .expect = PMV_EXPECT(DAMPED("", 0.75, 3.3), CONVERGES("transfer=flip", 9.4),
                         CONVERGES("transfer=apic", 4.5)),
};

static const pmv_experiment floor_of_error = {
    .name = "quadrature",
    .about = "Two particles to a cell integrate the forces only so well. Once they cross cells, "
             "that error ends convergence, even under cubic splines.",
    .problem = &pmv_problem_axis_aligned,
    .vary = PMV_VARY(PMV_EACH("transfer", "apic")),
    .ladder = {"h", .quick = {1. / 8, 1. / 16}, .full = {1. / 32, 1. / 64, 1. / 128, 1. / 256}},
    FIELDS,
    .expect = PMV_EXPECT({"displacement", "tier=full", "it no longer falls at second order",
                          .order = PMV_BETWEEN(-0.5, 1.5), .value = PMV_BETWEEN(1e-4, 4e-4),
                          .known_limit = true},
                         {"displacement", "tier=quick", "it has not begun on so few cells",
                          .value = PMV_AT_MOST(3.3), .power = 2}),
};

const pmv_study mpm_axis_aligned = {
    .name = "mpm/axis-aligned",
    .about = "A manufactured solution that stretches and compresses along the axes.",
    .citation = "Wallstedt and Guilkey 2008, An evaluation of explicit time integration schemes "
                "for use with the generalized interpolation material point method",
    .experiments = {&small, &large, &cube, &floor_of_error},
};

#define VORTEX                                                                                     \
    .problem = &pmv_problem_vortex, .vary = PMV_VARY(PMV_EVERY("transfer")),                       \
    .ladder = {"h", .quick = {1. / 16, 1. / 24, 1. / 36}, .full = {1. / 16, 1. / 32, 1. / 64}}

static const pmv_experiment gentle = {
    .name = "gentle",
    .about = "The centre turns by 0.3 radians, under quadratic splines.",
    .presets = "amplitude=0.3 spline=quadratic",
    VORTEX,
    FIELDS,
    .expect = PMV_EXPECT(DAMPED("", 0.6, 8.4), CONVERGES("transfer=flip", 28),
                         CONVERGES("transfer=apic", 12.7)),
};

static const pmv_experiment strong = {
    .name = "strong",
    .about = "The centre turns by one radian, under cubic splines. The shear reaches 0.8.",
    VORTEX,
    FIELDS,
    .expect = PMV_EXPECT(DAMPED("", 0.5, 10.6), CONVERGES("transfer=flip", 36),
                         CONVERGES("transfer=apic", 17)),
    .picture = {"error of the displacement, over its mean", NULL, 0},
};

const pmv_study mpm_vortex = {
    .name = "mpm/vortex",
    .about = "A manufactured solution that shears and rotates, in which the order of every product "
             "matters.",
    .citation =
        "Kamojjala, Brannon, Sadeghirad and Guilkey 2015, Verification tests in solid mechanics",
    .experiments = {&gentle, &strong},
};
