#include "harness/comparison.h"

#include "harness/readers/snapshot.h"
#include "reports/error.h"
#include "reports/phrases.h"

#include <math.h>

static char *identity_of(const pmv_result *r) {
    g_autofree char *variant = json_dumps(r->variant, JSON_SORT_KEYS);
    return g_strjoin("\n", r->study, r->experiment, variant, r->quantity, r->norm, r->refines,
                     NULL);
}

static bool differ(const json_t *a, const json_t *b, double slack) {
    return a && b &&
           (json_is_number(a) ? fabs(json_number_value(a) - json_number_value(b)) >
                                    slack * fabs(json_number_value(a))
                              : !json_equal(a, b));
}

/* The order of a selection's words makes no difference, so they become the keys of an object. */
static json_t *setting_of(const pmv_document *d) {
    json_t *selection = json_object_get(d->root, "selection"),
           *words = selection ? json_object() : NULL, *list;
    const char *key;
    json_object_foreach (selection, key, list)
        for (size_t n = 0; n < json_array_size(list); n++)
            json_object_set_new(words, json_string_value(json_array_get(list, n)),
                                json_string(key));
    return json_pack("{sO* so* sO*}", "tier", json_object_get(d->root, "tier"), "selection", words,
                     "seed", json_object_get(json_object_get(d->root, "provenance"), "seed"));
}

static bool are_alike(const pmv_document *before, const pmv_document *after, GError **error) {
    if (!before->complete || !after->complete)
        return pmv_fail(error,
                        "the %s run is incomplete; finish it with --resume, or merge its shards",
                        before->complete ? "new" : "old");
    json_auto_t *old = setting_of(before), *now = setting_of(after);
    const char *key;
    json_t *value;
    json_object_foreach (old, key, value)
        if (differ(value, json_object_get(now, key), 0)) {
            g_autofree char *a = json_dumps(value, JSON_ENCODE_ANY),
                            *b = json_dumps(json_object_get(now, key), JSON_ENCODE_ANY);
            return pmv_fail(error,
                            "the runs are unlike: the old one's %s is %s, and the new one's %s",
                            key, a, b);
        }
    return true;
}

/* A solver that adapts its step writes its frames at slightly different times. */
static bool have_same_parameters(const pmv_result *before, const pmv_result *after,
                                 GError **error) {
    const char *key;
    json_t *value;
    json_object_foreach (json_object_get(before->source, "parameters"), key, value)
        if (differ(value, json_object_get(json_object_get(after->source, "parameters"), key),
                   g_str_equal(key, "time") ? PMV_TIME_SLACK : 0)) {
            g_autofree char *name = pmv_result_phrase(after);
            return pmv_fail(error, "the runs are unlike: %s differs in %s", key, name);
        }
    return true;
}

/* Nothing can be worse than an error that is missing or negative, so such a one would switch the
 * gate off. */
static bool is_sound(const pmv_result *before, const pmv_result *after, GError **error) {
    bool sound = before->level_count > 0 || after->level_count == 0 || pmv_is_bad(before->verdict);
    for (size_t l = 0; l < before->level_count && !pmv_is_bad(before->verdict); l++)
        sound &= isnan(before->levels[l].value) ? before->verdict != PMV_PASS
                                                : before->levels[l].value >= 0 || !after->is_error;
    g_autofree char *name = sound ? NULL : pmv_result_phrase(before);
    return sound ||
           pmv_fail(error, "the old run is damaged: %s has a value that is missing or negative",
                    name);
}

/* The gravest finding holds. */
G_GNUC_PRINTF(3, 4) static void find(pmv_change *c, pmv_change_kind kind, const char *format, ...) {
    if (kind >= c->kind)
        return;
    c->kind = kind;
    g_free(c->words);
    va_list arguments;
    va_start(arguments, format);
    c->words = g_strdup_vprintf(format, arguments);
    va_end(arguments);
}

static const pmv_level *level_at(const pmv_result *r, double h) {
    for (size_t l = 0; l < r->level_count; l++)
        if (fabs(r->levels[l].h / h - 1) < 1e-4)
            return &r->levels[l];
    return NULL;
}

bool pmv_is_repeatable(const pmv_result *r) {
    return !json_is_true(json_object_get(r->source, "chaotic")) &&
           !json_object_get(json_array_get(json_object_get(r->source, "levels"), 0), "samples");
}

static bool is_comparable(const pmv_change *c) {
    return pmv_is_repeatable(c->before) && pmv_is_repeatable(c->after);
}

