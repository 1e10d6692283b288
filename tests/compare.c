#include "tests/shell.h"

TestSuite(compare, .init = enter_folder, .fini = leave_folder);

static const char OLD[] =
    "{\"format\":1,\"tier\":\"quick\",\"provenance\":{\"seed\":1},\"results\":[\n"
    "{\"study\":\"a|b\",\"variant\":{\"k\":\"v\"},\"parameters\":{\"g\":9},\"quantity\":\"e\","
    "\"round_off\":1e-13,"
    "\"verdict\":\"pass\",\"order\":{\"value\":2},\"levels\":[{\"h\":2,\"value\":0.4},{\"h\":1,"
    "\"value\":0.1}]},\n"
    "{\"study\":\"tiny\",\"variant\":{},\"quantity\":\"e\",\"verdict\":\"measured\",\"levels\":[{"
    "\"h\":1,\"value\":1e-16}]},\n"
    "{\"study\":\"wild\",\"variant\":{},\"quantity\":\"e\",\"chaotic\":true,\"verdict\":\"known-"
    "limit\",\"levels\":[{\"h\":1,\"value\":7}]}\n"
    "]}\n";

/* `edit` is for sed, and makes the new run of the old one. */
static int compare(const char *old, const char *edit, const char *options) {
    g_autofree char *path = test_path("old.json"), *quoted = g_shell_quote(edit);
    cr_assert(g_file_set_contents(path, OLD, -1, NULL));
    return shell("pmv baseline old.json base.json >/dev/null && sed %s old.json >new.json && pmv "
                 "compare %s new.json %s",
                 quoted, old, options);
}

Test(compare, tells_regressions_from_other_changes) {
    const struct {
        const char *edit, *options;
        int status;
        const char *words;
    } cases[] = {
        {"", "", 0, "Passed"},
        {"s/0.1}/0.104}/; s/1e-16/9e-11/; s/:7}/:70}/", "", 0, "Passed"},
        {"s/0.1}/0.106}/", "", 1, "the error went from 0.1 to 0.106"},
        {"s/0.1}/0.106}/", "--tolerance 0.1", 0, "Passed"},
        {"s/0.4}/0.5}/", "", 1, "the error went from 0.4 to 0.5"},
        {"s/1e-16/2e-10/", "", 1, "to 2e-10"},
        {"s/1e-16/2e-10/", "--floor 1e-9", 0, "Passed"},
        {"s/0.1}/null}/", "", 1, "has vanished"},
        {"s/,{\"h\":1,\"value\":0.1}//", "", 1, "has vanished"},
        {"/tiny/d", "", 1, "it has vanished"},
        {"s/\"value\":2}/\"value\":1.85}/", "", 1, "the order fell from 2.00 to 1.85"},
        {"s/\"value\":2}/\"value\":1.85}/", "--order-tolerance 0.2", 0, "Passed"},
        {"s/{\"value\":2}/null/", "", 1, "now there is none"},
        {"s/\"pass\"/\"measured\"/", "", 1, "from pass to measured"},
        {"s/\"chaotic\":true,//; s/:7}/:70}/", "", 0, "Passed"},
        {"s/known-limit/error/", "", 1, "the verdict is error"},
        {"s/0.1}/0.05}/", "", 0, "Improvements: 1"},
        {"/tiny/{p;s/tiny/other/}", "", 0, "New results: 1"},
        {"/tiny/{p;s/tiny/other/;s/measured/fail/}", "", 1, "the verdict is fail"},
    };
    for (size_t n = 0; n < 2 * G_N_ELEMENTS(cases); n++) {
        cr_assert_eq(
            compare(n % 2 ? "base.json" : "old.json", cases[n / 2].edit, cases[n / 2].options),
            cases[n / 2].status, "%s: %s%s", cases[n / 2].edit, printed, messages);
        assert_has(printed, cases[n / 2].words);
    }
}

