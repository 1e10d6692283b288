/* The results document, checked and sorted by study. Every report is made from this alone. Text
 * that the document lacks is "", and a number that it lacks is NaN. */
#ifndef PMV_REPORTS_DOCUMENT_H
#define PMV_REPORTS_DOCUMENT_H

#include "reports/keys.h"
#include "reports/verdict.h"

#include <glib.h>
#include <jansson.h>

#define PMV_RESULTS_FILE "results.json"
enum { PMV_FORMAT = 1 };

typedef struct {
    double h, value, particles, seconds;
} pmv_level;

typedef struct {
    const char *study, *experiment, *quantity, *norm, *refines;
    const json_t *source;
    json_t *variant;
    char *variant_text;
    pmv_level *levels;
    size_t level_count;
    double order, order_low, order_high, expected_order;
    double round_off;
    bool is_error; /* otherwise a plain figure, drawn on a linear axis */
    bool exact;
    pmv_verdict verdict;
    const char *expected, *reason, *rerun;
} pmv_result;

/* The results that differ only in their variant. */
typedef struct {
    const pmv_result *first;
    const json_t *prose; /* of its experiment; may be NULL */
    GPtrArray *results;
    size_t tally[PMV_VERDICTS];
} pmv_table;

typedef struct {
    const char *experiment, *label, *refines;
    json_t *variant;
    double h, spacing;
    const json_t *points; /* each an array of x, y and the error */
} pmv_picture;

typedef struct {
    const char *name;
    const json_t *prose; /* may be NULL */
    GPtrArray *tables, *pictures;
    size_t tally[PMV_VERDICTS];
} pmv_section;

typedef struct {
    json_t *root;
    bool complete;
    GPtrArray *results, *sections;
    size_t tally[PMV_VERDICTS];
} pmv_document;

/* `name` is for messages. */
pmv_document *pmv_document_parse(const char *name, const char *text, size_t length, GError **error);

/* A file, or the results in a folder. */
char *pmv_results_file(const char *file_or_folder);
pmv_document *pmv_document_read(const char *file_or_folder, GError **error);
void pmv_document_free(pmv_document *document);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(pmv_document, pmv_document_free)

/* Complete or a finished shard, and with no fail or error verdict. */
bool pmv_document_is_good(const pmv_document *document);

/* As it is stored: one result or picture a line. */
GString *pmv_document_text(const json_t *root);

/* A member of an object, either of which may be missing. */
const char *pmv_text_at(const json_t *object, const char *key);
double pmv_number_at(const json_t *object, const char *key);

#endif
