#include "harness/room.h"

#include "reports/error.h"

#include <math.h>
#include <unistd.h>

double pmv_machine_mebibytes(void) {
    return (double)sysconf(_SC_PHYS_PAGES) * (double)sysconf(_SC_PAGESIZE) / (1 << 20);
}

bool pmv_has_room(const char *problem, size_t particles, double bytes, GError **error) {
    const char *given = g_getenv(PMV_MEMORY_VARIABLE);
    double limit = given ? g_ascii_strtod(given, NULL) : pmv_machine_mebibytes();
    return bytes / (1 << 20) <= limit ||
           pmv_fail(error, "%s: its %zu particles would take about %.0f MiB of memory, and %s %.0f",
                    problem, particles, bytes / (1 << 20),
                    given ? "--memory allows" : "the machine has", limit);
}

/* getrusage would give the peak of the process that started this one, if that is higher. */
double pmv_peak_memory_of(const char *process) {
    g_autofree char *path = g_build_filename("/proc", process, "status", NULL), *status = NULL;
    const char *line =
        g_file_get_contents(path, &status, NULL, NULL) ? strstr(status, "VmHWM:") : NULL;
    return line ? g_ascii_strtod(line + strlen("VmHWM:"), NULL) / 1024 : NAN;
}
