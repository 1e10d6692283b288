/* Most tension methods have errors too large for an exact solution to show a bug in them. */
#include "cases/sph/plain_fluid.h"
#include "cases/sph/tension_reference.h"
#include "core/sph/tension.h"

#include <glib.h>

static void find_gradients(tension_reference *t) {
    const pmv_sph *sph = t->sph;
    for (size_t i = 0; i < sph->count; i++)
        FOR_CONTACTS (c, sph, t->smoothing, i, sph->count + sph->ghosts)
            t->gradient[i] += c.gradient;
}

/* -lap(c)/|grad c| with poly6; the Laplacian is over the marked fluid, or over everything. */
static double colour_curvature(const pmv_sph *sph, size_t i, const bool *marked) {
    int dim = sph->scene.dim;
    double H = sph->scene.support;
    pmv_smoothing poly6 = pmv_smoothing_of(&pmv_kernel_poly6, dim, H);
    double laplacian = -6 * dim * pmv_own_weight(&poly6) / (H * H) * sph->m[i] / sph->rho[i];
    pmv_vec gradient = {0};
    FOR_CONTACTS (c, sph, &poly6, i, sph->count + sph->ghosts) {
        gradient += c.gradient;
        laplacian += !marked || (c.j < sph->count && marked[c.j]) ? c.volume * c.laplacian : 0;
    }
    return pmv_norm(gradient) > 0 ? -laplacian / pmv_norm(gradient) : 0;
}

/* div n over the marked fluid, scaled so that div x = `directions`; or, if that is zero, by the
 * share of the support that this fluid fills. */
static double divergence(const tension_reference *t, size_t i, const bool *marked, int directions) {
    const pmv_sph *sph = t->sph;
    double sum = 0, scale = directions ? 0 : pmv_own_weight(t->smoothing) * sph->m[i] / sph->rho[i];
    FOR_CONTACTS (c, sph, t->smoothing, i, sph->count) {
        sum += marked[c.j] * pmv_dot(normal_at(t, c.j) - normal_at(t, i), c.gradient);
        scale += marked[c.j] *
                 (directions ? pmv_dot(c.offset, c.gradient) / directions : c.volume * c.kernel);
    }
    return scale > 0 ? sum / scale : 0;
}

static void add_layer_tension(const pmv_trial *trial, tension_reference *t) {
    const pmv_sph *sph = t->sph;
    bool *layer = g_new(bool, sph->count);
    for (size_t i = 0; i < sph->count; i++)
        layer[i] = pmv_norm(t->gradient[i]) > 0.2 / sph->scene.support;
    for (size_t i = 0; i < sph->count; i++)
        if (layer[i])
            t->force[i] = sph->sigma * sph->m[i] / sph->rho[i] * t->gradient[i] *
                          (pmv_is(trial, "tension=csf")
                               ? colour_curvature(sph, i, NULL)
                               : 2 * divergence(t, i, layer,
                                                pmv_is(trial, "tension=adami") * sph->scene.dim));
    g_free(layer);
}

/* Over m dimensions, (1 - q^2)^2 integrates to 2 (sqrt(pi) H)^m / Gamma(3 + m/2). */
static void add_particle_tension(const pmv_trial *trial, tension_reference *t) {
    const pmv_sph *sph = t->sph;
    int m = sph->scene.dim - 1;
    double H = sph->scene.support, integral = 2 * pow(sqrt(M_PI) * H, m) / tgamma(3 + m / 2.);
    for (size_t i = 0; i < sph->count; i++) {
        if (!t->exposed[i])
            continue;
        double sum = 1, kappa = pmv_is(trial, "reading=literal")
                                    ? colour_curvature(sph, i, t->exposed)
                                    : divergence(t, i, t->exposed, m);
        FOR_CONTACTS (c, sph, t->smoothing, i, sph->count)
            sum += t->exposed[c.j] * pow(1 - pow(c.r / H, 2), 2);
        t->force[i] = -sph->sigma * kappa * integral / sum * normal_at(t, i);
    }
}

