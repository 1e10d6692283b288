/* The probe takes the place of a tension method, which is called when the lists must be whole. */
#include "cases/sph/plain_fluid.h"
#include "core/sph/motion.h"

static const double STEP = 0.0053;
enum { STEPS = 80 };
enum { MISCOUNTED, TOO_CLEAR, NOT_FLAT, FLAT_ERROR, FLAT };

static double miscounted_pairs(const pmv_sph *sph) {
    size_t with_fluid = 0, with_ghosts = 0, from_ghosts = 0;
    for (size_t i = 0; i < sph->count; i++)
        for (size_t j = i + 1; j < sph->count + sph->ghosts; j++) {
            pmv_vec offset = pmv_sph_position(sph, j) - pmv_sph_position(sph, i);
            *(j < sph->count ? &with_fluid : &with_ghosts) +=
                pmv_dot(offset, offset) < sph->scene.support * sph->scene.support;
        }
    pmv_for_ghost_pairs(sph, pmv_count_row, &from_ghosts);
    return fabs((double)pmv_count_pairs(sph) - (double)(2 * with_fluid + with_ghosts)) +
           fabs((double)from_ghosts - (double)(pmv_wall_of(sph)->ghosts_look * with_ghosts));
}

/* A face of the box with the normal n is 1 - x.n away. */
static void probe_walls(const pmv_sph *sph, size_t i, double *found) {
    pmv_vec x = pmv_sph_position(sph, i);
    pmv_nearest wall;
    bool flat = pmv_flat_wall(sph, i, &x, &wall);
    found[FLAT] += flat;
    for (int face = 0; face < 2 * sph->scene.dim; face++) {
        pmv_vec normal = {0};
        normal[face / 2] = face % 2 ? 1 : -1;
        double distance = 1 - pmv_dot(x, normal);
        found[TOO_CLEAR] += !pmv_sph_near_wall(sph, i, distance + 1e-12);
        if (flat && pmv_dot(wall.normal, normal) < 0.5)
            found[NOT_FLAT] += distance < sph->scene.support;
        else if (flat)
            found[FLAT_ERROR] =
                pmv_worse(found[FLAT_ERROR], fabs(wall.distance - distance) +
                                                 pmv_norm(wall.point - x - distance * normal));
    }
}

/* It also takes away all forces. */
static void probe(pmv_sph *sph) {
    double *found = sph->scene.tension.values;
    found[MISCOUNTED] += miscounted_pairs(sph);
    for (size_t i = 0; i < sph->count; i++) {
        pmv_vec_put(sph->scene.dim, sph->acceleration, i, (pmv_vec){0});
        if (sph->scene.geometry && sph->scene.geometry->speed == 0)
            probe_walls(sph, i, found);
    }
}

static const pmv_tension PROBE = {.pull = probe};

/* Returns the searches for each step. */
static double fly(pmv_trial *trial, pmv_sph_scene *scene, double half_side, double first,
                  double second) {
    pmv_cloud cloud = box_cloud(scene->dim, half_side, scene->lattice.spacing);
    pmv_cloud_jitter(&cloud, 0.3 * scene->lattice.spacing, trial->random);
    pmv_sph *sph = pmv_fluid_of(scene, &cloud);
    pmv_vec direction = pmv_unit((pmv_vec){0.8, 0.6, 0.7 * (scene->dim - 2)});
    pmv_survived(trial, pmv_sph_advance(sph, STEP, 0));
    for (size_t i = 0; i < sph->count; i++)
        pmv_vec_put(scene->dim, sph->v, i, (sph->id[i] % 2 ? first : second) * direction);
    pmv_survived(trial, pmv_sph_advance(sph, STEP, STEPS));
    double searches = (double)sph->searches / STEPS;
    scene->tension = sph->scene.tension;
    trial->particles = sph->count;
    pmv_sph_free(sph);
    pmv_cloud_release(&cloud);
    return searches;
}

