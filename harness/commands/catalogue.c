#include "harness/commands/catalogue.h"

GArray *pmv_catalogue(const pmv_suite *suite) {
    GArray *entries = g_array_new(FALSE, FALSE, sizeof(pmv_entry));
    for (const pmv_study *const *s = suite->studies; *s; s++)
        g_array_append_vals(entries, &(pmv_entry){"studies", (*s)->name, (*s)->about, .study = *s},
                            1);
    for (const pmv_study *const *s = suite->benchmarks; s && *s; s++)
        g_array_append_vals(entries,
                            &(pmv_entry){"benchmarks", (*s)->name, (*s)->about, .study = *s}, 1);
    for (const pmv_study *const *s = suite->paper; s && *s; s++)
        g_array_append_vals(entries, &(pmv_entry){"paper", (*s)->name, (*s)->about, .study = *s},
                            1);
    for (const pmv_method *const *m = suite->methods; *m; m++)
        g_array_append_vals(entries, &(pmv_entry){"methods", (*m)->name, (*m)->about, .method = *m},
                            1);
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    for (const pmv_study *const *s = suite->studies; *s; s++)
        for (const pmv_experiment *const *e = (*s)->experiments; *e; e++) {
            const pmv_problem *p = (*e)->problem;
            if (p && g_hash_table_add(seen, (void *)p->name))
                g_array_append_vals(entries,
                                    &(pmv_entry){"problems", p->name, p->about, .problem = p}, 1);
        }
    return entries;
}

char *pmv_range_of(const pmv_parameter *p) {
    return p->choices ? g_strjoinv(" or ", (char **)p->choices)
                      : g_strdup_printf("%g, from %g to %g", p->preset, p->min, p->max);
}
