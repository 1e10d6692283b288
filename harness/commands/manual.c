/* The manual's pages on studies, methods and problems come from here, so that they cannot drift. */
#include "harness/commands/catalogue.h"
#include "harness/description.h"
#include "harness/presets.h"
#include "reports/escape.h"

#include <stdio.h>

static void append_paragraph(GString *text, const char *lead, const char *words) {
    if (!words)
        return;
    pmv_append_markdown(g_string_append(g_string_append_c(text, '\n'), lead), words);
    g_string_append_c(text, '\n');
}

static void append_formula(GString *text, const char *formula) {
    g_auto(GStrv) lines = g_strsplit(formula ? formula : "", "\n", -1);
    for (char **line = lines; *line; line++)
        g_string_append_printf(text, "\n```math\n%s\n```\n", *line);
}

static void append_item(GString *text, const char *name, const char *aside, const char *about) {
    g_autofree char *words = g_strconcat(name, " (", aside, "): ", about, NULL);
    pmv_append_markdown(g_string_append(text, "- "), words);
    g_string_append_c(text, '\n');
}

static void append_experiments(GString *text, const pmv_study *study) {
    g_string_append_c(text, '\n');
    for (const pmv_experiment *const *e = study->experiments; *e; e++) {
        g_autoptr(GString) aside = g_string_new("");
        for (const pmv_axis *axis = (*e)->vary; axis && axis->key; axis++)
            g_string_append_printf(aside, "%s, ", axis->key);
        g_string_append_printf(aside, "over %s", (*e)->ladder.refines);
        append_item(text, (*e)->name, aside->str, (*e)->about);
    }
}

static void append_parameters(GString *text, const pmv_parameter *parameters, size_t count) {
    g_string_append(text, count ? "\n" : "");
    for (const pmv_parameter *p = parameters; count > 0; p++, count--) {
        g_autofree char *range = pmv_range_of(p);
        append_item(text, p->name, range, p->about);
    }
}

void pmv_print_manual_entry(const pmv_entry *entry) {
    const pmv_method *method = entry->method;
    g_autoptr(GString) text = g_string_new("");
    g_autofree char *title =
        g_strconcat(entry->name, method ? " (" : NULL, method ? method->kind : NULL, ")", NULL);
    append_paragraph(text, "## ", title);
    append_paragraph(text, "", entry->about);
    if (entry->study) {
        g_autofree char *formula = pmv_formula_of(entry->study);
        append_formula(text, formula);
        append_experiments(text, entry->study);
        append_paragraph(text, "Source: ", entry->study->citation);
    } else if (method) {
        append_parameters(text, method->parameters, pmv_parameter_count(method->parameters));
        append_paragraph(text, "Source: ", method->citation);
    } else {
        g_autoptr(GArray) options = g_array_new(FALSE, FALSE, sizeof(pmv_parameter));
        pmv_add_options(options, entry->problem);
        append_formula(text, entry->problem->formula);
        append_parameters(text, (const pmv_parameter *)(void *)options->data, options->len);
    }
    fputs(text->str, stdout);
}
