#include "harness/film.h"

#include "reports/document.h"
#include "reports/film.h"

static void add_point(json_t *line, pmv_vec x) {
    json_array_append_new(line, json_pack("[ff]", x[0], x[1]));
}

static json_t *outline_of(const pmv_geometry *geometry) {
    enum { CHORDS = 96 };
    json_t *lines = json_array();
    for (size_t f = 0; geometry && f < geometry->count; f++) {
        const pmv_facet *facet = &geometry->facets[f];
        json_t *line = json_array();
        for (int c = 0; c < 2 && facet->radius == 0; c++)
            add_point(line, facet->corner[c]);
        for (int c = 0; c <= CHORDS && facet->radius != 0; c++)
            add_point(line,
                      facet->corner[0] + facet->radius * (pmv_vec){cos(2 * M_PI * c / CHORDS),
                                                                   sin(2 * M_PI * c / CHORDS)});
        json_array_append_new(lines, line);
    }
    return lines;
}

static gint16 packed(double x) {
    return GINT16_TO_LE((gint16)lround(fmin(G_MAXINT16, fmax(G_MININT16, x))));
}

/* Each flat obstacle, from one side of the grid to the other. */
static json_t *obstacles_of(const pmv_solid *solid) {
    json_t *lines = json_array();
    for (const pmv_obstacle *o = solid->obstacles; o < solid->obstacles + solid->obstacle_count;
         o++) {
        pmv_vec along = {o->normal[1], -o->normal[0]};
        double reach[2] = {-INFINITY, INFINITY};
        for (int d = 0; d < 2; d++) {
            double a = (solid->low[d] - o->point[d]) / along[d],
                   b = (solid->high[d] - o->point[d]) / along[d];
            reach[0] = fmax(reach[0], fmin(a, b));
            reach[1] = fmin(reach[1], fmax(a, b));
        }
        json_t *line = json_array();
        for (int end = 0; end < 2 && o->radius == 0; end++)
            add_point(line, pmv_vec_of(o->point) + reach[end] * along);
        json_array_append_new(lines, line);
    }
    return lines;
}

/* Takes the outline, and keeps that of the first frame. */
static void add_frame(pmv_trial *trial, const char *title, json_t *outline, size_t count,
                      double *const x[3], const double *colour) {
    json_object_update_missing_new(trial->outcome,
                                   json_pack("{s[]so}", "frames", "outline", outline));
    gint16 *points = g_new(gint16, 3 * count);
    for (size_t i = 0; i < count; i++) {
        for (int d = 0; d < 2; d++)
            points[3 * i + d] = packed(x[d][i] / trial->spacing * PMV_FILM_UNITS_IN_SPACING);
        points[3 * i + 2] = packed(colour[i] * PMV_FILM_FULL_COLOUR);
    }
    g_autofree char *text = g_base64_encode((const guchar *)points, 3 * count * sizeof *points);
    g_free(points);
    json_array_append_new(json_object_get(trial->outcome, "frames"),
                          json_pack("{ssss}", "title", title, "points", text));
}

void pmv_film_frame(pmv_trial *trial, const char *title, const pmv_sph *sph, const double *colour) {
    if (trial->painting)
        add_frame(trial, title, outline_of(sph->scene.geometry), sph->count, sph->x, colour);
}

void pmv_film_solid(pmv_trial *trial, const char *title, const pmv_solid_run *run,
                    const double *colour) {
    if (trial->painting)
        add_frame(trial, title, obstacles_of(&run->solid), run->mpm->count, run->mpm->x, colour);
}

void pmv_add_to_films(json_t *films, const pmv_climb *climb) {
    const pmv_picture_plan *plan = &climb->experiment->picture;
    json_t *outcome = climb->outcomes[plan->level], *frames = json_object_get(outcome, "frames"),
           *film = NULL, *other;
    if (!frames)
        return;
    json_auto_t *shared = json_object();
    if (plan->film_for)
        json_object_set(shared, plan->film_for, json_object_get(climb->variant, plan->film_for));
    g_autofree char *keys = pmv_keys_text(shared);
    g_autofree char *title =
        g_strconcat(climb->study->name, ":", climb->experiment->name, *keys ? " " : "", keys, NULL);
    size_t n;
    json_array_foreach (films, n, other)
        if (g_str_equal(pmv_text_at(other, "title"), title))
            film = other;
    if (!film) {
        film = json_pack("{ss ss sO sO s[]}", "title", title, "label", plan->label, "spacing",
                         json_object_get(outcome, "spacing"), "outline",
                         json_object_get(outcome, "outline"), "panels");
        json_array_append_new(films, film);
    }
    json_auto_t *own = pmv_keys_except(climb->variant, shared);
    const char *name = json_string_value(json_object_iter_value(json_object_iter(own)));
    json_array_append_new(json_object_get(film, "panels"),
                          json_pack("{sssO}", "title", name ? name : "", "frames", frames));
}
