#include "core/sph/wall.h"

enum { MOST_WALLS_MET = 4 }; /* in a corner, leaving one wall may lead to another */

/* Returns how far the particle was moved. */
static double confine_particle(pmv_sph *sph, size_t i, double gap, double bounce) {
    pmv_vec start = pmv_sph_position(sph, i), x = start, v = pmv_sph_velocity(sph, i);
    for (int met = 0; met < MOST_WALLS_MET; met++) {
        pmv_nearest wall;
        if (!pmv_flat_wall(sph, i, &x, &wall) ||
            fabs(wall.distance) + pmv_norm(x - start) > sph->scene.support)
            pmv_geometry_nearest(sph->scene.geometry, &x, &wall);
        if (wall.distance >= (1 - 1e-9) * gap) {
            sph->clearance[i] = met == 0 ? wall.distance + sph->travel : sph->clearance[i];
            break;
        }
        /* A wedge may have no room for the gap; the wall itself is never in the solid. */
        x = wall.point -
            (met + 1 < MOST_WALLS_MET ? gap : fmax(wall.distance, 1e-6 * gap)) * wall.normal;
        v -= (1 + bounce) * fmax(0, pmv_dot(v - wall.velocity, wall.normal)) * wall.normal;
    }
    pmv_vec_put(sph->scene.dim, sph->x, i, x);
    pmv_vec_put(sph->scene.dim, sph->v, i, v);
    return pmv_norm(x - start);
}

void pmv_confine(pmv_sph *sph, double gap, double bounce) {
    double furthest = 0;
    for (size_t i = 0; i < sph->count; i++)
        if (pmv_sph_near_wall(sph, i, gap))
            furthest = fmax(furthest, confine_particle(sph, i, gap, bounce));
    sph->travel += furthest;
}

void pmv_reflect(pmv_sph *sph) {
    pmv_confine(sph, sph->scene.lattice.spacing / 2, 1);
}

void pmv_carry_ghosts(pmv_sph *sph) {
    for (int d = 0; d < sph->scene.dim && sph->scene.geometry->speed > 0; d++)
        for (size_t g = sph->count; g < sph->count + sph->ghosts; g++)
            sph->x[d][g] += sph->last_drift * sph->v[d][g];
}

size_t pmv_sph_leaked(const pmv_sph *sph) {
    size_t leaked = 0;
    for (size_t i = 0; i < sph->count; i++) {
        pmv_vec x = pmv_sph_position(sph, i);
        leaked += pmv_sph_near_wall(sph, i, 0) && pmv_geometry_is_solid(sph->scene.geometry, &x);
    }
    return leaked;
}
