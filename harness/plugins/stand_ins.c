/* Both processes are one program, so a struct travels as its bytes, with what its pointers to data
 * lead to. Pointers to functions travel too, but only tell whether they are set. */
#include "harness/plugins/stand_ins.h"

#include "core/builtin.h"
#include "harness/variants.h"

typedef struct shape shape;

/* A pointer to one item, or to a list whose last item starts with NULL; or `count` items in place.
 */
typedef struct {
    size_t offset;
    const shape *to;
    enum { ONE, LIST, IN_PLACE } holds;
    size_t count;
} link;

struct shape {
    size_t size; /* 0 for text */
    link links[18];
};

#define LINK(type, member, shape, how)                                                             \
    { offsetof(type, member), &(shape), how, 1 }
#define TEXT(type, member) LINK(type, member, STRING, ONE)
#define ARRAY(type, member, shape, count)                                                          \
    { offsetof(type, member), &(shape), IN_PLACE, count }

static const shape STRING = {0};
static const shape NAME = {sizeof(char *), {{0, &STRING, ONE, 1}}};
static const shape PARAMETER = {sizeof(pmv_parameter),
                                {TEXT(pmv_parameter, name), TEXT(pmv_parameter, about),
                                 LINK(pmv_parameter, choices, NAME, LIST)}};
static const shape CLAIM = {
    sizeof(pmv_claim),
    {TEXT(pmv_claim, experiment), TEXT(pmv_claim, quantity), TEXT(pmv_claim, where)}};
static const shape METHOD = {sizeof(pmv_method),
                             {TEXT(pmv_method, kind), TEXT(pmv_method, name),
                              TEXT(pmv_method, about), TEXT(pmv_method, citation),
                              TEXT(pmv_method, schemes),
                              ARRAY(pmv_method, parameters, PARAMETER, PMV_MAX_PARAMETERS),
                              ARRAY(pmv_method, claims, CLAIM, PMV_MAX_CLAIMS)}};
static const shape OPTION = {
    sizeof(pmv_option),
    {TEXT(pmv_option, name), TEXT(pmv_option, about), LINK(pmv_option, choices, NAME, LIST)}};
static const shape PROBLEM = {sizeof(pmv_problem),
                              {TEXT(pmv_problem, name), TEXT(pmv_problem, about),
                               TEXT(pmv_problem, presets), TEXT(pmv_problem, formula),
                               TEXT(pmv_problem, answer.quantity),
                               ARRAY(pmv_problem, options, OPTION, PMV_MAX_OPTIONS)}};
static const shape AXIS = {sizeof(pmv_axis),
                           {TEXT(pmv_axis, key), LINK(pmv_axis, values, NAME, LIST)}};
static const shape QUANTITY = {sizeof(pmv_quantity),
                               {TEXT(pmv_quantity, name), TEXT(pmv_quantity, norm),
                                TEXT(pmv_quantity, about), TEXT(pmv_quantity, where),
                                TEXT(pmv_quantity, unit)}};
static const shape EXPECTATION = {
    sizeof(pmv_expectation),
    {TEXT(pmv_expectation, quantity), TEXT(pmv_expectation, where), TEXT(pmv_expectation, why)}};
static const shape PICTURE = {sizeof(pmv_picture_plan),
                              {TEXT(pmv_picture_plan, label), TEXT(pmv_picture_plan, where),
                               TEXT(pmv_picture_plan, film_for)}};
static const shape CURVES = {
    sizeof(pmv_curve_plan),
    {TEXT(pmv_curve_plan, x), TEXT(pmv_curve_plan, y), TEXT(pmv_curve_plan, where)}};
static const shape EXPERIMENT = {
    sizeof(pmv_experiment),
    {TEXT(pmv_experiment, name), TEXT(pmv_experiment, about),
     LINK(pmv_experiment, problem, PROBLEM, ONE), TEXT(pmv_experiment, presets),
     TEXT(pmv_experiment, chaotic), LINK(pmv_experiment, vary, AXIS, LIST),
     LINK(pmv_experiment, quick, NAME, LIST), LINK(pmv_experiment, full, NAME, LIST),
     TEXT(pmv_experiment, ladder.refines),
     ARRAY(pmv_experiment, parameters, PARAMETER, PMV_MAX_PARAMETERS),
     LINK(pmv_experiment, quantities, QUANTITY, LIST),
     LINK(pmv_experiment, expect, EXPECTATION, LIST),
     LINK(pmv_experiment, shared, EXPECTATION, LIST), ARRAY(pmv_experiment, picture, PICTURE, 1),
     ARRAY(pmv_experiment, curves, CURVES, 1)}};
