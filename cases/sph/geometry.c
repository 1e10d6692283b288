#include "cases/sph/plain_fluid.h"
#include "core/geometry/quadrature.h"
#include "core/sph/solid.h"

#include <gsl/gsl_randist.h>

enum { STARS = 30, POINTS = 200, AROUND = 5 };

PMV_INLINE pmv_vec anywhere(pmv_trial *trial, int dim, double reach) {
    pmv_vec x;
    random_vector(trial, dim, reach, &x);
    return trial->h * x;
}

/* Corners at random distances round the origin; in 3D, between two random poles. */
static pmv_geometry *random_star(pmv_trial *trial, int dim, int corners) {
    pmv_vec ring[STARS + AROUND];
    pmv_facet facets[2 * (STARS + AROUND)];
    for (int c = 0; c < corners; c++) {
        double radius = trial->h * gsl_ran_flat(trial->random, 0.1, 1),
               angle = 2 * M_PI * (c + gsl_ran_flat(trial->random, 0, 0.9)) / corners;
        ring[c] = radius *
                  (pmv_vec){cos(angle), sin(angle), (dim - 2) * gsl_ran_flat(trial->random, -1, 1)};
    }
    pmv_vec top = {0, 0, trial->h * gsl_ran_flat(trial->random, 0.1, 1)};
    for (int c = 0; c < corners; c++) {
        pmv_vec next = ring[(c + 1) % corners];
        const pmv_facet upper[] = {{.corner = {ring[c], next, top}},
                                   {.corner = {top, ring[c], next}}};
        facets[c] = upper[dim == 3 && c % 2];
        facets[corners + c] = (pmv_facet){.corner = {next, ring[c], -top}};
    }
    return pmv_geometry_create(dim, (size_t)(dim - 1) * corners, facets);
}

/* By the winding number, with Van Oosterom and Strackee's solid angle. */
static bool is_inside(const pmv_geometry *star, const pmv_vec *x) {
    double angle = 0;
    for (const pmv_facet *f = star->facets; f < star->facets + star->count; f++) {
        pmv_vec a = pmv_unit(f->corner[0] - *x), b = pmv_unit(f->corner[1] - *x),
                c = pmv_unit(f->corner[2] - *x);
        angle += star->dim == 2 ? atan2(pmv_cross(a, b)[2], pmv_dot(a, b))
                                : atan2(pmv_dot(pmv_cross(a, b), c),
                                        1 + pmv_dot(a, b) + pmv_dot(b, c) + pmv_dot(c, a));
    }
    return angle > M_PI;
}

/* The least over every edge, and over every face that the point lies above. */
static double distance_to(const pmv_geometry *star, const pmv_vec *x) {
    double least = INFINITY;
    for (const pmv_facet *f = star->facets; f < star->facets + star->count; f++) {
        pmv_vec u = f->corner[1] - f->corner[0], v = f->corner[2] - f->corner[0],
                r = *x - f->corner[0], n = pmv_cross(u, v);
        double s = pmv_dot(pmv_cross(r, v), n) / pmv_dot(n, n),
               t = pmv_dot(pmv_cross(u, r), n) / pmv_dot(n, n);
        if (star->dim == 3 && s > 0 && t > 0 && s + t < 1)
            least = fmin(least, fabs(pmv_dot(r, pmv_unit(n))));
        for (int e = 0; e < 2 * star->dim - 3; e++) {
            pmv_vec edge = f->corner[(e + 1) % 3] - f->corner[e], to = *x - f->corner[e];
            least = fmin(
                least,
                pmv_norm(to - fmin(1, fmax(0, pmv_dot(to, edge) / pmv_dot(edge, edge))) * edge));
        }
    }
    return least;
}

static bool crosses_oddly(const pmv_geometry *star, const pmv_vec *from, const pmv_vec *to) {
    pmv_vec way = *to - *from;
    pmv_mask odd = {0}, crossed;
    for (size_t f = 0; f < star->count; f++) {
        pmv_facet_crossed(star->dim, &star->facets[f], from,
                          (pmv_lanes[]){pmv_splat(way[0]), pmv_splat(way[1]), pmv_splat(way[2])},
                          &crossed);
        odd ^= crossed;
    }
    return odd[0];
}

