#include "cases/mpm/strained_body.h"

#include "analytic/free_body.h"
#include "cases/conservation.h"
#include "harness/presets.h"

void release_strained_body(strained_body *body) {
    pmv_mpm_free(body->mpm);
    pmv_solid_release(&body->shape);
    g_free(body->rest);
    g_free(body->springs);
    g_free(body->simplices);
}

/* Springs run along the edges of the simplices' walks, and close them. */
static void add_mesh(strained_body *body, bool sprung, pmv_mpm_scene *scene) {
    const pmv_solid *shape = &body->shape;
    size_t count = shape->element_count, corners = shape->corners;
    body->rest = g_new(pmv_vec, shape->cloud.count);
    body->simplices = g_new(pmv_simplex, count);
    body->springs = g_new(pmv_spring, corners * count);
    for (size_t p = 0; p < shape->cloud.count; p++)
        body->rest[p] = pmv_vec_of(shape->cloud.points[p].x);
    for (size_t n = 0; n < count; n++)
        for (size_t c = 0; c < corners; c++) {
            size_t from = shape->elements[n][c], to = shape->elements[n][(c + 1) % corners];
            body->simplices[n].corner[c] = from;
            body->springs[corners * n + c] =
                (pmv_spring){{from, to}, 0.1, pmv_norm(body->rest[to] - body->rest[from])};
        }
    scene->mesh = (pmv_mesh){shape->cloud.count,      sprung ? corners * count : 0,
                             sprung ? 0 : count,      body->rest,
                             body->springs,           body->simplices,
                             scene->bodies->substance};
    scene->bodies->substance = (pmv_substance){0};
}

void make_strained_body(pmv_trial *trial, double strain, double speed, strained_body *body) {
    const double dx = 0.25, low[3] = {-0.5, -0.5, -0.5}, high[3] = {0.5, 0.5, 0.5};
    bool meshed = json_object_get(trial->variant, "body") && !pmv_is(trial, "body=points");
    pmv_mpm_scene scene = plain_scene(trial, 2 * dx, 4);
    json_auto_t *options = json_pack("{sfsi}", "dx", dx, "dim", scene.dim - 2);
    *body = (strained_body){.shape.problem = &pmv_problem_bar};
    pmv_read_options(body->shape.problem, options, body->shape.values);
    pmv_solid_begin(&body->shape, dx, PMV_NEO_HOOKEAN, 1);
    (meshed ? pmv_solid_add_mesh : pmv_solid_add_block)(&body->shape, low, high);
    if (meshed)
        add_mesh(body, pmv_is(trial, "body=springs"), &scene);
    pmv_cloud_jitter(&body->shape.cloud, (meshed ? strain / 2 : fmin(0.3, 3 * strain)) * dx,
                     trial->random);
    pmv_mpm *mpm = body->mpm = pmv_solid_of(&scene, &body->shape.cloud);
    for (size_t p = 0; p < mpm->count; p++) {
        pmv_vec v;
        random_vector(trial, scene.dim, speed, &v);
        pmv_vec_put(scene.dim, mpm->v, p, v);
        if (!meshed)
            pmv_put_matrix(
                scene.dim, mpm->F, p,
                pmv_matrix_sum(PMV_IDENTITY, 1, random_matrix(trial, scene.dim, strain)));
        if (mpm->plastic[0][0])
            mpm->plastic[0][0][p] = 0.95;
    }
    trial->particles = mpm->count;
}

/* The solver's own update of the nodes, without forces, gives the system its masses and target. */
bool open_system(pmv_trial *trial, strained_body *body, double dt, pmv_system *system) {
    pmv_mpm *mpm = body->mpm;
    mpm->scene.integrator = pmv_with_presets(&pmv_integrator_newton.method);
    if (!pmv_survived(trial, pmv_mpm_advance(mpm, dt, 0)))
        return false;
    pmv_mpm_update_nodes(mpm, dt);
    *system = pmv_system_open(mpm, dt);
    return true;
}

