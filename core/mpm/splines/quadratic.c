#include "core/mpm/splines/quadratic.h"

const pmv_spline pmv_spline_quadratic = {
    .method = {.kind = "spline",
               .name = "quadratic",
               .about = "Quadratic B-splines on three nodes an axis, with a continuous gradient.",
               .citation = "Steffen, Kirby and Berzins 2008, Analysis and reduction of quadrature "
                           "errors in the material point method"},
    .width = 3,
    .inertia = 1. / 4,
    .weights = pmv_quadratic_weights,
};
