/* Timing tables rest on the solvers' clocks. Methods that dawdle show whether time goes to the
 * right phase. Only bounds that hold on any machine, under any load, are judged. */
#include "cases/mpm/solid_measures.h"
#include "cases/sph/plain_fluid.h"
#include "core/sph/scheme.h"
#include "core/sph/wall.h"

enum { PAUSE = 200 }; /* microseconds */

static int slow_phase, pauses;

static void dawdle_in(int phase) {
    if (phase != slow_phase)
        return;
    g_usleep(PAUSE);
    pauses++;
}

typedef pmv_fault advancing(void *solver);

/* The solver has run before, and has been idle since. */
static void audit(pmv_trial *trial, pmv_clock *clock, advancing *advance, void *solver) {
    pmv_survived(trial, advance(solver));
    g_usleep(20UL * PAUSE);
    memset(clock->seconds, 0, sizeof clock->seconds);
    pauses = 0;
    gint64 start = g_get_monotonic_time();
    pmv_survived(trial, advance(solver));
    double elapsed = 1e-6 * (double)(g_get_monotonic_time() - start + 2); /* each is rounded */
    pmv_record(trial, "short", "count",
               pauses == 0 || clock->seconds[slow_phase] < 1e-6 * PAUSE * pauses ||
                   pmv_clock_total(clock) < clock->seconds[slow_phase]);
    pmv_record(trial, "long", "count", pmv_clock_total(clock) > elapsed);
}

static void place(pmv_sph *sph) {
    (void)sph;
    dawdle_in(PMV_SEARCH);
}

static void follow(pmv_sph *sph) {
    (void)sph;
    dawdle_in(PMV_WALLS);
}

static void refresh(pmv_sph *sph, pmv_purpose purpose) {
    (void)purpose;
    follow(sph);
}

static void compress(pmv_sph *sph) {
    (void)sph;
    dawdle_in(PMV_DENSITY);
}

static double complete_density(const pmv_sph *sph, const pmv_pairs *pairs, double sum) {
    (void)sph, (void)pairs;
    dawdle_in(PMV_DENSITY);
    return sum;
}

static void accelerate(pmv_sph *sph) {
    (void)sph;
    dawdle_in(PMV_FORCES);
}

static void pull(pmv_sph *sph) {
    (void)sph;
    dawdle_in(PMV_TENSION);
}

static pmv_fault advance_fluid(void *sph) {
    return pmv_sph_advance(sph, 0.5, 4);
}

#define FLUID_PHASES "search", "walls", "density", "forces", "tension"

/* One particle coasts fast enough to need searches. */
static void clock_fluid(pmv_trial *trial) {
    static const pmv_wall WALL = {
        .place = place, .follow = follow, .refresh = refresh, .complete_density = complete_density};
    static const pmv_tension TENSION = {.pull = pull};
    slow_phase = pmv_which(trial, "phase", PMV_NAMES(FLUID_PHASES));
    pmv_scheme scheme = pmv_scheme_wcsph;
    scheme.accelerate = accelerate;
    scheme.compress = compress;
    pmv_sph_scene scene = plain_fluid(2, trial->h, 3);
    scene.scheme =
        with_value(pmv_with_presets(&scheme.method), "density", 2 * pmv_is(trial, "form=summed"));
    scene.wall.method = &WALL.method;
    scene.tension.method = &TENSION.method;
    pmv_cloud cloud = {.dim = 2};
    pmv_cloud_add(&cloud, (double[3]){0}, 1);
    cloud.points->v[0] = trial->h;
    pmv_sph *sph = fluid_within(trial, &scene, box_walls(2, 20 * trial->h), &cloud);
    audit(trial, &sph->clock, advance_fluid, sph);
    pmv_sph_free(sph);
}

static void increment(int dim, const pmv_tensors *A, pmv_tensors *out) {
    dawdle_in(PMV_PARTICLES);
    pmv_update_euler.increment(dim, A, out);
}

static void probe(const void *shape, const pmv_vec *x, double time, pmv_touch *touch) {
    (void)shape, (void)time;
    if (pmv_norm(*x) < 0.1) /* one node, since nodes are probed in parallel */
        dawdle_in(PMV_GRID);
    *touch = (pmv_touch){.distance = 1};
}

static pmv_fault advance_solid(void *mpm) {
    return pmv_mpm_advance(mpm, 0.01, 4);
}

static void clock_solid(pmv_trial *trial) {
    static const pmv_update UPDATE = {.increment = increment};
    static const pmv_collider COLLIDERS[2] = {{.surface.probe = probe}};
    slow_phase = pmv_is(trial, "phase=grid") ? PMV_GRID : PMV_PARTICLES;
    pmv_mpm_scene scene = plain_scene(trial, trial->h, 2 * trial->h);
    scene.update = &UPDATE;
    scene.colliders = COLLIDERS;
    pmv_cloud cloud = {.dim = scene.dim};
    pmv_cloud_add(&cloud, (double[3]){0}, 1);
    pmv_mpm *mpm = pmv_solid_of(&scene, &cloud);
    audit(trial, &mpm->clock, advance_solid, mpm);
    pmv_mpm_free(mpm);
    pmv_cloud_release(&cloud);
}

#define AUDIT                                                                                      \
    .name = "phases",                                                                              \
    .about = "One particle takes four steps, with methods that pause in one phase.",               \
    .ladder = {"dx", .quick = {1}},                                                                \
    .quantities = PMV_QUANTITIES(                                                                  \
        {"short", "count",                                                                         \
         .about = "One if that phase has less time than its pauses took, or never paused."},       \
        {"long", "count", .about = "One if the phases have more time than the call took."}),       \
    .expect = PMV_EXPECT({"short|long", .value = PMV_AT_MOST(0)})

static const pmv_experiment fluid = {
    .vary = PMV_VARY(PMV_EACH("phase", FLUID_PHASES), PMV_EACH("form", "continuity", "summed")),
    .measure = clock_fluid,
    AUDIT};
static const pmv_experiment solid = {
    .vary = PMV_VARY(PMV_EACH("phase", "transfers", "grid"), PMV_EACH("dim", "2")),
    .measure = clock_solid,
    AUDIT};

#define BOOKED                                                                                     \
    "t_\\text{pauses} \\le t_\\text{phase}, \\quad \\sum t_\\text{phase} \\le t_\\text{call}"

const pmv_study sph_clock = {"sph/clock", "The fluid solver books its time to the right phases.",
                             .experiments = {&fluid}, .formula = BOOKED};
const pmv_study mpm_clock = {"mpm/clock", "The solid solver books its time to the right phases.",
                             .experiments = {&solid}, .formula = BOOKED};
