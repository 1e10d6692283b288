/* A body that starts with kinetic energy alone can never have more. That holds for a leapfrog too,
 * in which each mode's velocity is its first times a cosine. */
#include "cases/mpm/strained_body.h"
#include "cases/sph/plain_fluid.h"
#include "core/sph/scheme.h"

static const double AMPLITUDE = 1e-7; /* of the velocity */
enum { STEPS = 60 };

static double energy_of(const pmv_sph *sph) {
    double energy = 0;
    for (size_t i = 0; i < sph->count; i++)
        energy += sph->m[i] * pow(pmv_norm(pmv_sph_velocity(sph, i)), 2) / 2;
    return energy;
}

/* The most kinetic energy after any step, over the first. It is infinite after an alarm. */
typedef double excursion(pmv_trial *trial, pmv_choice choice);

static void try_ends(pmv_trial *trial, pmv_choice preset, excursion *run) {
    double most = run(trial, preset);
    const pmv_parameter *parameters = preset.method->parameters;
    for (size_t n = 0; n < 2 * pmv_parameter_count(parameters); n++) {
        pmv_choice choice = preset;
        choice.values[n / 2] = n % 2 ? parameters[n / 2].max : parameters[n / 2].min;
        if (!parameters[n / 2].choices)
            most = pmv_worse(most, run(trial, choice));
    }
    pmv_record(trial, "energy", "ratio", most);
}

/* A summed density has no pressure below rho0, so it is put just above. */
static void pressurise(pmv_sph *sph) {
    pmv_sph_find_neighbours(sph, 0);
    pmv_sph_sum_density(sph);
    for (size_t i = 0; i < sph->count; i++)
        sph->m[i] *= (1 + AMPLITUDE) / sph->rho[i];
}

static bool takes_kernel(const pmv_trial *variant) {
    return !pmv_is(variant, "scheme=mueller kernel!=poly6");
}

/* The stride is the step, over the one that the scheme allows. */
static double overstep(pmv_trial *trial, pmv_choice scheme, double stride) {
    int dim = pmv_dim(trial);
    double side = 2 * ceil(1.3 / trial->h);
    pmv_sph_scene scene = plain_fluid(dim, 2 / side, 1 / trial->h);
    scene.scheme = scheme;
    scene.kernel = (const pmv_kernel *)pmv_pick(trial, "kernel").method;
    scene.nu = pmv_is(trial, "fluid=viscous") ? 10 * scene.c0 * scene.support : 0;
    scene.period = pmv_box_about_origin(dim, 1);
    pmv_cloud cloud = box_cloud(dim, 1, scene.lattice.spacing);
    pmv_sph *sph = fluid_within(trial, &scene, NULL, &cloud);
    if (pmv_sums_density(&scheme))
        pressurise(sph);
    stir(sph, AMPLITUDE, trial->random);
    double first = energy_of(sph), most = 0, dt = stride * pmv_sph_step_limit(sph);
    for (int step = 0; step < STEPS && most < 1e6; step++)
        most =
            pmv_sph_advance(sph, dt, 1).cause ? INFINITY : pmv_worse(most, energy_of(sph) / first);
    pmv_sph_free(sph);
    return most;
}

static double stir_fluid(pmv_trial *trial, pmv_choice scheme) {
    return overstep(trial, scheme, 1);
}

static void try_fluid(pmv_trial *trial) {
    pmv_choice scheme = pmv_pick(trial, "scheme");
    try_ends(trial, scheme, stir_fluid);
    double stride = 1;
    while (stride < 100 && overstep(trial, scheme, stride) < 1e6)
        stride *= 1.25;
    pmv_record(trial, "margin", "ratio", stride);
}

#define MOST_ENERGY                                                                                \
    { "energy", "ratio", "The most that is kinetic, over the first.", .not_an_error = true }
#define FRUGAL "a limit is safe, and does not waste most of the work", .value = PMV_BETWEEN(1.25, 5)
#define NEVER_MORE "it starts with no other energy", .value = PMV_AT_MOST(1 + 1e-9)

