/* In the terms of sums.h, with h = H/2:
 *   d rho/dt = -rho sum U.w + diffusion
 *   rho dv/dt = -sum (p_i + p_j) w + rho0 (alpha h c0 impact + 2 nu friction)
 * Every term of m_i dv/dt is V_i V_j times something antisymmetric in i and j. */
#include "core/sph/scheme.h"
#include "core/sph/wall.h"

enum { VISCOSITY, DENSITY, ALPHA, DELTA, PASSES };
enum { ARTIFICIAL, MORRIS };
enum { CONTINUITY, DIFFUSED, SUMMED };

typedef struct {
    double artificial; /* alpha h c0 */
    double nu, delta;
    double viscosity; /* the factor of impact or friction */
    bool once;
} terms;

/* Artificial viscosity amounts to nu = alpha h c0 / (2 (dim + 2)), and can stand in for the
 * fluid's. */
static terms terms_of(const pmv_sph_scene *scene) {
    const double *values = scene->scheme.values;
    terms t = {.nu = scene->nu, .delta = values[DENSITY] == DIFFUSED ? values[DELTA] : 0};
    if (values[VISCOSITY] == ARTIFICIAL) {
        t.artificial = values[ALPHA] * scene->support / 2 * scene->c0 + 2 * (scene->dim + 2) * t.nu;
        t.nu = 0;
    }
    t.viscosity = scene->rho0 * (t.artificial + 2 * t.nu);
    t.once = pmv_has_trait(&scene->scheme, PMV_ONE_PASS);
    return t;
}

static unsigned traits(const double *values) {
    if (values[DENSITY] == CONTINUITY)
        return values[PASSES] == 1 ? PMV_ONE_PASS : 0;
    return values[DENSITY] == SUMMED ? PMV_SUMS : PMV_GRADES;
}

/* The midpoint rule, from a state that the last rates have predicted. The density's first half
 * step is then taken again, with the new rate. */
PMV_INLINE void correct(const pmv_sph *sph, size_t i, int count, pmv_lanes rate) {
    pmv_lanes change = sph->last_drift * (rate - pmv_load(sph->density_rate + i, count));
    pmv_store(sph->rho + i, count,
              pmv_load(sph->rho + i, count) + pmv_where(~pmv_sph_are_lost(sph, i, count), change));
    pmv_store(sph->density_rate + i, count, rate);
}

PMV_INLINE void accelerate_in(int dim, int wanted, bool once, const pmv_sph *sph,
                              const pmv_pairs *pairs, const terms *t) {
    size_t i = pairs->i;
    double own_pressure = sph->p[i];
    pmv_sums_in_lanes lanes;
    pmv_sums s;
    pmv_walk_row(dim, sph, pairs, NULL, &lanes);
    pmv_complete_row(dim, PMV_PRESSURE | wanted | (once ? PMV_VELOCITY : 0), sph, pairs, &lanes,
                     &s);
    for (int d = 0; d < dim; d++)
        sph->acceleration[d][i] =
            (t->viscosity * (wanted & PMV_IMPACT ? s.impact[d] : s.friction[d]) - s.pressure[d] -
             2 * own_pressure * s.closure[d]) *
                (1 / sph->rho[i]) +
            s.push[d];
    if (wanted & PMV_MOMENT && t->delta > 0) {
        pmv_renormaliser L = pmv_renormaliser_of(dim, &s);
        pmv_vec_put(dim, sph->pressure_gradient, i, pmv_apply(L.row, s.pressure));
    }
    if (!once)
        return;
    if (!s.has_divergence) {
        pmv_complete_row(dim, PMV_VELOCITY, sph, pairs, &lanes, &s);
        s.divergence = pmv_diagonal_sum(s.velocity);
    }
    correct(sph, i, 1, pmv_splat(-sph->rho[i] * s.divergence));
}

