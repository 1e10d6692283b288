/* What a solid is made of. Each function works on a packet of particles, one in each lane. */
#ifndef PMV_CORE_MPM_MATERIAL_H
#define PMV_CORE_MPM_MATERIAL_H

#include "core/math/tensors.h"
#include "core/method.h"

/* Lame's constants. */
typedef struct {
    PMV_ALIGNED pmv_lanes mu, lambda;
} pmv_moduli;

/* F is the elastic part of the deformation, which is all of it unless the material yields. */
typedef struct {
    pmv_method method;
    bool invertible; /* defined for det F <= 0 */
    /* Per volume at rest. */
    void (*energy)(int dim, const pmv_moduli *moduli, const pmv_tensors *F, pmv_lanes *energy);
    /* P = d energy / dF */
    void (*stress)(int dim, const pmv_moduli *moduli, const pmv_tensors *F, pmv_tensors *P);
    /* The Hessian's action: dP = (dP/dF) : dF */
    void (*stress_change)(int dim, const pmv_moduli *moduli, const pmv_tensors *F,
                          const pmv_tensors *dF, pmv_tensors *dP);
    /* Optional: moves deformation from F to the plastic part, and keeps their product. */
    void (*yield)(int dim, const double *values, pmv_tensors *F, pmv_tensors *plastic);
    /* Optional, for a material that yields: changes the moduli. */
    void (*harden)(int dim, const double *values, const pmv_tensors *plastic, pmv_moduli *moduli);
} pmv_material;

typedef struct {
    pmv_choice material;
    double young, poisson;
} pmv_substance;

static inline const pmv_material *pmv_material_of(const pmv_substance *substance) {
    return (const pmv_material *)substance->material.method;
}

/* `plastic` is NULL for a substance that has not yielded. */
PMV_INLINE void pmv_moduli_of(int dim, const pmv_substance *substance, const pmv_tensors *plastic,
                              pmv_moduli *moduli) {
    double nu = substance->poisson, mu = substance->young / (2 * (1 + nu));
    *moduli = (pmv_moduli){pmv_splat(mu), pmv_splat(2 * mu * nu / (1 - 2 * nu))};
    if (plastic && pmv_material_of(substance)->harden)
        pmv_material_of(substance)->harden(dim, substance->material.values, plastic, moduli);
}

/* P F^T, which is J times Cauchy's stress. */
PMV_INLINE void pmv_kirchhoff_stress(int dim, const pmv_material *material,
                                     const pmv_moduli *moduli, const pmv_tensors *F,
                                     pmv_tensors *stress) {
    material->stress(dim, moduli, F, stress);
    pmv_multiply_by_transpose(dim, stress, F, stress);
}

PMV_INLINE pmv_mask pmv_is_inverted(int dim, const pmv_material *material, const pmv_tensors *F) {
    return pmv_determinant(dim, F) <= (material->invertible ? -INFINITY : 0.0);
}

#define PMV_INVERTED "it is inverted, which its material does not allow"

#endif