static void probe_stars(pmv_trial *trial) {
    int dim = pmv_dim(trial);
    double distance = 0, point = 0, rays = 0;
    for (int corners = AROUND; corners < AROUND + STARS; corners++) {
        pmv_geometry *star = random_star(trial, dim, corners);
        for (int n = 0; n < POINTS; n++) {
            pmv_vec x = anywhere(trial, dim, 1.2), end = anywhere(trial, dim, 0.4);
            pmv_nearest wall;
            pmv_geometry_nearest(star, &x, &wall);
            distance = pmv_worse(distance, fabs(wall.distance - (is_inside(star, &x) ? 1 : -1) *
                                                                    distance_to(star, &x)));
            point = pmv_worse(point, distance_to(star, &wall.point) +
                                         pmv_norm(x + wall.distance * wall.normal - wall.point));
            rays += crosses_oddly(star, &x, &end) == (is_inside(star, &x) == is_inside(star, &end));
        }
        pmv_geometry_free(star);
    }
    pmv_record(trial, "distance", "max", distance / trial->h);
    pmv_record(trial, "point", "max", point / trial->h);
    pmv_record(trial, "rays", "count", rays);
}

typedef struct {
    pmv_vec centre, x;
    double sign, error, area, volume;
} round_wall;

static void check_foot(void *context, const pmv_facet *facet, const pmv_foot *foot) {
    round_wall *w = context;
    pmv_vec out = pmv_unit(w->x - w->centre);
    w->error =
        pmv_worse(w->error, pmv_norm(foot->normal - w->sign * out) +
                                pmv_norm((foot->point - w->centre) / fabs(facet->radius) - out));
}

static void add_round_panel(void *context, const pmv_panel *panel) {
    round_wall *w = context;
    for (int n = 0; n < panel->count; n++) {
        w->area += pmv_norm(panel->area[n]);
        w->volume += w->sign * pmv_dot(panel->offset[n], panel->area[n]);
    }
}

static void probe_round(pmv_trial *trial) {
    int dim = pmv_dim(trial);
    double R = trial->h, rays = 0;
    round_wall w = {anywhere(trial, dim, 3), .sign = pmv_is(trial, "fluid=inside") ? 1 : -1};
    pmv_facet ball = {{w.centre}, .radius = w.sign * R};
    pmv_geometry *geometry = pmv_geometry_create(dim, 1, &ball);
    for (int n = 0; n < POINTS; n++) {
        pmv_vec from = anywhere(trial, dim, 1.2), to = anywhere(trial, dim, 0.7),
                end = w.centre + to;
        pmv_nearest wall;
        w.x = w.centre + from;
        pmv_geometry_survey(geometry, &w.x, 2 * R, check_foot, &w, &wall);
        w.error = pmv_worse(w.error, fabs(wall.distance / R - w.sign * (1 - pmv_norm(from) / R)));
        rays += crosses_oddly(geometry, &w.x, &end) == ((pmv_norm(from) < R) == (pmv_norm(to) < R));
    }
    pmv_facet_quadrature(dim, &ball, &w.x, INFINITY, 0.2 * R, 1, add_round_panel, &w);
    double whole = pmv_full_angle(dim) * pmv_cube(dim, R);
    pmv_record(trial, "foot", "max", w.error);
    pmv_record(trial, "rays", "count", rays);
    pmv_record(trial, "integrals", "sum",
               fabs(w.area * R / whole - 1) + fabs(w.volume / whole - 1));
    pmv_geometry_free(geometry);
}

static const pmv_experiment balls = {
    .name = "balls",
    .about = "The same for round bowls and round obstacles.",
    .vary = PMV_VARY(PMV_EACH("fluid", "inside", "outside"), PMV_EACH("dim", "2", "3")),
    .ladder = {"size", .quick = {1e3, 1e-5}},
    .measure = probe_round,
    .quantities = PMV_QUANTITIES(
        {"foot", "max",
         .about = "The error of the nearest point, its normal and its signed distance."},
        {"rays", "count",
         .about = "That cross the wall oddly without changing sides, or the reverse."},
        {"integrals", "sum", "The errors of the area, and of the volume by the divergence theorem.",
         .round_off = 1e-6}),
    .expect = PMV_EXPECT({"foot|rays", .value = PMV_AT_MOST(1e-12), .every_level = true},
                         {"integrals", NULL,
                          "the rule has degree five, and a panel reaches a tenth of the radius",
                          .value = PMV_AT_MOST(1e-6), .every_level = true}),
};

