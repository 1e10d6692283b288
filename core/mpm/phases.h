/* What one packet of particles does in a step. */
#ifndef PMV_CORE_MPM_PHASES_H
#define PMV_CORE_MPM_PHASES_H

#include "core/mpm/stencil.h"
#include "core/mpm/sweep.h"

PMV_INLINE const pmv_transfer *pmv_transfer_of(const pmv_mpm *mpm) {
    return (const pmv_transfer *)mpm->scene.transfer.method;
}

PMV_INLINE bool pmv_is_implicit(const pmv_mpm *mpm) {
    return mpm->scene.integrator.method &&
           ((const pmv_integrator *)mpm->scene.integrator.method)->solve;
}

/* m_i = sum w m,  (m v)_i = sum w m (v + C (x_i - x_p)) */
PMV_INLINE void pmv_add_momentum(int dim, const pmv_mpm *mpm, const pmv_packet *p,
                                 pmv_exchange *momentum) {
    momentum->value[PMV_MASS] = p->m;
    for (int d = 0; d < dim; d++)
        momentum->value[d] += p->m * p->v[d];
    pmv_put_matrix_part(dim, pmv_transfer_of(mpm)->affine ? p->m : pmv_splat(0), &p->C,
                        momentum->by_arm);
}

/* f_i = sum w (m g + load) - V0 P F^T grad w, times `scale`. An implicit integrator finds the
 * stress's part itself. */
PMV_INLINE void pmv_offer_force(int dim, const pmv_span *span, const pmv_packet *p, double scale,
                                pmv_exchange *force) {
    const pmv_mpm *mpm = span->mpm;
    pmv_tensors stress;
    if (pmv_material_of(span->substance) && !pmv_is_implicit(mpm)) {
        pmv_moduli moduli;
        pmv_moduli_of(dim, span->substance, &p->plastic, &moduli);
        pmv_kirchhoff_stress(dim, pmv_material_of(span->substance), &moduli, &p->F, &stress);
    } else {
        pmv_scale_and_shift(dim, &p->F, pmv_splat(0), 0, &stress);
    }
    pmv_put_matrix_part(dim, -scale * p->volume, &stress, force->by_slope);
    pmv_lanes load[4] = {{0}};
    if (mpm->load) {
        double *place[PMV_LANES];
        for (int l = 0; l < PMV_LANES; l++)
            place[l] = (double *)&mpm->load[p->first + (l < p->count ? l : 0)];
        pmv_gather_four(place, 0, load);
    }
    for (int d = 0; d < dim; d++)
        force->value[d] = scale * (p->m * mpm->gravity[d] + load[d]);
}

PMV_INLINE void pmv_sample_grid(int dim, int width, const pmv_mpm *mpm, const pmv_stencil *s,
                                pmv_sample *sample) {
    const pmv_grid *grid = &mpm->grid;
    pmv_exchange found;
    pmv_collect_gradient(dim, width, PMV_BY_ARM, grid, s, grid->solved.velocity, &found,
                         &sample->gradient);
    sample->inertia = mpm->scene.spline->inertia * grid->h * grid->h;
    for (int i = 0; i < dim; i++) {
        sample->velocity[i] = found.value[i];
        for (int j = 0; j < dim; j++)
            sample->moment.at[i][j] = found.by_arm[i][j];
    }
    if (!pmv_transfer_of(mpm)->incremental)
        return;
    pmv_collect(dim, width, 0, grid, s, grid->solved.change, &found);
    for (int d = 0; d < dim; d++)
        sample->change[d] = found.value[d];
}

