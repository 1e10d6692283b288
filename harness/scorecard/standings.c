#include "harness/scorecard/standings.h"

#include "harness/filter.h"
#include "harness/plugins/plugins.h"
#include "harness/tables.h"
#include "reports/document.h"

static const double EXACT_ORDER = 1e3;

static void clear_contestant(void *item) {
    pmv_contestant *c = item;
    g_free(c->label);
    json_decref(c->keys);
    g_free(c->scores);
}

bool pmv_is_by(const json_t *result, const pmv_contestant *contestant) {
    return pmv_answers(result, (pmv_query){.keys = contestant->keys});
}

const json_t *pmv_result_for(const json_t *document, const pmv_criterion *criterion,
                             const char *suffix, const pmv_contestant *c) {
    g_autofree char *quantity = g_strconcat(criterion->quantity, suffix, NULL);
    return pmv_find_result(document, (pmv_query){criterion->experiment, quantity, criterion->norm,
                                                 criterion->where, c->keys});
}

static pmv_estimate finest_of(const json_t *result) {
    const json_t *levels = json_object_get(result, "levels");
    return pmv_level_estimate(json_array_get(levels, json_array_size(levels) - 1));
}

static pmv_estimate score_of(const json_t *document, const pmv_criterion *criterion,
                             const pmv_contestant *c) {
    const json_t *result = pmv_result_for(document, criterion, "", c);
    pmv_estimate score = finest_of(result);
    if (result && isnan(score.value))
        return (pmv_estimate){criterion->order ? -INFINITY : INFINITY, NAN, NAN};
    if (criterion->order)
        return (pmv_estimate){json_is_true(json_object_get(result, "exact"))
                                  ? EXACT_ORDER
                                  : pmv_number_at(json_object_get(result, "order"), "value"),
                              NAN, NAN};
    if (criterion->spread) {
        score.low = finest_of(pmv_result_for(document, criterion, "-least", c)).value;
        score.high = finest_of(pmv_result_for(document, criterion, "-most", c)).value;
    }
    score.value = score.value <= pmv_number_at(result, "round_off") ? 0 : score.value;
    return score;
}

static void enter(GArray *all, const pmv_suite *suite, const pmv_scorecard *card,
                  const json_t *variant) {
    const pmv_method *method =
        pmv_find_method(suite->methods, card->kind, pmv_text_at(variant, card->kind));
    if (!method)
        return;
    json_auto_t *keys = json_pack("{ss}", card->kind, method->name);
    g_autoptr(GString) label = g_string_new(method->name);
    for (const pmv_parameter *p = method->parameters;
         p < method->parameters + pmv_parameter_count(method->parameters); p++)
        if (json_object_set(keys, p->name, json_object_get(variant, p->name)) == 0)
            g_string_append_printf(label, " %s%s%s", p->choices ? "" : p->name,
                                   p->choices ? "" : "=", pmv_text_at(variant, p->name));
    unsigned plugins = 0;
    for (unsigned n = 0; n < all->len; n++) {
        if (json_equal(g_array_index(all, pmv_contestant, n).keys, keys))
            return;
        plugins += g_array_index(all, pmv_contestant, n).is_plugin;
    }
    bool is_plugin = pmv_plugin_in(suite, keys);
    pmv_contestant c = {g_strdup(label->str), json_incref(keys), is_plugin,
                        .is_ranked =
                            !card->unranked || !pmv_filter_matches(card->unranked, keys, NULL)};
    g_array_insert_val(all, is_plugin ? plugins : all->len, c);
}

GArray *pmv_contestants(const pmv_suite *suite, const pmv_scorecard *card, const json_t *document) {
    GArray *all = g_array_new(FALSE, FALSE, sizeof(pmv_contestant));
    g_array_set_clear_func(all, clear_contestant);
    size_t n, criteria = 0;
    json_t *result;
    json_array_foreach (json_object_get(document, "results"), n, result)
        enter(all, suite, card, json_object_get(result, "variant"));
    while (card->criteria[criteria].label)
        criteria++;
    for (n = 0; n < all->len; n++) {
        pmv_contestant *c = &g_array_index(all, pmv_contestant, n);
        size_t r;
        json_array_foreach (json_object_get(document, "results"), r,
                            result) /* the broken beat nobody */
            c->is_ranked &= !pmv_is_bad(pmv_verdict_named(pmv_text_at(result, "verdict"))) ||
                            !pmv_is_by(result, c);
        c->scores = g_new(pmv_estimate, criteria);
        for (size_t k = 0; k < criteria; k++)
            c->scores[k] = score_of(document, &card->criteria[k], c);
    }
    return all;
}

bool pmv_beats(const pmv_criterion *criterion, pmv_estimate a, pmv_estimate b) {
    if (criterion->order)
        return a.value > b.value + 0.1;
    return 1.02 * a.value < b.value && !(a.high >= b.low);
}

char *pmv_score_text(const pmv_criterion *criterion, pmv_estimate score, bool with_spread) {
    if (!isfinite(score.value) || (criterion->order && score.value == EXACT_ORDER))
        return g_strdup(isnan(score.value) ? "-" : isinf(score.value) ? "broke" : "exact");
    if (criterion->order)
        return g_strdup_printf("%.1f", round(10 * score.value) / 10 + 0.0);
    return with_spread && score.value > 0 && isfinite(score.low + score.high)
               ? g_strdup_printf("%.3g [%.3g, %.3g]", score.value, score.low, score.high)
               : g_strdup_printf("%.3g", score.value);
}
