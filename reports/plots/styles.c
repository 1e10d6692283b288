/* A method has one colour and marker in every figure. Each has a marker of its own, so that figures
 * can be read in grey. */
#include "reports/plots/figure.h"

/* Okabe and Ito's, with grey for their yellow. */
static const char *const COLOURS[] = {"#0072B2", "#E69F00", "#009E73", "#D55E00",
                                      "#CC79A7", "#56B4E9", "#000000", "#777777"};

/* Mostly open and of unlike sizes, so that equal series all show. */
static const char *const MARKERS[] = {"6 ps 1.2",  "4 ps 0.9",  "2 ps 0.8", "8 ps 1.2", "10 ps 1.2",
                                      "12 ps 0.9", "7 ps 0.55", "1 ps 1.0", "5 ps 0.6", "9 ps 0.8",
                                      "3 ps 0.9",  "11 ps 0.8", "13 ps 0.7"};

static const char *const DASHES[] = {"solid",     "(10,5)", "(1,3)",
                                     "(9,3,1,3)", "(12,5)", "(6,3,1,3,1,3)"};

static unsigned number_of(json_t *all, const char *group, const char *name) {
    if (!json_object_get(all, group))
        json_object_set_new(all, group, json_object());
    return pmv_number_name(json_object_get(all, group), name);
}

pmv_album pmv_album_of(const pmv_document *document) {
    pmv_album album = {document, g_ptr_array_new_with_free_func(pmv_figure_free), json_object()};
    const char *kind;
    json_t *names;
    json_object_foreach (json_object_get(document->root, "methods"), kind, names)
        for (size_t n = 0; n < json_array_size(names); n++)
            number_of(album.marks, kind, json_string_value(json_array_get(names, n)));
    return album;
}

void pmv_album_release(pmv_album *album) {
    g_ptr_array_unref(album->figures);
    json_decref(album->marks);
}

/* The first key that names a method, or else the first of all, gives the mark. */
pmv_style pmv_style_of(pmv_album *album, json_t *keys, json_t *dashes) {
    const char *key, *leading = json_object_iter_key(json_object_iter(keys));
    json_t *value;
    json_object_foreach (keys, key, value)
        if (json_object_get(json_object_get(album->document->root, "methods"), key)) {
            leading = key;
            break;
        }
    if (!leading)
        return (pmv_style){0};
    g_autofree char *whole = pmv_keys_text(keys);
    const char *name = pmv_text_at(keys, leading);
    return (pmv_style){number_of(album->marks, leading, name), number_of(dashes, name, whole)};
}

void pmv_figure_style(pmv_figure *figure, pmv_style style) {
    g_string_append_printf(figure->script, " with linespoints lw 1.4 dt %s lc '%s' pt %s",
                           DASHES[style.dash % G_N_ELEMENTS(DASHES)],
                           COLOURS[style.mark % G_N_ELEMENTS(COLOURS)],
                           MARKERS[style.mark % G_N_ELEMENTS(MARKERS)]);
}

/* Viridis, reversed: the worse, the darker. */
void pmv_figure_shade(pmv_figure *figure, double low, double high, const char *label) {
    g_string_append_printf(
        figure->script,
        "unset key\nunset xtics\nunset ytics\nset border lc '#cccccc'\n"
        "set palette defined (0 '#fde725', 1 '#5ec962', 2 '#21918c', 3 '#3b528b', 4 '#440154')\n"
        "set logscale cb\nlowest = 1e%.0f\nset cbrange [lowest:1e%.0f]\n"
        "set cbtics tc '#333333'\nset format cb '10^{%%T}'\n",
        low, high);
    pmv_figure_set(figure, "cblabel", label, "");
}