/* Only the diffusion of density needs the moment, and perhaps a wall. */
PMV_INLINE void accelerate_with(int viscous, bool once, const pmv_sph *sph, const pmv_pairs *pairs,
                                const terms *t) {
    if (t->delta > 0 || (pmv_wall_adds_to(sph, pairs->i) && !pmv_wall_of(sph)->ignores_pairs))
        PMV_BY_DIM(sph->scene.dim, accelerate_in, viscous | PMV_MOMENT, once, sph, pairs, t);
    else
        PMV_BY_DIM(sph->scene.dim, accelerate_in, viscous, once, sph, pairs, t);
}

PMV_INLINE void accelerate_one(bool once, const pmv_sph *sph, const pmv_pairs *pairs,
                               const terms *t) {
    if (t->nu == 0)
        accelerate_with(PMV_IMPACT, once, sph, pairs, t);
    else
        accelerate_with(PMV_FRICTION, once, sph, pairs, t);
}

static void accelerate_particle(const pmv_sph *sph, const pmv_pairs *pairs, void *context) {
    accelerate_one(false, sph, pairs, context);
}

static void do_both(const pmv_sph *sph, const pmv_pairs *pairs, void *context) {
    accelerate_one(true, sph, pairs, context);
}

PMV_INLINE double rate_in(int dim, pmv_own_sums *add_own, const pmv_sph *sph,
                          const pmv_pairs *pairs, const terms *t) {
    pmv_sums s;
    double roughness = pmv_whole_sums(dim, PMV_VELOCITY, sph, pairs, add_own, &s)[0];
    return pmv_density_diffusion(sph, t->delta, roughness) -
           sph->rho[pairs->i] * pmv_diagonal_sum(s.velocity);
}

static void compress_particle(const pmv_sph *sph, const pmv_pairs *pairs, void *context) {
    const terms *t = context;
    sph->density_rate[pairs->i] =
        t->delta > 0 ? PMV_BY_DIM(sph->scene.dim, rate_in, pmv_add_roughness, sph, pairs, t)
                     : PMV_BY_DIM(sph->scene.dim, rate_in, NULL, sph, pairs, t);
}

typedef struct {
    double viscosity, own_pressure;
} pull_factors;

/* Away from walls and without diffusion, only the pull and the divergence need to be added up. */
PMV_INLINE void add_pull(int dim, const pmv_sph *sph, const pmv_pairs *pairs, size_t p,
                         const pmv_contacts *c, pmv_sums_in_lanes *s) {
    (void)sph, (void)pairs, (void)p;
    const pull_factors *f = s->context;
    pmv_lanes along = c->weight * (f->viscosity * c->impact - c->pressure - f->own_pressure);
    for (int d = 0; d < dim; d++)
        s->own[d] += along * c->offset[d];
    s->own[dim] += c->weight * c->separating;
}

PMV_INLINE void add_bulk(int dim, bool plain, const pmv_sph *sph, const pmv_rows *rows,
                         const terms *t, pmv_lanes sums[4][PMV_LANES]) {
    for (int n = 0; n < PMV_LANES; n++) {
        const pmv_pairs row = pmv_row_of(rows, n);
        pmv_sums_in_lanes s = {.context = &(pull_factors){t->viscosity, sph->p[row.i]}};
        pmv_add_neighbours(dim, plain, sph, &row, add_pull, &s);
        for (int d = 0; d <= dim; d++)
            sums[d][n] = s.own[d];
    }
}

PMV_INLINE void do_bulk(int dim, bool pulls, bool compresses, const pmv_sph *sph,
                        const pmv_rows *rows, const terms *t) {
    PMV_ALIGNED pmv_lanes sums[4][PMV_LANES];
    if (rows->pairs->plain)
        add_bulk(dim, true, sph, rows, t, sums);
    else
        add_bulk(dim, false, sph, rows, t, sums);
    size_t first = rows->pairs->i;
    pmv_lanes rho = pmv_load(sph->rho + first, PMV_LANES), rate = -rho * pmv_sum_packets(sums[dim]);
    for (int d = 0; d < dim && pulls; d++)
        pmv_store(sph->acceleration[d] + first, PMV_LANES, pmv_sum_packets(sums[d]) * (1 / rho));
    if (pulls && compresses)
        correct(sph, first, PMV_LANES, rate);
    else if (compresses)
        pmv_store(sph->density_rate + first, PMV_LANES, rate);
}

