#include "cases/sph/all_pairs.h"
#include "cases/sph/plain_fluid.h"
#include "core/math/least_squares.h"

#include <glib.h>
#include <gsl/gsl_randist.h>
#include <gsl/gsl_sort_double.h>

enum { COUNT = 250, TURNS = 36 };

static double widest_gap(const pmv_sph *sph, size_t i) {
    double angles[COUNT];
    size_t count = 0;
    for (size_t j = 0; j < sph->count; j++) {
        pmv_vec offset = pmv_sph_position(sph, j) - pmv_sph_position(sph, i);
        if (j != i && pmv_norm(offset) < sph->scene.support)
            angles[count++] = atan2(offset[1], offset[0]);
    }
    gsl_sort(angles, 1, count);
    double widest = count ? 2 * M_PI + angles[0] - angles[count - 1] : 2 * M_PI;
    for (size_t n = 1; n < count; n++)
        widest = fmax(widest, angles[n] - angles[n - 1]);
    return widest;
}

/* Over a square of 20 dx: anywhere, or on some of a lattice's sites. */
static void scatter(pmv_trial *trial, pmv_sph *sph) {
    int sites[400], chosen[COUNT];
    for (int n = 0; n < 400; n++)
        sites[n] = n;
    gsl_ran_choose(trial->random, chosen, COUNT, sites, 400, sizeof *sites);
    for (int n = 0; n < 2 * COUNT; n++) {
        int site = n % 2 ? chosen[n / 2] / 20 : chosen[n / 2] % 20;
        sph->x[n % 2][n / 2] =
            trial->h * (pmv_is(trial, "layout=sites") ? site : gsl_ran_flat(trial->random, 0, 20));
    }
}

static void find_gaps(pmv_trial *trial) {
    bool turning = pmv_is(trial, "search=turning");
    double wrong = 0;
    for (int round = 0; round < 20; round++) {
        pmv_sph_scene scene = plain_fluid(2, trial->h, 1.05 + 0.2 * round);
        pmv_sph *sph = pmv_sph_create(&scene, trial->particles = COUNT);
        scatter(trial, sph);
        pmv_sph_find_neighbours(sph, 0);
        pmv_surface surface =
            pmv_surface_find(sph, &sph->smoothing, turning ? TURNS : PMV_EXACT_SEARCH);
        for (size_t i = 0; i < COUNT; i++)
            wrong += surface.exposed[i]
                         ? widest_gap(sph, i) < M_PI_2 + 1e-12
                         : widest_gap(sph, i) > M_PI_2 + 1e-12 + turning * 2 * M_PI / TURNS;
        pmv_surface_release(&surface);
        pmv_sph_free(sph);
    }
    pmv_record(trial, "wrong", "count", wrong);
}

static const pmv_experiment gaps = {
    .name = "gaps",
    .about = "In random clouds and thinned lattices, a particle is at the surface if two "
             "neighbours that follow each "
             "other round it are over 90 degrees apart. Turning the quarter circle in steps may "
             "miss a gap that is up to one step wider.",
    .vary = PMV_VARY(PMV_EACH("search", "exact", "turning"), PMV_EACH("layout", "random", "sites")),
    .ladder = {"dx", .quick = {30, 0.1}},
    .measure = find_gaps,
    .quantities = PMV_QUANTITIES({"wrong", "count", .about = "Against the sorted angles."}),
    .expect = PMV_EXPECT({"wrong", .value = PMV_AT_MOST(0), .every_level = true}),
};

static bool has_empty_cone(const pmv_sph *sph, size_t i) {
    pmv_vec axes[7] = {{1}, {-1}, {0, 1}, {0, -1}, {0, 0, 1}, {0, 0, -1}};
    FOR_CONTACTS (c, sph, &sph->smoothing, i, sph->count)
        axes[6] -= c.gradient;
    unsigned filled = 0;
    FOR_CONTACTS (c, sph, &sph->smoothing, i, sph->count)
        for (int n = 0; n < 7; n++)
            filled |= (acos(pmv_dot(pmv_unit(axes[n]), c.offset) / c.r) < M_PI_4) << n;
    return filled != 0x7F;
}

