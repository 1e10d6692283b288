/* The wording that the renderings share. Each function returns text for the caller to free. */
#ifndef PMV_REPORTS_PHRASES_H
#define PMV_REPORTS_PHRASES_H

#include "reports/document.h"
#include "reports/escape.h"

/* "rho (max)" */
char *pmv_quantity_phrase(const pmv_result *result);

/* "rho (max) [-]", where the unit is known. */
char *pmv_quantity_label(const pmv_table *table);

/* Eight hexadecimal digits that depend on the words. */
char *pmv_tag_of(const char *words);

/* For a file's name: the letters and digits of a title, and its tag. */
char *pmv_stem_of(const char *title);

/* "sph/wall-density:dx wall=none geometry=flat: rho (max)" */
char *pmv_result_phrase(const pmv_result *result);

/* "1.97e-01", or "-" for no value. */
char *pmv_value_phrase(double value);

/* Zero for what would print as -0.00. */
double pmv_hundredths(double x);

/* "2.01 [1.95, 2.07]", "exact" or "-". */
char *pmv_order_phrase(const pmv_result *result);

/* What was expected, what was measured, why that fails, and how to rerun it, a line each. */
char *pmv_failure_phrase(const pmv_result *result);

/* "12 pass, 3 known-limit" */
char *pmv_tally_phrase(const size_t tally[PMV_VERDICTS]);

/* "Passed", "Failed", "Incomplete", "Measured" or "Nothing checked"; not to be freed. */
const char *pmv_headline(const pmv_document *document);

/* NaN if it has no levels. */
pmv_level pmv_finest(const pmv_result *result);

#endif