static void measure(pmv_trial *trial) {
    static const double SPEEDS[][2] = {{1, -1}, {1, 0}, {-1, 0}, {1, 1}, {-1, -1}, {0.4, -1}};
    int dim = pmv_dim(trial);
    pmv_sph_scene scene = plain_fluid(dim, trial->h * (dim - 1), dim == 2 ? 2.3 : 1.6);
    scene.scheme = with_value(scene.scheme, "density", 2);
    scene.tension.method = &PROBE.method;
    pmv_geometry *box = box_walls(dim, 1);
    const pmv_method *wall = pmv_find_method(
        pmv_builtin_methods, "wall", json_string_value(json_object_get(trial->variant, "walls")));
    if (wall) {
        scene.geometry = box;
        scene.wall = pmv_with_presets(wall);
    }
    /* Ghosts that stay put would not turn the particles back. Other walls push some at once. */
    double half_side = pmv_is(trial, "walls=static-ghost") ? 0.6 : 1;
    double searches = 0;
    for (size_t n = 0; n < sizeof SPEEDS / sizeof *SPEEDS; n++)
        searches = pmv_worse(searches, fly(trial, &scene, half_side, SPEEDS[n][0], SPEEDS[n][1]));
    const double *found = scene.tension.values;
    pmv_record(trial, "pairs", "count", found[MISCOUNTED]);
    pmv_record(trial, "searches", "ratio", searches);
    pmv_record(trial, "hidden-walls", "count", found[TOO_CLEAR] + found[NOT_FLAT]);
    pmv_record(trial, "flat-wall", "max", found[FLAT] > 0 ? found[FLAT_ERROR] : NAN);
    pmv_geometry_free(box);
}

static const pmv_experiment streams = {
    .name = "streams",
    .about = "Two streams of particles fly through each other without forces: head on, past one at "
             "rest, or together into a corner. They close as fast as the solver assumes.",
    .vary = PMV_VARY(PMV_EACH("walls", "absent", "none", "static-ghost", "dynamic-ghost"),
                     PMV_EACH("dim", "2", "3")),
    .ladder = {"dx", .quick = {0.1}},
    .measure = measure,
    .quantities = PMV_QUANTITIES(
        {"pairs", "count", .about = "By which the lists differ from the pairs within H."},
        {"searches", "ratio", "For each step, in the flight that has most.", .not_an_error = true,
         .chaotic = true},
        {"hidden-walls", "count",
         "That are nearer than a particle's clearance, or within H beside its one flat wall.",
         .where = "walls!=absent"},
        {"flat-wall", "max", "The error of its distance and nearest point.",
         .where = "walls!=absent"}),
    .expect =
        PMV_EXPECT({"pairs|hidden-walls|flat-wall", .value = PMV_AT_MOST(1e-12)},
                   {"searches", NULL, "lists must be renewed, but must also last over some steps",
                    .value = PMV_BETWEEN(0.05, 0.6)}),
};

static void creep(pmv_trial *trial) {
    pmv_sph_scene scene = plain_fluid(2, trial->h, 2.3);
    scene.scheme = with_value(scene.scheme, "density", 2);
    scene.tension.method = &PROBE.method;
    scene.wall = pmv_with_presets(&pmv_wall_static_ghost.method);
    pmv_geometry *box = box_walls(2, 0.8);
    for (size_t f = 0; f < box->count; f++)
        box->facets[f].velocity = -0.05 * (pmv_vec){0.8, 0.6};
    scene.geometry = box;
    fly(trial, &scene, 0.7, 0.08, 0.08);
    pmv_record(trial, "pairs", "count", scene.tension.values[MISCOUNTED]);
    pmv_geometry_free(box);
}

static const pmv_experiment creeping = {
    .name = "creeping",
    .about =
        "The walls and their ghosts creep to meet slow particles, whose lists have the thinnest "
        "skin.",
    .ladder = {"dx", .quick = {0.1}},
    .measure = creep,
    .quantities = PMV_QUANTITIES(
        {"pairs", "count", .about = "By which the lists differ from the pairs within H."}),
    .expect = PMV_EXPECT({"pairs", .value = PMV_AT_MOST(0)}),
};

/* The trace of the moment, from the pairs and from the sums that the wall is given. */
static void push_by_moments(const pmv_sph *sph, const pmv_pairs *pairs, pmv_purpose purpose,
                            pmv_sums *sums) {
    (void)purpose;
    pmv_vec traces = {0, sums->moment[0][0] + sums->moment[1][1] + sums->moment[2][2]};
    for (size_t n = 0; n < pmv_pair_count(pairs); n++) {
        pmv_pair pair = pmv_pair_at(pairs, n);
        traces[0] += sph->volume[pair.j] * pmv_dot(pair.offset, pair.gradient);
    }
    sums->push += traces;
}

