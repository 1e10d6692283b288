/* A table as files to take away. */
#include "reports/phrases.h"
#include "reports/renderings.h"
#include "reports/tables/cells.h"

#include <math.h>

char *pmv_table_name_of(const pmv_result *result) {
    g_autofree char *title = g_strjoin(" ", result->study, result->experiment, NULL);
    return pmv_stem_of(title);
}

GString *pmv_markdown_table(const json_t *table, const char *prose) {
    GString *text = g_string_new("");
    for (size_t row = 0; row < pmv_row_count(table); row++) {
        g_string_append(text, "| ");
        pmv_append_cells(text, table, row, pmv_append_markdown, " | ");
        g_string_append(text, " |\n");
        for (size_t c = 0; row == 0 && c <= pmv_column_count(table); c++)
            g_string_append(text, c < pmv_column_count(table) ? "| --- " : "|\n");
    }
    g_string_append_c(text, '\n');
    pmv_append_markdown(text, prose);
    return g_string_append_c(text, '\n');
}

static GString *csv_of(const json_t *table) {
    GString *text = g_string_new("");
    for (size_t row = 0; row < pmv_row_count(table); row++) {
        for (size_t c = 0; c < pmv_column_count(table); c++) {
            const json_t *cell = pmv_cell_at(table, row, c);
            if (json_is_string(cell))
                pmv_append_csv_text(text, json_string_value(cell));
            else
                pmv_append_csv_number(text, json_is_number(cell) ? json_number_value(cell) : NAN);
        }
        text->str[text->len - 1] = '\n';
    }
    return text;
}

bool pmv_write_table(pmv_folder *folder, const json_t *table, GError **error) {
    const char *caption = pmv_text_at(table, "caption");
    g_autofree char *joined = g_strjoin(". ", pmv_text_at(table, "title"),
                                        *caption ? caption : NULL, NULL),
                    *prose = pmv_one_line(joined);
    g_autoptr(GString) markdown = pmv_markdown_table(table, prose), csv = csv_of(table),
                       latex = pmv_latex_table(table, prose);
    const struct {
        const char *extension;
        const GString *text;
    } forms[] = {{".md", markdown}, {".csv", csv}, {".tex", latex}};
    for (size_t n = 0; n < G_N_ELEMENTS(forms); n++) {
        g_autofree char *name =
            g_strconcat(PMV_TABLE_FOLDER, pmv_text_at(table, "name"), forms[n].extension, NULL);
        if (!pmv_folder_write(folder, name, forms[n].text, error))
            return false;
    }
    return true;
}
