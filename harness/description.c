#include "harness/description.h"

#include "harness/provenance.h"

char *pmv_axis_label(const char *refines) {
    static const char *const LABELS[][2] = {{"dx", "particle spacing dx [m]"},
                                            {"h", "grid spacing h [m]"},
                                            {"dt", "time step dt [s]"},
                                            {"1/k", "dx/H [-]"},
                                            {"H", "support radius H [m]"},
                                            {"t", "time t [s]"},
                                            {"1/n", "1/n, fewer to the right [-]"},
                                            {"interval", "between key frames [s]"}};
    for (size_t n = 0; n < G_N_ELEMENTS(LABELS); n++)
        if (g_str_equal(refines, LABELS[n][0]))
            return g_strdup(LABELS[n][1]);
    return g_strconcat(refines, strchr(refines, '[') ? NULL : " [-]", NULL);
}

char *pmv_formula_of(const pmv_study *study) {
    GString *text = g_string_new(study->formula);
    for (const pmv_experiment *const *e = study->experiments; *e; e++) {
        const char *formula = (*e)->problem ? (*e)->problem->formula : NULL;
        if (formula && !strstr(text->str, formula))
            g_string_append_printf(text, "%s%s", text->len ? "\n" : "", formula);
    }
    return g_string_free(text, FALSE);
}

/* The norm of a time is its unit. */
static json_t *describe_experiment(const pmv_experiment *e) {
    json_t *quantities = json_object(), *units = json_object();
    for (const pmv_quantity *q = e->quantities; q < e->quantities + pmv_quantity_count(e); q++) {
        if (q->about)
            json_object_set_new(quantities, q->name, json_string(q->about));
        if (!q->timed)
            json_object_set_new(units, q->name, json_string(q->unit ? q->unit : "-"));
    }
    g_autofree char *axis = pmv_axis_label(e->ladder.refines);
    return json_pack("{ss* ss* ss so so}", "about", e->about, "problem",
                     e->problem ? e->problem->about : NULL, "axis", axis, "quantities", quantities,
                     "units", units);
}

json_t *pmv_describe_study(const pmv_request *request, const pmv_study *study) {
    json_t *experiments = json_object();
    for (const pmv_experiment *const *e = study->experiments; *e; e++)
        json_object_set_new(experiments, (*e)->name, describe_experiment(*e));
    g_autofree char *formula = pmv_formula_of(study), *rerun = pmv_study_command(request, study);
    return json_pack("{ss* ss* ss ss so}", "about", study->about, "citation", study->citation,
                     "formula", formula, "rerun", rerun, "experiments", experiments);
}

json_t *pmv_describe_methods(const pmv_suite *suite) {
    json_t *kinds = json_object();
    for (const pmv_method *const *m = suite->methods; *m; m++) {
        if (!json_object_get(kinds, (*m)->kind))
            json_object_set_new(kinds, (*m)->kind, json_array());
        json_array_append_new(json_object_get(kinds, (*m)->kind), json_string((*m)->name));
    }
    return kinds;
}
