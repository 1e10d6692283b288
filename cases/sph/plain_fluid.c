#include "cases/sph/plain_fluid.h"

#include <gsl/gsl_randist.h>
#include <string.h>

pmv_geometry *box_walls(int dim, double half_side) {
    pmv_facet facets[12];
    size_t count = 0;
    for (int face = 0; face < 2 * dim; face++) {
        pmv_vec out = {0}, along = {0};
        out[face / 2] = face % 2 ? half_side : -half_side;
        along[(face / 2 + 1) % dim] = half_side;
        pmv_vec across = pmv_cross(out, along) / half_side;
        if (dim == 2) {
            along *= across[2] / half_side;
            facets[count++] = (pmv_facet){.corner = {out - along, out + along}};
            continue;
        }
        facets[count++] = (pmv_facet){
            .corner = {out - along - across, out + along - across, out + along + across}};
        facets[count++] = (pmv_facet){
            .corner = {out - along - across, out + along + across, out - along + across}};
    }
    return pmv_geometry_create(dim, count, facets);
}

pmv_cloud box_cloud(int dim, double half_side, double dx) {
    pmv_cloud ball = pmv_cloud_ball(dim, 2 * half_side, dx), box = {.dim = dim};
    for (const pmv_point *p = ball.points; p < ball.points + ball.count; p++)
        if (fmax(fabs(p->x[0]), fmax(fabs(p->x[1]), fabs(p->x[2]))) < half_side)
            pmv_cloud_add(&box, p->x, p->volume);
    pmv_cloud_release(&ball);
    return box;
}

pmv_sph_scene plain_fluid(int dim, double dx, double spacings_in_support) {
    return (pmv_sph_scene){.dim = dim,
                           .lattice.spacing = dx,
                           .support = spacings_in_support * dx,
                           .rho0 = 1,
                           .c0 = 10,
                           .kernel = &pmv_kernel_wendland,
                           .scheme = pmv_with_presets(&pmv_scheme_wcsph.method)};
}

pmv_sph *fluid_within(pmv_trial *trial, pmv_sph_scene *scene, pmv_geometry *walls,
                      pmv_cloud *cloud) {
    scene->geometry = walls;
    pmv_sph *sph = pmv_fluid_of(scene, cloud);
    trial->particles = cloud->count;
    pmv_cloud_release(cloud);
    if (walls)
        pmv_geometry_free(walls);
    return sph;
}

pmv_choice with_value(pmv_choice choice, const char *parameter, double value) {
    size_t p = 0;
    while (strcmp(choice.method->parameters[p].name, parameter) != 0)
        p++;
    choice.values[p] = value;
    return choice;
}

void stir(pmv_sph *sph, double speed, gsl_rng *random) {
    for (size_t i = 0; i < sph->count; i++)
        for (int d = 0; d < sph->scene.dim; d++)
            sph->v[d][i] += gsl_ran_flat(random, -speed, speed);
}
