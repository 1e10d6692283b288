#include "reports/tables/cells.h"

enum { PROSE = 26 }; /* characters; a longer cell may wrap */

void pmv_append_html_table(GString *text, const json_t *table) {
    pmv_append_markup(text, "<h2>%s</h2>\n<div class=\"wide\"><table>\n",
                      pmv_text_at(table, "title"));
    for (size_t row = 0; row < pmv_row_count(table); row++) {
        g_string_append(text, "<tr>");
        for (size_t c = 0; c < pmv_column_count(table); c++) {
            g_autofree char *cell = pmv_cell_text(table, row, c);
            pmv_append_markup(text,
                              row == 0                  ? "<th>%s</th>"
                              : pmv_width(cell) > PROSE ? "<td>%s</td>"
                                                        : "<td class=\"short\">%s</td>",
                              cell);
        }
        g_string_append(text, "</tr>\n");
    }
    g_string_append(text, "</table></div>\n");
    pmv_append_table_links(text, pmv_text_at(table, "caption"), pmv_text_at(table, "name"));
}

void pmv_append_table_links(GString *text, const char *lead, const char *name) {
    pmv_append_markup(text,
                      "<p class=\"note\">%s <a href=\"" PMV_TABLE_FOLDER
                      "%s.md\">Markdown</a>, <a href=\"" PMV_TABLE_FOLDER
                      "%s.csv\">CSV</a>, <a href=\"" PMV_TABLE_FOLDER "%s.tex\">LaTeX</a>.</p>\n",
                      lead, name, name, name);
}
