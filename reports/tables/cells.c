#include "reports/tables/cells.h"

#include <math.h>

size_t pmv_row_count(const json_t *table) {
    return 1 + json_array_size(json_object_get(table, "rows"));
}

size_t pmv_column_count(const json_t *table) {
    return json_array_size(json_object_get(table, "columns"));
}

const json_t *pmv_cell_at(const json_t *table, size_t row, size_t column) {
    return json_array_get(row ? json_array_get(json_object_get(table, "rows"), row - 1)
                              : json_object_get(table, "columns"),
                          column);
}

char *pmv_one_line(const char *words) {
    return g_strdelimit(pmv_printable(words), "\n", ' ');
}

char *pmv_cell_text(const json_t *table, size_t row, size_t column) {
    const json_t *cell = pmv_cell_at(table, row, column);
    double number = json_number_value(cell);
    if (json_is_number(cell))
        return g_strdup_printf(
            fabs(number) < 1e9 && (number == round(number) || fabs(number) >= 99.95) ? "%.0f"
                                                                                     : "%#.3g",
            number);
    return pmv_one_line(json_is_string(cell) ? json_string_value(cell) : "-");
}

long pmv_longest_in(const json_t *table, size_t column) {
    long longest = 0;
    for (size_t row = 0; row < pmv_row_count(table); row++) {
        g_autofree char *text = pmv_cell_text(table, row, column);
        longest = MAX(longest, pmv_width(text));
    }
    return longest;
}

void pmv_append_cells(GString *text, const json_t *table, size_t row, pmv_escaper *escape,
                      const char *between) {
    for (size_t c = 0; c < pmv_column_count(table); c++) {
        g_autofree char *cell = pmv_cell_text(table, row, c);
        g_string_append(text, c ? between : "");
        escape(text, cell);
    }
}
