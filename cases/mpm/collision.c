#include "analytic/flow_map.h"
#include "analytic/solids/incline.h"
#include "cases/mpm/solid_measures.h"

#include <gsl/gsl_fit.h>
#include <gsl/gsl_randist.h>
#include <gsl/gsl_statistics_double.h>

/* Against the slope's own, in its axes: downhill, and out of it. */
static void speeds_of(const pmv_solid_run *run, double speeds[2]) {
    pmv_vec v;
    double downhill[3];
    velocity_of_body(run->mpm, 0, &v);
    pmv_incline_downhill(&run->solid, downhill);
    v -= pmv_vec_of(run->solid.obstacles->velocity);
    speeds[0] = pmv_dot(v, pmv_vec_of(downhill));
    speeds[1] = pmv_dot(v, pmv_vec_of(run->solid.obstacles->normal));
}

/* Implicit integrators take five explicit steps at once. */
static bool start_slope(pmv_trial *trial, pmv_solid_run *run) {
    if (!pmv_trial_starts_solid(trial, trial->h, run))
        return false;
    run->step *= pmv_is(trial, "integrator=explicit") ? 1 : 5;
    run->step = run->solid.ramp / (double)pmv_steps_in(run->solid.ramp, run->step);
    return true;
}

/* Over the time after the ramp. A velocity has had gravity until half a step after its forces
 * acted. */
typedef struct {
    double acceleration, creep, coulomb;
} slide;

static bool watch_slide(pmv_trial *trial, pmv_solid_run *run, slide *seen) {
    const pmv_solid *solid = &run->solid;
    double g = pmv_get(solid, "g"), angle = pmv_get(solid, "angle") * M_PI / 180,
           mu = pmv_get(solid, "friction");
    double rate[3], now[2];
    pmv_incline_acceleration(solid, rate);
    long ramp = pmv_steps_in(solid->ramp, run->step), steps = pmv_steps_in(run->end, run->step);
    double *times = g_new(double, 2 * steps);
    double *speeds = times + steps, slope, unused[5];
    *seen = (slide){0};
    for (long step = 1; step <= steps; step++) {
        if (!pmv_survived(trial, pmv_solid_advance(run, run->step, 1))) {
            g_free(times);
            return false;
        }
        speeds_of(run, now);
        double t = run->mpm->time - run->lag + pmv_mpm_lead(run->mpm) * run->step;
        times[step - 1] = t;
        speeds[step - 1] = now[0];
        if (step <= ramp)
            continue;
        double wanted = pmv_get(solid, "launch") + rate[0] * pmv_incline_loading(solid, t);
        seen->coulomb = pmv_worse(seen->coulomb, fabs((now[0] + mu * now[1]) / wanted - 1));
    }
    gsl_fit_linear(times + ramp, 1, speeds + ramp, 1, steps - ramp, unused, &slope, unused + 1,
                   unused + 2, unused + 3, unused + 4);
    double mean = gsl_stats_mean(speeds + ramp, 1, steps - ramp);
    g_free(times);
    seen->acceleration = fabs(slope / rate[0] - 1);
    seen->creep =
        fabs(mean) / (g * sin(angle) * pmv_incline_loading(solid, (solid->ramp + run->end) / 2));
    return true;
}

static void slide_down(pmv_trial *trial) {
    g_auto(pmv_solid_run) run = {0};
    slide seen;
    if (json_object_get(trial->variant, "mu"))
        json_object_set(trial->settings, "friction", json_object_get(trial->variant, "mu"));
    if (!start_slope(trial, &run) || !watch_slide(trial, &run, &seen))
        return;
    pmv_record(trial, "acceleration", "fit", seen.acceleration);
    pmv_record(trial, "creep", "mean", seen.creep);
    pmv_record(trial, "coulomb", "max", seen.coulomb);
}

#define SLOPE                                                                                      \
    .problem = &pmv_problem_incline, .ladder = {"h", .quick = {1. / 16}, .full = {1. / 16, 1. / 32}}

