/* What VTK's two kinds of file share: typed arrays that belong to points, cells or the whole. */
#ifndef PMV_HARNESS_READERS_VTK_ARRAYS_H
#define PMV_HARNESS_READERS_VTK_ARRAYS_H

#include "harness/readers/reader.h"

typedef struct {
    char kind; /* 'f', 'i' or 'u'; 0 for a name that is no number's */
    unsigned size;
} pmv_vtk_type;

/* By its legacy or its XML name. */
pmv_vtk_type pmv_vtk_type_named(const char *name);

/* The values may lie where the bytes do. */
void pmv_vtk_convert(const void *bytes, pmv_vtk_type type, bool big_endian, size_t count,
                     double *values);

typedef enum { PMV_OF_POINTS, PMV_OF_CELLS, PMV_OF_FIELD } pmv_vtk_owner;

/* Adds a column for each component. Returns the
 * place of the first, or -1 with the error set. */
int pmv_vtk_declare(pmv_snapshot *s, const char *name, size_t components, bool *wanted,
                    GError **error);

/* Gives the columns from `first` their values, which lie side by side. */
void pmv_vtk_attach(pmv_snapshot *s, int first, size_t components, double *values);

/* Puts cells' values in the order of their points, given each cell's one point. False unless
 * each point has just one cell. */
bool pmv_vtk_order_by_points(size_t count, const double *corners, size_t stride, size_t components,
                             double *values);

static inline bool pmv_vtk_is_time(const char *name) {
    return pmv_usual_role(name) == PMV_T;
}

#endif
