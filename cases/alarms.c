/* A known limit may rest on a blow-up that the solver detects, so the detection is verified too. */
#include "cases/sph/plain_fluid.h"

#include <string.h>

enum { CULPRIT = 21 };

typedef struct {
    double harmless, harmful;
    const char *words; /* of the alarm */
} harm;

typedef pmv_fault attempt(pmv_trial *trial, int kind, double size);

static void record_alarm(pmv_trial *trial, attempt *run, const harm *harms,
                         const char *const *names) {
    int kind = pmv_which(trial, "harm", names);
    pmv_fault quiet = run(trial, kind, harms[kind].harmless),
              loud = run(trial, kind, harms[kind].harmful);
    pmv_record(trial, "false", "count", quiet.cause != NULL);
    pmv_record(trial, "missed", "count",
               !(loud.cause && strstr(loud.cause, harms[kind].words) && loud.particle == CULPRIT));
}

#define FLUID_HARMS "velocity", "position", "packed", "rarefied", "leap"
enum { VELOCITY, POSITION, PACKED, RAREFIED, LEAP };

static pmv_fault harm_fluid(pmv_trial *trial, int kind, double size) {
    int last = pmv_dim(trial) - 1;
    pmv_sph_scene scene = plain_fluid(pmv_dim(trial), trial->h, 2);
    scene.rho0 = 3;
    pmv_cloud cloud = box_cloud(scene.dim, 1, trial->h);
    pmv_sph *sph = pmv_fluid_of(&scene, &cloud);
    double dt = 0.01;
    if (kind == PACKED || kind == RAREFIED)
        sph->rho[CULPRIT] *= size;
    else
        (kind == POSITION ? sph->x : sph->v)[last][CULPRIT] +=
            size * (kind == LEAP ? scene.support / dt : 1);
    pmv_fault fault = pmv_sph_advance(sph, dt, 0);
    pmv_sph_free(sph);
    pmv_cloud_release(&cloud);
    return fault;
}

static void alarm_fluid(pmv_trial *trial) {
    static const harm HARMS[] = {[VELOCITY] = {1, NAN, "not finite"},
                                 [POSITION] = {1e6, INFINITY, "not finite"},
                                 [PACKED] = {1.99, 2.01, "doubled"},
                                 [RAREFIED] = {0.51, 0.49, "halved"},
                                 [LEAP] = {-0.99, -1.01, "whole support"}};
    record_alarm(trial, harm_fluid, HARMS, PMV_NAMES(FLUID_HARMS));
}

#define SOLID_HARMS                                                                                \
    "velocity", "low", "high", "inverted", "leap", "hardened", "low-mirror", "high-mirror",        \
        "element"
enum { LOW = 1, HIGH, INVERTED, HARDENED = LEAP + 1, LOW_MIRROR, HIGH_MIRROR, ELEMENT };

static pmv_mpm_scene scene_for(const pmv_trial *trial, const pmv_material *material) {
    return (pmv_mpm_scene){
        pmv_dim(trial),
        2 * trial->h,
        pmv_box_about_origin(pmv_dim(trial), 6),
        &pmv_spline_quadratic,
        pmv_with_presets(&pmv_transfer_apic.method),
        &pmv_update_euler,
        .bodies = {{.substance = {pmv_with_presets(&material->method), 50, 0.25}}}};
}

static void harm_particle(pmv_mpm *mpm, size_t p, int kind, double size, double dt) {
    int last = mpm->scene.dim - 1;
    double h = mpm->scene.h, stiffness = 60 * pow(dt / h, 2); /* (lambda + 2 mu) dt^2 / (rho h^2) */
    bool at_end = kind == LOW || kind == HIGH || kind == LOW_MIRROR || kind == HIGH_MIRROR;
    mpm->x[last][p] = at_end ? 6 * size : 4;
    if (kind == VELOCITY || kind == LEAP)
        mpm->v[last][p] = size * (kind == LEAP ? h / dt : 1);
    if (kind == INVERTED)
        mpm->F[last][last][p] = size;
    if (kind == HARDENED) /* by exp(10 (1 - J_P)) */
        mpm->plastic[last][last][p] = 1 - log(size / stiffness) / 10;
}

