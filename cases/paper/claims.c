/* Each claim has one test. A figure that is missing, or an interval that holds the threshold,
 * leaves it inconclusive. */
#include "cases/paper/paper.h"

/* The lower, the worse; a claim of several parts is as good as its worst. */
typedef enum { NOT_REPRODUCED, INCONCLUSIVE, REPRODUCED } finding;

typedef struct {
    const json_t *document;
    const char *mode;
    GString *figure;
} hearing;

static const char *const WALLS[] = {PAPER_WALLS}; /* the rivals, then the paper's own */

static finding below(pmv_estimate e, double threshold) {
    return e.high < threshold ? REPRODUCED : e.low > threshold ? NOT_REPRODUCED : INCONCLUSIVE;
}

/* For figures that are the same in every run, the interval is a stated share either way. */
static finding surely_below(double value, double threshold, double share) {
    return below((pmv_estimate){value, value * (1 - share), value * (1 + share)}, threshold);
}

static finding worse(finding a, finding b) {
    return a < b ? a : b;
}

static void say(hearing *h, const char *name, pmv_estimate e) {
    g_autofree char *text = pmv_estimate_text(e);
    g_string_append_printf(h->figure, "%s%s %s", h->figure->len ? "; " : "", name, text);
}

static double said(hearing *h, const char *name, double value) {
    say(h, name, (pmv_estimate){value, NAN, NAN});
    return value;
}

static finding removes_error(hearing *h) {
    finding all = REPRODUCED;
    for (const char *const *geometry = PMV_NAMES("flat", "corner", "circle", "sawtooth"); *geometry;
         geometry++) {
        double left =
            paper_figure(h->document, "density", "rho", 0, "wall=symmetric geometry=%s",
                         *geometry) /
            paper_figure(h->document, "density", "rho", 0, "wall=none geometry=%s", *geometry);
        all = worse(all, surely_below(said(h, *geometry, left), 0.1, 0));
    }
    return all;
}

/* Round by round, the mean of own - rival over the cells that both have; of the logarithms if
 * `ratio`. */
typedef struct {
    timings sum;
    int cells;
} contrast;

static void add_contrast(contrast *c, const timings *own, const timings *rival, bool ratio) {
    if (own->count == 0 || own->count != rival->count)
        return;
    c->sum.count = own->count;
    c->cells++;
    for (size_t r = 0; r < own->count; r++)
        c->sum.seconds[r] +=
            ratio ? log(own->seconds[r] / rival->seconds[r]) : own->seconds[r] - rival->seconds[r];
}

static pmv_estimate estimate_of(contrast *c, bool ratio) {
    for (size_t r = 0; r < c->sum.count; r++)
        c->sum.seconds[r] =
            ratio ? exp(c->sum.seconds[r] / c->cells) : c->sum.seconds[r] / c->cells;
    return pmv_median(c->sum.count, c->sum.seconds);
}

/* `ratio` compares the times in all nine cells, and otherwise the growth in the three tanks. */
static finding beats_rivals(hearing *h, bool ratio) {
    finding all = REPRODUCED;
    for (int rival = 0; rival < RIVALS; rival++) {
        contrast c = {0};
        int cells = TANKS * (ratio ? COUNTS : 1);
        for (int cell = 0; cell < cells; cell++) {
            timings pair[2];
            for (int side = 0; side < 2; side++)
                if (ratio)
                    paper_timings(h->document, paper_tanks[cell % TANKS].name, cell / TANKS,
                                  &pair[side], "mode=%s wall=%s", h->mode,
                                  WALLS[side ? rival : RIVALS]);
                else
                    growth_exponents(h->document, &paper_tanks[cell], h->mode,
                                     WALLS[side ? rival : RIVALS], &pair[side]);
            add_contrast(&c, &pair[0], &pair[1], ratio);
        }
        pmv_estimate e = estimate_of(&c, ratio);
        say(h, WALLS[rival], e);
        all = worse(all, c.cells == cells ? below(e, ratio) : INCONCLUSIVE);
    }
    return all;
}

