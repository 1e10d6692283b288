/* Points and directions, with the arithmetic operators. In 2D the third component is zero.
 * Vectors pass between files by pointer only: by value, their ABI depends on -march. */
#ifndef PMV_CORE_MATH_VEC_H
#define PMV_CORE_MATH_VEC_H

#include <math.h>
#include <stddef.h>

#define PMV_PI 3.14159265358979323846

/* Hot loops take the dimension as their first argument and are inlined into PMV_BY_DIM, so that one
 * source is compiled once for each dimension. */
#define PMV_INLINE static inline __attribute__((always_inline))
#define PMV_BY_DIM(dim, function, ...)                                                             \
    ((dim) == 2 ? function(2, __VA_ARGS__) : function(3, __VA_ARGS__))

typedef double pmv_vec __attribute__((vector_size(4 * sizeof(double)), aligned(sizeof(double))));

/* fmax and fmin are calls, for the sake of NaN. */
PMV_INLINE double pmv_greater(double a, double b) {
    return a > b ? a : b;
}

PMV_INLINE double pmv_lesser(double a, double b) {
    return a < b ? a : b;
}

PMV_INLINE double pmv_dot(pmv_vec a, pmv_vec b) {
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

PMV_INLINE double pmv_norm(pmv_vec a) {
    return sqrt(pmv_dot(a, a));
}

/* The zero vector stays zero. */
PMV_INLINE pmv_vec pmv_unit(pmv_vec a) {
    double length = pmv_norm(a);
    return length > 0 ? a / length : a;
}

/* (y, z, x), and zero. */
PMV_INLINE pmv_vec pmv_cycled(pmv_vec a) {
    return __builtin_shufflevector(a, (pmv_vec){0}, 1, 2, 0, 7);
}

PMV_INLINE pmv_vec pmv_cross(pmv_vec a, pmv_vec b) {
    return pmv_cycled(a * pmv_cycled(b) - pmv_cycled(a) * b);
}

/* The matrix with these columns, times x. */
PMV_INLINE pmv_vec pmv_combined(const pmv_vec column[3], pmv_vec x) {
    return x[0] * column[0] + x[1] * column[1] + x[2] * column[2];
}

/* Element i of a field that is stored as one array for each axis. */
PMV_INLINE pmv_vec pmv_vec_at(int dim, double *const field[3], size_t i) {
    return (pmv_vec){field[0][i], field[1][i], dim == 3 ? field[2][i] : 0};
}

PMV_INLINE void pmv_vec_put(int dim, double *const field[3], size_t i, pmv_vec value) {
    for (int d = 0; d < dim; d++)
        field[d][i] = value[d];
}

/* length^dim */
PMV_INLINE double pmv_cube(int dim, double length) {
    return length * length * (dim == 3 ? length : 1);
}

/* The measure of the unit circle or sphere. */
PMV_INLINE double pmv_full_angle(int dim) {
    return 2 * PMV_PI * (dim - 1);
}

/* The share of a load that rises smoothly from nothing in the time `ramp`. */
static inline double pmv_risen(double time, double ramp) {
    return time < ramp ? time / ramp - sin(2 * PMV_PI * time / ramp) / (2 * PMV_PI) : 1;
}

#endif
