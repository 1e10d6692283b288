/* The simplest fluid, for studies of the solver's parts. */
#ifndef PMV_CASES_SPH_PLAIN_FLUID_H
#define PMV_CASES_SPH_PLAIN_FLUID_H

#include "cases/studies.h"
#include "core/builtin.h"

/* A square or cube about the origin with the fluid inside, and the lattice that fills it. */
pmv_geometry *box_walls(int dim, double half_side);
pmv_cloud box_cloud(int dim, double half_side, double dx);

/* Wendland's kernel and unit density. */
pmv_sph_scene plain_fluid(int dim, double dx, double spacings_in_support);

/* It frees the walls and the cloud, of which the fluid has copies. The walls may be NULL. */
pmv_sph *fluid_within(pmv_trial *trial, pmv_sph_scene *scene, pmv_geometry *walls,
                      pmv_cloud *cloud);

/* Sets one of the method's numbers, or one of its choices by its place. */
pmv_choice with_value(pmv_choice choice, const char *parameter, double value);

/* Adds up to `speed` either way to each component of each velocity. */
void stir(pmv_sph *sph, double speed, gsl_rng *random);

#endif
