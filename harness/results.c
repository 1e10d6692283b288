#include "harness/results.h"

#include "harness/audit.h"
#include "harness/curves.h"
#include "harness/description.h"
#include "harness/duties.h"
#include "harness/film.h"
#include "harness/filter.h"
#include "harness/judge.h"
#include "harness/median.h"
#include "harness/outcome.h"
#include "harness/plugins/plugins.h"
#include "harness/provenance.h"
#include "reports/document.h"

json_t *pmv_number_or_null(double x) {
    return isfinite(x) ? json_real(x) : json_null();
}

static void read_level(pmv_evidence *evidence, size_t l, const json_t *outcome) {
    const char *died = json_string_value(json_object_get(outcome, "died"));
    const char *blow_up = json_string_value(json_object_get(outcome, "blow-up"));
    const json_t *value =
        pmv_outcome_value(outcome, evidence->quantity->name, evidence->quantity->norm);
    evidence->blew_up[l] = blow_up != NULL;
    evidence->value[l] = NAN;
    if (died || blow_up)
        evidence->trouble[l] = died ? died : blow_up;
    else if (!value)
        evidence->trouble[l] = "the trial did not measure it";
    else if (json_is_number(value))
        evidence->value[l] = json_number_value(value);
    else if (g_strcmp0(json_string_value(value), "infinite") == 0)
        evidence->value[l] = INFINITY;
}

/* Replaces the warm-up's value by the median of the repeats, or by the first trouble among them. */
static json_t *read_repeats(pmv_evidence *evidence, size_t l, const json_t *repeats) {
    double values[PMV_MAX_REPEATS];
    json_t *samples = json_array();
    size_t count = 0;
    for (; count < json_array_size(repeats) && !evidence->trouble[l]; count++) {
        read_level(evidence, l, json_array_get(repeats, count));
        json_array_append_new(samples, pmv_number_or_null(values[count] = evidence->value[l]));
    }
    pmv_estimate median = pmv_median(count, values);
    evidence->value[l] = median.value;
    return json_pack("{sososo}", "low", pmv_number_or_null(median.low), "high",
                     pmv_number_or_null(median.high), "samples", samples);
}

static json_t *read_levels(const pmv_climb *climb, pmv_evidence *evidence) {
    json_t *levels = json_array();
    for (size_t l = 0; l < climb->levels; l++) {
        const json_t *outcome = climb->outcomes[l];
        evidence->h[l] = climb->h[l];
        read_level(evidence, l, outcome);
        json_t *spread = evidence->quantity->timed ? read_repeats(evidence, l, climb->repeats[l])
                                                   : json_object();
        json_t *level = json_pack("{sfsosO?sO?}", "h", climb->h[l], "value",
                                  pmv_number_or_null(evidence->value[l]), "particles",
                                  json_object_get(outcome, "particles"), "seconds",
                                  json_object_get(outcome, "seconds"));
        json_object_update_new(level, spread);
        json_array_append_new(levels, level);
    }
    return levels;
}

/* A rival is shown as it is, even where it blows up; only its death is an error. */
static void amend(pmv_judgement *judgement, const pmv_request *request, const pmv_climb *climb,
                  const pmv_quantity *quantity) {
    bool died = false;
    for (size_t l = 0; l < climb->levels; l++)
        died |= json_object_get(climb->outcomes[l], "died") != NULL;
    if (request->trying && !climb->foreign && !died) {
        g_string_truncate(judgement->reason,
                          judgement->verdict == PMV_ERROR ? judgement->reason->len : 0);
        g_string_prepend(judgement->reason, judgement->reason->len
                                                ? "a rival; "
                                                : "a rival, which is not judged here");
        judgement->verdict = PMV_MEASURED;
    }
    const char *note =
        climb->levels
            ? json_string_value(json_object_get(
                  json_object_get(climb->outcomes[climb->levels - 1], "notes"), quantity->name))
            : NULL;
    if (note && judgement->verdict == PMV_FAIL)
        g_string_append_printf(judgement->reason, ": %s", note);
}

void pmv_complete_result(json_t *result, const pmv_evidence *evidence, json_t *levels,
                         pmv_judgement *judgement, const char *rerun) {
    const pmv_quantity *quantity = evidence->quantity;
    const pmv_order *fit = &judgement->order;
    json_t *order =
        fit->fitted ? json_pack("{sf so so so}", "value", fit->value, "low",
                                pmv_number_or_null(fit->low), "high", pmv_number_or_null(fit->high),
                                "finest_pair", pmv_number_or_null(fit->finest_pair))
                    : NULL;
    json_object_update_new(
        result,
        json_pack("{ss ss ss so so? sb so so ss ss ss ss}", "quantity", quantity->name, "norm",
                  quantity->norm, "refines", evidence->refines, "levels", levels, "order", order,
                  "exact", fit->exact, "round_off",
                  pmv_number_or_null(quantity->not_an_error ? NAN : pmv_round_off(quantity)),
                  "expected_order", pmv_number_or_null(judgement->expected_order), "expected",
                  judgement->expected->str, "verdict", pmv_verdict_names[judgement->verdict],
                  "reason", judgement->reason->str, "rerun", rerun));
    pmv_judgement_release(judgement);
}

