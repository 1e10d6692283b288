#include "core/sph/wall.h"

/* rho = sum m W / sum V W, with the volumes from before the sum. */
static double normalise(const pmv_sph *sph, const pmv_pairs *pairs, double sum) {
    pmv_lanes filled = {0};
    for (size_t p = 0; p < pairs->packets; p++)
        filled += pmv_at_j(sph->volume, pairs, p) * pairs->w[p].value;
    return sum / (pmv_sum(filled) + sph->volume[pairs->i] * pmv_own_weight(pairs->smoothing));
}

const pmv_wall pmv_wall_shepard = {
    .method =
        {.kind = "wall",
         .name = "shepard",
         .about = "Divides the density sum by the sum of the volumes' weights. A uniform density "
                  "is kept exactly, but only because the result no longer depends on how closely "
                  "the particles are packed. Particles bounce off the wall.",
         .citation =
             "Shepard 1968, A two-dimensional interpolation function for irregularly-spaced data",
         .needs_summation = true},
    .rigid = true,
    .follow = pmv_reflect,
    .complete_density = normalise,
};
