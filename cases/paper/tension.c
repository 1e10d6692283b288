#include "cases/paper/paper.h"
#include "cases/sph/drop_curvature.h"
#include "cases/sph/drop_measures.h"
#include "core/sph/surface.h"
#include "harness/film.h"

enum { SIDE = 32, SHOT_EVERY = 8, TURNS = 36, LAST_FRAMES = 20, SWELLING_FRAMES = 50 };

static bool start(pmv_trial *trial, pmv_simulation *simulation) {
    bool soft = !pmv_is(trial, "mode=resolved");
    json_object_update_new(trial->settings,
                           json_pack("{sfsfsfsi}", "radius", SIDE * SPACING / sqrt(M_PI), "c0",
                                     soft ? 0.5 : 2, "step", soft * DROP_FRAME, "turns",
                                     pmv_is(trial, "search=rotating") * TURNS));
    trial->problem = &pmv_problem_square_drop;
    return pmv_trial_starts(trial, SPACING, simulation);
}

/* sum r^4 cos(4 theta) / sum r^4, which is zero for a disc; and the mean of r^2, which follows the
 * area. */
static void shape_of(const pmv_sph *sph, double *squareness, double *size) {
    pmv_vec centre, variance;
    second_moments(sph, &centre, &variance);
    double corners = 0, all = 0;
    for (size_t i = 0; i < sph->count; i++) {
        pmv_vec x = pmv_sph_position(sph, i) - centre, square = x * x;
        corners += square[0] * square[0] - 6 * square[0] * square[1] + square[1] * square[1];
        all += (square[0] + square[1]) * (square[0] + square[1]);
    }
    *squareness = fabs(corners / all);
    *size = variance[0] + variance[1];
}

/* Swelling is the part of the size's travel that is undone again, so steady shrinking has none. */
static void record_history(pmv_trial *trial, const double *squareness, const double *size,
                           int last) {
    double least = squareness[0], rebound = 0, travel = 0;
    for (int frame = 0; frame <= last; frame++) {
        least = fmin(least, squareness[frame]);
        rebound = pmv_worse(rebound, squareness[frame] - least);
    }
    int from = MAX(0, last - SWELLING_FRAMES);
    for (int frame = from; frame < last; frame++)
        travel += fabs(size[frame + 1] - size[frame]);
    pmv_record(trial, "squareness", "%", 100 * squareness[last] / squareness[0]);
    pmv_record(trial, "late-change", "%",
               100 * fabs(squareness[last] - squareness[MAX(0, last - LAST_FRAMES)]) /
                   squareness[0]);
    pmv_record(trial, "rebound", "%", 100 * rebound / squareness[0]);
    pmv_record(trial, "swelling", "%",
               100 * (travel - fabs(size[last] - size[from])) / (2 * size[0]));
}

static void round_off_square(pmv_trial *trial) {
    g_auto(pmv_simulation) simulation = {0};
    if (!start(trial, &simulation))
        return;
    const pmv_sph *sph = simulation.sph;
    int frames = (int)ceil(pmv_number(trial, "share") * DROP_FRAMES), frame = 0;
    double squareness[DROP_FRAMES + 1] = {0}, size[DROP_FRAMES + 1] = {0}, roughness = NAN;
    for (; frame <= frames && !pmv_simulation_run_to(&simulation, frame * DROP_FRAME).cause;
         frame++) {
        if (frame == 0)
            simulation.sph->clock = (pmv_clock){0};
        if (trial->timed)
            continue;
        shape_of(sph, &squareness[frame], &size[frame]);
        roughness = out_of_round(sph);
        if (frame % SHOT_EVERY == 0)
            film_speeds(trial, sph, frame, sph->scene.speed);
    }
    pmv_record(trial, "time", "s", pmv_clock_total(&sph->clock));
    pmv_record(trial, "frames-left", "count", frames + 1 - frame);
    pmv_record(trial, "steps", "count", (double)sph->steps);
    pmv_record(trial, "out-of-round", "%", 100 * roughness);
    record_history(trial, squareness, size, MAX(0, frame - 1));
}

