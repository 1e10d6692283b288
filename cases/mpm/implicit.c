#include "analytic/solids/chain.h"
#include "cases/conservation.h"
#include "cases/mpm/strained_body.h"

#include <gsl/gsl_linalg.h>

#define SCHEMES PMV_EVERY("integrator"), PMV_EACH("share", "0", "0.25", "0.5", "1")
#define BACKWARD_EULER PMV_EACH("integrator", "newton", "optimiser")

/* `share` is beta, which the other integrators have by nature. */
static bool has_share(const pmv_trial *variant) {
    return pmv_is(variant, "integrator=semi-implicit") ||
           pmv_is(variant, pmv_is(variant, "integrator=explicit") ? "share=0" : "share=1");
}

static void take_share(pmv_trial *trial) {
    json_object_set(trial->settings, "beta", json_object_get(trial->variant, "share"));
}

static void ring(pmv_trial *trial) {
    take_share(trial);
    follow_plainly(trial);
}

#define DAMPED(share, beta)                                                                        \
    {                                                                                              \
        "displacement", "share=" share, "each step damps a mode by beta (w dt)^2/2",               \
            .order = PMV_WITHIN(1, 0.1),                                                           \
            .value = PMV_NEAR((beta)*0.2 * M_PI * M_PI / M_SQRT2, 0.05), .power = 1                \
    }

static const pmv_experiment orders = {
    .name = "order",
    .about = "The bar of mpm/bar, with dt = 0.4 h. The variant's share is beta.",
    .problem = &pmv_problem_bar,
    .vary = PMV_VARY(SCHEMES, PMV_EACH("transfer", "apic", "flip"), DIMENSIONS),
    .admits = has_share,
    .quick = PMV_NAMES("dim=2"),
    .ladder = {"h", .quick = {1. / 64, 1. / 96, 1. / 144},
               .full = {1. / 64, 1. / 96, 1. / 144, 1. / 216}},
    .measure = ring,
    .quantities = PMV_QUANTITIES(DISPLACEMENT(.where = NULL)),
    .expect = PMV_EXPECT({"displacement", "share=0", "the explicit leapfrog", OF_ORDER(2, 3.3)},
                         DAMPED("0.25", 0.25), DAMPED("0.5", 0.5), DAMPED("1", 1)),
};

/* Two masses on a spring, for which w dt is the level. With z = (w dt)^2 and q = 1/(1 + beta z), a
 * step has the determinant q and the trace 1 + (1 - z) q. */
static bool start_pair(pmv_trial *trial, double phase, pmv_solid_run *run) {
    take_share(trial);
    json_object_update_new(trial->settings, json_pack("{sfsisf}", "dx", 0.5, "mode", 1, "amplitude",
                                                      1e-4 / (1 + phase)));
    if (!pmv_trial_starts_solid(trial, 0, run))
        return false;
    run->step = phase / pmv_chain_frequency(&run->solid);
    return true;
}

static double extension(const pmv_solid_run *run) {
    pmv_vec u[2];
    for (size_t p = 0; p < 2; p++)
        pmv_displacement_of(run, p, &u[run->mpm->id[p]]);
    return (u[0] - u[1])[0];
}

static void amplify(pmv_trial *trial) {
    g_auto(pmv_solid_run) run = {0};
    if (!start_pair(trial, trial->h, &run))
        return;
    double z = trial->h * trial->h, q = 1 / (1 + pmv_number(trial, "beta") * z), x[4], size = 0;
    for (int n = 0; n < 4 && pmv_survived(trial, pmv_mpm_advance(run.mpm, run.step, n > 0)); n++) {
        x[n] = extension(&run);
        size += fabs(x[n]);
        if (n == 3)
            pmv_record(trial, "recurrence", "max",
                       (fabs(x[1] - (1 - z * q) * x[0]) +
                        fabs(x[2] - (1 + (1 - z) * q) * x[1] + q * x[0]) +
                        fabs(x[3] - (1 + (1 - z) * q) * x[2] + q * x[1])) /
                           size);
    }
}

static const pmv_experiment amplification = {
    .name = "amplification",
    .about = "Two masses on a spring have one mode. With z = (w dt)^2, a step's matrix must have "
             "the determinant 1/(1 + beta z) and the trace 1 + (1 - z)/(1 + beta z).",
    .problem = &pmv_problem_chain,
    .vary = PMV_VARY(SCHEMES, DIMENSIONS),
    .admits = has_share,
    .ladder = {"w dt", .quick = {3, 1, 0.1}},
    .measure = amplify,
    .quantities = PMV_QUANTITIES(
        {"recurrence", "max", "Three steps from rest against that matrix.", .round_off = 1e-8}),
    .expect = PMV_EXPECT({"recurrence", NULL, "the solves' tolerance", EXACTLY(1e-7)}),
};

