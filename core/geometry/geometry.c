#include "core/geometry/geometry.h"

#include "core/memory.h"

#include <stdlib.h>

/* The tree of bounding boxes is stored depth first: the node over n facets is followed by the
 * 2 (n/2) - 1 nodes of its first half, then by those of its second half. */
typedef struct {
    size_t node, first, count;
} branch;

static branch first_half(branch b) {
    return (branch){b.node + 1, b.first, b.count / 2};
}

static branch second_half(branch b) {
    return (branch){b.node + 2 * (b.count / 2), b.first + b.count / 2, b.count - b.count / 2};
}

typedef struct {
    pmv_facet facet;
    double place;
} ranked_facet;

static int by_place(const void *a, const void *b) {
    double first = ((const ranked_facet *)a)->place, second = ((const ranked_facet *)b)->place;
    return (first > second) - (first < second);
}

static void enclose(int dim, const pmv_facet *facet, pmv_box *box) {
    for (int c = 0; c < (facet->radius != 0 ? 1 : dim); c++)
        for (int d = 0; d < dim; d++) {
            box->low[d] = fmin(box->low[d], facet->corner[c][d] - fabs(facet->radius));
            box->high[d] = fmax(box->high[d], facet->corner[c][d] + fabs(facet->radius));
        }
}

static void build(pmv_geometry *geometry, ranked_facet *ranked, branch b) {
    pmv_box *box = &geometry->tree[b.node];
    box->low = box->high = ranked[b.first].facet.corner[0];
    for (size_t f = b.first; f < b.first + b.count; f++)
        enclose(geometry->dim, &ranked[f].facet, box);
    if (b.count == 1) {
        geometry->facets[b.first] = ranked[b.first].facet;
        pmv_facet_bearings(geometry->dim, &geometry->facets[b.first], &geometry->bearings[b.first]);
        return;
    }
    pmv_vec extent = box->high - box->low;
    int axis = extent[0] >= fmax(extent[1], extent[2]) ? 0 : extent[1] >= extent[2] ? 1 : 2;
    for (size_t f = b.first; f < b.first + b.count; f++)
        ranked[f].place = ranked[f].facet.corner[0][axis];
    qsort(ranked + b.first, b.count, sizeof *ranked, by_place);
    build(geometry, ranked, first_half(b));
    build(geometry, ranked, second_half(b));
}

static void plant_tree(pmv_geometry *geometry, const pmv_facet *facets) {
    ranked_facet *ranked = pmv_allocate(geometry->count, sizeof *ranked);
    for (size_t f = 0; f < geometry->count; f++)
        ranked[f].facet = facets[f];
    build(geometry, ranked, (branch){0, 0, geometry->count});
    free(ranked);
}

pmv_geometry *pmv_geometry_create(int dim, size_t count, const pmv_facet *facets) {
    pmv_geometry *geometry = pmv_allocate(1, sizeof *geometry);
    *geometry = (pmv_geometry){dim, count, pmv_allocate(count, sizeof(pmv_facet)),
                               .tree = pmv_allocate(2 * count, sizeof(pmv_box)),
                               .bearings = pmv_allocate(count, sizeof(pmv_bearings))};
    for (size_t f = 0; f < count; f++)
        geometry->speed = fmax(geometry->speed, pmv_norm(facets[f].velocity));
    plant_tree(geometry, facets);
    return geometry;
}

void pmv_geometry_advance(pmv_geometry *geometry, double dt, const pmv_box *period) {
    if (geometry->speed == 0)
        return;
    pmv_box centred = {(period->low - period->high) / 2, (period->high - period->low) / 2};
    for (pmv_facet *f = geometry->facets; f < geometry->facets + geometry->count; f++) {
        pmv_vec move = pmv_wrapped(&centred, (geometry->time + dt) * f->velocity) -
                       pmv_wrapped(&centred, geometry->time * f->velocity);
        for (int c = 0; c < 3; c++)
            f->corner[c] += move;
    }
    geometry->time += dt;
    plant_tree(geometry, geometry->facets);
}

void pmv_geometry_free(pmv_geometry *geometry) {
    free(geometry->facets);
    free(geometry->tree);
    free(geometry->bearings);
    free(geometry);
}

