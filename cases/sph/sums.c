#include "cases/sph/all_pairs.h"
#include "cases/sph/plain_fluid.h"
#include "core/sph/scheme.h"

#include <glib.h>

static const double NU = 0.03, ALPHA = 0.1, DELTA = 0.1;

static double pressure_of(const pmv_sph *sph, size_t i) {
    return sph->scene.rho0 * pow(sph->scene.c0, 2) * (pow(sph->rho[i] / sph->scene.rho0, 7) - 1) /
           7;
}

static void pressure_gradient(const pmv_sph *sph, size_t i, pmv_vec *gradient) {
    pmv_matrix moment = {.at[2][2] = sph->scene.dim == 2};
    pmv_vec sum = {0};
    FOR_CONTACTS (c, sph, &sph->smoothing, i, sph->count) {
        sum += (pressure_of(sph, c.j) - pressure_of(sph, i)) * c.gradient;
        for (int n = 0; n < 9; n++)
            moment.at[n / 3][n % 3] += c.offset[n / 3] * c.gradient[n % 3];
    }
    double image[3];
    pmv_matrix_apply(pmv_matrix_inverse(moment), PMV_COORDINATES(sum), image);
    *gradient = pmv_vec_of(image);
}

typedef struct {
    pmv_norms acceleration, rate;
    size_t pairs;
    double miscounted;
} errors;

/* `slopes` are the pressure's gradients, or NULL without diffusion. */
static void compare_particle(const pmv_sph *sph, size_t i, bool morris, const pmv_vec *slopes,
                             errors *e) {
    const pmv_sph_scene *scene = &sph->scene;
    double h = scene->support / 2, rate = 0;
    pmv_vec force = {0};
    FOR_CONTACTS (c, sph, &sph->smoothing, i, sph->count) {
        e->pairs++;
        pmv_vec u = pmv_sph_velocity(sph, c.j) - pmv_sph_velocity(sph, i);
        force -= (pressure_of(sph, i) + pressure_of(sph, c.j)) * c.gradient;
        if (morris)
            force += 2 * scene->rho0 * NU * c.weight * u;
        else
            force += scene->rho0 * (ALPHA * h * scene->c0 + 2 * (scene->dim + 2) * NU) *
                     pmv_dot(u, c.offset) / (c.r * c.r + 0.01 * h * h) * c.gradient;
        rate -= sph->rho[i] * pmv_dot(u, c.gradient);
        if (slopes)
            rate += 2 * DELTA * h / scene->c0 * c.weight *
                    (pressure_of(sph, c.j) - pressure_of(sph, i) -
                     pmv_dot(slopes[i] + slopes[c.j], c.offset) / 2);
    }
    pmv_vec found = sph->rho[i] * pmv_vec_at(scene->dim, sph->acceleration, i);
    pmv_norms_add(&e->acceleration, 1, pmv_norm(found - force), pmv_norm(force));
    pmv_norms_add(&e->rate, 1, sph->density_rate[i] - rate, rate);
}

static void compare_all(const pmv_trial *trial, pmv_sph *sph, errors *e) {
    pmv_scheme_of(sph)->accelerate(sph);
    pmv_scheme_of(sph)->compress(sph);
    pmv_vec *slopes = pmv_is(trial, "terms=diffused") ? g_new0(pmv_vec, sph->count) : NULL;
    for (size_t i = 0; i < sph->count && slopes; i++)
        pressure_gradient(sph, i, &slopes[i]);
    e->pairs = 0;
    for (size_t i = 0; i < sph->count; i++)
        compare_particle(sph, i, pmv_is(trial, "terms=morris"), slopes, e);
    e->miscounted += fabs((double)pmv_count_pairs(sph) - (double)e->pairs);
    g_free(slopes);
}

static pmv_sph *stirred_fluid(pmv_trial *trial) {
    int dim = pmv_dim(trial);
    double dx = dim == 2 ? trial->h : 2 / ceil(0.9 / trial->h);
    pmv_sph_scene scene = plain_fluid(dim, dx, pmv_is(trial, "rows=long") ? 10.3 : 2.3);
    scene.rho0 = 3;
    scene.nu = NU;
    scene.kernel = (const pmv_kernel *)pmv_pick(trial, "kernel").method;
    scene.scheme = with_value(with_value(scene.scheme, "alpha", ALPHA), "delta", DELTA);
    scene.scheme = with_value(scene.scheme, "viscosity", pmv_is(trial, "terms=morris"));
    scene.scheme = with_value(scene.scheme, "density", pmv_is(trial, "terms=diffused"));
    pmv_cloud cloud = box_cloud(dim, 1, dx);
    pmv_cloud_jitter(&cloud, 0.2 * dx, trial->random);
    if (pmv_is(trial, "space=periodic"))
        scene.period = pmv_box_about_origin(dim, 1);
    else
        for (int n = 0; n < 3; n++)
            pmv_cloud_add(&cloud, (double[]){-1e3 + n * dx, 1e3, 0}, cloud.points->volume);
    pmv_sph *sph = fluid_within(trial, &scene, NULL, &cloud);
    stir(sph, 1, trial->random);
    for (size_t i = 0; i < sph->count; i++)
        sph->v[0][i] += 2 * sin(M_PI * sph->x[1][i]);
    return sph;
}

