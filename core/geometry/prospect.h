/* Whether the facets within `radius` of x are one plain wall that x is in front of: one round
 * facet, or flat ones in one plane. */
#ifndef PMV_CORE_GEOMETRY_PROSPECT_H
#define PMV_CORE_GEOMETRY_PROSPECT_H

#include "core/geometry/geometry.h"

typedef struct {
    const pmv_facet *facet; /* one of them; NULL if there are none */
    bool plain;
    pmv_nearest wall; /* if it is plain */
} pmv_prospect;

/* Takes one more facet into a prospect that started empty. */
void pmv_prospect_add(pmv_prospect *prospect, const pmv_vec *x, double radius,
                      const pmv_facet *facet, const pmv_foot *foot);

void pmv_geometry_prospect(const pmv_geometry *geometry, const pmv_vec *x, double radius,
                           pmv_prospect *prospect);

#endif
