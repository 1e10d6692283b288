/* Reads the paper's figures back from the results. */
#include "cases/paper/paper.h"

#include <gsl/gsl_fit.h>

static const json_t *level_of(const json_t *document, const char *experiment, const char *variant,
                              const char *quantity, size_t level) {
    return json_array_get(
        pmv_find_levels(document, (pmv_query){experiment, quantity, .where = variant}), level);
}

double paper_figure(const json_t *document, const char *experiment, const char *quantity,
                    size_t level, const char *filter, ...) {
    va_list arguments;
    va_start(arguments, filter);
    g_autofree char *variant = g_strdup_vprintf(filter, arguments);
    va_end(arguments);
    return pmv_level_estimate(level_of(document, experiment, variant, quantity, level)).value;
}

void paper_timings(const json_t *document, const char *experiment, size_t level, timings *found,
                   const char *filter, ...) {
    va_list arguments;
    va_start(arguments, filter);
    g_autofree char *variant = g_strdup_vprintf(filter, arguments);
    va_end(arguments);
    const json_t *times = level_of(document, experiment, variant, "time", level),
                 *samples = json_object_get(times, "samples");
    bool finished = paper_figure(document, experiment, "frames-left", level, "%s", variant) == 0 &&
                    isfinite(pmv_level_estimate(times).value);
    found->count = finished ? json_array_size(samples) : 0;
    for (size_t round = 0; round < found->count; round++)
        found->seconds[round] = json_number_value(json_array_get(samples, round));
}

void growth_exponents(const json_t *document, const paper_tank *tank, const char *mode,
                      const char *wall, timings *exponents) {
    timings times[COUNTS];
    double log_count[COUNTS], frames[COUNTS];
    exponents->count = PMV_MAX_REPEATS;
    for (int c = 0; c < COUNTS; c++) {
        paper_timings(document, tank->name, c, &times[c], "mode=%s wall=%s", mode, wall);
        frames[c] = paper_figure(document, tank->name, "frames", c, "mode=%s wall=%s", mode, wall);
        log_count[c] = log(tank->particles[c]);
        exponents->count = MIN(exponents->count, times[c].count);
    }
    for (size_t round = 0; round < exponents->count; round++) {
        double log_time[COUNTS], unused[5];
        for (int c = 0; c < COUNTS; c++)
            log_time[c] = log(times[c].seconds[round] / frames[c]);
        gsl_fit_linear(log_count, 1, log_time, 1, COUNTS, unused, &exponents->seconds[round],
                       unused + 1, unused + 2, unused + 3, unused + 4);
    }
}
