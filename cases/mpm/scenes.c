#include "cases/conservation.h"
#include "cases/mpm/solid_measures.h"
#include "harness/film.h"

enum { SHOTS = 16 };

/* With the energy of height, and that of APIC's C. */
static double total_energy(pmv_mpm *mpm) {
    int dim = mpm->scene.dim;
    double energy = kinetic_energy(mpm) + pmv_mpm_strain(mpm, NULL, NULL);
    for (size_t p = 0; p < mpm->count; p++) {
        pmv_matrix C = pmv_matrix_at(dim, mpm->C, p);
        for (int i = 0; i < dim; i++)
            for (int j = 0; j < dim; j++)
                energy += mpm->m[p] * C.at[i][j] * C.at[i][j] / 2 *
                          affine_inertia(mpm->scene.spline, mpm->x[j][p], mpm->scene.h);
        energy -= mpm->m[p] * mpm->scene.gravity[1] * mpm->x[1][p];
    }
    return energy;
}

static double deepest(const pmv_solid_run *run) {
    double depth = 0;
    for (const pmv_obstacle *o = run->solid.obstacles;
         o < run->solid.obstacles + run->solid.obstacle_count; o++)
        for (size_t p = 0; p < run->mpm->count; p++)
            depth = pmv_worse(depth, pmv_dot(pmv_vec_of(o->point) -
                                                 pmv_vec_at(run->mpm->scene.dim, run->mpm->x, p),
                                             pmv_vec_of(o->normal)));
    return depth / run->solid.h;
}

/* Snow is coloured by how it has yielded, from loosened to packed, and other bodies by their place.
 */
static void film(pmv_trial *trial, const pmv_solid_run *run) {
    const pmv_mpm *mpm = run->mpm;
    double *colour = g_new(double, mpm->count);
    for (size_t p = 0; p < mpm->count && trial->painting; p++) {
        size_t body = pmv_mpm_body_of(mpm, mpm->id[p]);
        const pmv_material *material = pmv_material_of(&mpm->scene.bodies[body].substance);
        colour[p] = material && material->yield
                        ? CLAMP(0.4 + 1.5 * (1 - pmv_plastic_volume(mpm, p)), 0, 0.8)
                        : body == 0;
    }
    g_autofree char *title = g_strdup_printf("t = %.3g", mpm->time);
    pmv_film_solid(trial, title, run, colour);
    g_free(colour);
}

static void play(pmv_trial *trial) {
    g_auto(pmv_solid_run) run = {0};
    if (!pmv_trial_starts_solid(trial, trial->h, &run))
        return;
    pmv_mpm *mpm = run.mpm;
    long steps =
        pmv_steps_in(run.end / SHOTS, run.step * (pmv_is(trial, "integrator=explicit") ? 1 : 5));
    double first = total_energy(mpm), motion = kinetic_energy(mpm), gain = 0, depth = 0;
    pmv_vec thrown, left;
    velocity_of_body(mpm, 0, &thrown);
    changes worst;
    start_watching_solid(mpm, &run.solid.cloud, &worst);
    film(trial, &run);
    for (int shot = 1; shot <= SHOTS; shot++) {
        if (!pmv_survived(trial, pmv_solid_advance(&run, run.end / (double)(SHOTS * steps), steps)))
            return;
        watch_solid(mpm, &worst);
        gain = pmv_worse(gain, (total_energy(mpm) - first) / motion);
        depth = pmv_worse(depth, deepest(&run));
        film(trial, &run);
    }
    velocity_of_body(mpm, 0, &left);
    record_changes(trial, &worst);
    pmv_record(trial, "gain", "max", gain);
    pmv_record(trial, "depth", "max", depth);
    pmv_record(trial, "onward", "ratio", pmv_dot(left, thrown) / pmv_dot(thrown, thrown));
}

#define SCENE                                                                                      \
    .vary = PMV_VARY(PMV_EVERY("integrator"), DIMENSIONS),                                         \
    .quick = PMV_NAMES("integrator=explicit dim=2"), .measure = play
#define GAIN                                                                                       \
    {                                                                                              \
        "gain", "max", "The most that the whole energy grew, over the first kinetic energy.",      \
            .not_an_error = true                                                                   \
    }
#define ONWARD                                                                                     \
    {                                                                                              \
        "onward", "ratio", "What the first body has left of its first velocity, along that.",      \
            .not_an_error = true                                                                   \
    }
#define DEPTH                                                                                      \
    { "depth", "max", "Of a particle in a wall, in cells.", .not_an_error = true }
#define NO_GAIN                                                                                    \
    { "gain", NULL, "nothing feeds it", .value = PMV_AT_MOST(0.01), .every_level = true }
#define SNOW_FIGURES                                                                               \
    .quantities = PMV_QUANTITIES(GAIN, DEPTH, ONWARD),                                             \
    .expect =                                                                                      \
        PMV_EXPECT(NO_GAIN,                                                                        \
                   {"depth", NULL,                                                                 \
                    "half a cell in, every node that it reads but the lightest is in the wall",    \
                    EXACTLY(0.5)},                                                                 \
                   {"onward", NULL,                                                                \
                    "snow yields at a strain of 0.025, so it gives back about 0.025 c, where "     \
                    "packing may treble c",                                                        \
                    .value = PMV_BETWEEN(-0.3, 0.1), .every_level = true}),                        \
    .picture = {"packing of snow", "dim=2"}

static const pmv_experiment balls = {
    .name = "balls",
    .about = "Two materials meet on one grid, and part again. Implicit integrators take five times "
             "the explicit step, here and below.",
    .problem = &pmv_problem_colliding_balls,
    SCENE,
    .ladder = {"h", .quick = {1. / 24}},
    .quantities = PMV_QUANTITIES(CONSERVED_QUANTITIES, GAIN, ONWARD),
    .expect =
        PMV_EXPECT({"momentum|mass|centre", TO_ROUND_OFF},
                   {"angular-momentum", "integrator=explicit", TO_ROUND_OFF}, NO_GAIN,
                   {"onward", NULL,
                    "it would be 0.1 if they stuck, and -0.8 if they met head on and lost nothing",
                    .value = PMV_BETWEEN(-0.8, 0)}),
    .picture = {"1: neo-hookean", "dim=2"},
};

static const pmv_experiment snowball = {
    .name = "snowball",
    .about = "Snow packs where it hits, and breaks where it is pulled.",
    .problem = &pmv_problem_snowball,
    SCENE,
    .full = PMV_NAMES("dim=2", "integrator=explicit"),
    .ladder = {"h", .quick = {1. / 48}},
    SNOW_FIGURES,
};

static const pmv_experiment dropped = {
    .name = "mesh-on-snow",
    .about = "Lagrangian forces and material points share a grid.",
    .problem = &pmv_problem_mesh_on_snow,
    SCENE,
    .full = PMV_NAMES("dim=2", "integrator=explicit"),
    .ladder = {"h", .quick = {1. / 32}},
    SNOW_FIGURES,
};

const pmv_study mpm_scenes = {
    .name = "mpm/scenes",
    .about = "The method at work, where there is no exact solution. Energy must not grow, walls "
             "must hold, and bodies must stop or rebound.",
    .citation = PMV_COURSE,
    .experiments = {&balls, &snowball, &dropped},
    .formula =
        "E(t) \\le E(0), \\quad \\text{and for free bodies } \\frac{d}{dt} \\sum m \\mathbf{v} = 0",
};
