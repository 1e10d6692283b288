#include "cases/sph/flow_measures.h"

#include <gsl/gsl_fit.h>

/* Of the pressure with depth, over rho0 g. */
static double slope_of(const pmv_sph *sph) {
    double slope, unused[5];
    gsl_fit_linear(sph->x[1], 1, sph->p, 1, sph->count, unused, &slope, unused + 1, unused + 2,
                   unused + 3, unused + 4);
    return slope / (sph->scene.rho0 * sph->scene.gravity[1]);
}

/* The fluid's own forces cancel, so what is left is the wall's. */
static double force_error(const pmv_sph *sph) {
    pmv_vec net = {0};
    double mass = 0;
    for (size_t i = 0; i < sph->count; i++) {
        net += sph->m[i] * (pmv_vec_at(sph->scene.dim, sph->acceleration, i) + sph->gravity);
        mass += sph->m[i];
    }
    return pmv_norm(net) / (mass * pmv_norm(sph->gravity));
}

static void rest(pmv_trial *trial) {
    enum { LOOKS = 40 };
    g_auto(pmv_simulation) simulation = {0};
    if (!pmv_trial_starts(trial, trial->h, &simulation))
        return;
    const pmv_sph *sph = simulation.sph;
    double slope = 0, force = 0, leaked = 0, lasting = 0;
    pmv_trial unpainted = *trial;
    unpainted.painting = false;
    for (int look = 1; look <= LOOKS; look++) {
        if (!pmv_survived(trial, pmv_simulation_run_to(
                                     &simulation, simulation.end * (LOOKS + look) / (2 * LOOKS))))
            return;
        leaked = fmax(leaked, (double)pmv_sph_leaked(sph));
        slope += slope_of(sph) / LOOKS;
        if (pmv_is(trial, "wall=symmetric"))
            lasting += compare_with_exact(&unpainted, &simulation, "p", false).p / LOOKS;
        force += force_error(sph) * force_error(sph) / LOOKS;
    }
    pmv_record(trial, "p", "l2", compare_with_exact(trial, &simulation, "p", false).p);
    pmv_record(trial, "p-mean", "l2", lasting);
    pmv_record(trial, "speed", "max", sph->fastest / simulation.flow.speed);
    pmv_record(trial, "leaked", "count", leaked);
    pmv_record(trial, "force", "rms", sqrt(force));
    pmv_record(trial, "slope", "ratio", slope);
}

static const pmv_axis TANKS[] = {PMV_EVERY("wall"),
                                 PMV_EVERY("scheme"),
                                 PMV_EACH("geometry", "box", "tilted", "bowl", "sawtooth"),
                                 {0}};

static const pmv_quantity QUANTITIES[] = {
    {"p", "l2", .about = "The pressure against the compressible equilibrium of Tait's law."},
    {"p-mean", "l2",
     "The same on average over the second half of the run, where the water keeps bouncing and one "
     "instant is a matter of chance.",
     .where = "scheme=wcsph wall=symmetric"},
    {"speed", "max", .about = "The greatest speed, over sqrt(g depth)."},
    {"leaked", "count", "The most particles that are in the solid at one time.",
     .not_an_error = true},
    {"slope", "ratio",
     "The slope of the pressure with depth, over rho0 g, on average over the second half of the "
     "run.",
     "scheme=mueller wall!=shepard", .not_an_error = true},
    {0},
};

#define WITH_PRESSURE " wall=static-ghost|dynamic-ghost|integral"

/* Each wall with the density that suits it. */
#define IN_THE_BOX                                                                                 \
    "geometry=box viscosity=artificial density=diffused wall!=none",                               \
        "geometry=box viscosity=artificial density=summed wall=none|shepard|symmetric"
#define EVERYWHERE                                                                                 \
    IN_THE_BOX, "scheme=corrected|mueller wall!=shepard",                                          \
        "viscosity=artificial density=summed wall!=shepard",                                       \
        "viscosity=artificial density=diffused wall!=none", "viscosity=artificial" WITH_PRESSURE

static const pmv_expectation IN_EVERY_TANK[] = {
    {"leaked", "wall!=static-ghost|boundary-force|dynamic-ghost scheme!=corrected",
     "it turns particles back", .value = PMV_AT_MOST(0), .every_level = true,
     .any_parameters = true},
    {"leaked", "wall=integral scheme=corrected", "it turns particles back", .value = PMV_AT_MOST(0),
     .every_level = true, .any_parameters = true},
    {"p|speed|leaked", "scheme=corrected wall=none|boundary-force",
     "renormalised gradients need a pressure at the wall", .unstable = true},
    {0},
};

#define GAPS_BLOW_UP                                                                               \
    "p|speed|leaked", "scheme=corrected wall=dynamic-ghost geometry=tilted",                       \
        "images double the gaps between the lattice and an oblique wall", .unstable = true

