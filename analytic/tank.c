#include "analytic/tank.h"

#include "analytic/problem.h"

#include <gsl/gsl_math.h>

const pmv_problem pmv_problem_tank = {
    "tank",
    .about = "A closed tank full of fluid of known density, sized in support radii H. Its wall is "
             "flat, tilted by 22.5 degrees, a square 4H wide with its corners, a circle of radius "
             "4H, a sawtooth 3H long and 1.05H high, or a channel H wide.",
    .formula = "\\sum_j m_j W(\\mathbf{x}_i - \\mathbf{x}_j) + \\text{what the wall adds} = "
               "\\rho(\\mathbf{x}_i)",
};

static const double TILT = M_PI / 8;
static const double TOOTH_LENGTH = 3, TOOTH_HEIGHT = 1.05, BOX = 4; /* in support radii */
static const double LEAST_SHARE = 1e-9; /* of a cell; less is round-off on an aligned wall */

/* Takes a point along and above the floor, in support radii. */
static void add_corner(pmv_tank *tank, double along, double above) {
    pmv_polygon_add(&tank->outline, tank->support * (along * tank->up[1] + above * tank->up[0]),
                    tank->support * (above * tank->up[1] - along * tank->up[0]));
}

pmv_tank pmv_tank_of(int dim, pmv_tank_shape shape, double support) {
    double angle = shape == PMV_TILTED ? TILT : 0;
    pmv_tank tank = {.dim = dim,
                     .support = support,
                     .breadth = 5 * support,
                     .up = {-sin(angle), cos(angle)},
                     .half_width = INFINITY,
                     .height = INFINITY};
    if (shape == PMV_CIRCLE) {
        tank.radius = (dim == 2 ? 4 : 2) * support;
        return tank;
    }
    /* Side walls and lid stay two supports clear of the window. */
    double half_width = dim == 2 ? 6 : 2.5, height = shape == PMV_CHANNEL ? 1 : 4;
    if (shape == PMV_CORNER) {
        half_width = BOX / 2;
        height = BOX;
    } else {
        tank.half_width = (half_width - 2) * support;
        tank.height = 2 * support;
    }
    add_corner(&tank, -half_width, 0);
    for (int n = 1; shape == PMV_SAWTOOTH && n * TOOTH_LENGTH < 4 * half_width; n++)
        add_corner(&tank, n * TOOTH_LENGTH / 2 - half_width, n % 2 * TOOTH_HEIGHT);
    add_corner(&tank, half_width, 0);
    add_corner(&tank, half_width, height);
    add_corner(&tank, -half_width, height);
    return tank;
}

pmv_tank pmv_tank_within(const pmv_walls *outline, double support) {
    pmv_tank tank = {.dim = 2,
                     .support = support,
                     .breadth = support,
                     .up = {0, 1},
                     .half_width = INFINITY,
                     .height = INFINITY};
    double low[2], high[2];
    pmv_walls_bounds(outline, low, high);
    for (const pmv_piece *p = outline->pieces; p < outline->pieces + outline->count; p++)
        pmv_polygon_add(&tank.outline, p->corner[0][0] - (low[0] + high[0]) / 2,
                        p->corner[0][1] - (low[1] + high[1]) / 2);
    return tank;
}

static double wall_distance(const pmv_tank *tank, const double x[3]) {
    return tank->radius > 0 ? fabs(pmv_tank_height(tank, x))
                            : pmv_polygon_distance(&tank->outline, x);
}

bool pmv_tank_contains(const pmv_tank *tank, const double x[3]) {
    return tank->radius > 0
               ? pmv_tank_height(tank, x) > 0
               : pmv_polygon_contains(&tank->outline, x) && fabs(x[2]) < tank->breadth / 2;
}

double pmv_tank_height(const pmv_tank *tank, const double x[3]) {
    return tank->radius > 0 ? tank->radius - gsl_hypot3(x[0], x[1], x[2])
                            : x[0] * tank->up[0] + x[1] * tank->up[1];
}

bool pmv_tank_in_band(const pmv_tank *tank, const double x[3]) {
    return fabs(x[0] * tank->up[1] - x[1] * tank->up[0]) < tank->half_width &&
           fabs(x[2]) < tank->half_width && pmv_tank_height(tank, x) < tank->height &&
           wall_distance(tank, x) < tank->support;
}

/* The sphere is cut along 32 x 32 lines through the cell, parallel to the axis nearest to its
 * normal. */
static double cut_by_sphere(double radius, double x[3], double dx) {
    enum { LINES = 32 };
    int a = fabs(x[0]) >= fmax(fabs(x[1]), fabs(x[2])) ? 0
            : fabs(x[1]) >= fabs(x[2])                 ? 1
                                                       : 2,
        b = (a + 1) % 3, c = (a + 2) % 3;
    double inner = fabs(x[a]) - dx / 2, total = 0, moment[3] = {0}, at[3];
    for (int i = 0; i < LINES; i++)
        for (int j = 0; j < LINES; j++) {
            at[b] = x[b] + dx * ((i + 0.5) / LINES - 0.5);
            at[c] = x[c] + dx * ((j + 0.5) / LINES - 0.5);
            double length =
                fmin(dx, fmax(0, sqrt(fmax(0, radius * radius - at[b] * at[b] - at[c] * at[c])) -
                                     inner));
            at[a] = copysign(inner + length / 2, x[a]);
            total += length;
            for (int d = 0; d < 3; d++)
                moment[d] += length * at[d];
        }
    for (int d = 0; d < 3 && total > 0; d++)
        x[d] = moment[d] / total;
    return total * gsl_pow_2(dx / LINES);
}

/* The circle is cut as a fan that is just wider than the cell; its chords are within 1e-6 dx of it.
 */
static double cut_cell(const pmv_tank *tank, double x[3], double dx) {
    if (tank->radius == 0)
        return pmv_polygon_cut(&tank->outline, x, dx) *
               (tank->dim == 2 ? 1 : dx * (fabs(x[2]) < tank->breadth / 2));
    if (tank->dim == 3)
        return cut_by_sphere(tank->radius, x, dx);
    enum { CHORDS = 150 };
    pmv_polygon fan = {.count = 1};
    double middle = atan2(x[1], x[0]), spread = 1.6 * dx / tank->radius;
    for (int c = 0; c <= CHORDS; c++) {
        double angle = middle + spread * ((double)c / CHORDS - 0.5);
        pmv_polygon_add(&fan, tank->radius * cos(angle), tank->radius * sin(angle));
    }
    return pmv_polygon_cut(&fan, x, dx);
}

pmv_cloud pmv_tank_fill(const pmv_tank *tank, double dx, bool cut) {
    double reach = tank->radius;
    for (int c = 0; c < tank->outline.count; c++)
        reach = fmax(reach, hypot(tank->outline.corner[c][0], tank->outline.corner[c][1]));
    pmv_cloud cells = pmv_cloud_ball(tank->dim,
                                     hypot(reach, tank->dim == 3 ? tank->breadth / 2 : 0) + dx, dx),
              fluid = {.dim = tank->dim};
    for (pmv_point *cell = cells.points; cell < cells.points + cells.count; cell++) {
        double area = pmv_tank_contains(tank, cell->x) ? cell->volume : 0;
        if (cut && wall_distance(tank, cell->x) < sqrt(tank->dim) / 2 * dx)
            area = cut_cell(tank, cell->x, dx);
        if (area > LEAST_SHARE * cell->volume)
            pmv_cloud_add(&fluid, cell->x, area);
    }
    pmv_cloud_release(&cells);
    return fluid;
}