/* The strength is from the force's moments in closed form. Returns the error of the virial. */
static double add_pair_tension(tension_reference *t) {
    const pmv_sph *sph = t->sph;
    int dim = sph->scene.dim;
    double H = sph->scene.support, a = 1.5 * M_PI,
           moment = dim == 2 ? (1 / a - 6 / pow(a, 3) - 6 / pow(a, 4)) / 3
                             : M_PI / 8 * (1 / a - 12 / pow(a, 3) + 24 / pow(a, 5)),
           strength =
               sph->sigma * pow(sph->scene.lattice.spacing, 2 * dim) / moment / pow(H, dim + 2);
    g_autofree double *found = g_new0(double, sph->count);
    pmv_tension_cosine.virial(sph, found);
    pmv_norms virial = {0};
    for (size_t i = 0; i < sph->count; i++) {
        double pressure = 0;
        FOR_CONTACTS (c, sph, t->smoothing, i, sph->count) {
            t->force[i] -= strength * cos(a * c.r / H) * pmv_unit(c.offset);
            pressure += strength * cos(a * c.r / H) * c.r / (2 * dim) * sph->rho[i] / sph->m[i];
        }
        pmv_norms_add(&virial, 1, found[i] - pressure, pressure);
    }
    return pmv_l2(&virial);
}

/* Of a point in spacings; negative if it is in none. The first drop stands on the floor, the second
 * is within its fit's reach, and the third is one particle. */
static int drop_at(const pmv_trial *trial, const pmv_vec *x) {
    const pmv_vec middle = {0, 0, 0.5 * (pmv_dim(trial) - 2)},
                  balls[DROPS] = {{-3, -5, 0, 4.4}, {4.5, 3.5, 0, 3.1}, {-4.5, 4.5, 0, 0.6}};
    if (pmv_is(trial, "shape=bubble"))
        return pmv_norm(*x) > 3.6 ? 0 : -1;
    for (int drop = 0; drop < DROPS; drop++)
        if (pmv_norm(*x - middle - balls[drop]) < balls[drop][3])
            return drop;
    return -1;
}

/* `drops` gets that of each particle, in the order of creation. */
static pmv_sph *uneven_fluid(pmv_trial *trial, GArray *drops) {
    int dim = pmv_dim(trial);
    double dx = trial->h, half_side = (pmv_is(trial, "shape=bubble") ? 6 : 8) * dx;
    pmv_sph_scene scene = plain_fluid(dim, dx, 2.6);
    scene.rho0 = 3;
    scene.wall = pmv_with_presets(&pmv_wall_static_ghost.method);
    scene.tension = pmv_pick(trial, "tension");
    pmv_cloud box = box_cloud(dim, half_side, dx), cloud = {.dim = dim};
    for (const pmv_point *p = box.points; p < box.points + box.count; p++) {
        int drop = drop_at(trial, (pmv_vec[]){pmv_vec_of(p->x) / dx});
        if (drop < 0)
            continue;
        g_array_append_val(drops, drop);
        pmv_cloud_add(&cloud, p->x, p->volume * gsl_ran_flat(trial->random, 0.97, 1.03));
    }
    pmv_cloud_release(&box);
    pmv_cloud_jitter(&cloud, 0.1 * dx, trial->random);
    pmv_sph *sph = fluid_within(trial, &scene, box_walls(dim, half_side), &cloud);
    for (size_t i = 0; i < sph->count; i++)
        sph->rho[i] *= gsl_ran_flat(trial->random, 0.98, 1.02);
    sph->sigma = 0.7;
    pmv_sph_find_neighbours(sph, 0.2 * scene.support);
    return sph;
}

static double error_of_pull(pmv_sph *sph, const pmv_vec *force) {
    const pmv_vec before = (pmv_vec){1, -2, sph->scene.dim - 2} / pow(sph->scene.support, 2);
    for (size_t i = 0; i < sph->count; i++)
        pmv_vec_put(sph->scene.dim, sph->acceleration, i, before);
    ((const pmv_tension *)sph->scene.tension.method)->pull(sph);
    pmv_norms norms = {0};
    for (size_t i = 0; i < sph->count; i++) {
        pmv_vec found = sph->m[i] * (pmv_vec_at(sph->scene.dim, sph->acceleration, i) - before);
        pmv_norms_add(&norms, 1, pmv_norm(found - force[i]), pmv_norm(force[i]));
    }
    return pmv_l2(&norms);
}

