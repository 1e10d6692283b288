/* The forms that a results document is shown in. */
#ifndef PMV_REPORTS_RENDERINGS_H
#define PMV_REPORTS_RENDERINGS_H

#include "reports/document.h"
#include "reports/folder.h"

#define PMV_PAGE_FILE "index.html"
#define PMV_ASSET_FOLDER "assets/"

/* The document's own tables, if it has any. Otherwise a row for each result if there are few or if
 * `verbose`, and otherwise for each table; then every failure in full. */
GString *pmv_terminal_text(const pmv_document *document, bool verbose, bool colour);

GString *pmv_junit_text(const pmv_document *document);
GString *pmv_csv_text(const pmv_document *document);

/* A cell and the comma after it. */
void pmv_append_csv_text(GString *row, const char *words);
void pmv_append_csv_number(GString *row, double number);

/* Writes JUnit, CSV, the tables, the figures and the pages. A figure that cannot be drawn is not an
 * error. `changes`, or NULL, tells of an earlier run: a `headline`, words `about` it, and `tables`
 * with rows of a result and its change. */
bool pmv_publish(const pmv_document *document, const json_t *changes, pmv_folder *folder,
                 GError **error);

#endif
