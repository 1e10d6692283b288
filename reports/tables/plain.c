/* A table for the terminal, with its long cells wrapped. */
#include "reports/tables/cells.h"

enum { WRAP = 40, CAPTION = 100 }; /* characters */

/* Takes one line's worth of words from *rest, and pads it. */
static void append_part(GString *text, const char **rest, long width) {
    const char *end = *rest;
    for (long used = 0; *end; end = g_utf8_next_char(end))
        if ((used += 1 + g_unichar_iswide(g_utf8_get_char(end))) > width && end > *rest)
            break;
    if (*end) {
        const char *space = g_strrstr_len(*rest, end + 1 - *rest, " ");
        end = space && space > *rest ? space : end;
    }
    g_autofree char *part = g_strndup(*rest, end - *rest);
    g_string_append_printf(text, "%s%*s", part,
                           (int)MAX(1, width + PMV_COLUMN_GAP - pmv_width(part)), "");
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
    g_autofree char *title = pmv_one_line(pmv_text_at(table, "title")),
                    *caption = pmv_one_line(pmv_text_at(table, "caption"));
    append_wrapped(text, (char *[]){title, NULL}, &(long){CAPTION});
    size_t columns = pmv_column_count(table);
    long *widths = g_new0(long, columns + 1);
    long used = 0; /* the last column may have the rest of the line */
    for (size_t c = 0; c < columns; used += widths[c++] + PMV_COLUMN_GAP)
        widths[c] =
            CLAMP(pmv_longest_in(table, c), 1, c + 1 < columns ? WRAP : MAX(WRAP, CAPTION - used));
    for (size_t row = 0; row < pmv_row_count(table); row++) {
        g_autoptr(GPtrArray) cells = g_ptr_array_new_null_terminated(1, g_free, TRUE);
        for (size_t c = 0; c < columns; c++)
            g_ptr_array_add(cells, pmv_cell_text(table, row, c));
        append_wrapped(text, (char **)cells->pdata, widths);
    }
    g_free(widths);
    append_wrapped(text, (char *[]){caption, NULL}, &(long){CAPTION});
    g_string_append_c(text, '\n');
}
