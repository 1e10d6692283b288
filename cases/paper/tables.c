#include "cases/paper/paper.h"
#include "reports/document.h"

static const char *const BOTH_MODES[] = {MODES};

/* Adds the methods of a kind that the experiment has from plug-ins. */
static void add_others(GPtrArray *names, const json_t *document, const char *experiment,
                       const char *kind) {
    size_t n;
    json_t *result;
    json_array_foreach (json_object_get(document, "results"), n, result) {
        const char *name = pmv_text_at(json_object_get(result, "variant"), kind);
        if (g_str_equal(pmv_text_at(result, "experiment"), experiment) &&
            !pmv_find_method(pmv_builtin_methods, kind, name) && *name &&
            !g_ptr_array_find_with_equal_func(names, name, g_str_equal, NULL))
            g_ptr_array_add(names, (void *)name);
    }
}

static void put_time(json_t *row, const json_t *document, const char *experiment, size_t level,
                     const char *variant) {
    timings times;
    paper_timings(document, experiment, level, &times, "%s", variant);
    double left = paper_figure(document, experiment, "frames-left", level, "%s", variant);
    if (left > 0)
        json_array_append_new(row, json_sprintf("blew up, %.0f frames left", left));
    else
        pmv_put_estimate(row, pmv_median(times.count, times.seconds));
}

static void add_times(json_t *rows, const json_t *document, const paper_tank *tank,
                      const char *mode, const GPtrArray *walls) {
    for (int c = 0; c <= COUNTS; c++) {
        json_t *row = pmv_add_row(rows);
        pmv_put_text(row, mode);
        if (c < COUNTS)
            pmv_put_number(row, tank->particles[c]);
        else
            pmv_put_text(row, "growth");
        pmv_put_number(row, paper_figure(document, tank->name, "frames", c, "mode=%s", mode));
        for (size_t w = 0; w < walls->len; w++) {
            g_autofree char *variant =
                g_strdup_printf("mode=%s wall=%s", mode, (const char *)walls->pdata[w]);
            timings exponents;
            if (c < COUNTS) {
                put_time(row, document, tank->name, c, variant);
                continue;
            }
            growth_exponents(document, tank, mode, (const char *)walls->pdata[w], &exponents);
            pmv_put_estimate(row, pmv_median(exponents.count, exponents.seconds));
        }
    }
}

static void add_details(json_t *rows, const json_t *document, const paper_tank *tank,
                        const char *mode, const GPtrArray *walls) {
    for (size_t n = 0; n < (size_t)COUNTS * walls->len; n++) {
        size_t c = n / walls->len;
        const char *wall = walls->pdata[n % walls->len];
        g_autofree char *variant = g_strdup_printf("mode=%s wall=%s", mode, wall);
        timings times;
        paper_timings(document, tank->name, c, &times, "%s", variant);
        pmv_estimate time = pmv_median(times.count, times.seconds);
        double steps = paper_figure(document, tank->name, "steps", c, "%s", variant);
        json_t *row = pmv_add_row(rows);
        pmv_put_text(row, mode);
        pmv_put_number(row, tank->particles[c]);
        pmv_put_text(row, wall);
        const double numbers[] = {time.value, time.low, time.high, steps, 1e3 * time.value / steps};
        for (size_t k = 0; k < G_N_ELEMENTS(numbers); k++)
            pmv_put_number(row, numbers[k]);
        for (const char *const *quantity = PMV_NAMES("pairs", "density-error", "gap", "leaked");
             *quantity; quantity++)
            pmv_put_number(row, paper_figure(document, tank->name, *quantity, c, "%s", variant));
    }
}

