/* How much memory there is, and whether a run fits. */
#ifndef PMV_HARNESS_ROOM_H
#define PMV_HARNESS_ROOM_H

#include <glib.h>
#include <stdbool.h>

/* A worker's limit, in MiB. */
#define PMV_MEMORY_VARIABLE "PMV_MEMORY"

double pmv_machine_mebibytes(void);

/* Of a process by its number, or of "self", in MiB; NaN where that is not known. */
double pmv_peak_memory_of(const char *process);

/* False, with the estimate in the error, if a run needs more than this process may have. */
bool pmv_has_room(const char *problem, size_t particles, double bytes, GError **error);

#endif