static void find_cones(pmv_trial *trial) {
    pmv_sph_scene scene = plain_fluid(3, trial->h, 2.3);
    pmv_cloud cloud = box_cloud(3, 5 * trial->h, trial->h);
    pmv_cloud_jitter(&cloud, trial->h, trial->random);
    pmv_sph *sph = fluid_within(trial, &scene, NULL, &cloud);
    pmv_sph_find_neighbours(sph, 0.2 * scene.support);
    pmv_surface surface = pmv_surface_find(sph, &sph->smoothing, PMV_EXACT_SEARCH);
    double wrong = 0;
    for (size_t i = 0; i < sph->count; i++)
        wrong += surface.exposed[i] != has_empty_cone(sph, i);
    pmv_record(trial, "wrong", "count", wrong);
    pmv_surface_release(&surface);
    pmv_sph_free(sph);
}

static const pmv_experiment cones = {
    .name = "cones",
    .about = "In a random cloud in 3D, a particle is at the surface if a cone of 90 degrees is "
             "empty, about its normal or about an axis.",
    .ladder = {"dx", .quick = {30, 0.1}},
    .measure = find_cones,
    .quantities = PMV_QUANTITIES({"wrong", "count", .about = "Against the angles of all pairs."}),
    .expect = PMV_EXPECT({"wrong", .value = PMV_AT_MOST(0), .every_level = true}),
};

static void find_faces(pmv_trial *trial) {
    enum { SIDE = 9 };
    int thin = pmv_which(trial, "normal", PMV_NAMES("x", "y", "z")),
        layers = pmv_is(trial, "layers=1") ? 1 : 5;
    pmv_sph_scene scene = plain_fluid(3, trial->h, 2.6);
    pmv_sph *sph = pmv_sph_create(&scene, trial->particles = (size_t)SIDE * SIDE * layers);
    bool outermost[SIDE * SIDE * 5] = {false};
    for (size_t i = 0; i < sph->count; i++) {
        sph->m[i] = pmv_cube(3, trial->h);
        for (size_t d = 0, rest = i; d < 3; d++) {
            size_t length = (int)d == thin ? layers : SIDE, place = rest % length;
            sph->x[d][i] = (double)place * trial->h;
            outermost[i] |= place == 0 || place == length - 1;
            rest /= length;
        }
    }
    pmv_sph_find_neighbours(sph, 0);
    pmv_surface surface = pmv_surface_find(sph, &sph->smoothing, PMV_EXACT_SEARCH);
    double wrong = 0;
    for (size_t i = 0; i < sph->count; i++)
        wrong += surface.exposed[i] != outermost[sph->id[i]];
    pmv_record(trial, "wrong", "count", wrong);
    pmv_surface_release(&surface);
    pmv_sph_free(sph);
}

static const pmv_experiment slabs = {
    .name = "slabs",
    .about = "The surface of a slab is its outermost particles. In a single sheet the colour has "
             "no gradient to show the way out.",
    .vary = PMV_VARY(PMV_EACH("normal", "x", "y", "z"), PMV_EACH("layers", "1", "5")),
    .ladder = {"dx", .quick = {0.1}},
    .measure = find_faces,
    .quantities =
        PMV_QUANTITIES({"wrong", "count", .about = "Against their places in the lattice."}),
    .expect = PMV_EXPECT({"wrong", .value = PMV_AT_MOST(0)}),
};

/* The mean curvature of the large drop, if it is there, and of the small one. */
static void fit_drops(pmv_trial *trial, bool both, double mean[2]) {
    int dim = pmv_dim(trial);
    double dx = trial->h * (2 * dim - 3);
    pmv_cloud cloud = both ? pmv_cloud_ball(dim, 1, dx) : (pmv_cloud){.dim = dim},
              small = pmv_cloud_ball(dim, 0.5, dx);
    size_t large = cloud.count;
    for (pmv_point *p = small.points; p < small.points + small.count; p++)
        pmv_cloud_add(&cloud, (double[]){p->x[0] + 2, p->x[1], p->x[2]}, p->volume);
    pmv_sph_scene scene = plain_fluid(dim, dx, 3);
    pmv_sph *sph = pmv_fluid_of(&scene, &cloud);
    pmv_sph_find_neighbours(sph, 0);
    pmv_surface surface = pmv_surface_find(sph, &sph->smoothing, PMV_EXACT_SEARCH);
    pmv_choice fit = pmv_with_presets(&pmv_tension_fit.method);
    pmv_curvature job = {&surface, surface.exposed, fit.values,
                         g_new0(double, trial->particles = sph->count)};
    pmv_tension_fit.curvature(sph, &job);
    double sum[2] = {0}, count[2] = {0};
    for (size_t i = 0; i < sph->count; i++) {
        sum[sph->id[i] >= large] += surface.exposed[i] ? job.kappa[i] / (dim - 1) : 0;
        count[sph->id[i] >= large] += surface.exposed[i];
    }
    for (int n = 0; n < 2; n++)
        mean[n] = sum[n] / count[n];
    g_free(job.kappa);
    pmv_surface_release(&surface);
    pmv_sph_free(sph);
    pmv_cloud_release(&cloud);
    pmv_cloud_release(&small);
}

