#include "analytic/solids/incline.h"

#include <gsl/gsl_math.h>
#include <string.h>

enum { FIXED, MOVING, KEY_FRAMED };

static double slope_of(const pmv_solid *solid) {
    return pmv_get(solid, "angle") * M_PI / 180;
}

/* From the slope's own axes: downhill, out of it, and across. On a level floor in 3D the block
 * slides across the grid's lines. */
static pmv_matrix axes_of(const pmv_solid *solid) {
    double a = pmv_get(solid, "floor") > 0 ? slope_of(solid) : 0;
    pmv_matrix tilt = {{{cos(a), sin(a)}, {-sin(a), cos(a)}, {0, 0, 1}}},
               yaw = {{{0.8, 0, -0.6}, {0, 1, 0}, {0.6, 0, 0.8}}};
    return solid->cloud.dim == 3 ? pmv_matrix_product(yaw, tilt) : tilt;
}

void pmv_incline_downhill(const pmv_solid *solid, double along[3]) {
    pmv_matrix_apply(axes_of(solid), (double[]){1, 0, 0}, along);
}

double pmv_incline_loading(const pmv_solid *solid, double t) {
    double T = solid->ramp, s = fmin(1, fmax(0, t / T));
    return T * (s * s / 2 + (cos(2 * M_PI * s) - 1) / (4 * M_PI * M_PI)) + fmax(0, t - T);
}

/* The integral of that. */
static double travel(const pmv_solid *solid, double t) {
    double T = solid->ramp, s = fmin(1, fmax(0, t / T)), after = fmax(0, t - T);
    return T * T * (s * s * s / 6 + (sin(2 * M_PI * s) / (2 * M_PI) - s) / (4 * M_PI * M_PI)) +
           after * (T + after) / 2;
}

void pmv_incline_acceleration(const pmv_solid *solid, double a[3]) {
    double g = pmv_get(solid, "g"), down = g * sin(slope_of(solid)),
           into = g * cos(slope_of(solid));
    bool sticky = solid->obstacles->sticky;
    a[0] = sticky ? 0 : fmax(0, down - solid->obstacles->friction * fmax(0, into));
    a[1] = sticky ? 0 : fmax(0, -into);
    a[2] = 0;
}

static void motion(const pmv_solid *solid, const double X[3], double t, pmv_solid_state *state) {
    (void)X;
    double own[3], a[3], along[3];
    pmv_incline_acceleration(solid, own);
    pmv_matrix_apply(axes_of(solid), own, a);
    pmv_incline_downhill(solid, along);
    *state = (pmv_solid_state){.F = PMV_IDENTITY};
    for (int d = 0; d < 3; d++) {
        double steady = solid->obstacles->velocity[d] + pmv_get(solid, "launch") * along[d];
        state->u[d] = steady * t + a[d] * travel(solid, t);
        state->v[d] = steady + a[d] * pmv_incline_loading(solid, t);
    }
}

/* Points on the plane count as inside it, whichever way they are rounded. */
static void add_slope(pmv_solid *solid, pmv_matrix axes) {
    int carrier = (int)pmv_get(solid, "carrier");
    pmv_obstacle *slope = &solid->obstacles[solid->obstacle_count++];
    *slope = (pmv_obstacle){.velocity = {carrier == FIXED ? 0 : -0.3, carrier == FIXED ? 0 : 0.2},
                            .key_interval = carrier == KEY_FRAMED ? 0.13 : 0,
                            .friction = pmv_get(solid, "friction"),
                            .sticky = pmv_get(solid, "surface") > 0};
    pmv_matrix_apply(axes, (double[]){0, 1, 0}, slope->normal);
    pmv_matrix_apply(axes, (double[]){0, 1e-9, 0}, slope->point);
}

static const char *set_up(pmv_solid *solid) {
    pmv_solid_begin(solid, 1. / 32, PMV_NEO_HOOKEAN, 0.4);
    pmv_matrix axes = axes_of(solid);
    double g = pmv_get(solid, "g"), end = pmv_get(solid, "time"), a[3];
    add_slope(solid, axes);
    pmv_matrix_apply(axes, (double[]){g * sin(slope_of(solid)), -g * cos(slope_of(solid)), 0},
                     solid->gravity);
    solid->ramp = 0.5;
    solid->displacement_scale = g * travel(solid, fmax(end, solid->ramp));
    pmv_incline_acceleration(solid, a);
    if (pmv_get(solid, "launch") > 0 && a[0] == 0)
        return "a launched block must keep sliding: lower the friction, on a separating surface";
    solid->region = (pmv_region){PMV_BOX,
                                 {-0.5, 0, -0.25},
                                 {0.5, 0.25, 0.25},
                                 .turned = true,
                                 .turn = pmv_matrix_transpose(axes)};
    for (int d = 0; d < 3; d++)
        solid->region.edges[d][0] = solid->region.edges[d][1] = PMV_FREE_EDGE;
    const char *trouble = pmv_solid_add_block(solid, solid->region.low, solid->region.high);
    for (pmv_point *p = solid->cloud.points; p < solid->cloud.points + solid->cloud.count; p++) {
        double x[3];
        pmv_matrix_apply(axes, p->x, x);
        memcpy(p->x, x, sizeof x);
    }
    for (int n = 0; n <= 16; n++) {
        pmv_solid_state at;
        motion(solid, solid->low, end * n / 16, &at);
        pmv_solid_enclose(solid, (double[]){at.u[0] - 1, at.u[1] - 1, at.u[2] - 1},
                          (double[]){at.u[0] + 1, at.u[1] + 1, at.u[2] + 1});
    }
    return trouble;
}

const pmv_problem pmv_problem_incline = {
    .name = "incline",
    .about = "A stiff block, 1 long and 1/4 high, lies on a slope while gravity rises in the time "
             "1/2. It stays if the friction is over the slope's tangent, and else gains speed at g "
             "(sin - mu cos). The exact motion is that of a rigid block.",
    .options = {PMV_SOLID_OPTIONS(0, 1.5, 100, 1),
                PMV_PER_CELL_OPTION,
                PMV_POISSON_OPTION(0.3),
                PMV_OPTION("g", "gravity", 1, 1e-6, 1e6),
                PMV_OPTION("angle", "of the slope, in degrees; over 90 it hangs", 30, 0, 180),
                PMV_OPTION("friction", "Coulomb's coefficient, mu", 0.3, 0, 100),
                PMV_OPTION("launch", "the speed downhill at the start", 0, 0, 1e6),
                {"surface", "of the slope", PMV_CHOICES("separating", "sticky")},
                {"floor", "along the grid with gravity tilted, or across it",
                 PMV_CHOICES("level", "tilted")},
                {"carrier", "whether slope and block drift together, at (-0.3, 0.2)",
                 PMV_CHOICES("fixed", "moving", "key-framed")},
                PMV_COLLIDE_OPTION},
    .presets = "material=neo-hookean",
    .set_up_solid = set_up,
    .motion = motion,
    .answer = {.quantity = "displacement"},
    .formula = "\\dot v = g \\max(0,\\ \\sin\\theta - \\mu\\cos\\theta)",
};
