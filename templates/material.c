/* An MPM material for pmv. Run it with: pmv try unnamed.c
 *
 * As it stands, it is Saint Venant and Kirchhoff's. Each function works on PMV_LANES particles at
 * once: a pmv_lanes holds a number for each, and a pmv_tensors a matrix. See core/mpm/material.h
 * for plasticity, and core/math/tensors.h for the algebra. */
#include <pmv.h>

/* (A^T B + B^T A)/2 + diagonal I */
static void symmetric_product(int dim, const pmv_tensors *A, const pmv_tensors *B, double diagonal,
                              pmv_tensors *out) {
    pmv_tensors product;
    pmv_transpose(dim, A, &product);
    pmv_multiply(dim, &product, B, &product);
    for (int i = 0; i < dim; i++)
        for (int j = 0; j < dim; j++)
            out->at[i][j] = (product.at[i][j] + product.at[j][i]) / 2 + (i == j ? diagonal : 0);
}

/* S = mu G + lambda/2 tr(G) I, where G = F^T F - I is twice Green's strain. */
static void hooke(int dim, const pmv_moduli *moduli, const pmv_tensors *G, pmv_tensors *S) {
    pmv_tensors identity;
    pmv_set_identity(dim, &identity);
    pmv_combine(dim, moduli->mu, G, moduli->lambda / 2 * pmv_contract(dim, G, &identity), &identity,
                S);
}

static void energy(int dim, const pmv_moduli *moduli, const pmv_tensors *F, pmv_lanes *out) {
    pmv_tensors G, S;
    symmetric_product(dim, F, F, -1, &G);
    hooke(dim, moduli, &G, &S);
    *out = pmv_contract(dim, &S, &G) / 4;
}

/* P = F S */
static void stress(int dim, const pmv_moduli *moduli, const pmv_tensors *F, pmv_tensors *P) {
    pmv_tensors G, S;
    symmetric_product(dim, F, F, -1, &G);
    hooke(dim, moduli, &G, &S);
    pmv_multiply(dim, F, &S, P);
}

/* dP = dF S + F dS */
static void stress_change(int dim, const pmv_moduli *moduli, const pmv_tensors *F,
                          const pmv_tensors *dF, pmv_tensors *dP) {
    pmv_tensors G, S, half_dS;
    symmetric_product(dim, F, F, -1, &G);
    hooke(dim, moduli, &G, &S);
    symmetric_product(dim, F, dF, 0, &G);
    hooke(dim, moduli, &G, &half_dS);
    pmv_multiply(dim, dF, &S, &S);
    pmv_multiply(dim, F, &half_dS, &half_dS);
    pmv_combine(dim, pmv_splat(1), &S, pmv_splat(2), &half_dS, dP);
}

static const pmv_material material = {
    .method = {.kind = "material",
               .name = "unnamed",
               .about = "Hooke's law between Green's strain and Piola's second stress."},
    .invertible = true, /* it is defined for det F <= 0 */
    .energy = energy,
    .stress = stress,
    .stress_change = stress_change,
};

PMV_METHODS(&material.method);