static finding is_fastest(hearing *h) {
    return beats_rivals(h, true);
}

static finding grows_slowest(hearing *h) {
    return beats_rivals(h, false);
}

static finding runs_in_real_time(hearing *h) {
    finding all = REPRODUCED;
    pmv_estimate worst = {NAN, NAN, NAN};
    for (int cell = 0; cell < TANKS * COUNTS; cell++) {
        const char *tank = paper_tanks[cell % TANKS].name;
        timings times;
        paper_timings(h->document, tank, cell / TANKS, &times, "mode=%s wall=symmetric", h->mode);
        double simulated = DAM_FRAME * paper_figure(h->document, tank, "frames", cell / TANKS,
                                                    "mode=%s wall=symmetric", h->mode);
        for (size_t r = 0; r < times.count; r++)
            times.seconds[r] /= simulated;
        pmv_estimate e = pmv_median(times.count, times.seconds);
        worst = e.value > worst.value || isnan(worst.value) ? e : worst;
        all = worse(all, below(e, 1));
    }
    say(h, "slowest cell", worst);
    return all;
}

static finding keeps_to_wall(hearing *h) {
    finding all = REPRODUCED;
    for (int w = 1; w <= RIVALS; w++) {
        double gap = 0;
        for (int cell = 0; cell < TANKS * COUNTS; cell++)
            gap += paper_figure(h->document, paper_tanks[cell % TANKS].name, "gap", cell / TANKS,
                                "mode=%s wall=%s", h->mode, WALLS[w]) /
                   (TANKS * COUNTS);
        said(h, WALLS[w], gap);
        all =
            worse(all, w < RIVALS ? surely_below(0.75, gap, 0.05) : surely_below(gap, 0.75, 0.05));
    }
    return all;
}

static finding force_needs_short_step(hearing *h) {
    double steps[RIVALS + 1];
    finding all = REPRODUCED;
    for (int w = 0; w <= RIVALS; w++) {
        steps[w] = said(h, WALLS[w],
                        paper_figure(h->document, "step", "longest-step", 0, "mode=%s wall=%s",
                                     h->mode, WALLS[w]));
        if (w > 0)
            all = worse(all,
                        steps[w] > 0 ? surely_below(steps[0] / steps[w], 0.9, 0.02) : INCONCLUSIVE);
    }
    return all;
}

static finding has_better_curvature(hearing *h) {
    double csf = paper_figure(h->document, "curvature", "kappa", 0, "tension=csf");
    double ratio =
        said(h, "as a divergence",
             paper_figure(h->document, "curvature", "kappa", 0, "reading=divergence") / csf);
    said(h, "read literally",
         paper_figure(h->document, "curvature", "kappa", 0, "reading=literal") / csf);
    return surely_below(ratio, 1, 0.1);
}

static finding drop_is_fastest(hearing *h) {
    finding best = NOT_REPRODUCED;
    for (const char *const *search = PMV_NAMES("exact", "rotating"); *search; search++) {
        finding all = REPRODUCED;
        for (const char *const *rival = PMV_NAMES("cosine", "csf"); *rival; rival++) {
            timings own, other;
            paper_timings(h->document, "droplet", 0, &own, "mode=%s reading=divergence search=%s",
                          h->mode, *search);
            paper_timings(h->document, "droplet", 0, &other, "mode=%s tension=%s", h->mode, *rival);
            contrast c = {0};
            add_contrast(&c, &own, &other, true);
            pmv_estimate e = estimate_of(&c, true);
            g_autofree char *name = g_strjoin("/", *search, *rival, NULL);
            say(h, name, e);
            all = worse(all, below(e, 1));
        }
        best = MAX(best, all);
    }
    return best;
}