static void fit_two_drops(pmv_trial *trial) {
    double alone[2], together[2];
    fit_drops(trial, false, alone);
    fit_drops(trial, true, together);
    pmv_record(trial, "large", "mean", fabs(together[0] - 1));
    pmv_record(trial, "small", "mean", fabs(together[1] / 2 - 1));
    pmv_record(trial, "influence", "mean", fabs(together[1] / alone[1] - 1));
}

static const pmv_experiment two_drops = {
    .name = "two-drops",
    .about = "The fit must tell a drop of radius 1 from one of radius 1/2 within its reach.",
    .vary = PMV_VARY(PMV_EACH("dim", "2", "3")),
    .ladder = {"dx", .quick = {0.03}},
    .measure = fit_two_drops,
    .quantities =
        PMV_QUANTITIES({"large", "mean", .about = "The error of its mean curvature."},
                       {"small", "mean", .about = "The error of its mean curvature."},
                       {"influence", "mean", "Of the large drop on the small one's curvature.",
                        .round_off = 1e-10}),
    .expect =
        PMV_EXPECT({"large", .value = PMV_AT_MOST(0.02)}, {"small", .value = PMV_AT_MOST(0.04)},
                   {"influence", .value = PMV_AT_MOST(1e-10)}),
};

/* Outwards, on the outermost particle along x of a round drop, which is moved out by so much. */
static double pull_on_dent(pmv_trial *trial, double dx, double depth) {
    pmv_sph_scene scene = plain_fluid(pmv_dim(trial), dx, 3);
    scene.tension = pmv_with_presets(&pmv_tension_fit.method);
    pmv_cloud cloud = pmv_cloud_shells(scene.dim, 1, dx);
    size_t dented = 0;
    for (size_t n = 0; n < cloud.count; n++)
        dented = cloud.points[n].x[0] > cloud.points[dented].x[0] ? n : dented;
    pmv_vec out = pmv_unit(pmv_vec_of(cloud.points[dented].x));
    for (int d = 0; d < 3; d++)
        cloud.points[dented].x[d] += depth * out[d];
    pmv_sph *sph = pmv_fluid_of(&scene, &cloud);
    sph->sigma = 3;
    pmv_sph_find_neighbours(sph, 0);
    pmv_tension_fit.pull(sph);
    double pull = NAN;
    for (size_t i = 0; i < sph->count; i++)
        if (sph->id[i] == dented)
            pull = pmv_dot(pmv_vec_at(scene.dim, sph->acceleration, i), out) / sph->sigma;
    trial->particles = sph->count;
    pmv_sph_free(sph);
    pmv_cloud_release(&cloud);
    return pull;
}

static void dent(pmv_trial *trial) {
    double dx = trial->h * (2 * pmv_dim(trial) - 3), depth = 0.01 * dx;
    pmv_record(trial, "stiffness", "ratio",
               (pull_on_dent(trial, dx, -depth) - pull_on_dent(trial, dx, depth)) / (2 * depth) *
                   pmv_cube(3, dx));
}

static const pmv_experiment dents = {
    .name = "dents",
    .about =
        "One particle of a round drop is moved in and out. The fit draws it back, as if a dent "
        "of depth d had the curvature d/dx^2.",
    .vary = PMV_VARY(PMV_EACH("dim", "2", "3")),
    .ladder = {"dx", .quick = {0.03}},
    .measure = dent,
    .quantities =
        PMV_QUANTITIES({"stiffness", "ratio", "Over sigma V/dx^3.", .not_an_error = true}),
    .expect =
        PMV_EXPECT({"stiffness", NULL,
                    "the fit follows the particle a little, and its curvature answers a little",
                    .value = PMV_NEAR(1, 0.15)}),
};

