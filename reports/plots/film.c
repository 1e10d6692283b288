#include "reports/film.h"

#include "reports/plots/figure.h"

#include <math.h>

enum {
    MOST_PANELS = 6,
    MOST_FRAMES = 200,
    STILLS = 4,
    PANEL = 200,
    MARGIN = 8,
    TITLE = 22,
    BAR = 84
};

typedef struct {
    const json_t *film, *panels;
    int columns, frames, height;
    double low[2], high[2];
    pmv_figure *figure;
} reel;

typedef void point_visitor(reel *r, const double point[3]);

static const json_t *frame_of(const reel *r, int panel, int frame) {
    return json_array_get(json_object_get(json_array_get(r->panels, panel), "frames"), frame);
}

static void visit_points(reel *r, const json_t *frame, point_visitor *visit) {
    gsize bytes;
    guchar *packed = g_base64_decode(pmv_text_at(frame, "points"), &bytes);
    double unit = pmv_number_at(r->film, "spacing") / PMV_FILM_UNITS_IN_SPACING;
    for (const gint16 *p = (const gint16 *)(void *)packed; bytes >= 3 * sizeof *p;
         bytes -= 3 * sizeof *p, p += 3)
        visit(r, (double[]){GINT16_FROM_LE(p[0]) * unit, GINT16_FROM_LE(p[1]) * unit,
                            (double)GINT16_FROM_LE(p[2]) / PMV_FILM_FULL_COLOUR});
    g_free(packed);
}

static void visit_line(reel *r, const json_t *line, point_visitor *visit) {
    size_t n;
    json_t *point;
    json_array_foreach (line, n, point)
        visit(r, (double[]){json_number_value(json_array_get(point, 0)),
                            json_number_value(json_array_get(point, 1)), 0});
}

static void enclose(reel *r, const double point[3]) {
    for (int d = 0; d < 2; d++) {
        r->low[d] = fmin(r->low[d], point[d]);
        r->high[d] = fmax(r->high[d], point[d]);
    }
}

static void write_point(reel *r, const double point[3]) {
    g_string_append_printf(r->figure->data, "%.4g %.4g %.2g\n", point[0], point[1], point[2]);
}

/* The view holds the walls; without walls, the first frame and room around it. */
static void choose_view(reel *r) {
    const json_t *outline = json_object_get(r->film, "outline");
    visit_points(r, frame_of(r, 0, 0), enclose);
    for (size_t n = 0; n < json_array_size(outline); n++)
        visit_line(r, json_array_get(outline, n), enclose);
    double margin = (json_array_size(outline) ? 0.04 : 0.25) * (r->high[0] - r->low[0]) +
                    pmv_number_at(r->film, "spacing");
    for (int d = 0; d < 2; d++) {
        r->low[d] -= margin;
        r->high[d] += margin;
    }
    r->height =
        (int)(PANEL * fmin(3, fmax(0.1, (r->high[1] - r->low[1]) / (r->high[0] - r->low[0]))));
}

static void begin(reel *r, pmv_album *album, pmv_medium medium, int rows) {
    g_autofree char *title = g_strconcat(
        pmv_text_at(r->film, "title"), medium == PMV_ANIMATION ? " animation" : " snapshots", NULL);
    pmv_figure *f = r->figure = pmv_figure_begin(album, r->film, title, medium,
                                                 MARGIN + r->columns * (PANEL + MARGIN) + BAR,
                                                 rows * (TITLE + r->height + MARGIN));
    f->caption = g_strconcat(title, ", coloured by ", pmv_text_at(r->film, "label"),
                             ". An empty panel is a run that blew up.", NULL);
    g_string_append_printf(f->script,
                           "unset key\nunset xtics\nunset ytics\nunset border\nset xrange "
                           "[%g:%g]\nset yrange [%g:%g]\n"
                           "set palette maxcolors 64 defined (0 '#3b528b', 1 '#21918c', 2 "
                           "'#5ec962', 3 '#f0c400')\nset cbrange [0:1]\nset cbtics 0.5\n"
                           "set style fill solid noborder\nradius = %g\nwalls = 'walls'\n",
                           r->low[0], r->high[0], r->low[1], r->high[1],
                           0.5 * pmv_number_at(r->film, "spacing"));
    pmv_figure_set(f, "cblabel", pmv_text_at(r->film, "label"), "");
    const json_t *outline = json_object_get(r->film, "outline");
    g_string_append(f->data, "# walls\nNaN NaN\n");
    for (size_t n = 0; n < json_array_size(outline); n++) {
        g_string_append_c(f->data, '\n');
        visit_line(r, json_array_get(outline, n), write_point);
    }
}

/* A GIF's text is in one font, so Fontconfig is asked for one that has the title's rarest letter.
 */
static void set_title(pmv_figure *f, const char *title) {
    gunichar rarest = ' ';
    for (const char *c = title; *c; c = g_utf8_next_char(c))
        rarest = MAX(rarest, g_utf8_get_char(c));
    g_autofree char *options = g_strdup_printf(
        "offset 0,-0.9 font (form eq 'gif' ? 'Helvetica:charset=%x,9' : '')", rarest);
    pmv_figure_set(f, "title", title, options);
}

static void draw_row(reel *r, int frame, int row, bool with_bar) {
    pmv_figure *f = r->figure;
    for (int p = 0; p < r->columns; p++) {
        const json_t *shot = frame_of(r, p, frame);
        g_autofree char *title =
            g_strconcat(pmv_text_at(json_array_get(r->panels, p), "title"), ", ",
                        shot ? pmv_text_at(shot, "title") : "blown up", NULL);
        g_autofree char *identity = g_strdup_printf("panel %d frame %d", p, frame);
        pmv_figure_place(f, MARGIN + p * (PANEL + MARGIN),
                         TITLE + row * (TITLE + r->height + MARGIN), PANEL, r->height);
        set_title(f, title);
        if (with_bar && p == 0)
            pmv_figure_place_bar(f, f->width - BAR + 4, TITLE, r->height);
        g_string_append(f->script, "plot data index walls using 1:2 with lines lc '#555555'");
        if (shot) {
            g_string_append(f->script, ", ");
            pmv_figure_block(f, identity);
            g_string_append(f->script, " using 1:2:(radius):3 with circles lc palette");
            visit_points(r, shot, write_point);
        }
        g_string_append(f->script, "\nunset colorbox\n");
    }
}

void pmv_plot_film(pmv_album *album, const json_t *film) {
    reel r = {film, json_object_get(film, "panels"), .low = {NAN, NAN}, .high = {NAN, NAN}};
    r.columns = (int)MIN(MOST_PANELS, json_array_size(r.panels));
    for (int p = 0; p < r.columns; p++)
        while (r.frames < MOST_FRAMES && frame_of(&r, p, r.frames))
            r.frames++;
    choose_view(&r);

    int stills = MIN(STILLS, r.frames);
    begin(&r, album, PMV_STILL, stills);
    g_string_append(r.figure->script, "set multiplot\n");
    for (int row = 0; row < stills; row++)
        draw_row(&r, stills > 1 ? row * row * (r.frames - 1) / ((stills - 1) * (stills - 1)) : 0,
                 row, row == 0);
    g_string_append(r.figure->script, "unset multiplot\n");

    begin(&r, album, PMV_ANIMATION, 1);
    for (int frame = 0; frame < r.frames; frame++) {
        g_string_append(r.figure->script, "\nset multiplot\n");
        draw_row(&r, frame, 0, true);
        g_string_append(r.figure->script, "unset multiplot\n");
    }
}