typedef long long vec_mask __attribute__((vector_size(sizeof(pmv_vec))));

PMV_INLINE double square_gap(const pmv_box *box, pmv_vec x) {
    pmv_vec below = box->low - x, above = x - box->high;
    pmv_vec gap = (pmv_vec)(((below > 0) & (vec_mask)below) | ((above > 0) & (vec_mask)above));
    return pmv_dot(gap, gap);
}

/* Depth first, into the nearer half; the other waits, since the radius may shrink meanwhile. */
void pmv_geometry_near(const pmv_geometry *geometry, const pmv_vec *x, const double *radius,
                       pmv_facet_visitor *visit, void *context) {
    struct {
        branch b;
        double gap;
    } waiting[64];
    waiting[0].b = (branch){0, 0, geometry->count};
    waiting[0].gap = 0;
    for (int top = 1; top-- > 0;) {
        branch b = waiting[top].b;
        double gap = waiting[top].gap, square = *radius * *radius;
        while (gap <= square && b.count > 1) {
            branch first = first_half(b), second = second_half(b);
            double to_first = square_gap(&geometry->tree[first.node], *x),
                   to_second = square_gap(&geometry->tree[second.node], *x);
            bool swap = to_second < to_first;
            waiting[top].b = swap ? first : second;
            waiting[top].gap = swap ? to_first : to_second;
            top += waiting[top].gap <= square;
            b = swap ? second : first;
            gap = swap ? to_second : to_first;
        }
        if (!(gap <= square))
            continue;
        pmv_foot foot;
        if (pmv_facet_foot(geometry->dim, &geometry->facets[b.first], &geometry->bearings[b.first],
                           x, *radius, &foot))
            visit(context, &geometry->facets[b.first], &foot);
    }
}

/* Facets that share the nearest point vote on the side, each by its angle there (Baerentzen and
 * Aanaes 2005). */
typedef struct {
    pmv_vec x, velocity;
    pmv_foot best;
    double radius, tie, depth;
    pmv_facet_visitor *visit; /* with one, the radius stays */
    void *context;
} election;

static void vote(void *context, const pmv_facet *facet, const pmv_foot *foot) {
    election *e = context;
    if (e->visit)
        e->visit(e->context, facet, foot);
    if (foot->distance > e->best.distance + e->tie)
        return;
    if (foot->distance < e->best.distance - e->tie) {
        e->best = *foot;
        e->velocity = facet->velocity;
        e->radius = e->visit ? e->radius : foot->distance + e->tie;
        e->depth = 0;
    }
    e->depth += foot->angle * pmv_dot(e->x - foot->point, foot->normal);
}

void pmv_geometry_survey(const pmv_geometry *geometry, const pmv_vec *x, double radius,
                         pmv_facet_visitor *visit, void *context, pmv_nearest *nearest) {
    election e = {.x = *x, .best.distance = INFINITY, .radius = radius, .visit = visit, context};
    e.tie = 1e-13 * (pmv_norm(geometry->tree->low) + pmv_norm(geometry->tree->high));
    e.radius += e.tie; /* or a facet at the radius could lose its vote to round-off */
    pmv_geometry_near(geometry, x, &e.radius, vote, &e);
    nearest->point = e.best.point;
    nearest->velocity = e.velocity;
    nearest->distance = e.depth > 0 ? -e.best.distance : e.best.distance;
    /* Off an edge or corner the normal follows the line to it, unless that line is all round-off.
     */
    nearest->normal =
        e.best.distance > 1e4 * e.tie ? (e.best.point - *x) / nearest->distance : e.best.normal;
}

void pmv_geometry_nearest(const pmv_geometry *geometry, const pmv_vec *x, pmv_nearest *nearest) {
    pmv_geometry_survey(geometry, x, INFINITY, NULL, NULL, nearest);
}

bool pmv_geometry_is_solid(const pmv_geometry *geometry, const pmv_vec *x) {
    pmv_nearest nearest;
    pmv_geometry_nearest(geometry, x, &nearest);
    return nearest.distance < 0;
}
