/* The walls of a scene: closed surfaces made of facets. Normals point into the solid. */
#ifndef PMV_CORE_GEOMETRY_GEOMETRY_H
#define PMV_CORE_GEOMETRY_GEOMETRY_H

#include "core/geometry/box.h"
#include "core/geometry/facet.h"

#include <stdbool.h>

typedef struct {
    int dim;
    size_t count;
    pmv_facet *facets;
    pmv_box *tree;          /* tree[0] bounds every facet */
    double time, speed;     /* of the fastest facet */
    pmv_bearings *bearings; /* one for each facet */
} pmv_geometry;

typedef struct {
    pmv_vec point;
    pmv_vec normal, velocity;
    double distance; /* negative in the solid */
} pmv_nearest;

/* Copies the facets, of which there is at least one. */
pmv_geometry *pmv_geometry_create(int dim, size_t count, const pmv_facet *facets);
void pmv_geometry_free(pmv_geometry *geometry);

/* Moves each facet with its velocity. In a periodic space it stays within half a period of its
 * start, so walls must reach that far, and a support more, beyond the period's ends. */
void pmv_geometry_advance(pmv_geometry *geometry, double dt, const pmv_box *period);

void pmv_geometry_nearest(const pmv_geometry *geometry, const pmv_vec *x, pmv_nearest *nearest);
bool pmv_geometry_is_solid(const pmv_geometry *geometry, const pmv_vec *x);

/* Calls `visit` for each facet within *radius of x. The visitor may shrink *radius. */
typedef void pmv_facet_visitor(void *context, const pmv_facet *facet, const pmv_foot *foot);
void pmv_geometry_near(const pmv_geometry *geometry, const pmv_vec *x, const double *radius,
                       pmv_facet_visitor *visit, void *context);

/* Both at once, for a fixed radius. With no facet within it, the distance is infinite. */
void pmv_geometry_survey(const pmv_geometry *geometry, const pmv_vec *x, double radius,
                         pmv_facet_visitor *visit, void *context, pmv_nearest *nearest);

#endif
