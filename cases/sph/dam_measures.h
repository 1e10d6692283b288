/* What a dam break must keep: its energy and its particles. */
#ifndef PMV_CASES_SPH_DAM_MEASURES_H
#define PMV_CASES_SPH_DAM_MEASURES_H

#include "cases/sph/flow_measures.h"

/* Kinetic, elastic, and potential above the lowest point of the walls. */
double total_energy(const pmv_sph *sph);

/* The most energy, over that at the start, and the most particles in the solid. */
typedef struct {
    double start, energy, leaked;
} keeping;

void note_keeping(keeping *worst, const pmv_sph *sph);

/* Runs the trial's dam break, and records these quantities. */
void watch_dam_break(pmv_trial *trial, double dx);
extern const pmv_quantity KEPT_IN_A_DAM_BREAK[];

#endif
