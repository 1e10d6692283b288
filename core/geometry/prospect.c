#include "core/geometry/prospect.h"

typedef struct {
    pmv_vec x;
    double radius;
    pmv_prospect *found;
} survey;

static void note_facet(void *context, const pmv_facet *facet, const pmv_foot *foot) {
    survey *s = context;
    pmv_prospect *p = s->found;
    double distance = pmv_dot(foot->point - s->x, foot->normal);
    if (!p->facet)
        *p = (pmv_prospect){
            facet, true, {s->x + distance * foot->normal, foot->normal, facet->velocity, distance}};
    p->plain &= facet->radius == p->facet->radius && distance > 0 &&
                pmv_dot(foot->normal, p->wall.normal) > 1 - 1e-14 &&
                fabs(distance - p->wall.distance) < 1e-9 * s->radius;
    s->radius = p->plain ? s->radius : 0;
}

void pmv_geometry_prospect(const pmv_geometry *geometry, const pmv_vec *x, double radius,
                           pmv_prospect *prospect) {
    survey s = {*x, radius, prospect};
    *prospect = (pmv_prospect){0};
    pmv_geometry_near(geometry, x, &s.radius, note_facet, &s);
}
