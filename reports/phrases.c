#include "reports/phrases.h"

#include <math.h>

enum { LONGEST_STEM = 80, TAG_LENGTH = 8 };

char *pmv_quantity_phrase(const pmv_result *result) {
    return *result->norm ? g_strdup_printf("%s (%s)", result->quantity, result->norm)
                         : g_strdup(result->quantity);
}

char *pmv_result_phrase(const pmv_result *r) {
    g_autofree char *quantity = pmv_quantity_phrase(r);
    return g_strconcat(r->study, *r->experiment ? ":" : "", r->experiment,
                       *r->variant_text ? " " : "", r->variant_text, ": ", quantity, NULL);
}

char *pmv_value_phrase(double value) {
    return isnan(value) ? g_strdup("-") : g_strdup_printf(value == 0 ? "%.0f" : "%.2e", value);
}

double pmv_hundredths(double x) {
    return fabs(x) < 0.005 ? 0 : x;
}

char *pmv_order_phrase(const pmv_result *r) {
    if (isnan(r->order))
        return g_strdup(r->exact ? "exact" : "-");
    if (isnan(r->order_low + r->order_high))
        return g_strdup_printf("%.2f", pmv_hundredths(r->order));
    return g_strdup_printf("%.2f [%.2f, %.2f]", pmv_hundredths(r->order),
                           pmv_hundredths(r->order_low), pmv_hundredths(r->order_high));
}

static char *measured_phrase(const pmv_result *r) {
    if (r->level_count == 0)
        return g_strdup("nothing");
    GString *text = g_string_new("");
    for (size_t l = 0; l < r->level_count; l++) {
        g_autofree char *value = pmv_value_phrase(r->levels[l].value);
        g_string_append_printf(text, "%s%s", l ? ", " : "", value);
    }
    g_string_append_printf(text, " at %s = ", *r->refines ? r->refines : "h");
    for (size_t l = 0; l < r->level_count; l++)
        g_string_append_printf(text, "%s%.4g", l ? ", " : "", r->levels[l].h);
    g_autofree char *order = pmv_order_phrase(r);
    if (!isnan(r->order))
        g_string_append_printf(text, "; order %s", order);
    return g_string_free(text, FALSE);
}

char *pmv_failure_phrase(const pmv_result *r) {
    g_autofree char *measured = measured_phrase(r);
    return g_strconcat("  expected: ", *r->expected ? r->expected : "a finite value",
                       r->level_count ? "\n  measured: " : "", r->level_count ? measured : "",
                       "\n  reason:   ", r->reason, "\n", *r->rerun ? "  rerun:    " : NULL,
                       r->rerun, "\n", NULL);
}

char *pmv_tally_phrase(const size_t tally[PMV_VERDICTS]) {
    GString *text = g_string_new("");
    for (pmv_verdict v = 0; v < PMV_VERDICTS; v++)
        if (tally[v])
            g_string_append_printf(text, "%s%zu %s", text->len ? ", " : "", tally[v],
                                   pmv_verdict_names[v]);
    return g_string_free(text, FALSE);
}

const char *pmv_headline(const pmv_document *document) {
    if (!pmv_document_is_good(document))
        return pmv_bad_in(document->tally) ? "Failed" : "Incomplete";
    if (!document->complete)
        return "This shard passed";
    if (document->tally[PMV_MEASURED] < document->results->len)
        return "Passed";
    return json_array_size(json_object_get(document->root, "tables")) ? "Measured"
                                                                      : "Nothing checked";
}

pmv_level pmv_finest(const pmv_result *result) {
    return result->level_count ? result->levels[result->level_count - 1]
                               : (pmv_level){NAN, NAN, NAN, NAN};
}

char *pmv_tag_of(const char *words) {
    char *tag = g_compute_checksum_for_string(G_CHECKSUM_SHA256, words, -1);
    tag[TAG_LENGTH] = '\0';
    return tag;
}

char *pmv_stem_of(const char *title) {
    GString *stem = g_string_new("");
    for (const char *c = title; *c && stem->len < LONGEST_STEM; c++)
        if (g_ascii_isalnum(*c))
            g_string_append_c(stem, g_ascii_tolower(*c));
        else if (stem->len && stem->str[stem->len - 1] != '-')
            g_string_append_c(stem, '-');
    g_autofree char *tag = pmv_tag_of(title);
    g_string_append_printf(stem, "%s%s", stem->len && stem->str[stem->len - 1] != '-' ? "-" : "",
                           tag);
    return g_string_free(stem, FALSE);
}

char *pmv_quantity_label(const pmv_table *table) {
    g_autofree char *quantity = pmv_quantity_phrase(table->first);
    const char *unit = pmv_text_at(json_object_get(table->prose, "units"), table->first->quantity);
    return g_strconcat(quantity, *unit ? " [" : NULL, unit, "]", NULL);
}
