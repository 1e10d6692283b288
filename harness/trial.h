/* One variant of a study at one level, as its `measure` function sees it. */
#ifndef PMV_HARNESS_TRIAL_H
#define PMV_HARNESS_TRIAL_H

#include "analytic/problem.h"
#include "analytic/walls.h"
#include "core/method.h"

#include <gsl/gsl_rng.h>
#include <jansson.h>

typedef struct {
    double h;         /* the level */
    gsl_rng *random;  /* seeded alike in every trial, so that methods meet the same particles */
    size_t particles; /* set by the study */
    double spacing;   /* of the painted particles; set by the study */
    bool painting;    /* whether pmv_paint keeps anything */
    bool timed;       /* a repeat, of which only the timed quantities are kept */

    const pmv_method *const *methods;
    const pmv_problem *problem;
    const pmv_walls *tank; /* the user's outline, in a study that needs one */
    const json_t *variant;
    json_t *settings; /* the variant, the parameters and the experiment's presets */
    json_t *outcome;
} pmv_trial;

bool pmv_is(const pmv_trial *trial, const char *filter);

/* The place of the variant's value for `key` in a list of names. */
int pmv_which(const pmv_trial *trial, const char *key, const char *const *names);

/* The variant's `dim`; 2 if it has none. */
int pmv_dim(const pmv_trial *trial);

double pmv_number(const pmv_trial *trial, const char *parameter);

/* The variant's method of one kind, with its parameters. */
pmv_choice pmv_pick(const pmv_trial *trial, const char *kind);

void pmv_record(pmv_trial *trial, const char *quantity, const char *norm, double value);

/* Words to add to the reason, if the quantity fails. */
void pmv_note(pmv_trial *trial, const char *quantity, const char *words);

/* What was recorded, or NaN. */
double pmv_recorded(const pmv_trial *trial, const char *quantity, const char *norm);

/* False, with the trial marked as blown up, if the solver stopped. */
bool pmv_survived(pmv_trial *trial, pmv_fault fault);

void pmv_paint(pmv_trial *trial, double x, double y, double error);

/* Adds a point to the trial's curve, or to the exact one behind it. */
void pmv_trace(pmv_trial *trial, double x, double y);
void pmv_trace_exact(pmv_trial *trial, double x, double y);

#endif
