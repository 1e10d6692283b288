#include "harness/outside/orders.h"

#include "harness/outside/richardson.h"
#include "harness/results.h"
#include "harness/tables.h"
#include "reports/document.h"
#include "reports/error.h"

/* A table's errors may be in any unit, so little counts as round-off. */
static const double ROUND_OFF = 1e-14;

typedef struct {
    pmv_evidence evidence;
    pmv_judgement judgement;
    double orders[PMV_MOST_TABLE_ROWS]; /* up to each level, or NaN */
    pmv_richardson richardson;
    pmv_trend trend;
} study;

static void fail_if(study *s, bool hoped, const char *reason) {
    if (hoped && s->judgement.verdict != PMV_ERROR) {
        s->judgement.verdict = PMV_FAIL;
        g_string_assign(s->judgement.reason, reason);
    }
}

static void hide_orders_of_round_off(study *s) {
    for (size_t l = 1; l < s->evidence.levels; l++)
        if (fmin(s->evidence.value[l - 1], s->evidence.value[l]) <= ROUND_OFF)
            s->orders[l] = NAN;
}

static void study_errors(study *s, pmv_hope hope) {
    pmv_evidence *e = &s->evidence;
    size_t above = 0, zeros = 0;
    bool changes_sign = false, dips = false;
    for (size_t l = 1; l < e->levels; l++)
        changes_sign |= e->value[l] * e->value[l - 1] < 0;
    for (size_t l = 0; l < e->levels; l++) {
        e->value[l] = fabs(e->value[l]);
        zeros += e->value[l] == 0;
        dips |= e->value[l] > ROUND_OFF && above < l;
        above = e->value[l] > ROUND_OFF ? l + 1 : above;
        if (l > 0)
            s->orders[l] = log(fmax(e->value[l - 1], ROUND_OFF) / fmax(e->value[l], ROUND_OFF)) /
                           log(e->h[l - 1] / e->h[l]);
    }
    s->judgement = pmv_judge_hope(*e, hope);
    fail_if(s, zeros == e->levels && !isnan(hope.order),
            "every error is zero, which shows no order; was a result compared with itself?");
    fail_if(s, dips && !isnan(hope.order), "the error grows from round-off as the spacing falls");
    if (above > 1)
        s->trend = pmv_trend_of(above - 1, s->orders + 1);
    s->trend.floored = !dips && (s->trend.floored || above < e->levels);
    hide_orders_of_round_off(s);
    if ((changes_sign || dips) && s->trend.behaviour == PMV_MONOTONIC)
        s->trend.behaviour = PMV_OSCILLATORY;
    if (s->trend.behaviour == PMV_DIVERGENT) {
        s->judgement.order.fitted &= s->judgement.order.value <= 0;
        fail_if(s, !isnan(hope.order), "the error diverges");
    }
}

static void study_values(study *s, pmv_hope hope) {
    const pmv_evidence *e = &s->evidence;
    size_t last = e->levels - 1;
    s->judgement = pmv_judge_hope(*e, (pmv_hope){NAN, NAN});
    for (size_t l = 2; l <= last; l++) {
        s->richardson = pmv_extrapolate(e->h + l - 2, e->value + l - 2);
        s->orders[l] = s->richardson.order;
    }
    const pmv_richardson *r = &s->richardson;
    s->trend = (pmv_trend){
        r->behaviour, .floored = last > 1 && isnan(r->order) && !isnan(r->extrapolated),
        .unsettled = last > 2 && r->behaviour == PMV_MONOTONIC && !isnan(r->order) &&
                     !(fabs(r->order - s->orders[last - 1]) <= fmax(0.2, 0.1 * r->order))};
    if (s->judgement.verdict == PMV_ERROR)
        return;
    if (r->behaviour == PMV_MONOTONIC && !isnan(r->order))
        s->judgement.order = (pmv_order){
            .fitted = true, .value = r->order, .low = NAN, .high = NAN, .finest_pair = NAN};
    if (isnan(hope.order))
        return;
    s->judgement.verdict = PMV_PASS;
    s->judgement.expected_order = hope.order;
    g_string_truncate(s->judgement.reason, 0);
    g_string_printf(s->judgement.expected, "monotonic, with an order of at least %.3g",
                    hope.order - PMV_ORDER_SLACK);
    g_autofree char *reason = r->behaviour != PMV_MONOTONIC
                                  ? g_strconcat("it is ", pmv_behaviour_names[r->behaviour], NULL)
                              : isnan(r->order)
                                  ? g_strdup("the finest values are too alike for an order")
                                  : g_strdup_printf("the order is %.3f", r->order);
    fail_if(s, r->behaviour != PMV_MONOTONIC || !(r->order >= hope.order - PMV_ORDER_SLACK),
            reason);
}

static char *trend_text(const study *s) {
    if (s->judgement.verdict == PMV_ERROR ||
        (s->evidence.quantity->not_an_error && s->evidence.levels < 3))
        return g_strdup("-");
    return g_strconcat(pmv_behaviour_names[s->trend.behaviour],
                       s->trend.floored     ? "; it has hit a floor"
                       : s->trend.unsettled ? "; not yet asymptotic"
                                            : "",
                       NULL);
}

