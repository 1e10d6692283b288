#include "cases/conformance/views.h"
#include "cases/mpm/solid_measures.h"
#include "harness/presets.h"

static const double CELL = 0.25, STEP = 0.04;

static pmv_mpm_scene scene_around(const pmv_trial *trial, pmv_choice subject, int dim,
                                  const view *v) {
    double speed = v->length / v->time;
    pmv_mpm_scene scene = plain_scene(trial, CELL * v->length, 1);
    const char *kind = subject.method->kind;
    scene.dim = dim;
    scene.box = pmv_box_about_origin(dim, 8 * scene.h);
    scene.box = (pmv_box){scene.box.low + v->shift, scene.box.high + v->shift};
    scene.gravity = speed / v->time * turned_into(v, (pmv_vec){-0.3, -1.1, 0.2 * (dim - 2)});
    scene.bodies->substance.young = v->density * speed * speed;
    if (g_str_equal(kind, "transfer"))
        scene.transfer = subject;
    if (g_str_equal(kind, "material"))
        scene.bodies->substance.material = subject;
    if (g_str_equal(kind, "integrator"))
        scene.integrator = subject;
    return scene;
}

/* Q a Q^T for the view's Q, or back again. */
static pmv_matrix turn_matrix(const view *v, pmv_matrix a, bool back) {
    pmv_matrix turned;
    for (int n = 0; n < 9; n++) {
        int i = n / 3, j = n % 3;
        double sign = v->sign[i] * v->sign[j];
        if (back)
            turned.at[v->axis[i]][v->axis[j]] = sign * a.at[i][j];
        else
            turned.at[i][j] = sign * a.at[v->axis[i]][v->axis[j]];
    }
    return turned;
}

static pmv_mpm *body_in(const view *v, const pmv_mpm_scene *scene, double strain) {
    int dim = scene->dim;
    pmv_trial dice = {.random = gsl_rng_alloc(gsl_rng_mt19937)};
    pmv_cloud cloud = pmv_cloud_ball(dim, dim == 2 ? 1.2 : 0.45, CELL / 2);
    pmv_cloud_jitter(&cloud, 0.1 * CELL, dice.random);
    pmv_mpm *mpm = pmv_mpm_create(scene, cloud.count);
    for (size_t n = 0; n < cloud.count; n++) {
        size_t p = place_in(v, n, cloud.count);
        pmv_vec u;
        random_vector(&dice, dim, 0.2, &u);
        pmv_vec_put(dim, mpm->x, p, point_in(v, pmv_vec_of(cloud.points[n].x)));
        pmv_vec_put(dim, mpm->v, p, velocity_in(v, u));
        pmv_put_matrix(
            dim, mpm->F, p,
            turn_matrix(v, pmv_matrix_sum(PMV_IDENTITY, 1, random_matrix(&dice, dim, strain)),
                        false));
        mpm->volume[p] = cloud.points[n].volume * pmv_cube(dim, v->length);
        mpm->m[p] = v->density * mpm->volume[p];
    }
    gsl_rng_free(dice.random);
    pmv_cloud_release(&cloud);
    return mpm;
}

/* The settings are a small strain, a large one, and a slope with friction. A brief view takes one
 * step, since the grid does not move with it. */
static sight observe_solid(const pmv_trial *trial, pmv_choice subject, int dim, int setting,
                           const view *v) {
    pmv_mpm_scene scene = scene_around(trial, subject, dim, v);
    pmv_obstacle slope = {.friction = 0.3};
    pmv_obstacle_sets sets;
    memcpy(slope.point, PMV_COORDINATES(point_in(v, (pmv_vec){0, -0.31})), sizeof slope.point);
    memcpy(slope.normal, PMV_COORDINATES(turned_into(v, (pmv_vec){0.28, 0.96})),
           sizeof slope.normal);
    memcpy(slope.velocity, PMV_COORDINATES(v->boost), sizeof slope.velocity);
    const pmv_collider colliders[] = {pmv_collider_of(&slope, &sets), {.sticky = false}};
    scene.colliders = setting == 2 ? colliders : NULL;
    pmv_mpm *mpm = body_in(v, &scene, setting == 1 ? 0.15 : 0.01);
    sight seen = {mpm->count, g_malloc0_n(mpm->count, sizeof *seen.rows),
                  .fault = pmv_mpm_advance(mpm, STEP * v->time, v->brief ? 1 : 3)};
    for (size_t p = 0; p < mpm->count && !seen.fault.cause; p++) {
        pmv_vec *row = seen.rows[place_in(v, mpm->id[p], mpm->count)];
        pmv_matrix F = turn_matrix(v, pmv_matrix_at(dim, mpm->F, p), true);
        row[0] = turned_back(v, pmv_vec_at(dim, mpm->x, p) - v->shift - mpm->time * v->boost) /
                 v->length;
        row[1] = turned_back(v, pmv_vec_at(dim, mpm->v, p) - v->boost) * (v->time / v->length);
        for (int i = 0; i < 3; i++)
            row[2 + i] = pmv_vec_of(F.at[i]);
        row[5][0] = pmv_plastic_volume(mpm, p);
    }
    pmv_mpm_free(mpm);
    return seen;
}

static void conform(pmv_trial *trial) {
    check_conformance(trial, observe_solid, CELL);
}

#define AROUND(kind)                                                                               \
    {                                                                                              \
        .name = #kind,                                                                             \
        .about = "A disordered, strained ball takes three steps under gravity, in the open and "   \
                 "on a slope.",                                                                    \
        .presets = "tolerance=1e-13", .vary = PMV_VARY(PMV_EVERY(#kind), DIMENSIONS),              \
        .ladder = {"h", .quick = {0.25}}, .measure = conform,                                      \
        .quantities = PMV_QUANTITIES(CONFORMANCE_QUANTITIES), .shared = CONFORMING                 \
    }

static const pmv_experiment splines = AROUND(spline), transfers = AROUND(transfer),
                            updates = AROUND(update), materials = AROUND(material),
                            volumes = AROUND(volume), integrators = AROUND(integrator);

const pmv_study mpm_conformance = {
    .name = "mpm/conformance",
    .about = "No method's result may depend on the frame, the units, the order of the particles or "
             "the threads. The solid is moved by whole cells, and a boost is applied to one step.",
    .experiments = {&splines, &transfers, &updates, &materials, &volumes, &integrators},
    .formula = "\\Phi_t(T s) = T\\, \\Phi_t(s) \\quad \\text{for the solver } \\Phi, \\text{ a "
               "state } s \\text{ and each symmetry } T",
};
