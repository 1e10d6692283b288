#include "cases/mpm/solid_rig.h"

#include "harness/presets.h"

#include <gsl/gsl_randist.h>

void move_affinely(const void *gradient, const pmv_vec *x, double time, pmv_touch *touch) {
    (void)time;
    double v[3];
    pmv_matrix_apply(*(const pmv_matrix *)gradient, PMV_COORDINATES(*x), v);
    *touch = (pmv_touch){.velocity = pmv_vec_of(v)};
}

pmv_matrix random_matrix(pmv_trial *trial, int dim, double reach) {
    pmv_matrix a = {0};
    for (int n = 0; n < dim * dim; n++)
        a.at[n / dim][n % dim] = gsl_ran_flat(trial->random, -reach, reach);
    return a;
}

pmv_matrix random_rotation(pmv_trial *trial, int dim) {
    pmv_matrix rotation = PMV_IDENTITY;
    for (int axis = 0; axis < (dim == 2 ? 1 : 3); axis++) {
        double angle = gsl_ran_flat(trial->random, -M_PI, M_PI);
        int next = (axis + 1) % 3;
        pmv_matrix turn = PMV_IDENTITY;
        turn.at[axis][axis] = turn.at[next][next] = cos(angle);
        turn.at[next][axis] = sin(angle);
        turn.at[axis][next] = -sin(angle);
        rotation = pmv_matrix_product(turn, rotation);
    }
    return rotation;
}

pmv_matrix matrix_in_lane(int dim, const pmv_tensors *packet, int l) {
    pmv_matrix a = PMV_IDENTITY;
    for (int n = 0; n < dim * dim; n++)
        a.at[n / dim][n % dim] = packet->at[n / dim][n % dim][l];
    return a;
}

void put_in_lane(pmv_matrix a, int l, pmv_tensors *packet) {
    for (int n = 0; n < 9; n++)
        packet->at[n / 3][n % 3][l] = a.at[n / 3][n % 3];
}

/* The variant's choice, or else that of "kind=name" in `otherwise`. */
static pmv_choice pick_or(const pmv_trial *trial, const char *kind, const char *otherwise) {
    json_auto_t *settings = json_copy(trial->settings);
    pmv_add_presets(settings, otherwise);
    return pmv_chosen(trial->methods, settings, kind);
}

pmv_mpm_scene plain_scene(const pmv_trial *trial, double h, double half_side) {
    return (pmv_mpm_scene){
        .dim = pmv_dim(trial),
        .h = h,
        .box = pmv_box_about_origin(pmv_dim(trial), half_side),
        .spline = (const pmv_spline *)pick_or(trial, "spline", "spline=quadratic").method,
        .transfer = pick_or(trial, "transfer", "transfer=apic"),
        .update = (const pmv_update *)pick_or(trial, "update", "update=euler").method,
        .bodies = {{.substance = {pick_or(trial, "material", "material=neo-hookean"), 1, 0.3}}},
        .integrator = pick_or(trial, "integrator", NULL),
        .volume = (const pmv_volume *)pick_or(trial, "volume", NULL).method,
    };
}
