#include "reports/tables.h"

#include "reports/phrases.h"
#include "reports/renderings.h"

#include <math.h>

enum { PROSE = 26, WRAP = 40, CAPTION = 100, LATEX_LINE = 104, GAP = 2 }; /* characters */
enum { LATEX_ROWS = 36 };

/* Row 0 holds the headings. */
static size_t row_count(const json_t *table) {
    return 1 + json_array_size(json_object_get(table, "rows"));
}

static size_t column_count(const json_t *table) {
    return json_array_size(json_object_get(table, "columns"));
}

static const json_t *cell_at(const json_t *table, size_t row, size_t column) {
    return json_array_get(row ? json_array_get(json_object_get(table, "rows"), row - 1)
                              : json_object_get(table, "columns"),
                          column);
}

static char *one_line(const char *words) {
    return g_strdelimit(pmv_printable(words), "\n", ' ');
}

static char *text_at(const json_t *table, size_t row, size_t column) {
    const json_t *cell = cell_at(table, row, column);
    double number = json_number_value(cell);
    if (json_is_number(cell))
        return g_strdup_printf(
            fabs(number) < 1e9 && (number == round(number) || fabs(number) >= 100) ? "%.0f"
                                                                                   : "%#.3g",
            number);
    return one_line(json_is_string(cell) ? json_string_value(cell) : "-");
}

static long longest_in(const json_t *table, size_t column) {
    long longest = 0;
    for (size_t row = 0; row < row_count(table); row++) {
        g_autofree char *text = text_at(table, row, column);
        longest = MAX(longest, pmv_width(text));
    }
    return longest;
}

/* Takes one line's worth of words from *rest, and pads it. */
static void append_part(GString *text, const char **rest, long width) {
    const char *end = *rest + strlen(*rest);
    if (g_utf8_strlen(*rest, -1) > width) {
        end = g_utf8_offset_to_pointer(*rest, width);
        const char *space = g_strrstr_len(*rest, end + 1 - *rest, " ");
        end = space && space > *rest ? space : end;
    }
    g_autofree char *part = g_strndup(*rest, end - *rest);
    g_string_append_printf(text, "%s%*s", part, (int)MAX(1, width + 2 - pmv_width(part)), "");
    *rest = end + (*end == ' ');
}

static void append_wrapped(GString *text, char **cells, const long *widths) {
    const char **rest = g_memdup2(cells, (g_strv_length(cells) + 1) * sizeof *cells);
    for (bool more = true; more;) {
        more = false;
        for (size_t c = 0; rest[c]; c++) {
            append_part(text, &rest[c], widths[c]);
            more |= *rest[c] != '\0';
        }
        g_string_truncate(text, strlen(g_strchomp(text->str)));
        g_string_append_c(text, '\n');
    }
    g_free((void *)rest);
}

void pmv_append_plain_table(GString *text, const json_t *table) {
    g_autofree char *title = one_line(pmv_text_at(table, "title")),
                    *caption = one_line(pmv_text_at(table, "caption"));
    append_wrapped(text, (char *[]){title, NULL}, &(long){CAPTION});
    size_t columns = column_count(table);
    long *widths = g_new0(long, columns + 1);
    long used = 0; /* the last column may have the rest of the line */
    for (size_t c = 0; c < columns; used += widths[c++] + GAP)
        widths[c] =
            CLAMP(longest_in(table, c), 1, c + 1 < columns ? WRAP : MAX(WRAP, CAPTION - used));
    for (size_t row = 0; row < row_count(table); row++) {
        g_autoptr(GPtrArray) cells = g_ptr_array_new_null_terminated(1, g_free, TRUE);
        for (size_t c = 0; c < columns; c++)
            g_ptr_array_add(cells, text_at(table, row, c));
        append_wrapped(text, (char **)cells->pdata, widths);
    }
    g_free(widths);
    append_wrapped(text, (char *[]){caption, NULL}, &(long){CAPTION});
    g_string_append_c(text, '\n');
}

void pmv_append_html_table(GString *text, const json_t *table) {
    pmv_append_markup(text, "<h2>%s</h2>\n<div class=\"wide\"><table>\n",
                      pmv_text_at(table, "title"));
    for (size_t row = 0; row < row_count(table); row++) {
        g_string_append(text, "<tr>");
        for (size_t c = 0; c < column_count(table); c++) {
            g_autofree char *cell = text_at(table, row, c);
            pmv_append_markup(text,
                              row == 0               ? "<th>%s</th>"
                              : strlen(cell) > PROSE ? "<td>%s</td>"
                                                     : "<td class=\"short\">%s</td>",
                              cell);
        }
        g_string_append(text, "</tr>\n");
    }
    g_string_append(text, "</table></div>\n");
    pmv_append_table_links(text, pmv_text_at(table, "caption"), pmv_text_at(table, "name"));
}

