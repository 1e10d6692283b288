#include "harness/room.h"
#include "tests/shell.h"

TestSuite(recovery, .init = enter_folder, .fini = leave_folder);

#define STUDY "pmv run mpm/partition-of-unity -j 1"

/* The hang is the second trial, so the first has finished when the signal comes. */
Test(recovery, finished_trials_survive_a_kill) {
    for (const char *const *signal = PMV_NAMES("INT", "TERM", "KILL"); *signal; signal++) {
        assert_exits(0,
                     "rm -rf pmv-out; env --default-signal=INT faulty-suite run faults --set "
                     "fault=hang -j 1 & "
                     "until grep -qs '}$' pmv-out/.pmv-trials; do sleep 0.05; done; "
                     "faulty-suite run short; echo second: $?; kill -%s $!; wait; test ! -e "
                     "pmv-out/results.json",
                     *signal);
        assert_has(printed, "second: 2");
        assert_has(messages, "another pmv is writing");
        assert_exits(1, "faulty-suite run faults --set fault=hang --timeout 1 --resume");
        assert_has(messages, "Running 2 trials");
    }
}

/* From too small for the trials to nearly large enough for the report. */
Test(recovery, a_full_disk_loses_no_finished_trial_and_cuts_no_file) {
    if (shell("mkdir disk && unshare -rm mount -t tmpfs none disk") != 0)
        cr_skip_test("a private mount is not allowed here");
    assert_exits(0, STUDY " >whole");
    for (int kibibytes = 12; kibibytes < 1000; kibibytes *= 4) {
        assert_exits(
            0,
            "rm -rf kept; unshare -rm sh -c 'mount -t tmpfs -o size=%dk none disk && " STUDY
            " --out disk/out >/dev/null; test $? = 2 && cp -r disk/out kept'",
            kibibytes);
        assert_has(messages, "No space left");
        assert_exits(0, "cd kept && for f in $(find . -type f ! -name '.*' ! -name 'results.*' ! "
                        "-name junit.xml ! -name '*.pdf'); do cmp $f ../pmv-out/$f || exit; done");
        assert_exits(0, STUDY " --out kept --resume | cmp - whole");
        assert_has(messages, "were finished before");
    }
}

Test(recovery, a_quota_loses_no_finished_trial) {
    assert_exits(2, "ulimit -f 4; " STUDY);
    assert_has(messages, "--resume runs the rest");
    assert_exits(0, "test ! -e pmv-out/results.json && " STUDY " --resume >resumed");
    assert_has(messages, "were finished before");
    assert_exits(0, STUDY " | cmp - resumed");
}

Test(recovery, only_the_same_trial_is_resumed) {
    assert_exits(0, "faulty-suite run faults --set fault=none");
    assert_exits(0, "faulty-suite run faults --set fault=none --resume");
    assert_has(messages, "Running 0 trials");
    for (const char *const *other = PMV_NAMES("--seed 2", "--set scale=2"); *other; other++) {
        assert_exits(0, "faulty-suite run faults --set fault=none --resume %s", *other);
        assert_has(messages, "Running 3 trials");
    }
    assert_exits(0, "sed 's/it melted/it molted/' $PMV_BUILD/faulty-suite >other && chmod +x other "
                    "&& ./other run faults --set fault=none --resume");
    assert_has(messages, "Running 3 trials");
}

Test(recovery, a_plugin_that_was_edited_is_run_again) {
    const char *run = "pmv run sph/kernel-unity:integral --plugin k.c --set kernel=k --resume";
    assert_exits(0, "pmv new kernel k && %s", run);
    assert_exits(0, "%s", run);
    assert_has(messages, "Running 0 trials");
    assert_exits(1, "sed -i 's/norm_2d = /&1.01 * /' k.c && %s", run);
}

Test(recovery, an_earlier_run_is_kept_aside) {
    assert_exits(0, STUDY
                 " && cp pmv-out/results.json first && faulty-suite run faults --set fault=none");
    assert_exits(
        0, "cmp first pmv-out/earlier-1/results.json && ! ls pmv-out/figures | grep partition");
}

Test(recovery, a_level_too_large_for_memory_is_refused_with_the_estimate) {
    for (const char *const *problem = PMV_NAMES("vortex", "taylor-green"); *problem; problem++) {
        assert_exits(2, PMV_MEMORY_VARIABLE "=10 pmv sim %s --set dx=0.002", *problem);
        assert_has(messages, "its 250000 particles would take about");
    }
}

Test(recovery, fail_fast_stops_and_is_incomplete) {
    assert_exits(1, "faulty-suite run faults --fail-fast -j 1");
    cr_assert_eq(json_array_size(results_in("pmv-out/results.json")), 1);
    assert_exits(2, "pmv compare pmv-out pmv-out");
}