/* One element, which the size stretches along its last edge. Its first corner is the culprit. */
static pmv_fault harm_element(pmv_trial *trial, double size) {
    int dim = pmv_dim(trial);
    pmv_vec rest[CULPRIT + 4] = {[CULPRIT + 1] = {1}, {0, 1}, {0, 0, dim - 2}};
    const pmv_simplex element = {{CULPRIT, CULPRIT + 1, CULPRIT + 2, CULPRIT + 3}};
    pmv_mpm_scene scene = scene_for(trial, &pmv_material_neo_hookean);
    scene.mesh = (pmv_mesh){CULPRIT + 4, 0, 1, rest, NULL, &element, scene.bodies[0].substance};
    scene.bodies[0] = (pmv_body){0};
    pmv_mpm *mpm = pmv_mpm_create(&scene, CULPRIT + 4);
    for (size_t p = 0; p < mpm->count; p++) {
        mpm->m[p] = mpm->volume[p] = 1;
        pmv_vec_put(dim, mpm->x, p, rest[p]);
    }
    mpm->x[dim - 1][CULPRIT + dim] = size;
    pmv_fault fault = pmv_mpm_advance(mpm, 0.01, 0);
    pmv_mpm_free(mpm);
    return fault;
}

/* The culprit lies alone, so that the grid gives it its own velocity back. Two later particles come
 * to the same harm on either side of it. */
static pmv_fault harm_solid(pmv_trial *trial, int kind, double size) {
    if (kind == ELEMENT)
        return harm_element(trial, size);
    int dim = pmv_dim(trial);
    pmv_cloud cloud = pmv_cloud_ball(dim, 1, trial->h);
    pmv_mpm_scene scene =
        scene_for(trial, kind == HARDENED ? &pmv_material_snow : &pmv_material_neo_hookean);
    scene.ends[dim - 1][kind == LOW || kind == HIGH_MIRROR] = PMV_MIRROR;
    pmv_mpm *mpm = pmv_solid_of(&scene, &cloud);
    for (size_t n = 0; n < 3; n++) {
        mpm->x[0][CULPRIT + n * n] = (const double[]){0, -5, 5}[n];
        harm_particle(mpm, CULPRIT + n * n, kind, size, 0.01);
    }
    pmv_fault fault = pmv_mpm_advance(mpm, 0.01, kind == LEAP || kind == HARDENED);
    pmv_mpm_free(mpm);
    pmv_cloud_release(&cloud);
    return fault;
}

static void alarm_solid(pmv_trial *trial) {
    static const harm HARMS[] = {[VELOCITY] = {1, NAN, "not finite"},
                                 [LOW] = {-1, -1 - 1e-9, "left the grid"},
                                 [HIGH] = {1, 1 + 1e-9, "left the grid"},
                                 [INVERTED] = {0.01, -0.01, "inverted"},
                                 [LEAP] = {-0.99, -1.01, "whole cell"},
                                 [HARDENED] = {1.98, 2.02, "outrun"},
                                 [LOW_MIRROR] = {-1 - 1e-9, -1 - 1e-6, "left the grid"},
                                 [HIGH_MIRROR] = {1 + 1e-9, 1 + 1e-6, "left the grid"},
                                 [ELEMENT] = {0.01, -0.01, "element at it is inverted"}};
    record_alarm(trial, harm_solid, HARMS, PMV_NAMES(SOLID_HARMS));
}

/* A piston moves so far in one step, towards a wall. Both grip a ball, but for a slice between
 * them. */