char *pmv_table_name_of(const pmv_result *result) {
    g_autofree char *title = g_strjoin(" ", result->study, result->experiment, NULL);
    return pmv_stem_of(title);
}

void pmv_append_table_links(GString *text, const char *lead, const char *name) {
    pmv_append_markup(text,
                      "<p class=\"note\">%s <a href=\"" PMV_TABLE_FOLDER
                      "%s.md\">Markdown</a>, <a href=\"" PMV_TABLE_FOLDER
                      "%s.csv\">CSV</a>, <a href=\"" PMV_TABLE_FOLDER "%s.tex\">LaTeX</a>.</p>\n",
                      lead, name, name, name);
}

typedef void escaper(GString *text, const char *words);

static void append_cells(GString *text, const json_t *table, size_t row, escaper *escape,
                         const char *between) {
    for (size_t c = 0; c < column_count(table); c++) {
        g_autofree char *cell = text_at(table, row, c);
        g_string_append(text, c ? between : "");
        escape(text, cell);
    }
}

GString *pmv_markdown_table(const json_t *table, const char *prose) {
    GString *text = g_string_new("");
    for (size_t row = 0; row < row_count(table); row++) {
        g_string_append(text, "| ");
        append_cells(text, table, row, pmv_append_markdown, " | ");
        g_string_append(text, " |\n");
        for (size_t c = 0; row == 0 && c <= column_count(table); c++)
            g_string_append(text, c < column_count(table) ? "| --- " : "|\n");
    }
    g_string_append_c(text, '\n');
    pmv_append_markdown(text, prose);
    return g_string_append_c(text, '\n');
}

static long longest_word_in(const json_t *table, size_t column) {
    long longest = 1;
    for (size_t row = 0; row < row_count(table); row++) {
        g_autofree char *text = text_at(table, row, column);
        for (const char *word = text; *word; word += strspn(word, " ")) {
            size_t length = strcspn(word, " ");
            longest = MAX(longest, g_utf8_strlen(word, (gssize)length));
            word += length;
        }
    }
    return longest;
}

/* To fit the page without a package, each column gets its longest word and a share of what is
 * left of the line. */
static void append_latex_columns(GString *text, const json_t *table) {
    double needed = 0, wanted = 0;
    for (size_t c = 0; c < column_count(table); c++) {
        needed += (double)longest_word_in(table, c) + GAP;
        wanted += (double)MAX(0, longest_in(table, c) - longest_word_in(table, c));
    }
    double share = CLAMP((LATEX_LINE - needed) / (wanted + 1), 0, 1);
    for (size_t c = 0; c < column_count(table); c++) {
        double word = (double)longest_word_in(table, c),
               width = word + share * fmax(0, (double)longest_in(table, c) - word) + GAP;
        g_string_append_printf(text, "p{\\dimexpr%.3f\\linewidth-4pt}",
                               floor(1e3 * width / fmax(LATEX_LINE, needed)) / 1e3);
    }
}

static void append_latex_cell(GString *text, const char *words) {
    pmv_append_latex(g_string_append(text, "\\raggedright "), words);
}

/* A long table goes on in others, a page each. */
static GString *latex_of(const json_t *table, const char *prose) {
    g_autoptr(GString) head = g_string_new("\\begin{table}\n\\centering\n\\caption{");
    pmv_append_latex(head, prose);
    g_string_append(head, "}\n\\tiny\\setlength{\\tabcolsep}{2pt}\n\\begin{tabular}{");
    append_latex_columns(head, table);
    append_cells(g_string_append(head, "}\n\\hline\n"), table, 0, append_latex_cell, " & ");
    g_string_append(head, " \\tabularnewline\n\\hline\n");
    GString *text = g_string_new(head->str);
    const char *foot = "\\hline\n\\end{tabular}\n\\end{table}\n";
    for (size_t row = 1; row < row_count(table); row++) {
        if (row % LATEX_ROWS == 0)
            g_string_append_printf(text, "%s\\clearpage\n%s", foot, head->str);
        append_cells(text, table, row, append_latex_cell, " & ");
        g_string_append(text, " \\tabularnewline\n");
    }
    return g_string_append(text, foot);
}

static GString *csv_of(const json_t *table) {
    GString *text = g_string_new("");
    for (size_t row = 0; row < row_count(table); row++) {
        for (size_t c = 0; c < column_count(table); c++) {
            const json_t *cell = cell_at(table, row, c);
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
                    *prose = one_line(joined);
    g_autoptr(GString) markdown = pmv_markdown_table(table, prose), csv = csv_of(table),
                       latex = latex_of(table, prose);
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