static const shape EXPERIMENT_POINTER = {sizeof(void *), {{0, &EXPERIMENT, ONE, 1}}};
static const shape STUDY = {
    sizeof(pmv_study),
    {TEXT(pmv_study, name), TEXT(pmv_study, about), TEXT(pmv_study, citation),
     TEXT(pmv_study, formula),
     ARRAY(pmv_study, experiments, EXPERIMENT_POINTER, PMV_MAX_EXPERIMENTS)}};

size_t pmv_size_of_kind(const char *kind) {
    const struct {
        const char *kind;
        size_t size;
    } kinds[] = {{"wall", sizeof(pmv_wall)},
                 {"tension", sizeof(pmv_tension)},
                 {"kernel", sizeof(pmv_kernel)},
                 {"material", sizeof(pmv_material)}};
    for (size_t n = 0; n < G_N_ELEMENTS(kinds); n++)
        if (g_strcmp0(kind, kinds[n].kind) == 0)
            return kinds[n].size;
    return 0;
}

static json_t *pack(const shape *s, const char *items, size_t count, size_t bytes);

static void pack_links(const shape *s, const char *item, json_t *parts) {
    for (const link *l = s->links; l->to; l++) {
        for (size_t n = 0; l->holds == IN_PLACE && n < l->count; n++)
            pack_links(l->to, item + l->offset + n * l->to->size, parts);
        if (l->holds == IN_PLACE)
            continue;
        const char *target = *(const char *const *)(const void *)(item + l->offset);
        size_t count = 1;
        while (target && l->holds == LIST &&
               *(void *const *)(const void *)(target + (count - 1) * l->to->size))
            count++;
        json_array_append_new(parts, target ? pack(l->to, target, count, count * l->to->size)
                                            : json_null());
    }
}

/* [bytes, count, what each pointer leads to...] */
static json_t *pack(const shape *s, const char *items, size_t count, size_t bytes) {
    g_autofree char *valid = s->size ? NULL : g_utf8_make_valid(items, -1);
    g_autofree char *text =
        g_base64_encode((const guchar *)(valid ? valid : items), valid ? strlen(valid) + 1 : bytes);
    json_t *parts = json_pack("[sI]", text, (json_int_t)count);
    for (size_t n = 0; n < count; n++)
        pack_links(s, items + n * s->size, parts);
    return parts;
}

static void *unpack(const shape *s, const json_t *parts, GPtrArray *memory);

static void unpack_links(const shape *s, char *item, const json_t *parts, size_t *next,
                         GPtrArray *memory) {
    for (const link *l = s->links; l->to; l++)
        if (l->holds != IN_PLACE)
            *(void **)(void *)(item + l->offset) =
                unpack(l->to, json_array_get(parts, (*next)++), memory);
        else
            for (size_t n = 0; n < l->count; n++)
                unpack_links(l->to, item + l->offset + n * l->to->size, parts, next, memory);
}

static void *unpack(const shape *s, const json_t *parts, GPtrArray *memory) {
    if (!json_is_array(parts))
        return NULL;
    char *items = (char *)g_base64_decode(json_string_value(json_array_get(parts, 0)), &(gsize){0});
    g_ptr_array_add(memory, items);
    size_t next = 2;
    for (json_int_t n = 0; n < json_integer_value(json_array_get(parts, 1)); n++)
        unpack_links(s, items + n * s->size, parts, &next, memory);
    return items;
}

/* Which variants exist is for a study's own functions to say, so those are listed here. */
json_t *pmv_describe_plugins(const pmv_plugins *p) {
    json_t *methods = json_array(), *studies = json_array();
    for (const pmv_method *const *m = p->suite.methods + p->first_method; *m; m++)
        json_array_append_new(methods,
                              pack(&METHOD, (const char *)*m, 1, pmv_size_of_kind((*m)->kind)));
    for (const pmv_study *const *s = p->suite.studies + p->first_study; *s; s++) {
        json_t *both = json_pack("[o]", pack(&STUDY, (const char *)*s, 1, sizeof **s));
        for (const pmv_experiment *const *e = (*s)->experiments; *e; e++)
            json_array_append_new(both, pmv_all_variants(&p->suite, *e));
        json_array_append_new(studies, both);
    }
    return json_pack("{soso}", "methods", methods, "studies", studies);
}

void pmv_add_stand_ins(pmv_plugins *p, const json_t *description) {
    size_t n;
    json_t *item;
    json_array_foreach (json_object_get(description, "methods"), n, item)
        pmv_plugins_add(p, unpack(&METHOD, item, p->memory), NULL);
    json_array_foreach (json_object_get(description, "studies"), n, item) {
        const pmv_study *study = unpack(&STUDY, json_array_get(item, 0), p->memory);
        for (size_t e = 0; study->experiments[e]; e++)
            g_hash_table_insert(p->variants, (void *)study->experiments[e],
                                json_incref(json_array_get(item, e + 1)));
        pmv_plugins_add(p, NULL, study);
    }
}
