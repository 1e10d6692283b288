#include "core/sph/kernel.h"

static void profile(size_t packets, const pmv_lanes *q, pmv_profile *f) {
    for (size_t n = 0; n < packets; n++) {
        pmv_profile sum = {0};
        pmv_add_ramp(&sum, q[n], 1, 1, 3);
        pmv_add_ramp(&sum, q[n], -4, 1. / 2, 3);
        f[n] = sum;
    }
}

const pmv_kernel pmv_kernel_cubic = {
    .method =
        {.kind = "kernel",
         .name = "cubic",
         .about = "The cubic B-spline, (1 - q)^3 - 4 (1/2 - q)^3, each term where it is positive.",
         .citation =
             "Monaghan and Lattanzio 1985, A refined particle method for astrophysical problems"},
    .norm_2d = 80 / (7 * PMV_PI),
    .norm_3d = 16 / PMV_PI,
    .knots = {1. / 2},
    .profile = profile,
};