Test(compare, refuses_unlike_and_incomplete_runs) {
    const char *cases[][2] = {{"s/quick/full/", "tier"},
                              {"s/\"seed\":1/\"seed\":2/", "seed"},
                              {"s/\"g\":9/\"g\":8/", "g differs"},
                              {"s/\"tier\"/\"complete\":false,&/", "incomplete"},
                              {"s/\"study\":\"/&x/", "no result in common"},
                              {"s/\"format\":1/\"format\":2/", "format 2"}};
    for (size_t n = 0; n < G_N_ELEMENTS(cases); n++) {
        cr_assert_eq(compare("old.json", cases[n][0], ""), 2, "%s: %s", cases[n][0], printed);
        assert_has(messages, cases[n][1]);
    }
    assert_exits(2, "pmv compare old.json base.json");
}

Test(compare, frames_of_other_times_are_unlike_but_the_order_of_studies_is_nothing) {
    assert_exits(0, "pmv init taylor-green --set dx=0.1 >i.csv && for t in 1 1.001 0.5; do pmv "
                    "exact taylor-green i.csv --time $t >f.csv && pmv check taylor-green f.csv "
                    "--out $t || exit; done");
    assert_exits(0, "pmv baseline 1 b.json && pmv compare b.json 1.001");
    assert_exits(2, "pmv compare b.json 0.5");
    assert_has(messages, "time differs");
    assert_exits(0, "pmv run mpm/snow 'mpm/part*' --out a && pmv run 'mpm/part*' mpm/snow --out b "
                    "&& pmv compare a b");
    assert_exits(2, "pmv run mpm/snow --out c && pmv compare a c");
}

Test(compare, writes_markdown_junit_and_a_figure) {
    cr_assert_eq(compare("old.json", "s/0.1}/0.2}/", ""), 1);
    assert_exits(0, "cd pmv-compare && cat summary.md junit.xml figures/*.svg");
    for (const char *const *part = PMV_NAMES("there are regressions", "a\\|b", "<failure", "<svg");
         *part; part++)
        assert_has(printed, *part);
}

Test(compare, a_baseline_comes_only_from_a_good_run_and_replaces_nothing_else) {
    assert_exits(0, "faulty-suite run faults --set fault=none --out good && echo mine >notes");
    assert_exits(1, "faulty-suite run faults --set fault=order --out bad");
    assert_exits(2, "pmv baseline bad b.json");
    assert_exits(2, "pmv baseline good notes");
    assert_exits(0, "test ! -e b.json && grep mine notes && pmv baseline good b.json && pmv "
                    "compare b.json good");
    assert_exits(2, "pmv compare b.json good --out good");
}

Test(compare, a_damaged_baseline_is_refused) {
    cr_assert_eq(compare("base.json", "s/0.1}/0.2}/", ""), 1);
    for (const char *const *edit =
             PMV_NAMES("s/0.4,0.1/null,null/", "s/0.4,0.1/-1,-1/", "s/0.4,0.1/0.4/", "/a|b/,+1d",
                       "s/.2.0,1.0./[]/; s/0.4,0.1//");
         *edit; edit++)
        assert_exits(2, "sed '%s' base.json >damaged.json; pmv compare damaged.json new.json",
                     *edit);
}

Test(compare, the_first_page_tells_what_changed) {
    const char *run = "faulty-suite run faults --set fault=none >/dev/null";
    assert_exits(0, "%s && grep 'Changes: not compared' pmv-out/index.html", run);
    assert_exits(0, "%s && grep 'Changes: none' pmv-out/index.html", run);
    assert_exits(0,
                 "sed -i 's/\"value\": 0\\./&0/g' pmv-out/results.json && rm -r pmv-out/earlier-1 "
                 "&& mkdir pmv-out/earlier-7 && "
                 "%s --since pmv-out && grep 'something got worse' pmv-out/index.html",
                 run);
    assert_exits(0, "pmv report pmv-out --since absent");
    assert_has(messages, "Not compared with absent");
}
