#include "harness/duties.h"

#include "harness/expectation.h"
#include "harness/filter.h"
#include "harness/plugins/plugins.h"
#include "reports/error.h"

static bool is_about(const pmv_claim *claim, const pmv_climb *climb, const pmv_quantity *quantity) {
    json_auto_t *keys = json_pack("{ss}", "norm", quantity->norm);
    json_object_update(keys, climb->variant);
    return pmv_glob_picks(claim->experiment, climb->study, climb->experiment) && claim->quantity &&
           pmv_is_among(quantity->name, claim->quantity) &&
           pmv_filter_matches(claim->where, keys, NULL) &&
           pmv_filter_matches(quantity->where, climb->variant, NULL);
}

static bool names(const json_t *variant, const pmv_method *method) {
    return g_strcmp0(json_string_value(json_object_get(variant, method->kind)), method->name) == 0;
}

/* An order alone says little, so the error must at least be under 100%. */
static void add_claims(GPtrArray *duties, const pmv_method *method, const pmv_climb *climb,
                       const pmv_quantity *quantity) {
    for (const pmv_claim *c = method->claims; c < method->claims + PMV_MAX_CLAIMS && c->experiment;
         c++) {
        pmv_expectation e = {c->quantity, c->where, PMV_CLAIMED,
                             .order = {c->order > 0, c->order - PMV_ORDER_SLACK, INFINITY},
                             .value = PMV_AT_MOST(c->bound > 0 ? c->bound : 1)};
        if (is_about(c, climb, quantity))
            g_ptr_array_add(duties, g_memdup2(&e, sizeof e));
    }
}

/* A filter that names the plug-in's kind was written with the built-in methods in mind, and so was
 * every known limit. */
static bool binds(const pmv_expectation *e, const pmv_method *plugin) {
    if (!plugin)
        return !e->minimum;
    return !e->known_limit && !e->unstable && !pmv_filter_names(e->where, plugin->kind);
}

GPtrArray *pmv_duties_of(const pmv_suite *suite, const pmv_climb *climb, pmv_tier tier,
                         const pmv_quantity *quantity) {
    GPtrArray *duties = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) all =
        pmv_expectations_for(climb->experiment, tier, climb->variant, quantity);
    const pmv_method *plugin = pmv_is_plugin_study(suite, climb->study) ? NULL : climb->plugin;
    for (unsigned n = 0; n < all->len; n++)
        if (binds(all->pdata[n], plugin))
            g_ptr_array_add(duties, g_memdup2(all->pdata[n], sizeof(pmv_expectation)));
    for (const pmv_method *const *m = suite->methods; *m; m++)
        if (names(climb->variant, *m))
            add_claims(duties, *m, climb, quantity);
    return duties;
}

bool pmv_is_owed(const pmv_suite *suite, const pmv_climb *climb, pmv_tier tier) {
    bool owed = false;
    for (size_t q = 0; climb->plugin && q < pmv_quantity_count(climb->experiment); q++) {
        g_autoptr(GPtrArray) duties =
            pmv_duties_of(suite, climb, tier, &climb->experiment->quantities[q]);
        for (unsigned n = 0; n < duties->len; n++)
            owed |= ((pmv_expectation *)duties->pdata[n])->minimum ||
                    g_strcmp0(((pmv_expectation *)duties->pdata[n])->why, PMV_CLAIMED) == 0;
    }
    return owed;
}

static bool has_subject(const pmv_suite *suite, const pmv_method *method, const pmv_claim *claim) {
    bool found = false;
    for (const pmv_study *const *study = suite->studies; *study; study++)
        for (const pmv_experiment *const *e = (*study)->experiments; *e && !found; e++) {
            json_auto_t *variants =
                pmv_glob_picks(claim->experiment, *study, *e) ? pmv_all_variants(suite, *e) : NULL;
            for (size_t n = 0; n < json_array_size(variants) * pmv_quantity_count(*e) && !found;
                 n++) {
                pmv_climb climb = {*study, *e,
                                   .variant = json_array_get(variants, n / pmv_quantity_count(*e))};
                found = names(climb.variant, method) &&
                        is_about(claim, &climb, &(*e)->quantities[n % pmv_quantity_count(*e)]);
            }
        }
    return found;
}

bool pmv_check_claims(const pmv_suite *suite, const pmv_method *method, GError **error) {
    for (int n = 0; n < PMV_MAX_CLAIMS; n++) {
        const pmv_claim *c = &method->claims[n];
        if (!c->experiment && !c->quantity && !c->where && c->order == 0 && c->bound == 0)
            continue;
        if (!c->experiment || (n > 0 && !c[-1].experiment) || !(c->order > 0 || c->bound > 0) ||
            !(c->order >= 0 && c->bound >= 0) || isinf(c->bound))
            return pmv_fail(
                error, "claim %d of %s must name an experiment, and a positive .order or .bound",
                n + 1, method->name);
        if (!has_subject(suite, method, c))
            return pmv_fail(error,
                            "claim %d of %s is about no result: nothing in %s measures %s for '%s' "
                            "with it; 'pmv show STUDY' lists what does",
                            n + 1, method->name, c->experiment,
                            c->quantity ? c->quantity : "a quantity", c->where ? c->where : "");
    }
    return true;
}
