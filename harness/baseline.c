/* A baseline is a results document without what would change from one run to the next, and
 * with one heading for the results of each variant. */
#include "harness/comparison.h"
#include "reports/error.h"
#include "reports/phrases.h"

#include <math.h>

static void copy(json_t *to, const json_t *from, const char *const *keys) {
    for (; *keys; keys++)
        json_object_set(to, *keys, json_object_get(from, *keys));
}

/* Whatever the comparison ignores is written as 0, so that it makes no difference. */
static json_t *row_of(const pmv_result *r) {
    json_t *values = json_array();
    bool noisy = false;
    for (size_t l = 0; l < r->level_count; l++) {
        double value = r->levels[l].value;
        bool ignored = !pmv_is_repeatable(r) || fabs(value) <= fmax(r->round_off, 1e-12);
        noisy |= ignored;
        json_array_append_new(values, isnan(value) ? json_null()
                                      : ignored    ? json_integer(0)
                                                   : json_real(value));
    }
    return json_pack("[ssso?o]", r->quantity, r->norm, pmv_verdict_names[r->verdict],
                     isnan(r->order) || noisy ? NULL : json_real(round(1e3 * r->order) / 1e3 + 0.0),
                     values);
}

/* What the results of one variant share, as the start of an object. */
static char *heading_of(const pmv_result *r) {
    json_auto_t *kept = json_object(), *h = json_array();
    copy(kept, r->source,
         (const char *[]){"study", "experiment", "variant", "refines", "chaotic", NULL});
    for (size_t l = 0; l < r->level_count; l++)
        json_array_append_new(h, json_real(r->levels[l].h));
    json_object_set(kept, "h", h);
    /* The selection tells a study's parameters, but not those of a check. They keep every digit. */
    g_autofree char *line = json_dumps(kept, JSON_COMPACT | JSON_REAL_PRECISION(5)),
                    *parameters =
                        g_str_has_prefix(r->study, "check/")
                            ? json_dumps(json_object_get(r->source, "parameters"), JSON_COMPACT)
                            : NULL;
    line[strlen(line) - 1] = '\0';
    return g_strconcat(line, parameters ? ",\"parameters\":" : NULL, parameters, NULL);
}

static void append_variants(GString *text, const GPtrArray *results) {
    g_autofree char *last = NULL;
    for (unsigned n = 0; n < results->len; n++) {
        json_auto_t *row = row_of(results->pdata[n]);
        g_autofree char *heading = heading_of(results->pdata[n]),
                        *line = json_dumps(row, JSON_COMPACT | JSON_REAL_PRECISION(5));
        if (g_strcmp0(heading, last) == 0)
            g_string_append_printf(text, ",\n %s", line);
        else
            g_string_append_printf(text, "%s\n%s,\"rows\":[\n %s", last ? "]}," : "", heading,
                                   line);
        g_free(last);
        last = g_steal_pointer(&heading);
    }
}

GString *pmv_baseline_text(const pmv_document *document, GError **error) {
    if (!pmv_document_is_good(document) || !document->complete) {
        pmv_fail(error, "a baseline is never made from a run that %s",
                 document->complete ? "failed" : "is incomplete");
        return NULL;
    }
    json_auto_t *head = json_pack("{sisbsi}", "format", PMV_FORMAT, "baseline", true, "count",
                                  document->results->len),
                *provenance = json_object();
    copy(head, document->root, (const char *[]){"tier", "selection", NULL});
    copy(provenance, json_object_get(document->root, "provenance"), (const char *[]){"seed", NULL});
    json_object_set(head, "provenance", provenance);
    g_autofree char *line = json_dumps(head, JSON_COMPACT);
    GString *text = g_string_new_len(line, (gssize)strlen(line) - 1);
    append_variants(g_string_append(text, ",\"variants\":["), document->results);
    return g_string_append(text, "]}\n]}\n");
}
