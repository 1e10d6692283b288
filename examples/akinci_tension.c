/* a_i = -gamma sum K (m_j C(r) (x_i - x_j)/r + smoothing (n_i - n_j)), with K = 2 rho0/(rho_i +
 * rho_j) and n = H sum V grad W. The paper leaves gamma to the user. Here it gives the cohesion
 * the tension sigma; the normals' term adds more, which pmv then shows as an error. */
#include <pmv.h>

#include <stdlib.h>

enum { SMOOTHING };

/* The shape of C, in q = r/H. It repels below q = 0.27. */
PMV_INLINE pmv_lanes cohesion(pmv_lanes q) {
    pmv_lanes t = q * pmv_positive(1 - q), cube = t * t * t;
    return pmv_select(q > 0.5, cube, 2 * cube - 1. / 64);
}

/* A pair force f(r) gives a flat surface of n particles to the volume the tension n^2/3 times its
 * third moment in 2D, and pi n^2/8 times its fourth in 3D. Returns f over the shape, and over m_i
 * m_j. */
static double strength(const pmv_sph *sph) {
    enum { PACKETS = 512 / PMV_LANES };
    const pmv_sph_scene *scene = &sph->scene;
    pmv_lanes moment = {0};
    for (int n = 0; n < PACKETS; n++) {
        pmv_lanes q = (PMV_LANE_NUMBERS + 0.5 + n * PMV_LANES) / (double)(PACKETS * PMV_LANES);
        moment += cohesion(q) * q * q * q * (scene->dim == 2 ? pmv_splat(1. / 3) : PMV_PI / 8 * q);
    }
    return sph->sigma * PACKETS * PMV_LANES /
           (pmv_sum(moment) * scene->rho0 * scene->rho0 * pow(scene->support, scene->dim + 2));
}

typedef struct {
    double strength;
    pmv_vec *normal;
    double *pressure;
} job;

static void find_normal(const pmv_sph *sph, const pmv_pairs *pairs, void *context) {
    ((job *)context)->normal[pairs->i] = sph->scene.support * pmv_colour_gradient(sph, pairs);
}

PMV_INLINE pmv_lanes weights_of(const pmv_sph *sph, const pmv_pairs *pairs, size_t p) {
    pmv_lanes K = 2 * sph->scene.rho0 / (sph->rho[pairs->i] + pmv_at_j(sph->rho, pairs, p));
    return pmv_where(pmv_is_fluid(sph, pairs, p) & (pairs->r[p] > 0) &
                         (pairs->r[p] < sph->scene.support),
                     K * pmv_at_j(sph->m, pairs, p));
}

/* The normals' term is given the neighbour's mass too, so that both terms have one unit. */
static void pull_particle(const pmv_sph *sph, const pmv_pairs *pairs, void *context) {
    const job *j = context;
    pmv_vec sum = {0};
    for (size_t p = 0; p < pairs->packets; p++) {
        pmv_lanes weight = weights_of(sph, pairs, p),
                  size = weight * cohesion(pairs->r[p] / sph->scene.support) / pairs->r[p];
        for (int l = 0; l < PMV_LANES; l++) {
            pmv_pair pair = pmv_pair_at(pairs, p * PMV_LANES + l);
            if (weight[l] != 0)
                sum += size[l] * pair.offset - sph->scene.tension.values[SMOOTHING] / 64 *
                                                   weight[l] *
                                                   (j->normal[pairs->i] - j->normal[pair.j]);
        }
    }
    for (int d = 0; d < sph->scene.dim; d++)
        sph->acceleration[d][pairs->i] += j->strength * sum[d];
}

static void pull(pmv_sph *sph) {
    job j = {strength(sph), .normal = pmv_allocate(sph->count, sizeof(pmv_vec))};
    pmv_for_pairs(sph, &sph->smoothing, NULL, find_normal, &j);
    pmv_for_pairs(sph, &sph->smoothing, NULL, pull_particle, &j);
    free(j.normal);
}

/* Cohesion acts in the bulk too, where it takes sum f r / (2 dim V) from the pressure. */
static void add_virial(const pmv_sph *sph, const pmv_pairs *pairs, void *context) {
    const job *j = context;
    pmv_lanes sum = {0};
    for (size_t p = 0; p < pairs->packets; p++)
        sum += weights_of(sph, pairs, p) * cohesion(pairs->r[p] / sph->scene.support) * pairs->r[p];
    j->pressure[pairs->i] -= j->strength * sph->rho[pairs->i] * pmv_sum(sum) / (2 * sph->scene.dim);
}

static void virial(const pmv_sph *sph, double *pressure) {
    pmv_for_pairs(sph, &sph->smoothing, NULL, add_virial,
                  &(job){strength(sph), .pressure = pressure});
}

/* Cohesion is stiffer than a capillary wave. */
static double step_limit(const pmv_sph *sph) {
    return pmv_capillary_step(sph) / 4;
}

static const pmv_tension tension = {
    .method = {.kind = "tension",
               .name = "akinci-tension",
               .about = "Cohesion between particles, and a force that evens out their normals.",
               .citation = "Akinci, Akinci and Teschner 2013, Versatile surface tension and "
                           "adhesion for SPH fluids",
               .parameters =
                   {[SMOOTHING] = {"smoothing",
                                   "the weight of the normals' term, over the peak of the cohesion",
                                   0.01, 0, 1}},
               .claims = {PMV_KEEPS_MOMENTUM}},
    .pull = pull,
    .step_limit = step_limit,
    .virial = virial,
};

PMV_METHODS(&tension.method);
