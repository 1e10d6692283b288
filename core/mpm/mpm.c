/* The storage of a solid. */
#include "core/mpm/mpm.h"

#include "core/memory.h"
#include "core/mpm/stencil.h"
#include "core/mpm/sweep.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_FIELDS = 35 };

static size_t list_fields(pmv_mpm *mpm, bool with_motion, double **fields[MAX_FIELDS]) {
    size_t count = 0;
    bool yields = false;
    for (size_t b = 0; b < mpm->body_count; b++)
        yields |= pmv_yields(&mpm->scene.bodies[b].substance);
    for (int i = 0; i < mpm->scene.dim; i++) {
        fields[count++] = &mpm->x[i];
        if (with_motion)
            fields[count++] = &mpm->v[i];
        for (int j = 0; j < mpm->scene.dim; j++) {
            if (with_motion)
                fields[count++] = &mpm->C[i][j];
            fields[count++] = &mpm->F[i][j];
            if (yields)
                fields[count++] = &mpm->plastic[i][j];
        }
    }
    fields[count++] = &mpm->m;
    fields[count++] = &mpm->volume;
    return count;
}

pmv_mpm *pmv_mpm_create(const pmv_mpm_scene *scene, size_t count) {
    pmv_mpm *mpm = pmv_allocate(1, sizeof *mpm);
    mpm->scene = *scene;
    mpm->count = count;
    for (size_t end = 0; end < count && mpm->body_count < PMV_MAX_BODIES; mpm->body_count++) {
        pmv_body *body = &mpm->scene.bodies[mpm->body_count];
        end = body->end = body->end ? body->end : count;
    }
    double **fields[MAX_FIELDS];
    pmv_allocate_fields(fields, list_fields(mpm, true, fields), 0, count);
    mpm->id = pmv_allocate(count, sizeof *mpm->id);
    for (size_t p = 0; p < count; p++) {
        mpm->id[p] = (uint32_t)p;
        for (int d = 0; d < scene->dim; d++) {
            mpm->F[d][d][p] = 1;
            if (mpm->plastic[d][d])
                mpm->plastic[d][d][p] = 1;
        }
    }
    size_t vertices = scene->mesh.vertices;
    pmv_vec *x = pmv_allocate(4 * vertices, sizeof *x);
    mpm->vertices = (pmv_vertices){x, x + vertices, x + 2 * vertices, x + 3 * vertices};
    mpm->load = vertices || scene->push ? pmv_allocate(count, sizeof *mpm->load) : NULL;
    mpm->grid = pmv_grid_create(scene->dim, &scene->box, scene->h);
    if (mpm->grid.node_count < 2 * count)
        pmv_in_huge_pages(mpm->grid.filling.momentum, 4 * mpm->grid.node_count * sizeof(pmv_vec));
    memcpy(mpm->grid.ends, scene->ends, sizeof scene->ends);
    mpm->strips = pmv_allocate(mpm->grid.block_count, sizeof *mpm->strips);
    return mpm;
}

void pmv_mpm_free(pmv_mpm *mpm) {
    free(mpm->x[0]);
    free(mpm->id);
    free(mpm->load);
    free(mpm->vertices.x);
    free(mpm->strips);
    pmv_bins_release(&mpm->by_block);
    pmv_grid_release(&mpm->grid);
    free(mpm);
}

size_t pmv_mpm_body_of(const pmv_mpm *mpm, size_t id) {
    size_t body = 0;
    while (id >= mpm->scene.bodies[body].end)
        body++;
    return body;
}

static void wrap(pmv_mpm *mpm) {
    const pmv_box *box = &mpm->scene.box;
    for (int d = 0; d < mpm->scene.dim; d++)
        for (size_t p = 0; p < mpm->count && mpm->scene.ends[d][0] == PMV_PERIODIC; p++)
            mpm->x[d][p] = pmv_wrapped(box, pmv_vec_at(mpm->scene.dim, mpm->x, p))[d];
}

static bool holds_particles(const pmv_mpm *mpm, size_t first_block, size_t blocks) {
    const uint32_t *start = mpm->by_block.start;
    return start[first_block * mpm->body_count] < start[(first_block + blocks) * mpm->body_count];
}

static void list_occupied_blocks(pmv_mpm *mpm) {
    size_t count = 0, length = pmv_blocks_in_strip(&mpm->grid);
    for (uint32_t block = 0; block < mpm->grid.block_count; block++)
        if (holds_particles(mpm, block, 1))
            mpm->strips[count++] = block;
    pmv_grid_activate(&mpm->grid, mpm->strips, count);
    count = 0;
    for (int colour = 0; colour < 1 << mpm->scene.dim; colour++) {
        for (uint32_t block = 0; block < mpm->grid.block_count; block += length)
            if (holds_particles(mpm, block, length) && pmv_grid_colour(&mpm->grid, block) == colour)
                mpm->strips[count++] = block;
        mpm->colour_start[colour + 1] = count;
    }
}

void pmv_mpm_sort(pmv_mpm *mpm, bool with_motion) {
    const pmv_grid *grid = &mpm->grid;
    wrap(mpm);
    uint32_t *block_of = pmv_allocate(mpm->count, sizeof *block_of);
    for (int d = grid->dim - 1; d >= 0; d--)
        for (size_t p = 0; p < mpm->count; p++) {
            size_t node =
                (size_t)PMV_STENCIL_PLACE(grid, mpm->scene.spline->width, d, mpm->x[d][p]);
            block_of[p] =
                (uint32_t)(block_of[p] * grid->blocks[d] + (node - PMV_DRIFT) / PMV_BLOCK);
        }
    for (size_t p = 0; p < mpm->count && mpm->body_count > 1; p++)
        block_of[p] = (uint32_t)(block_of[p] * mpm->body_count + pmv_mpm_body_of(mpm, mpm->id[p]));
    pmv_bins_release(&mpm->by_block);
    mpm->by_block = pmv_bins_sort(mpm->count, block_of, grid->block_count * mpm->body_count);
    free(block_of);

    double **fields[MAX_FIELDS];
    pmv_bins_permute(&mpm->by_block, fields, list_fields(mpm, with_motion, fields), mpm->id);
    list_occupied_blocks(mpm);
    mpm->drift = 0;
    pmv_spent_on(&mpm->clock, PMV_SORTING);
}
