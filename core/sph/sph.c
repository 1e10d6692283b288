/* The storage of a fluid. */
#include "core/sph/sph.h"

#include "core/memory.h"
#include "core/sph/scheme.h"

#include <stdlib.h>

enum { MAX_FIELDS = 21 };

static size_t list_fields(pmv_sph *sph, double **fields[MAX_FIELDS]) {
    size_t count = 0;
    for (int d = 0; d < sph->scene.dim; d++) {
        fields[count++] = &sph->x[d];
        fields[count++] = &sph->v[d];
        fields[count++] = &sph->acceleration[d];
        if (pmv_has_trait(&sph->scene.scheme, PMV_SHIFTS))
            fields[count++] = &sph->shift[d];
        if (pmv_has_trait(&sph->scene.scheme, PMV_GRADES))
            fields[count++] = &sph->pressure_gradient[d];
    }
    fields[count++] = &sph->m;
    fields[count++] = &sph->rho;
    fields[count++] = &sph->p;
    fields[count++] = &sph->volume;
    fields[count++] = &sph->density_rate;
    fields[count++] = &sph->clearance;
    return count;
}

pmv_sph *pmv_sph_create(const pmv_sph_scene *scene, size_t count) {
    pmv_sph *sph = pmv_allocate(1, sizeof *sph);
    sph->scene = *scene;
    if (scene->geometry)
        sph->scene.geometry =
            pmv_geometry_create(scene->dim, scene->geometry->count, scene->geometry->facets);
    if (pmv_scheme_of(sph) && pmv_scheme_of(sph)->kernel)
        sph->scene.kernel = pmv_scheme_of(sph)->kernel;
    sph->smoothing = pmv_smoothing_of(sph->scene.kernel, scene->dim, scene->support);
    sph->count = sph->capacity = count;
    double **fields[MAX_FIELDS];
    pmv_allocate_fields(fields, list_fields(sph, fields), 0, count);
    sph->id = pmv_allocate(count, sizeof *sph->id);
    sph->flat_walls = pmv_allocate(scene->geometry ? count : 0, sizeof *sph->flat_walls);
    for (size_t i = 0; i < count; i++) {
        sph->id[i] = (uint32_t)i;
        sph->rho[i] = scene->rho0;
        sph->clearance[i] = scene->geometry ? 0 : INFINITY;
    }
    return sph;
}

void pmv_sph_free(pmv_sph *sph) {
    free(sph->x[0]);
    free(sph->id);
    free(sph->flat_walls);
    free(sph->states);
    free(sph->awake.index);
    free(sph->ghost_boxes);
    free(sph->wall_state);
    if (sph->scene.geometry)
        pmv_geometry_free((pmv_geometry *)sph->scene.geometry);
    pmv_neighbours_release(&sph->neighbours);
    pmv_neighbours_release(&sph->ghost_neighbours);
    free(sph);
}

size_t pmv_sph_add_ghost(pmv_sph *sph, const pmv_vec *x, double mass) {
    size_t ghost = sph->count + sph->ghosts++;
    double **fields[MAX_FIELDS];
    size_t field_count = list_fields(sph, fields);
    if (ghost == sph->capacity) {
        sph->capacity += sph->ghosts + sph->count / 32 + 256;
        pmv_allocate_fields(fields, field_count, ghost, sph->capacity);
    }
    for (size_t f = 0; f < field_count; f++)
        (*fields[f])[ghost] = 0;
    pmv_vec_put(sph->scene.dim, sph->x, ghost, *x);
    sph->m[ghost] = mass;
    sph->rho[ghost] = sph->scene.rho0;
    sph->volume[ghost] = mass / sph->scene.rho0;
    return ghost;
}

void pmv_sph_permute(pmv_sph *sph, const pmv_bins *bins) {
    double **fields[MAX_FIELDS];
    pmv_bins_permute(bins, fields, list_fields(sph, fields), sph->id);
}
