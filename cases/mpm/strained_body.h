/* A small body in a random state, and the implicit system of its next step. */
#ifndef PMV_CASES_MPM_STRAINED_BODY_H
#define PMV_CASES_MPM_STRAINED_BODY_H

#include "cases/mpm/solid_measures.h"
#include "core/mpm/system.h"

typedef struct {
    pmv_solid shape;
    pmv_mpm *mpm;
    pmv_vec *rest;
    pmv_spring *springs;
    pmv_simplex *simplices;
} strained_body;

void release_strained_body(strained_body *body);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(strained_body, release_strained_body)

/* A unit block on cells of 1/2, of the variant's `body`: points, springs or simplices. Its F, or
 * its vertices, are disturbed by about `strain`, and it moves at up to `speed`. */
void make_strained_body(pmv_trial *trial, double strain, double speed, strained_body *body);

/* Fills the grid and opens the system of a step of dt; false if the solver stopped. */
bool open_system(pmv_trial *trial, strained_body *body, double dt, pmv_system *system);

/* Lets it drift and turn at w = 0.1, with the level as the step, and records what it keeps. */
void spin_strained_body(pmv_trial *trial, double strain, long steps);

/* Measures `force`, `gradient`, `hessian` and `symmetry`, with the level as the differences' step.
 */
void differentiate_energy(pmv_trial *trial);

#define ENERGY_DERIVATIVES                                                                         \
    .ladder = {"step", .quick = {1e-2, 1e-3, 1e-4}}, .measure = differentiate_energy,              \
    .quantities = PMV_QUANTITIES({"force", "l2",                                                   \
                                  "The explicit step's forces along a direction, against the "     \
                                  "central difference of the energy.",                             \
                                  .round_off = 1e-10},                                             \
                                 {"gradient", "l2",                                                \
                                  "The implicit residual against the difference of the "           \
                                  "optimiser's objective, with the nodes moved.",                  \
                                  .round_off = 1e-10},                                             \
                                 {"hessian", "l2",                                                 \
                                  "The Hessian's action against the difference of that residual.", \
                                  .round_off = 1e-10},                                             \
                                 {"symmetry", "l2", .about = "u . H v against v . H u."}),         \
    .expect = PMV_EXPECT({"force|gradient|hessian", NULL,                                          \
                          "a central difference errs by its step squared",                         \
                          .value = PMV_AT_MOST(1), .power = 2, .every_level = true},               \
                         {"symmetry", EXACTLY(1e-12)})

#endif