static const pmv_experiment fluid = {
    .name = "ends",
    .about = "A lattice in a periodic box is stirred gently, and takes the scheme's longest step. "
             "The viscous fluid has nu = 10 H c0.",
    .vary =
        PMV_VARY(PMV_EVERY("scheme"), PMV_EACH("fluid", "inviscid", "viscous"),
                 PMV_EACH("kernel", "wendland", "cubic", "quintic", "poly6", "spiky"), DIMENSIONS),
    .admits = takes_kernel,
    .quick =
        PMV_NAMES("dim=2 kernel=wendland", "scheme=mueller", "dim=2 kernel=quintic fluid=viscous"),
    .ladder = {"1/k", .quick = {1. / 2, 1. / 3}},
    .measure = try_fluid,
    .quantities = PMV_QUANTITIES(
        MOST_ENERGY,
        {"margin", "ratio",
         "The step that blows up with the presets, over the one that the scheme allows.",
         .not_an_error = true, .chaotic = true}),
    .expect = PMV_EXPECT(
        {"energy", "fluid=viscous", NEVER_MORE, .every_level = true},
        {"energy", "scheme=corrected", NEVER_MORE, .every_level = true},
        {"energy", "scheme=wcsph viscosity=artificial", NEVER_MORE, .every_level = true},
        {"energy", "scheme=wcsph density=diffused|summed", NEVER_MORE, .every_level = true},
        {"energy", "scheme=wcsph viscosity=morris density=continuity fluid=inviscid",
         "without any damping, passes=1 gains (w dt)^4/2 a step, and w dt is at most 0.4",
         .value = PMV_AT_MOST(2.2), .every_level = true},
        {"energy", "scheme=mueller dim=2",
         "in a mode, the gradients of poly6 and spiky are up to 10.3 degrees apart, which allows "
         "(1 + sin)/(1 - sin) of that",
         .value = PMV_AT_MOST(1.44), .at = 1. / 2},
        {"energy", "scheme=mueller fluid=inviscid",
         "the transforms of poly6 and spiky differ in sign for short waves, which then grow at any "
         "step",
         .value = PMV_BETWEEN(10, 1e9), .at = 1. / 3, .known_limit = true},
        {"margin", "scheme!=mueller", FRUGAL, .every_level = true},
        {"margin", "fluid=viscous", FRUGAL, .every_level = true}),
};

static double stir_solid(pmv_trial *trial, pmv_choice choice) {
    g_auto(strained_body) body = {0};
    make_strained_body(trial, 0, AMPLITUDE, &body);
    pmv_mpm *mpm = body.mpm;
    *(g_str_equal(choice.method->kind, "transfer") ? &mpm->scene.transfer
                                                   : &mpm->scene.integrator) = choice;
    double first = kinetic_energy(mpm), most = 0;
    for (int step = 0; step < STEPS && isfinite(most); step++)
        most = pmv_mpm_advance(mpm, trial->h, 1).cause
                   ? INFINITY
                   : pmv_worse(most, kinetic_energy(mpm) / first);
    return most;
}

static void try_transfer(pmv_trial *trial) {
    try_ends(trial, pmv_pick(trial, "transfer"), stir_solid);
}

static void try_integrator(pmv_trial *trial) {
    try_ends(trial, pmv_pick(trial, "integrator"), stir_solid);
}

#define STIRRED_BLOCK                                                                              \
    .about =                                                                                       \
        "A free block is stirred gently, and takes steps that the explicit integrator bears.",     \
    .ladder = {"dt", .quick = {0.1}}, .quantities = PMV_QUANTITIES(MOST_ENERGY),                   \
    .expect = PMV_EXPECT({"energy", NULL, NEVER_MORE})

static const pmv_experiment transfer = {.name = "transfer",
                                        .vary = PMV_VARY(PMV_EACH("transfer", "flip")),
                                        .measure = try_transfer,
                                        STIRRED_BLOCK};
static const pmv_experiment integrator = {.name = "integrator",
                                          .vary = PMV_VARY(PMV_EACH("integrator", "semi-implicit")),
                                          .measure = try_integrator,
                                          STIRRED_BLOCK};

#define AT_ITS_ENDS " is put at each end of its range, where the method must still be stable."
#define NO_GAIN "\\sum m |\\mathbf{v}(t)|^2 \\le \\sum m |\\mathbf{v}(0)|^2"

const pmv_study sph_ranges = {"sph/ranges", "Each parameter of the schemes" AT_ITS_ENDS,
                              .experiments = {&fluid}, .formula = NO_GAIN};
const pmv_study mpm_ranges = {"mpm/ranges", "Each parameter of flip and semi-implicit" AT_ITS_ENDS,
                              .experiments = {&transfer, &integrator}, .formula = NO_GAIN};
