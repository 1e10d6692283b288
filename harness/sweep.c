#include "harness/sweep.h"

#include "reports/document.h"
#include "reports/error.h"

#include <stdio.h>

enum { MOST_COMBINATIONS = 200 };

typedef struct {
    const pmv_suite *suite;
    pmv_request request; /* with one value for each key */
    char **given;
    GPtrArray *climbs;
    GHashTable *seen;
} sweep;

static void mark_swept_numbers(const sweep *s, pmv_climb *climb) {
    for (size_t n = 0; s->given[n]; n++) {
        g_auto(GStrv) parts = g_strsplit(s->request.assignments[n], "=", 2);
        if (g_str_equal(s->given[n], s->request.assignments[n]) ||
            !json_object_get(climb->parameters, g_strstrip(parts[0])))
            continue;
        json_t *marked = json_copy(climb->variant);
        json_object_set_new(marked, parts[0], json_string(g_strstrip(parts[1])));
        json_decref(climb->variant);
        climb->variant = marked;
    }
}

/* A study that does not know a key is planned alike for each of its values, and kept once. */
static bool plan_one(sweep *s, GError **error) {
    g_autoptr(GPtrArray) climbs = pmv_plan(s->suite, &s->request, error);
    for (unsigned n = 0; climbs && n < climbs->len;) {
        pmv_climb *climb = climbs->pdata[n];
        mark_swept_numbers(s, climb);
        g_autofree char *keys = pmv_keys_text(climb->variant);
        if (g_hash_table_add(
                s->seen, g_strjoin(" ", climb->study->name, climb->experiment->name, keys, NULL)))
            g_ptr_array_add(s->climbs, g_ptr_array_steal_index(climbs, n));
        else
            n++;
    }
    return climbs;
}

static bool is_method(const pmv_suite *suite, const char *assignment) {
    g_auto(GStrv) parts = g_strsplit(assignment, "=", 2);
    return pmv_find_method(suite->methods, parts[0], parts[1]);
}

static bool plan_from(sweep *s, size_t n, size_t combinations, GError **error) {
    const char *given = s->given[n], *values = given ? strchr(given, '=') : NULL;
    if (!given)
        return plan_one(s, error);
    if (!values || !strchr(values, ',') || is_method(s->suite, given))
        return plan_from(s, n + 1, combinations, error);
    g_auto(GStrv) each = g_strsplit(values + 1, ",", -1);
    if (g_regex_match_simple("^=\\s*[-+]?[0-9]+,0[0-9]+$|^=\\s*[-+]?0,[0-9]+$",
                             g_str_is_ascii(values) ? values : "", 0, 0))
        return pmv_fail(
            error,
            "%s may be one number or two: use a point for decimals, or write the sweep as 0.0,1",
            given);
    combinations *= g_strv_length(each);
    if (combinations > MOST_COMBINATIONS)
        return pmv_fail(error, "a sweep may have at most %d combinations", MOST_COMBINATIONS);
    if (s->climbs->len == 0 && g_ascii_isdigit(values[1]))
        fprintf(stderr, "Sweeping %.*s over %u values; decimals take a point\n",
                (int)(values - given), given, g_strv_length(each));
    for (char **value = each; *value; value++) {
        g_free(s->request.assignments[n]);
        s->request.assignments[n] =
            g_strdup_printf("%.*s=%s", (int)(values - given), given, *value);
        if (!plan_from(s, n + 1, combinations, error))
            return false;
    }
    return true;
}

static int by_place(const void *a, const void *b) {
    return (*(pmv_climb *const *)a)->place - (*(pmv_climb *const *)b)->place;
}

static void tell_of_empty_studies(const pmv_suite *suite, const pmv_request *request,
                                  const GPtrArray *climbs) {
    for (const pmv_study *const *study = suite->studies; *study && !request->trying; study++) {
        bool missed = false;
        for (const pmv_experiment *const *e = (*study)->experiments; *e; e++)
            missed |= pmv_request_picks(request, *study, *e);
        for (unsigned c = 0; c < climbs->len; c++)
            missed &= ((pmv_climb *)climbs->pdata[c])->study != *study;
        if (missed)
            fprintf(stderr, "pmv: %s is left out: it has no variant with these settings\n",
                    (*study)->name);
    }
}

/* Rivals alone would be a trial of nothing. */
static bool has_subject(const pmv_request *request, const GPtrArray *climbs) {
    for (unsigned c = 0; c < climbs->len; c++)
        if (!request->trying || ((pmv_climb *)climbs->pdata[c])->foreign)
            return true;
    return false;
}

GPtrArray *pmv_plan_sweeps(const pmv_suite *suite, const pmv_request *request, GError **error) {
    g_autoptr(GPtrArray) climbs = g_ptr_array_new_with_free_func(pmv_climb_free);
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    sweep s = {suite, *request, request->assignments ? request->assignments : (char *[]){NULL},
               climbs, seen};
    G_GNUC_UNUSED g_auto(GStrv) single = s.request.assignments = g_strdupv(s.given);
    if (!plan_from(&s, 0, 1, error))
        return NULL;
    tell_of_empty_studies(suite, request, climbs);
    if (!has_subject(request, climbs)) {
        pmv_fail(error, "nothing is selected; '%s show STUDY' lists a study's variants",
                 request->program);
        return NULL;
    }
    g_ptr_array_sort(climbs, by_place); /* which is stable */
    return g_steal_pointer(&climbs);
}
