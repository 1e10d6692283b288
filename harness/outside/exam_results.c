/* From the levels of another solver's ladder to results, tables and figures. */
#include "harness/description.h"
#include "harness/outside/examine.h"
#include "harness/results.h"
#include "harness/tables.h"
#include "reports/document.h"

typedef struct {
    json_t *document, *variant;
    const pmv_exam *exam;
    const pmv_case *c;
    const pmv_rung *rungs;
    size_t count;
    const char *study;
} sheet;

static bool is_physical(const char *option) {
    return !g_strv_contains(PMV_NAMES("dx", "time", "k", "step", "per-cell", "body", "collide"),
                            option);
}

static json_t *add_parameters(const sheet *s) {
    json_t *rows = pmv_add_table(s->document, "parameters", s->c->problem->name,
                                 "Change one with --set NAME=VALUE, or for drive under [problem].",
                                 PMV_NAMES("parameter", "value", "source", "meaning")),
           *numbers = json_object();
    for (int n = 0; n < PMV_MAX_OPTIONS && s->c->problem->options[n].name; n++) {
        const pmv_option *o = &s->c->problem->options[n];
        if (!is_physical(o->name))
            continue;
        bool unused = (g_str_equal(o->name, "c0") && s->c->incompressible) ||
                      (g_str_equal(o->name, "length") && s->c->flow.region.any_length[0]);
        g_autofree char *text = unused ? g_strdup("any") : pmv_option_text(s->c, n);
        json_t *row = pmv_add_row(rows);
        pmv_put_text(row, o->name);
        pmv_put_text(row, text);
        pmv_put_text(row, json_object_get(s->exam->posing->given, o->name) ? "given" : "default");
        pmv_put_text(row, o->about);
        if (!unused)
            json_object_set_new(o->choices ? s->variant : numbers, o->name,
                                o->choices ? json_string(text) : json_real(s->c->values[n]));
    }
    double time = isnan(s->exam->wish.time) ? s->rungs[s->count - 1].time : s->exam->wish.time;
    if (!isnan(time))
        json_object_set_new(numbers, "time", json_real(time));
    return numbers;
}

static void add_files(const sheet *s) {
    json_t *rows = pmv_add_table(s->document, "files", "What was read", "",
                                 PMV_NAMES("file", "dx", "particles", "t", "taken as"));
    for (const pmv_rung *r = s->rungs; r < s->rungs + s->count; r++) {
        json_t *row = pmv_add_row(rows);
        g_autofree char *dx = g_strdup_printf("%.4g", r->dx),
                        *time = g_strdup_printf("%.6g", r->time);
        pmv_put_text(row, r->name);
        pmv_put_text(row, dx);
        pmv_put_number(row, r->trouble ? NAN : (double)r->count);
        pmv_put_text(row, isnan(r->time) ? "-" : time);
        pmv_put_text(row, r->trouble ? "nothing" : r->notes);
    }
}

static void add_row(json_t *rows, const pmv_evidence *evidence, const pmv_judgement *judgement) {
    json_t *row = pmv_add_row(rows);
    pmv_put_text(row, evidence->quantity->name);
    pmv_put_text(row, evidence->quantity->norm);
    for (size_t l = 0; l < evidence->levels; l++) {
        g_autofree char *value = g_strdup_printf("%.4e", evidence->value[l]);
        pmv_put_text(row, isnan(evidence->value[l]) ? "-" : value);
    }
    const pmv_order *order = &judgement->order;
    double pair =
        evidence->levels == 2 && !pmv_is_bad(judgement->verdict)
            ? log(evidence->value[0] / evidence->value[1]) / log(evidence->h[0] / evidence->h[1])
            : NAN;
    if (order->exact)
        pmv_put_text(row, "exact");
    else
        pmv_put_estimate(row, order->fitted
                                  ? (pmv_estimate){order->value, order->low, order->high}
                                  : (pmv_estimate){isfinite(pair) ? pair : NAN, NAN, NAN});
    pmv_put_text(row, pmv_verdict_names[judgement->verdict]);
}

/* A level with faults fails every result, whatever its norms, and gives no order. */
static void overrule(const sheet *s, pmv_judgement *judgement) {
    bool first = true, died = false;
    for (const pmv_rung *r = s->rungs; r < s->rungs + s->count; r++)
        died |= r->trouble != NULL;
    for (const pmv_rung *r = s->rungs; r < s->rungs + s->count && !died; r++) {
        if (!r->faults)
            continue;
        g_string_truncate(judgement->reason, first ? 0 : judgement->reason->len);
        g_string_append_printf(judgement->reason, "%s%s: %s", first ? "" : ". ", r->name,
                               r->faults);
        if (!judgement->expected->len)
            g_string_assign(judgement->expected,
                            "all of the problem's particles, finite and in their place");
        judgement->verdict = PMV_FAIL;
        judgement->order = (pmv_order){0};
        first = false;
    }
}

