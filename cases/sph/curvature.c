#include "cases/sph/drop_curvature.h"

#define DROPS PMV_EACH("shape", "disc", "ellipse"), PMV_EACH("layout", "rings", "lattice", "jitter")
#define SPACINGS_IN_SUPPORT                                                                        \
    { "k", "H/dx", 3, 2, 8 }

static const pmv_experiment extraction = {
    .name = "extraction",
    .about = "A particle is on the surface if a quarter of its support is empty. Each level pools "
             "four drops, placed at random.",
    .problem = &pmv_problem_drop,
    .vary = PMV_VARY(DROPS),
    .ladder = {"dx", .quick = {1. / 16, 1. / 32, 1. / 64},
               .full = {1. / 32, 1. / 64, 1. / 128, 1. / 256}},
    .parameters = {SPACINGS_IN_SUPPORT},
    .measure = extract_surface,
    .quantities = PMV_QUANTITIES(
        {"missed", "share",
         .about = "Of the particles within dx/2 of the surface, those that were not found."},
        {"deep", "share",
         "The particles that were found though deeper than 1.6 dx, over those within dx/2.",
         .not_an_error = true},
        {"deepest", "max", "The depth of the deepest particle that was found, over dx.",
         .not_an_error = true}),
    .expect = PMV_EXPECT(
        {"missed", .value = PMV_AT_MOST(0), .every_level = true},
        {"deepest", "layout!=jitter", .value = PMV_AT_MOST(1.6), .every_level = true},
        {"deep", NULL, "jitter exposes about one in 100,000 at that depth",
         .value = PMV_AT_MOST(0.006), .every_level = true},
        {"deepest", "layout=jitter",
         "every quarter holds the particle of a site within 2 dx, and jitter adds up to 0.29 dx",
         .value = PMV_AT_MOST(2.29), .every_level = true}),
};

/* The errors at dx = 1/32 on the ellipse are from an independent 2D program. A disc's are
 * 0.75 of them: its curvature is nowhere small. */
#define GROWS(variant, error)                                                                      \
    {                                                                                              \
        "kappa", variant, "the noise in the positions is divided by H^2",                          \
            .order = PMV_WITHIN(-1, 0.15), .value = PMV_NEAR((error) / 32., 0.2), .power = -1,     \
            .known_limit = true                                                                    \
    }
#define DIVERGES(variant, error)                                                                   \
    GROWS(variant " shape=ellipse", error), GROWS(variant " shape=disc", 0.75 * (error))