static bool is_stable(pmv_trial *trial, double z) {
    g_auto(pmv_solid_run) run = {0};
    if (!start_pair(trial, sqrt(z), &run))
        return false;
    double first = fabs(extension(&run));
    return !pmv_mpm_advance(run.mpm, run.step, lround(1 / trial->h)).cause &&
           fabs(extension(&run)) < 100 * first;
}

static void find_limit(pmv_trial *trial) {
    double stable = 1, unstable = 1e4;
    if (is_stable(trial, unstable))
        stable = unstable;
    while (unstable > 1.001 * stable) {
        double z = sqrt(stable * unstable);
        *(is_stable(trial, z) ? &stable : &unstable) = z;
    }
    pmv_record(trial, "limit", "z", stable);
}

static const pmv_experiment stability = {
    .name = "stability",
    .about = "The largest z = (w dt)^2, up to 10000, at which that mode does not grow a "
             "hundredfold in n steps, by bisection.",
    .problem = &pmv_problem_chain,
    .vary = PMV_VARY(SCHEMES),
    .admits = has_share,
    .ladder = {"1/n", .quick = {1. / 2000}},
    .measure = find_limit,
    .quantities = PMV_QUANTITIES(
        {"limit", "z", "It is stable while (1 - 2 beta) z < 4.", .not_an_error = true}),
    .expect =
        PMV_EXPECT({"limit", "share=0", .value = PMV_NEAR(4, 0.005)},
                   {"limit", "share=0.25", .value = PMV_NEAR(8, 0.005)},
                   {"limit", "share=0.5|1", "there is no limit", .value = PMV_NEAR(1e4, 1e-9)}),
};

/* The largest C in r' = C r^2, with both over the first, while r' is clear of the tolerance. */
static double quadratic_constant(const pmv_history *history) {
    const double *r = history->residual;
    double constant = 0;
    for (int n = 1; n < history->count && r[n] > 1e-11 * r[0]; n++)
        constant = pmv_worse(constant, r[n] * r[0] / (r[n - 1] * r[n - 1]));
    return constant;
}

static void record_history(pmv_trial *trial, const pmv_history *history) {
    double rise = 0;
    for (int n = 0; n < history->count; n++) {
        pmv_trace(trial, n, history->residual[n] / history->residual[0]);
        rise = pmv_worse(rise, history->objective[n] - history->objective[n - (n > 0)]);
    }
    pmv_record(trial, "residual", "last",
               history->residual[history->count - 1] / history->residual[0]);
    pmv_record(trial, "iterations", "count", history->count - 1);
    pmv_record(trial, "quadratic", "max", quadratic_constant(history));
    pmv_record(trial, "rise", "max", rise / history->objective[0]);
}

static void relax(pmv_trial *trial) {
    g_auto(strained_body) body = {0};
    make_strained_body(trial, 0.06, 0.05, &body);
    if (pmv_survived(trial, pmv_mpm_advance(body.mpm, trial->h, 1)))
        record_history(trial, &body.mpm->history);
}

static const pmv_experiment newton = {
    .name = "newton",
    .about = "One step of a block whose particles each have their own F, at up to 5 times the "
             "explicit step, to a tolerance of 1e-12.",
    .presets = "tolerance=1e-12",
    .vary = PMV_VARY(BACKWARD_EULER, PMV_EVERY("material"), DIMENSIONS),
    .ladder = {"dt", .quick = {1, 0.4}},
    .measure = relax,
    .quantities = PMV_QUANTITIES(
        {"residual", "last", "Over the first.", .round_off = 1e-10},
        {"iterations", "count", "Of Newton's method.", .not_an_error = true},
        {"quadratic", "max", "The largest C in r' = C r^2, for residuals over the first.",
         .not_an_error = true},
        {"rise", "max", "The most that the objective rose in an iteration, over its first value.",
         .where = "integrator=optimiser"}),
    .expect = PMV_EXPECT({"residual", EXACTLY(1e-10)},
                         {"iterations", .value = PMV_BETWEEN(3, 8), .every_level = true},
                         {"quadratic", NULL, "at a steady rate instead, C would pass 1e5",
                          .value = PMV_BETWEEN(1e-3, 100), .every_level = true},
                         {"rise", EXACTLY(1e-12)}),
    .curves = {"iteration", "residual, over the first", "integrator=newton", .log_y = true},
};