static void measure(pmv_trial *trial) {
    g_autoptr(GArray) drops = g_array_new(false, false, sizeof(int));
    pmv_sph *sph = uneven_fluid(trial, drops);
    int *drop = g_new(int, sph->count);
    for (size_t i = 0; i < sph->count; i++)
        drop[i] = g_array_index(drops, int, sph->id[i]);
    pmv_smoothing smoothing =
        pmv_smoothing_of(pmv_is(trial, "tension=csf") ? &pmv_kernel_poly6 : sph->scene.kernel,
                         sph->scene.dim, sph->scene.support);
    pmv_surface surface = pmv_surface_find(sph, &smoothing, PMV_EXACT_SEARCH);
    pmv_vec *gradient = g_new0(pmv_vec, sph->count), *force = g_new0(pmv_vec, sph->count);
    tension_reference t = {sph, &smoothing, surface.exposed, drop, gradient, force};
    find_gradients(&t);
    if (pmv_is(trial, "tension=cosine"))
        pmv_record(trial, "virial", "l2", add_pair_tension(&t));
    else if (pmv_is(trial, "tension=fit"))
        add_fitted_tension(&t, pmv_is(trial, "stencil=wide"));
    else if (pmv_is(trial, "tension=surface-particle"))
        add_particle_tension(trial, &t);
    else
        add_layer_tension(trial, &t);
    pmv_record(trial, "force", "l2", error_of_pull(sph, force));
    g_free(drop);
    g_free(gradient);
    g_free(force);
    pmv_surface_release(&surface);
    pmv_sph_free(sph);
}

static bool has_reference(const pmv_method *tension) {
    return pmv_find_method(pmv_builtin_methods, "tension", tension->name) == tension;
}

static const pmv_experiment all_pairs = {
    .name = "all-pairs",
    .about =
        "Uneven, disordered fluid in a box of ghosts: a drop on the floor, another near it and "
        "a lone particle; or a full box with a bubble. The surface particles are taken from "
        "the solver, since sph/surface verifies them.",
    .vary = PMV_VARY({"tension", .admits = has_reference}, PMV_EACH("shape", "drops", "bubble"),
                     PMV_EACH("dim", "2", "3")),
    .ladder = {"dx", .quick = {30, 0.003}},
    .measure = measure,
    .quantities =
        PMV_QUANTITIES({"force", "l2", "Against the method's equations.", .round_off = 1e-7},
                       {"virial", "l2", "Against sum f r / (2 dim V).", .where = "tension=cosine"}),
    .expect = PMV_EXPECT({"force", "tension!=cosine|fit", "they are the same sums",
                          .value = PMV_AT_MOST(1e-11), .every_level = true},
                         {"force", "tension=fit",
                          "its normal equations square a condition number of up to 1e4",
                          .value = PMV_AT_MOST(1e-7), .every_level = true},
                         {"force|virial", "tension=cosine", "its constants have five digits",
                          .value = PMV_AT_MOST(5e-5), .every_level = true}),
};

const pmv_study sph_tension_sums = {
    .name = "sph/tension-sums",
    .about = "Each tension method gives the forces that its equations give, written out over all "
             "pairs. So its known limits are the method's, and not those of its program.",
    .experiments = {&all_pairs},
    .formula = "\\mathbf{g}_i = \\sum_j V_j\\, \\nabla_i W_{ij}, \\quad \\mathbf{n} = "
               "-\\mathbf{g}/|\\mathbf{g}|, \\quad \\mathbf{f}_i = 2 \\sigma \\kappa_i V_i\\, "
               "\\mathbf{g}_i \\quad \\text{for morris, adami and fit}",
};
