/* The first page: did it pass, what changed, and which methods are best. */
#include "reports/pages/page.h"
#include "reports/phrases.h"
#include "reports/tables.h"

#include <math.h>

enum { MOST_CHANGES = 3 };

static void append_headline(pmv_page *page) {
    const pmv_document *document = page->document;
    const char *tone = !pmv_document_is_good(document) ? "fail"
                       : document->tally[PMV_PASS]     ? "pass"
                                                       : "measured";
    pmv_append_markup(page->text, "<h1>pmv report <span class=\"verdict %s\">%s</span></h1>\n<p>",
                      tone, pmv_headline(document));
    for (pmv_verdict v = 0; v < PMV_VERDICTS; v++)
        if (document->tally[v])
            pmv_append_markup(
                page->text, "<a class=\"verdict %s\" href=\"" PMV_RESULTS_PAGE "#%s\">%zu %s</a>\n",
                pmv_verdict_names[v], pmv_verdict_names[v], document->tally[v],
                pmv_verdict_names[v]);
    g_string_append(page->text,
                    "</p>\n<p class=\"note\">A known limit is a method that is bad in a stated "
                    "way, checked against a band. "
                    "A measured result has no bound. See <a href=\"" PMV_RESULTS_PAGE
                    "\">all results</a>, also as <a "
                    "href=\"results.csv\">CSV</a> and <a href=\"junit.xml\">JUnit</a>.</p>\n");
}

static void append_changes(pmv_page *page) {
    pmv_append_markup(page->text, "<section class=\"changes\"><h2>%s</h2>\n",
                      pmv_text_at(page->changes, "headline"));
    pmv_append_paragraph(page, "note", "", pmv_text_at(page->changes, "about"));
    size_t t, n;
    json_t *table, *row;
    json_array_foreach (json_object_get(page->changes, "tables"), t, table) {
        const json_t *rows = json_object_get(table, "rows");
        pmv_append_markup(page->text, "<details%s><summary>%s</summary>\n",
                          t == 0 && json_array_size(rows) <= MOST_CHANGES ? " open" : "",
                          pmv_text_at(table, "title"));
        json_array_foreach (rows, n, row)
            pmv_append_markup(page->text, "<p class=\"note\"><b>%s</b>: %s</p>\n",
                              json_string_value(json_array_get(row, 0)),
                              json_string_value(json_array_get(row, 1)));
        pmv_append_paragraph(page, "note", "", pmv_text_at(table, "caption"));
        g_string_append(page->text, "</details>\n");
    }
    g_string_append(page->text, "</section>\n");
}

static void append_ranking(pmv_page *page, const json_t *ranking) {
    const json_t *methods = json_object_get(ranking, "methods"),
                 *criteria = json_object_get(ranking, "criteria");
    pmv_append_markup(page->text, "<section><h2>Best %s:", pmv_text_at(ranking, "kind"));
    size_t n;
    json_t *item;
    json_array_foreach (methods, n, item)
        if (pmv_number_at(item, "place") == pmv_number_at(json_array_get(methods, 0), "place"))
            pmv_append_markup(page->text, "%s %s", n ? "," : "", pmv_text_at(item, "name"));
    g_string_append(page->text,
                    "</h2>\n<table><tr><th></th><th class=\"number\">mean place</th>"
                    "<th class=\"number\">best in</th><th class=\"number\">time [s]</th></tr>\n");
    json_array_foreach (methods, n, item) {
        double seconds = pmv_number_at(item, "seconds");
        g_autofree char *time = isnan(seconds) ? g_strdup("-") : g_strdup_printf("%#.2g", seconds);
        pmv_append_markup(page->text,
                          "<tr><td>%s</td><td class=\"number\">%.1f</td><td "
                          "class=\"number\">%.0f</td><td class=\"number\">%s</td></tr>\n",
                          pmv_text_at(item, "name"), pmv_number_at(item, "place"),
                          pmv_number_at(item, "wins"), time);
    }
    pmv_append_markup(
        page->text,
        "</table>\n<details class=\"note\"><summary>By %zu criteria, in this run</summary><p>",
        json_array_size(criteria));
    json_array_foreach (criteria, n, item)
        pmv_append_markup(page->text, "%s%s", n ? "; " : "",
                          json_is_string(item) ? json_string_value(item) : "");
    pmv_append_markup(page->text, ".</p><p>%s</p></details></section>\n",
                      pmv_text_at(ranking, "about"));
}

static void append_tables(pmv_page *page) {
    const json_t *root = page->document->root;
    size_t n;
    json_t *item;
    json_array_foreach (json_object_get(root, "tables"), n, item)
        pmv_append_html_table(page->text, item);
    json_array_foreach (json_object_get(root, "curves"), n, item)
        if (!*pmv_text_at(item, "study")) /* it belongs to the tables */
            pmv_append_figures(page, item, false);
}

static void append_films(pmv_page *page) {
    size_t n;
    json_t *film;
    json_array_foreach (json_object_get(page->document->root, "films"), n, film) {
        g_string_append(page->text, n ? "" : "<h2>Snapshots and animations</h2>\n");
        pmv_append_figures(page, film, false);
    }
}

static void append_studies(pmv_page *page) {
    const GPtrArray *sections = page->document->sections;
    if (sections->len == 1) {
        pmv_append_markup(page->text, "<h2>%s</h2>\n",
                          ((const pmv_section *)sections->pdata[0])->name);
        pmv_append_study(page, sections->pdata[0]);
        return;
    }
    g_string_append(page->text, "<h2>Studies</h2>\n<div class=\"studies\">\n");
    for (int bad = 1; bad >= 0; bad--)
        for (unsigned s = 0; s < sections->len; s++) {
            const pmv_section *section = sections->pdata[s];
            if ((pmv_bad_in(section->tally) > 0) != bad)
                continue;
            g_autofree char *link = pmv_page_of_study(page->document, section->name);
            pmv_append_markup(page->text, "<p><a href=\"%s\">%s</a>", link, section->name);
            pmv_append_tally(page, section->tally);
            pmv_append_markup(page->text, "<br><span class=\"note\">%s</span></p>\n",
                              pmv_text_at(section->prose, "about"));
        }
    g_string_append(page->text, "</div>\n");
}

static void append_provenance(pmv_page *page) {
    const json_t *root = page->document->root;
    pmv_append_markup(
        page->text,
        "<h2>This run</h2>\n<div class=\"wide\"><table>\n<tr><th>tier</th><td>%s</td></tr>\n",
        pmv_text_at(root, "tier"));
    const char *key;
    json_t *value;
    json_object_foreach (json_object_get(root, "provenance"), key, value)
        if (json_is_string(value))
            pmv_append_markup(page->text, "<tr><th>%s</th><td>%s</td></tr>\n", key,
                              json_string_value(value));
        else if (json_is_number(value))
            pmv_append_markup(page->text, "<tr><th>%s</th><td>%.15g</td></tr>\n", key,
                              json_number_value(value));
    g_string_append(page->text, "</table></div>\n");
}

void pmv_append_overview(pmv_page *page) {
    append_headline(page);
    pmv_append_failures(page, NULL);
    pmv_append_paragraph(page, "", "Figures are missing: ", page->problem);
    g_string_append(page->text, "<div class=\"cards\">\n");
    if (page->changes)
        append_changes(page);
    size_t n;
    json_t *ranking;
    json_array_foreach (json_object_get(page->document->root, "rankings"), n, ranking)
        append_ranking(page, ranking);
    g_string_append(page->text, "</div>\n");
    append_tables(page);
    append_studies(page);
    append_films(page);
    append_provenance(page);
}