static pmv_fault crush(pmv_trial *trial, double stroke) {
    int dim = pmv_dim(trial);
    pmv_cloud cloud = pmv_cloud_ball(dim, 1, trial->h);
    const pmv_primitive floor = {.normal = {0, 1}}, lid = {.normal = {0, -1}};
    const pmv_rigid_motion wall = {{pmv_probe_primitive, &floor}, .origin = {0, -0.2}},
                           piston = {{pmv_probe_primitive, &lid}, .origin = {0, 0.2}, {0, -stroke}};
    const pmv_collider colliders[] = {{{pmv_probe_rigid, &wall}, .sticky = true},
                                      {{pmv_probe_rigid, &piston}, .sticky = true},
                                      {.sticky = false}};
    pmv_mpm_scene scene = scene_for(trial, &pmv_material_neo_hookean);
    scene.integrator = pmv_pick(trial, "integrator");
    scene.colliders = colliders;
    pmv_mpm *mpm = pmv_solid_of(&scene, &cloud);
    pmv_fault fault = pmv_mpm_advance(mpm, 1, 1);
    pmv_mpm_free(mpm);
    pmv_cloud_release(&cloud);
    return fault;
}

static void alarm_crushed(pmv_trial *trial) {
    pmv_fault loud = crush(trial, 3);
    pmv_record(trial, "false", "count", crush(trial, 0.05).cause != NULL);
    pmv_record(trial, "missed", "count", !(loud.cause && strstr(loud.cause, "inverted")));
    json_object_set_new(trial->settings, "iterations", json_integer(1));
    loud = crush(trial, 0.05);
    pmv_record(trial, "unsolved", "count", !(loud.cause && strstr(loud.cause, "not converge")));
}

static const pmv_experiment crushed = {
    .name = "crushed",
    .about =
        "A piston moves a little towards a wall in one implicit step, and then right through it. "
        "No step can then keep the material between them upright.",
    .vary = PMV_VARY(PMV_EACH("integrator", "newton", "optimiser"), PMV_EACH("dim", "2", "3")),
    .ladder = {"dx", .quick = {0.25}},
    .measure = alarm_crushed,
    .quantities = PMV_QUANTITIES(
        {"false", "count", .about = "Alarms on the short stroke."},
        {"missed", "count", .about = "One unless the alarm names the cause."},
        {"unsolved", "count",
         .about = "One unless the short stroke is refused with only one iteration."}),
    .expect = PMV_EXPECT({"false|missed|unsolved", .value = PMV_AT_MOST(0)}),
};

#define ALARMS(function, ...)                                                                      \
    &(const pmv_experiment) {                                                                      \
        "alarms", "One particle is put just within a limit, and then just beyond it.",             \
            .vary = PMV_VARY(PMV_EACH("harm", __VA_ARGS__), PMV_EACH("dim", "2", "3")),            \
            .ladder = {"dx", .quick = {0.25}}, .measure = (function),                              \
            .quantities = PMV_QUANTITIES(                                                          \
                {"false", "count", .about = "Alarms within the limit."},                           \
                {"missed", "count",                                                                \
                 .about = "One unless the alarm names the cause and the particle."}),              \
            .expect = PMV_EXPECT({"false|missed", .value = PMV_AT_MOST(0)})                        \
    }

const pmv_study
    sph_alarms =
        {"sph/alarms",
         "The fluid solver stops when a particle's state is no longer sound, and only then.",
         .experiments = {ALARMS(alarm_fluid, FLUID_HARMS)},
         .formula = "\\rho_0/2 \\le \\rho \\le 2\\rho_0, \\quad |\\mathbf{v}|\\, \\Delta t \\le H"},
    mpm_alarms = {
        "mpm/alarms",
        "The solid solver stops when a particle's state is no longer sound, and only then.",
        .experiments = {ALARMS(alarm_solid, SOLID_HARMS), &crushed},
        .formula = "\\det F > 0, \\quad |v_k|\\, \\Delta t \\le h, \\quad (\\lambda + 2\\mu)\\, "
                   "\\Delta t^2 \\le 2\\rho_0 h^2"};
