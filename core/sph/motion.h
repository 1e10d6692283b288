/* What a step does to each fluid particle by itself. */
#ifndef PMV_CORE_SPH_MOTION_H
#define PMV_CORE_SPH_MOTION_H

#include "core/sph/sph.h"

/* In this order, and in one sweep, so that a particle is loaded once. */
enum {
    PMV_KICKING = 1,    /* v, over the whole step */
    PMV_INSPECTING = 2, /* for faults; it sets sph->fastest */
    PMV_DRIFTING = 4,   /* x, over half the step */
    PMV_SWELLING = 8,   /* rho, over half the step */
    PMV_PRESSING = 16,  /* p and volume, from rho */
    PMV_TWICE = 32,     /* it drifts and swells again, for the next step, before it presses */
};

/* Upper bounds on the speeds of a drift. */
typedef struct {
    double drift;
    double closing; /* of a particle on another, or on a point at rest */
} pmv_speeds;

pmv_fault pmv_sph_move(pmv_sph *sph, double dt, int parts, pmv_speeds *speeds);

#endif
