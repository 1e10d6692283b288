#include "core/geometry/quadrature.h"

static const double NARROWEST = 1e-9; /* over the widest */

typedef struct {
    double weight, barycentric[3];
} node;

/* Gauss-Legendre: 1/2 and 1/2 -+ sqrt(15)/10. */
static const node SEGMENT_RULE[] = {
    {8. / 18, {0.5, 0.5}},
    {5. / 18, {0.11270166537925831, 0.88729833462074169}},
    {5. / 18, {0.88729833462074169, 0.11270166537925831}},
};

/* Radon: (6 -+ sqrt(15))/21, with weights (155 -+ sqrt(15))/1200. */
#define NEAR_CORNER 0.10128650732345634
#define NEAR_EDGE 0.47014206410511509
static const node TRIANGLE_RULE[] = {
    {0.225, {1. / 3, 1. / 3, 1. / 3}},
    {0.12593918054482715, {1 - 2 * NEAR_CORNER, NEAR_CORNER, NEAR_CORNER}},
    {0.12593918054482715, {NEAR_CORNER, 1 - 2 * NEAR_CORNER, NEAR_CORNER}},
    {0.12593918054482715, {NEAR_CORNER, NEAR_CORNER, 1 - 2 * NEAR_CORNER}},
    {0.13239415278850618, {1 - 2 * NEAR_EDGE, NEAR_EDGE, NEAR_EDGE}},
    {0.13239415278850618, {NEAR_EDGE, 1 - 2 * NEAR_EDGE, NEAR_EDGE}},
    {0.13239415278850618, {NEAR_EDGE, NEAR_EDGE, 1 - 2 * NEAR_EDGE}},
};

typedef struct {
    int dim;
    pmv_vec x;
    double radius, width, opening;
    pmv_panel_visitor *visit;
    void *context;
    const pmv_facet *facet;
    bool even; /* one point a panel, and no smaller panels near x */
} covering;

/* A round facet is covered by flat panels, projected onto it from its centre. */
static pmv_vec onto_wall(const pmv_facet *facet, pmv_vec point) {
    if (facet->radius == 0)
        return point;
    return facet->corner[0] + fabs(facet->radius) * pmv_unit(point - facet->corner[0]);
}

static pmv_vec projected_area(int dim, const pmv_facet *facet, pmv_vec point, pmv_vec area) {
    if (facet->radius == 0)
        return area;
    pmv_vec ray = point - facet->corner[0], outward = pmv_unit(ray);
    double stretch = fabs(facet->radius) / pmv_norm(ray);
    double size = fabs(pmv_dot(area, outward)) * (dim == 3 ? stretch * stretch : stretch);
    return copysign(size, facet->radius) * outward;
}

static void emit(const covering *c, const pmv_vec corner[3]) {
    const node *rule = c->dim == 2 ? SEGMENT_RULE : TRIANGLE_RULE; /* each starts at the centre */
    pmv_panel panel;
    panel.count = c->even ? 1 : c->dim == 2 ? 3 : 7;
    panel.facet = c->facet;
    panel.corner = corner;
    pmv_vec area = pmv_facet_area(c->dim, corner);
    for (int n = 0; n < panel.count; n++) {
        pmv_vec point = {0};
        for (int k = 0; k < c->dim; k++)
            point += rule[n].barycentric[k] * corner[k];
        panel.offset[n] = onto_wall(c->facet, point) - c->x;
        panel.area[n] =
            projected_area(c->dim, c->facet, point, c->even ? area : rule[n].weight * area);
    }
    c->visit(c->context, &panel);
}

static void cover(const covering *c, const pmv_vec corner[3]) {
    pmv_vec centre = {0};
    for (int k = 0; k < c->dim; k++)
        centre += corner[k] / c->dim;
    centre = onto_wall(c->facet, centre);
    double reach = 0, distance = pmv_norm(centre - c->x);
    for (int k = 0; k < c->dim; k++)
        reach = fmax(reach, pmv_norm(corner[k] - centre));
    if (!(distance - reach < c->radius))
        return;
    double graded = fmax(fmin(c->width, c->opening * distance), NARROWEST * c->width);
    if (2 * reach <= (c->even ? c->width : graded)) {
        emit(c, corner);
        return;
    }
    /* One child at each corner, and a triangle has a fourth in the middle. */
    pmv_vec middle[3] = {{0}};
    for (int k = 0; k < c->dim; k++) {
        pmv_vec child[3] = {{0}};
        for (int m = 0; m < c->dim; m++)
            child[m] = onto_wall(c->facet, (corner[k] + corner[m]) / 2);
        middle[k] = child[(k + 1) % c->dim];
        cover(c, child);
    }
    if (c->dim == 3)
        cover(c, middle);
}

static void cover_facet(covering *c, const pmv_facet *facet) {
    c->facet = facet;
    if (facet->radius == 0) {
        cover(c, facet->corner);
        return;
    }
    for (int orthant = 0; orthant < 1 << c->dim; orthant++) {
        pmv_vec corner[3] = {facet->corner[0], facet->corner[0], facet->corner[0]};
        for (int d = 0; d < c->dim; d++)
            corner[d][d] += (orthant >> d & 1) ? facet->radius : -facet->radius;
        cover(c, corner);
    }
}

void pmv_facet_quadrature(int dim, const pmv_facet *facet, const pmv_vec *x, double radius,
                          double width, double opening, pmv_panel_visitor *visit, void *context) {
    cover_facet(&(covering){dim, *x, radius, width, opening, visit, context, NULL, false}, facet);
}

void pmv_geometry_sample(const pmv_geometry *geometry, double width, pmv_panel_visitor *visit,
                         void *context) {
    covering c = {geometry->dim, {0}, INFINITY, width, 0, visit, context, NULL, true};
    for (size_t f = 0; f < geometry->count; f++)
        cover_facet(&c, &geometry->facets[f]);
}
