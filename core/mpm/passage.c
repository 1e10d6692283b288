#include "core/mpm/passage.h"

#include "core/mpm/phases.h"

typedef struct {
    double dt;
    int parts;
} plan;

/* Each phase takes a few packets in a row, which a processor can then overlap. */
enum { GROUP = 24 / PMV_LANES };

typedef struct {
    int size;
    pmv_packet packets[GROUP];
    pmv_stencil stencils[GROUP];
    pmv_lanes moves[GROUP];
} group;

#define EACH_PACKET for (int n = 0; n < g->size; n++)

PMV_INLINE void find_stencils(int dim, int width, const pmv_mpm *mpm, group *g) {
    EACH_PACKET
        pmv_stencil_at(dim, width, &mpm->grid, mpm->scene.spline, g->packets[n].x, &g->stencils[n]);
}

PMV_INLINE void grid_to_particles(int dim, int width, const pmv_span *span, double dt, group *g) {
    const pmv_mpm *mpm = span->mpm;
    pmv_packet *p = g->packets;
    pmv_sample samples[GROUP];
    find_stencils(dim, width, mpm, g);
    EACH_PACKET
        pmv_sample_grid(dim, width, mpm, &g->stencils[n], &samples[n]);
    EACH_PACKET {
        pmv_deform(dim, span, &samples[n], dt, &p[n]);                                   /* 6 */
        pmv_transfer_of(mpm)->take(dim, mpm->scene.transfer.values, &samples[n], &p[n]); /* 7 */
        if (mpm->scene.particles_collide && mpm->scene.colliders) {
            pmv_collide_particles(dim, mpm, p[n].x, mpm->time - dt, p[n].v);
            pmv_collide_particles(dim, mpm, p[n].x, mpm->time - dt, samples[n].velocity);
        }
        g->moves[n] = pmv_advect(dim, &samples[n], dt, &p[n]); /* 8 */
    }
}

PMV_INLINE void particles_to_grid(int dim, int width, const pmv_span *span, double dt, group *g) {
    const pmv_mpm *mpm = span->mpm;
    const pmv_grid *grid = &mpm->grid;
    const pmv_packet *p = g->packets;
    pmv_exchange gifts[GROUP];
    find_stencils(dim, width, mpm, g);
    EACH_PACKET
        pmv_offer_force(dim, span, &p[n], mpm->kicked ? dt : 1, &gifts[n]); /* 4 */
    EACH_PACKET {
        if (!mpm->kicked) {
            pmv_spread(dim, width, PMV_BY_SLOPE, grid, &g->stencils[n], p[n].count, &gifts[n],
                       grid->filling.force);
            pmv_clear_exchange(&gifts[n]);
        }
        pmv_add_momentum(dim, mpm, &p[n], &gifts[n]); /* 1 */
        pmv_spread(dim, width, PMV_FOURTH | PMV_BY_ARM | PMV_BY_SLOPE, grid, &g->stencils[n],
                   p[n].count, &gifts[n], grid->filling.momentum);
    }
}

PMV_INLINE void transfer_in(int dim, int width, const pmv_span *span, pmv_tally *tally) {
    const plan *todo = span->context;
    /* Between two steps that share a sweep, a velocity that is not added to need not be kept. */
    bool fresh = todo->parts & PMV_FROM_GRID && !pmv_transfer_of(span->mpm)->incremental,
         fleeting = fresh && todo->parts & PMV_TO_GRID;
    pmv_lanes longest = {0};
    group g[1];
    for (size_t first = span->first; first < span->end;) {
        for (g->size = 0; g->size < GROUP && first < span->end; g->size++, first += PMV_LANES) {
            pmv_load_packet(dim, span, first, &g->packets[g->size]);
            if (!fresh || !pmv_transfer_of(span->mpm)->affine)
                pmv_load_motion(dim, span->mpm, &g->packets[g->size]);
            g->moves[g->size] = pmv_splat(0);
        }
        if (todo->parts & PMV_FROM_GRID)
            grid_to_particles(dim, width, span, todo->dt, g);
        bool sound = true;
        EACH_PACKET {
            if (todo->parts & PMV_FROM_GRID) {
                pmv_store_packet(dim, span, &g->packets[n]);
                if (!fleeting)
                    pmv_store_motion(dim, span->mpm, &g->packets[n]);
                pmv_check_hardening(dim, span, &g->packets[n], todo->dt, tally);
            }
            longest = pmv_max(longest, g->moves[n]);
            sound &= pmv_is_sound(dim, span, &g->packets[n], g->moves[n], tally);
        }
        if (sound && todo->parts & PMV_TO_GRID)
            particles_to_grid(dim, width, span, todo->dt, g);
    }
    tally->longest_move = fmax(tally->longest_move, pmv_largest_lane(longest));
}

PMV_STENCIL_VISITOR(transfer_span, transfer_in)

pmv_tally pmv_mpm_pass(pmv_mpm *mpm, double dt, int parts) {
    return pmv_mpm_sweep(mpm, transfer_span, &(plan){dt, parts});
}
