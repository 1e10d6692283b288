/* Every method of a kind against every criterion, as read from the results. */
#ifndef PMV_HARNESS_SCORECARD_STANDINGS_H
#define PMV_HARNESS_SCORECARD_STANDINGS_H

#include "harness/median.h"
#include "harness/scorecard/scorecard.h"

#include <glib.h>

/* A method, with a value for each of its named choices and swept numbers. */
typedef struct {
    char *label;
    json_t *keys;
    bool is_plugin, is_ranked;
    pmv_estimate *scores; /* for each criterion: NaN if it has none, infinite if its run broke */
} pmv_contestant;

/* An array of pmv_contestant, with the plug-ins first. */
GArray *pmv_contestants(const pmv_suite *suite, const pmv_scorecard *card, const json_t *document);

bool pmv_is_by(const json_t *result, const pmv_contestant *contestant);

/* Of the criterion's quantity with this suffix; NULL if there is none. */
const json_t *pmv_result_for(const json_t *document, const pmv_criterion *criterion,
                             const char *suffix, const pmv_contestant *c);

/* Scores tie if their spreads overlap, or if they are within 2%; orders, within 0.1. */
bool pmv_beats(const pmv_criterion *criterion, pmv_estimate a, pmv_estimate b);

char *pmv_score_text(const pmv_criterion *criterion, pmv_estimate score, bool with_spread);

#endif