static const pmv_experiment incline = {
    .name = "incline",
    .about = "A block starts from rest on a slope of 30 degrees, whose tangent is 0.577. Implicit "
             "integrators take five times the explicit step.",
    SLOPE,
    .vary = PMV_VARY(PMV_EVERY("integrator"), PMV_EACH("mu", "0.3", "0.62", "0.9"), DIMENSIONS),
    .quick = PMV_NAMES("dim=2"),
    .full = PMV_NAMES("dim=2", "integrator=explicit"),
    .measure = slide_down,
    .quantities = PMV_QUANTITIES(
        {"acceleration", "fit", "The slope of the speed over time, against g (sin - mu cos).",
         .where = "mu=0.3"},
        {"creep", "mean", "The mean speed, over that without friction.", .where = "mu!=0.3"}),
    .expect = PMV_EXPECT({"acceleration", EXACTLY(0.01)}, {"creep", EXACTLY(1e-3)}),
};

static const pmv_experiment launched = {
    .name = "launched",
    .about = "While every contact slides downhill, each takes mu times as much speed along the "
             "slope as it gives out of it. So v_t + mu v_n follows gravity alone, however the "
             "block bounces. That holds too on a slope that lies across the grid, or that moves "
             "through it, rigidly or in key frames.",
    SLOPE,
    .presets = "launch=0.5",
    .vary = PMV_VARY(PMV_EVERY("integrator"), PMV_EACH("carrier", "fixed", "moving", "key-framed"),
                     PMV_EACH("floor", "level", "tilted"), DIMENSIONS),
    .quick = PMV_NAMES("dim=2 integrator=explicit", "dim=2 carrier=moving floor=tilted",
                       "dim=3 integrator=explicit carrier=moving floor=tilted"),
    .full = PMV_NAMES("dim=2", "integrator=explicit carrier=moving",
                      "integrator=semi-implicit carrier=fixed floor=level"),
    .measure = slide_down,
    .quantities = PMV_QUANTITIES(
        {"coulomb", "max", "The relative error of v_t + mu v_n.", .round_off = 1e-9}),
    .expect = PMV_EXPECT({"coulomb", EXACTLY(1e-4)}),
};

static void hang(pmv_trial *trial) {
    g_auto(pmv_solid_run) run = {0};
    if (start_slope(trial, &run))
        follow_exact_motion(trial, &run, 0);
}

static const pmv_experiment ceiling = {
    .name = "ceiling",
    .about = "The slope overhangs, at 150 degrees. The block falls freely from a separating "
             "surface, and hangs from a sticky one.",
    SLOPE,
    .presets = "angle=150 time=1",
    .vary = PMV_VARY(PMV_EVERY("integrator"), PMV_EACH("surface", "separating", "sticky"),
                     PMV_EACH("carrier", "fixed", "key-framed")),
    .quick = PMV_NAMES("carrier=fixed", "integrator=explicit"),
    .measure = hang,
    .quantities = PMV_QUANTITIES(
        {"displacement", "l2",
         .about = "Against the rigid block's, over the way that it would fall, 0.285."}),
    .expect =
        PMV_EXPECT({"displacement", "surface=sticky carrier=fixed",
                    "it sags by about rho g L^2/E, which is 0.002 of that way", EXACTLY(0.01)},
                   {"displacement", "surface=sticky carrier=key-framed",
                    "a surface that crosses the grid is known to half a cell",
                    .value = PMV_AT_MOST(0.5 / 0.285), .power = 1, .every_level = true},
                   {"displacement", "surface=separating integrator=explicit",
                    "the steps' sum of gravity errs by dt^2/12", EXACTLY(1e-5)},
                   {"displacement", "surface=separating integrator!=explicit",
                    "backward Euler is ahead by one step, of 0.2 h, at the speed 0.75",
                    .value = PMV_NEAR(0.2 * 0.75 / 0.285, 0.02), .power = 1, .every_level = true}),
};

