#include "harness/expectation.h"

#include "harness/filter.h"

bool pmv_bounds_level(const pmv_expectation *e, size_t levels, const double *h, size_t level) {
    if (e->at > 0)
        return e->value.set && fabs(h[level] / e->at - 1) < 1e-9;
    return e->value.set && (e->every_level || level + 1 == levels);
}

static bool says_something(const pmv_expectation *e, const pmv_experiment *experiment,
                           pmv_tier tier) {
    const double *h;
    size_t levels = pmv_tier_levels(experiment, tier, &h);
    for (size_t l = 0; l < levels; l++)
        if (pmv_bounds_level(e, levels, h, l))
            return true;
    return e->order.set || e->unstable;
}

GPtrArray *pmv_all_expectations(const pmv_experiment *experiment) {
    GPtrArray *all = g_ptr_array_new();
    const pmv_expectation *lists[] = {experiment->expect, experiment->shared};
    for (size_t l = 0; l < G_N_ELEMENTS(lists); l++)
        for (const pmv_expectation *e = lists[l]; e && e->quantity; e++)
            g_ptr_array_add(all, (void *)e);
    return all;
}

GPtrArray *pmv_expectations_for(const pmv_experiment *experiment, pmv_tier tier,
                                const json_t *variant, const pmv_quantity *quantity) {
    GPtrArray *matching = g_ptr_array_new();
    json_auto_t *keys = json_pack("{ssss}", "norm", quantity->norm, "tier", pmv_tier_names[tier]);
    json_object_update(keys, (json_t *)variant);
    g_autoptr(GPtrArray) all = pmv_all_expectations(experiment);
    for (unsigned n = 0; n < all->len; n++) {
        const pmv_expectation *e = all->pdata[n];
        if (pmv_is_among(quantity->name, e->quantity) && pmv_filter_matches(e->where, keys, NULL) &&
            says_something(e, experiment, tier))
            g_ptr_array_add(matching, (void *)e);
    }
    return matching;
}

pmv_band pmv_band_at(const pmv_expectation *e, double h) {
    double scale = pow(h, e->power);
    return (pmv_band){true, e->value.low * scale, e->value.high * scale};
}

static void describe_band(GString *text, pmv_band band) {
    double margin = (band.high - band.low) / 2;
    if (isinf(band.high))
        g_string_append_printf(text, "at least %.3g", band.low);
    else if (band.low == 0)
        g_string_append_printf(text, "at most %.3g", band.high);
    else if (margin < 0.01 * fabs(band.low))
        g_string_append_printf(text, "%.13g within %.2g", band.low + margin, margin);
    else
        g_string_append_printf(text, "from %.3g to %.3g", band.low, band.high);
}

void pmv_describe_expectation(GString *text, const pmv_expectation *e, const char *refines,
                              double finest) {
    if (e->unstable)
        g_string_append(text, "a blow-up that the solver detects");
    if (e->order.set) {
        g_string_append(text, "order ");
        describe_band(text, e->order);
    }
    if (!e->value.set)
        return;
    g_string_append(text, e->order.set ? ", and " : "");
    double h = e->at > 0 ? e->at : e->every_level ? 0 : finest;
    describe_band(text, h > 0 ? pmv_band_at(e, h) : e->value);
    if (h == 0 && e->power != 0)
        g_string_append_printf(text, " times (%s)^%g", refines, e->power);
    if (h > 0)
        g_string_append_printf(text, " at %s = %.4g", refines, h);
    else
        g_string_append(text, e->every_level ? " at every level" : " at the finest level");
}
