/* Over a triangle at the height h, the integral of f(r) is that of G(r) - G(|h|) round its edges,
 * by the angle about the foot, where G' = f r. With U the tail of W r, and T that of W r^2:
 *   closure: G = -U        share: G = h (U - T/r)
 *   flux:    G = h W       flux gradient along n: G = -W - h^2 W'/r
 * Parts along the wall are gradients, of -U and -h W'/r, and so plain integrals over the edges. */
#include "core/math/transposes.h"
#include "core/sph/solid.h"

enum { CLOSURE, SHARE, FLUX, FLUX_GRADIENT };

static const double LEAST = 1e-12; /* distance, over H */

/* Gauss-Legendre on (-1, 1). */
enum { POINTS = 8 };
static const double NODES[POINTS] = {-0.96028985649753623, -0.79666647741362674,
                                     -0.52553240991632899, -0.18343464249564980,
                                     0.18343464249564980,  0.52553240991632899,
                                     0.79666647741362674,  0.96028985649753623},
                    WEIGHTS[POINTS] = {0.10122853629037626, 0.22238103445337447,
                                       0.31370664587788729, 0.36268378337836198,
                                       0.36268378337836198, 0.31370664587788729,
                                       0.22238103445337447, 0.10122853629037626};

typedef struct {
    const pmv_solid_tables *tables;
    double height, most_rise;
    pmv_vec at_foot, sums;      /* of the four G */
    pmv_vec moment, flux_slope; /* along the wall */
} plane;

/* Returns W'/r. */
PMV_INLINE pmv_lanes potentials(const plane *p, pmv_lanes r, pmv_lanes G[4]) {
    const pmv_smoothing *smoothing = &p->tables->smoothing;
    pmv_lanes inverse = 1 / r, value, slope;
    if (smoothing->plain) {
        value = pmv_polynomial(smoothing->value, PMV_POWERS, r, r * r);
        slope = -pmv_polynomial(smoothing->slope, PMV_POWERS - 2, r, r * r);
    } else {
        pmv_profile w = pmv_smooth_at(smoothing, r);
        value = w.value;
        slope = w.first * inverse;
    }
    G[CLOSURE] = -pmv_tail_at(&p->tables->tails[0], r);
    G[SHARE] = -p->height * (G[CLOSURE] + pmv_tail_at(&p->tables->tails[1], r) * inverse);
    G[FLUX] = p->height * value;
    G[FLUX_GRADIENT] = -value - p->height * p->height * slope;
    return slope;
}

/* Angles add as complex numbers multiply, so one arctangent serves a whole triangle. */
typedef struct {
    double real, imaginary, wraps;
    double scale; /* 1/H^2, lest the product overflow */
} turning;

/* At l along a line that passes the foot at `aside` and the particle at `gap`. */
PMV_INLINE void turn_between(turning *t, double aside, double from, double to) {
    if (from >= to)
        return;
    double real = t->scale * (aside * aside + from * to),
           imaginary = t->scale * aside * (to - from), sense = copysign(1, imaginary),
           before = copysign(1, t->imaginary);
    *t = (turning){t->real * real - t->imaginary * imaginary,
                   t->real * imaginary + t->imaginary * real, t->wraps, t->scale};
    t->wraps += before == sense && copysign(1, t->imaginary) != sense ? sense : 0;
}

static double stretched(double gap, double l) {
    return (sqrt(gap * gap + l * l) + l) / gap;
}

/* In w = (r + l) / gap both r and l are rational, and panels that grow with w shrink towards the
 * particle. The integrands are even, so `from` need not be negative. */
