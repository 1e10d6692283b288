/* Lagrangian forces: springs, and triangles or tetrahedra of an elastic material. */
#ifndef PMV_CORE_MPM_MESH_H
#define PMV_CORE_MPM_MESH_H

#include "core/mpm/material.h"

typedef struct {
    uint32_t end[2];
    double stiffness, length; /* at rest */
} pmv_spring;

typedef struct {
    uint32_t corner[4];
} pmv_simplex;

/* Its vertices are all the particles of the solid's first body. The arrays belong to the caller. */
typedef struct {
    size_t vertices, spring_count, simplex_count;
    const pmv_vec *rest; /* the vertices' positions */
    const pmv_spring *springs;
    const pmv_simplex *simplices;
    pmv_substance substance; /* of the simplices, which do not yield */
} pmv_mesh;

/* The vertices are at x + shift. Edges are taken of the two apart, so that a small shift keeps its
 * digits. */
typedef struct {
    pmv_vec *x, *shift, *direction, *force;
} pmv_vertices;

/* Sets force = -grad W and returns the energy W. An element that its material cannot bear makes
 * that NaN, and sets *inverted to one of its corners. */
double pmv_mesh_forces(int dim, const pmv_mesh *mesh, const pmv_vertices *vertices,
                       size_t *inverted);

/* Sets force to its derivative along `direction`. */
void pmv_mesh_force_changes(int dim, const pmv_mesh *mesh, const pmv_vertices *vertices);

/* About the force that a unit strain gives the first spring or simplex. */
double pmv_mesh_stiffness(int dim, const pmv_mesh *mesh);

#endif
