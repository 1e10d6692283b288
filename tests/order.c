#include "harness/outside/richardson.h"
#include "reports/document.h"
#include "tests/shell.h"

TestSuite(order, .init = enter_folder, .fini = leave_folder);

/* NASA's tutorial on grid convergence, and Celik et al. 2008. */
Test(order, published_examples) {
    pmv_richardson r = pmv_extrapolate((double[]){4, 2, 1}, (double[]){0.96178, 0.96854, 0.97050});
    assert_near(r.order, 1.786170, 1e-6);
    assert_near(r.extrapolated, 0.971300, 1e-6);
    assert_near(r.gci, 0.001031, 1e-6);
    assert_exits(0, "printf 'cells,length\\n18000,6.063\\n8000,5.972\\n4500,5.863\\n' > t && pmv "
                    "order t --dim 2");
    const json_t *found =
        json_object_get(json_array_get(results_in("pmv-out/results.json"), 0), "richardson");
    assert_near(pmv_number_at(found, "order"), 1.533969, 1e-6);
    assert_near(pmv_number_at(found, "extrapolated"), 6.168496, 1e-6);
    assert_near(pmv_number_at(found, "gci"), 0.021750, 1e-6);
}

Test(order, any_power_is_found_and_a_negative_one_diverges) {
    for (int round = 0; round < 500; round++) {
        double p = uniform(0.2, 5) * (round % 2 ? 1 : -1), limit = uniform(-2, 2),
               size = uniform(0.1, 1), h[3] = {1}, value[3];
        for (int l = 0; l < 3; l++) {
            h[l] = l ? h[l - 1] / uniform(1.1, 4) : 1;
            value[l] = limit + size * pow(h[l], p);
        }
        pmv_richardson r = pmv_extrapolate(h, value);
        cr_assert_eq(r.behaviour, p > 0 ? PMV_MONOTONIC : PMV_DIVERGENT);
        cr_assert(p > 0 ? fabs(r.order - p) + fabs(r.extrapolated - limit) < 1e-7
                        : isnan(r.order) && isnan(r.extrapolated));
    }
}

Test(order, behaviours) {
    const char *cases[][3] = {
        {"err", "16 4 1 .25", "monotonic\n"},    {"err", "16 4 1 .95", "hit a floor"},
        {"err", "16 4 1 4", "divergent"},        {"err", "1 2 4 8", "divergent"},
        {"err", "16 12 6 1.5", "not yet"},       {"err", "16 1 2 .1", "oscillatory"},
        {"err", "16 -4 1 -.25", "oscillatory"},  {"err", "1 1 1 1", "divergent"},
        {"drag", "1 2 1.5 1.75", "oscillatory"}, {"drag", "1 2 0 4", "divergent"},
        {"drag", "1 2 3 4", "divergent"},        {"drag", "1 2 2.5 2.5", "hit a floor"},
        {"drag", "0 8 12 13", "not yet"},        {"err", "16 0 1 .25", "oscillatory"},
        {"err", "0 0 0 0", "hit a floor"}};
    for (size_t n = 0; n < G_N_ELEMENTS(cases); n++) {
        assert_exits(
            0,
            "(echo n,%s; n=4; for v in %s; do echo $n,$v; n=$((2 * n)); done) > t && pmv order t",
            cases[n][0], cases[n][1]);
        assert_has(printed, cases[n][2]);
        const json_t *result = json_array_get(results_in("pmv-out/results.json"), 0);
        if (*cases[n][2] == 'd') {
            cr_assert(!(pmv_number_at(json_object_get(result, "order"), "value") > 0));
            cr_assert(isnan(pmv_number_at(json_object_get(result, "richardson"), "extrapolated")));
        }
        if (strchr("dh", *cases[n][2]))
            assert_exits(1, "pmv order t --expect-order 0.5");
    }
}

Test(order, an_error_that_grows_from_zero_meets_no_order) {
    assert_exits(1, "printf 'n,err\\n4,0\\n8,16\\n16,4\\n32,1' >t && pmv order t --expect-order 1");
    assert_has(printed, "divergent");
    assert_exits(
        1, "printf 'n,err\\n2,16\\n4,0\\n8,4\\n16,1\\n32,.25' >t && pmv order t --expect-order 1");
    assert_has(printed, "grows from round-off");
}

Test(order, tables_as_people_keep_them) {
    assert_exits(0, "pmv order $PMV_SOURCE/tests/samples/others/table.csv --expect-order 2.05 "
                    "--max-error 0.003 && ls pmv-out/figures/*.svg");
    assert_has(printed, "Passed: 2 pass");
    assert_exits(1, "pmv order $PMV_SOURCE/tests/samples/others/table.csv --expect-order 2.2");
    assert_exits(1, "printf 'h,l2\\n4,16\\n2,nan\\n1,1\\n' > t && pmv order t");
    const char *cases[][3] = {
        {"dx,dt,err\\n4,2,16\\n2,1,4\\n1,.4,1", "--spacing", "--spacing dt"},
        {"h,max\\n4,16\\n2,4\\n1,1", "--error max or --value max", "--error max"},
        {"particles,err\\n4,16\\n16,4\\n64,1", "--dim", "--dim 2"},
        {"size,err\\n4,16\\n2,4\\n1,1", "--spacing", "--spacing size"},
        {"h,err\\n4,16\\n4,4\\n1,1", "the spacing of line", NULL},
        {"h,err\\n4,16\\n2,\\n1,1", "t:3: err is ''", NULL},
        {"h,err\\n4,16\\n0,4\\n1,1", "t:3: h is '0'", NULL},
        {"n;err\\n500;16\\n1.000;4\\n2.000;1", "t:3: the count", NULL}};
    for (size_t n = 0; n < G_N_ELEMENTS(cases); n++) {
        assert_exits(2, "printf '%s' > t && pmv order t", cases[n][0]);
        assert_has(messages, cases[n][1]);
        if (cases[n][2])
            assert_exits(0, "pmv order t %s --expect-order 1.5", cases[n][2]);
    }
}

Test(order, fractions_and_percentages_in_every_row) {
    assert_exits(0, "printf 'h,RMSE\\n1/10,4%%%%\\n1/20,1%%%%\\n1/40,0.25%%%%\\n' >t.csv && pmv "
                    "order t.csv --expect-order 2 --max-error 0.0026");
    assert_has(printed, "2.00");
}