G_GNUC_PRINTF(2, 0) static void put_figure(json_t *row, const char *format, double value) {
    char text[G_ASCII_DTOSTR_BUF_SIZE];
    pmv_put_text(row, isfinite(value) ? g_ascii_formatd(text, sizeof text, format, value) : "-");
}

static void add_study(json_t *document, json_t *levels_rows, json_t *summary, study *s) {
    const pmv_evidence *e = &s->evidence;
    json_t *levels = json_array();
    for (size_t l = 0; l < e->levels; l++) {
        json_t *row = pmv_add_row(levels_rows);
        pmv_put_text(row, e->quantity->name);
        put_figure(row, "%.6g", e->h[l]);
        put_figure(row, "%.7g", e->value[l]);
        put_figure(row, "%.3f", s->orders[l]);
        json_array_append_new(levels, json_pack("{sf so so}", "h", e->h[l], "value",
                                                pmv_number_or_null(e->value[l]), "order",
                                                pmv_number_or_null(s->orders[l])));
    }
    const pmv_order *order = &s->judgement.order;
    const pmv_richardson *r = &s->richardson;
    g_autofree char *trend = trend_text(s);
    json_t *row = pmv_add_row(summary);
    pmv_put_text(row, e->quantity->name);
    pmv_put_text(row, e->quantity->not_an_error ? "value" : "error");
    if (order->exact)
        pmv_put_text(row, "exact");
    else
        pmv_put_estimate(row, order->fitted ? (pmv_estimate){order->value, order->low, order->high}
                                            : (pmv_estimate){r->order, NAN, NAN});
    put_figure(row, "%.7g", r->extrapolated);
    put_figure(row, "%.4g", 100 * r->gci);
    pmv_put_text(row, pmv_verdict_names[s->judgement.verdict]);
    pmv_put_text(row, trend);

    json_t *result = json_pack("{ss s{} ss}", "study", "order", "variant", "trend", trend);
    if (e->quantity->not_an_error && *trend != '-')
        json_object_set_new(result, "richardson",
                            json_pack("{so so so ss}", "order", pmv_number_or_null(r->order),
                                      "extrapolated", pmv_number_or_null(r->extrapolated), "gci",
                                      pmv_number_or_null(r->gci), "behaviour",
                                      pmv_behaviour_names[r->behaviour]));
    pmv_complete_result(result, e, levels, &s->judgement,
                        pmv_text_at(json_object_get(document, "provenance"), "command"));
    json_array_append_new(json_object_get(document, "results"), result);
}

static bool is_picked(const pmv_series_read *series, char *const *quantities) {
    bool picked = !quantities;
    for (; quantities && *quantities; quantities++)
        picked |= g_ascii_strcasecmp(series->name, *quantities) == 0;
    return picked;
}

bool pmv_can_judge_ladder(const char *path, const pmv_ladder_read *ladder, char **quantities,
                          pmv_hope hope, GError **error) {
    size_t picked = 0, errors = 0;
    for (unsigned n = 0; n < ladder->series->len; n++) {
        const pmv_series_read *series = &g_array_index(ladder->series, pmv_series_read, n);
        picked += is_picked(series, quantities);
        errors += is_picked(series, quantities) && series->is_error;
    }
    if (quantities && picked < g_strv_length(quantities))
        return pmv_fail(
            error,
            "%s: --quantity must name a column of errors or values, as its heading is written",
            path);
    if (!isnan(hope.error) && errors == 0)
        return pmv_fail(error, "%s: --max-error needs a column of errors; name one with --error",
                        path);
    return ladder->levels >= PMV_LEAST_FITTED || (isnan(hope.order) && errors > 0) ||
           pmv_fail(error, "%s: an order needs at least %d rows", path, PMV_LEAST_FITTED);
}

void pmv_add_ladder(json_t *document, const pmv_ladder_read *ladder, char **quantities,
                    pmv_hope hope) {
    g_autofree char *caption = ladder->ignored->len
                                   ? g_strconcat("Left alone: ", ladder->ignored->str, ".", NULL)
                                   : g_strdup("");
    json_t *levels =
        pmv_add_table(document, "levels", "Levels", caption,
                      PMV_NAMES("quantity", ladder->refines, "value", "order up to it"));
    json_t *summary = pmv_add_table(document, "orders", "Orders", "",
                                    PMV_NAMES("quantity", "taken as", "order [95%]", "extrapolated",
                                              "GCI %", "verdict", "behaviour"));
    for (unsigned n = 0; n < ladder->series->len; n++) {
        const pmv_series_read *series = &g_array_index(ladder->series, pmv_series_read, n);
        pmv_quantity quantity = {series->name, "", .round_off = ROUND_OFF,
                                 .not_an_error = !series->is_error};
        study s = {{&quantity, ladder->refines, .levels = ladder->levels},
                   .richardson = {PMV_MONOTONIC, NAN, NAN, NAN}};
        for (size_t l = 0; l < ladder->levels; l++) {
            s.evidence.h[l] = ladder->h[l];
            s.evidence.value[l] = series->value[l];
            s.orders[l] = NAN;
        }
        (series->is_error ? study_errors : study_values)(
            &s, is_picked(series, quantities) ? hope : (pmv_hope){NAN, NAN});
        add_study(document, levels, summary, &s);
    }
}
