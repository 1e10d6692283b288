#include "harness/scorecard/findings.h"

#include "harness/duties.h"
#include "harness/tables.h"
#include "reports/document.h"

enum { MOST_FAULTS = 12 };

pmv_placing pmv_placing_of(const pmv_scorecard *card, const GArray *contestants,
                           const pmv_contestant *own, size_t k) {
    const pmv_criterion *criterion = &card->criteria[k];
    pmv_placing placing = {0};
    for (unsigned n = 0; n < contestants->len; n++) {
        const pmv_contestant *c = &g_array_index(contestants, pmv_contestant, n);
        if (c == own || !c->is_ranked || isnan(c->scores[k].value))
            continue;
        bool better = pmv_beats(criterion, c->scores[k], own->scores[k]);
        placing.rivals++;
        placing.better += better;
        placing.level += !better && !pmv_beats(criterion, own->scores[k], c->scores[k]);
        if (!placing.best ||
            (criterion->order ? -1 : 1) * (c->scores[k].value - placing.best->scores[k].value) < 0)
            placing.best = c;
    }
    return placing;
}

static void tell(json_t *rows, const pmv_contestant *own, const char *word, const char *finding) {
    json_t *row = pmv_add_row(rows);
    pmv_put_text(row, own->label);
    pmv_put_text(row, word);
    pmv_put_text(row, finding);
}

/* Labels that start alike are joined: "leaks (box, sawtooth)". */
static void append_label(GString *list, const char *label, const char *last) {
    const char *comma = strstr(label, ", ");
    if (comma && last && strncmp(label, last, comma + 2 - label) == 0)
        g_string_append_printf(g_string_truncate(list, list->len - 1), "; %s)", comma + 2);
    else if (comma)
        g_string_append_printf(list, "%s%.*s (%s)", last ? ", " : "", (int)(comma - label), label,
                               comma + 2);
    else
        g_string_append_printf(list, "%s%s", last ? ", " : "", label);
}

typedef enum { WINS, TIES, LOSES } outcome;

/* A loss is to one rival, which is the best there. */
static void tell_where(json_t *rows, const pmv_scorecard *card, const GArray *contestants,
                       const pmv_contestant *own, outcome wanted, const pmv_contestant *rival) {
    g_autoptr(GString) list = g_string_new("");
    const char *last = NULL;
    for (size_t k = 0; card->criteria[k].label; k++) {
        pmv_placing p = pmv_placing_of(card, contestants, own, k);
        outcome found = p.better || isinf(own->scores[k].value) ? LOSES : p.level ? TIES : WINS;
        if (isnan(own->scores[k].value) || !p.best || found != wanted || (rival && p.best != rival))
            continue;
        append_label(list, card->criteria[k].label, last);
        last = card->criteria[k].label;
    }
    g_autofree char *word = g_strconcat(PMV_NAMES("wins", "ties for best", "loses to '")[wanted],
                                        rival ? rival->label : NULL, "'", NULL);
    if (last || (wanted == WINS && contestants->len > 1))
        tell(rows, own, word, last ? list->str : "nowhere");
}

void pmv_tell_places(json_t *rows, const pmv_scorecard *card, const GArray *contestants,
                     const pmv_contestant *own) {
    tell_where(rows, card, contestants, own, WINS, NULL);
    tell_where(rows, card, contestants, own, TIES, NULL);
    for (unsigned n = 0; n < contestants->len; n++)
        tell_where(rows, card, contestants, own, LOSES,
                   &g_array_index(contestants, pmv_contestant, n));
}

static char *fault_of(const json_t *document, const json_t *result, const pmv_contestant *own) {
    const json_t *prose =
        json_object_get(json_object_get(json_object_get(json_object_get(document, "studies"),
                                                        pmv_text_at(result, "study")),
                                        "experiments"),
                        pmv_text_at(result, "experiment"));
    json_auto_t *rest = pmv_keys_except(json_object_get(result, "variant"), own->keys);
    g_autofree char *keys = pmv_keys_text(rest);
    bool failed = g_str_equal(pmv_text_at(result, "verdict"), "fail");
    const char *about =
        failed ? pmv_text_at(json_object_get(prose, "quantities"), pmv_text_at(result, "quantity"))
               : "";
    return g_strdup_printf(
        "%s%s%s:%s%s%s: %s%s%s.%s%s", failed ? pmv_text_at(result, "quantity") : "",
        failed ? " in " : "", pmv_text_at(result, "study"), pmv_text_at(result, "experiment"),
        *keys ? " " : "", keys, pmv_text_at(result, "reason"), failed ? "; expected " : "",
        failed ? pmv_text_at(result, "expected") : "", *about ? " " : "", about);
}

/* One row for each quantity that failed in an experiment, and for each experiment that broke off.
 */
static size_t tell_faults(json_t *rows, const json_t *document, const pmv_contestant *own) {
    g_autoptr(GHashTable) told = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    size_t n;
    json_t *result;
    json_array_foreach (json_object_get(document, "results"), n, result) {
        const char *verdict = pmv_text_at(result, "verdict");
        if (!pmv_is_by(result, own) || !pmv_is_bad(pmv_verdict_named(verdict)) ||
            !g_hash_table_add(
                told,
                g_strjoin(" ", pmv_text_at(result, "study"), pmv_text_at(result, "experiment"),
                          g_str_equal(verdict, "fail") ? pmv_text_at(result, "quantity") : "",
                          NULL)))
            continue;
        g_autofree char *fault = fault_of(document, result, own);
        if (g_hash_table_size(told) <= MOST_FAULTS)
            tell(rows, own, "is broken", fault);
    }
    if (g_hash_table_size(told) > MOST_FAULTS)
        tell(rows, own, "is broken", "in more ways; the report lists them all.");
    return g_hash_table_size(told);
}

void pmv_tell_verdicts(json_t *rows, const json_t *document, const pmv_contestant *own) {
    if (tell_faults(rows, document, own) > 0)
        return;
    size_t n, passed = 0, claimed = 0;
    json_t *result;
    json_array_foreach (json_object_get(document, "results"), n, result)
        if (pmv_is_by(result, own) && g_str_equal(pmv_text_at(result, "verdict"), "pass")) {
            passed++;
            claimed += strstr(pmv_text_at(result, "reason"), PMV_CLAIMED) != NULL;
        }
    g_autofree char *words = g_strdup_printf(
        "in the %zu checks that ran, %zu of them on its own claims.", passed, claimed);
    tell(rows, own, passed ? "is sound" : "is not judged", words);
}
