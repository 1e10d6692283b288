#include "core/sph/wall.h"

const pmv_wall pmv_wall_none = {
    .method = {.kind = "wall",
               .name = "none",
               .about = "No treatment: sums stop at the wall, and particles bounce off it. The "
                        "error that the other methods set out to remove."},
    .rigid = true,
    .follow = pmv_reflect,
};
