#include "cases/paper/paper.h"
#include "cases/paper/wall_watch.h"
#include "cases/sph/dam_measures.h"
#include "cases/sph/wall_band.h"
#include "core/sph/wall.h"

const paper_tank paper_tanks[TANKS] = {
    {"straight", "box", {1156, 2809, 5329}, {230, 230, 240}},
    {"circular", "circle", {1550, 3010, 5712}, {170, 160, 120}},
    {"sawtooth", "sawtooth", {1550, 3010, 5712}, {210, 196, 196}},
};

enum { SHOTS = 24 };
static const double SOFT_HEAD = 1.5; /* g a */

static int frames_of(const pmv_trial *trial) {
    for (int n = 0; n < TANKS * COUNTS; n++) {
        const paper_tank *tank = &paper_tanks[n / COUNTS];
        if (g_str_equal(tank->geometry,
                        json_string_value(json_object_get(trial->settings, "geometry"))) &&
            tank->particles[n % COUNTS] == lround(1 / trial->h))
            return (int)ceil(pmv_number(trial, "share") * tank->frames[n % COUNTS]);
    }
    g_error("the paper has no such run");
}

/* The column is as near to a square of side a as the count allows, in a tank 3a long. As published
 * there is one step in a frame, unless the wall itself needs more. Only a very soft fluid survives
 * that, and only under a small head: Tait's law stiffens it to c^2 = 7 p/rho whatever c0 is. */
static bool start(pmv_trial *trial, pmv_simulation *simulation) {
    double particles = round(1 / trial->h), side = round(sqrt(particles)) * SPACING;
    bool soft = pmv_is(trial, "mode=as-published");
    double g = soft ? SOFT_HEAD / side : 9.81;
    json_object_update_new(trial->settings,
                           json_pack("{sfsfsfsfsfsf}", "particles", particles, "width", side,
                                     "length", 3 * side, "lid", 2 * side, "g", g, "c0",
                                     soft ? 1 : 10 * sqrt(g * side)));
    trial->problem = &pmv_problem_dam_break;
    if (!pmv_trial_starts(trial, SPACING, simulation))
        return false;
    const pmv_wall *wall = pmv_wall_of(simulation->sph);
    if (soft)
        simulation->step =
            wall->step_limit ? fmin(DAM_FRAME, wall->step_limit(simulation->sph)) : DAM_FRAME;
    return true;
}

static void observe(pmv_trial *trial, const pmv_sph *sph, int frame, wall_watch *watch) {
    watch_wall(watch, sph);
    film_speeds(trial, sph, frame, sph->scene.speed);
}

/* A run that blows up is a finding: it is recorded with the frames that it had left. */
static void break_dam(pmv_trial *trial) {
    g_auto(pmv_simulation) simulation = {0};
    if (!start(trial, &simulation))
        return;
    const pmv_sph *sph = simulation.sph;
    int frames = frames_of(trial), frame = 0, looks = 0;
    double pairs = 0;
    wall_watch watch = {0};
    for (; frame <= frames && !pmv_simulation_run_to(&simulation, frame * DAM_FRAME).cause;
         frame++) {
        if (frame == 0)
            simulation.sph->clock = (pmv_clock){0};
        if (!trial->timed && frame * SHOTS >= looks * frames) {
            observe(trial, sph, frame, &watch);
            pairs += (double)pmv_count_pairs(sph) / 2;
            looks++;
        }
    }
    pmv_record(trial, "time", "s", pmv_clock_total(&sph->clock));
    pmv_record(trial, "frames", "count", frames);
    pmv_record(trial, "frames-left", "count", frames + 1 - frame);
    pmv_record(trial, "steps", "count", (double)sph->steps);
    pmv_record(trial, "pairs", "count", round(pairs / looks));
    record_watch(trial, &watch);
}

static bool is_stable(pmv_trial *trial, double step) {
    g_auto(pmv_simulation) simulation = {0};
    if (!start(trial, &simulation))
        return false;
    double energy = total_energy(simulation.sph), end = frames_of(trial) * DAM_FRAME;
    while (simulation.sph->time < end)
        if (pmv_sph_advance(simulation.sph, step, 5).cause ||
            !(total_energy(simulation.sph) <= 1.1 * energy))
            return false;
    return true;
}

