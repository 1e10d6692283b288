#include "harness/judge.h"
#include "harness/duties.h"
#include "tests/support.h"

#define ERRORS(...) (const double[]){__VA_ARGS__}, sizeof((double[]){__VA_ARGS__}) / sizeof(double)

static const pmv_quantity ERROR = {.name = "error", .norm = "max"};
static const pmv_expectation SECOND_ORDER = {"error", .order = PMV_WITHIN(2, 0.1),
                                             .value = PMV_AT_MOST(0.1)};
static const pmv_expectation AT_LEAST_FIRST = {"error", .order = PMV_AT_LEAST(0.9),
                                               .value = PMV_AT_MOST(0.1)};
static const pmv_expectation SMALL = {"error", .value = PMV_AT_MOST(0.1)};
static const pmv_expectation LIMIT = {"error", .value = PMV_NEAR(0.2, 0.1), .known_limit = true};
static const pmv_expectation UNSTABLE = {"error", .unstable = true};

/* At h = 1, 1/2, 1/4, ... */
static pmv_evidence evidence_of(const double *errors, size_t levels) {
    pmv_evidence evidence = {.quantity = &ERROR, .refines = "h", .levels = levels};
    for (size_t l = 0; l < levels; l++) {
        evidence.h[l] = ldexp(1, -(int)l);
        evidence.value[l] = errors[l];
    }
    return evidence;
}

static pmv_verdict verdict_on(pmv_evidence evidence, const pmv_expectation *expectation) {
    g_autoptr(GPtrArray) list = g_ptr_array_new();
    if (expectation)
        g_ptr_array_add(list, (void *)expectation);
    pmv_judgement judgement = pmv_judge(&evidence, list);
    cr_assert(judgement.reason->len > 0 || !pmv_is_bad(judgement.verdict));
    pmv_judgement_release(&judgement);
    return judgement.verdict;
}

static pmv_verdict verdict(const pmv_expectation *expectation, const double *errors,
                           size_t levels) {
    return verdict_on(evidence_of(errors, levels), expectation);
}

Test(order, random_power_laws_are_recovered) {
    for (int round = 0; round < 200; round++) {
        double order = uniform(-2, 4), h[6] = {uniform(0.5, 2)}, error[6];
        size_t levels = 3 + round % 4;
        for (size_t l = 0; l < levels; l++) {
            h[l] = l ? h[l - 1] / uniform(1.2, 3) : h[0];
            error[l] = 3 * pow(h[l], order);
        }
        pmv_order fit = pmv_fit_order(levels, h, error, 1e-15);
        cr_assert(fit.fitted);
        assert_near(fit.value, order, 1e-12);
        assert_near(fit.high - fit.low, 0, 1e-6);
    }
}

/* For y = 0, 2, 5 at x = 0, 1, 2 the slope is 5/2 with variance 1/12, and t is 12.7062 for one
 * degree of freedom. */
Test(order, the_interval_is_students) {
    pmv_order fit =
        pmv_fit_order(3, (double[]){exp(2), exp(1), 1}, (double[]){exp(5), exp(2), 1}, 0);
    assert_near(fit.value, 2.5, 1e-12);
    assert_near(fit.high - fit.value, 12.7062 / sqrt(12), 1e-4);
    assert_near(fit.finest_pair, 2, 1e-12);
}

Test(judge, the_right_order_passes) {
    cr_assert_eq(verdict(&SECOND_ORDER, ERRORS(0.16, 0.04, 0.01)), PMV_PASS);
    cr_assert_eq(verdict(&SECOND_ORDER, ERRORS(0.1, 5, 0.64, 0.16, 0.04, 0.01)), PMV_PASS);
    cr_assert_eq(verdict(&SECOND_ORDER, ERRORS(16e-11, 4e-11, 1e-11, 1e-13)), PMV_PASS);
}

Test(judge, a_wrong_order_fails_either_way) {
    cr_assert_eq(verdict(&SECOND_ORDER, ERRORS(0.04, 0.02, 0.01)), PMV_FAIL);
    cr_assert_eq(verdict(&SECOND_ORDER, ERRORS(0.64, 0.08, 0.01)), PMV_FAIL);
    cr_assert_eq(verdict(&SECOND_ORDER, ERRORS(0.001, 0.004, 0.016)), PMV_FAIL);
}