static void compare_levels(pmv_change *c, const pmv_tolerances *t, double floor) {
    for (size_t l = c->before->level_count; l-- > 0;) {
        const pmv_level *old = &c->before->levels[l], *now = level_at(c->after, old->h);
        if (!now ||
            (isnan(now->value) && !isnan(old->value) && c->after->verdict != PMV_KNOWN_LIMIT)) {
            find(c, PMV_REGRESSED, "the level %s = %.4g has vanished", c->before->refines, old->h);
            continue;
        }
        if (isnan(old->value) && !isnan(now->value) && is_comparable(c))
            find(c, PMV_CHANGED, "there is now a value at %s = %.4g", c->before->refines, old->h);
        double a = fabs(old->value), b = fabs(now->value);
        bool grew = b > (1 + t->growth) * fmax(a, floor),
             fell = a > (1 + t->growth) * fmax(b, floor);
        if (is_comparable(c) && !isnan(a + b) &&
            (grew || fell || (old->value * now->value < 0 && a > floor)))
            find(c,
                 !c->after->is_error ? PMV_CHANGED
                 : grew              ? PMV_REGRESSED
                                     : PMV_IMPROVED,
                 "the %s went from %.4g to %.4g at %s = %.4g",
                 c->after->is_error ? "error" : "value", old->value, now->value, c->before->refines,
                 old->h);
    }
}

/* An order that is fitted to round-off means nothing. */
static void compare_orders(pmv_change *c, const pmv_tolerances *t, double floor) {
    const pmv_result *old = c->before, *now = c->after;
    bool clear = is_comparable(c) && !now->exact && !isnan(old->order);
    for (size_t l = 0; l < now->level_count && now->is_error; l++)
        clear &= !(now->levels[l].value <= floor);
    if (clear && !(now->order >= old->order - t->order))
        find(c, PMV_REGRESSED,
             isnan(now->order) ? "the order was %.2f, and now there is none"
                               : "the order fell from %.2f to %.2f",
             old->order, now->order);
    if (clear && now->order > old->order + t->order)
        find(c, PMV_IMPROVED, "the order rose from %.2f to %.2f", old->order, now->order);
}

static pmv_change change_of(const pmv_result *old, const pmv_result *now, const pmv_tolerances *t) {
    pmv_change c = {PMV_SAME, old, .after = now};
    if (now && pmv_is_bad(now->verdict))
        find(&c, PMV_REGRESSED, "the verdict is %s: %s", pmv_verdict_names[now->verdict],
             now->reason);
    if (!old || !now) {
        find(&c, now ? PMV_ADDED : PMV_REGRESSED, "%s",
             now ? pmv_verdict_names[now->verdict] : "it has vanished");
        return c;
    }
    if (now->verdict != old->verdict)
        find(&c, now->verdict > old->verdict ? PMV_REGRESSED : PMV_IMPROVED,
             "the verdict went from %s to %s", pmv_verdict_names[old->verdict],
             pmv_verdict_names[now->verdict]);
    compare_levels(&c, t, fmax(t->floor, now->round_off));
    compare_orders(&c, t, fmax(t->floor, now->round_off));
    return c;
}

static void clear_change(void *item) {
    g_free(((pmv_change *)item)->words);
}

GArray *pmv_compare(const pmv_document *before, const pmv_document *after,
                    pmv_tolerances tolerances, GError **error) {
    if (!are_alike(before, after, error))
        return NULL;
    g_autoptr(GHashTable) left = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (unsigned n = 0; n < before->results->len; n++)
        g_hash_table_insert(left, identity_of(before->results->pdata[n]),
                            before->results->pdata[n]);
    g_autoptr(GArray) changes = g_array_new(FALSE, FALSE, sizeof(pmv_change));
    g_array_set_clear_func(changes, clear_change);
    size_t shared = 0;
    for (unsigned n = 0; n < after->results->len + before->results->len; n++) {
        const pmv_result *now = n < after->results->len ? after->results->pdata[n] : NULL;
        g_autofree char *identity =
            identity_of(now ? now : before->results->pdata[n - after->results->len]);
        const pmv_result *old = g_hash_table_lookup(left, identity);
        if (old && now && !(have_same_parameters(old, now, error) && is_sound(old, now, error)))
            return NULL;
        if (old || now)
            g_array_append_vals(changes, (pmv_change[]){change_of(old, now, &tolerances)}, 1);
        shared += old && now;
        g_hash_table_remove(left, identity);
    }
    if (shared == 0) {
        g_autofree char *old = pmv_result_phrase(before->results->pdata[0]),
                        *now = pmv_result_phrase(after->results->pdata[0]);
        pmv_fail(error,
                 "the runs are unlike: they have no result in common. The old one starts with "
                 "'%s', and the new one with '%s'",
                 old, now);
    }
    return shared ? g_steal_pointer(&changes) : NULL;
}