static void measure(pmv_trial *trial) {
    pmv_sph *sph = stirred_fluid(trial);
    errors e = {0};
    for (int look = 0; look < 4; look++)
        if (pmv_survived(trial, pmv_sph_advance(sph, 0.01 * sph->scene.lattice.spacing, 5L * look)))
            compare_all(trial, sph, &e);
    pmv_record(trial, "acceleration", "l2", pmv_l2(&e.acceleration));
    pmv_record(trial, "density-rate", "l2", pmv_l2(&e.rate));
    pmv_record(trial, "pairs", "count", e.miscounted);
    pmv_record(trial, "searches", "ratio", (double)sph->searches / (double)sph->steps);
    pmv_sph_free(sph);
}

static const pmv_quantity DIFFERENCES[] = {
    {"acceleration", "l2", .about = "Against the sum over all pairs.", .round_off = 1e-11},
    {"density-rate", "l2", .about = "Against the sum over all pairs.", .round_off = 1e-11},
    {"pairs", "count", .about = "By which the lists differ from the pairs within H."},
    {"searches", "ratio", "For each step.", .not_an_error = true},
    {0},
};

#define SAME_SUMS                                                                                  \
    "acceleration|density-rate|pairs", NULL, "they are the same sums",                             \
        .value = PMV_AT_MOST(1e-10), .any_parameters = true

static const pmv_experiment all_pairs = {
    .name = "all-pairs",
    .about = "A disordered fluid is sheared, and compared four times as its lists age. In open "
             "space three particles lie a thousand widths away.",
    .vary = PMV_VARY({"kernel", .admits = pmv_kernel_is_finite},
                     PMV_EACH("terms", "artificial", "morris", "diffused"),
                     PMV_EACH("space", "open", "periodic"), PMV_EACH("dim", "2", "3")),
    .quick = PMV_NAMES("kernel=wendland terms!=diffused", "kernel=wendland space=periodic",
                       "terms=artificial space=open dim=2"),
    .full = PMV_NAMES("terms!=diffused", "space=periodic"),
    .ladder = {"dx", .quick = {1. / 8}},
    .measure = measure,
    .quantities = DIFFERENCES,
    .expect = PMV_EXPECT({SAME_SUMS},
                         {"searches", NULL,
                          "a step moves particles by about H/70, and the skin is at least H/20",
                          .value = PMV_BETWEEN(0.05, 0.5)}),
};

static const pmv_experiment long_rows = {
    .name = "long-rows",
    .about = "The same with H = 10.3 dx, where the neighbours of a particle take several batches.",
    .vary = PMV_VARY(PMV_EACH("kernel", "wendland", "cubic"), PMV_EACH("rows", "long"),
                     PMV_EACH("dim", "2")),
    .ladder = {"dx", .quick = {1. / 10}},
    .measure = measure,
    .quantities = DIFFERENCES,
    .expect = PMV_EXPECT({SAME_SUMS}),
};

/* The drag's constant makes it a Laplacian: the second moment of c (H - r) is 2 dim. */
static void compare_mueller(pmv_trial *trial) {
    int dim = pmv_dim(trial);
    pmv_sph_scene scene = plain_fluid(dim, trial->h, 2.3);
    scene.rho0 = 3;
    scene.nu = NU;
    scene.scheme = with_value(pmv_with_presets(&pmv_scheme_mueller.method), "alpha", 0);
    pmv_cloud cloud = box_cloud(dim, 4 * trial->h, trial->h);
    pmv_cloud_jitter(&cloud, 0.2 * trial->h, trial->random);
    pmv_sph *sph = fluid_within(trial, &scene, NULL, &cloud);
    stir(sph, 1, trial->random);
    pmv_survived(trial, pmv_sph_advance(sph, 0.01 * trial->h, 0));
    double H = scene.support,
           drag = 2 * dim * (dim + 2) * (dim + 3) / (pmv_full_angle(dim) * pow(H, dim + 3));
    pmv_smoothing spiky = pmv_smoothing_of(&pmv_kernel_spiky, dim, H);
    pmv_norms norms = {0};
    for (size_t i = 0; i < sph->count; i++) {
        pmv_vec force = {0};
        FOR_CONTACTS (c, sph, &spiky, i, sph->count)
            force +=
                scene.rho0 * NU * drag * (H - c.r) * c.volume *
                    (pmv_sph_velocity(sph, c.j) - pmv_sph_velocity(sph, i)) -
                (fmax(0, pressure_of(sph, i)) + fmax(0, pressure_of(sph, c.j))) / 2 * c.gradient;
        pmv_norms_add(&norms, 1,
                      pmv_norm(sph->rho[i] * pmv_vec_at(dim, sph->acceleration, i) - force),
                      pmv_norm(force));
    }
    pmv_record(trial, "acceleration", "l2", pmv_l2(&norms));
    pmv_sph_free(sph);
}

