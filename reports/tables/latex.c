/* A table that fits a page of LaTeX, and needs no package. */
#include "reports/tables/cells.h"

#include <math.h>

enum { LATEX_LINE = 104 /* characters */, LATEX_ROWS = 36 };

static long longest_word_in(const json_t *table, size_t column) {
    long longest = 1;
    for (size_t row = 0; row < pmv_row_count(table); row++) {
        g_autofree char *text = pmv_cell_text(table, row, column);
        for (const char *word = text; *word; word += strspn(word, " ")) {
            size_t length = strcspn(word, " ");
            longest = MAX(longest, g_utf8_strlen(word, (gssize)length));
            word += length;
        }
    }
    return longest;
}

/* Each column gets its longest word and a share of what is
 * left of the line. */
static void append_latex_columns(GString *text, const json_t *table) {
    double needed = 0, wanted = 0;
    for (size_t c = 0; c < pmv_column_count(table); c++) {
        needed += (double)longest_word_in(table, c) + PMV_COLUMN_GAP;
        wanted += (double)MAX(0, pmv_longest_in(table, c) - longest_word_in(table, c));
    }
    double share = CLAMP((LATEX_LINE - needed) / (wanted + 1), 0, 1);
    for (size_t c = 0; c < pmv_column_count(table); c++) {
        double word = (double)longest_word_in(table, c),
               width =
                   word + share * fmax(0, (double)pmv_longest_in(table, c) - word) + PMV_COLUMN_GAP;
        g_string_append_printf(text, "p{\\dimexpr%.3f\\linewidth-4pt}",
                               floor(1e3 * width / fmax(LATEX_LINE, needed)) / 1e3);
    }
}

static void append_latex_cell(GString *text, const char *words) {
    pmv_append_latex(g_string_append(text, "\\raggedright "), words);
}

/* A long table goes on in others, a page each. */
static GString *pages_of(const json_t *table, const char *prose) {
    g_autoptr(GString) head = g_string_new("\\begin{table}\n\\centering\n\\caption{");
    pmv_append_latex(head, prose);
    g_string_append(head, "}\n\\tiny\\setlength{\\tabcolsep}{2pt}\n\\begin{tabular}{");
    append_latex_columns(head, table);
    pmv_append_cells(g_string_append(head, "}\n\\hline\n"), table, 0, append_latex_cell, " & ");
    g_string_append(head, " \\tabularnewline\n\\hline\n");
    GString *text = g_string_new(head->str);
    const char *foot = "\\hline\n\\end{tabular}\n\\end{table}\n";
    for (size_t row = 1; row < pmv_row_count(table); row++) {
        if (row % LATEX_ROWS == 0)
            g_string_append_printf(text, "%s\\clearpage\n%s", foot, head->str);
        pmv_append_cells(text, table, row, append_latex_cell, " & ");
        g_string_append(text, " \\tabularnewline\n");
    }
    return g_string_append(text, foot);
}

static json_t *some_cells(const json_t *row, size_t first, size_t end) {
    json_t *cells = json_pack("[O?]", json_array_get(row, 0));
    for (size_t c = first; c < end; c++)
        json_array_append_new(cells, json_pack("O?", json_array_get(row, c)));
    return cells;
}

/* So does a wide one, with the first column repeated. */
GString *pmv_latex_table(const json_t *table, const char *prose) {
    GString *text = g_string_new("");
    size_t end = 1;
    do {
        size_t first = end, n;
        for (long used = longest_word_in(table, 0) + PMV_COLUMN_GAP; end < pmv_column_count(table);
             end++) {
            used += longest_word_in(table, end) + PMV_COLUMN_GAP;
            if (used > LATEX_LINE && end > first)
                break;
        }
        json_t *rows = json_array(), *row;
        json_array_foreach (json_object_get(table, "rows"), n, row)
            json_array_append_new(rows, some_cells(row, first, end));
        json_auto_t *part = json_pack("{soso}", "rows", rows, "columns",
                                      some_cells(json_object_get(table, "columns"), first, end));
        g_autoptr(GString) pages = pages_of(part, prose);
        g_string_append_printf(text, "%s%s", first > 1 ? "\\clearpage\n" : "", pages->str);
    } while (end < pmv_column_count(table));
    return text;
}
