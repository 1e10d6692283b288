/* The built-in studies. To add one, write its file and name it here and in main.c. */
#ifndef PMV_CASES_STUDIES_H
#define PMV_CASES_STUDIES_H

#include "harness/norms.h"
#include "harness/scene.h"
#include "harness/scorecard/scorecard.h"

#include <gsl/gsl_randist.h>

/* Components within `reach` of zero; beyond `dim` they are zero. */
static inline void random_vector(pmv_trial *trial, int dim, double reach, pmv_vec *x) {
    *x = (pmv_vec){0};
    for (int d = 0; d < dim; d++)
        (*x)[d] = gsl_ran_flat(trial->random, -reach, reach);
}

/* The best and the worst l2 norm of the layouts that a trial pools, for scorecards. */
#define SPREAD_OF(name, variants)                                                                  \
    {name "-least", "l2", "Of the layouts that are pooled, the best.", variants,                   \
     .not_an_error = true},                                                                        \
    {                                                                                              \
        name "-most", "l2", "Of the layouts that are pooled, the worst.", variants,                \
            .not_an_error = true                                                                   \
    }

extern const pmv_study sph_kernel_unity, sph_momentum, sph_wall_density, sph_curvature,
    sph_hydrostatic, sph_couette, sph_poiseuille, sph_taylor_green, sph_acoustic_wave,
    sph_elliptical_drop, sph_dam_break, sph_static_drop, sph_square_drop, sph_oscillating_drop,
    mpm_partition_of_unity, mpm_momentum, mpm_deformation_gradient, mpm_constitutive, mpm_snow,
    mpm_forces, mpm_bar, mpm_column, mpm_axis_aligned, mpm_vortex, mpm_implicit, mpm_round_off,
    mpm_collision, mpm_lagrangian, mpm_scenes, sph_conformance, sph_neighbours, sph_sums,
    sph_gradients, sph_geometry, sph_surface, sph_moving_walls, sph_corners, sph_wall_sums,
    sph_tension_sums, sph_alarms, sph_ranges, sph_clock, mpm_clock, mpm_alarms, mpm_ranges,
    mpm_conformance;

extern const pmv_study *const benchmarks[], *const scorecard_studies[];
extern const pmv_scorecard scorecards[];

extern const pmv_cost costs[];

#endif