static const pmv_experiment mueller = {
    .name = "mueller",
    .about = "The forces of mueller in a stirred, jittered block.",
    .vary = PMV_VARY(PMV_EACH("dim", "2", "3")),
    .ladder = {"dx", .quick = {0.1}},
    .measure = compare_mueller,
    .quantities =
        PMV_QUANTITIES({"acceleration", "l2", .about = "Against the sum over all pairs."}),
    .expect = PMV_EXPECT({"acceleration", .value = PMV_AT_MOST(1e-12)}),
};

/* The floor is at y = -1. A mirror image closes at twice the fluid's speed. */
static void compare_impact(pmv_trial *trial) {
    double dx = trial->h, error = 0, size = 0;
    pmv_sph_scene scene = plain_fluid(2, dx, 2.6);
    scene.wall = pmv_pick(trial, "wall");
    pmv_cloud cloud = box_cloud(2, 1, dx);
    pmv_sph *sph = fluid_within(trial, &scene, box_walls(2, 1), &cloud);
    for (size_t i = 0; i < sph->count; i++)
        pmv_vec_put(2, sph->v, i, (pmv_vec){0.3, -0.7});
    pmv_survived(trial, pmv_sph_advance(sph, 0.01 * dx, 0));
    for (size_t i = 0; i < sph->count; i++) {
        if (fabs(sph->x[0][i]) > 0.4 || sph->x[1][i] > 0)
            continue;
        double rate = 0;
        for (int row = 0; row < 3; row++)
            for (int column = -3; column <= 3; column++) {
                double below = sph->x[1][i] + 1 + (row + 0.5) * dx, r = hypot(column * dx, below);
                rate -= 2 * 0.7 * dx * dx * below / r *
                        pmv_smooth_at(&sph->smoothing, pmv_splat(r)).first[0];
            }
        error = pmv_worse(error, fabs(sph->density_rate[i] - rate));
        size = pmv_worse(size, rate);
    }
    pmv_record(trial, "density-rate", "max", error / size);
    pmv_sph_free(sph);
}

static const pmv_experiment impact = {
    .name = "impact",
    .about =
        "A lattice hits a floor of ghosts obliquely, and is compressed as by its mirror image.",
    .vary = PMV_VARY(PMV_EACH("wall", "static-ghost", "dynamic-ghost")),
    .ladder = {"dx", .quick = {0.1}},
    .measure = compare_impact,
    .quantities = PMV_QUANTITIES(
        {"density-rate", "max", .about = "Against the sum over the image, over its largest."}),
    .expect = PMV_EXPECT({"density-rate", .value = PMV_AT_MOST(1e-12)}),
};

/* The power of the viscosity in a stirred block, which is all the force that it has. */
static double viscous_power(pmv_trial *trial, const pmv_scheme *scheme, double alpha, double nu) {
    pmv_sph_scene scene = plain_fluid(pmv_dim(trial), trial->h, 2.6);
    scene.nu = nu;
    scene.scheme = with_value(pmv_with_presets(&scheme->method), "alpha", alpha);
    if (scheme == &pmv_scheme_corrected)
        scene.scheme = with_value(scene.scheme, "shifting", 0);
    pmv_cloud cloud = box_cloud(scene.dim, 3 * trial->h, trial->h);
    pmv_sph *sph = fluid_within(trial, &scene, NULL, &cloud);
    gsl_rng *alike = gsl_rng_clone(trial->random);
    stir(sph, 1, alike);
    for (size_t i = 0; i < sph->count; i++)
        sph->m[i] *= 0.9; /* so that a summed density gives no pressure */
    pmv_survived(trial, pmv_sph_advance(sph, 0.01 * trial->h, 0));
    double power = 0;
    for (size_t i = 0; i < sph->count; i++)
        power += pmv_dot(pmv_sph_velocity(sph, i), pmv_vec_at(scene.dim, sph->acceleration, i));
    gsl_rng_free(alike);
    pmv_sph_free(sph);
    return power;
}

