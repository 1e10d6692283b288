#include "core/sph/kernel.h"

static void profile(size_t packets, const pmv_lanes *q, pmv_profile *f) {
    for (size_t n = 0; n < packets; n++) {
        pmv_profile sum = {0};
        pmv_add_ramp(&sum, q[n], 1, 1, 3);
        f[n] = sum;
    }
}

const pmv_kernel pmv_kernel_spiky = {
    .method = {.kind = "kernel",
               .name = "spiky",
               .about =
                   "Mueller's pressure kernel, (1 - q)^3. Its gradient stays finite as particles "
                   "meet.",
               .citation = "Mueller, Charypar and Gross 2003, Particle-based fluid simulation for "
                           "interactive applications"},
    .norm_2d = 10 / PMV_PI,
    .norm_3d = 15 / PMV_PI,
    .profile = profile,
};
