#include "tests/support.h"

#include <omp.h>

/* The rates at the centre of a fine lattice, for given fields of velocity and density. */
typedef struct {
    pmv_vec acceleration;
    double density_rate;
} rates;

static void rates_at_centre(pmv_sph_scene scene,
                            void (*state)(const pmv_vec *x, pmv_vec *v, double *rho),
                            rates *found) {
    double dx = scene.lattice.spacing, reach = 2 * scene.support + dx;
    pmv_cloud cloud =
        pmv_cloud_ellipsoid(scene.dim, (double[]){reach, reach, reach}, dx, (double[3]){0});
    pmv_sph *sph = pmv_fluid_of(&scene, &cloud);
    for (size_t i = 0; i < sph->count; i++) {
        pmv_vec x = pmv_sph_position(sph, i), v = {0};
        state(&x, &v, &sph->rho[i]);
        pmv_vec_put(scene.dim, sph->v, i, v);
        sph->m[i] *= sph->rho[i];
    }
    cr_assert_null(pmv_sph_advance(sph, 1e-9, 0).cause);
    *found = (rates){.density_rate = NAN};
    for (size_t i = 0; i < sph->count; i++)
        if (pmv_norm(pmv_sph_position(sph, i)) == 0)
            *found = (rates){pmv_vec_at(scene.dim, sph->acceleration, i), sph->density_rate[i]};
    pmv_sph_free(sph);
    pmv_cloud_release(&cloud);
}

static void compressed(const pmv_vec *x, pmv_vec *v, double *rho) {
    *rho = 1.1 + 0.01 * (*x)[1];
    *v = (pmv_vec){0.3, 0.4, 0.5} * *x;
}

Test(fluid, pressure_follows_tait_and_density_the_divergence) {
    for (int dim = 2; dim <= 3; dim++) {
        rates found;
        rates_at_centre(plain_fluid(dim, 0.01, 4), compressed, &found);
        assert_near(found.acceleration[1] / (-100 * pow(1.1, 5) * 0.01), 1, 2e-3);
        assert_near(found.density_rate / (-1.1 * (dim == 2 ? 0.7 : 1.2)), 1, 2e-3);
    }
}

static void parabolic(const pmv_vec *x, pmv_vec *v, double *rho) {
    *rho = 1;
    (*v)[0] = (*x)[1] * (*x)[1];
}

Test(fluid, both_viscosities_give_their_laplacian) {
    for (int dim = 2; dim <= 3; dim++) {
        pmv_sph_scene scene = plain_fluid(dim, 0.04 / 6, 6);
        rates found;
        rates_at_centre(scene, parabolic, &found);
        assert_near(found.acceleration[0] / (2 * 0.02 * 0.02 * 10 / (2 * (dim + 2))), 1, 0.03);
        scene.nu = 0.7;
        scene.scheme = with_value(scene.scheme, "viscosity", 1);
        rates_at_centre(scene, parabolic, &found);
        assert_near(found.acceleration[0] / (2 * 0.7), 1, 2e-3);
    }
}

static void cusped(const pmv_vec *x, pmv_vec *v, double *rho) {
    (void)v;
    *rho = 1 + 0.01 * (*x)[0] + (pmv_norm(*x) == 0 ? 1e-3 : 0);
}

static void bowl(const pmv_vec *x, pmv_vec *v, double *rho) {
    (void)v;
    *rho = pow(1 + 0.1 * (*x)[0] + pmv_dot(*x, *x), 1. / 7); /* a parabola in p */
}

Test(fluid, delta_diffusion_smooths_a_spike_and_leaves_a_parabola) {
    pmv_sph_scene scene = plain_fluid(2, 0.01, 4);
    scene.scheme = with_value(scene.scheme, "density", 1);
    rates found;
    rates_at_centre(scene, bowl, &found);
    assert_near(found.density_rate, 0, 1e-10);
    rates_at_centre(scene, cusped, &found);
    /* 2 delta h c0 times the spike times the integral of -W'/r, which is 14/H^2 */
    assert_near(found.density_rate / (-2 * 0.1 * 0.02 * 10 * 1e-3 * 14 / 0.0016), 0.8, 0.2);
}

static pmv_sph *stirred_ball(int threads, double dt, pmv_fault *fault) {
    omp_set_num_threads(threads);
    gsl_rng_set(seeded(), 5);
    pmv_sph_scene scene = plain_fluid(2, 0.06, 3);
    scene.scheme = with_value(scene.scheme, "density", 1);
    pmv_cloud cloud = pmv_cloud_ball(2, 1, 0.06);
    pmv_sph *sph = pmv_fluid_of(&scene, &cloud);
    for (size_t i = 0; i < sph->count; i++)
        pmv_vec_put(2, sph->v, i, random_vec(2, 1));
    *fault = pmv_sph_advance(sph, dt * pmv_sph_step_limit(sph), 60);
    pmv_cloud_release(&cloud);
    return sph;
}

Test(fluid, threads_do_not_change_a_bit) {
    pmv_fault fault;
    pmv_sph *one = stirred_ball(1, 1, &fault), *three = stirred_ball(3, 1, &fault);
    cr_assert_null(fault.cause);
    cr_assert_arr_eq(one->x[0], three->x[0], one->count * sizeof(double));
    cr_assert_arr_eq(one->rho, three->rho, one->count * sizeof(double));
    pmv_sph_free(one);
    pmv_sph_free(three);
}

Test(fluid, too_long_a_step_is_named) {
    pmv_fault fault;
    pmv_sph_free(stirred_ball(1, 12, &fault));
    cr_assert_not_null(fault.cause);
    assert_has(fault.cause, "too long");
    cr_assert_gt(fault.step, 0);
}

Test(fluid, steps_taken_one_by_one_do_not_change_a_bit) {
    pmv_sph_scene scene = plain_fluid(2, 0.1, 3);
    pmv_geometry *box = box_walls(2, 1);
    scene.geometry = box;
    scene.wall = pmv_with_presets(&pmv_wall_static_ghost.method);
    scene.scheme = with_value(scene.scheme, "passes", 1);
    pmv_cloud cloud = box_cloud(2, 1, 0.1);
    pmv_sph *joined = pmv_fluid_of(&scene, &cloud), *apart = pmv_fluid_of(&scene, &cloud);
    for (size_t i = 0; i < cloud.count; i++)
        joined->v[0][i] = apart->v[0][i] = uniform(-1, 1);
    double dt = pmv_sph_step_limit(joined);
    cr_assert_null(pmv_sph_advance(joined, dt, 40).cause);
    for (int step = 0; step < 40; step++)
        pmv_sph_advance(apart, dt, 1);
    cr_assert_gt(joined->searches, 2);
    cr_assert_eq(joined->time, apart->time);
    cr_assert_arr_eq(joined->x[0], apart->x[0], cloud.count * sizeof(double));
    cr_assert_arr_eq(joined->p, apart->p, cloud.count * sizeof(double));
    pmv_sph_free(joined);
    pmv_sph_free(apart);
    pmv_cloud_release(&cloud);
    pmv_geometry_free(box);
}
