#include "harness/duel.h"
#include "harness/tables.h"
#include "tests/shell.h"

TestSuite(timing, .init = enter_folder, .fini = leave_folder);

Test(median, the_interval_covers_the_true_median) {
    int covered = 0;
    for (int round = 0; round < 200; round++) {
        double samples[15];
        for (int n = 0; n < 15; n++)
            samples[n] = -log(uniform(1e-12, 1));
        pmv_estimate e = pmv_median(15, samples);
        covered += e.low < M_LN2 && M_LN2 < e.high;
    }
    cr_assert(covered >= 176 && covered <= 198, "%d of 200", covered);
}

Test(median, an_outlier_does_not_move_it_and_nan_spoils_it) {
    assert_near(pmv_median(5, (double[]){3, 1e9, 1, 2, 4}).value, 3, 0);
    cr_assert(isnan(pmv_median(3, (double[]){1, NAN, 2}).value));
    cr_assert(isnan(pmv_median(0, NULL).value));
    cr_assert(isnan(pmv_median(1, (double[]){1}).low));
}

/* Wilcoxon's exact chance for 12 pairs is 1/4096 if all are positive, and 19/4096 up to a rank sum
 * of 7. */
Test(signed_rank, is_never_bolder_than_the_exact_tail) {
    double differences[] = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12};
    double all = pmv_signed_rank_chance(12, differences);
    cr_assert(all >= 1. / 4096 && all < 0.002, "%g", all);
    differences[6] = -7;
    double most = pmv_signed_rank_chance(12, differences);
    cr_assert(most >= 19. / 4096 && most < 0.01, "%g", most);
    assert_near(pmv_signed_rank_chance(2, (double[]){0, 0}), 1, 0);
}

Test(timing, a_slower_build_fails_against_the_other) {
    const char *cases[][3] = {{"1.2", "--repeats 20", "fail"},
                              {"1.05", "--repeats 20", "pass"},
                              {"0.5", "--repeats 20", "pass"},
                              {"1.2", "--repeats 3", "error"}};
    assert_exits(0,
                 "printf '#!/bin/sh\\nPACE=1 exec faulty-suite \"$@\"' >other && chmod +x other");
    for (size_t n = 0; n < G_N_ELEMENTS(cases); n++) {
        assert_exits(!g_str_equal(cases[n][2], "pass"),
                     "PACE=%s faulty-suite bench pace --against ./other %s", cases[n][0],
                     cases[n][1]);
        cr_assert_str_eq(json_string_value(json_object_get(
                             json_array_get(results_in("pmv-out/results.json"), 0), "verdict")),
                         cases[n][2]);
    }
    assert_exits(1, "PACE=1 faulty-suite bench pace --against /bin/true");
    assert_exits(2, "faulty-suite bench pace --against ./absent");
}

Test(timing, rivals_take_turns_alone_and_the_warm_up_does_not_count) {
    assert_exits(0, "faulty-suite bench turns --repeats 3 --jobs 4 >/dev/null && cat turns");
    cr_assert_str_eq(printed, "[a][b][b][a][a][b]");
    const json_t *levels =
        json_object_get(json_array_get(results_in("pmv-out/results.json"), 0), "levels");
    pmv_estimate first = pmv_level_estimate(json_array_get(levels, 0));
    cr_assert(first.value == 3 && first.low == 0 && first.high == 4);
}

Test(timing, a_benchmark_gives_phases_and_memory) {
    assert_exits(0,
                 "pmv bench sph/dam-break:timing --set wall=symmetric --set work=2000 --repeats 2");
    assert_has(printed, "peak MiB");
    assert_exits(0, "awk -F, 'NR > 1 {printf \"%%d %%.0f %%d\\n\", $2, $8 + $9 + $10 + $11 + $12 + "
                    "$13, ($7 > 1)}' pmv-out/tables/times-*.csv");
    cr_assert_str_eq(printed, "800 100 1\n9800 100 1\n");
}

Test(timing, the_paper_has_its_counts_and_every_form) {
    assert_exits(0, "pmv paper paper/walls:circular paper/tension:surface --set share=0.01 --set "
                    "mode=as-published --repeats 1");
    assert_exits(0, "cd pmv-out && cut -d, -f2,3 tables/table-2.csv && ls tables figures/*.gif "
                    "figures/*.png && grep -c inconclusive tables/claims.csv");
    assert_has(printed, "1550,2\n3010,2\n5712,2\n");
    assert_has(printed, "droplet.tex");
    assert_has(printed, "\n20\n");
    const json_t *levels =
        json_object_get(json_array_get(results_in("pmv-out/results.json"), 0), "levels");
    cr_assert_eq(json_integer_value(json_object_get(json_array_get(levels, 2), "particles")), 5712);
}

Test(timing, a_study_of_any_name_gets_its_table) {
    assert_exits(0, "%s",
                 "cat >odd.c <<'END'\n#include <pmv_study.h>\n"
                 "static void once(pmv_trial *trial) { pmv_record(trial, \"time\", \"s\", 1); }\n"
                 "static const pmv_study odd = {\"my.<b>\", .experiments = {&(const "
                 "pmv_experiment){\"e\", .chaotic = \"\",\n"
                 "    .ladder = {\"h\", {1}}, .measure = once, .quantities = "
                 "PMV_QUANTITIES({\"time\", \"s\", .timed = true})}}};\n"
                 "PMV_STUDIES(&odd);\nEND\npmv bench 'my.*' --plugin odd.c --repeats 1");
    assert_has(printed, "my.<b>:e");
}