static const pmv_experiment stars = {
    .name = "stars",
    .about = "Random points in and around spiky polygons and polyhedra, of very different sizes.",
    .vary = PMV_VARY(PMV_EACH("dim", "2", "3")),
    .ladder = {"size", .quick = {1e3, 1e-5}},
    .measure = probe_stars,
    .quantities = PMV_QUANTITIES(
        {"distance", "max",
         .about = "Against every facet's, signed by the winding number, over the size."},
        {"point", "max",
         .about = "How far the nearest point is from the wall, and from the normal's line, over "
                  "the size."},
        {"rays", "count",
         .about = "That cross the wall oddly without changing sides, or the reverse."}),
    .expect = PMV_EXPECT({"distance|point|rays", .value = PMV_AT_MOST(1e-12), .every_level = true}),
};

/* The integrands of solid.h, for poly6 with H = 1, where W = c u^3 and u = 1 - r^2. */
static void add_definitions(void *context, const pmv_panel *panel) {
    pmv_solid_part *sum = context;
    for (int n = 0; n < panel->count; n++) {
        pmv_vec X = panel->offset[n], dS = panel->area[n];
        double r = fmin(1, pmv_norm(X)), u = 1 - r * r, c = 315 / (64 * M_PI), out = pmv_dot(X, dS);
        double tail =
            c * (16. / 315 - pow(r, 3) / 3 + 0.6 * pow(r, 5) - 3 * pow(r, 7) / 7 + pow(r, 9) / 9);
        sum->share += tail * out / pow(r, 3);
        sum->flux -= 6 * c * u * u * out;
        sum->flux_gradient += 6 * c * u * u * dS - 24 * c * u * out * X;
        sum->closure += c * u * u * u * dS;
        for (int a = 0; a < 3; a++) {
            sum->moment[a] += c * u * u * u * X[a] * dS;
            sum->normals[a] += c * u * u * u * pmv_unit(dS)[a] * dS;
        }
    }
}

static void see_facet(const pmv_solid_tables *tables, const pmv_facet *facet,
                      pmv_solid_part *part) {
    if (facet->radius == 0) {
        pmv_bearings bearings;
        pmv_facet_bearings(3, facet, &bearings);
        pmv_add_solid_triangle(tables, facet, &bearings, &(pmv_vec){0}, true, part);
        return;
    }
    pmv_geometry *sphere = pmv_geometry_create(3, 1, facet);
    pmv_solid_part_at(sphere, tables, &(pmv_vec){0}, true, part);
    pmv_geometry_free(sphere);
}

static void integrate_facets(pmv_trial *trial) {
    pmv_geometry *box = box_walls(3, 2);
    pmv_smoothing smoothing = pmv_smoothing_of(&pmv_kernel_poly6, 3, 1);
    pmv_solid_tables tables;
    pmv_tabulate_solid(box, &smoothing, &tables);
    double smooth = 0, rough = 0;
    for (int n = 0; n < 8; n++) {
        pmv_facet facet = {
            .corner = {anywhere(trial, 3, 1), anywhere(trial, 3, 1), anywhere(trial, 3, 1)}};
        pmv_solid_part found = {0}, exact = {0};
        if (pmv_is(trial, "facet=sphere"))
            facet = (pmv_facet){.corner = {0.2 * facet.corner[0]}, .radius = 0.6};
        see_facet(&tables, &facet, &found);
        pmv_facet_quadrature(3, &facet, &(pmv_vec){0}, 1, 0.04, 0.2, add_definitions, &exact);
        double gap = fabs(found.share - exact.share) + fabs(found.flux - exact.flux) +
                     pmv_norm(found.closure - exact.closure);
        for (int a = 0; a < 3; a++)
            gap += pmv_norm(found.moment[a] - exact.moment[a]) +
                   pmv_norm(found.normals[a] - exact.normals[a]);
        smooth = pmv_worse(smooth, gap);
        rough = pmv_worse(rough, pmv_norm(found.flux_gradient - exact.flux_gradient));
    }
    pmv_record(trial, "integrals", "max", smooth);
    pmv_record(trial, "flux-gradient", "max", rough);
    pmv_geometry_free(box);
}

