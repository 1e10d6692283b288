/* All that a wall, tension, kernel or material plug-in needs. docs/plugins.md is the reference. */
#ifndef PMV_H
#define PMV_H

#include "core/builtin.h"
#include "core/geometry/huddle.h"
#include "core/geometry/quadrature.h"
#include "core/math/least_squares.h"
#include "core/math/svd.h"
#include "core/memory.h"
#include "pmv_interface.h"

/* One or both end the file, with the addresses of its methods' `method` members, or of its studies.
 */
#define PMV_METHODS(...) PMV_EXPORT(pmv_method, methods, __VA_ARGS__)
#define PMV_STUDIES(...) PMV_EXPORT(pmv_study, studies, __VA_ARGS__)

#define PMV_EXPORT(type, list, ...)                                                                \
    const char pmv_plugin_##list##_interface[] = PMV_INTERFACE;                                    \
    const type *const pmv_plugin_##list[] = {__VA_ARGS__, NULL}

#endif