static json_t *result_of(const pmv_suite *suite, const pmv_request *request, const pmv_climb *climb,
                         const pmv_quantity *quantity) {
    const pmv_experiment *experiment = climb->experiment;
    g_autofree char *changed = pmv_keys_text(climb->changed);
    pmv_evidence evidence = {.quantity = quantity,
                             .refines = experiment->ladder.refines,
                             .levels = climb->levels,
                             .changed = *changed ? changed : NULL};
    json_t *levels = read_levels(climb, &evidence);
    g_autoptr(GPtrArray) expectations = request->trying && !climb->foreign
                                            ? g_ptr_array_new()
                                            : pmv_duties_of(suite, climb, request->tier, quantity);
    pmv_judgement judgement = pmv_judge(&evidence, expectations);
    amend(&judgement, request, climb, quantity);
    g_autofree char *rerun = pmv_rerun_command(request, climb);
    json_t *result =
        json_pack("{ss ss sO sO}", "study", climb->study->name, "experiment", experiment->name,
                  "variant", climb->variant, "parameters", climb->parameters);
    if (quantity->chaotic ||
        (experiment->chaotic && pmv_filter_matches(experiment->chaotic, climb->variant, NULL)))
        json_object_set_new(result, "chaotic", json_true());
    pmv_complete_result(result, &evidence, levels, &judgement, rerun);
    return result;
}

bool pmv_climb_is_bad(const pmv_suite *suite, const pmv_request *request, const pmv_climb *climb) {
    bool bad = false;
    for (size_t q = 0; q < pmv_quantity_count(climb->experiment); q++) {
        const pmv_quantity *quantity = &climb->experiment->quantities[q];
        json_auto_t *result = pmv_filter_matches(quantity->where, climb->variant, NULL)
                                  ? result_of(suite, request, climb, quantity)
                                  : NULL;
        bad |= pmv_is_bad(pmv_verdict_named(pmv_text_at(result, "verdict")));
    }
    return bad;
}

static void add_picture(json_t *pictures, const pmv_climb *climb) {
    const pmv_picture_plan *plan = &climb->experiment->picture;
    json_t *outcome = climb->outcomes[plan->level], *points = json_object_get(outcome, "points");
    if (json_array_size(points) > 0)
        json_array_append_new(
            pictures,
            json_pack("{ss ss sO ss ss sf sO sO}", "study", climb->study->name, "experiment",
                      climb->experiment->name, "variant", climb->variant, "label", plan->label,
                      "refines", climb->experiment->ladder.refines, "h", climb->h[plan->level],
                      "spacing", json_object_get(outcome, "spacing"), "points", points));
}

static void add_findings(json_t *results, const pmv_suite *suite, const pmv_study *study,
                         const pmv_experiment *experiment) {
    g_autoptr(GPtrArray) findings = pmv_audit(suite, experiment);
    for (unsigned n = 0; n < findings->len; n++)
        json_array_append_new(results, json_pack("{ss ss s{} ss ss ss s[] sn ss ss ss}", "study",
                                                 study->name, "experiment", experiment->name,
                                                 "variant", "quantity", "definition", "norm", "",
                                                 "refines", "", "levels", "order", "expected",
                                                 "a study whose every check applies to some result",
                                                 "verdict", pmv_verdict_names[PMV_ERROR], "reason",
                                                 (const char *)findings->pdata[n]));
}

json_t *pmv_empty_results(const pmv_request *request) {
    return json_pack("{si so ss so sb s{} s[] s[] s[] s[] s[]}", "format", PMV_FORMAT, "provenance",
                     pmv_provenance(request), "tier", pmv_tier_names[request->tier], "selection",
                     pmv_selection(request), "complete", true, "studies", "tables", "results",
                     "pictures", "films", "curves");
}

json_t *pmv_results(const pmv_suite *suite, const pmv_request *request, const GPtrArray *climbs) {
    json_t *document = pmv_empty_results(request), *studies = json_object_get(document, "studies"),
           *results = json_object_get(document, "results");
    json_object_set_new(document, "methods", pmv_describe_methods(suite));
    for (unsigned c = 0; c < climbs->len; c++) {
        const pmv_climb *climb = climbs->pdata[c];
        if (!json_object_get(studies, climb->study->name))
            json_object_set_new(studies, climb->study->name,
                                pmv_describe_study(request, climb->study));
        for (size_t q = 0; q < pmv_quantity_count(climb->experiment); q++) {
            const pmv_quantity *quantity = &climb->experiment->quantities[q];
            if (pmv_filter_matches(quantity->where, climb->variant, NULL))
                json_array_append_new(results, result_of(suite, request, climb, quantity));
        }
        add_picture(json_object_get(document, "pictures"), climb);
        pmv_add_to_films(json_object_get(document, "films"), climb);
        pmv_add_to_curves(json_object_get(document, "curves"), climb);
    }
    /* An experiment that is broken may have no trials at all, so the audit follows the selection.
     */
    for (const pmv_study *const *study = suite->studies; *study; study++)
        for (const pmv_experiment *const *e = (*study)->experiments; *e; e++)
            if (pmv_request_picks(request, *study, *e) &&
                (!request->trying || pmv_is_plugin_study(suite, *study)))
                add_findings(results, suite, *study, *e);
    return document;
}
