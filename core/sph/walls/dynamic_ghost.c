/* The mirrors of each particle are chosen at a search; its images follow it at every step. */
#include "core/memory.h"
#include "core/sph/wall.h"

#include <stdlib.h>

static const double ROUND_OFF = 1e-9;

typedef struct {
    pmv_vec point, normal, velocity; /* the point is where it would have been at time zero */
} plane;

typedef struct {
    size_t source;
    int count;
    plane through[3];
} image;

/* Most images have one mirror, so they are kept as a list of bounces. */
typedef struct {
    plane mirror;
    uint32_t source, left; /* counts this bounce and the image's later ones */
} bounce;

/* The planes of the facets that one particle is in front of. */
typedef struct {
    pmv_sph *sph;
    pmv_vec x;
    double reach, slack;
    plane *planes;
    size_t count, capacity, bounces, bounce_capacity;
} mirrors;

PMV_INLINE double depth_behind(const pmv_sph *sph, const plane *mirror, pmv_vec x) {
    return pmv_dot(x - mirror->point - sph->time * mirror->velocity, mirror->normal);
}

static void collect(void *context, const pmv_facet *facet, const pmv_foot *foot) {
    mirrors *m = context;
    plane found = {foot->point - m->sph->time * facet->velocity, foot->normal, facet->velocity};
    if (depth_behind(m->sph, &found, m->x) > 0)
        return;
    for (size_t p = 0; p < m->count; p++)
        if (fabs(depth_behind(m->sph, &m->planes[p], foot->point)) <= m->slack &&
            pmv_norm(m->planes[p].normal - foot->normal) <= ROUND_OFF)
            return; /* a second facet of one plane */
    if (m->count == m->capacity) {
        m->capacity = 2 * m->capacity + 4;
        m->planes = pmv_reallocate(m->planes, m->capacity, sizeof *m->planes);
    }
    m->planes[m->count++] = found;
}

/* So that images never overlap, each part of the solid takes those of its nearest wall only. Behind
 * an edge, that is the plane which it lies deepest behind. */
static bool belongs(const mirrors *m, const image *it, const pmv_vec *x) {
    pmv_nearest wall;
    pmv_geometry_nearest(m->sph->scene.geometry, x, &wall);
    if (wall.distance >= 0 || wall.distance <= -m->reach)
        return false;
    for (int n = 0; n < it->count; n++)
        if (fabs(depth_behind(m->sph, &it->through[n], wall.point)) > m->slack)
            return false;
    double own_depth = depth_behind(m->sph, it->through, *x);
    for (size_t p = 0; p < m->count && it->count == 1; p++)
        if (fabs(depth_behind(m->sph, &m->planes[p], wall.point)) <= m->slack &&
            depth_behind(m->sph, &m->planes[p], *x) > own_depth + m->slack)
            return false;
    return true;
}

static void keep(mirrors *m, const image *it, const pmv_vec *x) {
    pmv_sph *sph = m->sph;
    if (m->bounces + it->count > m->bounce_capacity) {
        m->bounce_capacity = 2 * m->bounce_capacity + 1024;
        sph->wall_state = pmv_reallocate(sph->wall_state, m->bounce_capacity, sizeof(bounce));
    }
    for (int n = 0; n < it->count; n++)
        ((bounce *)sph->wall_state)[m->bounces++] =
            (bounce){it->through[n], (uint32_t)it->source, it->count - n};
    pmv_sph_add_ghost(sph, x, sph->m[it->source]);
}

/* Mirrors an image again in each later plane at right angles to all that it has been through. */
static void reflect(mirrors *m, image *it, pmv_vec x, size_t first_plane) {
    int before = it->count;
    for (size_t p = first_plane; p < m->count && before < 3; p++) {
        const plane *mirror = &m->planes[p];
        bool square = true;
        for (int n = 0; n < before; n++)
            square &= fabs(pmv_dot(mirror->normal, it->through[n].normal)) <= ROUND_OFF;
        if (!square)
            continue;
        pmv_vec reflected = x - 2 * depth_behind(m->sph, mirror, x) * mirror->normal;
        it->through[before] = *mirror;
        it->count = before + 1;
        if (belongs(m, it, &reflected))
            keep(m, it, &reflected);
        reflect(m, it, reflected, p + 1);
    }
}

static void place(pmv_sph *sph) {
    mirrors m = {sph, .reach = sph->scene.support + sph->skin,
                 .slack = ROUND_OFF * sph->scene.support, .bounce_capacity = sph->ghosts};
    sph->ghosts = 0;
    for (size_t i = 0; i < sph->count; i++) {
        if (!pmv_sph_near_wall(sph, i, m.reach))
            continue;
        m.x = pmv_sph_position(sph, i);
        m.count = 0;
        pmv_geometry_near(sph->scene.geometry, &m.x, &m.reach, collect, &m);
        reflect(&m, &(image){.source = i}, m.x, 0);
    }
    free(m.planes);
}

/* A particle that passes through a mirror changes places with its image. */
static void follow(pmv_sph *sph) {
    pmv_confine(sph, 1e-3 * sph->scene.lattice.spacing, 1);
    const bounce *next = sph->wall_state;
    for (size_t g = sph->count; g < sph->count + sph->ghosts; g++) {
        pmv_vec x = pmv_sph_position(sph, next->source);
        for (const bounce *end = next + next->left; next < end; next++)
            x -= 2 * depth_behind(sph, &next->mirror, x) * next->mirror.normal;
        pmv_vec_put(sph->scene.dim, sph->x, g, x);
    }
}

/* p = p_source + rho g . offset. No slip reverses the whole velocity, and free slip its normal
 * part. */
static void refresh(pmv_sph *sph, pmv_purpose purpose) {
    const bounce *next = sph->wall_state;
    (void)purpose;
    for (size_t g = sph->count; g < sph->count + sph->ghosts; g++) {
        size_t i = next->source;
        pmv_vec v = pmv_sph_velocity(sph, i);
        for (const bounce *end = next + next->left; next < end; next++) {
            const plane *mirror = &next->mirror;
            pmv_vec slip = v - mirror->velocity;
            v -= 2 * (sph->scene.no_slip ? slip : pmv_dot(slip, mirror->normal) * mirror->normal);
        }
        pmv_vec_put(sph->scene.dim, sph->v, g, v);
        sph->p[g] = sph->p[i] + sph->rho[i] * pmv_dot(sph->gravity, pmv_sph_position(sph, g) -
                                                                        pmv_sph_position(sph, i));
        sph->volume[g] = sph->volume[i];
    }
}

const pmv_wall pmv_wall_dynamic_ghost = {
    .method =
        {.kind = "wall",
         .name = "dynamic-ghost",
         .about =
             "Mirror images of the fluid, which follow it at every step. A particle is mirrored in "
             "each facet within one support, and again at right-angled corners. Images thin out "
             "behind a curved wall, and leave a gap behind other corners of less than 120 degrees.",
         .citation = "Colagrossi and Landrini 2003, Numerical simulation of interfacial flows by "
                     "smoothed particle hydrodynamics"},
    .grips = true,
    .place = place,
    .follow = follow,
    .refresh = refresh,
};
