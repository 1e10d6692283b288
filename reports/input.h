/* Reads users' files, and refuses at once what is too large or would never end. */
#ifndef PMV_REPORTS_INPUT_H
#define PMV_REPORTS_INPUT_H

#include <glib.h>
#include <stdbool.h>

bool pmv_is_plain_file(const char *path, gsize most_bytes, GError **error);

/* The bytes of such a file, or NULL. */
char *pmv_small_file(const char *path, gsize most_bytes, gsize *length, GError **error);

#endif
