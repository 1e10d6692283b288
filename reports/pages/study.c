/* One study: its question, exact solution, source and command, and then each experiment. */
#include "reports/pages/page.h"
#include "reports/phrases.h"
#include "reports/tables.h"

enum { SHORT_TABLE = 12 };

static void append_formula(pmv_page *page, const char *formula) {
    if (!*formula)
        return;
    g_auto(GStrv) lines = g_strsplit(formula, "\n", -1);
    g_string_append(page->text, "<div class=\"exact\"><p class=\"note\">Held against</p>\n");
    for (char **line = lines; *line; line++)
        pmv_append_markup(page->text, "<div class=\"formula\">%s</div>\n", *line);
    g_string_append(page->text, "</div>\n");
}

/* Open if it is its experiment's first, or holds a failure. */
static void append_quantity(pmv_page *page, const pmv_table *table, bool first) {
    g_autofree char *quantity = pmv_quantity_phrase(table->first);
    bool failed = pmv_bad_in(table->tally) > 0;
    const GPtrArray *figures = g_hash_table_lookup(page->figures, table);
    pmv_append_markup(page->text, "<details class=\"results\"%s><summary><b>%s</b>",
                      first || failed ? " open" : "", quantity);
    pmv_append_tally(page, table->tally);
    g_string_append(page->text, "</summary>\n");
    pmv_append_paragraph(
        page, "note", "",
        pmv_text_at(json_object_get(table->prose, "quantities"), table->first->quantity));
    pmv_append_figures(page, table, true);
    pmv_append_markup(page->text, "<details class=\"results\"%s><summary>Table</summary>\n",
                      failed || table->results->len <= SHORT_TABLE || !figures ? " open" : "");
    pmv_append_results(page, table->results, false);
    g_string_append(page->text, "</details></details>\n");
}

static void begin_experiment(pmv_page *page, const pmv_section *section, const pmv_table *table) {
    const char *name = table->first->experiment;
    g_autofree char *id = pmv_stem_of(name), *file = pmv_table_name_of(table->first);
    if (*name)
        pmv_append_markup(page->text, "<h2 id=\"%s\">%s</h2>\n", id, name);
    pmv_append_paragraph(page, "", "", pmv_text_at(table->prose, "about"));
    pmv_append_paragraph(page, "note", "Problem: ", pmv_text_at(table->prose, "problem"));
    if (table->first->level_count > 0)
        pmv_append_table_links(page->text, "Its results as", file);
    for (unsigned n = 0; n < section->pictures->len; n++)
        if (g_str_equal(((const pmv_picture *)section->pictures->pdata[n])->experiment, name))
            pmv_append_figures(page, section->pictures->pdata[n], true);
    size_t n;
    json_t *curves;
    json_array_foreach (json_object_get(page->document->root, "curves"), n, curves)
        if (g_str_equal(pmv_text_at(curves, "study"), section->name) &&
            g_str_equal(pmv_text_at(curves, "experiment"), name))
            pmv_append_figures(page, curves, false);
}

static bool starts_experiment(const pmv_section *section, unsigned t) {
    pmv_table *const *tables = (pmv_table *const *)section->tables->pdata;
    return t == 0 || !g_str_equal(tables[t]->first->experiment, tables[t - 1]->first->experiment);
}

static void append_contents(pmv_page *page, const pmv_section *section) {
    g_autoptr(GString) links = g_string_new("");
    int count = 0;
    for (unsigned t = 0; t < section->tables->len; t++) {
        const char *name = ((const pmv_table *)section->tables->pdata[t])->first->experiment;
        g_autofree char *id = pmv_stem_of(name);
        if (*name && starts_experiment(section, t) && ++count)
            pmv_append_markup(links, " <a href=\"#%s\">%s</a>", id, name);
    }
    if (count > 1)
        g_string_append_printf(page->text, "<nav>Experiments:%s</nav>\n", links->str);
}

void pmv_append_study(pmv_page *page, const pmv_section *section) {
    const char *rerun = pmv_text_at(section->prose, "rerun");
    if (!*rerun)
        rerun = pmv_text_at(json_object_get(page->document->root, "provenance"), "command");
    if (page->document->sections->len > 1) {
        g_string_append(page->text, "<p>");
        pmv_append_tally(page, section->tally);
        g_string_append(page->text, "</p>\n");
        pmv_append_failures(page, section);
    }
    pmv_append_paragraph(page, "", "", pmv_text_at(section->prose, "about"));
    append_formula(page, pmv_text_at(section->prose, "formula"));
    pmv_append_paragraph(page, "note", "Source: ", pmv_text_at(section->prose, "citation"));
    if (*rerun)
        pmv_append_markup(page->text, "<pre aria-label=\"The command that reruns it\">%s</pre>\n",
                          rerun);
    append_contents(page, section);
    g_string_append(page->text, "<form class=\"filter\"></form>\n");
    for (unsigned t = 0; t < section->tables->len; t++) {
        if (starts_experiment(section, t))
            begin_experiment(page, section, section->tables->pdata[t]);
        append_quantity(page, section->tables->pdata[t], starts_experiment(section, t));
    }
}
