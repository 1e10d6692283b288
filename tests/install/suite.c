/* A user's own suite, which is linked through pkg-config. */
#include <pmv_study.h>

static void difference(pmv_trial *trial) {
    pmv_record(trial, "slope", "max", fabs(sin(trial->h) / trial->h - 1));
}

static const pmv_study own = {
    "own/difference", "A central difference of the sine.",
    .experiments = {&(const pmv_experiment){
        "central", .ladder = {"step", .quick = {0.1, 0.05, 0.025}}, .measure = difference,
        .quantities = PMV_QUANTITIES({"slope", "max", .about = "Against the cosine."}),
        .expect = PMV_EXPECT({"slope", .order = PMV_WITHIN(2, 0.01),
                              .value = PMV_NEAR(1. / 6, 0.01), .power = 2})}}};

int main(int argc, char **argv) {
    return pmv_main(
        argc, argv,
        &(pmv_suite){(const pmv_study *const[]){&own, NULL}, .methods = pmv_builtin_methods});
}
