#include "reports/escape.h"

#include <stdarg.h>
#include <stdbool.h>

char *pmv_printable(const char *text) {
    GString *kept = g_string_sized_new(strlen(text));
    for (; *text; text = g_utf8_next_char(text)) {
        gunichar c = g_utf8_get_char(text);
        bool barred = (g_unichar_iscntrl(c) && c != '\n') || c == 0xFFFE || c == 0xFFFF;
        g_string_append_unichar(kept, barred ? ' ' : c);
    }
    return g_string_free(kept, FALSE);
}

/* GLib writes control characters as references, which XML 1.0 forbids too. */
void pmv_append_markup(GString *text, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *escaped = g_markup_vprintf_escaped(format, arguments);
    va_end(arguments);
    g_autofree char *printable = pmv_printable(escaped);
    g_auto(GStrv) parts = g_strsplit(printable, "&#x", -1);
    for (char **part = parts; *part; part++)
        g_string_append_printf(text, part == parts ? "%s" : " %s",
                               part == parts ? *part : strchr(*part, ';') + 1);
}

void pmv_append_markdown(GString *text, const char *words) {
    for (; *words; words++)
        g_string_append_printf(text, strchr("\\`*_[]<>|&~$#", *words) ? "\\%c" : "%c", *words);
}

/* Ligatures and old font encodings would turn some signs into others. pdfTeX stops at most letters
 * beyond Latin-1, so there they are named by number; XeTeX and LuaTeX get the letter itself. */
void pmv_append_latex(GString *text, const char *words) {
    for (; *words; words = g_utf8_next_char(words)) {
        gunichar c = g_utf8_get_char(words);
        int bytes = (int)(g_utf8_next_char(words) - words);
        if (c > 0x7F)
            g_string_append_printf(
                text,
                "\\ifcsname u8:\\detokenize{%.*s}\\endcsname "
                "%.*s\\else\\ifdefined\\Umathcode %.*s\\else[U+%04X]\\allowbreak\\fi\\fi{}",
                bytes, words, bytes, words, bytes, words, c);
        else if (strchr("\\^~<>|\"`", *words))
            g_string_append_printf(text, "{\\ttfamily\\char%d}", *words);
        else
            g_string_append_printf(text,
                                   strchr("#$%&_{}", *words)       ? "\\%c"
                                   : g_str_has_prefix(words, "--") ? "%c{}"
                                                                   : "%c",
                                   *words);
    }
}

long pmv_width(const char *text) {
    long width = 0;
    for (; *text; text = g_utf8_next_char(text))
        width += g_unichar_iszerowidth(g_utf8_get_char(text))
                     ? 0
                     : 1 + g_unichar_iswide(g_utf8_get_char(text));
    return width;
}
