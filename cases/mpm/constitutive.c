#include "cases/mpm/solid_measures.h"
#include "core/math/svd.h"

#include <gsl/gsl_randist.h>

enum { PACKETS = 128 / PMV_LANES };
enum { PLAIN, REPEATED, ROTATION, FLAT, INVERTED, COLLAPSED, MIRRORED };
#define REGULAR "plain", "repeated", "rotation", "flat", "inverted"
#define STATES REGULAR, "collapsed", "mirrored"

/* U diag(s) V^T, with the stretches of the variant's state. For two in eight, U and V are the
 * identity, so that zeros and ties are exact. */
static pmv_matrix deformation(pmv_trial *trial, size_t number) {
    int dim = pmv_dim(trial), state = pmv_which(trial, "state", PMV_NAMES(STATES));
    pmv_matrix S = PMV_IDENTITY;
    for (int d = 0; d < dim && state != ROTATION; d++)
        S.at[d][d] = gsl_ran_flat(trial->random, 0.7, 1.6);
    int odd = (int)gsl_rng_uniform_int(trial->random, dim), next = (odd + 1) % dim;
    double s = S.at[odd][odd], other = S.at[next][next];
    /* R has no derivative where two stretches add up to zero; if inverted, they add up to 1/2 or
     * more. */
    const double changed[] = {
        [PLAIN] = s,         [REPEATED] = other, [ROTATION] = 1,     [FLAT] = 0,
        [INVERTED] = -s / 8, [COLLAPSED] = 0,    [MIRRORED] = -other};
    S.at[odd][odd] = changed[state];
    for (int d = 0; d < dim && state == COLLAPSED; d++)
        S.at[d][d] *= d == next && number % 2;
    return number % 8 < 2 ? S
                          : pmv_matrix_product(pmv_matrix_product(random_rotation(trial, dim), S),
                                               random_rotation(trial, dim));
}

static void deform_packet(pmv_trial *trial, double scale, pmv_tensors *F) {
    for (int l = 0; l < PMV_LANES; l++)
        put_in_lane(
            pmv_matrix_sum((pmv_matrix){0}, scale, deformation(trial, trial->particles + l)), l, F);
    trial->particles += PMV_LANES;
}

static double off_rotation(int dim, pmv_matrix Q) {
    return pmv_worse(
        fabs(pmv_matrix_determinant(dim, Q) - 1),
        pmv_matrix_distance(dim, pmv_matrix_product(Q, pmv_matrix_transpose(Q)), PMV_IDENTITY));
}

/* R is not unique where two values add up to zero, but it always makes tr(R^T F) their sum. */
static void decompose(pmv_trial *trial) {
    int dim = pmv_dim(trial);
    double scale = trial->h, product = 0, rotations = 0, values = 0, polar = 0;
    for (int packet = 0; packet < PACKETS; packet++) {
        pmv_tensors F, R, again;
        pmv_svd svd;
        deform_packet(trial, scale, &F);
        pmv_decompose(dim, &F, &svd);
        pmv_polar_rotation(dim, &F, &R);
        pmv_recompose(dim, &svd.U, svd.sigma, &svd.V, &again);
        for (int l = 0; l < PMV_LANES; l++) {
            pmv_matrix given = matrix_in_lane(dim, &F, l), found = matrix_in_lane(dim, &R, l);
            double exact[3], excess = pmv_contract(dim, &R, &F)[l];
            pmv_matrix nearest = pmv_stretches(dim, given, exact);
            for (int d = 0; d < dim; d++) {
                values = pmv_worse(values, fabs(svd.sigma[d][l] - exact[d]) / scale);
                excess -= exact[d];
            }
            product = pmv_worse(
                product, pmv_matrix_distance(dim, matrix_in_lane(dim, &again, l), given) / scale);
            rotations = pmv_worse(rotations, off_rotation(dim, matrix_in_lane(dim, &svd.U, l)) +
                                                 off_rotation(dim, matrix_in_lane(dim, &svd.V, l)) +
                                                 off_rotation(dim, found));
            bool unique = exact[dim - 1] + exact[dim - 2] > 0.1 * scale;
            polar = pmv_worse(polar, fabs(excess) / scale +
                                         (unique ? pmv_matrix_distance(dim, found, nearest) : 0));
        }
    }
    pmv_record(trial, "product", "max", product);
    pmv_record(trial, "rotations", "max", rotations);
    pmv_record(trial, "values", "max", values);
    pmv_record(trial, "R", "max", polar);
}