/* Of the size that `speed` gives y. */
static pmv_vec *random_unknowns(pmv_trial *trial, const pmv_system *system, double speed) {
    pmv_vec *y = g_new(pmv_vec, system->count);
    for (size_t n = 0; n < system->count; n++)
        random_vector(trial, system->mpm->scene.dim, speed * system->root_mass[n], &y[n]);
    return y;
}

/* The objective's central difference at y along u, and in `change` that of the residual. */
static double difference(pmv_system *s, const pmv_vec *y, double step, const pmv_vec *u,
                         pmv_vec *change) {
    double slope = 0;
    memset(change, 0, s->count * sizeof *change);
    for (int side = -1; side <= 1; side += 2) {
        pmv_add_scaled(s->count, y, side * step, u, s->trial);
        slope += side * pmv_system_residual(s, s->trial) / (2 * step);
        pmv_add_scaled(s->count, change, side / (2 * step), s->residual, change);
    }
    return slope;
}

static void compare_derivatives(pmv_trial *trial, pmv_system *s, const pmv_vec *explicit_force) {
    size_t count = s->count;
    pmv_vec *y = random_unknowns(trial, s, 0.05), *u = random_unknowns(trial, s, 0.1),
            *change = g_new(pmv_vec, count);
    double size = pmv_length(count, u), power = 0;
    for (size_t n = 0; n < count; n++)
        power += s->dt * pmv_dot(explicit_force[s->node[n]], u[n]) / s->root_mass[n];
    double at_rest = difference(s, s->step, trial->h, u, change) + pmv_inner(count, s->target, u);
    pmv_record(trial, "force", "l2", fabs(at_rest + power) / size);

    double slope = difference(s, y, trial->h, u, change);
    pmv_system_residual(s, y);
    pmv_record(trial, "gradient", "l2", fabs(slope - pmv_inner(count, s->residual, u)) / size);
    pmv_system_hessian(s, u, s->scratch);
    pmv_add_scaled(count, change, -1, s->scratch, change);
    pmv_record(trial, "hessian", "l2", pmv_length(count, change) / pmv_length(count, s->scratch));
    pmv_system_hessian(s, y, change);
    pmv_record(trial, "symmetry", "l2",
               fabs(pmv_inner(count, y, s->scratch) - pmv_inner(count, u, change)) /
                   (size * pmv_length(count, change)));
    g_free(y);
    g_free(u);
    g_free(change);
}

void differentiate_energy(pmv_trial *trial) {
    g_auto(strained_body) body = {0};
    make_strained_body(trial, 0.2, 0.1, &body);
    const pmv_grid *grid = &body.mpm->grid;
    if (!pmv_survived(trial, pmv_mpm_advance(body.mpm, 0, 0)))
        return;
    pmv_vec *force = g_new0(pmv_vec, grid->node_count);
    for (size_t row = 0; row < grid->row_count; row++)
        memcpy(force + grid->rows[row], grid->filling.force + grid->rows[row],
               PMV_BLOCK * sizeof *force);
    pmv_system system;
    if (open_system(trial, &body, 0.7, &system)) {
        compare_derivatives(trial, &system, force);
        pmv_system_release(&system);
    }
    g_free(force);
}

void spin_strained_body(pmv_trial *trial, double strain, long steps) {
    g_auto(strained_body) body = {0};
    make_strained_body(trial, strain, 0, &body);
    pmv_mpm *mpm = body.mpm;
    int dim = mpm->scene.dim;
    pmv_free_body motion = pmv_spinning_body(dim);
    pmv_matrix gradient = pmv_matrix_sum((pmv_matrix){0}, 0.1, motion.gradient);
    for (size_t p = 0; p < mpm->count; p++) {
        pmv_point *point = &body.shape.cloud.points[p];
        pmv_matrix_apply(gradient, point->x, point->v);
        for (int d = 0; d < dim; d++)
            mpm->v[d][p] = point->v[d] += motion.drift[d];
        pmv_put_matrix(dim, mpm->C, p, gradient);
    }
    changes worst;
    start_watching_solid(mpm, &body.shape.cloud, &worst);
    for (int look = 0; look < 10 && pmv_survived(trial, pmv_mpm_advance(mpm, trial->h, steps / 10));
         look++)
        watch_solid(mpm, &worst);
    record_changes(trial, &worst);
}
