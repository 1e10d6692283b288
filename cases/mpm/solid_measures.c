#include "cases/mpm/solid_measures.h"

enum { LOOKS = 32, LOOKS_BETWEEN_ERRORS = 4 };

double kinetic_energy(const pmv_mpm *mpm) {
    double energy = 0;
    for (size_t p = 0; p < mpm->count; p++) {
        pmv_vec v = pmv_vec_at(mpm->scene.dim, mpm->v, p);
        energy += mpm->m[p] * pmv_dot(v, v) / 2;
    }
    return energy;
}

void velocity_of_body(const pmv_mpm *mpm, size_t body, pmv_vec *v) {
    double mass = 0;
    *v = (pmv_vec){0};
    for (size_t p = 0; p < mpm->count; p++)
        if (pmv_mpm_body_of(mpm, mpm->id[p]) == body) {
            *v += mpm->m[p] * pmv_vec_at(mpm->scene.dim, mpm->v, p);
            mass += mpm->m[p];
        }
    *v /= mass;
}

typedef struct {
    pmv_norms displacement, stress;
    double energy,
        exact_energy; /* the first is made up for its velocities' lag, by the exact ones */
} look;

static look take_look(pmv_trial *trial, pmv_solid_run *run, bool painted) {
    pmv_mpm *mpm = run->mpm;
    const pmv_solid *solid = &run->solid;
    pmv_matrix *piola = g_new(pmv_matrix, mpm->count);
    look seen = {.energy = kinetic_energy(mpm) + pmv_mpm_strain(mpm, NULL, (double(*)[3][3])piola)};
    for (size_t p = 0; p < mpm->count; p++) {
        const pmv_point *rest = pmv_origin_of(run, p);
        pmv_solid_state now, before;
        pmv_vec u;
        solid->problem->motion(solid, rest->x, mpm->time, &now);
        solid->problem->motion(solid, rest->x, mpm->time - run->lag, &before);
        pmv_displacement_of(run, p, &u);
        pmv_response exact = pmv_respond(&solid->elasticity, now.F);
        pmv_vec v = pmv_vec_of(now.v), lagging = pmv_vec_of(before.v);
        double error = pmv_norm(u - pmv_vec_of(now.u));
        pmv_norms_add(&seen.displacement, rest->volume, error, solid->displacement_scale);
        pmv_norms_add(&seen.stress, rest->volume,
                      pmv_matrix_distance(mpm->scene.dim, piola[p], exact.piola),
                      solid->stress_scale);
        seen.exact_energy += rest->volume * exact.energy + mpm->m[p] * pmv_dot(v, v) / 2;
        seen.energy += mpm->m[p] * pmv_dot(v - lagging, v + lagging) / 2;
        if (painted)
            pmv_paint(trial, mpm->x[0][p], mpm->x[1][p], error / solid->displacement_scale);
    }
    g_free(piola);
    return seen;
}

bool follow_exact_motion(pmv_trial *trial, pmv_solid_run *run, int how) {
    long steps = pmv_steps_in(run->end, run->step);
    double displacement = 0, stress = 0, gap = 0, peak = 0, time[LOOKS + 1];
    look looks[LOOKS + 1];
    int count = 0;
    for (int n = 0; n <= LOOKS; n++) {
        bool judging = how & AT_THE_END ? n == LOOKS : n % LOOKS_BETWEEN_ERRORS == 0;
        if (!judging && !(how & WITH_ENERGY))
            continue;
        long due = lround((double)steps * n / LOOKS) - run->mpm->steps;
        if (!pmv_survived(trial, pmv_solid_advance(run, run->end / (double)steps, due)))
            return false;
        time[count] = run->mpm->time;
        look seen = looks[count++] =
            take_look(trial, run, n == (how & AT_THE_END ? LOOKS : LOOKS / 2));
        gap = pmv_worse(gap, fabs(seen.energy - seen.exact_energy));
        peak = fmax(peak, seen.exact_energy);
        displacement = judging ? pmv_worse(displacement, pmv_l2(&seen.displacement)) : displacement;
        stress = judging ? pmv_worse(stress, pmv_l2(&seen.stress)) : stress;
    }
    pmv_record(trial, "displacement", "l2", displacement);
    pmv_record(trial, "stress", "l2", stress);
    pmv_record(trial, "energy", "max", gap / peak);
    for (int n = 0; n < count && (how & WITH_ENERGY); n++) {
        pmv_trace(trial, time[n], looks[n].energy / peak);
        pmv_trace_exact(trial, time[n], looks[n].exact_energy / peak);
    }
    return true;
}

void follow_problem(pmv_trial *trial, int how) {
    g_auto(pmv_solid_run) run = {0};
    if (pmv_trial_starts_solid(trial, trial->h, &run))
        follow_exact_motion(trial, &run, how);
}

void follow_plainly(pmv_trial *trial) {
    follow_problem(trial, 0);
}