static const pmv_experiment svd = {
    .name = "svd",
    .about =
        "Random matrices of very different sizes. A flat one has one zero singular value and a "
        "collapsed one has one or none that is not; a mirrored one has two that add up to zero.",
    .vary = PMV_VARY(PMV_EACH("state", STATES), DIMENSIONS),
    .ladder = {"size", .quick = {1e9, 1, 1e-9}},
    .measure = decompose,
    .quantities = PMV_QUANTITIES(
        {"product", "max", .about = "U S V^T against the matrix."},
        {"rotations", "max",
         .about = "How far U, V and R are from being orthogonal, with determinant one."},
        {"values", "max",
         .about = "Against GSL's, falling in size and with only the last negative."},
        {"R", "max", .about = "The polar rotation against GSL's."}),
    .expect = PMV_EXPECT({"product|rotations|values|R", EXACTLY(1e-12)}),
};

typedef struct {
    int dim;
    const pmv_material *material;
    pmv_moduli moduli;
} specimen;

static const double YOUNG = 1.3, POISSON = 0.3;

static void prepare(const pmv_trial *trial, specimen *s) {
    pmv_substance substance = {pmv_pick(trial, "material"), YOUNG, POISSON};
    s->dim = pmv_dim(trial);
    s->material = pmv_material_of(&substance);
    pmv_moduli_of(s->dim, &substance, NULL, &s->moduli);
}

static void respond(const specimen *s, const pmv_tensors *F, pmv_lanes *energy, pmv_tensors *P) {
    s->material->energy(s->dim, &s->moduli, F, energy);
    s->material->stress(s->dim, &s->moduli, F, P);
}

static void keep_worst(double *worst, const pmv_lanes *error) {
    for (int l = 0; l < PMV_LANES; l++)
        *worst = pmv_worse(*worst, fabs((*error)[l]));
}

static void keep_furthest(double *worst, int dim, const pmv_tensors *a, const pmv_tensors *b) {
    for (int l = 0; l < PMV_LANES; l++)
        *worst = pmv_worse(
            *worst, pmv_matrix_distance(dim, matrix_in_lane(dim, a, l), matrix_in_lane(dim, b, l)));
}

static void differentiate(pmv_trial *trial) {
    specimen s;
    prepare(trial, &s);
    double stress = 0, hessian = 0;
    for (int packet = 0; packet < PACKETS; packet++) {
        pmv_tensors F, dF, moved, P[3], dP;
        pmv_lanes energy[3], half = pmv_splat(0.5 / trial->h);
        deform_packet(trial, 1, &F);
        for (int l = 0; l < PMV_LANES; l++)
            put_in_lane(random_matrix(trial, s.dim, 0.5), l, &dF);
        for (int side = 0; side < 3; side++) {
            pmv_combine(s.dim, pmv_splat(1), &F, pmv_splat((side - 1) * trial->h), &dF, &moved);
            respond(&s, &moved, &energy[side], &P[side]);
        }
        s.material->stress_change(s.dim, &s.moduli, &F, &dF, &dP);
        keep_worst(&stress,
                   (pmv_lanes[]){(energy[2] - energy[0]) * half - pmv_contract(s.dim, &P[1], &dF)});
        pmv_combine(s.dim, half, &P[2], -half, &P[0], &moved);
        keep_furthest(&hessian, s.dim, &moved, &dP);
    }
    pmv_record(trial, "stress", "max", stress);
    pmv_record(trial, "hessian", "max", hessian);
}

static bool can_bear(const pmv_trial *variant) {
    return ((const pmv_material *)pmv_find_method(
                variant->methods, "material",
                json_string_value(json_object_get(variant->variant, "material"))))
               ->invertible ||
           !pmv_is(variant, "state=flat|inverted");
}

