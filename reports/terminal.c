#include "reports/phrases.h"
#include "reports/renderings.h"
#include "reports/tables.h"

#include <math.h>

enum { COLUMNS = 5, FEW_RESULTS = 60, WIDEST = 80, FAILURES_BELOW_TABLES = 3 };

typedef struct {
    char *cell[COLUMNS]; /* a heading has only the first */
    pmv_verdict tone;
} row;

static void clear_row(void *item) {
    for (int c = 0; c < COLUMNS; c++)
        g_free(((row *)item)->cell[c]);
}

static pmv_verdict tone_of(const size_t tally[PMV_VERDICTS]) {
    if (pmv_bad_in(tally) > 0)
        return PMV_FAIL;
    return tally[PMV_PASS] ? PMV_PASS : tally[PMV_KNOWN_LIMIT] ? PMV_KNOWN_LIMIT : PMV_MEASURED;
}

static void append_in_tone(GString *text, const char *words, pmv_verdict tone, bool colour) {
    static const int CODES[PMV_VERDICTS] = {32, 33, 39, 31, 31};
    if (colour)
        g_string_append_printf(text, "\033[%dm%s\033[0m", CODES[tone], words);
    else
        g_string_append(text, words);
}

static void append_printable(GString *text, const char *words) {
    g_autofree char *printable = pmv_printable(words);
    g_string_append(text, printable);
}

static void add_result_rows(GArray *rows, const pmv_table *table) {
    g_autofree char *quantity = pmv_quantity_phrase(table->first);
    row heading = {{g_strconcat("  ", table->first->experiment,
                                *table->first->experiment ? ": " : "", quantity, NULL)},
                   0};
    g_array_append_val(rows, heading);
    for (unsigned n = 0; n < table->results->len; n++) {
        const pmv_result *r = table->results->pdata[n];
        row line = {{g_strconcat("    ", r->variant_text, NULL), g_strdup(""),
                     pmv_value_phrase(pmv_finest(r).value), pmv_order_phrase(r),
                     g_strdup(pmv_verdict_names[r->verdict])},
                    r->verdict};
        g_array_append_val(rows, line);
    }
}

static char *range_phrase(const char *low, const char *high) {
    return g_str_equal(low, high) ? g_strdup(low) : g_strconcat(low, " to ", high, NULL);
}

static void add_summary_row(GArray *rows, const pmv_table *table) {
    double least = NAN, most = NAN, slowest = NAN, fastest = NAN;
    bool exact = true;
    for (unsigned n = 0; n < table->results->len; n++) {
        const pmv_result *r = table->results->pdata[n];
        least = fmin(least, pmv_finest(r).value);
        most = fmax(most, pmv_finest(r).value);
        slowest = fmin(slowest, r->order);
        fastest = fmax(fastest, r->order);
        exact &= r->exact;
    }
    g_autofree char *low = pmv_value_phrase(exact ? most : least), *high = pmv_value_phrase(most);
    g_autofree char *slow = g_strdup_printf("%.2f", pmv_hundredths(slowest)),
                    *fast = g_strdup_printf("%.2f", pmv_hundredths(fastest));
    row line = {{g_strconcat("  ", table->first->experiment, NULL),
                 pmv_quantity_phrase(table->first), range_phrase(low, high),
                 isnan(slowest) ? g_strdup(exact ? "exact" : "-") : range_phrase(slow, fast),
                 pmv_tally_phrase(table->tally)},
                tone_of(table->tally)};
    g_array_append_val(rows, line);
}

static void append_rows(GString *text, const GArray *rows, bool colour) {
    long width[COLUMNS] = {0};
    const row *first = (const row *)(void *)rows->data, *end = first + rows->len;
    for (const row *r = first; r < end; r++)
        for (int c = 0; c < COLUMNS && r->cell[1]; c++)
            width[c] = MIN(WIDEST, MAX(width[c], pmv_width(r->cell[c])));
    for (const row *r = first; r < end; r++) {
        for (int c = 0; c + 1 < COLUMNS && r->cell[c]; c++) {
            append_printable(text, r->cell[c]);
            if (r->cell[1] && width[c])
                g_string_append_printf(text, "%*s  ", (int)MAX(0, width[c] - pmv_width(r->cell[c])),
                                       "");
        }
        if (r->cell[1])
            append_in_tone(text, r->cell[COLUMNS - 1], r->tone, colour);
        g_string_append_c(text, '\n');
    }
}

static bool has_same_cause(const pmv_result *a, const pmv_result *b) {
    return g_str_equal(a->rerun, b->rerun) && g_str_equal(a->reason, b->reason);
}

static void append_failures(GString *text, const pmv_document *document, size_t most, bool colour) {
    size_t shown = 0;
    const pmv_result *last = NULL;
    for (unsigned n = 0; n < document->results->len; n++) {
        const pmv_result *r = document->results->pdata[n];
        if (!pmv_is_bad(r->verdict) || (most < G_MAXSIZE && last && has_same_cause(r, last)))
            continue;
        last = r;
        if (shown++ >= most)
            continue;
        g_autofree char *name = pmv_result_phrase(r), *failure = pmv_failure_phrase(r);
        g_autofree char *rest = g_strconcat(" ", name, "\n", failure, NULL);
        g_string_append_c(text, '\n');
        append_in_tone(text, pmv_verdict_names[r->verdict], r->verdict, colour);
        append_printable(text, rest);
    }
    if (shown > most)
        g_string_append_printf(text, "\nAnd %zu more: see the report, or --verbose.\n",
                               shown - most);
}

static void append_results(GString *text, const pmv_document *document, bool verbose, bool colour) {
    verbose |= document->results->len <= FEW_RESULTS;
    g_autoptr(GArray) rows = g_array_new(FALSE, FALSE, sizeof(row));
    g_array_set_clear_func(rows, clear_row);
    row header = {{g_strdup("study"), g_strdup(verbose ? "" : "quantity"), g_strdup("finest level"),
                   g_strdup(verbose ? "order [95%]" : "order"), g_strdup("verdict")},
                  PMV_MEASURED};
    g_array_append_val(rows, header);
    for (unsigned s = 0; s < document->sections->len; s++) {
        const pmv_section *section = document->sections->pdata[s];
        row heading = {{g_strdup(section->name)}, 0};
        g_array_append_val(rows, heading);
        for (unsigned t = 0; t < section->tables->len; t++)
            (verbose ? add_result_rows : add_summary_row)(rows, section->tables->pdata[t]);
    }
    append_rows(text, rows, colour);
}

GString *pmv_terminal_text(const pmv_document *document, bool verbose, bool colour) {
    GString *text = g_string_new("");
    const json_t *tables = json_object_get(document->root, "tables");
    for (size_t n = 0; n < json_array_size(tables); n++)
        pmv_append_plain_table(text, json_array_get(tables, n));
    if (verbose || json_array_size(tables) == 0)
        append_results(text, document, verbose, colour);
    append_failures(text, document,
                    verbose || json_array_size(tables) == 0 ? G_MAXSIZE : FAILURES_BELOW_TABLES,
                    colour);
    g_autofree char *tally = pmv_tally_phrase(document->tally);
    g_string_append_c(text, '\n');
    append_in_tone(text, pmv_headline(document),
                   pmv_document_is_good(document) ? tone_of(document->tally) : PMV_FAIL, colour);
    g_string_append_printf(text, ": %s\n", tally);
    return text;
}
