#include "cases/sph/dam_measures.h"

/* Tait's law stores the integral of p/rho^2, c0^2 ((r^6 - 1)/6 + 1/r - 1)/7 with r = rho/rho0. */
double total_energy(const pmv_sph *sph) {
    double energy = 0, c0 = sph->scene.c0;
    for (size_t i = 0; i < sph->count; i++) {
        pmv_vec v = pmv_sph_velocity(sph, i),
                above = pmv_sph_position(sph, i) - sph->scene.geometry->tree->low;
        double r = sph->rho[i] / sph->scene.rho0;
        double elastic = sph->p[i] == 0 ? 0 : c0 * c0 * ((pow(r, 6) - 1) / 6 + 1 / r - 1) / 7;
        energy += sph->m[i] * (pmv_dot(v, v) / 2 + elastic - pmv_dot(sph->scene.gravity, above));
    }
    return energy;
}

const pmv_quantity KEPT_IN_A_DAM_BREAK[] = {
    {"energy", "max", "Kinetic, potential and elastic, over its start. It must not grow.",
     .not_an_error = true},
    {"leaked", "share", "The most particles that are in the solid at one time, over all.",
     .not_an_error = true},
    {0},
};

void note_keeping(keeping *worst, const pmv_sph *sph) {
    worst->energy = pmv_worse(worst->energy, total_energy(sph) / worst->start);
    worst->leaked = fmax(worst->leaked, (double)pmv_sph_leaked(sph));
}

void watch_dam_break(pmv_trial *trial, double dx) {
    enum { LOOKS = 16 };
    g_auto(pmv_simulation) simulation = {0};
    if (!pmv_trial_starts(trial, dx, &simulation))
        return;
    const pmv_sph *sph = simulation.sph;
    keeping worst = {total_energy(sph), .energy = 1};
    for (int look = 1; look <= LOOKS; look++) {
        if (!pmv_survived(trial, pmv_simulation_run_to(&simulation, simulation.end * look / LOOKS)))
            return;
        note_keeping(&worst, sph);
    }
    paint_speeds(trial, sph, simulation.flow.speed);
    pmv_record(trial, "energy", "max", worst.energy);
    pmv_record(trial, "leaked", "share", worst.leaked / (double)sph->count);
}
