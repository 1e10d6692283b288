/* Offsets to the surface particles within L are scaled by L. With v along their mean normal, u
 * across it and s = |u|^2 + v^2, the fit v = c0 + c1 . u + c2 s   (wide: + c3 . u s + c4 s^2),
 * weighted by (1 - s)^2, is a circle or sphere of curvature -2 c2 / (L sqrt(1 + |c1|^2 - 4 c0 c2)).
 */
#include "core/geometry/huddle.h"
#include "core/math/least_squares.h"
#include "core/memory.h"
#include "core/sph/drops.h"
#include "core/sph/tension.h"

#include <stdlib.h>

enum { STENCIL, REACH };
enum { WIDE, NARROW };

/* The surface particles alone. */
typedef struct {
    int dim;
    size_t count;
    uint32_t *particle, *drop;
    double *x[3], *reach;
    pmv_vec *normal;
} skin;

/* Noise in the positions gives an error dx^(3/2) L^(-5/2), and the quartic one of L^4 R^-5. R is
 * the radius of a round drop of the same volume. */
static double wide_reach(int dim, double volume, double dx) {
    double radius = pow(volume * dim / pmv_full_angle(dim), 1.0 / dim);
    return 2 * radius * pow(dx / radius, 0.2);
}

static skin peel(const pmv_sph *sph, const pmv_curvature *job, const uint32_t *drop) {
    skin s = {.dim = sph->scene.dim};
    double dx = sph->scene.lattice.spacing, *volume = pmv_allocate(sph->count, sizeof *volume);
    size_t most = 0;
    for (size_t i = 0; i < sph->count; i++) {
        volume[drop[i]] += sph->volume[i];
        most += job->surface->exposed[i];
    }
    s.particle = pmv_allocate(most, sizeof *s.particle);
    s.drop = pmv_allocate(most, sizeof *s.drop);
    s.reach = pmv_allocate(most, sizeof *s.reach);
    s.normal = pmv_allocate(most, sizeof *s.normal);
    for (int d = 0; d < 3; d++)
        s.x[d] = pmv_allocate(most, sizeof(double));

    for (uint32_t i = 0; i < sph->count; i++) {
        if (!job->surface->exposed[i])
            continue;
        size_t n = s.count++;
        s.particle[n] = i;
        s.drop[n] = drop[i];
        s.normal[n] = pmv_surface_normal(job->surface, i);
        pmv_vec_put(3, s.x, n, pmv_sph_position(sph, i));
        s.reach[n] = job->values[REACH] * dx;
        if (job->values[STENCIL] == WIDE)
            s.reach[n] = fmax(s.reach[n], wide_reach(s.dim, volume[drop[i]], dx));
    }
    free(volume);
    return s;
}

static void release(skin *s) {
    free(s->particle);
    free(s->drop);
    free(s->reach);
    free(s->normal);
    for (int d = 0; d < 3; d++)
        free(s->x[d]);
}

static pmv_vec scaled_offset(const skin *s, size_t from, size_t to) {
    return (pmv_vec_at(3, s->x, to) - pmv_vec_at(3, s->x, from)) / s->reach[from];
}

/* Zero for particles out of reach, of another drop, or on the far side of a thin one. */
static double weight_of(const skin *s, size_t from, size_t to) {
    pmv_vec offset = scaled_offset(s, from, to);
    double rest = 1 - pmv_dot(offset, offset);
    bool facing = pmv_dot(s->normal[from], s->normal[to]) > -0.5;
    return rest > 0 && facing && s->drop[from] == s->drop[to] ? rest * rest : 0;
}

/* False if the particles do not determine a curvature. The dent leads from the particle to the fit.
 */
static bool fit_round(const skin *s, size_t n, const pmv_indices *near, bool quartic, double *kappa,
                      pmv_vec *dent) {
    pmv_vec up = {0};
    for (size_t k = 0; k < near->count; k++)
        up += weight_of(s, n, near->index[k]) * s->normal[near->index[k]];
    up = pmv_unit(up);
    pmv_vec across[2];
    across[0] = pmv_unit(pmv_cross(up, fabs(up[2]) < 0.5 ? (pmv_vec){0, 0, 1} : (pmv_vec){1}));
    across[1] = pmv_cross(up, across[0]);

    int dim = s->dim;
    pmv_least_squares fit = {.terms = quartic ? 2 * dim + 1 : dim + 1};
    for (size_t k = 0; k < near->count; k++) {
        pmv_vec offset = scaled_offset(s, n, near->index[k]);
        double square = pmv_dot(offset, offset), basis[PMV_MAX_TERMS] = {1};
        for (int d = 1; d < dim; d++)
            basis[d] = pmv_dot(offset, across[d - 1]);
        for (int d = 0; d <= dim; d++)
            basis[dim + d] = basis[d] * square;
        pmv_least_squares_add(&fit, basis, pmv_dot(offset, up), weight_of(s, n, near->index[k]));
    }
    double c[PMV_MAX_TERMS];
    if (!pmv_least_squares_solve(&fit, c))
        return false;
    double stretch = 1 - 4 * c[0] * c[dim];
    for (int d = 1; d < dim; d++)
        stretch += c[d] * c[d];
    if (stretch <= 0)
        return false;
    *kappa = -2 * c[dim] / (s->reach[n] * sqrt(stretch));
    *dent = c[0] * s->reach[n] * up;
    return true;
}

