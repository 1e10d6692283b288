#include "core/sph/surface.h"

#include "core/memory.h"

#include <stdlib.h>

/* Lattices put neighbours at exactly 90 degrees and exactly H; round-off must not decide these. */
static const double ROUND_OFF = 1e-9;

static const double TRUSTED_GRADIENT = 0.2; /* times 1/H */

PMV_INLINE pmv_mask are_neighbours(const pmv_sph *sph, const pmv_pairs *pairs, size_t p) {
    return (pairs->r[p] > 0) & (pairs->r[p] < (1 - ROUND_OFF) * sph->scene.support);
}

static bool is_neighbour(const pmv_sph *sph, const pmv_pair *pair) {
    return pair->r > 0 && pair->r < (1 - ROUND_OFF) * sph->scene.support;
}

/* Anticlockwise from the x axis; each quadrant includes the half axis that it starts on. */
static int quadrant_of(pmv_vec a) {
    if (a[1] > 0 || (a[1] == 0 && a[0] > 0))
        return a[0] > 0 ? 0 : 1;
    return a[0] < 0 ? 2 : 3;
}

/* With a neighbour in each eighth of the circle no gap exceeds 90 degrees, which settles the bulk.
 */
static bool fills_every_octant(const pmv_sph *sph, const pmv_pairs *pairs) {
    pmv_mask filled = {0};
    for (size_t p = 0; p < pairs->packets; p++) {
        pmv_lanes x = pairs->offset[0][p], y = pairs->offset[1][p];
        pmv_mask octant = ((x > 0) & 1) | ((y > 0) & 2) | ((x * x > y * y) & 4);
        filled |= (are_neighbours(sph, pairs, p) & 1) << octant;
    }
    return pmv_union(filled) == 0xFF;
}

/* Zhu, Zhang and Guo turn a quarter circle about the particle until it is empty. That succeeds just
 * when the widest angle between neighbours exceeds 90 degrees, and such a gap must span an axis. */
static bool has_empty_quarter(const pmv_sph *sph, const pmv_pairs *pairs) {
    if (fills_every_octant(sph, pairs))
        return false;
    pmv_vec first[4] = {{0}}, last[4] = {{0}};
    bool seen[4] = {false};
    for (size_t n = 0; n < pmv_pair_count(pairs); n++) {
        pmv_pair pair = pmv_pair_at(pairs, n);
        if (!is_neighbour(sph, &pair))
            continue;
        int q = quadrant_of(pair.offset);
        if (!seen[q] || pmv_cross(pair.offset, first[q])[2] > 0)
            first[q] = pair.offset;
        if (!seen[q] || pmv_cross(last[q], pair.offset)[2] > 0)
            last[q] = pair.offset;
        seen[q] = true;
    }
    double dx = sph->scene.lattice.spacing;
    for (int q = 0; q < 4; q++)
        if (!seen[q] || pmv_dot(last[q], first[(q + 1) % 4]) < -ROUND_OFF * dx * dx)
            return true;
    return false;
}

/* The cone opens by 90 degrees, like the quarter circle. */
static bool cone_is_empty(const pmv_sph *sph, const pmv_pairs *pairs, pmv_vec axis) {
    for (size_t p = 0; p < pairs->packets; p++) {
        pmv_lanes along = axis[0] * pairs->offset[0][p] + axis[1] * pairs->offset[1][p] +
                          axis[2] * pairs->offset[2][p];
        if (pmv_any(are_neighbours(sph, pairs, p) &
                    (along > (sqrt(0.5) - ROUND_OFF) * pairs->r[p])))
            return false;
    }
    return true;
}

/* In a thin sheet g vanishes or lies in the sheet, so the axes are tried too. */
static bool has_empty_cone(const pmv_sph *sph, const pmv_pairs *pairs, pmv_vec gradient) {
    if (pmv_norm(gradient) * sph->scene.support > ROUND_OFF &&
        cone_is_empty(sph, pairs, -pmv_unit(gradient)))
        return true;
    for (int d = 0; d < 3; d++) {
        pmv_vec axis = {0};
        axis[d] = 1;
        if (cone_is_empty(sph, pairs, axis) || cone_is_empty(sph, pairs, -axis))
            return true;
    }
    return false;
}

typedef struct {
    pmv_surface surface;
    int search;
    pmv_vec turn; /* the cosine and sine of one step */
} survey;

static bool turns_up_empty(const pmv_sph *sph, const pmv_pairs *pairs, const survey *s) {
    pmv_vec axis = {1};
    for (int step = 0; step < s->search; step++) {
        if (cone_is_empty(sph, pairs, axis))
            return true;
        axis = s->turn[0] * axis + s->turn[1] * (pmv_vec){-axis[1], axis[0]};
    }
    return false;
}

static void classify(const pmv_sph *sph, const pmv_pairs *pairs, void *context) {
    survey *s = context;
    pmv_vec gradient = s->surface.gradient[pairs->i] = pmv_colour_gradient(sph, pairs);
    s->surface.layer[pairs->i] = pmv_norm(gradient) * sph->scene.support > TRUSTED_GRADIENT;
    if (s->search != PMV_NO_SEARCH)
        s->surface.exposed[pairs->i] = sph->scene.dim == 3 ? has_empty_cone(sph, pairs, gradient)
                                       : s->search > 0     ? turns_up_empty(sph, pairs, s)
                                                           : has_empty_quarter(sph, pairs);
}

pmv_surface pmv_surface_find(const pmv_sph *sph, const pmv_smoothing *smoothing, int search) {
    size_t all = sph->count + sph->ghosts;
    double angle = search > 0 ? 2 * PMV_PI / search : 0;
    survey s = {{pmv_allocate(all, sizeof(pmv_vec)), pmv_allocate(all, sizeof(bool)),
                 pmv_allocate(all, sizeof(bool))},
                search,
                {cos(angle), sin(angle)}};
    pmv_for_pairs(sph, smoothing, NULL, classify, &s);
    return s.surface;
}

void pmv_surface_release(pmv_surface *surface) {
    free(surface->exposed);
    free(surface->layer);
    free(surface->gradient);
}
