#include "reports/input.h"

#include "reports/error.h"

#include <errno.h>
#include <glib/gstdio.h>

bool pmv_is_plain_file(const char *path, gsize most_bytes, GError **error) {
    GStatBuf status;
    if (g_stat(path, &status) != 0)
        return pmv_fail(error, "%s: %s", path, g_strerror(errno));
    g_autofree char *limit = g_format_size_full(most_bytes, G_FORMAT_SIZE_IEC_UNITS);
    return (S_ISREG(status.st_mode) && (gsize)status.st_size <= most_bytes) ||
           pmv_fail(error, "%s: not a plain file of at most %s", path, limit);
}

char *pmv_small_file(const char *path, gsize most_bytes, gsize *length, GError **error) {
    char *bytes = NULL;
    if (pmv_is_plain_file(path, most_bytes, error))
        g_file_get_contents(path, &bytes, length, error);
    return bytes;
}
