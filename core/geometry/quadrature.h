/* Quadrature over the part of the wall that lies near a point. */
#ifndef PMV_CORE_GEOMETRY_QUADRATURE_H
#define PMV_CORE_GEOMETRY_QUADRATURE_H

#include "core/geometry/geometry.h"

enum { PMV_MAX_PANEL_POINTS = 7 };

typedef struct {
    int count;
    const pmv_facet *facet;
    const pmv_vec *corner;                /* of the panel */
    pmv_vec offset[PMV_MAX_PANEL_POINTS]; /* from x to the point */
    pmv_vec area[PMV_MAX_PANEL_POINTS];   /* n dS */
} pmv_panel;

typedef void pmv_panel_visitor(void *context, const pmv_panel *panel);

/* Covers a facet within `radius` of x with panels that each have a rule of degree five. None is
 * wider than `width`, or than `opening` times its distance from x, so that an integrand may be as
 * singular there as the solid angle. */
void pmv_facet_quadrature(int dim, const pmv_facet *facet, const pmv_vec *x, double radius,
                          double width, double opening, pmv_panel_visitor *visit, void *context);

/* Covers the whole wall with panels no wider than `width`, each with one point; x is the origin. */
void pmv_geometry_sample(const pmv_geometry *geometry, double width, pmv_panel_visitor *visit,
                         void *context);

#endif
