/* The forces of the tension methods, written out over all pairs. */
#ifndef PMV_CASES_SPH_TENSION_REFERENCE_H
#define PMV_CASES_SPH_TENSION_REFERENCE_H

#include "cases/sph/all_pairs.h"

typedef struct {
    const pmv_sph *sph;
    const pmv_smoothing *smoothing;
    const bool *exposed;
    const int *drop; /* of each particle, from 0 to DROPS - 1 */
    pmv_vec *gradient, *force;
} tension_reference;

enum { DROPS = 3 };

PMV_INLINE pmv_vec normal_at(const tension_reference *t, size_t i) {
    return -pmv_unit(t->gradient[i]);
}

void add_fitted_tension(tension_reference *t, bool wide);

#endif