static void crush(pmv_trial *trial) {
    g_auto(strained_body) body = {0};
    make_strained_body(trial, 0.3, 0, &body);
    pmv_mpm *mpm = body.mpm;
    for (size_t p = 0; p < mpm->count && pmv_is(trial, "trouble=crushed"); p++) {
        mpm->C[0][0][p] = -1.5 / trial->h;
        mpm->v[0][p] = mpm->C[0][0][p] * mpm->x[0][p];
    }
    if (pmv_survived(trial, pmv_mpm_advance(mpm, trial->h, 1)))
        record_history(trial, &mpm->history);
}

/* Newton's method may or may not find its way out of a tangle. */
static bool is_foreseeable(const pmv_trial *variant) {
    return !pmv_is(variant, "integrator=newton trouble=tangled");
}

static const pmv_experiment crushing = {
    .name = "trouble",
    .about =
        "A neo-Hookean block is squeezed so fast that coasting for one step would turn it inside "
        "out; or its particles are strained so unevenly that Newton's full steps overshoot.",
    .presets = "tolerance=1e-10",
    .vary = PMV_VARY(BACKWARD_EULER, PMV_EACH("trouble", "crushed", "tangled"), DIMENSIONS),
    .admits = is_foreseeable,
    .ladder = {"dt", .quick = {8, 2}},
    .measure = crush,
    .quantities = PMV_QUANTITIES(
        {"residual", "last", "Over the first.", .round_off = 1e-10},
        {"rise", "max",
         .about = "The most that the objective rose in an iteration, over its first value."}),
    .expect = PMV_EXPECT(
        {"residual", "integrator=optimiser", EXACTLY(1e-9)},
        {"rise", "integrator=optimiser", EXACTLY(1e-12)},
        {"residual|rise", "integrator=newton", "its first guess is inverted", .unstable = true}),
};

/* Column c of H is its action on a unit vector. */
static void solve_densely(pmv_system *s, pmv_vec *solution) {
    size_t dim = s->mpm->scene.dim, size = dim * s->count;
    gsl_matrix *H = gsl_matrix_alloc(size, size);
    gsl_vector *x = gsl_vector_alloc(size);
    gsl_permutation *pivots = gsl_permutation_alloc(size);
    for (size_t c = 0; c < size; c++) {
        solution[c / dim][c % dim] = 1;
        pmv_system_hessian(s, solution, s->trial);
        solution[c / dim][c % dim] = 0;
        for (size_t r = 0; r < size; r++)
            gsl_matrix_set(H, r, c, s->trial[r / dim][r % dim]);
        gsl_vector_set(x, c, -s->residual[c / dim][c % dim]);
    }
    gsl_linalg_LU_decomp(H, pivots, &(int){0});
    gsl_linalg_LU_svx(H, pivots, x);
    for (size_t c = 0; c < size; c++)
        solution[c / dim][c % dim] = gsl_vector_get(x, c);
    gsl_matrix_free(H);
    gsl_vector_free(x);
    gsl_permutation_free(pivots);
}

static void compare_solves(pmv_trial *trial) {
    g_auto(strained_body) body = {0};
    make_strained_body(trial, 0.2, 0.1, &body);
    for (size_t p = 0; p < body.mpm->count && pmv_is(trial, "state=buckling"); p++)
        body.mpm->F[0][0][p] -= 0.5;
    pmv_system s;
    if (!open_system(trial, &body, trial->h, &s))
        return;
    pmv_system_is_solved(&s, pmv_system_residual(&s, s.step), 1e-12);
    pmv_vec *dense = g_new0(pmv_vec, s.count);
    solve_densely(&s, dense);
    pmv_survived(trial, pmv_system_newton_step(&s, PMV_EXACT));
    pmv_add_scaled(s.count, s.step, -1, dense, s.step);
    pmv_record(trial, "solution", "l2", pmv_length(s.count, s.step) / pmv_length(s.count, dense));
    g_free(dense);
    pmv_system_release(&s);
}

static const pmv_experiment minres = {
    .name = "minres",
    .about = "Newton's step by matrix-free MINRES, against GSL's LU factors of the whole matrix. "
             "Halving F along one axis makes that indefinite.",
    .presets = "material=fixed-corotated",
    .vary = PMV_VARY(PMV_EACH("state", "strained", "buckling"), DIMENSIONS),
    .ladder = {"dt", .quick = {5, 0.5}},
    .measure = compare_solves,
    .quantities = PMV_QUANTITIES({"solution", "l2", "The relative difference.", .round_off = 1e-9}),
    .expect = PMV_EXPECT(
        {"solution", NULL, "a residual of 1e-12, times the condition number", EXACTLY(1e-8)}),
};