#define EVERY_MATERIAL                                                                             \
    .vary = PMV_VARY(PMV_EVERY("material"), PMV_EACH("state", REGULAR), DIMENSIONS),               \
    .admits = can_bear

static const pmv_experiment derivatives = {
    .name = "derivatives",
    .chaotic = "", /* a finite difference magnifies round-off */
    .about = "Central differences along random directions, with E = 1.3 and nu = 0.3. Only "
             "invertible materials are flattened and inverted.",
    EVERY_MATERIAL,
    .ladder = {"step", .quick = {1e-3, 2e-4, 5e-5, 2e-5}},
    .measure = differentiate,
    .quantities = PMV_QUANTITIES(
        {"stress", "max", "P : dF against the energy's difference.", .round_off = 3e-10},
        {"hessian", "max", "The Hessian's action against the stress's difference.",
         .round_off = 3e-10}),
    .expect = PMV_EXPECT({"stress|hessian", NULL, "a central difference errs by its step squared",
                          .value = PMV_AT_MOST(25), .power = 2, .every_level = true}),
};

/* The energy of Q F Z is that of F, and its stress is Q P Z. */
static void turn(pmv_trial *trial, const specimen *s, const pmv_tensors *F, bool observer,
                 double *worst) {
    pmv_tensors Q, turned, P, turned_P;
    pmv_lanes energy, turned_energy;
    for (int l = 0; l < PMV_LANES; l++)
        put_in_lane(random_rotation(trial, s->dim), l, &Q);
    pmv_multiply(s->dim, observer ? &Q : F, observer ? F : &Q, &turned);
    respond(s, F, &energy, &P);
    respond(s, &turned, &turned_energy, &turned_P);
    pmv_multiply(s->dim, observer ? &Q : &P, observer ? &P : &Q, &P);
    keep_furthest(worst, s->dim, &P, &turned_P);
    keep_worst(worst, (pmv_lanes[]){energy - turned_energy});
}

static void turn_both_ways(pmv_trial *trial) {
    specimen s;
    prepare(trial, &s);
    double objectivity = 0, isotropy = 0;
    for (int packet = 0; packet < PACKETS; packet++) {
        pmv_tensors F;
        deform_packet(trial, trial->h, &F);
        turn(trial, &s, &F, true, &objectivity);
        turn(trial, &s, &F, false, &isotropy);
    }
    pmv_record(trial, "objectivity", "max", objectivity);
    pmv_record(trial, "isotropy", "max", isotropy);
}

static const pmv_experiment symmetry = {
    .name = "symmetry",
    .about = "Energy and stress follow a rotation after the deformation, and one before it.",
    EVERY_MATERIAL,
    .ladder = {"size", .quick = {1, 0.5}},
    .measure = turn_both_ways,
    .quantities = PMV_QUANTITIES({"objectivity", "max", .about = "Of Q F against F."},
                                 {"isotropy", "max", .about = "Of F Q against F."}),
    .expect = PMV_EXPECT({"objectivity|isotropy", EXACTLY(1e-12)}),
};

/* Edges a and b at rest span the area a x b, and F a and F b span the area now. */
static double traction_error(pmv_trial *trial, int dim, pmv_matrix F, pmv_matrix cauchy,
                             pmv_matrix piola) {
    pmv_vec edge[2] = {{0}, {0, 0, 1}};
    double moved[2][3], now[3], at_rest[3];
    for (int n = 0; n < 2; n++) {
        if (n < dim - 1)
            random_vector(trial, dim, 1, &edge[n]);
        pmv_matrix_apply(F, PMV_COORDINATES(edge[n]), moved[n]);
    }
    pmv_matrix_apply(cauchy, PMV_COORDINATES(pmv_cross(pmv_vec_of(moved[0]), pmv_vec_of(moved[1]))),
                     now);
    pmv_matrix_apply(piola, PMV_COORDINATES(pmv_cross(edge[0], edge[1])), at_rest);
    return pmv_norm(pmv_vec_of(now) - pmv_vec_of(at_rest));
}

