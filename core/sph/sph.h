/* An SPH fluid: one array for each field, kept sorted by cell. The fluid particles come first, then
 * the ghosts of the wall method. */
#ifndef PMV_CORE_SPH_SPH_H
#define PMV_CORE_SPH_SPH_H

#include "core/clock.h"
#include "core/geometry/lattice.h"
#include "core/sph/kernel.h"
#include "core/sph/neighbours.h"

typedef struct {
    int dim;
    pmv_lattice lattice; /* that the fluid was laid out on; its spacing is dx */
    double support;      /* H */
    double rho0, c0, nu, sigma;
    double speed; /* the greatest that the flow is expected to reach */
    pmv_vec gravity;
    double ramp;                  /* the time over which gravity and tension rise from zero */
    pmv_box period;               /* at least 2.5 H long on the axes that repeat */
    const pmv_kernel *kernel;     /* unless the scheme has its own */
    pmv_choice scheme;            /* needed to advance */
    const pmv_geometry *geometry; /* NULL for a fluid without walls; the fluid keeps its own copy */
    pmv_choice wall;              /* needed with a geometry */
    bool no_slip;
    pmv_choice tension; /* optional */
} pmv_sph_scene;

/* The phases on its clock. */
enum { PMV_SEARCH, PMV_WALLS, PMV_DENSITY, PMV_FORCES, PMV_TENSION, PMV_MOVING };

typedef struct {
    pmv_sph_scene scene;
    pmv_smoothing smoothing;
    size_t count, ghosts, capacity;

    double *x[3], *v[3], *m, *rho;
    double *p, *volume; /* follow from rho in the fluid; the wall method sets them in ghosts */
    uint32_t *id;       /* each fluid particle's place at creation; sorting moves them */
    double *acceleration[3], *density_rate;
    double *shift[3];             /* particles move at v + shift; NULL unless the scheme shifts */
    double *pressure_gradient[3]; /* renormalised; kept for the diffusion of density */
    double *clearance;            /* the wall is no nearer than this, less the travel */
    uint32_t *flat_walls;         /* what pmv_flat_wall has learnt since the last search */

    double *states; /* what pmv_for_flow gathers; a search takes its memory */

    pmv_neighbours neighbours, ghost_neighbours;
    pmv_indices awake;    /* the first ghost of each chunk that may have fluid nearby */
    pmv_box *ghost_boxes; /* one for each chunk */
    double skin;          /* the lists reach this far beyond H */
    double travel;     /* no particle or wall has moved further than this since the last search */
    double in_company; /* so much of twice the travel has brought no two particles closer */
    size_t searches, drifts; /* in all; since the last search */
    void *wall_state;        /* one block, which the fluid frees */

    pmv_vec gravity; /* at this time, as is sigma */
    double sigma;
    double time, fastest;
    double last_drift; /* the time that the particles have just moved for */
    long steps;
    pmv_clock clock;
} pmv_sph;

/* The caller then sets x, v and m of each particle; rho starts at rho0. */
pmv_sph *pmv_sph_create(const pmv_sph_scene *scene, size_t count);
void pmv_sph_free(pmv_sph *sph);

/* For wall methods: a particle at rest density that counts in the fluid's sums. Returns its index;
 * the arrays may move. It must not lie over dx into the fluid, unless it has no mass. */
size_t pmv_sph_add_ghost(pmv_sph *sph, const pmv_vec *x, double mass);

/* Puts the fluid in the order of the bins. */
void pmv_sph_permute(pmv_sph *sph, const pmv_bins *bins);

/* Sorts the fluid, has the wall method place its ghosts, and lists the neighbours within H + skin.
 */
void pmv_sph_find_neighbours(pmv_sph *sph, double skin);

/* Whether the lists still hold every pair within H. */
static inline bool pmv_sph_lists_are_whole(const pmv_sph *sph) {
    return 2 * sph->travel - sph->in_company < sph->skin;
}

/* rho = sum m W, as the wall method completes it. The neighbours must be up to date. */
void pmv_sph_sum_density(pmv_sph *sph);

/* Sets p and volume from rho, by Tait's law: p = rho0 c0^2 ((rho/rho0)^7 - 1) / 7. */
void pmv_sph_set_pressure(pmv_sph *sph);

/* The longest stable step: the least of those of the scheme, the wall and the tension. */
double pmv_sph_step_limit(const pmv_sph *sph);

/* Positions must not be changed from outside after the first call. With summation density, rho and
 * p are left as they were in the middle of the last step. */
pmv_fault pmv_sph_advance(pmv_sph *sph, double dt, long steps);

/* The particles that have passed into the solid. They are never removed: one that gets a whole
 * spacing behind the wall is held there. */
size_t pmv_sph_leaked(const pmv_sph *sph);

static inline size_t pmv_sph_chunk_end(const pmv_sph *sph, size_t first) {
    return pmv_chunk_end(first, sph->count + sph->ghosts);
}

#define PMV_FOR_AWAKE_GHOSTS(sph, ghost)                                                           \
    for (size_t chunk_ = 0; chunk_ < (sph)->awake.count; chunk_++)                                 \
        for (size_t ghost = (sph)->awake.index[chunk_];                                            \
             (ghost) < pmv_sph_chunk_end(sph, (sph)->awake.index[chunk_]); (ghost)++)

static inline pmv_vec pmv_sph_position(const pmv_sph *sph, size_t i) {
    return pmv_vec_at(sph->scene.dim, sph->x, i);
}

static inline pmv_vec pmv_sph_velocity(const pmv_sph *sph, size_t i) {
    return pmv_vec_at(sph->scene.dim, sph->v, i);
}

/* False only if the wall is certainly further than `distance` from fluid particle i. */
static inline bool pmv_sph_near_wall(const pmv_sph *sph, size_t i, double distance) {
    return sph->clearance[i] - sph->travel < distance;
}

/* A whole spacing behind the wall, where it is held. */
PMV_INLINE pmv_mask pmv_sph_are_lost(const pmv_sph *sph, size_t first, int count) {
    return pmv_load_ahead(sph->clearance + first, count) < -sph->scene.lattice.spacing;
}

#endif
