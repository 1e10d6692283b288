#include "harness/duel.h"

#include "harness/median.h"
#include "harness/outcome.h"
#include "harness/results.h"
#include "harness/tables.h"
#include "reports/document.h"

#include <gsl/gsl_cdf.h>

static const double FALSE_ALARMS = 0.02; /* of whole runs */

/* By the normal approximation, which errs on the safe side in the tail. */
static double tail(double sum, double variance) {
    return variance > 0 ? gsl_cdf_ugaussian_Q((sum - 1) / sqrt(variance)) : 1;
}

double pmv_signed_rank_chance(size_t count, const double *differences) {
    double sum = 0, variance = 0;
    for (size_t n = 0; n < count; n++) {
        double rank = 0.5;
        for (size_t other = 0; other < count; other++)
            rank += fabs(differences[other]) < fabs(differences[n])    ? 1
                    : fabs(differences[other]) == fabs(differences[n]) ? 0.5
                                                                       : 0;
        sum += differences[n] == 0 ? 0 : copysign(rank, differences[n]);
        variance += differences[n] == 0 ? 0 : rank * rank;
    }
    return tail(sum, variance);
}

/* Of the first quantity, which is a time. Returns what went wrong, or NULL. */
static const char *log_ratios(const pmv_climb *climb, GArray *ratios) {
    const pmv_quantity *time = climb->experiment->quantities;
    for (size_t l = 0; l < climb->levels; l++) {
        if (json_array_size(climb->repeats[l]) == 0)
            return "its warm-up did not finish";
        for (size_t n = 0; n < json_array_size(climb->repeats[l]); n++) {
            const json_t *own = json_array_get(climb->repeats[l], n),
                         *rival = json_array_get(climb->rival_repeats[l], n);
            double ratio = json_number_value(pmv_outcome_value(own, time->name, time->norm)) /
                           json_number_value(pmv_outcome_value(rival, time->name, time->norm));
            if (!isfinite(log(ratio)))
                return json_object_get(rival, "died") ? "the other build could not run it"
                                                      : "a trial has no time";
            if (ratios->len < PMV_MAX_REPEATS)
                g_array_append_vals(ratios, &(double){log(ratio)}, 1);
        }
    }
    return NULL;
}

static void add_variant(json_t *document, json_t *rows, const pmv_climb *climb, double least_share,
                        double level) {
    g_autoptr(GArray) ratios = g_array_new(FALSE, FALSE, sizeof(double));
    const char *trouble = log_ratios(climb, ratios);
    const double *logs = (const double *)(void *)ratios->data;
    pmv_estimate median = pmv_median(trouble ? 0 : ratios->len, logs),
                 ratio = {exp(median.value), exp(median.low), exp(median.high)};
    double chance = trouble ? NAN : pmv_signed_rank_chance(ratios->len, logs);
    pmv_verdict verdict = trouble                                           ? PMV_ERROR
                          : chance < level && ratio.value > 1 + least_share ? PMV_FAIL
                                                                            : PMV_PASS;
    /* Were every pair slower, the chance would be this. */
    double pairs = ratios->len,
           least_chance = tail(pairs * (pairs + 1) / 2, pairs * (pairs + 1) * (2 * pairs + 1) / 6);
    if (!trouble && least_chance >= level) {
        verdict = PMV_ERROR;
        trouble = "so few --repeats cannot show a slowdown";
    }
    g_autofree char *variant = pmv_keys_text(climb->variant), *figure = pmv_estimate_text(ratio),
                    *reason = trouble ? g_strdup(trouble)
                                      : g_strdup_printf("it takes %s times as long, in %u pairs",
                                                        figure, ratios->len),
                    *expected = g_strdup_printf("not slower by over %g%% with a chance under %.2g",
                                                100 * least_share, level);
    json_t *row = pmv_add_row(rows);
    pmv_put_text(row, climb->study->name);
    pmv_put_text(row, variant);
    pmv_put_text(row, figure);
    pmv_put_number(row, chance);
    pmv_put_text(row, pmv_verdict_names[verdict]);
    json_array_append_new(
        json_object_get(document, "results"),
        json_pack("{ss ss sO ss ss s[{sf so s[]}] sn ss ss ss}", "study", climb->study->name,
                  "experiment", climb->experiment->name, "variant", climb->variant, "quantity",
                  "time", "norm", "ratio", "levels", "h", climb->h[climb->levels - 1], "value",
                  pmv_number_or_null(ratio.value), "samples", "round_off", "expected", expected,
                  "verdict", pmv_verdict_names[verdict], "reason", reason));
}

json_t *pmv_duel(const pmv_request *request, const GPtrArray *climbs, double least_share) {
    json_t *document = pmv_empty_results(request);
    json_t *rows = pmv_add_table(document, "against", "This build's time over the other's",
                                 "Medians of pairs of trials, with 95% intervals; the chance is "
                                 "that of Wilcoxon's signed-rank test.",
                                 PMV_NAMES("benchmark", "variant", "ratio", "chance", "verdict"));
    for (unsigned c = 0; c < climbs->len; c++)
        add_variant(document, rows, climbs->pdata[c], least_share, FALSE_ALARMS / climbs->len);
    return document;
}