static void add_result(const sheet *s, json_t *parameters, pmv_field_kind field, int norm,
                       json_t *rows) {
    pmv_quantity quantity = {pmv_field_names[field], .norm = pmv_norm_names[norm]};
    pmv_evidence evidence = {&quantity, "dx", .levels = s->count};
    json_t *levels = json_array();
    for (size_t l = 0; l < s->count; l++) {
        const pmv_rung *r = &s->rungs[l];
        evidence.h[l] = r->dx;
        evidence.value[l] = r->accuracy.has[field] ? r->accuracy.norm[field][norm] : NAN;
        evidence.trouble[l] = r->trouble;
        json_array_append_new(levels, json_pack("{sf so sI so so}", "h", r->dx, "value",
                                                pmv_number_or_null(evidence.value[l]), "particles",
                                                (json_int_t)r->count, "seconds",
                                                pmv_number_or_null(r->seconds), "time",
                                                pmv_number_or_null(r->time)));
    }
    bool judged = field == s->exam->field && norm == s->exam->norm;
    pmv_judgement judgement =
        pmv_judge_hope(evidence, judged ? s->exam->hope : (pmv_hope){NAN, NAN});
    overrule(s, &judgement);
    add_row(rows, &evidence, &judgement);
    json_t *result = json_pack("{ss ss sO sO}", "study", s->study, "experiment", "dx", "variant",
                               s->variant, "parameters", parameters);
    pmv_complete_result(result, &evidence, levels, &judgement,
                        pmv_text_at(json_object_get(s->document, "provenance"), "command"));
    json_array_append_new(json_object_get(s->document, "results"), result);
}

/* A field is shown if every level that could be measured has it. */
static void add_results(const sheet *s, json_t *parameters) {
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add_many(builder, "quantity", "norm", NULL);
    for (size_t l = 0; l < s->count; l++) {
        g_autofree char *heading = g_strdup_printf("dx=%.4g", s->rungs[l].dx);
        g_strv_builder_add(builder, heading);
    }
    g_strv_builder_add_many(builder, "order [95%]", "verdict", NULL);
    g_auto(GStrv) headings = g_strv_builder_end(builder);
    json_t *rows =
        pmv_add_table(s->document, "errors", "Relative errors", "", (const char *const *)headings);
    for (int n = 0; n < PMV_FIELDS; n++) {
        pmv_field_kind field = (s->exam->field + n) % PMV_FIELDS;
        size_t with = 0, measured = 0;
        for (size_t l = 0; l < s->count; l++) {
            with += s->rungs[l].accuracy.has[field];
            measured += s->rungs[l].accuracy.has[s->exam->field];
        }
        for (int norm = 0; norm < PMV_NORMS && (n == 0 || (with == measured && with > 0)); norm++)
            add_result(s, parameters, field, (s->exam->norm + norm) % PMV_NORMS, rows);
    }
}

static void add_figures(const sheet *s) {
    const pmv_answer *answer = &s->c->problem->answer;
    pmv_field_kind field = s->exam->field;
    static const char *const UNITS[] = {[PMV_PRESSURE_FIELD] = " [Pa]",
                                        [PMV_VELOCITY_FIELD] = " [m/s]",
                                        [PMV_DENSITY_FIELD] = " [kg/m3]",
                                        [PMV_DISPLACEMENT_FIELD] = " [m]"};
    bool vector = field == PMV_VELOCITY_FIELD || field == PMV_DISPLACEMENT_FIELD;
    g_autofree char *y = g_strconcat(pmv_field_names[field], vector ? " along " : "",
                                     vector ? pmv_role_names[answer->component] : "", UNITS[field],
                                     NULL),
                    *x = g_strconcat(
                        pmv_role_names[(s->c->problem->set_up ? PMV_X : PMV_X0) + answer->axis],
                        " [m]", NULL),
                    *label = g_strconcat("the error in ", pmv_field_names[field], NULL);
    json_auto_t *series = json_array();
    json_t *exact = NULL;
    for (const pmv_rung *r = s->rungs; r < s->rungs + s->count; r++) {
        if (!r->accuracy.map)
            continue;
        g_autofree char *dx = g_strdup_printf("%.4g", r->dx);
        exact = r->accuracy.exact_profile;
        json_array_append_new(
            series, json_pack("{s{ss}sO}", "variant", "dx", dx, "points", r->accuracy.profile));
        json_array_append_new(json_object_get(s->document, "pictures"),
                              json_pack("{ss ss s{ss} ss ss sf sf sO}", "study", s->study,
                                        "experiment", "dx", "variant", "dx", dx, "label", label,
                                        "refines", "", "h", r->dx, "spacing",
                                        r->accuracy.map_spacing, "points", r->accuracy.map));
    }
    if (exact)
        json_array_append_new(json_object_get(s->document, "curves"),
                              json_pack("{ss ss ss ss sO sO}", "study", s->study, "experiment",
                                        "dx", "x", x, "y", y, "exact", exact, "series", series));
}

void pmv_add_exam(json_t *document, const pmv_exam *exam, const GArray *rungs) {
    const pmv_case *c = &exam->posing->begun;
    g_autofree char *study = g_strconcat("check/", c->problem->name, NULL),
                    *axis = pmv_axis_label("dx");
    json_auto_t *variant = json_pack("{ss*}", "solver", exam->solver);
    sheet s = {document,   variant, exam, c, (const pmv_rung *)(void *)rungs->data,
               rungs->len, study};
    json_object_set_new(json_object_get(document, "studies"), study,
                        json_pack("{ss ss* s{s{ss s{ss ss ss ss}}}}", "about", c->problem->about,
                                  "formula", c->problem->formula, "experiments", "dx", "axis", axis,
                                  "units", "p", "-", "velocity", "-", "rho", "-", "displacement",
                                  "-"));
    json_auto_t *parameters = add_parameters(&s);
    add_files(&s);
    add_results(&s, parameters);
    add_figures(&s);
}
