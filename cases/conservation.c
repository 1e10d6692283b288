#include "cases/conservation.h"

void totals_of_cloud(const pmv_cloud *cloud, totals *sum) {
    for (const pmv_point *p = cloud->points; p < cloud->points + cloud->count; p++)
        add_to_totals(sum, p->density * p->volume, pmv_vec_of(p->x), pmv_vec_of(p->v));
}

PMV_INLINE pmv_vec rounded(const long double sum[3]) {
    return (pmv_vec){(double)sum[0], (double)sum[1], (double)sum[2]};
}

PMV_INLINE void keep_worse(double *worst, pmv_vec value, pmv_vec exact) {
    *worst = pmv_worse(*worst, pmv_norm(value - exact) / pmv_norm(exact));
}

void note_changes(changes *worst, const totals *now, double time) {
    const totals *start = &worst->start;
    keep_worse(&worst->mass, (pmv_vec){(double)now->mass}, (pmv_vec){(double)start->mass});
    keep_worse(&worst->centre, rounded(now->moment) - rounded(start->moment),
               time * rounded(start->momentum));
    keep_worse(&worst->momentum, rounded(now->momentum), rounded(start->momentum));
    keep_worse(&worst->angular_momentum, rounded(now->angular_momentum),
               rounded(start->angular_momentum));
}

void record_changes(pmv_trial *trial, const changes *worst) {
    pmv_record(trial, "mass", "max", worst->mass);
    pmv_record(trial, "centre", "max", worst->centre);
    pmv_record(trial, "momentum", "max", worst->momentum);
    pmv_record(trial, "angular-momentum", "max", worst->angular_momentum);
}

bool is_affine(const pmv_mpm *mpm) {
    return ((const pmv_transfer *)mpm->scene.transfer.method)->affine;
}

double affine_inertia(const pmv_spline *spline, double x, double h) {
    double f = x / h - floor(x / h);
    return h * h * (spline->inertia > 0 ? spline->inertia : f * (1 - f));
}

/* APIC's particles also hold the angular momentum of B = C D. */
static void add_affine_part(const pmv_mpm *mpm, totals *sum) {
    int dim = mpm->scene.dim;
    for (size_t p = 0; p < mpm->count && is_affine(mpm); p++)
        for (int j = 0; j < dim; j++) {
            pmv_vec arm = {0}, column = {0};
            arm[j] = affine_inertia(mpm->scene.spline, mpm->x[j][p], mpm->scene.h);
            for (int i = 0; i < dim; i++)
                column[i] = mpm->C[i][j][p];
            accumulate(sum->angular_momentum, mpm->m[p] * pmv_cross(arm, column));
        }
}

/* Particles' masses never change, so it is the grid that is weighed. */
static double mass_on_grid(pmv_mpm *mpm) {
    const pmv_grid *grid = &mpm->grid;
    long double mass = 0;
    pmv_mpm_advance(mpm, 0, 0);
    for (size_t n = 0; n < grid->row_count * PMV_BLOCK; n++)
        mass += grid->filling.momentum[grid->rows[n / PMV_BLOCK] + n % PMV_BLOCK][PMV_MASS];
    return (double)mass;
}

void start_watching_solid(const pmv_mpm *mpm, const pmv_cloud *cloud, changes *worst) {
    *worst = (changes){0};
    totals_of_cloud(cloud, &worst->start);
    add_affine_part(mpm, &worst->start);
}

void watch_solid(pmv_mpm *mpm, changes *worst) {
    int dim = mpm->scene.dim;
    totals now = {0};
    for (size_t p = 0; p < mpm->count; p++)
        add_to_totals(&now, mpm->m[p], pmv_vec_at(dim, mpm->x, p), pmv_vec_at(dim, mpm->v, p));
    add_affine_part(mpm, &now);
    now.mass = mass_on_grid(mpm);
    note_changes(worst, &now, mpm->time);
}