static void evaluate(pmv_trial *trial) {
    enum { COUNT = PACKETS * PMV_LANES };
    pmv_mpm_scene scene = plain_scene(trial, 1, 1);
    scene.bodies->substance.young = YOUNG;
    int dim = scene.dim;
    pmv_elasticity law = pmv_elasticity_of(
        dim, pmv_is(trial, "material=neo-hookean") ? PMV_NEO_HOOKEAN : PMV_FIXED_COROTATED, YOUNG,
        POISSON);
    pmv_mpm *mpm = pmv_mpm_create(&scene, trial->particles = COUNT);
    for (size_t p = 0; p < COUNT; p++) {
        mpm->volume[p] = 1. / COUNT;
        pmv_put_matrix(dim, mpm->F, p,
                       pmv_matrix_sum((pmv_matrix){0}, trial->h, deformation(trial, p)));
    }
    pmv_matrix cauchy[COUNT], piola[COUNT];
    double energy = pmv_mpm_strain(mpm, (double(*)[3][3])cauchy, (double(*)[3][3])piola),
           worst[3] = {0};
    for (size_t p = 0; p < COUNT; p++) {
        pmv_matrix F = pmv_matrix_at(dim, mpm->F, p);
        pmv_response exact = pmv_respond(&law, F);
        energy -= exact.energy / COUNT;
        worst[0] = pmv_worse(worst[0], pmv_matrix_distance(dim, piola[p], exact.piola));
        worst[1] = pmv_worse(worst[1], pmv_matrix_distance(dim, cauchy[p], exact.cauchy) /
                                           (1 + pmv_matrix_norm(dim, exact.cauchy)));
        worst[2] = pmv_worse(worst[2], traction_error(trial, dim, F, cauchy[p], piola[p]));
    }
    pmv_record(trial, "energy", "mean", fabs(energy));
    for (int n = 0; n < 3; n++)
        pmv_record(trial, PMV_NAMES("piola", "cauchy", "traction")[n], "max", worst[n]);
    pmv_mpm_free(mpm);
}

static const pmv_experiment values = {
    .name = "values",
    .about = "Energy and stresses against the laws in principal stretches, which GSL finds. A flat "
             "particle has no Cauchy stress.",
    .vary = PMV_VARY(PMV_EACH("material", "neo-hookean", "fixed-corotated", "snow"),
                     PMV_EACH("state", "plain", "repeated", "rotation", "inverted"), DIMENSIONS),
    .admits = can_bear,
    .ladder = {"size", .quick = {1, 0.5}},
    .measure = evaluate,
    .quantities =
        PMV_QUANTITIES({"energy", "mean", .about = "The strain energy."},
                       {"piola", "max", .about = "Piola's first stress, P."},
                       {"cauchy", "max", .about = "Cauchy's stress, P F^T / J."},
                       {"traction", "max",
                        .about = "The force on an area, by Cauchy's stress as the area is now and "
                                 "by Piola's as it was. Areas change by J F^-T."}),
    .expect = PMV_EXPECT({"energy|piola|cauchy|traction", EXACTLY(1e-12)}),
};

static void strain_packet(pmv_trial *trial, double *worst) {
    specimen s;
    prepare(trial, &s);
    pmv_elasticity law = pmv_elasticity_of(s.dim, PMV_NEO_HOOKEAN, YOUNG, POISSON);
    pmv_tensors strain, F, P, linear;
    pmv_set_identity(s.dim, &F);
    for (int l = 0; l < PMV_LANES; l++) {
        pmv_matrix e = random_matrix(trial, s.dim, 1),
                   twice = pmv_matrix_sum(e, 1, pmv_matrix_transpose(e));
        put_in_lane(e, l, &strain);
        put_in_lane(pmv_matrix_sum(pmv_matrix_sum((pmv_matrix){0}, law.mu, twice),
                                   law.lambda * (e.at[0][0] + e.at[1][1] + e.at[2][2]),
                                   PMV_IDENTITY),
                    l, &linear);
    }
    pmv_combine(s.dim, pmv_splat(1), &F, pmv_splat(trial->h), &strain, &F);
    s.material->stress(s.dim, &s.moduli, &F, &P);
    pmv_scale_and_shift(s.dim, &P, pmv_splat(1 / trial->h), 0, &P);
    keep_furthest(worst, s.dim, &P, &linear);
}

