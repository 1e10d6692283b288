#include "cases/conformance/views.h"

#include "harness/threads.h"

const view PLAIN_VIEW = {{0, 1, 2}, {1, 1, 1}, 1, 1, 1, .threads = 1};

const pmv_expectation CONFORMING[] = {
    {"translation|rotation|mirror|axes|particle-order|units|boost", .value = PMV_AT_MOST(1e-10),
     .any_parameters = true},
    {"threads|parameters", .value = PMV_AT_MOST(0), .any_parameters = true},
    {0},
};

enum { TRANSLATION, ROTATION, MIRROR, AXES, ORDER, UNITS, BOOST, THREADS, LARGE_UNITS, VIEWS };

static void make_view(int which, int dim, double cell, view *v) {
    const pmv_vec plane = {1, 1, dim == 3};
    *v = PLAIN_VIEW;
    if (which == TRANSLATION)
        v->shift = plane * (cell > 0 ? cell * (pmv_vec){-11, 5, 3} : (pmv_vec){-7.31, 2.17, 0.83});
    for (int d = 0; d < dim && (which == AXES || (which == ROTATION && d < 2)); d++)
        v->axis[d] = (d + 1) % (which == AXES ? dim : 2);
    v->sign[0] = which == ROTATION ? -1 : 1;
    v->sign[1] = which == MIRROR ? -1 : 1;
    v->shuffled = which == ORDER;
    if (which == UNITS) {
        v->length = 3.7e-6;
        v->time = 1.9e-4;
        v->density = 830;
    }
    if (which == LARGE_UNITS) {
        v->length = 2.3e5;
        v->time = 4.1e2;
        v->density = 1.7e-4;
    }
    v->brief = which == BOOST;
    v->boost = (double)v->brief * plane * (pmv_vec){0.83, -0.41, 0.57};
    v->threads = which == THREADS ? 3 : 1;
}

static sight look(const pmv_trial *trial, observer *observe, pmv_choice subject, int dim,
                  int setting, const view *v) {
    pmv_use_threads(v->threads);
    return observe(trial, subject, dim, setting, v);
}

/* Each channel is measured by its own greatest value, but by no less than the scene's unit. Frees
 * b. */
static double difference(const sight *a, sight b) {
    double worst = a->step_limit == b.step_limit ? 0 : fabs(b.step_limit / a->step_limit - 1);
    for (int c = 0; c < CHANNELS; c++) {
        double size = 1, gap = 0;
        for (size_t n = 0; n < a->count; n++) {
            size = pmv_worse(size, pmv_norm(a->rows[n][c]));
            gap = pmv_worse(gap, pmv_norm(a->rows[n][c] - b.rows[n][c]));
        }
        worst = pmv_worse(worst, gap / size);
    }
    g_free(b.rows);
    return !a->fault.cause == !b.fault.cause ? worst : 1;
}

static size_t choice_count(const pmv_parameter *parameter) {
    return parameter->choices ? g_strv_length((char **)parameter->choices) : 1;
}

static bool changes(const pmv_trial *trial, observer *observe, pmv_choice subject, size_t p,
                    int dim, int setting) {
    const pmv_parameter *it = &subject.method->parameters[p];
    sight plain = look(trial, observe, subject, dim, setting, &PLAIN_VIEW);
    const double others[] = {it->choices ? fmod(subject.values[p] + 1, (double)choice_count(it))
                                         : it->min,
                             it->choices ? subject.values[p] : it->max};
    bool changed = false;
    for (int n = 0; n < 2 && !changed && !plain.fault.cause; n++) {
        subject.values[p] = others[n];
        changed = difference(&plain, look(trial, observe, subject, dim, setting, &PLAIN_VIEW)) != 0;
    }
    g_free(plain.rows);
    return changed;
}

/* At either end of its range, in any setting and dimension, and with any of the method's choices.
 */
static bool has_effect(const pmv_trial *trial, observer *observe, pmv_choice subject, size_t p) {
    const pmv_method *method = subject.method;
    size_t count = pmv_parameter_count(method->parameters), forms = 1;
    for (size_t k = 0; k < count; k++)
        forms *= choice_count(&method->parameters[k]);
    for (size_t n = 0; n < forms * 2 * SETTINGS; n++) {
        size_t rest = n;
        for (size_t k = 0; k < count; rest /= choice_count(&method->parameters[k]), k++)
            subject.values[k] = method->parameters[k].choices
                                    ? (double)(rest % choice_count(&method->parameters[k]))
                                    : method->parameters[k].preset;
        int dim = 2 + (int)(rest / SETTINGS);
        if ((!method->only_dim || method->only_dim == dim) &&
            changes(trial, observe, subject, p, dim, (int)(rest % SETTINGS)))
            return true;
    }
    return false;
}

static void check_parameters(pmv_trial *trial, observer *observe, pmv_choice subject) {
    double idle = 0;
    g_autoptr(GString) names = g_string_new("");
    for (size_t p = 0; p < pmv_parameter_count(subject.method->parameters); p++) {
        const pmv_parameter *it = &subject.method->parameters[p];
        bool in_range = it->choices || (it->min <= it->preset && it->preset <= it->max);
        if (!*it->name)
            g_string_append_printf(names, "%sone has no name to set it by", idle++ > 0 ? "; " : "");
        else if (!in_range || !has_effect(trial, observe, subject, p))
            g_string_append_printf(names,
                                   in_range ? "%sno result depends on %s"
                                            : "%sthe default of %s is out of its range",
                                   idle++ > 0 ? "; " : "", it->name);
    }
    pmv_record(trial, "parameters", "count", idle);
    pmv_note(trial, "parameters", names->str);
}

pmv_choice subject_of(const pmv_trial *trial) {
    return pmv_pick(trial, json_object_iter_key(json_object_iter((json_t *)trial->variant)));
}

void check_conformance(pmv_trial *trial, observer *observe, double cell) {
    const char *const *names = PMV_NAMES("translation", "rotation", "mirror", "axes",
                                         "particle-order", "units", "boost", "threads");
    pmv_choice subject = subject_of(trial);
    int dim = pmv_dim(trial);
    double worst[VIEWS] = {0};
    for (int setting = 0; setting < SETTINGS; setting++) {
        view v = PLAIN_VIEW;
        sight plain[2];
        for (int brief = 0; brief < 2; brief++) {
            v.brief = brief;
            plain[brief] = look(trial, observe, subject, dim, setting, &v);
        }
        for (int which = 0; which < VIEWS && pmv_survived(trial, plain[0].fault); which++) {
            make_view(which, dim, cell, &v);
            worst[which] = pmv_worse(
                worst[which],
                difference(&plain[v.brief], look(trial, observe, subject, dim, setting, &v)));
        }
        trial->particles = plain->count;
        g_free(plain[0].rows);
        g_free(plain[1].rows);
    }
    worst[UNITS] = pmv_worse(worst[UNITS], worst[LARGE_UNITS]);
    for (int which = 0; which < LARGE_UNITS; which++)
        pmv_record(trial, names[which], "max", worst[which]);
    check_parameters(trial, observe, subject);
}