static const pmv_experiment facets = {
    .name = "facets",
    .about = "The integral wall reduces what a kernel sees of a triangle to its edges, and covers "
             "a small sphere with a few panels. Here the "
             "definitions are integrated finely over random facets instead, with poly6 and H = 1.",
    .vary = PMV_VARY(PMV_EACH("facet", "triangle", "sphere")),
    .ladder = {"size", .quick = {1}},
    .measure = integrate_facets,
    .quantities = PMV_QUANTITIES(
        {"integrals", "max", .about = "The sum of the differences in all but one."},
        {"flux-gradient", "max",
         .about = "Whose integrand has a kink at r = H, which costs the reference digits."}),
    .expect = PMV_EXPECT({"integrals", .value = PMV_AT_MOST(1e-5)},
                         {"flux-gradient", .value = PMV_AT_MOST(1e-3)}),
};

typedef struct {
    double bump, widest;
} tiling;

static void add_bump(void *context, const pmv_panel *panel) {
    tiling *t = context;
    for (int n = 0; n < panel->count; n++)
        t->bump += pow(fmax(0, 1 - pmv_dot(panel->offset[n], panel->offset[n])), 4) *
                   pmv_norm(panel->area[n]);
    for (int c = 0; c < 3; c++)
        t->widest = fmax(t->widest, pmv_norm(panel->corner[c] - panel->corner[(c + 1) % 3]));
}

/* From the height z over a corner of the angle a, (1 - r^2)^4 integrates to a (1 - z^2)^5 / 10. */
static void cover_tips(pmv_trial *trial) {
    static const double ANGLE = 0.05, HEIGHT = 0.5, LENGTH = 40;
    double error = 0, widest = 0;
    for (int tip = 0; tip < 3; tip++) {
        pmv_facet needle = {0};
        needle.corner[(tip + 1) % 3] = (pmv_vec){LENGTH};
        needle.corner[(tip + 2) % 3] = LENGTH * (pmv_vec){cos(ANGLE), sin(ANGLE)};
        tiling t = {0};
        pmv_facet_quadrature(3, &needle, &(pmv_vec){0, 0, HEIGHT}, 1, trial->h, 1, add_bump, &t);
        error = pmv_worse(error, fabs(t.bump / (ANGLE * pow(1 - HEIGHT * HEIGHT, 5) / 10) - 1));
        widest = pmv_worse(widest, t.widest / trial->h);
    }
    pmv_record(trial, "integral", "max", error);
    pmv_record(trial, "panel", "max", widest);
}

static const pmv_experiment needles = {
    .name = "needles",
    .about =
        "Only the tip of a long, thin triangle lies within reach, with each corner as the tip.",
    .ladder = {"width", .quick = {0.2}},
    .measure = cover_tips,
    .quantities =
        PMV_QUANTITIES({"integral", "max", .about = "The error for (1 - r^2)^4."},
                       {"panel", "max", "The longest edge, over the width that was asked for.",
                        .not_an_error = true}),
    .expect =
        PMV_EXPECT({"integral", .value = PMV_AT_MOST(1e-5)},
                   {"panel", NULL,
                    "panels are halved until they fit, and a needle's reach is 2/3 of its length",
                    .value = PMV_BETWEEN(0.375, 0.75)}),
};

const pmv_study sph_geometry = {
    .name = "sph/geometry",
    .about = "What wall methods ask of the walls: the nearest point, the side, crossings, and "
             "integrals.",
    .citation = "Van Oosterom and Strackee 1983, The solid angle of a plane triangle",
    .experiments = {&stars, &balls, &facets, &needles},
    .formula = "\\oint \\frac{\\mathbf{X} \\cdot \\mathbf{n}}{r^d} \\, dS = 2\\pi (d - 1) \\text{ "
               "in the fluid, and } 0 \\text{ in the solid}",
};
