#include "harness/outside/census.h"

#include "core/memory.h"

#include <gsl/gsl_math.h>

static const double MASS_SLACK = 0.01, DENSITY_SLACK = 0.2;

void pmv_add_fault(GString *faults, const char *format, ...) {
    g_string_append(faults, faults->len ? "; " : "");
    va_list arguments;
    va_start(arguments, format);
    g_string_append_vprintf(faults, format, arguments);
    va_end(arguments);
}

static bool is_possible(int role, double value) {
    return (value < 1e100) & (value > (role == PMV_M || role == PMV_RHO ? 0 : -1e100));
}

enum { BATCH = 1024 };

typedef struct {
    double sums[PMV_T];
    bool sound;
} batch;

static batch add_up(const pmv_snapshot *s, size_t start) {
    batch b = {.sound = true};
    for (int role = 0; role < PMV_T; role++)
        for (size_t n = start, end = s->of[role] ? MIN(s->count, start + BATCH) : 0; n < end; n++) {
            b.sums[role] += pmv_value_at(s, role, n);
            b.sound &= is_possible(role, pmv_value_at(s, role, n));
        }
    return b;
}

/* Also sets the sum of each role's values. */
static bool are_finite(const pmv_snapshot *s, double sums[PMV_T], GString *faults) {
    size_t bad = 0, first = 0, count = (s->count + BATCH - 1) / BATCH;
    int culprit = 0;
    g_autofree batch *batches = g_new(batch, count);
#pragma omp parallel for if (count > 10)
    for (size_t k = 0; k < count; k++)
        batches[k] = add_up(s, k * BATCH);
    for (size_t k = 0; k < count; k++) {
        for (int role = 0; role < PMV_T; role++)
            sums[role] += batches[k].sums[role];
        for (size_t n = k * BATCH; n < MIN(s->count, (k + 1) * BATCH) && !batches[k].sound; n++) {
            int role = 0;
            while (role < PMV_T && (!s->of[role] || is_possible(role, pmv_value_at(s, role, n))))
                role++;
            if (role < PMV_T && bad++ == 0) {
                first = n;
                culprit = role;
            }
        }
    }
    if (bad)
        pmv_add_fault(
            faults,
            "%zu of %zu particles have an impossible value; the first is number %zu, with %s = %g",
            bad, s->count, first + 1, pmv_role_names[culprit], pmv_value_at(s, culprit, first));
    return bad == 0;
}

static guint64 hash_of(const double x[3]) {
    guint64 hash = 0;
    for (int d = 0; d < 3; d++) {
        guint64 word;
        memcpy(&word, &(double){x[d] + 0.0}, sizeof word);
        hash = (hash ^ hash >> 29 ^ word ^ word >> 32) * 0x9E3779B97F4A7C15U;
    }
    return hash;
}

/* A slot holds part of a hash above a particle's number. The table is larger than the cache, so
 * slots are fetched some particles ahead. */
static void find_doubles(const pmv_subject *s, GString *faults) {
    enum { AHEAD = 32 };
    size_t count = s->snapshot->count, doubled = 0;
    unsigned bits = g_bit_storage(count), shift = 62 - bits;
    guint32 *table = pmv_allocate((size_t)4 << bits, sizeof *table), number = (1U << bits) - 1;
    guint64 hashes[AHEAD] = {0};
    double x[3], other[3], where[3] = {0};
    for (size_t n = 0; n < count + AHEAD; n++) {
        guint64 hash = hashes[n % AHEAD];
        if (n < count) {
            pmv_place_at(s, n, x);
            __builtin_prefetch(&table[(hashes[n % AHEAD] = hash_of(x)) >> shift]);
        }
        if (n < AHEAD)
            continue;
        size_t slot = hash >> shift;
        guint32 tag = (guint32)hash & ~number;
        for (; table[slot]; slot = (slot + 1) % ((size_t)4 << bits)) {
            if ((table[slot] & ~number) != tag)
                continue;
            pmv_place_at(s, n - AHEAD, x);
            pmv_place_at(s, (table[slot] & number) - 1, other);
            if (x[0] == other[0] && x[1] == other[1] && x[2] == other[2])
                break;
        }
        if (table[slot] && doubled++ == 0)
            memcpy(where, x, sizeof x);
        table[slot] = tag | (guint32)(n - AHEAD + 1);
    }
    free(table);
    if (doubled)
        pmv_add_fault(faults, "%zu particles are doubled, the first at (%.4g, %.4g)", doubled,
                      where[0], where[1]);
}

