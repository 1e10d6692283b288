/* A wall method makes up for the part of a particle's support that lies in the solid, and keeps the
 * fluid in. It learns the walls from sph->scene.geometry alone. Each function may be NULL. */
#ifndef PMV_CORE_SPH_WALL_H
#define PMV_CORE_SPH_WALL_H

#include "core/sph/sums.h"

/* The two passes of a step. */
typedef enum { PMV_FOR_DENSITY, PMV_FOR_FORCE } pmv_purpose;

typedef struct {
    pmv_method method;
    bool grips;         /* can hold the fluid still at the wall, for scene.no_slip */
    bool ghosts_look;   /* its ghosts need their fluid neighbours, for pmv_for_ghost_pairs */
    bool ignores_pairs; /* complete_sums needs neither the pairs filled nor the fluid's moment */
    bool rigid;         /* ghosts move only with their wall, and only pmv_confine moves the fluid */
    bool massless; /* its ghosts are, so that the sums and complete_density may go without them */
    double reach;  /* of its ghosts and of complete_sums, in spacings; 0 for H */
    /* Once: adds the ghosts that last, and may set sph->wall_state. */
    void (*prepare)(pmv_sph *sph);
    /* At each search, after the sort: may add ghosts anew, for the fluid within H + skin of a wall.
     */
    void (*place)(pmv_sph *sph);
    /* After the walls have moved, if they do: moves the ghosts with them. */
    void (*carry)(pmv_sph *sph);
    /* After the particles have moved: moves the ghosts, or puts particles back. */
    void (*follow)(pmv_sph *sph);
    /* Before each pass: sets the ghosts' v, and for forces their p and volume. */
    void (*refresh)(pmv_sph *sph, pmv_purpose purpose);
    /* For each particle: its density, given sum m W over fluid and ghosts. */
    double (*complete_density)(const pmv_sph *sph, const pmv_pairs *pairs, double sum);
    /* For each particle that may be within H of a wall: adds the solid's part to its sums. Of other
     * fluid particles it may not read rho, which a scheme with one pass is changing. */
    void (*complete_sums)(const pmv_sph *sph, const pmv_pairs *pairs, pmv_purpose purpose,
                          pmv_sums *sums);
    double (*step_limit)(const pmv_sph *sph);
} pmv_wall;

static inline bool pmv_takes_continuity(const pmv_method *wall) {
    return !wall->needs_summation;
}

/* Without walls, a method that does nothing. */
static inline const pmv_wall *pmv_wall_of(const pmv_sph *sph) {
    static const pmv_wall absent;
    return sph->scene.geometry ? (const pmv_wall *)sph->scene.wall.method : &absent;
}

/* Whether ghosts stay put between searches, and every move of the fluid is accounted for. */
static inline bool pmv_wall_rests(const pmv_sph *sph) {
    const pmv_wall *wall = pmv_wall_of(sph);
    return !sph->scene.geometry ||
           (sph->scene.geometry->speed == 0 && (wall->rigid || !(wall->follow || wall->refresh)));
}

static inline double pmv_wall_reach(const pmv_sph *sph) {
    double reach = pmv_wall_of(sph)->reach * sph->scene.lattice.spacing;
    return reach > 0 && reach < sph->scene.support ? reach : sph->scene.support;
}

static inline bool pmv_wall_adds_to(const pmv_sph *sph, size_t i) {
    return pmv_sph_near_wall(sph, i, sph->scene.support) && pmv_wall_of(sph)->complete_sums &&
           pmv_sph_near_wall(sph, i, pmv_wall_reach(sph));
}

/* The two halves of pmv_whole_sums, for a scheme that serves both purposes from one walk. */
PMV_INLINE void pmv_walk_row(int dim, const pmv_sph *sph, const pmv_pairs *pairs,
                             pmv_own_sums *add_own, pmv_sums_in_lanes *lanes) {
    pmv_pairs row = *pairs;
    if (pmv_wall_of(sph)->massless)
        row.packets = pmv_packets_with_fluid(sph, pairs);
    for (size_t n = pmv_pair_count(&row); n < pmv_pair_count(pairs); n++) /* for the wall */
        __builtin_prefetch(sph->states + pmv_state_size(dim) * pairs->j[n]);
    pmv_take_sums(dim, sph, &row, add_own, lanes);
}

PMV_INLINE void pmv_complete_row(int dim, int wanted, const pmv_sph *sph, const pmv_pairs *pairs,
                                 const pmv_sums_in_lanes *lanes, pmv_sums *sums) {
    if (!pmv_wall_adds_to(sph, pairs->i)) {
        pmv_add_lanes(dim, wanted, lanes, sums);
        return;
    }
    pmv_sums whole; /* so that the others' sums can stay in registers */
    pmv_add_lanes(dim, wanted, lanes, &whole);
    if (!pmv_wall_of(sph)->ignores_pairs)
        pmv_fill_pairs(sph, pairs);
    pmv_wall_of(sph)->complete_sums(
        sph, pairs, wanted & PMV_PRESSURE ? PMV_FOR_FORCE : PMV_FOR_DENSITY, &whole);
    pmv_copy_sums(&whole, sums);
}

/* For schemes: the sums over fluid, ghosts and solid. Returns the scheme's own, over the first two.
 */
PMV_INLINE pmv_vec pmv_whole_sums(int dim, int wanted, const pmv_sph *sph, const pmv_pairs *pairs,
                                  pmv_own_sums *add_own, pmv_sums *sums) {
    pmv_sums_in_lanes lanes;
    pmv_walk_row(dim, sph, pairs, add_own, &lanes);
    pmv_vec own = pmv_sum_each(dim, lanes.own);
    pmv_complete_row(dim, wanted, sph, pairs, &lanes, sums);
    return own;
}

/* A quick answer for most particles: true only if no wall but one plane at rest is within H of
 * fluid particle i. It then gives that plane's point nearest to x. In a parallel loop, i must be
 * the particle that is being visited. */
bool pmv_flat_wall(const pmv_sph *sph, size_t i, const pmv_vec *x, pmv_nearest *wall);

/* Puts particles back that are nearer to a wall than `gap`, and turns `bounce` of their velocity
 * towards it round. */
void pmv_confine(pmv_sph *sph, double gap, double bounce);

/* For `follow`: velocity is reflected about the local normal, dx/2 from the wall. */
void pmv_reflect(pmv_sph *sph);

/* For `carry` or `follow`: moves each ghost with its own velocity, where walls move. */
void pmv_carry_ghosts(pmv_sph *sph);

/* Whether a lasting ghost at x is needed: in a periodic space, those of one period are. */
static inline bool pmv_in_period(const pmv_sph *sph, const pmv_vec *x) {
    return pmv_norm(pmv_wrapped(&sph->scene.period, *x) - *x) == 0;
}

#endif
