/* The changes between two runs, as tables, figures and verdicts. */
#include "harness/comparison.h"
#include "harness/tables.h"
#include "reports/phrases.h"
#include "reports/tables.h"

#include <math.h>

enum { MOST_ROWS = 60, MOST_FIGURES = 24 };

static json_t *series_of(const char *run, const pmv_result *r, bool *positive) {
    json_t *points = json_array();
    for (size_t l = 0; l < r->level_count; l++) {
        json_array_append_new(points, json_pack("[ff]", r->levels[l].h, r->levels[l].value));
        *positive &= !(r->levels[l].value <= 0);
    }
    return json_pack("{s{ss}so}", "variant", "run", run, "points", points);
}

static void add_figure(json_t *curves, const pmv_change *c, const char *name) {
    if (!c->before || !c->after || c->after->level_count == 0 ||
        json_array_size(curves) == MOST_FIGURES)
        return;
    bool positive = c->after->is_error;
    json_t *old = series_of("old", c->before, &positive),
           *now = series_of("new", c->after, &positive);
    g_autofree char *quantity = pmv_quantity_phrase(c->after);
    json_t *figure = pmv_new_curves("", name, c->after->refines, quantity, true, positive);
    json_object_update_new(figure, json_pack("{ss s[oo]}", "caption", name, "series", old, now));
    json_array_append_new(curves, figure);
}

static void add_kind(json_t *document, const GArray *changes, pmv_change_kind kind) {
    static const char *const NAMES[][2] = {{"regressions", "Regressions"},
                                           {"improvements", "Improvements"},
                                           {"changes", "Figures that changed"},
                                           {"additions", "New results"}};
    size_t count = 0;
    for (unsigned n = 0; n < changes->len; n++)
        count += g_array_index(changes, pmv_change, n).kind == kind;
    if (count == 0)
        return;
    g_autofree char *title = g_strdup_printf("%s: %zu", NAMES[kind][1], count);
    json_t *rows =
        pmv_add_table(document, NAMES[kind][0], title,
                      count > MOST_ROWS ? "The rest are in the results.html of pmv compare." : "",
                      (const char *[]){"result", "change", NULL});
    for (unsigned n = 0; n < changes->len && json_array_size(rows) < MOST_ROWS; n++) {
        const pmv_change *c = &g_array_index(changes, pmv_change, n);
        if (c->kind != kind)
            continue;
        g_autofree char *name = pmv_result_phrase(c->after ? c->after : c->before);
        json_array_append_new(rows, json_pack("[ss]", name, c->words));
        add_figure(json_object_get(document, "curves"), c, name);
    }
}

void pmv_add_changes(json_t *document, const GArray *changes) {
    size_t same = 0;
    for (pmv_change_kind kind = 0; kind < PMV_SAME; kind++)
        add_kind(document, changes, kind);
    for (unsigned n = 0; n < changes->len; n++) {
        const pmv_change *c = &g_array_index(changes, pmv_change, n);
        const pmv_result *r = c->after ? c->after : c->before;
        same += c->kind == PMV_SAME;
        json_array_append_new(
            json_object_get(document, "results"),
            json_pack("{ss ss sO ss ss s[] ss ss ss ss}", "study", r->study, "experiment",
                      r->experiment, "variant", r->variant, "quantity", r->quantity, "norm",
                      r->norm, "levels", "expected", "no worse than in the old run", "verdict",
                      pmv_verdict_names[c->kind == PMV_REGRESSED ? PMV_FAIL : PMV_PASS], "reason",
                      c->words ? c->words : "unchanged", "rerun", r->rerun));
    }
    json_array_append_new(pmv_add_table(document, "summary", "Summary", "",
                                        (const char *[]){"results", "unchanged", NULL}),
                          json_pack("[iI]", changes->len, (json_int_t)same));
}

static bool has_regressions(const json_t *tables) {
    return g_str_equal(pmv_text_at(json_array_get(tables, 0), "name"), "regressions");
}

json_t *pmv_changes_since(const char *earlier, const pmv_document *document) {
    g_autoptr(GError) error = NULL;
    g_autoptr(pmv_document) before = earlier ? pmv_document_read(earlier, &error) : NULL;
    g_autoptr(GArray) changes =
        before ? pmv_compare(before, document, (pmv_tolerances)PMV_USUAL_TOLERANCES, &error) : NULL;
    g_autofree char
        *name = g_utf8_make_valid(earlier ? earlier : "", -1),
        *reason = g_utf8_make_valid(error ? error->message : "", -1),
        *about = !earlier
                     ? g_strdup("Run again into this folder, or name an earlier run with --since.")
                 : changes ? g_strdup_printf("Since %s, by the tolerances of pmv compare.", name)
                           : g_strdup_printf("Not compared with %s: %s.", name, reason);
    json_t *summary = json_pack("{sb ss s[] s[]}", "compared", changes != NULL, "about", about,
                                "tables", "curves"),
           *tables = json_object_get(summary, "tables");
    for (pmv_change_kind kind = 0; changes && kind < PMV_SAME; kind++)
        add_kind(summary, changes, kind);
    json_object_set_new(summary, "headline",
                        json_string(!changes                       ? "Changes: not compared"
                                    : json_array_size(tables) == 0 ? "Changes: none"
                                    : has_regressions(tables)      ? "Changes: something got worse"
                                                                   : "Changes: nothing got worse"));
    return summary;
}

GString *pmv_changes_as_markdown(const json_t *document) {
    const json_t *tables = json_object_get(document, "tables");
    GString *text = g_string_new(has_regressions(tables) ? "## pmv: there are regressions\n"
                                                         : "## pmv: no regression\n");
    for (size_t n = 0; n < json_array_size(tables); n++) {
        const json_t *table = json_array_get(tables, n);
        g_autoptr(GString) body = pmv_markdown_table(table, pmv_text_at(table, "caption"));
        g_string_append_printf(text, "\n### %s\n\n%s\n", pmv_text_at(table, "title"),
                               g_strchomp(body->str));
    }
    return text;
}
