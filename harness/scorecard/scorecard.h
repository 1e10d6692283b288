/* `pmv try`: a plug-in beside the built-in methods of its kind. */
#ifndef PMV_HARNESS_SCORECARD_SCORECARD_H
#define PMV_HARNESS_SCORECARD_SCORECARD_H

#include "harness/study.h"

/* One figure at the finest level, or its order. The lower wins, or the higher order. */
typedef struct {
    const char *label;
    const char *experiment; /* STUDY:EXPERIMENT */
    const char *where, *quantity, *norm;
    bool order;
    bool spread; /* QUANTITY-least and QUANTITY-most give its spread over seeds */
} pmv_criterion;

struct pmv_scorecard {
    const char *kind;
    const pmv_criterion *criteria; /* ends in {0} */
    const char *unranked,
        *unranked_because;           /* a filter of rivals that are shown, but do not count */
    const char *cost;                /* an experiment with a timed `time`, among the criteria */
    const char *error, *error_label; /* its quantity to plot against that */
    pmv_criterion run_cost; /* a result whose trial's time stands for the cost in `run`; optional */
};

/* Whether the scorecard of some plug-in shows the variant. */
bool pmv_is_scored(const pmv_suite *suite, const pmv_study *study, const pmv_experiment *experiment,
                   const json_t *variant);

/* Adds the tables, and the curves of error against time. */
void pmv_add_scorecards(const pmv_suite *suite, json_t *document);

/* For `run`: ranks the methods of each kind that has a run_cost. */
void pmv_add_rankings(const pmv_suite *suite, json_t *document);

#endif
