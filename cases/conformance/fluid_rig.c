#include "cases/conformance/fluid_rig.h"

#include "core/builtin.h"
#include "harness/presets.h"

#include <gsl/gsl_randist.h>

static const double DX = 0.1, SUPPORT = 0.263, STEP = 0.004;
enum { STEPS = 3 };

/* A floor, an upright wall and an oblique one. Mirroring a facet turns it inside out. */
static pmv_geometry *tank_in(const view *v, int dim, bool puddle) {
    const double tank[4][2] = {{0, 0}, {1.53, 0}, {2.07, 1.31}, {0, 1.43}},
                 wide[4][2] = {{-1, 0}, {3, 0}, {3, 1.5}, {-1, 1.5}};
    pmv_walls walls = {0};
    pmv_walls_add_outline(&walls, 4, puddle ? wide : tank);
    if (dim == 3)
        pmv_walls_extrude(&walls, puddle ? -1 : 0, 1.37, true);
    pmv_vec x = turned_into(v, (pmv_vec){1, 0, 0}), y = turned_into(v, (pmv_vec){0, 1, 0}),
            z = turned_into(v, (pmv_vec){0, 0, 1});
    bool mirrored = pmv_dot(pmv_cross(x, y), z) < 0;
    for (pmv_piece *p = walls.pieces; p < walls.pieces + walls.count; p++) {
        pmv_piece plain = *p;
        for (int c = 0; c < dim; c++)
            memcpy(p->corner[mirrored && c < 2 ? 1 - c : c],
                   PMV_COORDINATES(point_in(v, pmv_vec_of(plain.corner[c]))), sizeof *p->corner);
        memcpy(p->velocity, PMV_COORDINATES(v->boost), sizeof p->velocity);
    }
    pmv_geometry *geometry = pmv_geometry_of_walls(dim, &walls);
    pmv_walls_release(&walls);
    return geometry;
}

static pmv_cloud fluid_for(bool walled, int dim, bool puddle, bool deep, gsl_rng *random) {
    pmv_cloud cloud = {.dim = dim};
    if (!walled)
        cloud =
            pmv_cloud_ellipsoid(dim, (double[]){dim == 2 ? 2.6 : 0.6, dim == 2 ? 1.9 : 0.5, 0.45},
                                DX, (double[]){0.3, 0.1, 0.4});
    int rows = dim == 2 ? 9 : deep ? 7 : 4, layers = dim == 2 ? 1 : rows, columns = puddle ? 6 : 20;
    for (int n = 0; walled && n < columns * rows * layers; n++) {
        const int at[3] = {n % columns, n / columns % rows, n / (columns * rows)};
        const double x[3] = {(at[0] + 0.5) * DX, (at[1] + 0.5) * DX,
                             (dim - 2) * (at[2] + 0.5) * DX};
        if (x[0] < 1.49 + x[1] * 0.54 / 1.31)
            pmv_cloud_add(&cloud, x, pmv_cube(dim, DX));
    }
    pmv_cloud_jitter(&cloud, 0.15 * DX, random);
    for (pmv_point *p = cloud.points; p < cloud.points + cloud.count; p++) {
        for (int d = 0; d < dim; d++)
            p->v[d] = gsl_ran_flat(random, -1, 1) - 0.5;
        p->density = gsl_ran_flat(random, 0.98, 1.03);
    }
    return cloud;
}

static pmv_sph_scene scene_around(pmv_choice subject, int dim, int setting, const view *v) {
    const pmv_method *method = subject.method;
    const char *kind = method->kind;
    bool is_wall = g_str_equal(kind, "wall"),
         singular = g_str_equal(kind, "kernel") && ((const pmv_kernel *)method)->singular;
    json_auto_t *settings = json_object();
    pmv_add_presets(settings, (setting == SUMMED && !singular) || method->needs_summation
                                  ? "density=summed"
                                  : "density=diffused");
    pmv_add_presets(settings,
                    setting == NO_SLIP ? "scheme=wcsph viscosity=morris" : "scheme=wcsph");
    double speed = v->length / v->time;
    pmv_sph_scene scene = {
        .dim = dim,
        .lattice = {v->shift, .spacing = DX * v->length},
        .support = SUPPORT * v->length,
        .rho0 = v->density,
        .c0 = 10 * speed,
        .nu = 0.01 * speed * v->length,
        .speed = 2 * speed,
        .gravity = speed / v->time * turned_into(v, (pmv_vec){-1.3, -4.1, -0.7 * (dim - 2)}),
        .kernel = g_str_equal(kind, "kernel") ? (const pmv_kernel *)method : &pmv_kernel_wendland,
        .scheme = g_str_equal(kind, "scheme") ? subject
                                              : pmv_chosen(pmv_builtin_methods, settings, "scheme"),
        .no_slip = is_wall && setting == NO_SLIP && ((const pmv_wall *)method)->grips};
    /* Shifting is in proportion to the speed in the frame. */
    for (size_t p = 0; v->brief && p < pmv_parameter_count(scene.scheme.method->parameters); p++)
        scene.scheme.values[p] *= !g_str_equal(scene.scheme.method->parameters[p].name, "shifting");
    if (is_wall)
        scene.wall = subject;
    if (g_str_equal(kind, "tension")) {
        scene.tension = subject;
        scene.sigma = 0.3 * v->density * speed * speed * v->length;
    }
    return scene;
}

