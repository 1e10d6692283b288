#include "core/sph/solid.h"

#include "core/geometry/prospect.h"
#include "core/geometry/quadrature.h"
#include "core/sph/pairs.h"

static const double NEAREST = 1e-6; /* over H; the solid angle jumps on the wall itself */

/* Points wait here until they fill a packet. */
typedef struct {
    int waiting;
    const pmv_solid_tables *tables;
    pmv_lanes offset[3], area[3];
    pmv_lanes share, flux, flux_gradient[3], closure[3], moment[3][3], normals[3][3];
} integration;

PMV_INLINE void add_packet(int dim, integration *s) {
    pmv_mask used = pmv_first_lanes(s->waiting);
    pmv_lanes square = {0}, size = {0}, outward = {0};
    for (int d = 0; d < dim; d++) {
        square += s->offset[d] * s->offset[d];
        size += s->area[d] * s->area[d];
        outward += s->offset[d] * s->area[d];
    }
    pmv_lanes r = pmv_select(used, pmv_sqrt(square), pmv_splat(s->tables->smoothing.support)),
              inverse = 1 / r;
    pmv_lanes per_area = pmv_where(used, 1 / pmv_sqrt(size));
    pmv_profile w = pmv_smooth_at(&s->tables->smoothing, r);
    s->share += outward * pmv_tail_at(&s->tables->tails[dim - 2], r) * inverse * inverse *
                (dim == 3 ? inverse : pmv_splat(1));
    s->flux += outward * w.first * inverse;
    pmv_lanes slope = w.first * inverse, bend = (w.second - slope) * outward * inverse * inverse;
    for (int d = 0; d < dim; d++) {
        s->flux_gradient[d] -= slope * s->area[d] + bend * s->offset[d];
        pmv_lanes b = w.value * s->area[d];
        s->closure[d] += b;
        for (int a = 0; a < dim; a++) {
            s->moment[a][d] += s->offset[a] * b;
            s->normals[a][d] += s->area[a] * per_area * b;
        }
    }
    s->waiting = 0;
}

static void flush(integration *s) {
    PMV_BY_DIM(s->tables->dim, add_packet, s);
}

static void add_panel(void *context, const pmv_panel *panel) {
    integration *s = context;
    for (int n = 0; n < panel->count; n++) {
        for (int d = 0; d < 3; d++) {
            s->offset[d][s->waiting] = panel->offset[n][d];
            s->area[d][s->waiting] = panel->area[n][d];
        }
        if (++s->waiting == PMV_LANES)
            flush(s);
    }
}

enum { MOST_WAITING = 32 };

/* Facets wait too, since those of a plain wall need no integration. */
typedef struct {
    const pmv_geometry *geometry;
    const pmv_solid_tables *tables;
    const pmv_vec *x;
    bool precise, has_points; /* `points` is large, and triangles do not need it cleared */
    pmv_solid_part *part;
    integration *points;
    pmv_prospect *near;
    const pmv_facet **facets;
    int waiting;
} survey;

/* The widths are not round numbers, so that lattices meet no ties. */
static void add_facet(survey *s, const pmv_facet *facet) {
    if (s->tables->dim == 3 && facet->radius == 0) {
        pmv_add_solid_triangle(s->tables, facet,
                               &s->geometry->bearings[facet - s->geometry->facets], s->x,
                               s->precise, s->part);
        return;
    }
    if (!s->has_points)
        *s->points = (integration){.tables = s->tables};
    s->has_points = true;
    double support = s->tables->smoothing.support,
           scale = facet->radius == 0 ? support : fmin(support, fabs(facet->radius));
    pmv_facet_quadrature(s->tables->dim, facet, s->x, support,
                         (s->precise ? 0.4001 : 0.9001) * scale, s->precise ? 0.6001 : 1.4001,
                         add_panel, s->points);
}