static void serve_wall(pmv_trial *trial) {
    static const pmv_wall WALL = {.complete_sums = push_by_moments};
    pmv_sph_scene scene = plain_fluid(pmv_dim(trial), trial->h, 2.3);
    pmv_geometry *box = box_walls(scene.dim, 1);
    scene.geometry = box;
    scene.wall.method = &WALL.method;
    pmv_cloud cloud = box_cloud(scene.dim, 1, trial->h);
    pmv_cloud_jitter(&cloud, 0.1 * trial->h, trial->random);
    pmv_sph *sph = pmv_fluid_of(&scene, &cloud);
    pmv_survived(trial, pmv_sph_advance(sph, STEP, 0));
    double error = 0;
    for (size_t i = 0; i < sph->count; i++) {
        pmv_vec x = pmv_sph_position(sph, i);
        bool near = fmax(fabs(x[0]), fmax(fabs(x[1]), fabs(x[2]))) > 1 - scene.support;
        double trace = 0;
        for (size_t j = 0; j < sph->count && near; j++) {
            double r = pmv_norm(pmv_sph_position(sph, j) - x);
            trace -= sph->m[j] * r * pmv_smooth_at(&sph->smoothing, pmv_splat(r)).first[0];
        }
        error = pmv_worse(
            error, pmv_norm(pmv_vec_at(scene.dim, sph->acceleration, i) - (pmv_vec){trace, trace}));
    }
    pmv_record(trial, "moment", "max", error);
    trial->particles = sph->count;
    pmv_sph_free(sph);
    pmv_cloud_release(&cloud);
    pmv_geometry_free(box);
}

static const pmv_experiment wall_sums = {
    .name = "wall-sums",
    .about = "A wall that completes the sums is given the pairs and the moment of each particle "
             "within H of it, and of no other.",
    .vary = PMV_VARY(PMV_EACH("dim", "2", "3")),
    .ladder = {"dx", .quick = {0.25}},
    .measure = serve_wall,
    .quantities =
        PMV_QUANTITIES({"moment", "max", .about = "Its trace, against the sum over all pairs."}),
    .expect = PMV_EXPECT({"moment", .value = PMV_AT_MOST(1e-12)}),
};

static void close_in(pmv_trial *trial) {
    enum { COUNT = 11 };
    pmv_sph_scene scene = plain_fluid(pmv_dim(trial), trial->h, 2);
    double error = 0;
    for (int first = 0; first < COUNT; first++) {
        pmv_sph *sph = pmv_sph_create(&scene, trial->particles = COUNT);
        pmv_vec u;
        random_vector(trial, scene.dim, 1, &u);
        pmv_vec_put(scene.dim, sph->v, first, u);
        pmv_vec v = u * (pmv_vec){-0.3, -0.9, -0.6};
        pmv_vec_put(scene.dim, sph->v, (first + 5) % COUNT, v);
        pmv_speeds speeds;
        pmv_sph_move(sph, trial->h, PMV_DRIFTING, &speeds);
        error = pmv_worse(error, fabs(speeds.closing - pmv_norm(u - v)) +
                                     fabs(speeds.drift - pmv_norm(u)));
        pmv_sph_free(sph);
    }
    pmv_record(trial, "speeds", "max", error);
}

static const pmv_experiment closing = {
    .name = "closing",
    .about =
        "Lists age by the greatest speed, and by the greatest at which two particles can close. "
        "Here two among eleven move, against each other along every axis.",
    .vary = PMV_VARY(PMV_EACH("dim", "2", "3")),
    .ladder = {"dx", .quick = {0.1}},
    .measure = close_in,
    .quantities = PMV_QUANTITIES({"speeds", "max", .about = "The errors of both."}),
    .expect = PMV_EXPECT({"speeds", .value = PMV_AT_MOST(1e-12)}),
};

const pmv_study sph_neighbours = {
    .name = "sph/neighbours",
    .about = "What the solver keeps between searches stays true: its lists of neighbours, and what "
             "it knows of the walls.",
    .experiments = {&streams, &closing, &creeping, &wall_sums},
    .formula = "j \\in \\text{list}(i) \\quad \\text{whenever} \\quad |\\mathbf{x}_j - "
               "\\mathbf{x}_i| < H",
};
