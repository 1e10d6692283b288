/* The kinds of MPM method. Each works on a packet of particles, one in each lane. */
#ifndef PMV_CORE_MPM_METHODS_H
#define PMV_CORE_MPM_METHODS_H

#include "core/mpm/material.h"

enum { PMV_MAX_WIDTH = 4 };

/* For t in [0, 1), node k lies k + 1 - width/2 - t cells from the particle. Sets each node's weight
 * and its derivative in t. */
typedef void pmv_spline_weights(const pmv_lanes *t, pmv_lanes *weight, pmv_lanes *slope);

typedef struct {
    pmv_method method;
    int width;      /* nodes along each axis: 2 to PMV_MAX_WIDTH */
    double inertia; /* D/h^2, where D = sum w (x_i - x_p)^2; 0 if that depends on the position */
    pmv_spline_weights *weights;
} pmv_spline;

typedef struct {
    pmv_lanes x[3], v[3], m, volume; /* the volume at rest */
    pmv_tensors C, F, plastic;
    size_t first; /* its place in the solid's arrays */
    int count;
} pmv_packet;

/* What particles read from the grid. */
typedef struct {
    pmv_lanes velocity[3]; /* sum w v_i */
    pmv_lanes
        change[3]; /* sum w (v_i - v_i before the grid's step); if the transfer is incremental */
    pmv_tensors gradient; /* L = sum v_i (grad w)^T */
    pmv_tensors moment;   /* B = sum w v_i (x_i - x_p)^T */
    double inertia;       /* D; 0 if it depends on the position */
} pmv_sample;

typedef struct {
    pmv_method method;
    bool affine;      /* particles carry C to the grid */
    bool incremental; /* particles read the change of the grid's velocity */
    /* Sets v, and C if affine. */
    void (*take)(int dim, const double *values, const pmv_sample *sample, pmv_packet *particles);
} pmv_transfer;

typedef struct {
    pmv_method method;
    /* The deformation over one step, from A = dt L: F becomes increment F. */
    void (*increment)(int dim, const pmv_tensors *A, pmv_tensors *increment);
} pmv_update;

typedef struct pmv_mpm pmv_mpm;
typedef struct pmv_system pmv_system;

typedef struct {
    pmv_method method;
    /* Before each step, sets each particle's volume at rest. Optional. */
    void (*estimate)(pmv_mpm *mpm);
} pmv_volume;

typedef struct {
    pmv_method method;
    /* Moves system->y, in its free directions, to where the residual vanishes, and leaves that
     * residual. NULL for the explicit step. */
    pmv_fault (*solve)(pmv_system *system, const double *values);
    /* The share of the step at which its forces act; 1 if not given, and 0 for the explicit step.
     */
    double (*lead)(const double *values);
} pmv_integrator;

#define PMV_COURSE                                                                                 \
    "Jiang, Schroeder, Teran, Stomakhin and Selle 2016, The material point method for simulating " \
    "continuum materials"

#endif