/* NaN if the drop blew up. */
static double drop_figure(const hearing *h, const char *variant, const char *quantity) {
    bool finished = paper_figure(h->document, "droplet", "frames-left", 0,
                                 "mode=%s search=exact %s", h->mode, variant) == 0;
    return finished ? paper_figure(h->document, "droplet", quantity, 0, "mode=%s search=exact %s",
                                   h->mode, variant)
                    : NAN;
}

static finding drop_is_rounder(hearing *h) {
    double own = said(h, "surface-particle", drop_figure(h, "reading=divergence", "out-of-round"));
    return surely_below(own / said(h, "csf", drop_figure(h, "tension=csf", "out-of-round")), 1,
                        0.1);
}

static finding drop_settles(hearing *h) {
    finding all = surely_below(
        said(h, "late change", drop_figure(h, "reading=divergence", "late-change")), 2, 0.1);
    all =
        worse(all, surely_below(said(h, "rebound", drop_figure(h, "reading=divergence", "rebound")),
                                5, 0.1));
    return worse(
        all,
        surely_below(1, said(h, "cosine's swelling", drop_figure(h, "tension=cosine", "swelling")),
                     0.1));
}

static const struct {
    const char *claim;
    finding (*judge)(hearing *h);
} CLAIMS[] = {
    {"symmetric removes the density error at walls. Test: under 0.1 of the untreated error is left "
     "in every geometry.",
     removes_error},
    {"It is the fastest of the four. Test: its time over each rival's, as a geometric mean of the "
     "cells, is under 1.",
     is_fastest},
    {"Its time grows the slowest. Test: its growth exponent less each rival's, as a mean of the "
     "tanks, is under 0.",
     grows_slowest},
    {"It runs in real time. Test: its time over the simulated time is under 1 in every cell.",
     runs_in_real_time},
    {"Ghosts push the fluid off the wall, and it does not. Test: their mean gap is over 0.75 dx, "
     "and its own under.",
     keeps_to_wall},
    {"boundary-force needs a smaller step. Test: its longest stable step, in ms, is under 0.9 of "
     "each other wall's.",
     force_needs_short_step},
    {"surface-particle has less curvature error than csf. Test: the ratio of the errors, as a "
     "divergence, is under 1.",
     has_better_curvature},
    {"It is faster than cosine and csf. Test: with one search or the other, its time over each of "
     "theirs is under 1.",
     drop_is_fastest},
    {"Its drop is rounder than that of csf. Test: it is less out of round, in %, at frame 200.",
     drop_is_rounder},
    {"Its drop has settled without turning back, while that of cosine swells and shrinks. Test: "
     "late change under 2%, rebound under 5%, swelling over 1%.",
     drop_settles},
};

/* With other settings, these are not the paper's experiments. */
static bool is_the_paper(const json_t *document) {
    return json_array_size(json_object_get(json_object_get(document, "selection"), "set")) == 0;
}

void add_claims_table(json_t *document) {
    static const char *const WORDS[] = {"not reproduced", "inconclusive", "reproduced"};
    json_t *rows =
        pmv_add_table(document, "claims", "The paper's ten claims",
                      "Computed from this run. A claim is inconclusive if a figure is missing, if "
                      "its interval holds the threshold, or if the run was changed with --set. "
                      "Claims 1 and 7 are about particles at rest, and are the same in both modes.",
                      PMV_NAMES("no.", "claim", "mode", "measured", "verdict"));
    for (size_t n = 0; n < G_N_ELEMENTS(CLAIMS); n++)
        for (const char *const *mode = PMV_NAMES(MODES); *mode; mode++) {
            g_autoptr(GString) figure = g_string_new("");
            finding found = CLAIMS[n].judge(&(hearing){document, *mode, figure});
            json_t *row = pmv_add_row(rows);
            pmv_put_number(row, (double)n + 1);
            pmv_put_text(row, CLAIMS[n].claim);
            pmv_put_text(row, *mode);
            pmv_put_text(row, figure->str);
            pmv_put_text(row, WORDS[is_the_paper(document) ? found : INCONCLUSIVE]);
        }
}
