/* Users' text stays text in every format. */
#ifndef PMV_REPORTS_ESCAPE_H
#define PMV_REPORTS_ESCAPE_H

#include <glib.h>

/* With a space for each control character but the line end, for formats that cannot hold them. */
char *pmv_printable(const char *text);

/* Like g_string_append_printf, with the arguments escaped for HTML and XML. */
G_GNUC_PRINTF(2, 3) void pmv_append_markup(GString *text, const char *format, ...);

void pmv_append_markdown(GString *text, const char *words);
void pmv_append_latex(GString *text, const char *words);

/* In a terminal's columns. */
long pmv_width(const char *text);

#endif
