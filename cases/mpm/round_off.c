#include "cases/mpm/strained_body.h"

#include <float.h>

/* Errors are planted at this size, where they can be measured, and scaled down to the last digit.
 */
static const double PLANTED = 1e-8;

static double either_sign(const pmv_trial *trial) {
    return gsl_rng_uniform(trial->random) < 0.5 ? -PLANTED : PLANTED;
}

static void disturb(const pmv_trial *trial, pmv_system *s) {
    for (int i = 0; i < s->mpm->scene.dim; i++) {
        for (size_t n = 0; n < s->count; n++)
            s->y[n][i] *= 1 + either_sign(trial);
        for (size_t p = 0; p < s->mpm->count; p++)
            (s->mpm->scene.mesh.vertices ? s->mpm->x[i] : s->mpm->F[i][i])[p] *=
                1 + either_sign(trial);
    }
}

static void measure(pmv_trial *trial) {
    g_auto(strained_body) body = {0};
    make_strained_body(trial, 0.05, 0, &body);
    pmv_mpm *mpm = body.mpm;
    mpm->scene.bodies->substance.young *= trial->h;
    mpm->scene.mesh.substance.young *= trial->h;
    for (size_t n = 0; n < mpm->scene.mesh.spring_count; n++)
        body.springs[n].stiffness *= trial->h;
    for (size_t p = 0; p < mpm->count; p++) {
        mpm->m[p] *= trial->h;
        mpm->v[0][p] = pmv_is(trial, "regime=stiff") ? 0 : 0.1;
    }
    pmv_system s;
    if (!open_system(trial, &body,
                     pmv_is(trial, "regime=slack")   ? 1e-5
                     : pmv_is(trial, "regime=stiff") ? 0.1
                                                     : 300,
                     &s))
        return;
    for (size_t n = 0; n < s.count; n++)
        s.y[n] = (pmv_vec){s.root_mass[n] * mpm->v[0][0]};
    pmv_system_residual(&s, s.y);
    memcpy(s.trial, s.residual, s.count * sizeof *s.trial);
    disturb(trial, &s);
    pmv_system_residual(&s, s.y);
    pmv_add_scaled(s.count, s.trial, -1, s.residual, s.trial);
    pmv_record(trial, "floor", "ratio",
               s.round_off / (pmv_length(s.count, s.trial) * DBL_EPSILON / PLANTED));
    pmv_system_release(&s);
}

static const pmv_experiment residual = {
    .name = "floor",
    .about = "A strained block takes a step that is short and slow, ordinary and from rest, or so "
             "long that it crosses many cells. The level is the unit of mass.",
    .vary = PMV_VARY(PMV_EACH("regime", "slack", "stiff", "far"),
                     PMV_EACH("body", "points", "springs", "simplices"), DIMENSIONS),
    .ladder = {"unit", .quick = {1e12, 1, 1e-12}},
    .measure = measure,
    .quantities = PMV_QUANTITIES({"floor", "ratio",
                                  "What the solver takes for noise, over the change that the last "
                                  "digits of y, and of F or the vertices, make.",
                                  .not_an_error = true}),
    .expect = PMV_EXPECT({"floor", "body=points",
                          "below 1 a solve might never end, and above 100 it would lose two digits",
                          .value = PMV_BETWEEN(1, 100), .every_level = true},
                         {"floor", "body!=points",
                          "the errors of a mesh's edges largely cancel on the grid, which the "
                          "floor does not count on",
                          .value = PMV_BETWEEN(1, 1000), .every_level = true}),
};

enum { UNKNOWNS = 4 };

static void multiply(void *eigenvalues, const pmv_vec *x, pmv_vec *image) {
    for (int n = 0; n < UNKNOWNS; n++)
        image[n] = ((const pmv_vec *)eigenvalues)[n] * x[n];
}

/* One eigenvalue is so slightly negative that the exact solution leads uphill. */
static void descend(pmv_trial *trial) {
    double uphill = 0;
    for (int round = 0; round < 50; round++) {
        pmv_vec eigenvalues[UNKNOWNS], b[UNKNOWNS], x[UNKNOWNS];
        for (int n = 0; n < UNKNOWNS; n++) {
            random_vector(trial, 3, 0.5, &eigenvalues[n]);
            eigenvalues[n] = trial->h * (eigenvalues[n] + 1);
            b[n] = (pmv_vec){1, 1, 1};
        }
        eigenvalues[0][0] = -trial->h * gsl_ran_flat(trial->random, 0.001, 0.04);
        bool solved =
            pmv_minres(&(pmv_operator){UNKNOWNS, multiply, eigenvalues}, b, 1e-12, true, x);
        uphill += !(solved && pmv_inner(UNKNOWNS, x, b) > 0);
    }
    pmv_record(trial, "uphill", "count", uphill);
}

static const pmv_experiment downhill = {
    .name = "downhill",
    .about = "The optimiser's direction must descend, however slight the Hessian's negative "
             "curvature is. The level is the size of its eigenvalues.",
    .ladder = {"unit", .quick = {1e6, 1, 1e-6}},
    .measure = descend,
    .quantities = PMV_QUANTITIES({"uphill", "count", .about = "Directions that do not, of 50."}),
    .expect = PMV_EXPECT({"uphill", .value = PMV_AT_MOST(0), .every_level = true}),
};

const pmv_study mpm_round_off = {
    .name = "mpm/round-off",
    .about = "An implicit solve stops where its residual is noise, or its direction would climb, "
             "in any units.",
    .experiments = {&residual, &downhill},
    .formula = "\\text{noise} = |\\mathbf{r}((1 \\pm \\epsilon)\\, \\mathbf{y}, (1 \\pm \\epsilon) "
               "F) - \\mathbf{r}(\\mathbf{y}, F)|",
};