/* A solver may give its particles the rest density, or that of the initial pressure. */
static void weigh(const pmv_subject *s, const pmv_spacing *spacing, double mass, GString *faults) {
    const pmv_cloud *coarse = &s->c->flow.cloud;
    double squeeze = 0, plain = s->c->rho0 * spacing->volume;
    for (size_t n = 0; n < coarse->count; n++)
        squeeze += (coarse->points[n].density - 1) / (double)coarse->count;
    if (!spacing->thin &&
        fabs(mass / plain - 1 - squeeze / 2) > MASS_SLACK + fabs(squeeze) / 2 + spacing->slack)
        pmv_add_fault(faults, "the mass is %.5g, where the problem has %.5g (rho0 = %g)", mass,
                      plain, s->c->rho0);
}

pmv_census pmv_take_census(const pmv_subject *s, const pmv_posing *posing, double dx,
                           size_t started_with) {
    const pmv_snapshot *file = s->snapshot;
    double sums[PMV_T] = {0};
    pmv_census census = {.faults = g_string_new("")};
    census.finite = are_finite(file, sums, census.faults);
    double mass = file->of[PMV_M] && census.finite ? sums[PMV_M] : NAN,
           rho = sums[PMV_RHO] / (double)file->count;
    pmv_spacing spacing = pmv_spacing_of(s, posing, dx, mass);
    bool has_length = s->region.any_length[0] || s->region.any_length[1];
    bool balanced =
        !has_length && !started_with && isnan(dx) &&
        fabs(mass / (s->c->rho0 * spacing.volume) - 1) < fmin(1e-6, 0.1 / (double)file->count);
    if (spacing.count != file->count && (balanced || started_with == file->count) && isnan(dx) &&
        !has_length)
        spacing.dx = pow(spacing.volume / (double)file->count, 1. / s->c->dim);
    census.dx = spacing.dx;
    if (!census.finite)
        return census;
    if (started_with && started_with != file->count)
        pmv_add_fault(census.faults, "there are %zu particles, of %zu at the start", file->count,
                      started_with);
    if (!started_with && !balanced && spacing.count != file->count)
        pmv_add_fault(census.faults,
                      "there are %zu particles, where the problem has %zu at dx = %.4g: some are "
                      "lost or added, "
                      "unless the solver has a layout of its own (--particles)",
                      file->count, spacing.count, spacing.dx);
    weigh(s, &spacing, mass, census.faults);
    g_autoptr(GString) doubles = g_string_new("");
#pragma omp parallel sections if (file->count > 10000)
    {
#pragma omp section
        find_doubles(s, doubles);
#pragma omp section
        pmv_survey(s, &census);
    }
    if (doubles->len)
        pmv_add_fault(census.faults, "%s", doubles->str);
    if (!census.misfit && file->of[PMV_RHO] && s->c->problem->set_up &&
        fabs(rho / s->c->rho0 - 1) > DENSITY_SLACK)
        census.misfit = g_strdup_printf(
            "the mean density is %.4g, but the problem has rho0 = %g; pass --set rho0=VALUE", rho,
            s->c->rho0);
    return census;
}

void pmv_census_release(pmv_census *census) {
    g_string_free(census->faults, TRUE);
    g_free(census->misfit);
}
