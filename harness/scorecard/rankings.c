/* The methods of a kind, by their mean place. A criterion counts if at most one has no score, as a
 * pair force has no curvature. */
#include "harness/results.h"
#include "harness/scorecard/findings.h"
#include "reports/document.h"

typedef struct {
    const pmv_contestant *contestant;
    int places, wins, scores;
} standing;

static double mean_place(const standing *s) {
    return s->places / fmax(1, s->scores);
}

static int by_places(const void *a, const void *b) {
    return (mean_place(a) > mean_place(b)) - (mean_place(a) < mean_place(b));
}

static bool has_a_score(const pmv_scorecard *card, const pmv_contestant *c) {
    for (size_t k = 0; card->criteria[k].label; k++)
        if (!isnan(c->scores[k].value))
            return true;
    return false;
}

/* False if the criterion does not count. */
static bool add_places(const pmv_scorecard *card, const GArray *all, size_t k, GArray *standings) {
    standing *s = (standing *)(void *)standings->data;
    unsigned scored = 0;
    for (unsigned n = 0; n < standings->len; n++)
        scored += !isnan(s[n].contestant->scores[k].value);
    if (scored < MAX(2, standings->len - 1))
        return false;
    for (unsigned n = 0; n < standings->len; n++) {
        if (isnan(s[n].contestant->scores[k].value))
            continue;
        int better = pmv_placing_of(card, all, s[n].contestant, k).better;
        s[n].places += better + 1;
        s[n].wins += better == 0;
        s[n].scores++;
    }
    return true;
}

/* A run that blew up took no time worth telling. */
static json_t *cost_of(const json_t *document, const pmv_scorecard *card, const pmv_contestant *c) {
    const json_t *levels =
                     json_object_get(pmv_result_for(document, &card->run_cost, "", c), "levels"),
                 *finest = json_array_get(levels, json_array_size(levels) - 1);
    return pmv_number_or_null(
        isnan(pmv_number_at(finest, "value")) ? NAN : pmv_number_at(finest, "seconds"));
}

static json_t *ranking_of(const pmv_suite *suite, const pmv_scorecard *card,
                          const json_t *document) {
    g_autoptr(GArray) all = pmv_contestants(suite, card, document),
                      standings = g_array_new(FALSE, FALSE, sizeof(standing));
    for (unsigned n = 0; n < all->len; n++) {
        const pmv_contestant *c = &g_array_index(all, pmv_contestant, n);
        if (c->is_ranked && has_a_score(card, c))
            g_array_append_vals(standings, &(standing){.contestant = c}, 1);
    }
    json_auto_t *criteria = json_array(), *methods = json_array();
    for (size_t k = 0; standings->len > 1 && card->criteria[k].label; k++)
        if (add_places(card, all, k, standings))
            json_array_append_new(criteria, json_string(card->criteria[k].label));
    if (json_array_size(criteria) == 0)
        return NULL;
    g_array_sort(standings, by_places);
    for (unsigned n = 0; n < standings->len; n++) {
        const standing *s = &g_array_index(standings, standing, n);
        if (s->scores)
            json_array_append_new(methods,
                                  json_pack("{ss sf si so}", "name", s->contestant->label, "place",
                                            mean_place(s), "wins", s->wins, "seconds",
                                            cost_of(document, card, s->contestant)));
    }
    g_autofree char *about = g_strconcat(
        "The time is that of one trial of ", card->run_cost.label,
        "; pmv bench times with more care. A method with a failing result is left out. ",
        card->unranked_because, NULL);
    return json_pack("{ss ss sO sO}", "kind", card->kind, "about", about, "criteria", criteria,
                     "methods", methods);
}

void pmv_add_rankings(const pmv_suite *suite, json_t *document) {
    json_t *rankings = json_array();
    for (const pmv_scorecard *card = suite->scorecards; card && card->kind; card++)
        if (card->run_cost.label)
            json_array_append_new(rankings, ranking_of(suite, card, document));
    json_object_set_new(document, "rankings", rankings);
}
