/* Smoothing kernels: W(r) = norm f(r/H) / H^dim inside the support radius H, and zero outside. */
#ifndef PMV_CORE_SPH_KERNEL_H
#define PMV_CORE_SPH_KERNEL_H

#include "core/math/lanes.h"
#include "core/method.h"

enum { PMV_MAX_KNOTS = 4, PMV_POWERS = 6 };

/* A function of one variable and its first two derivatives. */
typedef struct {
    pmv_lanes value, first, second;
} pmv_profile;

typedef struct {
    pmv_method method;
    double norm_2d, norm_3d;
    double knots[PMV_MAX_KNOTS]; /* where the formula for f changes: ascending, within (0, 1) */
    bool singular;               /* infinite at r = 0, so that it cannot sum a density */
    /* f and its derivatives at each q in [0, 1]. */
    void (*profile)(size_t packets, const pmv_lanes *q, pmv_profile *f);
} pmv_kernel;

/* A kernel in a given dimension and with a given support. */
typedef struct {
    const pmv_kernel *kernel;
    double support, inverse_support, height;
    /* If W is one polynomial in r, flat at zero, as pmv_smoothing_of finds out, loops need not call
     * the kernel. */
    bool plain;
    double value[PMV_POWERS];     /* W = sum value[k] r^k */
    double slope[PMV_POWERS - 2]; /* -W'/r = sum slope[k] r^k */
} pmv_smoothing;

pmv_smoothing pmv_smoothing_of(const pmv_kernel *kernel, int dim, double support);

/* q, for the profile; and W from what that gives. */
PMV_INLINE pmv_lanes pmv_scaled_distance(const pmv_smoothing *smoothing, pmv_lanes r) {
    return pmv_select(r >= smoothing->support, pmv_splat(1), r * smoothing->inverse_support);
}

PMV_INLINE void pmv_scale_profile(const pmv_smoothing *smoothing, pmv_lanes r, pmv_profile *w) {
    double height = smoothing->height, inverse = smoothing->inverse_support;
    pmv_mask inside = ~(r >= smoothing->support);
    w->value = pmv_where(inside, height * w->value);
    w->first = pmv_where(inside, height * inverse * w->first);
    w->second = pmv_where(inside, height * inverse * inverse * w->second);
}

/* W, dW/dr and d2W/dr2 at each r. */
void pmv_smooth(const pmv_smoothing *smoothing, size_t packets, const pmv_lanes *r, pmv_profile *w);

static inline pmv_profile pmv_smooth_at(const pmv_smoothing *smoothing, pmv_lanes r) {
    pmv_profile w;
    pmv_smooth(smoothing, 1, &r, &w);
    return w;
}

/* The even and the odd powers are summed from x^2, so that only the last step waits for a root. */
PMV_INLINE pmv_lanes pmv_polynomial(const double *coefficients, int terms, pmv_lanes x,
                                    pmv_lanes square) {
    pmv_lanes parts[2] = {{0}};
    for (int odd = 0; odd < 2 && odd < terms; odd++) {
        int k = terms - 1 - (terms - 1 - odd) % 2;
        parts[odd] = pmv_splat(coefficients[k]);
        for (k -= 2; k >= 0; k -= 2)
            parts[odd] = parts[odd] * square + coefficients[k];
    }
    return parts[1] * x + parts[0];
}

/* W(0): a particle's weight in its own sums. */
static inline double pmv_own_weight(const pmv_smoothing *smoothing) {
    return pmv_smooth_at(smoothing, pmv_splat(0)).value[0];
}

/* Adds weight max(edge - q, 0)^power, power >= 2: the piece that the spline kernels are made of. */
PMV_INLINE void pmv_add_ramp(pmv_profile *f, pmv_lanes q, double weight, double edge, int power) {
    pmv_lanes t = pmv_positive(edge - q), lower = pmv_where(q < edge, pmv_splat(weight));
    for (int p = 2; p < power; p++)
        lower *= t;
    f->value += lower * t * t;
    f->first -= (double)power * lower * t;
    f->second += (double)(power * (power - 1)) * lower;
}

#endif
