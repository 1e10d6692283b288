#include "cases/conformance/fluid_rig.h"
#include "core/builtin.h"

static void conform(pmv_trial *trial) {
    check_conformance(trial, observe_fluid, 0);
}

/* Of one evaluation: along a free-slip floor, or in every direction for a free drop. */
static void record_momentum(pmv_trial *trial) {
    pmv_sph *sph = make_fluid_rig(subject_of(trial), pmv_dim(trial), DIFFUSED, &PLAIN_VIEW, true);
    pmv_survived(trial, pmv_sph_advance(sph, 1e-3, 0));
    pmv_vec net = {0};
    double all = 0;
    for (size_t i = 0; i < sph->count; i++) {
        pmv_vec force = sph->m[i] * pmv_vec_at(sph->scene.dim, sph->acceleration, i);
        net += force;
        all += pmv_norm(force);
    }
    net[1] *= !sph->scene.geometry;
    pmv_record(trial, "momentum", "sum", pmv_norm(net) / all);
    pmv_sph_free(sph);
}

static void conform_and_keep(pmv_trial *trial) {
    conform(trial);
    record_momentum(trial);
}

/* The summed density of each particle in the order of creation, and its distance from the wall. */
static pmv_vec *densities(const pmv_trial *trial, pmv_choice wall, double packing, size_t *count) {
    view deep = PLAIN_VIEW;
    deep.deep = true;
    pmv_sph *sph = make_fluid_rig(wall, pmv_dim(trial), SUMMED, &deep, false);
    pmv_vec *found = g_new0(pmv_vec, *count = sph->count);
    for (size_t i = 0; i < sph->count; i++)
        sph->m[i] *= packing;
    pmv_sph_find_neighbours(sph, 0);
    pmv_sph_sum_density(sph);
    for (size_t i = 0; i < sph->count; i++) {
        pmv_nearest nearest;
        pmv_geometry_nearest(sph->scene.geometry, (pmv_vec[]){pmv_sph_position(sph, i)}, &nearest);
        found[sph->id[i]] = (pmv_vec){sph->rho[i], nearest.distance / sph->scene.support};
    }
    pmv_sph_free(sph);
    return found;
}

/* A particle's force needs its neighbours' densities, so that is compared two supports away. */
static double reach_of(pmv_trial *trial, const pmv_vec *own, const pmv_vec *bare) {
    view brief = PLAIN_VIEW;
    brief.brief = brief.deep = true;
    sight with = observe_fluid(trial, subject_of(trial), pmv_dim(trial), SUMMED, &brief),
          without = observe_fluid(trial, pmv_with_presets(&pmv_wall_none.method), pmv_dim(trial),
                                  SUMMED, &brief);
    double reach = 0, furthest = 0;
    for (size_t n = 0; n < with.count; n++) {
        furthest = fmax(furthest, own[n][1]);
        if (own[n][1] > 1)
            reach = pmv_worse(reach, fabs(own[n][0] / bare[n][0] - 1));
        if (own[n][1] > 2)
            reach = pmv_worse(reach,
                              pmv_norm(with.rows[n][2] - without.rows[n][2]) /
                                  (1 + pmv_norm(without.rows[n][2]) + pmv_norm(with.rows[n][2])));
    }
    g_free(with.rows);
    g_free(without.rows);
    return furthest > 2 ? reach : NAN;
}

static void conform_as_wall(pmv_trial *trial) {
    conform_and_keep(trial);
    size_t count;
    pmv_vec *own = densities(trial, subject_of(trial), 1, &count),
            *packed = densities(trial, subject_of(trial), 1.05, &count),
            *bare = densities(trial, pmv_with_presets(&pmv_wall_none.method), 1, &count);
    double missed = 0, near = 0;
    for (size_t n = 0; n < count; n++)
        if (own[n][1] < 1) {
            missed += fabs((packed[n][0] / own[n][0] - 1) / 0.05 - 1);
            near++;
        }
    pmv_record(trial, "reach", "max", reach_of(trial, own, bare));
    pmv_record(trial, "compression", "mean", missed / near);
    g_free(own);
    g_free(packed);
    g_free(bare);
}

#define AROUND(kind)                                                                               \
    .name = #kind, .vary = PMV_VARY(PMV_EVERY(#kind), PMV_EACH("dim", "2", "3")),                  \
    .ladder = {"dx", .quick = {0.1}}, .shared = CONFORMING

static const pmv_experiment walls = {
    AROUND(wall),
    .about = "Disordered fluid falls into the corners of a tank with an oblique wall, with a "
             "diffused density, a summed one, and no slip.",
    .measure = conform_as_wall,
    .quantities = PMV_QUANTITIES(
        CONFORMANCE_QUANTITIES,
        {"reach", "max",
         .about =
             "A wall must change no density beyond one support from it, and no force beyond two."},
        {"compression", "mean",
         .about = "The density at the wall must answer to compression; this is the share that it "
                  "misses."},
        {"momentum", "sum",
         "The net force along a free-slip floor, over the sum of the forces' sizes.",
         .round_off = 1e-11}),
    .expect = PMV_EXPECT(
        {"reach", "wall!=shepard", .value = PMV_AT_MOST(1e-12), .any_parameters = true},
        {"compression", "wall!=shepard",
         "at most half of a support is solid, and stays at rest density", .value = PMV_AT_MOST(0.5),
         .any_parameters = true},
        {"reach", NULL, PMV_MINIMUM_IS(1e-12)}, {"compression", NULL, PMV_MINIMUM_IS(0.5)},
        {"reach", "wall=shepard", "it normalises every sum, at the free surface too",
         .value = PMV_BETWEEN(0.2, 3), .known_limit = true},
        {"compression", "wall=shepard",
         "it returns the old density, however the particles are packed", .value = PMV_NEAR(1, 1e-9),
         .known_limit = true}),
};

#define FREE_DROP "A free, disordered drop takes three steps."
#define NET_FORCE                                                                                  \
    {                                                                                              \
        "momentum", "sum", "The net force on the drop, over the sum of the forces' sizes.",        \
            .round_off = 1e-11                                                                     \
    }

static const pmv_experiment tensions = {
    AROUND(tension), .about = FREE_DROP, .measure = conform_and_keep,
    .quantities = PMV_QUANTITIES(CONFORMANCE_QUANTITIES, NET_FORCE)};
static const pmv_experiment kernels = {AROUND(kernel), .about = FREE_DROP, .measure = conform,
                                       .quantities = PMV_QUANTITIES(CONFORMANCE_QUANTITIES)};
static const pmv_experiment schemes = {
    AROUND(scheme), .about = FREE_DROP, .quick = PMV_NAMES("dim=2", "viscosity!=morris"),
    .measure = conform, .quantities = PMV_QUANTITIES(CONFORMANCE_QUANTITIES)};

const pmv_study sph_conformance = {
    .name = "sph/conformance",
    .about = "No method's result may depend on the frame, the units, the order of the particles or "
             "the threads. Walls and gravity are transformed with the fluid; a boost is applied to "
             "one evaluation of the forces.",
    .experiments = {&walls, &tensions, &kernels, &schemes},
    .formula = "\\Phi_t(T s) = T\\, \\Phi_t(s) \\quad \\text{for the solver } \\Phi, \\text{ a "
               "state } s \\text{ and each symmetry } T",
};