static bool is_implicit(const pmv_method *integrator) {
    return ((const pmv_integrator *)integrator)->solve;
}

static void spin(pmv_trial *trial) {
    spin_strained_body(trial, 0.01, lround(10 / trial->h));
}

static const pmv_experiment momentum = {
    .name = "momentum",
    .about = "A free block drifts and turns through one radian under APIC, at w = 0.1.",
    .vary = PMV_VARY({"integrator", .admits = is_implicit}, DIMENSIONS),
    .ladder = {"dt", .quick = {1, 0.5, 0.25}},
    .measure = spin,
    .quantities = PMV_QUANTITIES(CONSERVED_QUANTITIES),
    .expect = PMV_EXPECT({"momentum|mass|centre", TO_ROUND_OFF},
                         {"angular-momentum", "integrator=newton|optimiser",
                          "the forces of a step's end act on the arms of its start, which loses (w "
                          "dt)^2 of the 4/7 that C does not hold",
                          .order = PMV_WITHIN(1, 0.1), .value = PMV_NEAR(0.4 / 7, 0.1), .power = 1,
                          .known_limit = true},
                         {"angular-momentum", "integrator=semi-implicit",
                          "its linear forces miss the strain (w dt)^2/2 that each turn makes",
                          .value = PMV_BETWEEN(0.01, 0.05), .known_limit = true}),
};

/* The level is the step, in explicit steps. */
static void load_slowly(pmv_trial *trial) {
    const double h = 1. / 32;
    json_object_set_new(
        trial->settings, "step",
        json_real(0.4 * h * trial->h / (pmv_is(trial, "stride=explicit") ? 100 : 1)));
    g_auto(pmv_solid_run) run = {0};
    if (!pmv_trial_starts_solid(trial, h, &run) || !follow_exact_motion(trial, &run, 0))
        return;
    pmv_record(trial, "cost", "sweeps", (double)run.mpm->sweeps);
    pmv_trace(trial, (double)run.mpm->sweeps, pmv_recorded(trial, "displacement", "l2"));
}

static bool has_stride(const pmv_trial *variant) {
    return pmv_is(variant, "stride=long") || pmv_is(variant, "integrator=explicit");
}

static const pmv_experiment stiff = {
    .name = "stiff",
    .about = "The column of mpm/column on 32 cells, loaded over 20 periods. A long stride is up to "
             "100 explicit steps of 0.4 h/c; the explicit stride is a hundredth of it. Cost is "
             "counted in sweeps over the particles, which is the same on every machine.",
    .problem = &pmv_problem_column,
    .presets = "periods=20 g=1e-3",
    .vary = PMV_VARY(PMV_EVERY("integrator"), PMV_EACH("stride", "long", "explicit")),
    .admits = has_stride,
    .ladder = {"explicit steps", .quick = {100, 50, 25}, .full = {100, 50, 25, 12.5}},
    .measure = load_slowly,
    .quantities = PMV_QUANTITIES(
        DISPLACEMENT(.where = NULL),
        {"cost", "sweeps",
         "One in an explicit step; one for each residual and each action of the Hessian.",
         .not_an_error = true}),
    .expect = PMV_EXPECT({"displacement|cost", "integrator=explicit stride=long",
                          "the step is far beyond its limit", .unstable = true},
                         {"displacement", "integrator!=explicit",
                          "the column's inertia, which is all that the step can get wrong, moves "
                          "it by (W/w)^2/(2 pi) = 4e-4",
                          EXACTLY(4e-4)},
                         {"displacement", "stride=explicit", EXACTLY(4e-4)}),
    .curves = {"cost, in sweeps", "error of the displacement", .every_level = true, .log_x = true,
               .log_y = true},
};

const pmv_study mpm_implicit = {
    .name = "mpm/implicit",
    .about = "The semi-implicit, Newton and optimising integrators: their orders, their stability, "
             "their solves and their cost.",
    .citation = PMV_COURSE,
    .experiments = {&orders, &amplification, &stability, &newton, &crushing, &minres, &momentum,
                    &stiff},
    .formula = "\\det A = \\frac{1}{1 + \\beta z}, \\quad \\operatorname{tr} A = 1 + \\frac{1 - "
               "z}{1 + \\beta z}, \\quad z = (\\omega \\Delta t)^2 \\quad \\text{for the matrix } "
               "A \\text{ of a step}",
};
