#include "harness/filter.h"
#include "harness/plan.h"
#include "harness/plugins/plugins.h"
#include "harness/scorecard/findings.h"
#include "harness/tables.h"
#include "reports/document.h"

static bool is_tried(const pmv_suite *suite, const char *kind) {
    for (const pmv_method *const *m = suite->methods + suite->plugins->first_method; *m; m++)
        if (g_str_equal((*m)->kind, kind))
            return true;
    return false;
}

bool pmv_is_scored(const pmv_suite *suite, const pmv_study *study, const pmv_experiment *experiment,
                   const json_t *variant) {
    for (const pmv_scorecard *card = suite->scorecards; card && card->kind; card++)
        for (const pmv_criterion *c = card->criteria; c->label && is_tried(suite, card->kind); c++)
            if (json_object_get(variant, card->kind) &&
                pmv_glob_picks(c->experiment, study, experiment) &&
                pmv_filter_matches(c->where, variant, NULL))
                return true;
    return false;
}

static void put_score(json_t *row, const pmv_criterion *criterion, pmv_estimate score,
                      bool with_spread) {
    g_autofree char *text = pmv_score_text(criterion, score, with_spread);
    pmv_put_text(row, text);
}

static bool has_scores(const GArray *all, size_t k) {
    for (unsigned n = 0; n < all->len; n++)
        if (!isnan(g_array_index(all, pmv_contestant, n).scores[k].value))
            return true;
    return false;
}

static void add_matrix(json_t *document, const pmv_scorecard *card, const GArray *all) {
    g_autoptr(GPtrArray) columns = g_ptr_array_new_null_terminated(1, NULL, TRUE);
    g_ptr_array_add(columns, "criterion");
    for (unsigned n = 0; n < all->len; n++)
        g_ptr_array_add(columns, g_array_index(all, pmv_contestant, n).label);
    g_autofree char
        *name = g_strconcat("every-", card->kind, NULL),
        *title = g_strconcat("Every ", card->kind, NULL),
        *caption = g_strconcat(
            "Errors at the finest level, where 0 is round-off; orders of convergence; and times. ",
            card->unranked_because, NULL);
    json_t *rows =
        pmv_add_table(document, name, title, caption, (const char *const *)columns->pdata);
    for (size_t k = 0; card->criteria[k].label; k++) {
        if (!has_scores(all, k))
            continue;
        json_t *row = pmv_add_row(rows);
        pmv_put_text(row, card->criteria[k].label);
        for (unsigned n = 0; n < all->len; n++)
            put_score(row, &card->criteria[k], g_array_index(all, pmv_contestant, n).scores[k],
                      false);
    }
}

static void add_ranks(json_t *document, const pmv_scorecard *card, const GArray *all, unsigned n) {
    const pmv_contestant *own = &g_array_index(all, pmv_contestant, n);
    g_autofree char *name = g_strdup_printf("scorecard-%s-%u", card->kind, n + 1),
                    *title = g_strconcat("Scorecard of ", own->label, NULL);
    json_t *rows = pmv_add_table(
        document, name, title,
        "Brackets hold the spread over seeds, or a time's 95% interval. Methods tie if those "
        "overlap, if their errors are within 2%, or their orders within 0.1.",
        PMV_NAMES("criterion", own->label, "rank", "best rival", "its figure"));
    for (size_t k = 0; card->criteria[k].label; k++) {
        if (isnan(own->scores[k].value))
            continue;
        pmv_placing p = pmv_placing_of(card, all, own, k);
        json_t *row = pmv_add_row(rows);
        pmv_put_text(row, card->criteria[k].label);
        put_score(row, &card->criteria[k], own->scores[k], true);
        json_array_append_new(
            row, json_sprintf("%d of %d%s", p.better + 1, p.rivals + 1, p.level ? ", tied" : ""));
        pmv_put_text(row, p.best ? p.best->label : "-");
        put_score(row, &card->criteria[k],
                  p.best ? p.best->scores[k] : (pmv_estimate){NAN, NAN, NAN}, true);
    }
}

static void add_cost_curves(json_t *document, const pmv_scorecard *card, const GArray *all) {
    json_auto_t *series = json_array();
    for (unsigned n = 0; n < all->len; n++) {
        const pmv_contestant *c = &g_array_index(all, pmv_contestant, n);
        const json_t *times = pmv_find_levels(document,
                                              (pmv_query){card->cost, "time", .keys = c->keys}),
                     *errors = pmv_find_levels(
                         document, (pmv_query){card->cost, card->error, .keys = c->keys});
        json_auto_t *points = json_array();
        for (size_t l = 0; l < json_array_size(times); l++)
            json_array_append_new(
                points, json_pack("[ff]", pmv_number_at(json_array_get(times, l), "value"),
                                  pmv_number_at(json_array_get(errors, l), "value")));
        if (json_array_size(points) > 0)
            json_array_append_new(series,
                                  json_pack("{sOsO}", "variant", c->keys, "points", points));
    }
    json_auto_t *figure =
        pmv_new_curves("", card->kind, "time to solution [s]", card->error_label, true, true);
    json_object_set(figure, "series", series);
    if (json_array_size(series) > 0)
        json_array_append(json_object_get(document, "curves"), figure);
}

void pmv_add_scorecards(const pmv_suite *suite, json_t *document) {
    for (const pmv_scorecard *card = suite->scorecards; card && card->kind; card++) {
        g_autoptr(GArray) all =
            is_tried(suite, card->kind) ? pmv_contestants(suite, card, document) : NULL;
        unsigned plugins = 0;
        while (all && plugins < all->len && g_array_index(all, pmv_contestant, plugins).is_plugin)
            plugins++;
        if (plugins == 0)
            continue;
        bool has_rivals = plugins < all->len;
        if (has_rivals)
            add_matrix(document, card, all);
        for (unsigned n = 0; has_rivals && n < plugins; n++)
            add_ranks(document, card, all, n);
        g_autofree char *name = g_strconcat("findings-", card->kind, NULL);
        json_t *rows =
            pmv_add_table(document, name, "In plain words", "", PMV_NAMES(card->kind, "", "where"));
        for (unsigned n = 0; n < plugins; n++) {
            pmv_tell_places(rows, card, all, &g_array_index(all, pmv_contestant, n));
            pmv_tell_verdicts(rows, document, &g_array_index(all, pmv_contestant, n));
        }
        add_cost_curves(document, card, all);
    }
}
