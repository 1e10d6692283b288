/* Makes tables, from the results of a document and into it. */
#ifndef PMV_HARNESS_TABLES_H
#define PMV_HARNESS_TABLES_H

#include "harness/median.h"

#include <jansson.h>
#include <stdbool.h>

/* Adds a table, and returns its rows. The name is that of its files. */
json_t *pmv_add_table(json_t *document, const char *name, const char *title, const char *caption,
                      const char *const *columns);

/* Adds a row and returns it. */
json_t *pmv_add_row(json_t *rows);

void pmv_put_text(json_t *row, const char *text);
void pmv_put_number(json_t *row, double number);           /* empty if it is not finite */
void pmv_put_estimate(json_t *row, pmv_estimate estimate); /* "1.23 [1.21, 1.26]" in one cell */

/* The same text, for the caller to free. */
char *pmv_estimate_text(pmv_estimate estimate);

/* A member that is NULL lets any result through. */
typedef struct {
    const char *experiment; /* NAME or STUDY:NAME */
    const char *quantity, *norm, *where;
    json_t *keys; /* that its variant must have */
} pmv_query;

bool pmv_answers(const json_t *result, pmv_query query);

/* The first result that answers, or its levels; NULL if none does. */
const json_t *pmv_find_result(const json_t *document, pmv_query query);
const json_t *pmv_find_levels(const json_t *document, pmv_query query);

/* NaN where the level, which may be NULL, has none. */
pmv_estimate pmv_level_estimate(const json_t *level);

/* A figure for the document's `curves`, with no series yet. */
json_t *pmv_new_curves(const char *study, const char *experiment, const char *x, const char *y,
                       bool log_x, bool log_y);

#endif
