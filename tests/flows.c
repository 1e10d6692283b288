/* Each flow's exact solution is put back into the Navier-Stokes equations. */
#include "analytic/case.h"
#include "analytic/flows/drops.h"
#include "tests/support.h"

static pmv_flow flow_of(const pmv_problem *problem) {
    pmv_flow flow = {.problem = problem};
    for (int n = 0; n < PMV_MAX_OPTIONS; n++)
        flow.values[n] = problem->options[n].preset;
    cr_assert_null(problem->set_up(&flow));
    return flow;
}

/* The velocity, with the pressure as fourth component; x has the time as its fourth. */
static void state_at(const pmv_flow *flow, const pmv_vec *x, pmv_vec *found) {
    pmv_state state;
    flow->problem->exact(flow, PMV_COORDINATES(*x), (*x)[3], &state);
    *found = (pmv_vec){state.v[0], state.v[1], state.v[2], state.p};
}

typedef struct {
    pmv_vec value, slope[4], laplacian;
} derivatives;

static void differentiate(const pmv_flow *flow, const pmv_vec *x, derivatives *f) {
    *f = (derivatives){0};
    state_at(flow, x, &f->value);
    for (int d = 0; d < 4; d++) {
        pmv_vec step = {0}, ahead, behind;
        step[d] = d < 3 ? 1e-4 : 1e-4 * pmv_get(flow, "time");
        state_at(flow, (pmv_vec[]){*x + step}, &ahead);
        state_at(flow, (pmv_vec[]){*x - step}, &behind);
        f->slope[d] = (ahead - behind) / (2 * step[d]);
        if (d < 3)
            f->laplacian += (ahead - 2 * f->value + behind) / (step[d] * step[d]);
    }
}

/* `scale` is that of the accelerations. */
static void assert_solves(const pmv_problem *problem, bool compressible, double scale) {
    pmv_flow flow = flow_of(problem);
    if (pmv_option_place(problem, "reference") >= 0)
        flow.values[pmv_option_place(problem, "reference")] = compressible;
    for (int n = 0; n < 20; n++) {
        pmv_vec x = {uniform(0.05, 0.4), uniform(0.05, 0.85), 0,
                     uniform(0.1, 1) * pmv_get(&flow, "time")};
        derivatives f;
        differentiate(&flow, &x, &f);
        double rho =
            pmv_get(&flow, "rho0") * (compressible ? pmv_flow_density(&flow, f.value[3]) : 1);
        pmv_vec rate = f.slope[3] + f.value[0] * f.slope[0] + f.value[1] * f.slope[1];
        for (int d = 0; d < 2; d++)
            assert_near((rate[d] + f.slope[d][3] / rho - pmv_get(&flow, "nu") * f.laplacian[d] -
                         flow.gravity[d]) /
                            scale,
                        0, 1e-5);
        double squeezing = compressible ? rate[3] / (rho * pow(pmv_get(&flow, "c0"), 2)) : 0;
        assert_near((f.slope[0][0] + f.slope[1][1] + squeezing) / scale, 0, 1e-5);
    }
    pmv_flow_release(&flow);
}

Test(flows, exact_solutions_solve_their_equations) {
    assert_solves(&pmv_problem_hydrostatic, true, 10);
    assert_solves(&pmv_problem_hydrostatic, false, 10);
    assert_solves(&pmv_problem_couette, false, 1);
    assert_solves(&pmv_problem_poiseuille, false, 1);
    assert_solves(&pmv_problem_taylor_green, false, 6);
    assert_solves(&pmv_problem_acoustic_wave, true, 6e-6);
    assert_solves(&pmv_problem_elliptical_drop, false, 1e4);
}

Test(flows, channels_start_from_rest_and_stick_to_their_plates) {
    const pmv_problem *problems[] = {&pmv_problem_couette, &pmv_problem_poiseuille};
    for (int n = 0; n < 2; n++) {
        pmv_flow flow = flow_of(problems[n]);
        pmv_vec floor, lid, early;
        state_at(&flow, &(pmv_vec){0, 0, 0, 0.3}, &floor);
        state_at(&flow, &(pmv_vec){0, 1, 0, 0.3}, &lid);
        state_at(&flow, &(pmv_vec){0, 0.4, 0, 1e-6}, &early);
        assert_near(floor[0], 0, 1e-14);
        assert_near(lid[0], flow.walls.pieces[1].velocity[0], 1e-14);
        assert_near(early[0], flow.gravity[0] * 1e-6, 1e-11);
        pmv_flow_release(&flow);
    }
}

