#include "core/sph/kernel.h"

enum { BATCH = 32 };

/* The polynomial through PMV_POWERS points of f: Newton's divided differences, multiplied out. */
static void interpolate(const pmv_kernel *kernel, double *c) {
    double q[PMV_POWERS];
    for (int k = 0; k < PMV_POWERS; k++) {
        pmv_profile f;
        q[k] = round(16 - 16 * cos(PMV_PI * k / (PMV_POWERS - 1))) /
               32; /* few bits, so that f is often exact */
        kernel->profile(1, (pmv_lanes[]){pmv_splat(q[k])}, &f);
        c[k] = f.value[0];
    }
    for (int order = 1; order < PMV_POWERS; order++)
        for (int k = PMV_POWERS - 1; k >= order; k--)
            c[k] = (c[k] - c[k - 1]) / (q[k] - q[k - order]);
    for (int n = PMV_POWERS - 2; n >= 0; n--)
        for (int k = n; k + 1 < PMV_POWERS; k++)
            c[k] -= q[n] * c[k + 1];
}

/* To round-off, with its derivative, at 64 other points. */
static bool is_profile(const pmv_kernel *kernel, const double *c) {
    double derivative[PMV_POWERS];
    for (int k = 1; k < PMV_POWERS; k++)
        derivative[k - 1] = k * c[k];
    bool alike = true;
    for (int n = 0; n < 64 && alike; n += PMV_LANES) {
        pmv_lanes q = (PMV_LANE_NUMBERS + (n + 0.37)) / 64;
        pmv_profile f;
        kernel->profile(1, &q, &f);
        alike =
            !pmv_any(~(pmv_abs(pmv_polynomial(c, PMV_POWERS, q, q * q) - f.value) +
                           pmv_abs(pmv_polynomial(derivative, PMV_POWERS - 1, q, q * q) - f.first) <
                       1e-12 * fabs(c[0])));
    }
    return alike;
}

pmv_smoothing pmv_smoothing_of(const pmv_kernel *kernel, int dim, double support) {
    double norm = dim == 2 ? kernel->norm_2d : kernel->norm_3d, c[PMV_POWERS];
    pmv_smoothing s = {kernel, support, 1 / support, .height = norm / pmv_cube(dim, support)};
    if (kernel->singular || kernel->knots[0] > 0)
        return s;
    interpolate(kernel, c);
    double scale = s.height;
    for (int k = 0; k < PMV_POWERS; k++) {
        c[k] = fabs(c[k]) < 1e-13 * fabs(c[0]) ? 0 : c[k];
        s.value[k] = scale * c[k];
        scale /= support;
    }
    for (int k = 2; k < PMV_POWERS; k++)
        s.slope[k - 2] = -k * s.value[k];
    s.plain = is_profile(kernel, c) && s.value[1] == 0;
    return s;
}

void pmv_smooth(const pmv_smoothing *smoothing, size_t packets, const pmv_lanes *r,
                pmv_profile *w) {
    for (size_t done = 0; done < packets; done += BATCH, r += BATCH, w += BATCH) {
        size_t batch = packets - done < BATCH ? packets - done : BATCH;
        pmv_lanes q[BATCH];
        for (size_t n = 0; n < batch; n++)
            q[n] = pmv_scaled_distance(smoothing, r[n]);
        smoothing->kernel->profile(batch, q, w);
        for (size_t n = 0; n < batch; n++)
            pmv_scale_profile(smoothing, r[n], &w[n]);
    }
}
