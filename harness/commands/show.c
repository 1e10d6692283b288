#include "harness/commands/catalogue.h"
#include "harness/commands/commands.h"
#include "harness/expectation.h"
#include "harness/names.h"
#include "harness/plugins/plugins.h"
#include "harness/presets.h"

#include <stdarg.h>
#include <stdio.h>

enum { COLUMNS = 96 };

/* A paragraph, wrapped; lines after the first are indented by `hanging`. */
G_GNUC_PRINTF(3, 4)
static void say(int indent, int hanging, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_auto(GStrv) words = g_strsplit(text, " ", -1);
    int column = printf("%*s%s", indent, "", words[0] ? words[0] : "");
    for (char **word = words + (words[0] != NULL); *word; word++)
        if (column + 1 + (int)strlen(*word) > COLUMNS)
            column = printf("\n%*s%s", hanging, "", *word) - 1;
        else
            column += printf(" %s", *word);
    putchar('\n');
}

static void show_parameters(const pmv_parameter *parameters, size_t count) {
    for (size_t p = 0; p < count; p++) {
        const pmv_parameter *it = &parameters[p];
        g_autofree char *range = pmv_range_of(it);
        say(2, 6, "parameter %s (%s): %s", it->name, range, it->about ? it->about : "");
    }
}

static void show_variants(const pmv_suite *suite, const pmv_experiment *experiment) {
    json_auto_t *variants = pmv_all_variants(suite, experiment), *known = json_object();
    pmv_note_values(known, variants);
    const char *key, *value;
    json_t *values, *unused;
    json_object_foreach (known, key, values) {
        g_autoptr(GString) list = g_string_new("");
        json_object_foreach (values, value, unused)
            g_string_append_printf(list, " %s", value);
        say(2, 6, "varies %s:%s", key, list->str);
    }
    for (pmv_tier tier = 0; tier < PMV_TIERS; tier++) {
        size_t taken = 0;
        for (size_t v = 0; v < json_array_size(variants); v++)
            taken += pmv_tier_takes(experiment, tier, json_array_get(variants, v), NULL);
        g_autoptr(GString) list = g_string_new("");
        const double *h;
        for (size_t l = 0, levels = pmv_tier_levels(experiment, tier, &h); l < levels; l++)
            g_string_append_printf(list, "%s%.4g", l ? ", " : "", h[l]);
        say(2, 6, "%s tier: %zu variants at %s = %s", pmv_tier_names[tier], taken,
            experiment->ladder.refines, list->str);
    }
}

static void show_experiment(const pmv_suite *suite, const pmv_study *study,
                            const pmv_experiment *experiment) {
    printf("\n%s:%s\n", study->name, experiment->name);
    if (experiment->about)
        say(2, 2, "%s", experiment->about);
    if (experiment->problem)
        say(2, 6, "problem: %s", experiment->problem->name);
    show_variants(suite, experiment);
    if (experiment->presets)
        say(2, 6, "sets %s", experiment->presets);
    show_parameters(experiment->parameters, pmv_parameter_count(experiment->parameters));
    for (size_t q = 0; q < pmv_quantity_count(experiment); q++) {
        const pmv_quantity *it = &experiment->quantities[q];
        say(2, 6, "measures %s (%s)%s%s", it->name, it->norm, it->about ? ": " : "",
            it->about ? it->about : "");
    }
    g_autoptr(GPtrArray) all = pmv_all_expectations(experiment);
    for (unsigned n = 0; n < all->len; n++) {
        const pmv_expectation *e = all->pdata[n];
        g_autoptr(GString) text = g_string_new("");
        pmv_describe_expectation(text, e, experiment->ladder.refines, 0);
        if (e->why)
            g_string_append_printf(text, " (%s)", e->why);
        say(2, 6, "%s %s%s%s: %s",
            e->known_limit || e->unstable ? "known limit in"
            : e->minimum                  ? "expects of plug-ins"
                                          : "expects",
            e->quantity, e->where ? " for " : "", e->where ? e->where : "", text->str);
    }
}

static void show_method(const pmv_method *method) {
    if (method->only_dim)
        say(2, 6, "for %dD only", method->only_dim);
    if (method->needs_summation)
        say(2, 6, "needs summation density");
    if (method->schemes)
        say(2, 6, "for the schemes %s only", method->schemes);
    show_parameters(method->parameters, pmv_parameter_count(method->parameters));
    for (const pmv_claim *c = method->claims; c < method->claims + PMV_MAX_CLAIMS && c->experiment;
         c++) {
        g_autofree char *order =
                            c->order > 0 ? g_strdup_printf(" order %g", c->order) : g_strdup(""),
                        *bound =
                            c->bound > 0 ? g_strdup_printf(" at most %g", c->bound) : g_strdup("");
        say(2, 6, "claims%s%s for %s in %s %s", order, bound, c->quantity, c->experiment,
            c->where ? c->where : "");
    }
}

static void show_entry(const pmv_suite *suite, const pmv_entry *entry) {
    const pmv_method *method = entry->method;
    printf("%s (%s)\n", entry->name,
           method         ? method->kind
           : entry->study ? (g_str_equal(entry->shelf, "benchmarks") ? "benchmark" : "study")
                          : "problem");
    if (entry->about)
        say(2, 2, "%s", entry->about);
    const char *citation = method ? method->citation : entry->study ? entry->study->citation : NULL;
    if (citation)
        say(2, 6, "source: %s", citation);
    if (method)
        show_method(method);
    g_autoptr(GArray) options = g_array_new(FALSE, FALSE, sizeof(pmv_parameter));
    pmv_add_options(options, entry->problem);
    show_parameters((const pmv_parameter *)(void *)options->data, options->len);
    if (options->len)
        say(2, 6, "%s%s%sa default of 0 for dx, time or c0 is worked out from the rest",
            entry->problem->presets ? "solved by default with " : "",
            entry->problem->presets ? entry->problem->presets : "",
            entry->problem->presets ? "; " : "");
    for (size_t e = 0; entry->study && entry->study->experiments[e]; e++)
        show_experiment(suite, entry->study, entry->study->experiments[e]);
}

int pmv_command_show(const pmv_call *call, GError **error) {
    g_auto(GStrv) files = NULL;
    g_auto(GStrv) operands =
        pmv_parse_options(call, (GOptionEntry[]){PMV_PLUGIN_OPTION(&files), {0}}, 1, 1, error);
    g_autoptr(pmv_plugins) plugins =
        operands ? pmv_plugins_open(call->suite, call->argv[0], files, false, error) : NULL;
    if (!plugins)
        return PMV_EXIT_USAGE;
    g_autoptr(GArray) entries = pmv_catalogue(&plugins->suite);
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    int shown = 0;
    for (unsigned n = 0; n < entries->len; n++) {
        const pmv_entry *entry = &g_array_index(entries, pmv_entry, n);
        g_ptr_array_add(names, (void *)entry->name);
        if (!g_str_equal(entry->name, operands[0]))
            continue;
        if (shown++)
            putchar('\n');
        show_entry(&plugins->suite, entry);
    }
    g_ptr_array_add(names, NULL);
    if (!shown)
        pmv_unknown_name(error, "name", operands[0], (const char *const *)names->pdata);
    return shown ? PMV_EXIT_GOOD : PMV_EXIT_USAGE;
}
