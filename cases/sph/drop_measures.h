/* The shape and the pressure of a drop. */
#ifndef PMV_CASES_SPH_DROP_MEASURES_H
#define PMV_CASES_SPH_DROP_MEASURES_H

#include "cases/sph/flow_measures.h"

/* The mass-weighted centre, and the variance of each coordinate about it. */
void second_moments(const pmv_sph *sph, pmv_vec *centre, pmv_vec *variance);

/* The root mean square of the surface particles' distance from the centre, about its mean and over
 * it. */
double out_of_round(const pmv_sph *sph);

/* The relative error of the mean pressure within half the radius of the centre, with the virial of
 * any forces in the bulk. */
double laplace_error(const pmv_simulation *simulation);

#endif