static void add_wall_tables(json_t *document, int number) {
    const paper_tank *tank = &paper_tanks[number - 1];
    g_autofree char *name = g_strdup_printf("table-%d", number),
                    *detail_name = g_strconcat(name, "-cells", NULL);
    g_autofree char *title =
        g_strdup_printf("Table %d: seconds for the dam break at a %s wall", number, tank->name);
    g_autofree char *detail_title =
        g_strdup_printf("Table %d, cell by cell: cost and accuracy", number);
    g_autoptr(GPtrArray) walls = g_ptr_array_new(),
                         columns = g_ptr_array_new_null_terminated(1, NULL, TRUE);
    for (const char *const *wall = PMV_NAMES(PAPER_WALLS, "integral"); *wall; wall++)
        g_ptr_array_add(walls, (void *)*wall);
    add_others(walls, document, tank->name, "wall");
    for (const char *const *heading = PMV_NAMES("mode", "particles", "frames"); *heading; heading++)
        g_ptr_array_add(columns, (void *)*heading);
    g_ptr_array_extend(columns, walls, NULL, NULL);
    json_t *times =
        pmv_add_table(document, name, title,
                      "Medians of interleaved repeats, with 95% bootstrap intervals. Growth is the "
                      "exponent of the time of a frame in the number of particles. The paper's own "
                      "cells are not in the text that we have.",
                      (const char *const *)columns->pdata);
    json_t *details = pmv_add_table(
        document, detail_name, detail_title,
        "Density error and gap are those of the particles next to the wall, over the run; the "
        "right gap is 0.5 dx. A run that blew up has no time, and the rest up to then.",
        PMV_NAMES("mode", "particles", "wall", "s", "low", "high", "steps", "ms/step", "pairs",
                  "density error %", "gap/dx", "leaked"));
    for (size_t m = 0; m < G_N_ELEMENTS(BOTH_MODES); m++) {
        add_times(times, document, tank, BOTH_MODES[m], walls);
        add_details(details, document, tank, BOTH_MODES[m], walls);
    }
}

typedef struct {
    const char *name, *variant;
    double published; /* seconds */
} drop;

static const drop DROPS[] = {
    {"cosine", "tension=cosine", 4.5},
    {"csf", "tension=csf", 4.2},
    {"surface-particle, rotating", "search=rotating", 3.5},
    {"surface-particle", "reading=divergence search=exact", 3.5},
    {"surface-particle, literal", "reading=literal", 3.5},
    {"fit", "stencil=narrow", NAN},
};

static void add_droplet(json_t *rows, const json_t *document, const char *mode, const drop *d) {
    g_autofree char *variant = g_strdup_printf("mode=%s %s", mode, d->variant);
    timings own, first;
    paper_timings(document, "droplet", 0, &own, "%s", variant);
    paper_timings(document, "droplet", 0, &first, "mode=%s %s", mode, DROPS[0].variant);
    json_t *row = pmv_add_row(rows);
    pmv_put_text(row, mode);
    pmv_put_text(row, d->name);
    put_time(row, document, "droplet", 0, variant);
    pmv_put_number(row, pmv_median(own.count, own.seconds).value /
                            pmv_median(first.count, first.seconds).value);
    pmv_put_number(row, d->published / DROPS[0].published);
    for (const char *const *quantity = PMV_NAMES("steps", "out-of-round", "squareness"); *quantity;
         quantity++)
        pmv_put_number(row, paper_figure(document, "droplet", *quantity, 0, "%s", variant));
}

static void add_droplet_table(json_t *document) {
    json_t *rows =
        pmv_add_table(document, "droplet", "The square droplet: 1024 particles, 200 frames",
                      "The ratio is to the time of cosine; the paper's is from its 4.5, 4.2 and "
                      "3.5 s. The rotating search is the paper's. Square is what is left of the "
                      "first frame's fourth harmonic.",
                      PMV_NAMES("mode", "tension", "s", "ratio", "paper's ratio", "steps",
                                "out of round %", "square %"));
    g_autoptr(GPtrArray) others = g_ptr_array_new();
    add_others(others, document, "droplet", "tension");
    for (size_t m = 0; m < G_N_ELEMENTS(BOTH_MODES); m++) {
        for (size_t d = 0; d < G_N_ELEMENTS(DROPS); d++)
            add_droplet(rows, document, BOTH_MODES[m], &DROPS[d]);
        for (unsigned n = 0; n < others->len; n++) {
            g_autofree char *variant = g_strconcat("tension=", others->pdata[n], NULL);
            add_droplet(rows, document, BOTH_MODES[m], &(drop){others->pdata[n], variant, NAN});
        }
    }
}

void add_paper_tables(json_t *document) {
    add_claims_table(document);
    for (int number = 1; number <= TANKS; number++)
        add_wall_tables(document, number);
    add_droplet_table(document);
}