static void add_chord(plane *p, const pmv_vec *outward, double aside, double gap, double from,
                      double to, double times) {
    if (from >= to)
        return;
    double start = stretched(gap, from), rise = stretched(gap, to) / start;
    int panels = rise > p->most_rise ? (int)ceil(log(rise) / log(p->most_rise)) : 1;
    double ratio = panels == 1 ? rise : pow(rise, 1. / panels);
    pmv_lanes sums[4] = {{0}}, moment = {0}, flux_slope = {0}, G[4];
    for (int n = 0; n < panels * POINTS; n += PMV_LANES) {
        pmv_lanes node = pmv_load(NODES + n % POINTS, PMV_LANES),
                  weight = pmv_load(WEIGHTS + n % POINTS, PMV_LANES);
        pmv_lanes w = start * (1 + (ratio - 1) * (node + 1) / 2), inverse = 1 / w;
        pmv_lanes l = gap / 2 * (w - inverse), r = gap / 2 * (w + inverse),
                  length = times * start * (ratio - 1) / 2 * weight * r * inverse;
        pmv_lanes angle = aside == 0 ? pmv_splat(0) : aside * length / (aside * aside + l * l);
        flux_slope -= p->height * potentials(p, r, G) * length;
        moment += G[CLOSURE] * length;
        for (int k = 0; k < 4; k++)
            sums[k] += (G[k] - p->at_foot[k]) * angle;
        if ((n + PMV_LANES) % POINTS == 0)
            start *= ratio;
    }
    p->sums += pmv_sum_four(sums[0], sums[1], sums[2], sums[3]);
    p->moment += pmv_sum(moment) * *outward;
    p->flux_slope += pmv_sum(flux_slope) * *outward;
}

/* The parts beyond the support only turn. */
PMV_INLINE void add_edge(plane *p, const pmv_vec *outward, double aside, double from, double to,
                         turning *beyond) {
    double support = p->tables->smoothing.support, square = aside * aside + p->height * p->height,
           chord = square < support * support ? sqrt(support * support - square) : 0,
           enter = pmv_greater(from, -chord), leave = pmv_lesser(to, chord);
    if (enter >= leave) {
        turn_between(beyond, aside, from, to);
        return;
    }
    double gap = pmv_greater(LEAST * support, sqrt(square));
    add_chord(p, outward, aside, gap, pmv_greater(enter, 0), leave, enter == -leave ? 2 : 1);
    if (enter != -leave)
        add_chord(p, outward, aside, gap, pmv_greater(-leave, 0), -enter, 1);
    turn_between(beyond, aside, from, enter);
    turn_between(beyond, aside, leave, to);
}

/* The rises are not round numbers, so that lattices meet no ties. */
void pmv_add_solid_triangle(const pmv_solid_tables *tables, const pmv_facet *facet,
                            const pmv_bearings *bearings, const pmv_vec *x, bool precise,
                            pmv_solid_part *part) {
    pmv_vec normal = bearings->normal, depths = pmv_depths(facet, bearings, *x);
    const pmv_vec none = {0}; /* named, since GCC clears the rest of a struct slowly */
    plane p = {tables, -depths[3], precise ? exp(0.8001) : exp(1.6001), none, none, none, none};
    pmv_lanes G[4];
    potentials(&p, pmv_splat(pmv_greater(LEAST * tables->smoothing.support, fabs(p.height))), G);
    p.at_foot = (pmv_vec){G[0][0], G[1][0], G[2][0], G[3][0]};
    turning beyond = {.real = 1, .scale = pmv_cube(2, tables->smoothing.inverse_support)};
    for (int e = 0; e < 3; e++) {
        const pmv_vec *inward = bearings->per_axis;
        pmv_vec outward = {-inward[0][e], -inward[1][e], -inward[2][e]},
                along = pmv_cross(normal, outward);
        double aside = depths[e], from = pmv_dot(facet->corner[e] - *x, along),
               to = pmv_dot(facet->corner[(e + 1) % 3] - *x, along);
        add_edge(&p, &outward, aside, from, to, &beyond);
    }
    p.sums -= p.at_foot * (atan2(beyond.imaginary, beyond.real) + 2 * PMV_PI * beyond.wraps);
    part->share += p.sums[SHARE];
    part->flux += p.sums[FLUX];
    part->flux_gradient += p.sums[FLUX_GRADIENT] * normal + p.flux_slope;
    part->closure += p.sums[CLOSURE] * normal;
    for (int a = 0; a < 3; a++) {
        part->moment[a] += (p.height * normal[a] * p.sums[CLOSURE] + p.moment[a]) * normal;
        part->normals[a] += normal[a] * p.sums[CLOSURE] * normal;
    }
}