static bool is_bulk(const pmv_sph *sph, const pmv_rows *rows, const terms *t) {
    return t->nu == 0 && t->delta == 0 && rows->count == PMV_LANES &&
           !(pmv_wall_of(sph)->complete_sums &&
             pmv_any(pmv_load(sph->clearance + rows->pairs->i, PMV_LANES) - sph->travel <
                     pmv_wall_reach(sph)));
}

static bool accelerate_bulk(const pmv_sph *sph, const pmv_rows *rows, void *context) {
    const terms *t = context;
    if (!is_bulk(sph, rows, t))
        return false;
    PMV_BY_DIM(sph->scene.dim, do_bulk, true, t->once, sph, rows, t);
    return true;
}

static bool compress_bulk(const pmv_sph *sph, const pmv_rows *rows, void *context) {
    if (!is_bulk(sph, rows, context))
        return false;
    PMV_BY_DIM(sph->scene.dim, do_bulk, false, true, sph, rows, context);
    return true;
}

static void accelerate(pmv_sph *sph) {
    terms t = terms_of(&sph->scene);
    pmv_for_flow(sph, &sph->smoothing, t.once ? sph->last_drift : 0, accelerate_bulk,
                 t.once ? do_both : accelerate_particle, &t);
}

static void compress(pmv_sph *sph) {
    terms t = terms_of(&sph->scene);
    pmv_for_flow(sph, &sph->smoothing, 0, compress_bulk, compress_particle, &t);
}

/* Friction at a predicted velocity is stable for half as long a step. */
static double step_limit(const pmv_sph *sph) {
    terms t = terms_of(&sph->scene);
    return pmv_wave_step(&sph->scene, t.once ? 0.3 : 0.8,
                         fmax((t.once ? 2 : 1) * (t.nu + pmv_as_stiff_as(t.artificial)),
                              t.delta * sph->scene.support / 2 * sph->scene.c0));
}

const pmv_scheme pmv_scheme_wcsph = {
    .method =
        {.kind = "scheme",
         .name = "wcsph",
         .about = "Weakly compressible SPH that conserves momentum. Density follows the continuity "
                  "equation and pressure Tait's law. Artificial viscosity acts along the line "
                  "between two particles, and is raised to stand in for the fluid's own; Morris's "
                  "acts along their relative velocity. Delta diffusion smooths the part of the "
                  "density that is not linear.",
         .citation = "Monaghan 1994, Simulating free surface flows with SPH; Morris, Fox and Zhu "
                     "1997; Antuono, Colagrossi, Marrone and Molteni 2010",
         .parameters = {[VISCOSITY] = {"viscosity", "the viscous force",
                                       .choices = PMV_NAMES("artificial", "morris")},
                        [DENSITY] = {"density",
                                     "by the continuity equation, the same with delta diffusion, "
                                     "or summed for the walls that need it",
                                     .choices = PMV_NAMES("continuity", "diffused", "summed")},
                        [ALPHA] = {"alpha", "artificial viscosity, over h c0", 0.02, 0, 1},
                        [DELTA] = {"delta", "diffusivity of density, over h c0", 0.1, 0, 0.5},
                        [PASSES] = {"passes",
                                    "over the pairs in a step, with density=continuity; one is the "
                                    "predictor-corrector of most codes, which needs a shorter step",
                                    2, 1, 2, .whole = true}}},
    .traits = traits,
    .accelerate = accelerate,
    .compress = compress,
    .step_limit = step_limit,
};
