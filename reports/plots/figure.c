#include "reports/plots/figure.h"

#include "reports/phrases.h"

enum { LONGEST_LABEL = 200, LARGEST_FOR_SVG = 20000 };

void pmv_figure_free(void *item) {
    pmv_figure *figure = item;
    g_free(figure->stem);
    g_free(figure->caption);
    g_string_free(figure->script, TRUE);
    g_string_free(figure->data, TRUE);
    g_free(figure);
}

const char *pmv_shown_form(const pmv_figure *figure) {
    return figure->forms[figure->forms[1] && figure->data->len > LARGEST_FOR_SVG];
}

/* Each form has the same layout: a PNG has twice the pixels, and a PDF a point for each. */
static void append_terminals(pmv_figure *f, pmv_medium medium) {
    g_string_append_printf(
        f->script,
        medium == PMV_ANIMATION
            ? "set terminal gif animate delay 15 font 'Helvetica,9' size %d,%d background 'white'\n"
            : "width = %d.0\nheight = %d.0\n"
              "if (form eq 'svg') { set terminal svg dynamic font 'Helvetica,12' size width,height "
              "background 'white' }\n"
              "if (form eq 'png') { set terminal pngcairo font 'Helvetica,9' fontscale 1.5 "
              "linewidth 1.5 pointscale 2 dashlength 1.5 size 1.5*width,1.5*height background "
              "'white' }\n"
              "if (form eq 'pdf') { set terminal pdfcairo font 'Helvetica,9' fontscale 1 linewidth "
              "1.5 pointscale 1.3 dashlength 3 size "
              "width/72,height/72 background 'white' }\n",
        f->width, f->height);
}

pmv_figure *pmv_figure_begin(pmv_album *album, const void *subject, const char *title,
                             pmv_medium medium, int width, int height) {
    static const char *const FORMS[][4] = {
        [PMV_STILL] = {"svg", "png", "pdf"}, [PMV_ANIMATION] = {"gif"}};
    pmv_figure *figure = g_new(pmv_figure, 1);
    *figure = (pmv_figure){.subject = subject,
                           .forms = FORMS[medium],
                           .stem = pmv_stem_of(title),
                           .script = g_string_new(""),
                           .data = g_string_new(""),
                           .width = width,
                           .height = height};
    g_autofree char *forms = g_strjoinv(" ", (char **)figure->forms);
    g_string_printf(
        figure->script,
        "# To restyle this figure, edit this file and run gnuplot on it in this folder.\n"
        "name = '%s'\n"
        "if (!exists('form')) { do for [form in '%s'] { load name.'.gp' }; undefine form; exit }\n"
        "unset output\nreset\nset encoding utf8\n",
        figure->stem, forms);
    append_terminals(figure, medium);
    g_string_append(figure->script, "set output name.'.'.form\ndata = name.'.dat'\n");
    g_ptr_array_add(album->figures, figure);
    return figure;
}

/* Octal escapes are undone after gnuplot has looked for commands in backquotes. One that
 * starts with 0 takes four digits. */
void pmv_figure_quote(pmv_figure *figure, const char *words) {
    g_autofree char *printable = pmv_printable(words);
    g_autofree char *start =
        g_utf8_substring(printable, 0, MIN(g_utf8_strlen(printable, -1), LONGEST_LABEL));
    g_string_append_c(figure->script, '"');
    for (const char *c = g_strdelimit(start, "\n", ' '); *c; c++)
        g_string_append_printf(figure->script,
                               *c == '"'            ? "\\%04o"
                               : strchr("\\`@", *c) ? "\\%03o"
                                                    : "%c",
                               *c);
    g_string_append(figure->script, "\" noenhanced");
}

void pmv_figure_set(pmv_figure *figure, const char *what, const char *words, const char *options) {
    g_string_append_printf(figure->script, "set %s ", what);
    pmv_figure_quote(figure, words);
    g_string_append_printf(figure->script, " %s\n", options);
}

void pmv_figure_place(pmv_figure *figure, int left, int top, int width, int height) {
    double across = figure->width, up = figure->height;
    g_string_append_printf(
        figure->script, "\nset margins screen %.4f, screen %.4f, screen %.4f, screen %.4f\n",
        left / across, (left + width) / across, 1 - (top + height) / up, 1 - top / up);
}

void pmv_figure_place_bar(pmv_figure *figure, int left, int top, int height) {
    double across = figure->width, up = figure->height;
    g_string_append_printf(figure->script, "set colorbox user origin %.4f,%.4f size %.4f,%.4f\n",
                           left / across, 1 - (top + height) / up, 14 / across, height / up);
}

void pmv_figure_block(pmv_figure *figure, const char *identity) {
    g_autofree char *tag = pmv_tag_of(identity), *printable = pmv_printable(identity);
    g_string_append_printf(figure->data, "%s# %s %s\n", figure->data->len ? "\n\n" : "", tag,
                           g_strdelimit(printable, "\n", ' '));
    g_string_append_printf(figure->script, "data index '%s'", tag);
}