Test(flows, free_surfaces_have_no_pressure) {
    pmv_flow tank = flow_of(&pmv_problem_hydrostatic), drop = flow_of(&pmv_problem_elliptical_drop);
    double axis = pmv_elliptical_drop_axis(&drop, 0.0076);
    assert_near(axis, 1.9445, 1e-4);
    pmv_vec state;
    state_at(&tank, &(pmv_vec){0.5, 0.9}, &state);
    assert_near(state[3], 0, 1e-9);
    state_at(&drop, &(pmv_vec){0.6 / axis, 0.8 * axis, 0, 0.0076}, &state);
    assert_near(state[3], 0, 1e-6);
    cr_assert_eq(tank.cloud.count, 90);
    pmv_flow_release(&tank);
    pmv_flow_release(&drop);
}

Test(flows, shells_fill_the_ball) {
    for (int round = 0; round < 20; round++) {
        int dim = 2 + round % 2;
        double dx = uniform(0.1, 0.3), volume = 0;
        pmv_cloud cloud = pmv_cloud_shells(dim, 1, dx);
        for (size_t p = 0; p < cloud.count; p++)
            volume += cloud.points[p].volume;
        assert_near(volume, (dim + 1) * M_PI / 3, 1e-12);
        assert_near(pmv_norm(pmv_vec_of(cloud.points[0].x)), 1 - dx / 2, 1e-14);
        pmv_cloud_release(&cloud);
    }
}

/* The surface r = 1 + e cos 2a has a curvature, by differences, that its pressure must match. The
 * potential (de/dt) r^2 cos(2a) / 2 moves it, so that pressure is rho0 w^2 e cos(2a) / 2. */
Test(flows, drops_balance_their_curvature) {
    pmv_flow drop = flow_of(&pmv_problem_oscillating_drop);
    const double e = 1e-4, step = 1e-3, w = 2 * M_PI / pmv_drop_period(&drop);
    for (int n = 0; n < 10; n++) {
        double a = uniform(0, 7), r[3];
        for (int k = 0; k < 3; k++)
            r[k] = 1 + e * cos(2 * (a + (k - 1) * step));
        double slope = (r[2] - r[0]) / (2 * step), bend = (r[2] - 2 * r[1] + r[0]) / (step * step);
        double curvature =
            (r[1] * r[1] + 2 * slope * slope - r[1] * bend) / pow(r[1] * r[1] + slope * slope, 1.5);
        pmv_vec still;
        state_at(&drop, &(pmv_vec){0}, &still);
        assert_near((curvature - still[3]) / e, w * w * cos(2 * a) / 2, 1e-3);
    }
    pmv_flow_release(&drop);
}

Test(flows, cut_cells_fill_the_round_tanks) {
    for (int dim = 2; dim <= 3; dim++) {
        pmv_tank tank = pmv_tank_of(dim, PMV_CIRCLE, 1);
        pmv_cloud cloud = pmv_tank_fill(&tank, 0.3, true);
        double volume = 0;
        for (size_t n = 0; n < cloud.count; n++)
            volume += cloud.points[n].volume;
        assert_near(volume / (dim == 2 ? 16 * M_PI : 32 * M_PI / 3), 1, 1e-4);
        pmv_cloud_release(&cloud);
    }
}

/* To first order, the strain at the depth z is g z / c0^2. */
Test(flows, water_that_starts_uniform_settles_by_its_compression) {
    pmv_case tank = pmv_case_of(&pmv_problem_hydrostatic);
    cr_assert(pmv_case_set(&tank, "start", 1) && pmv_case_set(&tank, "reference", 1) &&
              pmv_case_set(&tank, "c0", 300));
    cr_assert_null(pmv_case_begin(&tank));
    assert_near((0.9 - tank.flow.level) / (9.81 * 0.9 * 0.9 / (2 * 300 * 300)), 1, 1e-3);
    pmv_case_release(&tank);
}
