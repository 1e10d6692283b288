#include "tests/shell.h"

TestSuite(plugin, .init = enter_folder, .fini = leave_folder);

#define WILD "\"$PMV_SOURCE/tests/plugins/wild.c\""
#define AT_REST " --set kernel=wendland --set layout=fitted --set field=uniform"

/* Writes x.c: the template of this kind, changed by a sed script. */
static void write_changed(const char *kind, const char *script) {
    assert_exits(0, "rm -f x.c && pmv new %s x && sed -i '%s' x.c", kind, script);
}

Test(plugin, a_faulty_methods_scorecard_names_the_fault) {
    assert_exits(1, "pmv try \"$PMV_SOURCE/examples/faulty_wall.c\" --study sph/conformance --set "
                    "dim=2 >/dev/null; s=$?; cat pmv-out/tables/findings-wall.csv; exit $s");
    assert_has(printed, "\"is broken\",\"units in sph/conformance:wall");
    assert_has(printed, "a constant that has a dimension");
    assert_lacks(printed, "mirror in");
}

Test(plugin, each_conformance_check_can_fail) {
    const char *cases[][2] = {
        {"s|sum / weights : 0|sum / weights + 0.1 * sph->scene.rho0 * pow(sph->scene.c0, 2) * "
         "sph->x[0][pairs->i] / sph->scene.support : 0|",
         "translation rotation axes "},
        {"s|pmv_dot(sph->gravity, pair.offset)|fabs(sph->gravity[1]) * -pair.offset[1]|",
         "rotation mirror axes "},
        {"s|sum += pair.w \\* (|sum += pair.w * (1 + 0.1 * (sph->id[pair.j % sph->count] == 1)) * "
         "(|",
         "particle-order "},
        {"s|sph->v, g, wall.velocity|sph->v, g, 0 * wall.velocity|", "boost "},
        {"s|sph->scene.wall.values\\[GAP\\]|0.2|", "parameters "},
        {"s|^#include <pmv.h>|&\\n#include <omp.h>|; s|sum / weights : 0|sum / weights * (1 + "
         "1e-14 * omp_get_num_threads()) : 0|",
         "threads "},
    };
    for (size_t n = 0; n < G_N_ELEMENTS(cases); n++) {
        write_changed("wall", cases[n][0]);
        assert_exits(0, "pmv run sph/conformance --plugin x.c --set wall=x --set dim=2 | sed -n "
                        "'s/^fail .*: \\([a-z-]*\\) (.*/\\1/p' | tr '\\n' ' '");
        cr_assert_str_eq(printed, cases[n][1]);
    }
}

Test(plugin, doing_nothing_cannot_pass) {
    assert_exits(1, "pmv try " WILD " --study sph/wall-density:3d");
    assert_has(printed, "at most 0.1");
    write_changed("tension", "s|curvature, 2)|curvature, 0)|; s|.claims = .*}}}|}|");
    assert_exits(1, "pmv run sph/static-drop:ball --plugin x.c --set tension=x");
    write_changed("material", "s|moduli->lambda / 2|0 * moduli->lambda|");
    assert_exits(1, "pmv run mpm/constitutive:hooke --plugin x.c");
    write_changed("kernel", "s|495 /|496 /|");
    assert_exits(1, "pmv run sph/kernel-unity:integral --plugin x.c");
}

Test(plugin, a_false_claim_fails) {
    write_changed("kernel", "s|.order = 6|.order = 9|");
    assert_exits(1, "pmv run sph/kernel-unity:lattice --plugin x.c --set dim=2");
    assert_has(printed, "order at least 8.9");
}

