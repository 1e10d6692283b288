#include "reports/pages/page.h"
#include "reports/renderings.h"
#include "tests/support.h"

/* The least that another program has to write. */
static const char SAMPLE[] =
    "{\"format\": 1, \"results\": [{\"study\": \"s\", \"variant\": {\"wall\": \"w\"},\n"
    "\"quantity\": \"rho\", \"norm\": \"max\", \"refines\": \"dx\",\n"
    "\"levels\": [{\"h\": 0.5, \"value\": 0.25}, {\"h\": 0.25, \"value\": null}],\n"
    "\"order\": null, \"verdict\": \"fail\", \"reason\": \"why\"}]}";

static pmv_document *parse_edited(const char *old, const char *new, GError **error) {
    g_autoptr(GString) text = g_string_new(SAMPLE);
    cr_assert_gt(g_string_replace(text, old, new, 1), 0);
    return pmv_document_parse("r.json", text->str, text->len, error);
}

Test(document, a_mistake_is_named_with_its_place) {
    const char *cases[][3] = {
        {"0.25}", "0,25}", "r.json:3:"},
        {"\"h\": 0.25", "\"h\": 0", "r.json: results[0].levels[1].h must be a positive number"},
        {"\"fail\"", "\"ok\"", "results[0].verdict must be pass"},
        {"\"verdict\"", "\"verdikt\"", "results[0].verdict is missing"},
        {"\"w\"", "3", "results[0].variant.wall must be text"},
        {"\"format\": 1", "\"format\": 2", "format 2"},
        {"\"reason\"", "\"verdict\"", "duplicate"},
        {"\"results\"", "\"results\": [], \"other\"", "at least one result"},
    };
    for (size_t n = 0; n < G_N_ELEMENTS(cases); n++) {
        g_autoptr(GError) error = NULL;
        cr_assert_null(parse_edited(cases[n][0], cases[n][1], &error));
        assert_has(error->message, cases[n][2]);
    }
}

Test(document, damaged_text_is_refused_or_rendered) {
    int refused = 0, rendered = 0;
    for (int round = 0; round < 3000; round++) {
        g_autoptr(GString) text = g_string_new(SAMPLE);
        size_t at = gsl_rng_uniform_int(seeded(), text->len - 4);
        if (round % 2)
            text->str[at] = "\"{}[]:,0-e9n\\ \xff"[gsl_rng_uniform_int(seeded(), 15)];
        else
            g_string_erase(text, (gssize)at, 1 + round % 3);
        g_autoptr(GError) error = NULL;
        g_autoptr(pmv_document) document =
            pmv_document_parse("r.json", text->str, text->len, &error);
        cr_assert_neq(!document, !error);
        refused += !document;
        if (!document)
            continue;
        cr_assert_not(pmv_document_is_good(document));
        g_autoptr(GString) table = pmv_terminal_text(document, false, false),
                           csv = pmv_csv_text(document);
        assert_has(table->str, "Failed");
        assert_has(csv->str, "fail");
        rendered++;
    }
    cr_assert(refused > 100 && rendered > 100);
}

Test(document, an_incomplete_run_is_not_good) {
    g_autoptr(pmv_document) whole = parse_edited("\"fail\"", "\"pass\"", NULL);
    g_autoptr(pmv_document) cut =
        parse_edited("\"fail\", \"reason\": \"why\"}]", "\"pass\"}], \"complete\": false", NULL);
    cr_assert(pmv_document_is_good(whole));
    cr_assert_not(pmv_document_is_good(cut));
}

Test(document, text_stays_text) {
    g_autoptr(pmv_document) document = parse_edited("\"s\"", "\"=<b>&\\\"\\u001b[31m\"", NULL);
    pmv_page rows = {document, .text = g_string_new("")};
    pmv_append_all_results(&rows);
    g_autoptr(GString) page = rows.text, junit = pmv_junit_text(document);
    g_autoptr(GString) csv = pmv_csv_text(document),
                       table = pmv_terminal_text(document, true, false);
    assert_has(page->str, "=&lt;b&gt;&amp;&quot; [31m");
    assert_lacks(page->str, "=<b>");
    assert_has(junit->str, "name=\"=&lt;b&gt;&amp;&quot; [31m\"");
    assert_has(csv->str, "\n\"'=<b>&\"\"");
    assert_lacks(table->str, "\033");
}

Test(document, a_table_cannot_name_a_file_elsewhere) {
    g_autoptr(GError) error = NULL;
    cr_assert_null(parse_edited("\"results\"",
                                "\"tables\": [{\"name\": \"../x\", \"title\": \"\", \"columns\": "
                                "[\"a\"], \"rows\": []}], \"results\"",
                                &error));
    assert_has(error->message, "tables[0].name");
}