/* F <- increment(dt L) F, of which a plastic material keeps only the elastic part. */
PMV_INLINE void pmv_deform(int dim, const pmv_span *span, const pmv_sample *sample, double dt,
                           pmv_packet *p) {
    if (!pmv_material_of(span->substance))
        return;
    pmv_tensors A, increment;
    pmv_scale_and_shift(dim, &sample->gradient, pmv_splat(dt), 0, &A);
    span->mpm->scene.update->increment(dim, &A, &increment);
    pmv_multiply(dim, &increment, &p->F, &p->F);
    if (pmv_yields(span->substance))
        pmv_material_of(span->substance)
            ->yield(dim, span->substance->material.values, &p->F, &p->plastic);
}

/* Flow would hide the instability of a step that hardening has made too long. */
PMV_INLINE void pmv_check_hardening(int dim, const pmv_span *span, const pmv_packet *p, double dt,
                                    pmv_tally *tally) {
    if (!pmv_yields(span->substance) || pmv_is_implicit(span->mpm))
        return;
    pmv_moduli moduli;
    pmv_moduli_of(dim, span->substance, &p->plastic, &moduli);
    double cells = dt / span->mpm->scene.h;
    pmv_mask outrun = (moduli.lambda + 2 * moduli.mu) * p->volume * (cells * cells) > 2 * p->m;
    if (pmv_any(outrun))
        pmv_blame(span, p->first, &outrun,
                  "it is so hard that its waves outrun the step; take a shorter one", tally);
}

/* Of the velocity that the particles carry, or of the one that moves them. */
PMV_INLINE void pmv_collide_particles(int dim, const pmv_mpm *mpm, const pmv_lanes x[3],
                                      double time, pmv_lanes v[3]) {
    for (int l = 0; l < PMV_LANES; l++) {
        pmv_vec velocity = pmv_vec_in_lane(dim, v, l);
        pmv_collide(mpm->scene.colliders, (pmv_vec[]){pmv_vec_in_lane(dim, x, l)}, time, &velocity,
                    &(pmv_grip){0});
        for (int d = 0; d < dim; d++)
            v[d][l] = velocity[d];
    }
}

/* Every transfer moves particles with the grid's velocity. Returns the longest move along an axis.
 */
PMV_INLINE pmv_lanes pmv_advect(int dim, const pmv_sample *sample, double dt, pmv_packet *p) {
    pmv_lanes longest = {0};
    for (int d = 0; d < dim; d++) {
        pmv_lanes move = dt * sample->velocity[d];
        p->x[d] += move;
        longest = pmv_max(longest, pmv_abs(move));
    }
    return longest;
}

/* A particle may lie on a mirror, and so within round-off behind it. */
PMV_INLINE bool pmv_is_sound(int dim, const pmv_span *span, const pmv_packet *p, pmv_lanes move,
                             pmv_tally *tally) {
    static const double BEYOND[] = {[PMV_OPEN] = 0, [PMV_MIRROR] = 1e-6, [PMV_PERIODIC] = INFINITY};
    const pmv_mpm_scene *scene = &span->mpm->scene;
    const pmv_material *material = pmv_material_of(span->substance);
    pmv_lanes total = pmv_determinant(dim, &p->F) + p->m;
    pmv_mask outside = {0};
    for (int d = 0; d < dim; d++) {
        total += p->x[d] + p->v[d];
        outside |= (p->x[d] < scene->box.low[d] - BEYOND[scene->ends[d][0]] * scene->h) |
                   (p->x[d] > scene->box.high[d] + BEYOND[scene->ends[d][1]] * scene->h);
    }
    pmv_mask broken = total * 0 != 0, leaping = move > scene->h;
    pmv_mask inverted = material ? pmv_is_inverted(dim, material, &p->F) : (pmv_mask){0};
    if (!pmv_any(broken | leaping | inverted | outside))
        return true;
    const pmv_mask lanes[] = {broken, leaping, inverted, outside};
    const char *const causes[] = {"its state is not finite",
                                  "it crossed a whole cell; the step is probably too long",
                                  PMV_INVERTED, "it left the grid"};
    for (int n = 0; n < 4; n++)
        pmv_blame(span, p->first, &lanes[n], causes[n], tally);
    return false;
}

#endif
