#include "harness/trial.h"

#include "harness/filter.h"
#include "harness/outcome.h"
#include "harness/presets.h"

#include <math.h>

/* A study that asks for what it has not declared ends its worker, and so gets an error verdict. */
static const json_t *required(const json_t *object, const char *key) {
    const json_t *value = json_object_get(object, key);
    if (!value)
        g_error("the study asks for '%s', which it does not declare", key);
    return value;
}

bool pmv_is(const pmv_trial *trial, const char *filter) {
    return pmv_filter_matches(filter, trial->variant, NULL);
}

static int place_in(const char *const *names, const json_t *value) {
    for (int n = 0; names[n]; n++)
        if (g_str_equal(names[n], json_string_value(value)))
            return n;
    g_error("the study does not know '%s'", json_string_value(value));
}

int pmv_which(const pmv_trial *trial, const char *key, const char *const *names) {
    return place_in(names, required(trial->variant, key));
}

int pmv_dim(const pmv_trial *trial) {
    return pmv_is(trial, "dim=3") ? 3 : 2;
}

double pmv_number(const pmv_trial *trial, const char *parameter) {
    required(trial->settings, parameter);
    return pmv_setting(trial->settings, &(pmv_parameter){.name = parameter});
}

pmv_choice pmv_pick(const pmv_trial *trial, const char *kind) {
    required(trial->settings, kind);
    return pmv_chosen(trial->methods, trial->settings, kind);
}

void pmv_record(pmv_trial *trial, const char *quantity, const char *norm, double value) {
    pmv_outcome_record(trial->outcome, quantity, norm, value);
}

void pmv_note(pmv_trial *trial, const char *quantity, const char *words) {
    json_object_set_new(json_object_get(trial->outcome, "notes"), quantity, json_string(words));
}

double pmv_recorded(const pmv_trial *trial, const char *quantity, const char *norm) {
    const json_t *value = pmv_outcome_value(trial->outcome, quantity, norm);
    return json_is_number(value) ? json_number_value(value) : NAN;
}

bool pmv_survived(pmv_trial *trial, pmv_fault fault) {
    g_autofree char *text = fault.cause ? pmv_fault_text(fault) : NULL;
    if (text)
        json_object_set_new(trial->outcome, "blow-up", json_string(text));
    return !fault.cause;
}

void pmv_paint(pmv_trial *trial, double x, double y, double error) {
    if (trial->painting && isfinite(x + y + error))
        json_array_append_new(json_object_get(trial->outcome, "points"),
                              json_pack("[fff]", x, y, fabs(error)));
}

static void add_to_trace(pmv_trial *trial, const char *member, double x, double y) {
    if (!json_object_get(trial->outcome, member))
        json_object_set_new(trial->outcome, member, json_array());
    if (isfinite(x + y))
        json_array_append_new(json_object_get(trial->outcome, member), json_pack("[ff]", x, y));
}

void pmv_trace(pmv_trial *trial, double x, double y) {
    add_to_trace(trial, "trace", x, y);
}

void pmv_trace_exact(pmv_trial *trial, double x, double y) {
    add_to_trace(trial, "exact-trace", x, y);
}
