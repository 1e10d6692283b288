#include "core/sph/motion.h"

#include "core/sph/scheme.h"

static const char *const CAUSES[] = {
    "its state is not finite",
    "its density has halved or doubled; the step is too long, the sound speed too low, or the "
    "method unstable",
    "it crosses a whole support in one step; the step is too long, or the method unstable"};

typedef struct {
    PMV_ALIGNED pmv_lanes fastest, drift; /* squares of the velocity, and of that with the shift */
    pmv_lanes most[2][3];                 /* speed of drift along each axis, and against it */
    double dt, rho0, stiffness, least_pressure, density_band, speed_limit;
    size_t trouble; /* 4 i + cause, of the first particle that has any */
    int parts;
} sweep;

/* One that is lost is held still. */
PMV_INLINE void kick(int dim, const pmv_sph *sph, size_t i, int count, double dt, pmv_lanes v[3]) {
    pmv_mask held = pmv_sph_are_lost(sph, i, count);
    for (int d = 0; d < dim; d++) {
        v[d] = pmv_where(
            ~held, v[d] + dt * (pmv_load_ahead(sph->acceleration[d] + i, count) + sph->gravity[d]));
        pmv_store(sph->v[d] + i, count, v[d]);
    }
}

PMV_INLINE void inspect(int dim, size_t i, const pmv_lanes x[3], const pmv_lanes v[3],
                        pmv_lanes rho, sweep *s) {
    pmv_lanes square = {0}, reach = {0};
    for (int d = 0; d < dim; d++) {
        square += v[d] * v[d];
        reach += x[d] * x[d];
    }
    s->fastest = pmv_max(square, s->fastest);
    const pmv_mask wrong[] = {(reach + square + rho) * 0 != 0,
                              ~(rho > 0) | (pmv_abs(rho - 1.25 * s->rho0) > s->density_band),
                              square > s->speed_limit * s->speed_limit};
    if (!pmv_any(wrong[0] | wrong[1] | wrong[2]))
        return;
    for (size_t cause = 0; cause < 3; cause++) {
        size_t found =
            pmv_any(wrong[cause])
                ? 4 * (i + __builtin_ctzll(pmv_union(pmv_lane_bits(wrong[cause], 0)))) + cause
                : SIZE_MAX;
        s->trouble = found < s->trouble ? found : s->trouble;
    }
}

/* Two half steps round as they would in two sweeps. */
PMV_INLINE pmv_lanes advanced(pmv_lanes value, pmv_lanes rate, const sweep *s) {
    pmv_lanes change = s->dt / 2 * rate;
    return s->parts & PMV_TWICE ? value + change + change : value + change;
}

PMV_INLINE void drift(int dim, const pmv_sph *sph, size_t i, int count, const pmv_lanes x[3],
                      const pmv_lanes v[3], sweep *s) {
    pmv_lanes square = {0};
    for (int d = 0; d < dim; d++) {
        pmv_lanes speed = sph->shift[0] ? v[d] + pmv_load_ahead(sph->shift[d] + i, count) : v[d];
        square += speed * speed;
        pmv_store(sph->x[d] + i, count, advanced(x[d], speed, s));
        s->most[0][d] = pmv_max(speed, s->most[0][d]);
        s->most[1][d] = pmv_max(-speed, s->most[1][d]);
    }
    s->drift = pmv_max(square, s->drift);
}

/* Tait's law. */
PMV_INLINE void press(const pmv_sph *sph, size_t i, int count, pmv_lanes rho, const sweep *s) {
    pmv_lanes ratio = rho * (1 / s->rho0), cube = ratio * ratio * ratio;
    pmv_store(sph->p + i, count,
              pmv_max(pmv_splat(s->least_pressure), s->stiffness * (cube * cube * ratio - 1)));
    pmv_store(sph->volume + i, count, pmv_load_ahead(sph->m + i, count) / rho);
}

PMV_INLINE void move_packet(int dim, const pmv_sph *sph, size_t i, int count, sweep *s) {
    pmv_lanes x[3] = {{0}}, v[3] = {{0}}, rho = pmv_load_ahead(sph->rho + i, count);
    for (int d = 0; d < dim && s->parts & (PMV_INSPECTING | PMV_DRIFTING); d++) {
        x[d] = pmv_load_ahead(sph->x[d] + i, count);
        v[d] = pmv_load_ahead(sph->v[d] + i, count);
    }
    if (s->parts & PMV_KICKING)
        kick(dim, sph, i, count, s->dt, v);
    if (s->parts & PMV_INSPECTING)
        inspect(dim, i, x, v, rho, s);
    if (s->parts & PMV_DRIFTING)
        drift(dim, sph, i, count, x, v, s);
    if (s->parts & PMV_SWELLING) {
        rho = advanced(rho,
                       pmv_where(~pmv_sph_are_lost(sph, i, count),
                                 pmv_load_ahead(sph->density_rate + i, count)),
                       s);
        pmv_store(sph->rho + i, count, rho);
    }
    if (s->parts & PMV_PRESSING)
        press(sph, i, count, rho, s);
}

/* The least and the greatest of numbers do not depend on the threads. */
pmv_fault pmv_sph_move(pmv_sph *sph, double dt, int parts, pmv_speeds *speeds) {
    const pmv_sph_scene *scene = &sph->scene;
    bool summed = pmv_sums_density(&scene->scheme);
    double fastest = 0, drift_square = 0, most[2][3] = {{0}};
    size_t trouble = SIZE_MAX, whole = sph->count / PMV_LANES * PMV_LANES;
#pragma omp parallel reduction(max : fastest, drift_square, most) reduction(min : trouble)
    {
        sweep s = {.dt = dt,
                   scene->rho0,
                   scene->rho0 * scene->c0 * scene->c0 / 7,
                   summed ? 0 : -INFINITY,
                   summed ? INFINITY : 0.75 * scene->rho0,
                   scene->support / dt,
                   SIZE_MAX,
                   parts};
#pragma omp for schedule(static) nowait
        for (size_t i = 0; i < sph->count; i += PMV_LANES)
            if (i < whole)
                PMV_BY_DIM(scene->dim, move_packet, sph, i, PMV_LANES, &s);
            else
                PMV_BY_DIM(scene->dim, move_packet, sph, i, (int)(sph->count - whole), &s);
        fastest = pmv_largest_lane(s.fastest);
        drift_square = pmv_largest_lane(s.drift);
        for (int n = 0; n < 6; n++)
            most[n / 3][n % 3] = pmv_largest_lane(s.most[n / 3][n % 3]);
        trouble = s.trouble;
    }
    sph->fastest = parts & PMV_INSPECTING ? sqrt(fastest) : sph->fastest;
    pmv_vec range = {most[0][0] + most[1][0], most[0][1] + most[1][1], most[0][2] + most[1][2]};
    *speeds = (pmv_speeds){sqrt(drift_square), pmv_norm(range)};
    return trouble == SIZE_MAX ? (pmv_fault){0}
                               : (pmv_fault){CAUSES[trouble % 4], sph->steps, sph->id[trouble / 4]};
}

void pmv_sph_set_pressure(pmv_sph *sph) {
    pmv_sph_move(sph, 1, PMV_PRESSING, &(pmv_speeds){0});
}
