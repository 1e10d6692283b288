/* Drift, kick, drift. Density moves with the positions, so sound is a leapfrog and needs no
 * damping. Forces act at fixed positions and particles drift along their momenta, so central forces
 * keep angular momentum exactly. */
#include "core/sph/motion.h"
#include "core/sph/scheme.h"
#include "core/sph/tension.h"
#include "core/sph/wall.h"

static const double THINNEST_SKIN = 0.05, WIDEST_SKIN = 0.22; /* over H */

static const pmv_tension *tension_of(const pmv_sph *sph) {
    return (const pmv_tension *)sph->scene.tension.method;
}

double pmv_sph_step_limit(const pmv_sph *sph) {
    double limit = pmv_scheme_of(sph)->step_limit(sph);
    if (pmv_wall_of(sph)->step_limit)
        limit = fmin(limit, pmv_wall_of(sph)->step_limit(sph));
    return tension_of(sph) ? fmin(limit, tension_of(sph)->step_limit(sph)) : limit;
}

/* An image in a moving wall gains twice its speed. */
static void add_travel(pmv_sph *sph, const pmv_speeds *speeds) {
    double of_walls = sph->scene.geometry ? sph->scene.geometry->speed : 0,
           speed = speeds->drift + 2 * of_walls;
    sph->travel += sph->last_drift * speed;
    if (pmv_wall_rests(sph))
        sph->in_company += sph->last_drift * fmax(0, 2 * speed - speeds->closing);
    sph->drifts++;
}

static pmv_fault move(pmv_sph *sph, double dt, int parts) {
    const pmv_sph_scene *scene = &sph->scene;
    pmv_speeds speeds;
    pmv_fault fault = pmv_sph_move(sph, dt, parts, &speeds);
    pmv_spent_on(&sph->clock, PMV_MOVING);
    if (fault.cause || !(parts & PMV_DRIFTING))
        return fault;
    for (int half = 0; half < (parts & PMV_TWICE ? 2 : 1); half++) {
        sph->time += sph->last_drift = dt / 2;
        add_travel(sph, &speeds);
    }
    if (scene->geometry)
        pmv_geometry_advance((pmv_geometry *)scene->geometry, dt / 2, &scene->period);
    if (pmv_wall_of(sph)->carry && scene->geometry->speed > 0)
        pmv_wall_of(sph)->carry(sph);
    if (pmv_wall_of(sph)->follow)
        pmv_wall_of(sph)->follow(sph);
    pmv_spent_on(&sph->clock, PMV_WALLS);
    return fault;
}

/* With the skin s H, a pass costs (1 + s)^dim, and a search, at about two passes, is due when
 * particles may have closed by s H. Their sum is least here. */
static double best_skin(const pmv_sph *sph) {
    double support = sph->scene.support,
           passes = pmv_has_trait(&sph->scene.scheme, PMV_ONE_PASS) ? 1 : 2;
    double in_a_step =
        sph->drifts ? 2 * (2 * sph->travel - sph->in_company) / (double)sph->drifts : 0;
    return support *
           fmin(WIDEST_SKIN,
                fmax(THINNEST_SKIN, sqrt(2 * in_a_step / (support * sph->scene.dim * passes))));
}

/* A search also measures the clearances, which age with the travel. */
static bool search_is_due(const pmv_sph *sph) {
    return sph->searches == 0 || !pmv_sph_lists_are_whole(sph) ||
           2 * sph->travel > WIDEST_SKIN * sph->scene.support;
}

static void prepare_pass(pmv_sph *sph, pmv_purpose purpose) {
    if (search_is_due(sph))
        pmv_sph_find_neighbours(sph, best_skin(sph));
    pmv_spent_on(&sph->clock, PMV_SEARCH);
    if (purpose == PMV_FOR_FORCE && pmv_sums_density(&sph->scene.scheme)) {
        pmv_sph_sum_density(sph);
        pmv_sph_set_pressure(sph);
        pmv_spent_on(&sph->clock, PMV_DENSITY);
    }
    if (pmv_wall_of(sph)->refresh)
        pmv_wall_of(sph)->refresh(sph, purpose);
    pmv_spent_on(&sph->clock, PMV_WALLS);
}

static void find_acceleration(pmv_sph *sph) {
    double risen = pmv_risen(sph->time, sph->scene.ramp);
    sph->gravity = risen * sph->scene.gravity;
    sph->sigma = risen * sph->scene.sigma;
    prepare_pass(sph, PMV_FOR_FORCE);
    pmv_scheme_of(sph)->accelerate(sph);
    pmv_spent_on(&sph->clock, PMV_FORCES);
    if (tension_of(sph))
        tension_of(sph)->pull(sph);
    pmv_spent_on(&sph->clock, PMV_TENSION);
}

static bool takes_density_pass(const pmv_sph *sph) {
    return !pmv_has_trait(&sph->scene.scheme, PMV_SUMS | PMV_ONE_PASS);
}

static void find_density_rate(pmv_sph *sph) {
    prepare_pass(sph, PMV_FOR_DENSITY);
    pmv_scheme_of(sph)->compress(sph);
    pmv_spent_on(&sph->clock, PMV_DENSITY);
}

/* Whether nothing happens between the last drift of a step and the first of the next. */
static bool steps_join(const pmv_sph *sph) {
    return !takes_density_pass(sph) && !pmv_wall_of(sph)->follow && pmv_wall_rests(sph);
}

static pmv_fault step(pmv_sph *sph, double dt, bool first, bool last) {
    sph->steps++;
    if (first || !steps_join(sph))
        move(sph, dt, PMV_DRIFTING | PMV_SWELLING | PMV_PRESSING);
    find_acceleration(sph);
    pmv_fault fault = move(sph, dt,
                           PMV_KICKING | PMV_INSPECTING | PMV_DRIFTING |
                               (takes_density_pass(sph) ? 0 : PMV_SWELLING) |
                               (steps_join(sph) && !last ? PMV_TWICE | PMV_PRESSING : 0));
    if (fault.cause || !takes_density_pass(sph))
        return fault;
    find_density_rate(sph);
    return move(sph, dt, PMV_SWELLING);
}

pmv_fault pmv_sph_advance(pmv_sph *sph, double dt, long steps) {
    pmv_clock_start(&sph->clock);
    pmv_fault fault =
        sph->steps == 0 ? move(sph, dt, PMV_INSPECTING | PMV_PRESSING) : (pmv_fault){0};
    if (!fault.cause && sph->steps == 0) {
        find_acceleration(sph);
        if (takes_density_pass(sph))
            find_density_rate(sph);
    }
    for (long s = 0; s < steps && !fault.cause; s++)
        fault = step(sph, dt, s == 0, s + 1 == steps);
    pmv_sph_set_pressure(sph);
    for (size_t i = 0; i < sph->count && !fault.cause; i++)
        if (!isfinite(sph->p[i]))
            fault = (pmv_fault){"its state is not finite", sph->steps, sph->id[i]};
    pmv_spent_on(&sph->clock, PMV_MOVING);
    return fault;
}