/* The body lies wholly inside a sticky ball, so it turns with it; each step cuts a corner. */
static void turn_with_ball(pmv_trial *trial) {
    pmv_mpm_scene scene = plain_scene(trial, 0.25, 3);
    int dim = scene.dim;
    pmv_obstacle ball = {.point = {0.1, -0.1},
                         .radius = 2,
                         .velocity = {0.4, 0.3},
                         .acceleration = {-0.5, 0.2},
                         .sticky = true};
    pmv_matrix_apply(pmv_tilt(dim), (double[]){0, 0, 1}, ball.spin);
    pmv_obstacle_sets sets;
    scene.colliders = (pmv_collider[]){pmv_collider_of(&ball, &sets), {.sticky = false}};
    pmv_cloud cloud = pmv_cloud_ball(dim, 0.5, trial->spacing = 0.125);
    pmv_mpm *mpm = pmv_solid_of(&scene, &cloud);
    pmv_survived(trial, pmv_mpm_advance(mpm, trial->h, lround(1 / trial->h)));
    pmv_matrix turn = pmv_affine_deformation(dim, PMV_ROTATION, 1);
    pmv_vec centre =
        pmv_vec_of(ball.point) + pmv_vec_of(ball.velocity) + pmv_vec_of(ball.acceleration) / 2;
    double worst = 0, arm[3];
    for (size_t p = 0; p < mpm->count; p++) {
        pmv_matrix_apply(
            turn, PMV_COORDINATES(pmv_vec_of(cloud.points[mpm->id[p]].x) - pmv_vec_of(ball.point)),
            arm);
        worst = pmv_worse(worst, pmv_norm(pmv_vec_at(dim, mpm->x, p) - centre - pmv_vec_of(arm)));
    }
    trial->particles = mpm->count;
    pmv_record(trial, "position", "max", worst);
    pmv_mpm_free(mpm);
    pmv_cloud_release(&cloud);
}

static const pmv_experiment turntable = {
    .name = "turntable",
    .about = "A sticky ball turns through one radian along a parabola, and takes the body inside "
             "it along.",
    .vary = PMV_VARY(PMV_EVERY("integrator"), DIMENSIONS),
    .ladder = {"dt", .quick = {1. / 10, 1. / 20, 1. / 40}},
    .measure = turn_with_ball,
    .quantities = PMV_QUANTITIES(
        {"position", "max", .about = "Against the rigid motion, at t = 1.", .unit = "m"}),
    .expect = PMV_EXPECT({"position", NULL,
                          "a step leaves out dt^2/2 of the acceleration, which is under 1.2",
                          OF_ORDER(1, 0.6)}),
};

/* One step, seen from a frame at rest and from one in which everything has the velocity w more. */
static void step_in_two_frames(pmv_trial *trial) {
    int dim = pmv_dim(trial);
    pmv_cloud cloud = pmv_cloud_ball(dim, 0.5, 0.125);
    pmv_cloud_jitter(&cloud, 0.05, trial->random);
    pmv_vec w, v, *after = g_new0(pmv_vec, cloud.count);
    random_vector(trial, dim, 1, &w);
    pmv_obstacle ball = {
        .point = {0.2, -1.2}, .radius = 1, .growth = 0.1, .spin = {0, 0, 0.3}, .friction = 0.4};
    for (pmv_point *p = cloud.points; p < cloud.points + cloud.count; p++) {
        random_vector(trial, dim, 0.5, &v);
        memcpy(p->v, PMV_COORDINATES(v - ((pmv_vec){0, 0.5})), sizeof p->v);
    }
    double worst = 0, approach = 0;
    for (int frame = 0; frame < 2; frame++) {
        pmv_mpm_scene scene = plain_scene(trial, 0.25, 2);
        pmv_obstacle_sets sets;
        memcpy(ball.velocity, PMV_COORDINATES((double)frame * w), sizeof ball.velocity);
        scene.colliders = (pmv_collider[]){pmv_collider_of(&ball, &sets), {.sticky = false}};
        scene.particles_collide = pmv_is(trial, "collide=particles");
        pmv_mpm *mpm = pmv_solid_of(&scene, &cloud);
        for (size_t p = 0; p < mpm->count; p++)
            pmv_vec_put(dim, mpm->v, p, pmv_vec_of(cloud.points[p].v) + pmv_vec_of(ball.velocity));
        pmv_survived(trial, pmv_mpm_advance(mpm, trial->h, 1));
        for (size_t p = 0; p < mpm->count; p++) {
            pmv_vec x = pmv_vec_of(cloud.points[mpm->id[p]].x), arm = x - pmv_vec_of(ball.point);
            v = pmv_vec_at(dim, mpm->v, p) - pmv_vec_of(ball.velocity);
            pmv_vec moved = (pmv_vec_at(dim, mpm->x, p) - x) / trial->h - pmv_vec_of(ball.velocity);
            worst = frame ? pmv_worse(worst, pmv_norm(v - after[mpm->id[p]])) : 0;
            after[mpm->id[p]] = v;
            if (pmv_norm(arm) < ball.radius)
                approach =
                    pmv_worse(approach, ball.growth + pmv_worse(-pmv_dot(v, pmv_unit(arm)),
                                                                -pmv_dot(moved, pmv_unit(arm))));
        }
        pmv_mpm_free(mpm);
    }
    trial->particles = cloud.count;
    pmv_record(trial, "galilean", "max", worst);
    pmv_record(trial, "approach", "max", approach);
    g_free(after);
    pmv_cloud_release(&cloud);
}

