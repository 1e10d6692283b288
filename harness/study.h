/* A study is data: which methods vary, what is refined, what is measured and what is expected.
 *
 * A filter picks variants. It is a list of terms, all of which must hold: "wall=none|shepard
 * geometry!=flat". In expectations it may also name the `norm` and the `tier`. NULL picks all. */
#ifndef PMV_HARNESS_STUDY_H
#define PMV_HARNESS_STUDY_H

#include "analytic/problem.h"
#include "harness/trial.h"

#include <math.h>

enum { PMV_MAX_LEVELS = 12, PMV_MAX_EXPERIMENTS = 8 };

/* Plots compare the values of the first axis. */
typedef struct {
    const char *key;
    const char *const *values;                /* NULL for every method of the kind `key` */
    bool (*admits)(const pmv_method *method); /* optional */
} pmv_axis;

#define PMV_EVERY(kind)                                                                            \
    { .key = (kind) }
#define PMV_EACH(name, ...)                                                                        \
    { .key = (name), .values = PMV_NAMES(__VA_ARGS__) }

/* Levels run from coarse to fine. The full tier takes the quick ones if it has none of its own. */
typedef struct {
    const char *refines;
    double quick[PMV_MAX_LEVELS], full[PMV_MAX_LEVELS];
} pmv_ladder;

typedef struct {
    const char *name, *norm, *about;
    const char *where; /* the variants that measure it */
    double round_off;  /* errors up to this count as exact; 1e-12 if not given */
    bool not_an_error; /* a figure that has no order */
    bool timed;        /* the median of repeated trials that have the machine to themselves */
    bool chaotic;      /* in every variant; see the experiment's */
    const char *unit;  /* NULL for a pure number */
} pmv_quantity;

typedef struct {
    bool set;
    double low, high;
} pmv_band;

#define PMV_BETWEEN(low, high)                                                                     \
    { true, (low), (high) }
#define PMV_AT_MOST(high) PMV_BETWEEN(0, high)
#define PMV_AT_LEAST(low) PMV_BETWEEN(low, INFINITY)
#define PMV_WITHIN(middle, margin) PMV_BETWEEN((middle) - (margin), (middle) + (margin))
#define PMV_NEAR(middle, share) PMV_WITHIN(middle, (share) * (middle))

/* A result must meet every expectation that matches it. */
typedef struct {
    const char *quantity; /* one name, or several joined by | */
    const char *where;
    const char *why; /* where the figures come from */
    pmv_band order;
    pmv_band value; /* times h^power; at the finest level, unless `at` or `every_level` is set */
    double power;
    double at; /* the h of one level; does not apply in a tier that lacks that level */
    bool every_level;
    bool known_limit;    /* the method is bad here; bands must be finite and leave out zero error */
    bool unstable;       /* the solver must detect a blow-up, which is a known limit */
    bool any_parameters; /* holds whatever the parameters are set to */
    bool minimum;        /* for plug-ins only, which also meet those that do not name their kind */
} pmv_expectation;

/* A claimed or hoped-for order holds down to so much less. */
#define PMV_ORDER_SLACK 0.1

#define PMV_MINIMUM "the minimum for its kind"
#define PMV_MINIMUM_IS(most)                                                                       \
    PMV_MINIMUM, .value = PMV_AT_MOST(most), .any_parameters = true, .minimum = true

/* Lists end in {0}, which these add. */
#define PMV_VARY(...) ((const pmv_axis[]){__VA_ARGS__, {0}})
#define PMV_QUANTITIES(...) ((const pmv_quantity[]){__VA_ARGS__, {0}})
#define PMV_EXPECT(...) ((const pmv_expectation[]){__VA_ARGS__, {0}})

/* Which trials paint their particles. */
typedef struct {
    const char *label; /* of the colour; NULL for no picture */
    const char *where;
    int level;
    const char *film_for; /* trials that film share one film for each value of this key */
} pmv_picture_plan;

/* A figure of what the trials trace, with a series for each variant. */
typedef struct {
    const char *x, *y; /* the axes' labels; NULL for no figure */
    const char *where;
    int level;
    bool every_level; /* joins the points of all levels instead */
    bool log_x, log_y;
} pmv_curve_plan;

/* One ladder, climbed by each combination of the axes' values. */
typedef struct {
    const char *name, *about;
    const pmv_problem *problem; /* optional; its numbers but dx become parameters */
    const char *presets;        /* "key=value ...", in place of those of the problem and methods */
    const pmv_axis *vary;       /* optional */
    bool (*admits)(const pmv_trial *variant); /* optional: whether a combination exists */
    const char *const *quick, *const *full;   /* filters: a tier runs what any of its own picks */
    pmv_ladder ladder;
    pmv_parameter parameters[PMV_MAX_PARAMETERS]; /* numbers only */
    void (*measure)(pmv_trial *trial);
    const pmv_quantity *quantities;
    const pmv_expectation *expect;
    const pmv_expectation *shared; /* more of them, that several experiments have in common */
    const char
        *chaotic; /* the variants that round-off changes; `compare` takes only their verdicts */
    pmv_picture_plan picture;
    pmv_curve_plan curves;
} pmv_experiment;

typedef struct {
    const char *name, *about, *citation;
    const pmv_experiment *experiments[PMV_MAX_EXPERIMENTS + 1];
    bool needs_tank;     /* it runs only with --tank, whose outline is in trial->tank */
    const char *formula; /* what is exact, beside what its problems say: lines of TeX */
} pmv_study;

/* The mean time of a variant in each tier, which orders and shares out the work. */
typedef struct {
    const char *experiment; /* STUDY:EXPERIMENT */
    double seconds[2];
} pmv_cost;

typedef struct pmv_scorecard pmv_scorecard;
typedef struct pmv_plugins pmv_plugins;

/* The lists end in NULL. Experiments that share a study's name must differ in their own. */
typedef struct {
    const pmv_study *const *studies;
    const pmv_method *const *methods;
    const pmv_study *const *benchmarks, *const *paper; /* optional */
    void (*tabulate_paper)(json_t *document);
    const pmv_scorecard *scorecards;           /* optional, for `try`; ends in {0} */
    const pmv_study *const *scorecard_studies; /* that only `try` runs */
    const pmv_cost *costs;                     /* optional; ends in {0} */
    const pmv_plugins *plugins;                /* set by the harness */
} pmv_suite;

/* The whole command line. Returns the exit status. */
int pmv_main(int argc, char **argv, const pmv_suite *suite);

#endif
