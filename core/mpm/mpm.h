/* An MPM solid: one array for each field, kept sorted by block of the grid and by body. */
#ifndef PMV_CORE_MPM_MPM_H
#define PMV_CORE_MPM_MPM_H

#include "core/clock.h"
#include "core/math/bins.h"
#include "core/mpm/collider.h"
#include "core/mpm/grid.h"
#include "core/mpm/mesh.h"

enum { PMV_MAX_BODIES = 4, PMV_MAX_ITERATIONS = 200 };

/* The particles that are created before `end`, and after those of the body before. One without a
 * material has no stress, as a mesh's vertices have none. */
typedef struct {
    pmv_substance substance;
    size_t end; /* 0 for all the rest */
} pmv_body;

/* What it points to must outlive the solid. Members after `bodies` may be left zero. */
typedef struct {
    int dim;
    double h;
    pmv_box box; /* that the particles must stay in; whole cells long unless its ends are open */
    const pmv_spline *spline;
    pmv_choice transfer;
    const pmv_update *update;
    pmv_body bodies[PMV_MAX_BODIES];

    pmv_end ends[3][2];
    pmv_choice integrator;
    const pmv_volume *volume;
    pmv_mesh mesh;
    const pmv_collider *colliders; /* a list, as for pmv_collide */
    bool particles_collide;        /* as well as the nodes */
    pmv_vec gravity;
    double ramp; /* the time in which gravity rises */
    /* A body force on unit mass, by the particle's place at creation. Called in parallel. */
    void (*push)(const void *context, size_t particle, double time, pmv_vec *acceleration);
    const void *context;
    double least_node_mass; /* lighter nodes get no velocity, which loses their momentum */
} pmv_mpm_scene;

/* The last implicit solve, at its start and after each iteration. */
typedef struct {
    int count;
    double residual[PMV_MAX_ITERATIONS + 1], objective[PMV_MAX_ITERATIONS + 1];
} pmv_history;

struct pmv_mpm {
    pmv_mpm_scene scene;
    size_t count, body_count;
    double *x[3], *v[3], *m, *volume, *C[3][3], *F[3][3];
    double *plastic[3][3]; /* if a material yields; the whole deformation is F plastic */
    uint32_t *id;          /* each particle's place at creation; sorting moves them */
    pmv_vec *load;         /* the push and the mesh's force in this step, if the scene has either */
    pmv_vec gravity; /* in this step; particles carry it, so that mirrors fold it like any force */
    pmv_vertices vertices;

    pmv_grid grid;
    bool kicked; /* the grid's momentum holds dt f too, since nothing needs the force or the change
                  */
    pmv_bins by_block; /* body_count bins for each block */
    uint32_t *strips;  /* the first blocks of those that hold particles, by colour */
    size_t colour_start[8 + 1];
    double drift; /* in cells: no particle has moved further along an axis since the sort */
    double time;
    long steps, sweeps; /* over all particles: the cost, whatever the machine */
    pmv_history history;
    pmv_clock clock;
};

/* The phases on its clock. */
enum { PMV_PARTICLES, PMV_GRID, PMV_SORTING };

/* The caller then sets x, v, m, volume and, for an affine transfer, C; F starts as I. */
pmv_mpm *pmv_mpm_create(const pmv_mpm_scene *scene, size_t count);
void pmv_mpm_free(pmv_mpm *mpm);

/* Positions must not be changed from outside after the first step. With no steps it only fills the
 * grid: with mass, momentum and the forces that are taken explicitly. */
pmv_fault pmv_mpm_advance(pmv_mpm *mpm, double dt, long steps);

/* Turns a filled grid into velocities, by the explicit forces. */
void pmv_mpm_update_nodes(pmv_mpm *mpm, double dt);

/* v and C need not be sorted if they are about to be read from the grid. */
void pmv_mpm_sort(pmv_mpm *mpm, bool with_motion);

/* The share of a step at which its forces act. */
double pmv_mpm_lead(const pmv_mpm *mpm);

/* By a particle's place at creation. */
size_t pmv_mpm_body_of(const pmv_mpm *mpm, size_t id);

/* Returns the strain energy, with the mesh's. Sets each particle's stress, in the solid's order:
 * Cauchy's, and Piola's first of the whole deformation. Either array may be NULL. */
double pmv_mpm_strain(pmv_mpm *mpm, double (*cauchy)[3][3], double (*piola)[3][3]);

#endif
