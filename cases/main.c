#include "cases/paper/paper.h"
#include "cases/studies.h"

static const pmv_study *const STUDIES[] = {
    &sph_conformance,
    &sph_kernel_unity,
    &sph_neighbours,
    &sph_sums,
    &sph_gradients,
    &sph_alarms,
    &sph_ranges,
    &sph_momentum,
    &sph_geometry,
    &sph_wall_density,
    &sph_moving_walls,
    &sph_wall_sums,
    &sph_corners,
    &sph_surface,
    &sph_tension_sums,
    &sph_curvature,
    &sph_hydrostatic,
    &sph_couette,
    &sph_poiseuille,
    &sph_taylor_green,
    &sph_acoustic_wave,
    &sph_elliptical_drop,
    &sph_dam_break,
    &sph_static_drop,
    &sph_square_drop,
    &sph_oscillating_drop,
    &mpm_conformance,
    &mpm_partition_of_unity,
    &mpm_alarms,
    &mpm_ranges,
    &mpm_momentum,
    &mpm_deformation_gradient,
    &mpm_constitutive,
    &mpm_snow,
    &mpm_forces,
    &mpm_bar,
    &mpm_column,
    &mpm_axis_aligned,
    &mpm_vortex,
    &mpm_implicit,
    &mpm_round_off,
    &mpm_collision,
    &mpm_lagrangian,
    &mpm_scenes,
    NULL,
};

static const pmv_study *const PAPER[] = {&paper_walls, &paper_tension, NULL};

int main(int argc, char **argv) {
    return pmv_main(argc, argv,
                    &(pmv_suite){STUDIES, pmv_builtin_methods, benchmarks, PAPER, add_paper_tables,
                                 scorecards, .scorecard_studies = scorecard_studies,
                                 .costs = costs});
}
