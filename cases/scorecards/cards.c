/* What `pmv try` ranks each kind of method by. */
#include "cases/studies.h"
#include "harness/scorecard/scorecard.h"

#define AT_REST " kernel=wendland layout=fitted field=uniform"
#define DENSITY(shape)                                                                             \
    {                                                                                              \
        "density error, " shape, "sph/wall-density:dx", "geometry=" shape AT_REST, "rho",          \
            .norm = "max"                                                                          \
    }
#define DENSITY_ORDER(shape)                                                                       \
    {                                                                                              \
        "order of the density in 1/k, " shape, "sph/wall-density:k", "geometry=" shape AT_REST,    \
            "rho", "max", .order = true                                                            \
    }
#define TANK(what, shape, quantity, its_norm)                                                      \
    { what ", " shape, "sph/hydrostatic:walls", "geometry=" shape, quantity, .norm = (its_norm) }
#define TANKS(what, quantity, norm)                                                                \
    TANK(what, "box", quantity, norm), TANK(what, "tilted", quantity, norm),                       \
        TANK(what, "bowl", quantity, norm), TANK(what, "sawtooth", quantity, norm)
#define SIX(row)                                                                                   \
    row("flat"), row("tilted"), row("corner"), row("circle"), row("sawtooth"), row("channel")

static const pmv_criterion OF_WALLS[] = {
    SIX(DENSITY),
    {"density error, jittered", "sph/wall-density:dx",
     "geometry=flat kernel=wendland layout=jittered field=uniform", "rho", "l2", .spread = true},
    {"density error, your tank", "try/own-tank:density", NULL, "rho", .norm = "max"},
    SIX(DENSITY_ORDER),
    TANKS("still pressure", "p", "l2"),
    TANKS("force on the wall", "force", "rms"),
    {"no-slip velocity", "sph/poiseuille:start-up", "viscosity=morris density=diffused", "velocity",
     .norm = "l2"},
    {"momentum along the wall", "sph/conformance:wall", "dim=2", "momentum", .norm = "sum"},
    {"energy, dam break", "sph/dam-break:walls", "geometry=box", "energy", .norm = "max"},
    {"leaks, dam break", "sph/dam-break:walls", "geometry=box", "leaked", .norm = "share"},
    {"leaks, sawtooth", "sph/dam-break:walls", "geometry=sawtooth", "leaked", .norm = "share"},
    {"energy, your tank", "try/own-tank:dam-break", NULL, "energy", .norm = "max"},
    {"leaks, your tank", "try/own-tank:dam-break", NULL, "leaked", .norm = "share"},
    {"time in s", "try/cost:wall", NULL, "time", .norm = "s"},
    {0},
};

#define CURVATURE(shape, layout)                                                                   \
    {                                                                                              \
        "curvature, " shape ", " layout, "sph/curvature:curvature",                                \
            "shape=" shape " layout=" layout, "kappa", "l2", .spread = true                        \
    }
#define CURVATURE_ORDER(layout)                                                                    \
    {                                                                                              \
        "order of the curvature, ellipse, " layout, "sph/curvature:curvature",                     \
            "shape=ellipse layout=" layout, "kappa", "l2", .order = true                           \
    }

static const pmv_criterion OF_TENSIONS[] = {
    CURVATURE("disc", "rings"),
    CURVATURE("disc", "jitter"),
    CURVATURE("ellipse", "rings"),
    CURVATURE("ellipse", "jitter"),
    CURVATURE_ORDER("rings"),
    CURVATURE_ORDER("jitter"),
    {"Laplace pressure, disc", "sph/static-drop:disc", NULL, "p", .norm = "relative"},
    {"spurious speed, disc", "sph/static-drop:disc", NULL, "speed", .norm = "max"},
    {"out of round, square", "sph/square-drop:rounding", NULL, "out-of-round", .norm = "rms"},
    {"period, oscillating drop", "sph/oscillating-drop:swing", NULL, "period", .norm = "relative"},
    {"momentum", "sph/conformance:tension", "dim=2", "momentum", .norm = "sum"},
    {"time in s", "try/cost:tension", NULL, "time", .norm = "s"},
    {0},
};

#define SUMS(layout, dim)                                                                          \
    {"sum of W, " layout ", " dim "D", "sph/kernel-unity:" layout, "dim=" dim, "unity",            \
     .norm = "l2"},                                                                                \
        {"order of the sum in 1/k, " layout ", " dim "D",                                          \
         "sph/kernel-unity:" layout,                                                               \
         "dim=" dim,                                                                               \
         "unity",                                                                                  \
         "l2",                                                                                     \
         .order = true},                                                                           \
    {                                                                                              \
        "gradient, " layout ", " dim "D", "sph/kernel-unity:" layout, "dim=" dim, "gradient",      \
            .norm = "l2"                                                                           \
    }

static const pmv_criterion OF_KERNELS[] = {
    SUMS("lattice", "2"),
    SUMS("lattice", "3"),
    SUMS("jittered", "2"),
    {"Taylor-Green velocity", "try/cost:kernel", NULL, "velocity", .norm = "l2"},
    {"time in s", "try/cost:kernel", NULL, "time", .norm = "s"},
    {0},
};

static const pmv_criterion OF_MATERIALS[] = {
    {"ringing bar", "try/cost:material", NULL, "displacement", .norm = "l2"},
    {"order of the bar in h", "try/cost:material", NULL, "displacement", "l2", .order = true},
    {"time in s", "try/cost:material", NULL, "time", .norm = "s"},
    {0},
};

const pmv_scorecard scorecards[] = {
    {"wall", OF_WALLS, "wall=shepard",
     "shepard is not ranked, since its density does not answer to compression.", "try/cost:wall",
     "p", "error of the still pressure", .run_cost = TANK("still water", "box", "p", "l2")},
    {"tension", OF_TENSIONS, .cost = "try/cost:tension", "p", "error of Laplace's pressure",
     .run_cost = {"the static drop", "sph/static-drop:disc", NULL, "p", .norm = "relative"}},
    {"kernel", OF_KERNELS, .cost = "try/cost:kernel", "velocity",
     "error of Taylor-Green's velocity"},
    {"material", OF_MATERIALS, .cost = "try/cost:material", "displacement",
     "error of the bar's displacement"},
    {0},
};
