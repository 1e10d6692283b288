#include "reports/pages/page.h"
#include "reports/phrases.h"

enum { MOST_FAILURES = 10, UNFOLDED = 2 };

void pmv_append_paragraph(pmv_page *page, const char *class, const char *lead, const char *words) {
    if (words && *words)
        pmv_append_markup(page->text, "<p class=\"%s\">%s%s</p>\n", class, lead, words);
}

void pmv_append_tally(pmv_page *page, const size_t tally[PMV_VERDICTS]) {
    for (pmv_verdict v = 0; v < PMV_VERDICTS; v++)
        if (tally[v])
            pmv_append_markup(page->text, " <span class=\"verdict %s\">%zu %s</span>",
                              pmv_verdict_names[v], tally[v], pmv_verdict_names[v]);
}

static void append_figure(pmv_page *page, const pmv_figure *f) {
    pmv_append_markup(page->text,
                      "<figure><a href=\"" PMV_FIGURE_FOLDER
                      "%s.%s\"><img loading=\"lazy\" src=\"" PMV_FIGURE_FOLDER
                      "%s.%s\" width=\"%d\" height=\"%d\" alt=\"%s\"></a>\n<figcaption>%s",
                      f->stem, pmv_shown_form(f), f->stem, pmv_shown_form(f), f->width, f->height,
                      f->caption, f->caption);
    for (const char *const *form = f->forms; *form; form++) {
        g_autofree char *name = g_ascii_strup(*form, -1);
        pmv_append_markup(page->text, " <a href=\"" PMV_FIGURE_FOLDER "%s.%s\">%s</a>,", f->stem,
                          *form, name);
    }
    pmv_append_markup(page->text,
                      " <a href=\"" PMV_FIGURE_FOLDER
                      "%s.gp\">script</a>, <a href=\"" PMV_FIGURE_FOLDER
                      "%s.dat\">data</a>.</figcaption></figure>\n",
                      f->stem, f->stem);
}

void pmv_append_figures(pmv_page *page, const void *subject, bool folded) {
    const GPtrArray *figures = g_hash_table_lookup(page->figures, subject);
    for (unsigned n = 0; figures && n < figures->len; n++) {
        if (n == UNFOLDED && folded)
            g_string_append_printf(page->text, "<details><summary>More figures (%u)</summary>\n",
                                   figures->len - UNFOLDED);
        append_figure(page, figures->pdata[n]);
    }
    if (figures && figures->len > UNFOLDED && folded)
        g_string_append(page->text, "</details>\n");
}

void pmv_append_failures(pmv_page *page, const pmv_section *section) {
    size_t count = 0;
    for (unsigned n = 0; n < page->document->results->len; n++) {
        const pmv_result *r = page->document->results->pdata[n];
        if (!pmv_is_bad(r->verdict) || (section && !g_str_equal(section->name, r->study)) ||
            ++count > MOST_FAILURES)
            continue;
        g_autofree char *name = pmv_result_phrase(r), *failure = pmv_failure_phrase(r),
                        *link = pmv_page_of_study(page->document, r->study);
        pmv_append_markup(page->text,
                          "<details%s><summary><span class=\"verdict fail\">%s</span> <a "
                          "href=\"%s\">%s</a></summary><pre>%s</pre></details>\n",
                          count == 1 ? " open" : "", pmv_verdict_names[r->verdict], link, name,
                          failure);
    }
    if (count > MOST_FAILURES)
        g_string_append_printf(page->text,
                               "<p>%zu more are at the top of <a href=\"" PMV_RESULTS_PAGE
                               "\">all results</a>.</p>\n",
                               count - MOST_FAILURES);
}

/* In a document that names no methods, every key counts as one. */
static char *methods_of(const pmv_page *page, const pmv_result *r) {
    const json_t *kinds = json_object_get(page->document->root, "methods");
    GString *text = g_string_new("");
    const char *key;
    json_t *value;
    json_object_foreach (r->variant, key, value)
        if (!kinds || json_object_get(kinds, key))
            g_string_append_printf(text, "%s=%s\n", key, json_string_value(value));
    return g_string_free(text, FALSE);
}

static void append_row(pmv_page *page, const pmv_result *r, bool of_any_study) {
    const char *verdict = pmv_verdict_names[r->verdict];
    g_autofree char *value = pmv_value_phrase(pmv_finest(r).value), *order = pmv_order_phrase(r),
                    *methods = methods_of(page, r), *name = pmv_result_phrase(r),
                    *link = of_any_study ? pmv_page_of_study(page->document, r->study) : NULL;
    pmv_append_markup(
        page->text,
        "<tr data-verdict=\"%s\" data-methods=\"%s\"><td><span class=\"verdict %s\">%s</span></td>",
        verdict, methods, verdict, verdict);
    if (link)
        pmv_append_markup(page->text, "<td class=\"long\"><a href=\"%s\">%s</a></td>", link, name);
    else
        pmv_append_markup(page->text, "<td>%s</td>", r->variant_text);
    pmv_append_markup(page->text,
                      "<td class=\"number\">%s</td><td class=\"number\">%s</td><td "
                      "class=\"long\">%s<div class=\"note\">%s</div></td></tr>\n",
                      value, order, r->expected, r->reason);
}

void pmv_append_results(pmv_page *page, const GPtrArray *results, bool of_any_study) {
    pmv_append_markup(page->text,
                      "<div class=\"wide\"><table>\n<tr><th>Verdict</th><th>%s</th><th "
                      "class=\"number\">Finest level</th>"
                      "<th class=\"number\">Order [95%%]</th><th>Expected</th></tr>\n",
                      of_any_study ? "Result" : "Variant");
    for (int bad = 1; bad >= 0; bad--)
        for (unsigned n = 0; n < results->len; n++)
            if (pmv_is_bad(((const pmv_result *)results->pdata[n])->verdict) == bad)
                append_row(page, results->pdata[n], of_any_study);
    g_string_append(page->text, "</table></div>\n");
}

void pmv_append_all_results(pmv_page *page) {
    g_string_append(page->text, "<form class=\"filter\"></form>\n");
    pmv_append_results(page, page->document->results, true);
}
