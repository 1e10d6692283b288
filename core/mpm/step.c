/* One step, numbered as in section 10.5 of the course. Where nothing has to happen between them,
 * lines 6 to 8 share a sweep with the next step's 1 and 4, so that a particle is loaded once. */
#include "core/mpm/contact.h"
#include "core/mpm/loads.h"
#include "core/mpm/passage.h"
#include "core/mpm/phases.h"

double pmv_mpm_lead(const pmv_mpm *mpm) {
    const pmv_integrator *integrator = (const pmv_integrator *)mpm->scene.integrator.method;
    return pmv_is_implicit(mpm) && integrator->lead ? integrator->lead(mpm->scene.integrator.values)
                                                    : pmv_is_implicit(mpm);
}

static pmv_fault transfer(pmv_mpm *mpm, double dt, int parts) {
    if (parts & PMV_TO_GRID) {
        mpm->gravity =
            pmv_risen(mpm->time + pmv_mpm_lead(mpm) * dt, mpm->scene.ramp) * mpm->scene.gravity;
        pmv_grid_clear(&mpm->grid, mpm->grid.filling.momentum);
        if (!mpm->kicked)
            pmv_grid_clear(&mpm->grid, mpm->grid.filling.force);
    }
    pmv_tally tally = pmv_mpm_pass(mpm, dt, parts);
    if (parts & PMV_TO_GRID) {
        pmv_grid_fold(&mpm->grid, mpm->grid.filling.momentum, 1);
        if (!mpm->kicked)
            pmv_grid_fold(&mpm->grid, mpm->grid.filling.force, 1);
    }
    mpm->drift += tally.longest_move / mpm->scene.h;
    pmv_spent_on(&mpm->clock, PMV_PARTICLES);
    return tally.fault;
}

static bool estimates_volume(const pmv_mpm *mpm) {
    return mpm->scene.volume && mpm->scene.volume->estimate;
}

static pmv_fault fill_grid(pmv_mpm *mpm, double dt) {
    if (estimates_volume(mpm))
        mpm->scene.volume->estimate(mpm);
    pmv_fault fault =
        pmv_find_loads(mpm, mpm->time + pmv_mpm_lead(mpm) * dt, !pmv_is_implicit(mpm));
    return fault.cause ? fault : transfer(mpm, dt, PMV_TO_GRID);
}

void pmv_mpm_update_nodes(pmv_mpm *mpm, double dt) {
    const pmv_mpm_scene *scene = &mpm->scene;
    const pmv_grid *grid = &mpm->grid;
    bool collides = scene->colliders && !pmv_is_implicit(mpm);
#pragma omp parallel for
    for (size_t row = 0; row < grid->row_count; row++)
        for (size_t node = grid->rows[row]; node < grid->rows[row] + PMV_BLOCK; node++) {
            pmv_vec momentum = grid->filling.momentum[node], before = {0}, after = {0}, x;
            if (momentum[PMV_MASS] > scene->least_node_mass) { /* 3 */
                double inverse = 1 / momentum[PMV_MASS];
                after = before = inverse * momentum; /* 2 */
                if (!mpm->kicked)
                    after += dt * inverse * grid->filling.force[node]; /* 5 */
                if (collides) {
                    pmv_grid_position(grid, node, &x);
                    pmv_collide(scene->colliders, &x, mpm->time, &after, &(pmv_grip){0});
                }
            }
            grid->filling.velocity[node] = after;
            if (mpm->kicked)
                continue;
            grid->filling.change[node] = after - before;
            grid->filling.change[node][PMV_MASS] = momentum[PMV_MASS];
        }
}

static pmv_fault update_grid(pmv_mpm *mpm, double dt) {
    pmv_grid *grid = &mpm->grid;
    pmv_mpm_update_nodes(mpm, dt);
    pmv_fault fault = pmv_is_implicit(mpm) ? pmv_solve_with_contact(mpm, dt) : (pmv_fault){0};
    pmv_nodes solved = grid->filling;
    grid->filling = grid->solved;
    grid->solved = solved;
    pmv_grid_unfold(grid, solved.velocity);
    if (!mpm->kicked)
        pmv_grid_unfold(grid, solved.change);
    pmv_spent_on(&mpm->clock, PMV_GRID);
    return fault;
}

static pmv_fault step(pmv_mpm *mpm, double dt, bool another) {
    mpm->steps++;
    pmv_fault fault = update_grid(mpm, dt);
    if (fault.cause)
        return fault;
    if (mpm->drift >= PMV_DRIFT - 1) /* a step moves no particle more than one cell */
        pmv_mpm_sort(mpm, pmv_transfer_of(mpm)->incremental);
    mpm->time += dt;
    if (another && !mpm->load && !estimates_volume(mpm))
        return transfer(mpm, dt, PMV_FROM_GRID | PMV_TO_GRID);
    fault = transfer(mpm, dt, PMV_FROM_GRID);
    return another && !fault.cause ? fill_grid(mpm, dt) : fault;
}

pmv_fault pmv_mpm_advance(pmv_mpm *mpm, double dt, long steps) {
    pmv_clock_start(&mpm->clock);
    if (mpm->steps == 0) { /* sorting needs every particle inside the grid */
        pmv_fault fault = transfer(mpm, 0, 0);
        if (fault.cause)
            return fault;
        pmv_mpm_sort(mpm, true);
    }
    mpm->kicked = steps > 0 && !pmv_is_implicit(mpm) && !pmv_transfer_of(mpm)->incremental;
    pmv_fault fault = fill_grid(mpm, dt);
    for (long left = steps; left > 0 && !fault.cause; left--)
        fault = step(mpm, dt, left > 1);
    return fault;
}