static void compare_viscosities(pmv_trial *trial) {
    double alpha = 0.3, nu = alpha * 1.3 * trial->h * 10 / (2 * (pmv_dim(trial) + 2));
    const pmv_scheme *scheme = (const pmv_scheme *)pmv_pick(trial, "scheme").method,
                     *other = scheme == &pmv_scheme_corrected ? &pmv_scheme_wcsph : scheme;
    pmv_record(
        trial, "power", "sum",
        fabs(viscous_power(trial, scheme, alpha, 0) / viscous_power(trial, other, 0, nu) - 1));
}

static const pmv_experiment viscosities = {
    .name = "alpha",
    .about = "In every scheme, alpha amounts to nu = alpha h c0 / (2 (dim + 2)). The corrected one "
             "is held against wcsph, and the others against themselves.",
    .vary =
        PMV_VARY(PMV_EACH("scheme", "wcsph", "corrected", "mueller"), PMV_EACH("dim", "2", "3")),
    .ladder = {"dx", .quick = {0.3}},
    .measure = compare_viscosities,
    .quantities = PMV_QUANTITIES(
        {"power", "sum",
         .about = "The relative difference in what the two take from a stirred block."}),
    .expect = PMV_EXPECT({"power", .value = PMV_AT_MOST(1e-12)}),
};

enum { STEPS = 24 };

static pmv_sph *fall_in_calls(pmv_trial *trial, int calls, double dt) {
    pmv_sph_scene scene = plain_fluid(2, trial->h, 2.6);
    scene.scheme = pmv_is(trial, "form=summed") ? with_value(scene.scheme, "density", 2)
                                                : with_value(scene.scheme, "passes", 1);
    scene.gravity = (pmv_vec){1, -3};
    scene.ramp = STEPS * dt;
    pmv_cloud cloud = box_cloud(2, 4 * trial->h, trial->h);
    pmv_sph *sph = fluid_within(trial, &scene, NULL, &cloud);
    gsl_rng *alike = gsl_rng_clone(trial->random);
    stir(sph, 1, alike);
    gsl_rng_free(alike);
    for (int call = 0; call < calls; call++)
        pmv_survived(trial, pmv_sph_advance(sph, dt, STEPS / calls));
    return sph;
}

static void join_steps(pmv_trial *trial) {
    double dt = 0.03 * trial->h, error = 0;
    pmv_sph *joined = fall_in_calls(trial, 1, dt), *apart = fall_in_calls(trial, STEPS, dt);
    for (size_t i = 0; i < joined->count; i++)
        for (size_t j = 0; j < apart->count; j++)
            if (joined->id[i] == apart->id[j])
                error = pmv_worse(
                    error, pmv_norm(pmv_sph_position(joined, i) - pmv_sph_position(apart, j)));
    pmv_record(trial, "place", "max", error / trial->h);
    pmv_record(trial, "time", "last", fabs(joined->time / (STEPS * dt) - 1));
    pmv_sph_free(joined);
    pmv_sph_free(apart);
}

static const pmv_experiment joined_steps = {
    .name = "joined",
    .about = "With one pass, the drifts of two steps share a sweep. A stirred block under a rising "
             "gravity takes 24 steps in one call, and in 24.",
    .vary = PMV_VARY(PMV_EACH("form", "summed", "one-pass")),
    .ladder = {"dx", .quick = {0.1}},
    .measure = join_steps,
    .quantities = PMV_QUANTITIES({"place", "max", .about = "Their difference, over dx."},
                                 {"time", "last", .about = "Against 24 dt."}),
    .expect = PMV_EXPECT({"place|time", .value = PMV_AT_MOST(1e-12)}),
};

const pmv_study sph_sums = {
    .name = "sph/sums",
    .about = "The fast pair loop gives what the equations give, written out over all "
             "pairs. Artificial viscosity means the same in every scheme.",
    .citation = "Monaghan 1994, Simulating free surface flows with SPH; Morris, Fox and Zhu 1997; "
                "Antuono, Colagrossi, Marrone and Molteni 2010",
    .experiments = {&all_pairs, &long_rows, &mueller, &impact, &viscosities, &joined_steps},
    .formula = "\\dot\\rho_i = -\\rho_i \\sum_j V_j\\, (\\mathbf{v}_j - \\mathbf{v}_i) \\cdot "
               "\\nabla_i W_{ij} + \\text{diffusion}\n"
               "\\rho_i \\dot{\\mathbf{v}}_i = -\\sum_j V_j\\, (p_i + p_j)\\, \\nabla_i W_{ij} + "
               "\\text{viscosity}",
};
