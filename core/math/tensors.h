/* A packet of square matrices, one in each lane. Only the leading dim x dim part has a meaning. */
#ifndef PMV_CORE_MATH_TENSORS_H
#define PMV_CORE_MATH_TENSORS_H

#include "core/math/lanes.h"

typedef struct {
    PMV_ALIGNED pmv_lanes at[3][3];
} pmv_tensors;

/* out = scale a + diagonal I */
PMV_INLINE void pmv_scale_and_shift(int dim, const pmv_tensors *a, pmv_lanes scale, double diagonal,
                                    pmv_tensors *out) {
    for (int i = 0; i < dim; i++)
        for (int j = 0; j < dim; j++)
            out->at[i][j] = i == j ? scale * a->at[i][j] + diagonal : scale * a->at[i][j];
}

PMV_INLINE void pmv_set_identity(int dim, pmv_tensors *a) {
    for (int i = 0; i < dim; i++)
        for (int j = 0; j < dim; j++)
            a->at[i][j] = pmv_splat(i == j);
}

/* out = p a + q b, where out may be a or b. */
PMV_INLINE void pmv_combine(int dim, pmv_lanes p, const pmv_tensors *a, pmv_lanes q,
                            const pmv_tensors *b, pmv_tensors *out) {
    for (int i = 0; i < dim; i++)
        for (int j = 0; j < dim; j++)
            out->at[i][j] = p * a->at[i][j] + q * b->at[i][j];
}

PMV_INLINE void pmv_transpose(int dim, const pmv_tensors *a, pmv_tensors *out) {
    for (int i = 0; i < dim; i++)
        for (int j = 0; j < dim; j++)
            out->at[i][j] = a->at[j][i];
}

/* out = a b, where out may be a or b. */
PMV_INLINE void pmv_multiply(int dim, const pmv_tensors *a, const pmv_tensors *b,
                             pmv_tensors *out) {
    pmv_tensors product;
    for (int i = 0; i < dim; i++)
        for (int j = 0; j < dim; j++) {
            product.at[i][j] = a->at[i][0] * b->at[0][j];
            for (int k = 1; k < dim; k++)
                product.at[i][j] += a->at[i][k] * b->at[k][j];
        }
    pmv_scale_and_shift(dim, &product, pmv_splat(1), 0, out);
}

/* out = a b^T, where out may be a or b. */
PMV_INLINE void pmv_multiply_by_transpose(int dim, const pmv_tensors *a, const pmv_tensors *b,
                                          pmv_tensors *out) {
    pmv_tensors transposed;
    pmv_transpose(dim, b, &transposed);
    pmv_multiply(dim, a, &transposed, out);
}

/* a : b */
PMV_INLINE pmv_lanes pmv_contract(int dim, const pmv_tensors *a, const pmv_tensors *b) {
    pmv_lanes sum = {0};
    for (int i = 0; i < dim; i++)
        for (int j = 0; j < dim; j++)
            sum += a->at[i][j] * b->at[i][j];
    return sum;
}

/* Entry (i, j) of det(a) a^-T. */
PMV_INLINE pmv_lanes pmv_cofactor(int dim, const pmv_tensors *a, int i, int j) {
    if (dim == 2)
        return i == j ? a->at[1 - i][1 - j] : -a->at[1 - i][1 - j];
    int i1 = (i + 1) % 3, i2 = (i + 2) % 3, j1 = (j + 1) % 3, j2 = (j + 2) % 3;
    return a->at[i1][j1] * a->at[i2][j2] - a->at[i1][j2] * a->at[i2][j1];
}

PMV_INLINE pmv_lanes pmv_determinant(int dim, const pmv_tensors *a) {
    pmv_lanes sum = {0};
    for (int j = 0; j < dim; j++)
        sum += a->at[0][j] * pmv_cofactor(dim, a, 0, j);
    return sum;
}

/* The derivatives of those two along da. */
PMV_INLINE pmv_lanes pmv_cofactor_change(int dim, const pmv_tensors *a, const pmv_tensors *da,
                                         int i, int j) {
    if (dim == 2)
        return pmv_cofactor(dim, da, i, j);
    int i1 = (i + 1) % 3, i2 = (i + 2) % 3, j1 = (j + 1) % 3, j2 = (j + 2) % 3;
    return da->at[i1][j1] * a->at[i2][j2] + a->at[i1][j1] * da->at[i2][j2] -
           da->at[i1][j2] * a->at[i2][j1] - a->at[i1][j2] * da->at[i2][j1];
}

PMV_INLINE pmv_lanes pmv_determinant_change(int dim, const pmv_tensors *a, const pmv_tensors *da) {
    pmv_lanes sum = {0};
    for (int i = 0; i < dim; i++)
        for (int j = 0; j < dim; j++)
            sum += pmv_cofactor(dim, a, i, j) * da->at[i][j];
    return sum;
}

PMV_INLINE pmv_vec pmv_column_in_lane(int dim, const pmv_tensors *a, int j, int l) {
    return (pmv_vec){a->at[0][j][l], a->at[1][j][l], dim == 3 ? a->at[2][j][l] : 0};
}

#endif
