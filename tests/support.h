/* Comparisons that NaN cannot pass, seeded random input, and shapes that several tests use. */
#ifndef PMV_TESTS_SUPPORT_H
#define PMV_TESTS_SUPPORT_H

#include "cases/sph/plain_fluid.h"

#include <criterion/criterion.h>
#include <glib.h>

#define assert_near(value, exact, margin)                                                          \
    do {                                                                                           \
        double found_ = (value), wanted_ = (exact);                                                \
        cr_assert(fabs(found_ - wanted_) <= (margin), "%s is %.15g, not %.15g", #value, found_,    \
                  wanted_);                                                                        \
    } while (0)

#define assert_has(text, part) cr_assert(strstr(text, part), "no '%s' in:\n%s", part, text)
#define assert_lacks(text, part) cr_assert(!strstr(text, part), "'%s' in:\n%s", part, text)

/* Each test runs in a process of its own, and so meets the same numbers every time. */
gsl_rng *seeded(void);
double uniform(double low, double high);

PMV_INLINE pmv_vec random_vec(int dim, double reach) {
    pmv_vec x = {0};
    for (int d = 0; d < dim; d++)
        x[d] = uniform(-reach, reach);
    return x;
}

#endif