/* Eight halvings of the range's logarithm leave 2%. */
static void find_longest_step(pmv_trial *trial) {
    double shortest = DAM_FRAME / 40, stable = shortest, unstable = 4 * DAM_FRAME;
    for (int halving = 0; halving < 8; halving++) {
        double step = sqrt(stable * unstable);
        *(is_stable(trial, step) ? &stable : &unstable) = step;
    }
    pmv_record(trial, "longest-step", "ms", stable > shortest ? 1e3 * stable : 0);
}

static void sum_at_rest(pmv_trial *trial) {
    measure_wall_band(trial, trial->h, SUPPORT);
}

static bool is_compared(const pmv_method *wall) {
    return !g_strv_contains(PMV_NAMES("none", "shepard"), wall->name);
}

static const pmv_axis WALLS_AND_MODES[] = {
    {"wall", .admits = is_compared}, PMV_EACH("mode", MODES), {0}};

static const pmv_quantity DAM_FIGURES[] = {
    SECONDS,
    FIGURE("frames", "count", "Of 0.005 s each."),
    FIGURE("frames-left", "count", "Those that the run had left when it blew up."),
    FIGURE("steps", "count", "In the whole run."),
    FIGURE("pairs", "count", "Within H of each other, on average, ghosts included."),
    FIGURE("density-error", "%",
           "The root mean square of rho/rho0 - 1 in the particles next to the wall."),
    FIGURE("gap", "dx",
           "The median distance from the wall to the particles next to it; 0.5 is right."),
    FIGURE("leaked", "count", "The most particles that are in the solid at one time."),
    {0},
};

#define FLUID "scheme=mueller alpha=0 nu=0.02 geometry="
#define DAM_BREAK                                                                                  \
    .vary = WALLS_AND_MODES, .parameters = {SHARE}, .measure = break_dam,                          \
    .quantities = DAM_FIGURES, .picture = {"speed/sqrt(2gh)", .film_for = "mode"}

static const pmv_experiment straight = {
    "straight", "The dam break of table 1, in a box.", .presets = FLUID "box",
    .ladder = {"1/n", .quick = {1. / 1156, 1. / 2809, 1. / 5329}}, DAM_BREAK};
static const pmv_experiment circular = {
    "circular", "The dam break of table 2, in a circle.", .presets = FLUID "circle",
    .ladder = {"1/n", .quick = {1. / 1550, 1. / 3010, 1. / 5712}}, DAM_BREAK};
static const pmv_experiment sawtooth = {
    "sawtooth", "The dam break of table 3, over six teeth.", .presets = FLUID "sawtooth",
    .ladder = {"1/n", .quick = {1. / 1550, 1. / 3010, 1. / 5712}}, DAM_BREAK};

static const pmv_experiment longest_step = {
    .name = "step",
    .about = "The longest step with which the smallest dam break neither blows up nor gains a "
             "tenth of its energy, by bisection.",
    .presets = FLUID "box",
    .vary = WALLS_AND_MODES,
    .ladder = {"1/n", .quick = {1. / 1156}},
    .parameters = {SHARE},
    .measure = find_longest_step,
    .quantities = PMV_QUANTITIES(FIGURE("longest-step", "ms", "Zero if none was found.")),
};

static const pmv_experiment at_rest = {
    .name = "density",
    .about = "The summed density of fitted particles at rest, as in sph/wall-density, with the "
             "paper's kernel and support.",
    .presets = "kernel=poly6",
    .vary =
        PMV_VARY(PMV_EVERY("wall"), PMV_EACH("geometry", "flat", "corner", "circle", "sawtooth")),
    .ladder = {"dx", .quick = {SPACING}},
    .measure = sum_at_rest,
    .quantities =
        PMV_QUANTITIES({"rho", "max", .about = "The relative error within H of the wall."}),
};

const pmv_study paper_walls = {
    .name = "paper/walls",
    .about = "The paper's dam breaks, as published with one step in a frame, and resolved with a "
             "stiff fluid and each wall at its own step.",
    .citation = CITATION,
    .experiments = {&straight, &circular, &sawtooth, &longest_step, &at_rest},
};
