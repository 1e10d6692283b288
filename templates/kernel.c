/* An SPH kernel for pmv. Run it with: pmv try unnamed.c
 *
 * W(r) = norm f(r/H) / H^dim. As it stands, f is Wendland's C4 function. A pmv_lanes holds
 * PMV_LANES numbers, and takes the usual arithmetic. */
#include <pmv.h>

/* f and its first two derivatives, for q from 0 to 1. */
static void profile(size_t packets, const pmv_lanes *q, pmv_profile *f) {
    for (size_t n = 0; n < packets; n++) {
        pmv_lanes t = 1 - q[n], t4 = t * t * t * t;
        f[n].value = t4 * t * t * (1 + 6 * q[n] + 35. / 3 * q[n] * q[n]);
        f[n].first = -56. / 3 * t4 * t * q[n] * (1 + 5 * q[n]);
        f[n].second = -56. / 3 * t4 * (1 + 4 * q[n] - 35 * q[n] * q[n]);
    }
}

static const pmv_kernel kernel = {
    .method = {.kind = "kernel",
               .name = "unnamed",
               .about = "Wendland's function with four continuous derivatives.",
               /* Each is checked. 'pmv show STUDY' lists experiments and quantities. */
               .claims = {{"sph/kernel-unity:lattice", "unity", "dim=2", .order = 6}}},
    .norm_2d = 9 / PMV_PI,
    .norm_3d = 495 / (32 * PMV_PI),
    .profile = profile,
};

PMV_METHODS(&kernel.method);
