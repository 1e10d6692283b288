#include "reports/document.h"

#include "reports/baseline.h"
#include "reports/error.h"
#include "reports/input.h"
#include "reports/schema.h"

#include <math.h>

static const gsize LARGEST_FILE = 256 << 20;

const char *pmv_text_at(const json_t *object, const char *key) {
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : "";
}

double pmv_number_at(const json_t *object, const char *key) {
    const json_t *number = json_object_get(object, key);
    return json_is_number(number) ? json_number_value(number) : NAN;
}

static pmv_result *read_result(const json_t *from) {
    const json_t *order = json_object_get(from, "order"), *levels = json_object_get(from, "levels");
    pmv_result *result = g_new(pmv_result, 1);
    *result = (pmv_result){
        .source = from,
        .study = pmv_text_at(from, "study"),
        .experiment = pmv_text_at(from, "experiment"),
        .quantity = pmv_text_at(from, "quantity"),
        .norm = pmv_text_at(from, "norm"),
        .refines = pmv_text_at(from, "refines"),
        .variant = json_object_get(from, "variant"),
        .variant_text = pmv_keys_text(json_object_get(from, "variant")),
        .levels = g_new(pmv_level, json_array_size(levels)),
        .level_count = json_array_size(levels),
        .order = pmv_number_at(order, "value"),
        .order_low = pmv_number_at(order, "low"),
        .order_high = pmv_number_at(order, "high"),
        .expected_order = pmv_number_at(from, "expected_order"),
        .round_off = pmv_number_at(from, "round_off"),
        .is_error = !json_is_null(json_object_get(from, "round_off")),
        .exact = json_is_true(json_object_get(from, "exact")),
        .verdict = pmv_verdict_named(pmv_text_at(from, "verdict")),
        .expected = pmv_text_at(from, "expected"),
        .reason = pmv_text_at(from, "reason"),
        .rerun = pmv_text_at(from, "rerun"),
    };
    for (size_t l = 0; l < result->level_count; l++) {
        const json_t *level = json_array_get(levels, l);
        result->levels[l] =
            (pmv_level){pmv_number_at(level, "h"), pmv_number_at(level, "value"),
                        pmv_number_at(level, "particles"), pmv_number_at(level, "seconds")};
    }
    return result;
}

static void free_result(void *item) {
    pmv_result *result = item;
    g_free(result->variant_text);
    g_free(result->levels);
    g_free(result);
}

static void free_table(void *item) {
    g_ptr_array_unref(((pmv_table *)item)->results);
    g_free(item);
}

static void free_section(void *item) {
    pmv_section *section = item;
    g_ptr_array_unref(section->tables);
    g_ptr_array_unref(section->pictures);
    g_free(section);
}

typedef struct {
    pmv_document *document;
    GHashTable *sections, *tables;
} sorter;

static pmv_section *section_for(sorter *s, const char *study) {
    pmv_section *section = g_hash_table_lookup(s->sections, study);
    if (section)
        return section;
    section = g_new(pmv_section, 1);
    *section = (pmv_section){
        .name = study,
        .prose = json_object_get(json_object_get(s->document->root, "studies"), study),
        .tables = g_ptr_array_new_with_free_func(free_table),
        .pictures = g_ptr_array_new_with_free_func(g_free)};
    g_hash_table_insert(s->sections, (void *)study, section);
    g_ptr_array_add(s->document->sections, section);
    return section;
}

static void file_result(sorter *s, pmv_result *r) {
    pmv_section *section = section_for(s, r->study);
    g_autofree char *key =
        g_strjoin("\n", r->study, r->experiment, r->quantity, r->norm, r->refines, NULL);
    pmv_table *table = g_hash_table_lookup(s->tables, key);
    if (!table) {
        table = g_new(pmv_table, 1);
        *table = (pmv_table){
            .first = r,
            .prose = json_object_get(json_object_get(section->prose, "experiments"), r->experiment),
            .results = g_ptr_array_new()};
        g_hash_table_insert(s->tables, g_steal_pointer(&key), table);
        g_ptr_array_add(section->tables, table);
    }
    g_ptr_array_add(table->results, r);
    g_ptr_array_add(s->document->results, r);
    table->tally[r->verdict]++;
    section->tally[r->verdict]++;
    s->document->tally[r->verdict]++;
}

static void file_picture(sorter *s, const json_t *from) {
    pmv_picture picture = {.experiment = pmv_text_at(from, "experiment"),
                           .label = pmv_text_at(from, "label"),
                           .refines = pmv_text_at(from, "refines"),
                           .variant = json_object_get(from, "variant"),
                           .h = pmv_number_at(from, "h"),
                           .spacing = pmv_number_at(from, "spacing"),
                           .points = json_object_get(from, "points")};
    pmv_section *section = g_hash_table_lookup(s->sections, pmv_text_at(from, "study"));
    if (section)
        g_ptr_array_add(section->pictures, g_memdup2(&picture, sizeof picture));
}

pmv_document *pmv_document_parse(const char *name, const char *text, size_t length,
                                 GError **error) {
    json_error_t problem;
    json_auto_t *root = json_loadb(text, length, JSON_REJECT_DUPLICATES, &problem);
    if (!root) {
        pmv_fail(error, "%s:%d:%d: not JSON in plain UTF-8: %s", name, problem.line, problem.column,
                 problem.text);
        return NULL;
    }
    if ((json_object_get(root, "variants") && !pmv_spell_out_baseline(root, error)) ||
        !pmv_check_schema(root, error)) {
        g_prefix_error(error, "%s: ", name);
        return NULL;
    }
    pmv_document *document = g_new(pmv_document, 1);
    *document = (pmv_document){.root = json_incref(root),
                               .complete = !json_is_false(json_object_get(root, "complete")),
                               .results = g_ptr_array_new_with_free_func(free_result),
                               .sections = g_ptr_array_new_with_free_func(free_section)};
    g_autoptr(GHashTable) sections = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) tables = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    sorter s = {document, sections, tables};
    size_t n;
    json_t *item;
    json_array_foreach (json_object_get(root, "results"), n, item)
        file_result(&s, read_result(item));
    json_array_foreach (json_object_get(root, "pictures"), n, item)
        file_picture(&s, item);
    return document;
}

char *pmv_results_file(const char *file_or_folder) {
    return g_build_filename(
        file_or_folder, g_file_test(file_or_folder, G_FILE_TEST_IS_DIR) ? PMV_RESULTS_FILE : NULL,
        NULL);
}

pmv_document *pmv_document_read(const char *file_or_folder, GError **error) {
    g_autofree char *path = pmv_results_file(file_or_folder);
    gsize length;
    g_autofree char *text = pmv_small_file(path, LARGEST_FILE, &length, error);
    return text ? pmv_document_parse(path, text, length, error) : NULL;
}

void pmv_document_free(pmv_document *document) {
    g_ptr_array_unref(document->sections);
    g_ptr_array_unref(document->results);
    json_decref(document->root);
    g_free(document);
}

bool pmv_document_is_good(const pmv_document *document) {
    return (document->complete || json_object_get(document->root, "shard")) &&
           pmv_bad_in(document->tally) == 0;
}
