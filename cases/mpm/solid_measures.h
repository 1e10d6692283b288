/* What the studies of solids have in common. */
#ifndef PMV_CASES_MPM_SOLID_MEASURES_H
#define PMV_CASES_MPM_SOLID_MEASURES_H

#include "cases/mpm/solid_rig.h"

#define DIMENSIONS PMV_EACH("dim", "2", "3")
#define EXACTLY(bound) .value = PMV_AT_MOST(bound), .every_level = true

double kinetic_energy(const pmv_mpm *mpm);
void velocity_of_body(const pmv_mpm *mpm, size_t body, pmv_vec *v);

/* Runs to the end, and records `displacement` and `stress` against the exact motion: the largest of
 * eight times, or of the last alone. On request it also records and traces the `energy`. */
enum { AT_THE_END = 1, WITH_ENERGY = 2 };
bool follow_exact_motion(pmv_trial *trial, pmv_solid_run *run, int how);

/* Starts the trial's problem on cells of the level's size, and follows it. */
void follow_problem(pmv_trial *trial, int how);
void follow_plainly(pmv_trial *trial);

#define DISPLACEMENT(...)                                                                          \
    {                                                                                              \
        "displacement", "l2", "The root mean square of the error, over the problem's amplitude.",  \
            __VA_ARGS__                                                                            \
    }
#define STRESS(...)                                                                                \
    { "stress", "l2", "The same for Piola's first stress, over its amplitude.", __VA_ARGS__ }
#define ENERGY(...)                                                                                \
    {                                                                                              \
        "energy", "max",                                                                           \
            "Kinetic and strain energy against the exact, at 32 times, over its peak.",            \
            __VA_ARGS__                                                                            \
    }

/* An order to within 0.1, or at least one, with the finest error under factor h^power. */
#define OF_ORDER(p, factor) .order = PMV_WITHIN(p, 0.1), .value = PMV_AT_MOST(factor), .power = (p)
#define SECOND_ORDER(factor) .order = PMV_AT_LEAST(1.8), .value = PMV_AT_MOST(factor), .power = 2

#endif