Test(plugin, what_it_may_not_declare_is_refused) {
    const char *cases[][3] = {
        {"wall", "s|.name = \"x\"|.name = \"Integral\"|", "taken by a built-in wall"},
        {"wall", "s|\"gap\"|\"depth\"|", "name of another setting"},
        {"wall", "s|\"leaked\"|\"leeked\"|", "claim 3 of x is about no result"},
        {"wall", "s|\"wall\",|\"scheme\",|", "must be wall, tension"},
        {"wall", "s|^PMV_METHODS.*||", "not a plug-in"},
        {"wall", "s|double sum = 0,|double sum = zero,|", "x.c:"},
        {"wall", "s|^PMV_METHODS|#undef PMV_INTERFACE\\n#define PMV_INTERFACE \"0.0.9\"\\n&|",
         "x.c: it was built for the plug-in interface version 0.0.9"},
        {"wall", "$ a __attribute__((constructor)) static void early(void) { __builtin_trap(); }",
         "x.c: while it was loaded, it crashed"},
        {"tension", "/.pull = /d", "must set pull"},
        {"study", "s|.order = PMV_WITHIN(2, 0.1)|.known_limit = true|", "declares a known limit"},
    };
    for (size_t n = 0; n < G_N_ELEMENTS(cases); n++) {
        write_changed(cases[n][0], cases[n][1]);
        assert_exits(2, "pmv try x.c");
        assert_has(messages, cases[n][2]);
    }
    assert_exits(2, "pmv new wall x");
    assert_exits(2, "pmv new wall ../y");
    assert_exits(2, "pmv new wall integral");
    assert_exits(0, "ls");
    cr_assert_str_eq(printed, "x.c\n");
}

Test(plugin, misbehaviour_costs_one_trial) {
    const char *causes[] = {"it crashed", "it timed out", "it exited", "MiB of memory"};
    for (int n = 0; n < 4; n++) {
        assert_exits(1,
                     "pmv run sph/wall-density:dx --plugin " WILD AT_REST
                     " --set wall=wild --set geometry=circle,channel --set trouble=%d "
                     "--timeout %d --memory 300 --jobs 4",
                     n + 1, n == 1 ? 3 : 60);
        assert_has(printed, causes[n]);
        assert_has(printed, "2 measured, 2 error");
    }
    assert_exits(1, "pmv sim hydrostatic --plugin " WILD
                    " --set wall=wild --set geometry=bowl --set trouble=3");
    assert_has(messages, "did not finish: it exited");
}

Test(plugin, the_sanitizer_names_the_line) {
    assert_exits(1,
                 "pmv try " WILD
                 " --sanitize --study sph/wall-density:dx --set geometry=circle --set trouble=5");
    cr_assert(g_regex_match_simple("reason: .*heap-buffer-overflow .*wild.c:[0-9]+", printed, 0, 0),
              "%s", printed);
}

Test(plugin, cached_errors_are_the_same_and_have_no_times) {
    write_changed("kernel", "");
    assert_exits(0, "for n in 1 2; do pmv try x.c --study sph/kernel-unity:lattice --out $n || "
                    "exit; done; cmp 1/tables/every-kernel.csv 2/tables/every-kernel.csv");
    assert_has(messages, "are cached");
    const json_t *level = json_array_get(
        json_object_get(json_array_get(results_in("2/results.json"), 0), "levels"), 0);
    cr_assert(json_is_number(json_object_get(level, "value")) &&
              json_is_null(json_object_get(level, "seconds")));
}

Test(plugin, it_joins_the_timing_tables) {
    write_changed("wall", "");
    assert_exits(0,
                 "pmv bench sph/dam-break --plugin x.c --set wall=x --set work=1000 --repeats 1 && "
                 "pmv paper paper/walls:circular --plugin x.c --set wall=x --set share=0.01 "
                 "--repeats 1 >/dev/null && head -2 pmv-out/tables/table-2.csv");
    assert_has(printed, "\nx  ");
    cr_assert(g_regex_match_simple("\"integral\",\"x\"\n.*[0-9]\"\n", printed, 0, 0), "%s",
              printed);
}

Test(plugin, a_sweep_has_a_result_for_each_value) {
    assert_exits(0, "pmv run sph/wall-density:dx mpm/snow:kneading" AT_REST
                    " --set wall=none --set geometry=flat --set k=3,4,6 --set dim=2");
    const json_t *results = results_in("pmv-out/results.json");
    cr_assert_eq(json_array_size(results), 2 * 3 + 3);
    cr_assert_str_eq(json_string_value(json_object_get(
                         json_object_get(json_array_get(results, 4), "variant"), "k")),
                     "6");
    assert_exits(0, "grep -c '^[346] ' pmv-out/figures/*rho-max-at-the-finest-level-k*.dat");
    cr_assert_str_eq(printed, "3\n");
}
