#ifndef PMV_REPORTS_VERDICT_H
#define PMV_REPORTS_VERDICT_H

#include <stdbool.h>
#include <stddef.h>

typedef enum {
    PMV_PASS,
    PMV_KNOWN_LIMIT,
    PMV_MEASURED,
    PMV_FAIL,
    PMV_ERROR,
    PMV_VERDICTS
} pmv_verdict;

extern const char *const pmv_verdict_names[PMV_VERDICTS];

/* PMV_VERDICTS if the name, which may be NULL, is not a verdict's. */
pmv_verdict pmv_verdict_named(const char *name);

static inline bool pmv_is_bad(pmv_verdict verdict) {
    return verdict == PMV_FAIL || verdict == PMV_ERROR;
}

static inline size_t pmv_bad_in(const size_t tally[PMV_VERDICTS]) {
    return tally[PMV_FAIL] + tally[PMV_ERROR];
}

#endif
