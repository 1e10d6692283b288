/* Turns a plug-in's source into a shared object, with $CC or cc. */
#ifndef PMV_HARNESS_PLUGINS_COMPILER_H
#define PMV_HARNESS_PLUGINS_COMPILER_H

#include <glib.h>
#include <stdbool.h>

/* Of the headers and templates: include/ beside the program in a build tree, and ../include/pmv in
 * an installed copy. */
char *pmv_header_folder(const char *program, GError **error);

/* The compiler writes its messages to standard error. */
bool pmv_compile(const char *program, const char *source, const char *object, bool sanitize,
                 GError **error);

/* AddressSanitizer's run-time library, which a worker must load first. */
char *pmv_sanitizer_library(GError **error);

#endif
