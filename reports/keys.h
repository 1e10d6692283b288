/* Variants and their parts: JSON objects of texts. */
#ifndef PMV_REPORTS_KEYS_H
#define PMV_REPORTS_KEYS_H

#include <jansson.h>

/* "key=value key=value" */
char *pmv_keys_text(const json_t *keys);

/* Removes from `common` the keys that the variant lacks or has another value for. */
void pmv_keep_common_keys(json_t *common, const json_t *variant);

/* A copy of the variant without the keys of `except`. */
json_t *pmv_keys_except(const json_t *variant, const json_t *except);

/* Numbers names in the order in which they come, in an object that starts empty. */
unsigned pmv_number_name(json_t *names, const char *name);

#endif
