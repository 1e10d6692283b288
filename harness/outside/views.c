/* The profile of a field through the middle of the region, and the map of its error. */
#include "harness/outside/accuracy.h"

#include "core/memory.h"

#include <math.h>

enum { PROFILE_POINTS = 120, MAP_SIDE = 56 };

typedef struct {
    double key; /* the least wins */
    size_t particle;
} bin;

static void offer(bin *b, double key, size_t particle) {
    if (!b->particle || key < b->key)
        *b = (bin){key, particle + 1};
}

static size_t bin_at(double x, double low, double length, int bins) {
    return (size_t)CLAMP((x - low) / length * bins, 0, bins - 1);
}

static json_t *exact_profile(const pmv_subject *s, pmv_field_kind field, int component) {
    const pmv_region *r = &s->region;
    int axis = s->c->problem->answer.axis;
    json_t *points = json_array();
    for (int n = 0; n <= PROFILE_POINTS; n++) {
        double own[3], x[3], value[3];
        for (int d = 0; d < 3; d++)
            own[d] = d < s->c->dim ? r->low[d] + (r->high[d] - r->low[d]) *
                                                     (d == axis ? (double)n / PROFILE_POINTS : 0.5)
                                   : 0;
        pmv_matrix_apply(r->turned ? pmv_matrix_transpose(r->turn) : PMV_IDENTITY, own, x);
        pmv_particle exact = pmv_case_motion(s->c, x, s->time);
        pmv_field_of(&exact, field, value);
        json_array_append_new(points, json_pack("[ff]", own[axis], value[component]));
    }
    return points;
}

/* Along the profile, each bin shows the particle that is nearest to the line; in the map, the
 * worst. The profile's bins come first. */
static bin *fill_bins(const pmv_subject *s, double dx, double side, int strips,
                      const float *errors) {
    enum { BINS = PROFILE_POINTS + MAP_SIDE * MAP_SIDE, PARTS = 8 };
    const pmv_region *r = &s->region;
    int axis = s->c->problem->answer.axis;
    size_t count = s->snapshot->count;
    bin *bins = pmv_allocate((size_t)PARTS * BINS, sizeof *bins);
#pragma omp parallel for if (count > 10000)
    for (size_t part = 0; part < PARTS; part++) {
        bin *line = bins + part * BINS, *map = line + PROFILE_POINTS;
        for (size_t n = count * part / PARTS; n < count * (part + 1) / PARTS; n++) {
            double x[3];
            pmv_own_place_at(s, n, x);
            double away = 0;
            for (int d = 0; d < MIN(s->c->dim, 3); d++)
                away +=
                    d == axis || r->any_length[d] ? 0 : fabs(x[d] - (r->low[d] + r->high[d]) / 2);
            if (away < 2 * dx)
                offer(&line[bin_at(x[axis], r->low[axis], r->high[axis] - r->low[axis], strips)],
                      away, n);
            offer(&map[bin_at(x[1], r->low[1], side, MAP_SIDE) * MAP_SIDE +
                       bin_at(x[0], r->low[0], side, MAP_SIDE)],
                  -errors[n], n);
        }
    }
    for (size_t b = BINS; b < (size_t)PARTS * BINS; b++)
        if (bins[b].particle)
            offer(&bins[b % BINS], bins[b].key, bins[b].particle - 1);
    return bins;
}

void pmv_add_views(const pmv_subject *s, pmv_field_kind field, double dx, const float *errors,
                   double scale, pmv_accuracy *accuracy) {
    const pmv_region *r = &s->region;
    int axis = s->c->problem->answer.axis;
    int component = field == PMV_VELOCITY_FIELD || field == PMV_DISPLACEMENT_FIELD
                        ? s->c->problem->answer.component
                        : 0;
    double side = fmax(r->high[0] - r->low[0], r->high[1] - r->low[1]), x[3], value[3];
    int strips = (int)CLAMP(round((r->high[axis] - r->low[axis]) / dx), 1, PROFILE_POINTS);
    g_autofree bin *line = fill_bins(s, dx, side, strips, errors);
    const bin *map = line + PROFILE_POINTS;
    accuracy->exact_profile = exact_profile(s, field, component);
    accuracy->profile = json_array();
    accuracy->map = json_array();
    accuracy->map_spacing = fmax(dx, side / MAP_SIDE);
    for (const bin *b = line; b < line + strips; b++)
        if (b->particle) {
            pmv_own_place_at(s, b->particle - 1, x);
            pmv_field_at(s, field, b->particle - 1, value);
            json_array_append_new(accuracy->profile, json_pack("[ff]", x[axis], value[component]));
        }
    for (const bin *b = map; b < map + (size_t)MAP_SIDE * MAP_SIDE; b++)
        if (b->particle) {
            pmv_place_at(s, b->particle - 1, x);
            /* A bin of many is drawn at its middle, lest the map show gaps that are not there. */
            const ptrdiff_t cell[2] = {(b - map) % MAP_SIDE, (b - map) / MAP_SIDE};
            for (int d = 0; d < 2 && side / MAP_SIDE > dx; d++)
                x[d] = r->low[d] + side / MAP_SIDE * (0.5 + (double)cell[d]);
            json_array_append_new(accuracy->map, json_pack("[fff]", x[0], x[1], -b->key / scale));
        }
}
