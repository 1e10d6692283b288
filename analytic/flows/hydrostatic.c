#include "analytic/flow.h"

#include <gsl/gsl_math.h>

enum { BOX, TILTED, BOWL, SAWTOOTH };
enum { LINEAR, TAIT };
static const double TILT = M_PI / 9;

/* dp/dz = rho g at the depth z gives (rho/rho0)^6 = 1 + 6 g z / c0^2. */
static void exact(const pmv_flow *flow, const double x[3], double t, pmv_state *state) {
    (void)t;
    double head = pmv_get(flow, "g") * (flow->level - x[1]);
    if (pmv_get(flow, "reference") == LINEAR) {
        *state = (pmv_state){.p = pmv_get(flow, "rho0") * head};
        return;
    }
    double square = gsl_pow_2(pmv_get(flow, "c0"));
    double sixth = 1 + 6 * head / square;
    *state =
        (pmv_state){.p = pmv_get(flow, "rho0") * square / 7 * (pow(fmax(sixth, 0), 7. / 6) - 1)};
}

static void add_walls(pmv_flow *flow, int geometry) {
    double width = pmv_get(flow, "width"), depth = flow->level;
    double lid = 1.25 * depth + 4 * pmv_get(flow, "k") * pmv_get(flow, "dx");
    if (geometry == BOWL) {
        pmv_walls_add(
            &flow->walls,
            (pmv_piece){{{depth, depth, pmv_flow_dim(flow) == 3 ? depth : 0}}, .radius = depth});
        return;
    }
    pmv_walls_add_box(&flow->walls, width, lid, geometry == SAWTOOTH ? 3 : 0);
    for (size_t n = 0; geometry == TILTED && n < 2 * flow->walls.count; n++) {
        double *corner = flow->walls.pieces[n / 2].corner[n % 2], x = corner[0], y = corner[1];
        corner[0] = cos(TILT) * x - sin(TILT) * y;
        corner[1] = sin(TILT) * x + cos(TILT) * y;
    }
}

/* The level falls by the volume that compression takes, over the area of the surface. */
static void lower_level(pmv_flow *flow) {
    double dx = pmv_get(flow, "dx"), lost = 0, top_layer = 0;
    for (const pmv_point *p = flow->cloud.points; p < flow->cloud.points + flow->cloud.count; p++) {
        pmv_state state;
        exact(flow, p->x, 0, &state);
        lost += 1 - 1 / pmv_flow_density(flow, state.p);
        top_layer += p->x[1] > flow->level - dx;
    }
    flow->level -= dx * lost / top_layer;
}

static const char *set_up(pmv_flow *flow) {
    int geometry = (int)pmv_get(flow, "geometry"), dim = pmv_flow_dim(flow);
    if (dim == 3 && geometry == SAWTOOTH)
        return "the sawtooth tank is 2D only";
    double depth = flow->level = flow->lattice_origin[1] = pmv_get(flow, "depth");
    flow->gravity[1] = -pmv_get(flow, "g");
    flow->speed = sqrt(pmv_get(flow, "g") * depth);
    pmv_settle(flow, "c0", 10 * flow->speed);
    pmv_settle(flow, "dx", depth / 18);
    add_walls(flow, geometry);

    double low[3] = {0}, high[3] = {0, 0, geometry == BOWL ? 2 * depth : pmv_get(flow, "width")};
    pmv_walls_bounds(&flow->walls, low, high);
    const char *trouble =
        pmv_flow_fill(flow, low, (double[]){high[0], depth, high[2] - 0.3 * pmv_get(flow, "dx")});
    flow->region = (pmv_region){geometry == BOX ? PMV_BOX : PMV_WALLED,
                                {low[0], low[1], 0},
                                {high[0], depth, high[2]},
                                .edges[1][1] = PMV_FREE_EDGE};
    for (size_t n = 0; n < flow->walls.count; n++)
        pmv_walls_add(&flow->outline, flow->walls.pieces[n]);
    if (dim == 3 && geometry != BOWL)
        pmv_walls_extrude(&flow->walls, 0, high[2], true);
    if (pmv_get(flow, "start") == 0) {
        pmv_flow_start_exact(flow);
    } else if (!trouble) {
        flow->ramp = pmv_get(flow, "time") / 2;
        if (pmv_get(flow, "reference") == TAIT)
            lower_level(flow);
    }
    return trouble;
}

const pmv_problem pmv_problem_hydrostatic = {
    .name = "hydrostatic",
    .about = "Water at rest in a tank. The tank is a box, the box tilted by 20 degrees, a "
             "half-full round bowl, or a box with three teeth on its floor. The exact pressure is "
             "rho0 g (depth - y), or for pmv's own solver the compressible equilibrium of Tait's "
             "law. The water starts in it, or at a uniform "
             "density with gravity rising over the first half of the time.",
    .options = {PMV_FLOW_OPTIONS(0.1, 2, 3, 1000, 30, 0),
                PMV_OPTION("width", "of the box, and in 3D its breadth", 1, 1e-6, 1e6),
                PMV_OPTION("depth", "of the water", 0.9, 1e-6, 1e6),
                PMV_OPTION("g", "gravity", 9.81, 1e-6, 1e6),
                {"geometry", "the tank", PMV_CHOICES("box", "tilted", "bowl", "sawtooth")},
                {"start", "the initial density", PMV_CHOICES("equilibrium", "uniform")},
                {"reference", "the exact pressure", PMV_CHOICES("linear", "tait")},
                PMV_DIM_OPTION},
    .presets = "scheme=corrected wall=integral density=diffused alpha=0.5 reference=tait",
    .set_up = set_up,
    .exact = exact,
    .answer = {"p", .steady = true, .axis = 1},
    .formula =
        "p = \\frac{\\rho_0 c_0^2}{7} \\left[ \\left(1 + \\frac{6 g z}{c_0^2}\\right)^{7/6} - 1 "
        "\\right] \\approx \\rho_0 g z, \\quad \\mathbf{v} = 0, \\quad z = \\text{depth} - y",
};
