#include "analytic/problem.h"

#include <gsl/gsl_math.h>
#include <stdlib.h>
#include <string.h>

int pmv_option_place(const pmv_problem *problem, const char *name) {
    for (int n = 0; n < PMV_MAX_OPTIONS && problem->options[n].name; n++)
        if (problem->options[n].name == name ||
            (*problem->options[n].name == *name && strcmp(problem->options[n].name, name) == 0))
            return n;
    return -1;
}

static int place_of(const pmv_problem *problem, const char *option) {
    int place = pmv_option_place(problem, option);
    if (place < 0)
        abort();
    return place;
}

double pmv_value_of(const pmv_problem *problem, const double *values, const char *option) {
    return values[place_of(problem, option)];
}

double pmv_settle_value(const pmv_problem *problem, double *values, const char *option,
                        double value) {
    double *kept = &values[place_of(problem, option)];
    return *kept = *kept == 0 ? value : *kept;
}

int pmv_dim_of(const pmv_problem *problem, const double *values) {
    return pmv_option_place(problem, "dim") < 0 ? 2 : 2 + (int)pmv_value_of(problem, values, "dim");
}

const char *pmv_check_size(const pmv_problem *problem, const double *values, double volume) {
    double count =
        volume / gsl_pow_int(pmv_value_of(problem, values, "dx"), pmv_dim_of(problem, values));
    if (!(count <= PMV_MOST_PARTICLES))
        return "dx is too small: it gives over 20 million particles";
    return count < 1 ? "dx is too large: no particle fits" : NULL;
}