static void add_waiting(survey *s) {
    for (int n = 0; n < s->waiting; n++)
        add_facet(s, s->facets[n]);
    s->waiting = 0;
}

static void meet_facet(void *context, const pmv_facet *facet, const pmv_foot *foot) {
    survey *s = context;
    pmv_prospect_add(s->near, s->x, s->tables->smoothing.support, facet, foot);
    if (s->waiting == MOST_WAITING)
        add_waiting(s);
    s->facets[s->waiting++] = facet;
}

static void find_part(const pmv_geometry *geometry, const pmv_solid_tables *tables,
                      const pmv_vec *x, bool precise, pmv_solid_part *part) {
    integration s;
    const pmv_facet *facets[MOST_WAITING];
    pmv_prospect near = {0};
    survey found = {geometry, tables, x, precise, false, part, &s, &near, facets, 0};
    *part = (pmv_solid_part){0};
    pmv_geometry_survey(geometry, x, tables->smoothing.support, meet_facet, &found, &part->wall);
    if (near.plain && pmv_is_tabulated(tables, &near.wall, near.facet->radius)) {
        pmv_look_up_solid(tables, &near.wall, part);
        return;
    }
    add_waiting(&found);
    if (!found.has_points)
        return;
    if (s.waiting)
        flush(&s);
    part->share += pmv_sum(s.share);
    part->flux += pmv_sum(s.flux);
    part->flux_gradient += pmv_sum_each(3, s.flux_gradient);
    part->closure += pmv_sum_each(3, s.closure);
    for (int a = 0; a < 3; a++) {
        part->moment[a] += pmv_sum_each(3, s.moment[a]);
        part->normals[a] += pmv_sum_each(3, s.normals[a]);
    }
}

/* The model wall passes through the origin, with the fluid above. */
void pmv_tabulate_solid(const pmv_geometry *geometry, const pmv_smoothing *smoothing,
                        pmv_solid_tables *tables) {
    double radius = geometry->facets->radius, far = 4 * smoothing->support;
    radius = fabs(radius) > smoothing->support ? radius : 0;
    *tables = (pmv_solid_tables){geometry->dim, *smoothing, .radius = NAN}; /* of no wall, as yet */
    for (int n = 0; n < 2; n++)
        pmv_tabulate_tail(smoothing, n + 1, &tables->tails[n]);
    pmv_facet model = {.corner = {{-far, 0, 0}, {far, 0, 0}}};
    if (radius != 0)
        model = (pmv_facet){{{0, radius, 0}}, .radius = radius};
    else if (geometry->dim == 3)
        model = (pmv_facet){.corner = {{-far, 0, -far / 2}, {far, 0, -far / 2}, {0, 0, far}}};
    pmv_geometry *wall = pmv_geometry_create(geometry->dim, 1, &model);
    for (int n = 0; n < PMV_DISTANCE_INTERVALS; n++) {
        pmv_solid_part p;
        find_part(
            wall, tables,
            &(pmv_vec){0, fmax(NEAREST, (double)n / PMV_DISTANCE_INTERVALS) * smoothing->support},
            true, &p);
        tables->sizes[n] = (pmv_vec){p.share, p.flux, -p.flux_gradient[1], -p.closure[1]};
        tables->tensors[n] =
            (pmv_vec){p.moment[1][1], p.moment[0][0], p.normals[1][1], p.normals[0][0]};
    }
    tables->radius = radius;
    pmv_geometry_free(wall);
}

void pmv_solid_part_at(const pmv_geometry *geometry, const pmv_solid_tables *tables,
                       const pmv_vec *x, bool precise, pmv_solid_part *part) {
    double least = NEAREST * tables->smoothing.support;
    find_part(geometry, tables, x, precise, part);
    if (part->plain || part->wall.distance >= least)
        return;
    pmv_nearest wall = part->wall;
    find_part(geometry, tables, (pmv_vec[]){wall.point - least * wall.normal}, precise, part);
    part->wall = wall;
    part->plain = false;
}