static const pmv_experiment frames = {
    .name = "frames",
    .about = "A body of random velocities overlaps a ball that spins and grows, and takes one "
             "step. The optional pass over the particles must stop those that are inside.",
    .vary =
        PMV_VARY(PMV_EACH("collide", "nodes", "particles"), PMV_EVERY("integrator"), DIMENSIONS),
    .ladder = {"dt", .quick = {0.1, 0.01}},
    .measure = step_in_two_frames,
    .quantities = PMV_QUANTITIES(
        {"galilean", "max",
         "The change of the relative velocities, if body and ball both get one velocity more.",
         .round_off = 1e-9},
        {"approach", "max",
         .about = "The speed with which a particle inside the ball goes on into it."}),
    .expect =
        PMV_EXPECT({"galilean", "integrator=explicit", EXACTLY(1e-12)},
                   {"galilean", "integrator!=explicit", "the solves' tolerance", EXACTLY(1e-5)},
                   {"approach", "collide=particles", EXACTLY(1e-12)},
                   {"approach", "collide=nodes",
                    "a particle just inside has nearly half its weight on nodes outside, which "
                    "come on at up to 1.1",
                    .value = PMV_BETWEEN(0.1, 0.7), .known_limit = true}),
};

static void probe_paddle(pmv_trial *trial) {
    int dim = pmv_dim(trial);
    double t = trial->h, worst = 0, normal[3], spin[3];
    pmv_obstacle paddle = {.point = {0.3, 0.1}, .normal = {0.6, 0.8}, .velocity = {0.5, -0.2}};
    pmv_matrix_apply(pmv_tilt(dim), (double[]){0, 0, 1}, spin);
    memcpy(paddle.spin, spin, sizeof spin);
    pmv_matrix_apply(pmv_affine_deformation(dim, PMV_ROTATION, t), paddle.normal, normal);
    pmv_obstacle_sets sets;
    pmv_level_set surface = pmv_collider_of(&paddle, &sets).surface;
    for (trial->particles = 0; trial->particles < 100; trial->particles++) {
        pmv_vec arm, x;
        pmv_touch touch;
        random_vector(trial, dim, 1, &arm);
        x = arm + pmv_vec_of(paddle.point) + t * pmv_vec_of(paddle.velocity);
        surface.probe(surface.shape, &x, t, &touch);
        worst = pmv_worse(worst, fabs(touch.distance - pmv_dot(arm, pmv_vec_of(normal))) +
                                     pmv_norm(touch.normal - pmv_vec_of(normal)) +
                                     pmv_norm(touch.velocity - pmv_vec_of(paddle.velocity) -
                                              pmv_cross(pmv_vec_of(spin), arm)));
    }
    pmv_record(trial, "touch", "max", worst);
}

static const pmv_experiment turning_plane = {
    .name = "paddle",
    .about = "A plane that turns as it drifts is probed at random points.",
    .vary = PMV_VARY(DIMENSIONS),
    .ladder = {"t", .quick = {4, 0.7}},
    .measure = probe_paddle,
    .quantities = PMV_QUANTITIES(
        {"touch", "max", .about = "The errors of its distance, normal and velocity, added up."}),
    .expect = PMV_EXPECT({"touch", EXACTLY(1e-12)}),
};

static void blend_key_frames(pmv_trial *trial) {
    int dim = pmv_dim(trial);
    double push = pmv_is(trial, "motion=accelerating"),
           growth = 0.4 * pmv_is(trial, "motion=growing"), worst[3] = {0};
    pmv_obstacle ball = {.radius = 1,
                         .growth = growth,
                         .velocity = {0.6, -0.8},
                         .acceleration = {0, push},
                         .key_interval = trial->h};
    pmv_obstacle_sets sets;
    pmv_level_set surface = pmv_collider_of(&ball, &sets).surface;
    for (trial->particles = 0; trial->particles < 30000; trial->particles++) {
        pmv_vec normal;
        random_vector(trial, dim, 1, &normal);
        normal = pmv_unit(normal);
        double t = gsl_rng_uniform(trial->random),
               distance = gsl_ran_flat(trial->random, -0.1, 0.1);
        pmv_vec x =
            (pmv_vec){0.6 * t, (push * t / 2 - 0.8) * t} + (1 + growth * t + distance) * normal;
        pmv_touch touch;
        surface.probe(surface.shape, &x, t, &touch);
        worst[0] = pmv_worse(worst[0], fabs(touch.distance - distance));
        worst[1] = pmv_worse(worst[1], pmv_norm(touch.normal - normal));
        worst[2] = pmv_worse(
            worst[2], pmv_norm(touch.velocity - (pmv_vec){0.6, push * t - 0.8} - growth * normal));
    }
    for (int n = 0; n < 3; n++)
        pmv_record(trial, PMV_NAMES("distance", "normal", "velocity")[n], "max", worst[n]);
}