pmv_sph *make_fluid_rig(pmv_choice subject, int dim, int setting, const view *v, bool puddle) {
    pmv_sph_scene scene = scene_around(subject, dim, setting, v);
    pmv_geometry *geometry = scene.wall.method ? tank_in(v, dim, puddle) : NULL;
    scene.geometry = geometry;
    scene.gravity *= (double)!puddle;
    gsl_rng *random = gsl_rng_alloc(gsl_rng_mt19937);
    pmv_cloud cloud = fluid_for(geometry, dim, puddle, v->deep, random);
    pmv_sph *sph = pmv_sph_create(&scene, cloud.count);
    for (size_t n = 0; n < cloud.count; n++) {
        const pmv_point *p = &cloud.points[n];
        size_t i = place_in(v, n, cloud.count);
        pmv_vec_put(dim, sph->x, i, point_in(v, pmv_vec_of(p->x)));
        pmv_vec_put(dim, sph->v, i, velocity_in(v, pmv_vec_of(p->v)));
        sph->rho[i] = p->density * v->density;
        sph->m[i] = sph->rho[i] * p->volume * pmv_cube(dim, v->length);
    }
    gsl_rng_free(random);
    pmv_cloud_release(&cloud);
    if (geometry)
        pmv_geometry_free(geometry);
    return sph;
}

static double *curvatures_of(const pmv_sph *sph) {
    const pmv_tension *tension = (const pmv_tension *)sph->scene.tension.method;
    double *kappa = g_new0(double, sph->count);
    if (!tension || !tension->curvature)
        return kappa;
    pmv_surface surface = pmv_surface_find(sph, &sph->smoothing, PMV_EXACT_SEARCH);
    tension->curvature(
        sph, &(pmv_curvature){&surface, surface.exposed, sph->scene.tension.values, kappa});
    pmv_surface_release(&surface);
    return kappa;
}

/* The solver's own would hide all but the shortest. */
static double combined_limit(const pmv_sph *sph) {
    const pmv_tension *tension = (const pmv_tension *)sph->scene.tension.method;
    double rate = 1 / pmv_sph_step_limit(sph);
    if (pmv_wall_of(sph)->step_limit)
        rate += 1 / pmv_wall_of(sph)->step_limit(sph);
    return 1 / (tension ? rate + 1 / tension->step_limit(sph) : rate);
}

sight observe_fluid(const pmv_trial *trial, pmv_choice subject, int dim, int setting,
                    const view *v) {
    (void)trial;
    pmv_sph *sph = make_fluid_rig(subject, dim, setting, v, false);
    sight seen = {sph->count, g_malloc0_n(sph->count, sizeof *seen.rows),
                  .step_limit = combined_limit(sph) / v->time};
    seen.fault = pmv_sph_advance(sph, STEP * v->time, v->brief ? 0 : STEPS);
    double *kappa = seen.fault.cause ? NULL : curvatures_of(sph), speed = v->length / v->time;
    for (size_t i = 0; i < sph->count && kappa; i++) {
        pmv_vec *row = seen.rows[place_in(v, sph->id[i], sph->count)];
        row[0] = turned_back(v, pmv_sph_position(sph, i) - v->shift) / v->length;
        row[1] = turned_back(v, pmv_sph_velocity(sph, i) - v->boost) / speed;
        row[2] = turned_back(v, pmv_vec_at(dim, sph->acceleration, i)) * (v->time / speed);
        row[3][0] = sph->rho[i] / v->density;
        row[4][0] = sph->density_rate[i] * v->time / v->density;
        row[5][0] = kappa[i] * v->length;
    }
    g_free(kappa);
    pmv_sph_free(sph);
    return seen;
}
