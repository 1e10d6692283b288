/* Scenes and matrices, for the studies of solids that follow no problem. */
#ifndef PMV_CASES_MPM_SOLID_RIG_H
#define PMV_CASES_MPM_SOLID_RIG_H

#include "cases/studies.h"
#include "core/builtin.h"
#include "harness/solid_run.h"

/* A sticky collider that is everywhere, and so prescribes the grid's velocity. */
#define PRESCRIBED(probe, shape)                                                                   \
    ((const pmv_collider[]){{{probe, shape}, .sticky = true}, {.sticky = false}})
void move_affinely(const void *gradient, const pmv_vec *x, double time, pmv_touch *touch);

/* Entries within `reach` of zero; beyond `dim` they are zero. */
pmv_matrix random_matrix(pmv_trial *trial, int dim, double reach);
pmv_matrix random_rotation(pmv_trial *trial, int dim);

pmv_matrix matrix_in_lane(int dim, const pmv_tensors *packet, int l);
void put_in_lane(pmv_matrix a, int l, pmv_tensors *packet);

/* One body of the variant's methods, with E = 1 and nu = 0.3, in a box about the origin. */
pmv_mpm_scene plain_scene(const pmv_trial *trial, double h, double half_side);

#endif