/* `dents` may be NULL. */
static void fit_surface(const pmv_sph *sph, pmv_curvature *job, const uint32_t *drop,
                        pmv_vec *dents) {
    skin s = peel(sph, job, drop);
    double dx = sph->scene.lattice.spacing, longest = dx;
    for (size_t n = 0; n < s.count; n++)
        longest = fmax(longest, s.reach[n]);
    pmv_cells cells = pmv_cells_build(s.dim, s.count, s.x, longest, NULL);
#pragma omp parallel
    {
        pmv_indices near = {0};
#pragma omp for schedule(dynamic, 16)
        for (size_t n = 0; n < s.count; n++) {
            pmv_vec x = pmv_vec_at(3, s.x, n);
            near.count = 0;
            pmv_cells_find(&cells, &x, SIZE_MAX, &near);
            double kappa = 0;
            pmv_vec dent = {0};
            if (job->values[STENCIL] == NARROW || !fit_round(&s, n, &near, true, &kappa, &dent))
                fit_round(&s, n, &near, false, &kappa, &dent);
            job->kappa[s.particle[n]] = (s.dim - 1) * kappa;
            if (dents)
                dents[s.particle[n]] = dent;
        }
        free(near.index);
    }
    pmv_cells_release(&cells);
    release(&s);
}

/* The particles sit half a spacing inside the surface. */
static double at_surface(const pmv_sph *sph, double kappa) {
    return kappa / (1 + kappa * sph->scene.lattice.spacing / (2 * (sph->scene.dim - 1)));
}

/* In motion only each drop's mean is moved out to the surface, which sets its pressure. The rest
 * acts on the particles, where it was measured; moved out too, it would lengthen periods by
 * dx/(2R). */
static void move_means_out(const pmv_sph *sph, pmv_curvature *job, const uint32_t *drop) {
    double(*mean)[2] = pmv_allocate(sph->count, sizeof *mean);
    for (size_t i = 0; i < sph->count; i++) {
        mean[drop[i]][0] += job->kappa[i];
        mean[drop[i]][1] += job->surface->exposed[i];
    }
    for (size_t i = 0; i < sph->count; i++)
        if (job->surface->exposed[i]) {
            double kappa = fmax(0, mean[drop[i]][0] / mean[drop[i]][1]);
            job->kappa[i] += at_surface(sph, kappa) - kappa;
        }
    free(mean);
}

static void curvature(const pmv_sph *sph, pmv_curvature *job) {
    uint32_t *drop = pmv_label_drops(sph);
    fit_surface(sph, job, drop, NULL);
    for (size_t i = 0; i < sph->count; i++)
        job->kappa[i] = at_surface(sph, job->kappa[i]);
    free(drop);
}

static void pull(pmv_sph *sph) {
    pmv_surface surface = pmv_surface_find(sph, &sph->smoothing, PMV_EXACT_SEARCH);
    pmv_curvature job = {&surface, surface.exposed, sph->scene.tension.values,
                         pmv_allocate(sph->count, sizeof(double))};
    uint32_t *drop = pmv_label_drops(sph);
    pmv_vec *force = pmv_allocate(sph->count, sizeof *force);
    fit_surface(sph, &job, drop, force);
    /* The fit is blind to single particles, so a dent of depth d gets the curvature d/dx^2 by
     * itself. */
    for (size_t i = 0; i < sph->count; i++)
        force[i] *= sph->sigma * sph->volume[i] / pmv_cube(3, sph->scene.lattice.spacing);
    move_means_out(sph, &job, drop);
    pmv_pull_drops(sph, &job, drop, force);
    free(force);
    free(drop);
    free(job.kappa);
    pmv_surface_release(&surface);
}

const pmv_tension pmv_tension_fit = {
    .method =
        {.kind = "tension",
         .name = "fit",
         .about = "A least-squares circle or sphere through the nearby surface particles. The "
                  "narrow stencil spans a few spacings. The wide one adds quartic terms and "
                  "spans 2R (dx/R)^(1/5), with R from the drop's volume, so that it averages "
                  "over ever more particles and converges on disordered ones. In motion, a "
                  "particle off the fit is also drawn back to it.",
         .parameters =
             {[STENCIL] = {"stencil", "how far the fit reaches",
                           .choices = PMV_NAMES("wide", "narrow")},
              [REACH] = {"reach",
                         "the narrow stencil's radius, and the least of the wide one, over dx", 4,
                         2, 32}}},
    .curvature = curvature,
    .pull = pull,
    .step_limit = pmv_capillary_step,
};
