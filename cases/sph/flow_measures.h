/* What the studies of flows have in common. */
#ifndef PMV_CASES_SPH_FLOW_MEASURES_H
#define PMV_CASES_SPH_FLOW_MEASURES_H

#include "cases/studies.h"
#include "harness/simulation.h"

/* Starts the trial's problem at dx = h and runs it to its end. False if it did not get there. */
bool run_to_end(pmv_trial *trial, pmv_simulation *simulation);

/* Relative l2 errors against the exact solution, weighted by volume. `painted` is "velocity" or
 * "p". If `gauge`, the pressure is compared up to a constant. */
typedef struct {
    double velocity, p;
} field_errors;

field_errors compare_with_exact(pmv_trial *trial, const pmv_simulation *simulation,
                                const char *painted, bool gauge);

/* Paints each particle by its speed over `scale`. */
void paint_speeds(pmv_trial *trial, const pmv_sph *sph, double scale);

/* Films them so, as the frame of this number. */
void film_speeds(pmv_trial *trial, const pmv_sph *sph, int frame, double scale);

/* For the `admits` of a wall axis. */
bool wall_grips(const pmv_method *wall);

#endif
