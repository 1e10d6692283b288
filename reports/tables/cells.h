/* A table's cells as text, for each of its forms. Row 0 holds the headings. */
#ifndef PMV_REPORTS_TABLES_CELLS_H
#define PMV_REPORTS_TABLES_CELLS_H

#include "reports/escape.h"
#include "reports/tables.h"

enum { PMV_COLUMN_GAP = 2 }; /* characters */

size_t pmv_row_count(const json_t *table);
size_t pmv_column_count(const json_t *table);
const json_t *pmv_cell_at(const json_t *table, size_t row, size_t column);

char *pmv_one_line(const char *words);
char *pmv_cell_text(const json_t *table, size_t row, size_t column);
long pmv_longest_in(const json_t *table, size_t column);

typedef void pmv_escaper(GString *text, const char *words);
void pmv_append_cells(GString *text, const json_t *table, size_t row, pmv_escaper *escape,
                      const char *between);

GString *pmv_latex_table(const json_t *table, const char *prose);

#endif
