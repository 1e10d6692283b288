/* What changed between two runs. */
#ifndef PMV_HARNESS_COMPARISON_H
#define PMV_HARNESS_COMPARISON_H

#include "reports/document.h"

typedef struct {
    double growth; /* of an error, as a share */
    double order;
    double floor; /* errors up to this, or up to a result's round-off, are all alike */
} pmv_tolerances;

#define PMV_USUAL_TOLERANCES                                                                       \
    { 0.05, 0.1, 1e-10 }

typedef enum { PMV_REGRESSED, PMV_IMPROVED, PMV_CHANGED, PMV_ADDED, PMV_SAME } pmv_change_kind;

typedef struct {
    pmv_change_kind kind;
    const pmv_result *before, *after; /* one may be NULL */
    char *words;
} pmv_change;

/* An array of pmv_change for every result; NULL if the runs are incomplete or unlike. */
GArray *pmv_compare(const pmv_document *before, const pmv_document *after,
                    pmv_tolerances tolerances, GError **error);

/* Adds the changes to an empty document, with a failing result for each regression. */
void pmv_add_changes(json_t *document, const GArray *changes);

/* For pmv_publish; `earlier` is a file or folder, or NULL. */
json_t *pmv_changes_since(const char *earlier, const pmv_document *document);

/* For a pull request. */
GString *pmv_changes_as_markdown(const json_t *document);

/* Only what pmv_compare needs, to five digits; NULL for a run that is not good. */
GString *pmv_baseline_text(const pmv_document *document, GError **error);

/* Not if it is a time, or of a chaotic flow: then only its verdict is compared. */
bool pmv_is_repeatable(const pmv_result *r);

#endif
