/* A particle that has only one plane within H + skin has no other wall within H until it has
 * travelled as far as the skin. */
#include "core/geometry/prospect.h"
#include "core/sph/wall.h"

/* In sph->flat_walls; FIRST_FACET + f stands for the plane of facet f. */
enum { UNKNOWN, NOT_FLAT, FIRST_FACET };

static uint32_t look_for_plane(const pmv_sph *sph, size_t i) {
    pmv_vec x = pmv_sph_position(sph, i);
    pmv_prospect wide;
    pmv_geometry_prospect(sph->scene.geometry, &x, sph->scene.support + sph->skin, &wide);
    return wide.plain && wide.facet->radius == 0
               ? FIRST_FACET + (uint32_t)(wide.facet - sph->scene.geometry->facets)
               : NOT_FLAT;
}

bool pmv_flat_wall(const pmv_sph *sph, size_t i, const pmv_vec *x, pmv_nearest *wall) {
    const pmv_geometry *geometry = sph->scene.geometry;
    if (geometry->speed > 0 || !(sph->travel < sph->skin))
        return false;
    if (sph->flat_walls[i] == UNKNOWN)
        sph->flat_walls[i] = look_for_plane(sph, i);
    if (sph->flat_walls[i] == NOT_FLAT)
        return false;
    size_t facet = sph->flat_walls[i] - FIRST_FACET;
    pmv_vec normal = geometry->bearings[facet].normal;
    double distance = pmv_dot(geometry->facets[facet].corner[0] - *x, normal);
    *wall = (pmv_nearest){*x + distance * normal, normal, (pmv_vec){0}, distance};
    return true;
}