static const pmv_experiment key_frames = {
    .name = "key-frames",
    .about = "A unit ball that is known only in key frames is probed near its surface, at random "
             "times. It drifts at unit speed, and may also accelerate or grow.",
    .vary = PMV_VARY(PMV_EACH("motion", "uniform", "accelerating", "growing"), DIMENSIONS),
    .ladder = {"interval", .quick = {1. / 8, 1. / 16, 1. / 32, 1. / 64}},
    .measure = blend_key_frames,
    .quantities =
        PMV_QUANTITIES({"distance", "max", .about = "The level set's value.", .unit = "m"},
                       {"normal", "max", .about = "Its direction."},
                       {"velocity", "max", .about = "The surface's velocity.", .unit = "m/s"}),
    .expect = PMV_EXPECT(
        {"distance|normal|velocity", "motion=uniform", EXACTLY(1e-12)},
        {"velocity", "motion=accelerating", "it is linear in time", EXACTLY(1e-12)},
        {"distance|normal", "motion=accelerating", "midway, both frames are off by a T^2/8",
         OF_ORDER(2, 0.14)},
        {"velocity", "motion=growing", "the normal turns as the ball drifts by", OF_ORDER(2, 0.14)},
        {"distance|normal", "motion=growing",
         "the frames are probed along the surface's own path, which errs by T^3",
         .value = PMV_AT_MOST(0.02), .power = 3, .every_level = true}),
};

/* The velocity leads into every plane, also once the others have acted. */
static void grip_in_funnel(pmv_trial *trial) {
    double error = 0;
    for (int planes = 1; planes <= 3; planes++) {
        pmv_primitive faces[3];
        pmv_collider colliders[4] = {{.sticky = false}};
        for (int n = 0; n < planes; n++) {
            random_vector(trial, 3, trial->h, &faces[n].normal);
            faces[n].normal[n] = 1;
            faces[n] = (pmv_primitive){.normal = pmv_unit(faces[n].normal)};
            colliders[n].surface = (pmv_level_set){pmv_probe_primitive, &faces[n]};
        }
        pmv_grip grip = {0};
        pmv_collide(colliders, &(pmv_vec){-1, -1, -1}, 0, &(pmv_vec){-1, -1, -1}, &grip);
        double freedom = 0;
        for (int d = 0; d < 3; d++) {
            pmv_vec left = pmv_free_part(&grip, (pmv_vec){d == 0, d == 1, d == 2});
            freedom += left[d];
            for (int n = 0; n < planes; n++)
                error = pmv_worse(error, fabs(pmv_dot(left, faces[n].normal)));
        }
        error = pmv_worse(error, fabs(freedom - (3 - planes)));
    }
    pmv_record(trial, "projection", "max", error);
}

static const pmv_experiment funnel = {
    .name = "funnel",
    .about = "A node is pressed into one, two and three smooth planes that are not quite at right "
             "angles. An implicit solve may move it along all of them, and in no other way.",
    .ladder = {"skew", .quick = {0.2}},
    .measure = grip_in_funnel,
    .quantities =
        PMV_QUANTITIES({"projection", "max",
                        .about = "What it leaves along a normal, and the error of its trace."}),
    .expect = PMV_EXPECT({"projection", EXACTLY(1e-12)}),
};

const pmv_study mpm_collision = {
    .name = "mpm/collision",
    .about = "Level sets that separate with Coulomb's friction or stick, and that are fixed, move "
             "rigidly or are known in key frames, under every integrator.",
    .citation = "Stomakhin, Schroeder, Chai, Teran and Selle 2013, A material point method for "
                "snow simulation",
    .experiments = {&incline, &launched, &ceiling, &turntable, &frames, &turning_plane, &key_frames,
                    &funnel},
};
