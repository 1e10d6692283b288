/* What a free body must keep, for the momentum studies of SPH and MPM. */
#ifndef PMV_CASES_CONSERVATION_H
#define PMV_CASES_CONSERVATION_H

#include "cases/studies.h"

enum { STEPS = 1000, STEPS_BETWEEN_CHECKS = 50 };

/* Start from {0}. Sums of many like terms would drift by 1e-11 in double precision. */
typedef struct {
    long double mass, moment[3], momentum[3], angular_momentum[3]; /* about the origin */
} totals;

PMV_INLINE void accumulate(long double sum[3], pmv_vec term) {
    for (int d = 0; d < 3; d++)
        sum[d] += term[d];
}

PMV_INLINE void add_to_totals(totals *sum, double m, pmv_vec x, pmv_vec v) {
    sum->mass += m;
    accumulate(sum->moment, m * x);
    accumulate(sum->momentum, m * v);
    accumulate(sum->angular_momentum, m * pmv_cross(x, v));
}

/* Of the problem's own points, not the solver's copy of them. */
void totals_of_cloud(const pmv_cloud *cloud, totals *sum);

/* APIC's D along an axis, for a particle at x. */
double affine_inertia(const pmv_spline *spline, double x, double h);
bool is_affine(const pmv_mpm *mpm);

/* The worst relative changes so far. Start from {.start = totals}. */
typedef struct {
    totals start;
    double mass, centre, momentum, angular_momentum;
} changes;

void note_changes(changes *worst, const totals *now, double time);
/* For a solid, with its affine part. */
void start_watching_solid(const pmv_mpm *mpm, const pmv_cloud *cloud, changes *worst);
void watch_solid(pmv_mpm *mpm, changes *worst);

void record_changes(pmv_trial *trial, const changes *worst);

#define CONSERVED(name, what)                                                                      \
    { name, "max", what, .round_off = 1e-11 }
#define CONSERVED_QUANTITIES                                                                       \
    CONSERVED("momentum", "The largest relative change of sum m v."),                              \
        CONSERVED("angular-momentum", "The largest relative change of the angular momentum."),     \
        CONSERVED("mass", "The largest relative change of the total mass."),                       \
        CONSERVED(                                                                                 \
            "centre",                                                                              \
            "The centre of mass against its straight line, over the way it should have come.")

#define TO_ROUND_OFF .value = PMV_AT_MOST(1e-11), .every_level = true, .any_parameters = true

#endif
