/* What a user expects of another solver's errors. */
#ifndef PMV_HARNESS_OUTSIDE_HOPE_H
#define PMV_HARNESS_OUTSIDE_HOPE_H

#include "harness/judge.h"

/* NaN where nothing is expected. */
typedef struct {
    double order; /* less PMV_ORDER_SLACK */
    double error; /* at the finest level */
} pmv_hope;

/* From texts that may be NULL. */
bool pmv_hope_read(const char *order, const char *error_bound, pmv_hope *hope, GError **error);

static inline bool pmv_is_hoped(pmv_hope hope) {
    return !isnan(hope.order) || !isnan(hope.error);
}

/* With nothing expected, the verdict is `measured`. */
pmv_judgement pmv_judge_hope(pmv_evidence evidence, pmv_hope hope);

#define PMV_HOPE_OPTIONS(order, error_bound)                                                       \
    {"expect-order",                                                                               \
     0,                                                                                            \
     0,                                                                                            \
     G_OPTION_ARG_FILENAME,                                                                        \
     (order),                                                                                      \
     "Fail unless the order is at least P - 0.1",                                                  \
     "P"},                                                                                         \
    {                                                                                              \
        "max-error", 0, 0, G_OPTION_ARG_FILENAME, (error_bound),                                   \
            "Fail if the finest level's error is larger", "E"                                      \
    }

#endif
