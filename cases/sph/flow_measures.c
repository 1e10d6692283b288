#include "cases/sph/flow_measures.h"

#include "core/sph/wall.h"
#include "harness/film.h"

bool run_to_end(pmv_trial *trial, pmv_simulation *simulation) {
    return pmv_trial_starts(trial, trial->h, simulation) &&
           pmv_survived(trial, pmv_simulation_run_to(simulation, simulation->end));
}

static pmv_state exact_at(const pmv_simulation *simulation, size_t i) {
    pmv_state state;
    const pmv_flow *flow = &simulation->flow;
    flow->problem->exact(flow, PMV_COORDINATES(pmv_sph_position(simulation->sph, i)),
                         simulation->sph->time, &state);
    return state;
}

/* In 3D, only a slice through the middle one of the particles is painted. */
static void paint(pmv_trial *trial, const pmv_sph *sph, size_t i, double error) {
    pmv_vec x = pmv_wrapped(&sph->scene.period, pmv_sph_position(sph, i));
    if (fabs(x[2] - pmv_sph_position(sph, sph->count / 2)[2]) < sph->scene.lattice.spacing / 2)
        pmv_paint(trial, x[0], x[1], error);
}

field_errors compare_with_exact(pmv_trial *trial, const pmv_simulation *simulation,
                                const char *painted, bool gauge) {
    const pmv_sph *sph = simulation->sph;
    double offset = 0;
    for (size_t i = 0; i < sph->count && gauge; i++)
        offset += (sph->p[i] - exact_at(simulation, i).p) / (double)sph->count;
    pmv_norms velocity = {0}, p = {0};
    for (size_t i = 0; i < sph->count; i++) {
        pmv_state exact = exact_at(simulation, i);
        double v_error = pmv_norm(pmv_sph_velocity(sph, i) - pmv_vec_of(exact.v)),
               p_error = sph->p[i] - offset - exact.p;
        pmv_norms_add(&velocity, sph->volume[i], v_error, pmv_norm(pmv_vec_of(exact.v)));
        pmv_norms_add(&p, sph->volume[i], p_error, exact.p);
        double speed = sph->scene.speed;
        paint(trial, sph, i,
              g_str_equal(painted, "p") ? p_error / (sph->scene.rho0 * speed * speed)
                                        : v_error / speed);
    }
    return (field_errors){pmv_l2(&velocity), pmv_l2(&p)};
}

void paint_speeds(pmv_trial *trial, const pmv_sph *sph, double scale) {
    for (size_t i = 0; i < sph->count; i++)
        paint(trial, sph, i, pmv_norm(pmv_sph_velocity(sph, i)) / scale);
}

void film_speeds(pmv_trial *trial, const pmv_sph *sph, int frame, double scale) {
    double *speed = g_new(double, sph->count);
    for (size_t i = 0; i < sph->count; i++)
        speed[i] = pmv_norm(pmv_sph_velocity(sph, i)) / scale;
    g_autofree char *title = g_strdup_printf("frame %d", frame);
    pmv_film_frame(trial, title, sph, speed);
    g_free(speed);
}

bool wall_grips(const pmv_method *wall) {
    return ((const pmv_wall *)wall)->grips;
}
