/* A figure is a gnuplot script and its data, kept side by side in the report's figures/ folder. */
#ifndef PMV_REPORTS_PLOTS_FIGURE_H
#define PMV_REPORTS_PLOTS_FIGURE_H

#include "reports/document.h"
#include "reports/folder.h"

#define PMV_FIGURE_FOLDER "figures/"

typedef enum { PMV_STILL, PMV_ANIMATION } pmv_medium;

typedef struct {
    const void *subject;      /* its pmv_table, film or curves, or its first pmv_picture */
    const char *const *forms; /* the extensions of its images */
    char *stem;               /* of its files' names */
    char *caption;
    GString *script, *data;
    int width, height;
    bool drawn;
} pmv_figure;

void pmv_figure_free(void *item);

/* The one for a page: not SVG where a browser would crawl through its particles. */
const char *pmv_shown_form(const pmv_figure *figure);

/* The figures of one report. */
typedef struct {
    const pmv_document *document;
    GPtrArray *figures;
    json_t *marks; /* key -> value -> the number of its colour and marker */
} pmv_album;

pmv_album pmv_album_of(const pmv_document *document);
void pmv_album_release(pmv_album *album);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(pmv_album, pmv_album_release)

/* Each adds as many figures as suit its subject, which may be none. */
void pmv_plot_convergence(pmv_album *album, const pmv_table *table);
void pmv_plot_heat_map(pmv_album *album, const pmv_table *table);
void pmv_plot_curves(pmv_album *album, const json_t *curves);
void pmv_plot_particles(pmv_album *album, const pmv_section *section);
void pmv_plot_film(pmv_album *album, const json_t *film);

/* Writes each script and its data, and the image where gnuplot can draw it; *problem says why not.
 */
bool pmv_draw_figures(GPtrArray *figures, pmv_folder *folder, char **problem, GError **error);

/* The rest is for writing scripts. */

/* Adds a figure whose script is begun. Its stem is made from the title. */
pmv_figure *pmv_figure_begin(pmv_album *album, const void *subject, const char *title,
                             pmv_medium medium, int width, int height);

/* Appends the words as a string that gnuplot shows as it is. */
void pmv_figure_quote(pmv_figure *figure, const char *words);

/* set <what> '<words>' <options> */
void pmv_figure_set(pmv_figure *figure, const char *what, const char *words, const char *options);

/* Puts the next plot's frame at so many pixels from the top left. */
void pmv_figure_place(pmv_figure *figure, int left, int top, int width, int height);

/* Starts a block of data, and appends "'file' index 'name'" to the script. The name depends only on
 * `identity`, so that a restyled script still finds its data after another run. */
void pmv_figure_block(pmv_figure *figure, const char *identity);

typedef struct {
    unsigned mark, dash;
} pmv_style;

/* For a series with these keys. Those of one method are told apart by dashes, which are noted in an
 * object that starts empty. */
pmv_style pmv_style_of(pmv_album *album, json_t *keys, json_t *dashes);

/* Appends a line with markers. */
void pmv_figure_style(pmv_figure *figure, pmv_style style);

/* Colours errors from 10^low, which the script knows as `lowest`, to 10^high. */
void pmv_figure_shade(pmv_figure *figure, double low, double high, const char *label);
void pmv_figure_place_bar(pmv_figure *figure, int left, int top, int height);

#endif