static void show_surface(pmv_trial *trial) {
    g_auto(pmv_simulation) simulation = {0};
    if (!start(trial, &simulation))
        return;
    const pmv_sph *sph = simulation.sph;
    double *colour = g_new0(double, sph->count), found = 0;
    for (int frame = 0; frame <= pmv_number(trial, "share") * DROP_FRAMES &&
                        pmv_survived(trial, pmv_simulation_run_to(&simulation, frame * DROP_FRAME));
         frame += SHOT_EVERY) {
        pmv_surface surface = pmv_surface_find(
            sph, &sph->smoothing, pmv_is(trial, "search=rotating") ? TURNS : PMV_EXACT_SEARCH);
        found = 0;
        for (size_t i = 0; i < sph->count; i++)
            found += colour[i] = surface.exposed[i];
        g_autofree char *title = g_strdup_printf("frame %d", frame);
        pmv_film_frame(trial, title, sph, colour);
        pmv_surface_release(&surface);
    }
    g_free(colour);
    pmv_record(trial, "surface", "count", found);
}

static bool can_search(const pmv_trial *variant) {
    return pmv_is(variant, "search=exact") || pmv_is(variant, "reading=divergence");
}

#define DROP "scheme=mueller alpha=0 rho0=1000 nu=0.004 sigma=0.5 ramp=0"

static const pmv_experiment droplet = {
    .name = "droplet",
    .about = "A square of 1024 particles, for 200 frames of 0.02 s. The paper's search turns a "
             "quarter circle, here in 36 steps; the exact one finds the widest gap.",
    .presets = DROP,
    .vary = PMV_VARY(PMV_EVERY("tension"), PMV_EACH("search", "exact", "rotating"),
                     PMV_EACH("mode", MODES)),
    .admits = can_search,
    .quick = PMV_NAMES("tension!=morris|adami stencil!=wide"),
    .full = PMV_NAMES("stencil!=wide"),
    .ladder = {"dx", .quick = {SPACING}},
    .parameters = {SHARE},
    .measure = round_off_square,
    .quantities = PMV_QUANTITIES(
        SECONDS, FIGURE("frames-left", "count", "Those that the run had left when it blew up."),
        FIGURE("steps", "count", "In the whole run."),
        FIGURE("out-of-round", "%",
               "The scatter of the surface particles' distances from the centre, at the end."),
        FIGURE("squareness", "%", "What is left of the square's fourth harmonic."),
        FIGURE("late-change", "%", "The change of the squareness in the last 20 frames."),
        FIGURE("rebound", "%", "The most that the squareness ever grows back."),
        FIGURE("swelling", "%",
               "The change of the area that is undone again, in the last 50 frames.")),
    .picture = {"speed/sqrt(sigma/(rho R))", "search=exact reading!=literal", .film_for = "mode"},
};

static const pmv_experiment extraction = {
    .name = "surface",
    .about = "The surface particles of the paper's own droplet, as published, by each search.",
    .presets = DROP " tension=surface-particle",
    .vary = PMV_VARY(PMV_EACH("search", "exact", "rotating")),
    .ladder = {"dx", .quick = {SPACING}},
    .parameters = {SHARE},
    .measure = show_surface,
    .quantities = PMV_QUANTITIES(FIGURE("surface", "count", "The surface particles at the end.")),
    .picture = {.label = "surface (1) or bulk (0)"},
};

static const pmv_experiment curvature = {
    .name = "curvature",
    .about = "The curvature of discs of about 1024 jittered particles, as in sph/curvature.",
    .vary = PMV_VARY({"tension", .admits = has_curvature}, PMV_EACH("shape", "disc"),
                     PMV_EACH("layout", "jitter")),
    .ladder = {"dx", .quick = {1. / 18}},
    .presets = "k=3",
    .measure = estimate_curvature,
    .quantities =
        PMV_QUANTITIES({"kappa", "l2", .about = "The root mean square of the relative error."}),
};

const pmv_study paper_tension = {
    .name = "paper/tension",
    .about = "The paper's square droplet, as published with one step in a frame, and resolved with "
             "four times the sound speed.",
    .citation = CITATION,
    .experiments = {&droplet, &extraction, &curvature},
};