Test(judge, a_good_fit_is_not_enough) {
    cr_assert_eq(verdict(&AT_LEAST_FIRST, ERRORS(1, 0.1, 0.01, 0.009)), PMV_FAIL, "stalls");
    cr_assert_eq(verdict(&AT_LEAST_FIRST, ERRORS(1, 0.01, 0.02, 0.001)), PMV_FAIL, "oscillates");
    cr_assert_eq(verdict(&SECOND_ORDER, ERRORS(16, 4, 1)), PMV_FAIL, "too large");
}

Test(judge, too_few_levels_fail) {
    cr_assert_eq(verdict(&SECOND_ORDER, ERRORS(0.04, 0.01)), PMV_FAIL);
    cr_assert_eq(verdict(&AT_LEAST_FIRST, ERRORS(0.04, 0.01, 0, 0)), PMV_FAIL);
    cr_assert_eq(verdict(&SMALL, NULL, 0), PMV_ERROR);
}

Test(judge, round_off_is_exact_and_has_no_order) {
    cr_assert_eq(verdict(&AT_LEAST_FIRST, ERRORS(1e-16, 0, 3e-16)), PMV_PASS);
    cr_assert_eq(verdict(&SECOND_ORDER, ERRORS(0, 0, 0)), PMV_FAIL);
}

Test(judge, no_expectation_lets_a_broken_value_through) {
    const pmv_expectation *kinds[] = {&SECOND_ORDER, &AT_LEAST_FIRST, &SMALL,
                                      &LIMIT,        &UNSTABLE,       NULL};
    const double broken[] = {NAN, INFINITY, -INFINITY, -0.01};
    for (size_t n = 0; n < G_N_ELEMENTS(kinds) * 4 * 3; n++) {
        pmv_evidence evidence = evidence_of(ERRORS(0.16, 0.04, 0.01));
        evidence.value[n % 3] = broken[n / 3 % 4];
        cr_assert_eq(verdict_on(evidence, kinds[n / 12]), PMV_ERROR);
    }
}

Test(judge, a_known_limit_fails_on_either_side) {
    cr_assert_eq(verdict(&LIMIT, ERRORS(0.2)), PMV_KNOWN_LIMIT);
    cr_assert_eq(verdict(&LIMIT, ERRORS(0.1)), PMV_FAIL);
    cr_assert_eq(verdict(&LIMIT, ERRORS(0.3)), PMV_FAIL);
}

Test(judge, only_a_detected_blow_up_is_a_known_limit) {
    pmv_evidence evidence = evidence_of(ERRORS(0.1, NAN));
    evidence.trouble[1] = "it stopped";
    cr_assert_eq(verdict_on(evidence, &UNSTABLE), PMV_ERROR);
    evidence.blew_up[1] = true;
    cr_assert_eq(verdict_on(evidence, &UNSTABLE), PMV_KNOWN_LIMIT);
    cr_assert_eq(verdict_on(evidence, &SMALL), PMV_ERROR);
    cr_assert_eq(verdict(&UNSTABLE, ERRORS(0.1, 0.1)), PMV_FAIL);
}

Test(judge, an_expectation_that_cannot_fail_is_an_error) {
    const pmv_expectation unbounded = {"error", .order = PMV_AT_LEAST(1)};
    const pmv_expectation open = {"error", .value = PMV_AT_LEAST(0.1), .known_limit = true};
    cr_assert_eq(verdict(&unbounded, ERRORS(16, 4, 1)), PMV_ERROR);
    cr_assert_eq(verdict(&open, ERRORS(1)), PMV_ERROR);
}

Test(judge, other_parameters_are_only_measured) {
    pmv_evidence evidence = evidence_of(ERRORS(5));
    evidence.changed = "k=3";
    pmv_expectation always = SMALL;
    always.any_parameters = true;
    cr_assert_eq(verdict_on(evidence, &SMALL), PMV_MEASURED);
    cr_assert_eq(verdict_on(evidence, &always), PMV_FAIL);
    cr_assert_eq(verdict(NULL, ERRORS(5)), PMV_MEASURED);
}

/* A claim about nothing would be passed over in silence. */
Test(judge, every_claim_of_a_built_in_method_has_a_subject) {
    const pmv_study *const studies[] = {&sph_conformance, &sph_wall_density, NULL};
    const pmv_suite suite = {studies, .methods = pmv_builtin_methods};
    for (const pmv_method *const *method = pmv_builtin_methods; *method; method++) {
        g_autoptr(GError) error = NULL;
        cr_assert(pmv_check_claims(&suite, *method, &error), "%s", error ? error->message : "");
    }
}
