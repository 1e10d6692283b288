#include "core/geometry/facet.h"

static void round_foot(const pmv_facet *facet, pmv_vec x, pmv_foot *foot) {
    pmv_vec from_centre = x - facet->corner[0];
    pmv_vec outward = pmv_norm(from_centre) > 0 ? pmv_unit(from_centre) : (pmv_vec){1};
    foot->point = facet->corner[0] + fabs(facet->radius) * outward;
    foot->normal = facet->radius > 0 ? outward : -outward;
}

void pmv_facet_bearings(int dim, const pmv_facet *facet, pmv_bearings *bearings) {
    const pmv_vec *corner = facet->corner;
    *bearings = (pmv_bearings){.normal = pmv_unit(pmv_facet_area(dim, corner))};
    for (int d = 0; d < dim; d++)
        bearings->per_axis[d][3] = bearings->normal[d];
    for (int e = 0; e < 3 && dim == 3; e++) {
        pmv_vec inward = pmv_unit(pmv_cross(bearings->normal, corner[(e + 1) % 3] - corner[e]));
        bearings->at_corner[e] = pmv_dot(inward, corner[0] - corner[e]);
        for (int d = 0; d < 3; d++)
            bearings->per_axis[d][e] = inward[d];
    }
}

static double angle_at(const pmv_vec corner[3], int c) {
    pmv_vec a = corner[(c + 1) % 3] - corner[c], b = corner[(c + 2) % 3] - corner[c];
    return atan2(pmv_norm(pmv_cross(a, b)), pmv_dot(a, b));
}

/* The nearest point lies on an edge that x is outside of. */
static void edge_foot(int dim, const pmv_vec corner[3], pmv_vec x, pmv_vec inside, pmv_foot *foot) {
    double least = INFINITY;
    for (int from = 0; from < (dim == 2 ? 1 : 3); from++) {
        if (inside[from] > 0)
            continue;
        int to = (from + 1) % 3, end = -1;
        pmv_vec edge = corner[to] - corner[from];
        double t = pmv_dot(x - corner[from], edge) / pmv_dot(edge, edge);
        if (!(t > 0) || t >= 1) /* NaN if the edge has no length */
            end = t >= 1 ? to : from;
        pmv_vec point = end < 0 ? corner[from] + t * edge : corner[end];
        double square = pmv_dot(x - point, x - point);
        if (square < least) {
            least = square;
            foot->point = point;
            foot->angle = dim == 3 && end >= 0 ? angle_at(corner, end) : PMV_PI;
        }
    }
}

bool pmv_facet_foot(int dim, const pmv_facet *facet, const pmv_bearings *bearings, const pmv_vec *x,
                    double radius, pmv_foot *foot) {
    foot->angle = 2 * PMV_PI;
    foot->normal = bearings->normal;
    if (facet->radius != 0) {
        round_foot(facet, *x, foot);
    } else {
        pmv_vec inside = pmv_depths(facet, bearings, *x);
        double behind = inside[3], aside = pmv_lesser(pmv_lesser(inside[0], inside[1]), inside[2]);
        foot->point = *x - behind * bearings->normal;
        foot->distance = fabs(behind);
        if (aside > 0)
            return foot->distance <= radius;
        if (behind * behind + aside * aside > radius * radius)
            return false;
        edge_foot(dim, facet->corner, *x, inside, foot);
    }
    foot->distance = pmv_norm(*x - foot->point);
    return foot->distance <= radius;
}
