#include "core/geometry/prospect.h"

void pmv_prospect_add(pmv_prospect *prospect, const pmv_vec *x, double radius,
                      const pmv_facet *facet, const pmv_foot *foot) {
    double distance = pmv_dot(foot->point - *x, foot->normal);
    if (!prospect->facet)
        *prospect = (pmv_prospect){
            facet, true, {*x + distance * foot->normal, foot->normal, facet->velocity, distance}};
    prospect->plain &= facet->radius == prospect->facet->radius && distance > 0 &&
                       pmv_dot(foot->normal, prospect->wall.normal) > 1 - 1e-14 &&
                       fabs(distance - prospect->wall.distance) < 1e-9 * radius;
}

typedef struct {
    pmv_vec x;
    double radius;
    pmv_prospect *found;
} survey;

static void note_facet(void *context, const pmv_facet *facet, const pmv_foot *foot) {
    survey *s = context;
    pmv_prospect_add(s->found, &s->x, s->radius, facet, foot);
    s->radius = s->found->plain ? s->radius : 0;
}

void pmv_geometry_prospect(const pmv_geometry *geometry, const pmv_vec *x, double radius,
                           pmv_prospect *prospect) {
    survey s = {*x, radius, prospect};
    *prospect = (pmv_prospect){0};
    pmv_geometry_near(geometry, x, &s.radius, note_facet, &s);
}
