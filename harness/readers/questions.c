/* What commands ask of a snapshot that has been read. */
#include "harness/readers/snapshot.h"
#include "reports/error.h"

#include <gsl/gsl_sort_double.h>
#include <math.h>

enum { SAMPLE = 1000 };

bool pmv_is_timely(const pmv_snapshot *snapshot, double asked, GError **error) {
    return !(isinf(snapshot->time) || fabs(snapshot->time - asked) > PMV_TIME_SLACK * asked) ||
           pmv_fail(error,
                    "%s: the nearest frame is at t = %g, over %g%% from the %g that is asked for "
                    "(--time)",
                    snapshot->path, snapshot->time, 100 * PMV_TIME_SLACK, asked);
}

bool pmv_spreads_along(const pmv_snapshot *snapshot, int axis) {
    int first = snapshot->of[PMV_X] ? PMV_X : PMV_X0;
    double spread[3] = {0};
    for (int d = 0; d < 3 && snapshot->count > 0; d++) {
        double values[SAMPLE];
        size_t count = 0;
        for (size_t n = 0; n < MIN(SAMPLE, snapshot->count); n++) {
            values[count] =
                pmv_value_at(snapshot, first + d,
                             snapshot->count > SAMPLE ? n * 2654435761U % snapshot->count : n);
            count += isfinite(values[count]) != 0;
        }
        gsl_sort(values, 1, count);
        spread[d] = count ? values[count - 1 - count / 10] - values[count / 10] : 0;
    }
    return spread[axis] > 1e-5 * (spread[0] + spread[1] + spread[2]);
}
