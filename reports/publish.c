#include "reports/pages/page.h"
#include "reports/phrases.h"
#include "reports/renderings.h"
#include "reports/tables.h"

#include <math.h>
#include <stdio.h>

static void add_rows(json_t *rows, const pmv_table *table) {
    for (unsigned n = 0; n < table->results->len; n++) {
        const pmv_result *r = table->results->pdata[n];
        g_autofree char *quantity = pmv_quantity_phrase(r), *order = pmv_order_phrase(r);
        double value = pmv_finest(r).value;
        json_array_append_new(rows, json_pack("[sso?ss]", quantity, r->variant_text,
                                              isnan(value) ? NULL : json_real(value),
                                              g_str_equal(order, "-") ? "" : order,
                                              pmv_verdict_names[r->verdict]));
    }
}

/* One for each experiment. */
static void add_result_tables(json_t *tables, const pmv_section *section) {
    for (unsigned t = 0; t < section->tables->len; t++) {
        const pmv_table *table = section->tables->pdata[t];
        const pmv_result *r = table->first;
        g_autofree char *name = pmv_table_name_of(r),
                        *title =
                            g_strconcat(r->study, *r->experiment ? ":" : "", r->experiment, NULL);
        if (r->level_count > 0 && !json_object_get(tables, name))
            json_object_set_new(tables, name,
                                json_pack("{ss ss s[sssss] s[]}", "name", name, "title", title,
                                          "columns", "quantity", "variant", "finest level",
                                          "order [95%]", "verdict", "rows"));
        add_rows(json_object_get(json_object_get(tables, name), "rows"), table);
    }
}

static bool write_tables(const pmv_document *document, pmv_folder *folder, GError **error) {
    json_auto_t *tables = json_object();
    size_t n;
    const char *name;
    json_t *table;
    json_array_foreach (json_object_get(document->root, "tables"), n, table)
        json_object_set(tables, pmv_text_at(table, "name"), table);
    for (unsigned s = 0; s < document->sections->len; s++)
        add_result_tables(tables, document->sections->pdata[s]);
    json_object_foreach (tables, name, table)
        if (!pmv_write_table(folder, table, error))
            return false;
    return true;
}

static void plot_all(pmv_album *album) {
    const pmv_document *document = album->document;
    size_t n;
    json_t *item;
    json_array_foreach (json_object_get(document->root, "films"), n, item)
        pmv_plot_film(album, item);
    json_array_foreach (json_object_get(document->root, "curves"), n, item)
        pmv_plot_curves(album, item);
    for (unsigned s = 0; s < document->sections->len; s++) {
        const pmv_section *section = document->sections->pdata[s];
        pmv_plot_particles(album, section);
        for (unsigned t = 0; t < section->tables->len; t++) {
            pmv_plot_heat_map(album, section->tables->pdata[t]);
            pmv_plot_convergence(album, section->tables->pdata[t]);
        }
    }
}

bool pmv_publish(const pmv_document *document, const json_t *changes, pmv_folder *folder,
                 GError **error) {
    if (!pmv_folder_give(folder, "junit.xml", pmv_junit_text(document), error) ||
        !pmv_folder_give(folder, "results.csv", pmv_csv_text(document), error) ||
        !write_tables(document, folder, error))
        return false;
    g_auto(pmv_album) album = pmv_album_of(document);
    plot_all(&album);
    g_autofree char *problem = NULL;
    if (!pmv_draw_figures(album.figures, folder, &problem, error))
        return false;
    if (problem)
        fprintf(stderr, "pmv: %s\n", problem);
    return pmv_write_pages(&album, changes, problem, folder, error);
}