static void integrate_attraction(pmv_trial *trial) {
    int dim = pmv_dim(trial), steps = (int)lround(0.7 / trial->h);
    pmv_sph_scene scene = plain_fluid(dim, 0.1, 7);
    pmv_sph *pair = pmv_sph_create(&scene, trial->particles = 2);
    pair->m[0] = pair->m[1] = 2;
    pair->sigma = 3;
    double sigma = 0, count = pow(0.1, -dim);
    for (int n = 0; n < steps; n++) {
        double r = (n + 0.5) * trial->h;
        pair->x[0][0] = pair->acceleration[0][0] = 0;
        pair->x[0][1] = r;
        pmv_sph_find_neighbours(pair, 0);
        pmv_tension_cosine.pull(pair);
        sigma += count * count * (dim == 2 ? 1. / 3 : M_PI / 8 * r) * r * r * r * pair->m[0] *
                 pair->acceleration[0][0] * trial->h;
    }
    pmv_record(trial, "sigma", "sum", fabs(sigma / pair->sigma - 1));
    pmv_sph_free(pair);
}

static const pmv_experiment attraction = {
    .name = "attraction",
    .about = "By Fowler and Guggenheim's formula, the tension of the cosine force is n^2/3 times "
             "its third moment in 2D, and pi n^2/8 times its fourth in 3D.",
    .vary = PMV_VARY(PMV_EACH("dim", "2", "3")),
    .ladder = {"dr", .quick = {1e-3}},
    .measure = integrate_attraction,
    .quantities =
        PMV_QUANTITIES({"sigma", "sum", .about = "Against the tension that it was given."}),
    .expect =
        PMV_EXPECT({"sigma", NULL, "its constants have five digits", .value = PMV_AT_MOST(5e-5)}),
};

/* One term is the mean of two others, but for this share of a term of its own. */
static bool fits(pmv_trial *trial, int terms, double share, double *error) {
    pmv_least_squares fit = {.terms = terms};
    for (int sample = 0; sample < 100; sample++) {
        double basis[PMV_MAX_TERMS], value = 0;
        for (int k = 0; k < terms; k++) {
            basis[k] = gsl_ran_flat(trial->random, -1, 1);
            basis[k] = k == 2 ? share * basis[k] + (basis[0] + basis[1]) / 2 : basis[k];
            value += (k + 1) * basis[k];
        }
        pmv_least_squares_add(&fit, basis, value, trial->h * gsl_ran_flat(trial->random, 0.5, 1));
    }
    double found[PMV_MAX_TERMS];
    bool solved = pmv_least_squares_solve(&fit, found);
    for (int k = 0; k < terms; k++)
        *error = pmv_worse(*error, fabs(found[k] - solved * (k + 1)));
    return solved;
}

static void fit_terms(pmv_trial *trial) {
    double wrong = 0, error = 0;
    for (int round = 0; round < 60; round++) {
        int terms = 3 + round % (PMV_MAX_TERMS - 2);
        wrong += !fits(trial, terms, 1e-4, &error);
        wrong += fits(trial, terms, 1e-7, &error);
    }
    pmv_record(trial, "wrong", "count", wrong);
    pmv_record(trial, "coefficients", "max", error);
}

static const pmv_experiment least_squares = {
    .name = "least-squares",
    .about = "The fit's solver is given terms that are dependent but for 1e-4, which it must "
             "solve, and but for 1e-7, which it must refuse. The level is the size of the weights.",
    .ladder = {"unit", .quick = {1e9, 1, 1e-9}},
    .measure = fit_terms,
    .quantities =
        PMV_QUANTITIES({"wrong", "count", .about = "Refusals, and their absence."},
                       {"coefficients", "max", "Against the exact ones, or zero if it refuses.",
                        .round_off = 1e-5}),
    .expect = PMV_EXPECT({"wrong", .value = PMV_AT_MOST(0), .every_level = true},
                         {"coefficients", NULL,
                          "the normal equations square the condition number, to 1e8",
                          .value = PMV_AT_MOST(1e-5), .every_level = true}),
};

const pmv_study sph_surface = {
    .name = "sph/surface",
    .about = "The parts of the tension methods: finding the surface, telling drops apart, and the "
             "strength of a pair force.",
    .experiments = {&gaps, &cones, &slabs, &two_drops, &dents, &attraction, &least_squares},
    .formula = "\\kappa = \\frac{d-1}{R}, \\quad \\sigma_\\text{2D} = \\frac{n^2}{3} \\int_0^H f "
               "r^3\\, dr, \\quad \\sigma_\\text{3D} = \\frac{\\pi n^2}{8} \\int_0^H f r^4\\, dr",
};
