#include "analytic/flows/dam_break.h"

#include "analytic/flow.h"

#include <math.h>

const pmv_front_point pmv_measured_front[PMV_FRONT_POINTS] = {
    {0.832, 1.217}, {1.219, 1.474},  {1.997, 2.292},  {2.547, 2.995},  {3.345, 4.134},
    {4.034, 4.944}, {4.418, 5.881},  {5.091, 6.980},  {5.685, 7.945},  {6.306, 8.966},
    {6.822, 9.986}, {7.439, 10.963}, {8.031, 11.977}, {8.633, 13.005}, {9.237, 13.970},
};

enum { BOX, CIRCLE, SAWTOOTH };

static void add_tank(pmv_flow *flow) {
    double width = pmv_settle(flow, "width", 1);
    int geometry = (int)pmv_get(flow, "geometry");
    double length = pmv_settle(flow, "length", (geometry == BOX ? 17 : 5) * width);
    pmv_settle(flow, "height", 2 * width);
    if (geometry == CIRCLE)
        pmv_walls_add(&flow->walls, (pmv_piece){{{length / 2, length / 2}}, .radius = length / 2});
    else
        pmv_walls_add_box(&flow->walls, length, pmv_settle(flow, "lid", 5 * width),
                          geometry == SAWTOOTH ? (int)fmin(1000, ceil(2 * length / width - 1e-9))
                                               : 0);
}

static const char *set_up(pmv_flow *flow) {
    if (flow->walls.count == 0)
        add_tank(flow);
    double low[3] = {0}, high[3] = {0}, g = pmv_get(flow, "g"),
           wanted = round(pmv_get(flow, "particles"));
    pmv_walls_bounds(&flow->walls, low, high);
    double width = pmv_settle(flow, "width", (high[0] - low[0]) / 4),
           height = pmv_settle(flow, "height", 0.6 * (high[1] - low[1]));
    double dx = pmv_settle(flow, "dx", fmin(width, height) / 20);
    for (int d = 0; d < 2; d++)
        flow->lattice_origin[d] = low[d];
    const char *trouble =
        pmv_flow_fill(flow, low,
                      (double[]){fmin(high[0], low[0] + width),
                                 wanted > 0 ? high[1] : fmin(high[1], low[1] + height), 0});
    if (trouble)
        return flow->walls.count && flow->cloud.count == 0 &&
                       width * height < dx * dx * PMV_MOST_PARTICLES
                   ? "the column, in the lower left corner of the tank's bounds, holds no "
                     "particle; set a larger width or height, or a smaller dx"
                   : trouble;
    if ((double)flow->cloud.count < wanted)
        return "so many particles do not fit in the column";
    if (wanted > 0)
        flow->cloud.count = (size_t)wanted; /* rows were filled from the floor up */

    flow->level = flow->cloud.points[flow->cloud.count - 1].x[1] + dx / 2;
    flow->gravity[1] = -g;
    flow->speed = sqrt(2 * g * (flow->level - low[1]));
    pmv_settle(flow, "c0", 10 * flow->speed);
    pmv_settle(flow, "time", pmv_measured_front[PMV_FRONT_POINTS - 1].time / sqrt(2 * g / width));
    return NULL;
}

const pmv_problem pmv_problem_dam_break = {
    .name = "dam-break",
    .about = "A column of water at the left end of a closed tank is let go. The walls slip freely. "
             "There is no exact solution: the front is compared with Martin and Moyce's experiment "
             "of 1952, and the energy must not grow.",
    .options = {PMV_FLOW_OPTIONS(0, 0, 3, 1000, 0, 0),
                PMV_OPTION("width", "of the column, a; 0 for 1, or a quarter of your own tank", 0,
                           0, 1e6),
                PMV_OPTION("height", "of the column; 0 for 2a, or 0.6 of your own tank", 0, 0, 1e6),
                PMV_OPTION("length", "of the tank; 0 for 17a in the box and 5a in the others", 0, 0,
                           1e7),
                PMV_OPTION("lid", "the height of the tank; 0 for 5a", 0, 0, 1e7),
                PMV_OPTION("particles", "fills the column with just so many, whatever its height",
                           0, 0, PMV_MOST_PARTICLES),
                PMV_OPTION("g", "gravity", 9.81, 1e-6, 1e6),
                {"geometry", "the tank", PMV_CHOICES("box", "circle", "sawtooth")}},
    .presets = "scheme=wcsph wall=integral density=diffused suction=0",
    .set_up = set_up,
    .formula =
        "\\frac{x_\\text{front}}{a} \\text{ as measured at } t\\sqrt{2g/a}, \\quad E(t) \\le E(0)",
};
