#include "tests/support.h"

#include <gsl/gsl_randist.h>

gsl_rng *seeded(void) {
    static gsl_rng *random;
    if (!random)
        random = gsl_rng_alloc(gsl_rng_mt19937);
    return random;
}

double uniform(double low, double high) {
    return gsl_ran_flat(seeded(), low, high);
}
