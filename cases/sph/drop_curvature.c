#include "cases/sph/drop_curvature.h"

#include "analytic/drop.h"
#include "core/builtin.h"

#include <stdlib.h>

/* Coarse drops have few surface particles, so more of them are pooled. */
static int placements(const pmv_trial *trial) {
    return (int)fmin(64, ceil(2048 * trial->h));
}

/* One drop at a random angle and offset, with its surface found. */
typedef struct {
    pmv_drop drop;
    pmv_cloud sites;
    pmv_sph *sph;
    pmv_surface surface;
} placement;

static void find_surface(pmv_trial *trial, placement *p) {
    double dx = trial->spacing = trial->h;
    pmv_sph_scene scene = {p->sites.dim, .lattice.spacing = dx,
                           .support = pmv_number(trial, "k") * dx, .rho0 = 1000,
                           .kernel = &pmv_kernel_wendland};
    p->sph = pmv_fluid_of(&scene, &p->sites);
    pmv_sph_find_neighbours(p->sph, 0);
    p->surface = pmv_surface_find(p->sph, &p->sph->smoothing, PMV_EXACT_SEARCH);
    trial->particles = p->sph->count;
}

static placement place(pmv_trial *trial) {
    placement p = {.drop = pmv_drop_of(pmv_is(trial, "shape=disc") ? 1 : 1.5, trial->random)};
    p.sites = (pmv_is(trial, "layout=rings") ? pmv_drop_rings : pmv_drop_lattice)(&p.drop, trial->h,
                                                                                  trial->random);
    if (pmv_is(trial, "layout=jitter"))
        pmv_cloud_jitter(&p.sites, 0.2 * trial->h, trial->random);
    find_surface(trial, &p);
    return p;
}

static void release(pmv_trial *trial, placement *p) {
    trial->painting = false;
    pmv_surface_release(&p->surface);
    pmv_sph_free(p->sph);
    pmv_cloud_release(&p->sites);
}

void extract_surface(pmv_trial *trial) {
    double dx = trial->h, outer = 0, missed = 0, deep = 0, deepest = -INFINITY;
    for (int n = 0; n < 4; n++) {
        placement p = place(trial);
        for (size_t i = 0; i < p.sph->count; i++) {
            const double *x = p.sites.points[p.sph->id[i]].x;
            bool found = p.surface.exposed[i];
            if (!found && pmv_drop_least_depth(&p.drop, x) > dx)
                continue;
            double depth = pmv_drop_nearest(&p.drop, x).depth / dx;
            bool is_outer = !(depth > 0.5 + 1e-9);
            outer += is_outer;
            missed += is_outer && !found;
            deep += found && !(depth <= 1.6);
            if (found)
                deepest = pmv_worse(deepest, depth);
        }
        release(trial, &p);
    }
    pmv_record(trial, "missed", "share", missed / outer);
    pmv_record(trial, "deep", "share", deep / outer);
    pmv_record(trial, "deepest", "max", deepest);
}

bool has_curvature(const pmv_method *tension) {
    return ((const pmv_tension *)tension)->curvature;
}

static void add_errors(pmv_trial *trial, const placement *p, pmv_choice choice, pmv_norms *norms) {
    pmv_curvature job = {&p->surface, p->surface.exposed, choice.values,
                         calloc(p->sph->count, sizeof(double))};
    ((const pmv_tension *)choice.method)->curvature(p->sph, &job);
    for (size_t i = 0; i < p->sph->count; i++) {
        if (!p->surface.exposed[i])
            continue;
        const double *x = p->sites.points[p->sph->id[i]].x;
        double error =
            job.kappa[i] / (p->sites.dim == 3 ? 2 : pmv_drop_nearest(&p->drop, x).curvature) - 1;
        pmv_norms_add(norms, 1, error, 1);
        pmv_paint(trial, x[0], x[1], error);
    }
    free(job.kappa);
}

void estimate_curvature(pmv_trial *trial) {
    pmv_norms own = {0}, csf = {0};
    double least = INFINITY, most = 0;
    for (int n = 0; n < placements(trial); n++) {
        placement p = place(trial);
        pmv_norms one = {0};
        add_errors(trial, &p, pmv_pick(trial, "tension"), &one);
        own.error_square += one.error_square;
        own.exact_square += one.exact_square;
        least = fmin(least, pmv_l2(&one));
        most = pmv_worse(most, pmv_l2(&one));
        trial->painting = false;
        if (pmv_is(trial, "tension=surface-particle"))
            add_errors(trial, &p, pmv_with_presets(&pmv_tension_csf.method), &csf);
        release(trial, &p);
    }
    pmv_record(trial, "kappa", "l2", pmv_l2(&own));
    pmv_record(trial, "kappa-least", "l2", least);
    pmv_record(trial, "kappa-most", "l2", most);
    pmv_record(trial, "over-csf", "ratio", pmv_l2(&own) / pmv_l2(&csf));
}

void estimate_on_sphere(pmv_trial *trial) {
    double dx = trial->h, shift[3];
    for (int d = 0; d < 3; d++)
        shift[d] = gsl_rng_uniform(trial->random);
    placement p = {.sites = pmv_is(trial, "layout=shells")
                                ? pmv_cloud_shells(3, 1, dx)
                                : pmv_cloud_ellipsoid(3, (double[]){1, 1, 1}, dx, shift)};
    find_surface(trial, &p);
    pmv_norms norms = {0};
    add_errors(trial, &p, pmv_pick(trial, "tension"), &norms);
    pmv_record(trial, "kappa", "l2", pmv_l2(&norms));
    release(trial, &p);
}
