/* The document's tables, in each form. A cell is text, a number or null. */
#ifndef PMV_REPORTS_TABLES_H
#define PMV_REPORTS_TABLES_H

#include "reports/document.h"
#include "reports/folder.h"

#define PMV_TABLE_FOLDER "tables/"

void pmv_append_plain_table(GString *text, const json_t *table);
void pmv_append_html_table(GString *text, const json_t *table);
GString *pmv_markdown_table(const json_t *table, const char *prose);

/* The name of the table of a result's experiment. */
char *pmv_table_name_of(const pmv_result *result);

/* A paragraph of HTML, with a link to each form. */
void pmv_append_table_links(GString *text, const char *lead, const char *name);

/* tables/NAME.md, .csv and .tex */
bool pmv_write_table(pmv_folder *folder, const json_t *table, GError **error);

#endif