static const pmv_experiment equilibrium = {
    .name = "equilibrium",
    .chaotic = "density=summed",
    .about = "The water starts in equilibrium, on a lattice without the points within 0.3 dx of "
             "the wall, and is left for two seconds. This shows whether a wall keeps an "
             "equilibrium; it has no order.",
    .problem = &pmv_problem_hydrostatic,
    .vary = TANKS,
    .admits = pmv_methods_agree,
    .quick = PMV_NAMES("scheme=corrected wall=integral", "geometry=box scheme=corrected",
                       "geometry=box scheme=mueller" WITH_PRESSURE, IN_THE_BOX),
    .full = PMV_NAMES(EVERYWHERE),
    .ladder = {"dx", .quick = {0.1, 0.05}, .full = {0.1, 0.05, 0.025}},
    .measure = rest,
    .quantities = QUANTITIES,
    .shared = IN_EVERY_TANK,
    .expect = PMV_EXPECT(
        {"p|speed", "scheme=corrected wall=integral|static-ghost",
         "the gradient of a linear pressure is exact", .value = PMV_AT_MOST(1e-4)},
        {"p|speed", "scheme=corrected wall=dynamic-ghost geometry=box",
         "the gradient of a linear pressure is exact", .value = PMV_AT_MOST(1e-4)},
        {GAPS_BLOW_UP},
        {"p", "scheme=wcsph viscosity=artificial density!=summed geometry=box" WITH_PRESSURE,
         .value = PMV_AT_MOST(1e-2)},
        {"p",
         "scheme=wcsph viscosity=artificial density!=summed geometry=box tier=full" WITH_PRESSURE,
         .order = PMV_AT_LEAST(0.5)},
        {"p-mean", "scheme=wcsph viscosity=artificial wall=symmetric geometry=box",
         "the wall has no pressure, and the water is held up by reflection alone",
         .value = PMV_BETWEEN(0.1, 0.5), .known_limit = true},
        {"p", "wall=shepard geometry=box",
         "the pressure does not answer to compression, and stays as it began",
         .value = PMV_BETWEEN(0.3, 2), .known_limit = true},
        {"slope", "geometry=box" WITH_PRESSURE, "the mean of two pressures gives half the gradient",
         .value = PMV_NEAR(2.04, 0.2), .known_limit = true}),
    .picture = {"error of p, over rho0 g depth", "scheme=corrected wall=integral", 1},
};

static const pmv_experiment settling = {
    .name = "settling",
    .chaotic = "density=summed",
    .about = "The water starts at a uniform density. Gravity rises smoothly for two seconds, and "
             "the water has two more to settle.",
    .problem = &pmv_problem_hydrostatic,
    .presets = "start=uniform time=4",
    .vary = TANKS,
    .admits = pmv_methods_agree,
    .quick = PMV_NAMES("geometry=box scheme=corrected wall=integral", IN_THE_BOX),
    .full = PMV_NAMES(EVERYWHERE),
    .ladder = {"dx", .quick = {0.1, 0.05}, .full = {0.1, 0.05, 0.025}},
    .measure = rest,
    .quantities = QUANTITIES,
    .shared = IN_EVERY_TANK,
    .expect = PMV_EXPECT(
        {"p", "scheme=corrected wall=integral|static-ghost",
         "the level is known to a share of the compression, 0.5% of the depth",
         .value = PMV_AT_MOST(1e-3)},
        {"p", "scheme=wcsph viscosity=artificial density!=summed geometry=box" WITH_PRESSURE,
         .value = PMV_AT_MOST(1e-2)},
        {GAPS_BLOW_UP}),
};

static const pmv_experiment walls = {
    .name = "walls",
    .about = "The equilibrium under wcsph alone, each wall with the density that suits it.",
    .problem = &pmv_problem_hydrostatic,
    .presets = "scheme=wcsph",
    .vary = PMV_VARY(PMV_EVERY("wall"), PMV_EACH("geometry", "box", "tilted", "bowl", "sawtooth")),
    .quick = PMV_NAMES("geometry=box"),
    .ladder = {"dx", .quick = {0.05}, .full = {0.05, 0.025}},
    .measure = rest,
    .quantities = PMV_QUANTITIES(
        {"p", "l2", .about = "The pressure against the compressible equilibrium of Tait's law."},
        {"force", "rms",
         .about =
             "The force on the wall against the water's weight, over the second half of the run."}),
    .expect = PMV_EXPECT(
        {"force", "geometry=box" WITH_PRESSURE, "the water is at rest", .value = PMV_AT_MOST(0.02)},
        {"force", "wall=symmetric|shepard", "it has no force: particles bounce off it",
         .value = PMV_NEAR(1, 1e-9), .known_limit = true},
        {"p", "geometry=box", PMV_MINIMUM_IS(0.6)}),
    .picture = {"error of p, over rho0 g depth", "geometry=box"},
};

static const pmv_experiment in_3d = {
    .name = "3d",
    .about = "The equilibrium in a box as broad as it is wide, the same box tilted, and a "
             "spherical bowl.",
    .problem = &pmv_problem_hydrostatic,
    .presets = "time=0.5",
    .vary = PMV_VARY(PMV_EVERY("wall"), PMV_EVERY("scheme"),
                     PMV_EACH("geometry", "box", "tilted", "bowl"), PMV_EACH("dim", "3")),
    .admits = pmv_methods_agree,
    .quick = PMV_NAMES("scheme=corrected wall=integral geometry=bowl",
                       "scheme=corrected wall=static-ghost|dynamic-ghost geometry=box"),
    .full = PMV_NAMES("scheme=corrected wall=integral|static-ghost",
                      "scheme=corrected geometry=box", IN_THE_BOX),
    .ladder = {"dx", .quick = {0.1}, .full = {0.1, 0.05}},
    .measure = rest,
    .quantities = QUANTITIES,
    .shared = IN_EVERY_TANK,
    .expect =
        PMV_EXPECT({"p|speed", "scheme=corrected wall=integral", "1e-4 at dx = 0.05",
                    .value = PMV_AT_MOST(1e-4 * 400), .power = 2},
                   {"p|speed", "scheme=corrected wall=static-ghost|dynamic-ghost geometry=box",
                    "1e-4 at dx = 0.05", .value = PMV_AT_MOST(1e-4 * 400), .power = 2}),
};

const pmv_study sph_hydrostatic = {
    .name = "sph/hydrostatic",
    .about = "Still water in a tank keeps its pressure and stays still.",
    .citation = "Adami, Hu and Adams 2012, A generalized wall boundary condition for smoothed "
                "particle hydrodynamics",
    .experiments = {&equilibrium, &settling, &walls, &in_3d},
};
