#include "tests/shell.h"

TestSuite(report, .init = enter_folder, .fini = leave_folder);

#define RUN "pmv run mpm/partition-of-unity:interpolation"

Test(report, comes_from_the_results_alone) {
    assert_exits(0, RUN " >table && mkdir copy && cp pmv-out/results.json copy");
    assert_exits(0, "pmv report copy | cmp - table && diff -r -x '.pmv-*' -x '*.pdf' pmv-out copy");
    assert_exits(0, "cat copy/figures/*.svg");
    assert_has(printed, "slope 2");
    assert_has(printed, "error of the wave");
    assert_exits(1, "grep -E 'https?:' copy/*.html");
}

Test(report, a_script_draws_its_figure_again) {
    assert_exits(0, RUN " && cd pmv-out/figures && rm *.svg && for f in *.gp; do gnuplot $f && "
                        "grep -q '</svg>' ${f%%.gp}.svg || exit 1; done");
}

Test(report, without_gnuplot_the_verdicts_are_still_written) {
    assert_exits(0, "PATH=$PMV_BUILD " RUN);
    assert_has(messages, "gnuplot is not installed");
    assert_has(printed, "Passed");
    cr_assert_eq(json_array_size(results_in("pmv-out/results.json")), 6);
    assert_exits(1, "grep '<img' pmv-out/index.html");
    assert_exits(0, "pmv report pmv-out && grep '<img' pmv-out/index.html");
}

Test(report, a_users_files_are_never_lost) {
    assert_exits(0, "mkdir pmv-out && echo mine >pmv-out/index.html && " RUN);
    assert_exits(0, "for f in pmv-out/figures/*.gp; do echo '# restyled' >>$f; done && " RUN);
    assert_exits(0, "cat pmv-out/*.kept-* && ! grep -L restyled pmv-out/figures/*.gp | grep .");
    cr_assert_str_eq(printed, "mine\n");
}

Test(report, names_stay_text_in_gnuplot) {
    assert_exits(0, "faulty-suite run 'odd*'");
    assert_lacks(messages, "could not draw");
    assert_exits(
        0,
        "cd pmv-out/figures && gnuplot *.gp && test -z \"$(find ../.. -name hit)\" && cat *.svg");
    assert_has(printed, "'`touch hit`'");
    assert_has(printed, "a_b^{2}&amp;&lt;");
    assert_has(printed, "é\\n1");
}

Test(report, a_folder_that_cannot_be_made_is_refused_before_the_run) {
    assert_exits(2, "touch file && " RUN " --out file/report");
    assert_has(messages, "file/report");
    assert_lacks(messages, "Running");
}

Test(report, tables_keep_text_as_text) {
    assert_exits(0, "%s",
                 "cat >results.json <<'END'\n"
                 "{\"format\": 1, \"results\": [{\"study\": \"s\", \"variant\": {}, \"quantity\": "
                 "\"q\", \"levels\": [], \"verdict\": \"measured\"}],\n"
                 "\"tables\": [{\"name\": \"t\", \"title\": \"T\", \"columns\": [\"a\", \"b\", "
                 "\"c\"], \"rows\": [[\"=a_b|<i>5%\\\\x\", -0.12345, null]]}]}\n"
                 "END\npmv report . >/dev/null && cat tables/* index.html");
    assert_has(printed, "\"'=a_b|<i>5%\\x\",-0.12345,\n");
    assert_has(printed, "| =a\\_b\\|\\<i\\>5%\\\\x | -0.123 | - |");
    assert_has(printed, "=a\\_b{\\ttfamily\\char124}{\\ttfamily\\char60}i{\\ttfamily\\char62}5\\%{"
                        "\\ttfamily\\char92}x & \\raggedright -0.123 & \\raggedright - ");
    assert_has(printed, "=a_b|&lt;i&gt;5%\\x");
}
