#include "core/sph/kernel.h"

static void profile(size_t packets, const pmv_lanes *q, pmv_profile *f) {
    for (size_t n = 0; n < packets; n++) {
        pmv_profile sum = {0};
        pmv_add_ramp(&sum, q[n], 1, 1, 5);
        pmv_add_ramp(&sum, q[n], -6, 2. / 3, 5);
        pmv_add_ramp(&sum, q[n], 15, 1. / 3, 5);
        f[n] = sum;
    }
}

const pmv_kernel pmv_kernel_quintic = {
    .method = {.kind = "kernel",
               .name = "quintic",
               .about =
                   "The quintic B-spline, (1 - q)^5 - 6 (2/3 - q)^5 + 15 (1/3 - q)^5, each term "
                   "where it is positive.",
               .citation = "Morris, Fox and Zhu 1997, Modeling low Reynolds number incompressible "
                           "flows using SPH"},
    .norm_2d = 15309 / (478 * PMV_PI),
    .norm_3d = 2187 / (40 * PMV_PI),
    .knots = {1. / 3, 2. / 3},
    .profile = profile,
};