static const pmv_experiment curvature = {
    .name = "curvature",
    .about = "The curvature at each surface particle is compared with that at the nearest point of "
             "the true surface. Each level pools 8 to 64 drops, placed at random, with the "
             "Wendland kernel. The ellipse has axes 3:2, and the jitter is up to 0.2 dx.",
    .problem = &pmv_problem_drop,
    .vary = PMV_VARY({"tension", .admits = has_curvature}, DROPS),
    .quick = PMV_NAMES("shape=ellipse layout!=lattice", "tension=fit shape=disc"),
    .ladder = {"dx", .quick = {1. / 16, 1. / 32, 1. / 64},
               .full = {1. / 32, 1. / 64, 1. / 128, 1. / 256}},
    .parameters = {SPACINGS_IN_SUPPORT},
    .measure = estimate_curvature,
    .quantities = PMV_QUANTITIES(
        {"kappa", "l2", "The root mean square of the relative error.", .round_off = 1e-9},
        SPREAD_OF("kappa", "layout=jitter"),
        {"over-csf", "ratio",
         "The error of the paper's method over that of csf, on the same drops.",
         "tension=surface-particle", .not_an_error = true}),
    .expect = PMV_EXPECT(
        DIVERGES("tension=csf layout=rings", 24), DIVERGES("tension=csf layout=lattice", 23),
        DIVERGES("tension=csf layout=jitter", 26),
        DIVERGES("reading=literal layout=rings|jitter", 38),
        DIVERGES("reading=literal layout=lattice", 32),
        DIVERGES("tension=morris layout=lattice", 3.8),
        DIVERGES("tension=morris layout=jitter", 11), DIVERGES("tension=adami layout=lattice", 5.6),
        DIVERGES("tension=adami layout=jitter", 15),
        DIVERGES("reading=divergence layout=lattice", 3.3),
        DIVERGES("reading=divergence layout=jitter", 4.6),
        DIVERGES("stencil=narrow layout=lattice", 2.9),
        DIVERGES("stencil=narrow layout=jitter", 3.5),

        {"kappa", "tension=morris layout=rings", "it stalls at the error of its sums",
         .value = PMV_BETWEEN(0.008, 0.025), .known_limit = true},
        {"kappa", "tension=adami layout=rings", "the support is not isotropic",
         .value = PMV_NEAR(0.37, 0.05), .known_limit = true},
        {"kappa", "reading=divergence layout=rings", .value = PMV_AT_MOST(0.02), .at = 1. / 32},
        {"kappa", "reading=divergence layout=rings tier=full", .value = PMV_AT_MOST(0.009)},
        {"over-csf", "reading=divergence", "the paper's claim", .value = PMV_AT_MOST(0.25),
         .every_level = true},
        {"over-csf", "reading=literal", "read literally, the paper's method is worse than csf",
         .value = PMV_BETWEEN(1.2, 1.8), .every_level = true, .known_limit = true},

        {"kappa", "tension=fit shape=disc layout=rings", "the particles lie on a circle",
         .value = PMV_AT_MOST(1e-9), .every_level = true, .any_parameters = true},
        {"kappa", "stencil=narrow shape=ellipse layout=rings", .order = PMV_AT_LEAST(1.8),
         .value = PMV_AT_MOST(0.002 * 32 * 32), .power = 2},
        {"kappa", "stencil=wide", .value = PMV_AT_MOST(0.09), .at = 1. / 32},
        {"kappa", "stencil=wide tier=quick", .value = PMV_AT_MOST(0.045)},
        {"kappa", "stencil=wide tier=full", .value = PMV_AT_MOST(0.012)},
        {"kappa", "stencil=wide shape=ellipse", .order = PMV_AT_LEAST(0.7)},
        {"kappa", "stencil=wide shape=disc layout!=rings", .order = PMV_AT_LEAST(0.7)}),
    .picture = {"relative error of the curvature", "shape=ellipse layout=jitter reading!=literal"},
};

static const pmv_experiment sphere = {
    .name = "sphere",
    .about = "The unit sphere, whose curvature is 2, filled with shells or with a lattice. Its "
             "surface particles are those with an empty cone.",
    .vary = PMV_VARY({"tension", .admits = has_curvature}, PMV_EACH("layout", "shells", "lattice"),
                     PMV_EACH("dim", "3")),
    .quick = PMV_NAMES("layout=shells", "stencil=wide"),
    .ladder = {"dx", .quick = {1. / 6, 1. / 9, 1. / 13}, .full = {1. / 8, 1. / 16, 1. / 32}},
    .parameters = {SPACINGS_IN_SUPPORT},
    .measure = estimate_on_sphere,
    .quantities = PMV_QUANTITIES(
        {"kappa", "l2", "The root mean square of the relative error.", .round_off = 1e-9}),
    .expect = PMV_EXPECT(
        {"kappa", "tension=fit layout=shells", "the particles lie on a sphere",
         .value = PMV_AT_MOST(1e-9), .every_level = true},
        {"kappa", "stencil=wide layout=lattice", "as on the ellipse", .value = PMV_AT_MOST(0.09)}),
};

const pmv_study sph_curvature = {
    .name = "sph/curvature",
    .about = "The surface of a drop is found from its particles, and its curvature estimated by "
             "each surface-tension method.",
    .citation = "Zhu, Zhang and Guo 2020, Boundary processing method of symmetric area and surface "
                "tension calculation based on surface particle extraction",
    .experiments = {&extraction, &curvature, &sphere},
};
