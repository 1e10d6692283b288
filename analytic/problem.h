/* A problem is a physical set-up with a known answer. Nothing in this folder shares code with the
 * core, so that one mistake cannot sit on both sides of a comparison. */
#ifndef PMV_ANALYTIC_PROBLEM_H
#define PMV_ANALYTIC_PROBLEM_H

#include <stdbool.h>

enum { PMV_MAX_OPTIONS = 20, PMV_MOST_PARTICLES = 20000000, PMV_MOST_STEPS = 1000000000 };

/* A number within [min, max], or one of several choices, whose value is its place in the list. */
typedef struct {
    const char *name, *about;
    double preset, min, max;
    const char *const *choices;
} pmv_option;

#define PMV_CHOICES(...) .choices = ((const char *const[]){__VA_ARGS__, 0})
#define PMV_OPTION(name, about, preset, min, max)                                                  \
    { name, about, preset, min, max, .choices = 0 }
#define PMV_DIM_OPTION                                                                             \
    { "dim", "the dimension", PMV_CHOICES("2", "3") }

typedef struct {
    double v[3], p;
} pmv_state;

typedef struct pmv_flow pmv_flow;
typedef struct pmv_solid pmv_solid;
typedef struct pmv_solid_state pmv_solid_state;

/* How another solver's output is held against the exact solution. */
typedef struct {
    const char *quantity; /* the main one; NULL if there is no exact solution */
    bool steady;
    int axis, component; /* of the profile, which runs through the middle */
    double (*stretch)(const pmv_flow *flow, double t); /* of the region along y, at constant area */
} pmv_answer;

/* A problem that only its study sets up has just a name and a description. */
typedef struct {
    const char *name, *about;
    pmv_option options[PMV_MAX_OPTIONS];
    const char *presets; /* "key=value ...": the methods that solve it best, and their parameters */
    /* Fills in the flow from its options. Returns what is wrong with those, or NULL. */
    const char *(*set_up)(pmv_flow *flow);
    void (*exact)(const pmv_flow *flow, const double x[3], double t,
                  pmv_state *state); /* optional */

    /* For a solid instead. The last two are optional: the exact motion, and the body force on unit
     * mass that it needs, at the point that rests at X. */
    const char *(*set_up_solid)(pmv_solid *solid);
    void (*motion)(const pmv_solid *solid, const double X[3], double t, pmv_solid_state *state);
    void (*push)(const pmv_solid *solid, const double X[3], double t, double b[3]);

    pmv_answer answer;
    const char *formula; /* of the exact solution: lines of TeX */
} pmv_problem;

/* The option's place, or -1 if the problem has none of that name. */
int pmv_option_place(const pmv_problem *problem, const char *name);

/* Asking for an option that does not exist aborts. */
double pmv_value_of(const pmv_problem *problem, const double *values, const char *option);
int pmv_dim_of(const pmv_problem *problem, const double *values);

/* Gives an option that is 0 this value, and returns the option. */
double pmv_settle_value(const pmv_problem *problem, double *values, const char *option,
                        double value);

/* The same, of a flow or a solid. */
#define pmv_get(set_up, option) pmv_value_of((set_up)->problem, (set_up)->values, option)
#define pmv_settle(set_up, option, value)                                                          \
    pmv_settle_value((set_up)->problem, (set_up)->values, option, value)

/* Refuses a spacing that puts no particle or too many in this volume. */
const char *pmv_check_size(const pmv_problem *problem, const double *values, double volume);

extern const pmv_problem pmv_problem_tank, pmv_problem_drop, pmv_problem_spinning_body,
    pmv_problem_spinning_blob, pmv_problem_affine_flow, pmv_problem_shear_wave,
    pmv_problem_hydrostatic, pmv_problem_couette, pmv_problem_poiseuille, pmv_problem_taylor_green,
    pmv_problem_acoustic_wave, pmv_problem_elliptical_drop, pmv_problem_dam_break,
    pmv_problem_static_drop, pmv_problem_square_drop, pmv_problem_oscillating_drop, pmv_problem_bar,
    pmv_problem_column, pmv_problem_axis_aligned, pmv_problem_vortex, pmv_problem_incline,
    pmv_problem_chain, pmv_problem_impact, pmv_problem_colliding_balls, pmv_problem_snowball,
    pmv_problem_mesh_on_snow;

#endif
