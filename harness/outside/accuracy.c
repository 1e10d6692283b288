#include "harness/outside/accuracy.h"

#include <gsl/gsl_math.h>

enum { CHUNK = 8192, SAMPLE = 2003 };

/* A solid's field vanishes below this share of the problem's scale. */
static const double VANISHING = 0.05;

const char *const pmv_field_names[PMV_FIELDS + 1] = {"p", "velocity", "rho", "displacement"},
                                               *const pmv_norm_names[PMV_NORMS + 1] = {"l1", "l2",
                                                                                       "max"};

/* A component may be missing only along an axis that the run does not have. */
static const char *missing_component(const pmv_subject *s, int role) {
    for (int d = 0; d < MIN(s->c->dim, 3); d++)
        if (!s->snapshot->of[role + s->axis[d]] &&
            (d == 0 || !s->region.any_length[d] || pmv_spreads_along(s->snapshot, s->axis[d])))
            return pmv_role_names[role + s->axis[d]];
    return NULL;
}

const char *pmv_missing_for(const pmv_subject *s, pmv_field_kind field) {
    const pmv_column *const *of = s->snapshot->of;
    if (field == PMV_VELOCITY_FIELD)
        return missing_component(s, PMV_U);
    if (field == PMV_DISPLACEMENT_FIELD)
        return of[PMV_UX] || !of[PMV_X0] || !of[PMV_X] ? missing_component(s, PMV_UX)
                                                       : missing_component(s, PMV_X0);
    if (field == PMV_DENSITY_FIELD)
        return of[PMV_RHO] ? NULL : "rho";
    return of[PMV_P] || s->by_tait ? NULL : "p";
}

void pmv_field_at(const pmv_subject *s, pmv_field_kind field, size_t n, double value[3]) {
    value[0] = value[1] = value[2] = 0;
    if (field == PMV_VELOCITY_FIELD)
        pmv_vector_at(s, PMV_U, n, value);
    else if (field == PMV_DISPLACEMENT_FIELD)
        pmv_displacement_at(s, n, value);
    else if (field == PMV_PRESSURE_FIELD && s->by_tait)
        *value = s->c->rho0 * gsl_pow_2(pmv_get(s->c, "c0")) / 7 *
                 (gsl_pow_7(pmv_value_at(s->snapshot, PMV_RHO, n) / s->c->rho0) - 1);
    else
        *value = pmv_value_at(s->snapshot, field == PMV_PRESSURE_FIELD ? PMV_P : PMV_RHO, n);
}

void pmv_field_of(const pmv_particle *exact, pmv_field_kind field, double value[3]) {
    const double *vector = field == PMV_VELOCITY_FIELD       ? exact->v
                           : field == PMV_DISPLACEMENT_FIELD ? exact->displacement
                                                             : NULL;
    for (int d = 0; d < 3; d++)
        value[d] = vector ? vector[d] : 0;
    if (!vector)
        *value = field == PMV_PRESSURE_FIELD ? exact->p : exact->rho;
}

/* For each norm: sum V |a|, sum V |a|^2 and max |a|. */
typedef struct {
    double volume, error[PMV_FIELDS][PMV_NORMS], exact[PMV_FIELDS][PMV_NORMS];
} sums;

static double add_size(double norms[PMV_NORMS], double volume, double x, double y, double z) {
    double square = x * x + y * y + z * z, size = sqrt(square);
    norms[0] += volume * size;
    norms[1] += volume * square;
    norms[2] = MAX(norms[2], size);
    return size;
}

/* A wild density must not take a particle's weight away. */
static double volume_at(const pmv_subject *s, size_t n) {
    double rho0 = s->c->rho0, rho = s->snapshot->of[PMV_RHO] && s->c->problem->set_up
                                        ? pmv_value_at(s->snapshot, PMV_RHO, n)
                                        : rho0;
    return s->snapshot->of[PMV_M]
               ? pmv_value_at(s->snapshot, PMV_M, n) / CLAMP(rho, rho0 / 2, 2 * rho0)
               : 1;
}

