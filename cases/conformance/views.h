/* Checks that need no exact answer: a small scene must give the same result however it is looked
 * at. */
#ifndef PMV_CASES_CONFORMANCE_VIEWS_H
#define PMV_CASES_CONFORMANCE_VIEWS_H

#include "cases/studies.h"

#include <glib.h>

/* Axis d of the view is sign[d] times axis[d] of the scene. Lengths, times and densities are
 * multiplied by the three units. Then the view is shifted, and moves. */
typedef struct {
    int axis[3];
    double sign[3], length, time, density;
    pmv_vec shift, boost;
    bool shuffled; /* the particles are given in reverse */
    int threads;
    bool brief; /* one evaluation of the forces, in place of some steps */
    bool deep;  /* some of the fluid is two supports from every wall */
} view;

PMV_INLINE pmv_vec turned_into(const view *v, pmv_vec a) {
    return (pmv_vec){v->sign[0] * a[v->axis[0]], v->sign[1] * a[v->axis[1]],
                     v->sign[2] * a[v->axis[2]]};
}

PMV_INLINE pmv_vec turned_back(const view *v, pmv_vec a) {
    pmv_vec back = {0};
    for (int d = 0; d < 3; d++)
        back[v->axis[d]] = v->sign[d] * a[d];
    return back;
}

PMV_INLINE pmv_vec point_in(const view *v, pmv_vec x) {
    return v->length * turned_into(v, x) + v->shift;
}

PMV_INLINE pmv_vec velocity_in(const view *v, pmv_vec u) {
    return v->length / v->time * turned_into(v, u) + v->boost;
}

/* Where particle n of the scene stands among those that the solver is given, and the other way. */
static inline size_t place_in(const view *v, size_t n, size_t count) {
    return v->shuffled ? count - 1 - n : n;
}

extern const view PLAIN_VIEW;

/* What a scene came to, in its own frame and units: CHANNELS vectors for each particle. */
enum { CHANNELS = 6 };
typedef struct {
    size_t count;
    pmv_vec (*rows)[CHANNELS];
    double step_limit;
    pmv_fault fault;
} sight;

/* The scene around one method has several settings, from 0 to SETTINGS - 1. */
enum { SETTINGS = 3 };
typedef sight observer(const pmv_trial *trial, pmv_choice subject, int dim, int setting,
                       const view *v);

/* The method of the variant's first key. */
pmv_choice subject_of(const pmv_trial *trial);

/* Records CONFORMANCE_QUANTITIES. `cell` is the length by which a shift must be a multiple, or 0.
 */
void check_conformance(pmv_trial *trial, observer *observe, double cell);

#define UNCHANGED(name, what)                                                                      \
    { name, "max", "The result must not change when " what ".", .round_off = 1e-10 }
#define CONFORMANCE_QUANTITIES                                                                     \
    UNCHANGED("translation", "the scene is moved"),                                                \
        UNCHANGED("rotation", "the scene is turned by a right angle"),                             \
        UNCHANGED("mirror", "the scene is mirrored"), UNCHANGED("axes", "the axes are permuted"),  \
        UNCHANGED("particle-order", "the particles are given in another order"),                   \
        UNCHANGED("units", "the units of length, time and mass are rescaled; look for a constant " \
                           "that has a dimension"),                                                \
        UNCHANGED("boost", "everything moves with one velocity more"),                             \
        {"threads", "max", .about = "No bit may depend on the number of threads."}, {              \
        "parameters", "count",                                                                     \
            "Each declared parameter must change some result; these are the ones that do not.",    \
            .not_an_error = true                                                                   \
    }

extern const pmv_expectation CONFORMING[];

#endif