static void strain_slightly(pmv_trial *trial) {
    double worst = 0;
    for (int packet = 0; packet < 8 / PMV_LANES; packet++)
        strain_packet(trial, &worst);
    pmv_record(trial, "stress", "max", worst);
}

static const pmv_experiment hooke = {
    .name = "hooke",
    .about = "At a small strain every material is Hooke's, with the E and nu that it was given.",
    .vary = PMV_VARY(PMV_EVERY("material"), DIMENSIONS),
    .ladder = {"strain", .quick = {1e-4, 1e-5, 1e-6}},
    .measure = strain_slightly,
    .quantities = PMV_QUANTITIES(
        {"stress", "max", "Against Hooke's law, over the strain.", .round_off = 1e-8}),
    .expect = PMV_EXPECT({"stress", "material=neo-hookean|fixed-corotated|snow",
                          "the next term is the strain squared", OF_ORDER(1, 10)},
                         {"stress", NULL, PMV_MINIMUM_IS(1e-3)}),
};

/* F = diag(1, gap - 1, 2), or its first part. A spin W of the first plane turns R by 2 W / gap. */
static double spin_stiffness(const specimen *s, double gap) {
    pmv_tensors F, dF, dP;
    for (int l = 0; l < PMV_LANES; l++) {
        put_in_lane((pmv_matrix){{{1, 0, 0}, {0, gap - 1, 0}, {0, 0, 2}}}, l, &F);
        put_in_lane((pmv_matrix){{{0, 1, 0}, {-1, 0, 0}}}, l, &dF);
    }
    s->material->stress_change(s->dim, &s->moduli, &F, &dF, &dP);
    return dP.at[0][1][0];
}

static void nearly_mirror(pmv_trial *trial) {
    specimen s;
    prepare(trial, &s);
    double gap = trial->h, depth = s.dim - 1,
           exact = 2 * s.moduli.mu[0] * (1 - 2 / gap) +
                   s.moduli.lambda[0] * ((gap - 1) * depth - 1) * depth;
    pmv_record(trial, "hessian", "max", fabs(spin_stiffness(&s, gap) / exact - 1));
    pmv_record(trial, "infinite", "count", !isfinite(spin_stiffness(&s, 0)));
}

static const pmv_experiment mirroring = {
    .name = "mirroring",
    .about = "Two stretches add up to nearly nothing, where the rotation turns fastest.",
    .vary = PMV_VARY(PMV_EACH("material", "fixed-corotated"), DIMENSIONS),
    .ladder = {"gap", .quick = {1. / 4, 1. / 1024, 1. / 16777216}},
    .measure = nearly_mirror,
    .quantities = PMV_QUANTITIES(
        {"hessian", "max", "Its action on a spin, against the closed form.", .round_off = 1e-8},
        {"infinite", "count", .about = "One unless it stays finite where they add up to nothing."}),
    .expect = PMV_EXPECT({"hessian", NULL, "round-off, over the gap", EXACTLY(1e-8)},
                         {"infinite", EXACTLY(0)}),
};

const pmv_study mpm_constitutive = {
    .name = "mpm/constitutive",
    .about = "The polar SVD, and each material's energy, stress and Hessian, also where F is "
             "inverted or degenerate.",
    .citation = PMV_COURSE,
    .experiments = {&svd, &values, &hooke, &derivatives, &symmetry, &mirroring},
    .formula =
        "\\Psi_\\text{neo-Hookean} = \\frac{\\mu}{2} (\\operatorname{tr} F^T F - d) - \\mu \\ln J "
        "+ \\frac{\\lambda}{2} \\ln^2 J\n"
        "\\Psi_\\text{fixed corotated} = \\mu \\|F - R\\|^2 + \\frac{\\lambda}{2} (J - 1)^2\n"
        "P = \\frac{\\partial \\Psi}{\\partial F}, \\quad F = U \\Sigma V^T, \\quad R = U V^T",
};