/* Density barely varies, so its size is that of its variation. */
static sums sum_over(const pmv_subject *s, const bool has[PMV_FIELDS], double time, size_t first,
                     size_t end, size_t stride, pmv_field_kind kept, float *errors) {
    sums sum = {0};
    for (size_t n = first; n < end; n += stride) {
        double place[3], volume = volume_at(s, n), a[3], b[3];
        pmv_place_at(s, n, place);
        pmv_particle exact = pmv_case_motion(s->c, place, time);
        sum.volume += volume;
        for (pmv_field_kind f = 0; f < PMV_FIELDS; f++) {
            if (!has[f])
                continue;
            pmv_field_at(s, f, n, a);
            pmv_field_of(&exact, f, b);
            double error = add_size(sum.error[f], volume, a[0] - b[0], a[1] - b[1], a[2] - b[2]);
            add_size(sum.exact[f], volume,
                     b[0] - (f == PMV_DENSITY_FIELD && !s->c->incompressible ? s->c->rho0 : 0),
                     b[1], b[2]);
            if (f == kept)
                errors[n] = (float)MIN(error, FLT_MAX);
        }
    }
    return sum;
}

static void add_sums(sums *total, const sums *part) {
    total->volume += part->volume;
    for (int f = 0; f < PMV_FIELDS; f++)
        for (int k = 0; k < PMV_NORMS; k++) {
            total->error[f][k] = k < 2 ? total->error[f][k] + part->error[f][k]
                                       : fmax(total->error[f][k], part->error[f][k]);
            total->exact[f][k] = k < 2 ? total->exact[f][k] + part->exact[f][k]
                                       : fmax(total->exact[f][k], part->exact[f][k]);
        }
}

static double declared_scale(const pmv_case *c, pmv_field_kind field) {
    if (!c->problem->set_up)
        return c->solid.displacement_scale *
               (field == PMV_VELOCITY_FIELD ? c->solid.wave_speed : 1);
    double speed = c->flow.speed;
    return field == PMV_VELOCITY_FIELD
               ? speed
               : c->rho0 * gsl_pow_2(field == PMV_DENSITY_FIELD ? speed / pmv_get(c, "c0") : speed);
}

/* Some solutions return to their start. So a frame is idle if the judged field is as at the start,
 * and no field is nearer to the present than to the start. */
static bool is_idle(const pmv_subject *s, const bool has[PMV_FIELDS], pmv_field_kind judged) {
    size_t count = s->snapshot->count, stride = 1 + count / SAMPLE;
    sums then = sum_over(s, has, 0, 0, count, stride, PMV_FIELDS, NULL),
         now = sum_over(s, has, s->time, 0, count, stride, PMV_FIELDS, NULL);
    if (s->c->problem->answer.steady) /* where any real solver stirs a little */
        return then.error[PMV_VELOCITY_FIELD][2] == 0 &&
               then.error[judged][2] <=
                   (has[PMV_VELOCITY_FIELD] ? 1e-5 : 1e-12) * then.exact[judged][2];
    bool idle = then.error[judged][2] <= 1e-6 * declared_scale(s->c, judged);
    for (pmv_field_kind f = 0; f < PMV_FIELDS; f++)
        idle &= !(now.error[f][2] < then.error[f][2] / 4 &&
                  then.error[f][2] > 1e-6 * declared_scale(s->c, f));
    return idle;
}

pmv_accuracy pmv_accuracy_of(const pmv_subject *s, pmv_field_kind judged, double dx) {
    pmv_accuracy a = {0};
    for (pmv_field_kind f = 0; f < PMV_FIELDS; f++)
        a.has[f] = pmv_field_applies(s->c->problem, f) && !pmv_missing_for(s, f);
    size_t count = s->snapshot->count, chunks = (count + CHUNK - 1) / CHUNK;
    g_autofree sums *parts = g_new(sums, chunks);
    g_autofree float *errors = g_new(float, count);
#pragma omp parallel for schedule(dynamic) if (chunks > 1)
    for (size_t k = 0; k < chunks; k++)
        parts[k] =
            sum_over(s, a.has, s->time, k * CHUNK, MIN(count, (k + 1) * CHUNK), 1, judged, errors);
    sums total = {0};
    for (size_t k = 0; k < chunks; k++)
        add_sums(&total, &parts[k]);
    for (pmv_field_kind f = 0; f < PMV_FIELDS; f++) {
        double scale = a.has[f] ? declared_scale(s->c, f) : 0, *exact = total.exact[f];
        if (a.has[f] && exact[2] <= (s->c->problem->set_up ? 0 : VANISHING * scale)) {
            a.scale[f] = exact[2] = scale;
            exact[0] = total.volume * scale;
            exact[1] = total.volume * scale * scale;
        }
        for (int k = 0; k < PMV_NORMS; k++)
            a.norm[f][k] = pow(total.error[f][k] / exact[k], k == 1 ? 0.5 : 1);
    }
    a.idle = is_idle(s, a.has, judged);
    pmv_add_views(s, judged, dx, errors, total.exact[judged][2], &a);
    return a;
}
