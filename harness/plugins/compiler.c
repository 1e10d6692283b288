#include "harness/plugins/compiler.h"

#include "reports/error.h"
#include "version.h"

#include <stdlib.h>

static char *program_path(const char *program) {
    g_autofree char *found = g_find_program_in_path(program);
    return realpath(found ? found : program, NULL);
}

char *pmv_header_folder(const char *program, GError **error) {
    g_autofree char *path = program_path(program),
                    *folder = g_path_get_dirname(path ? path : program);
    for (int installed = 0; installed < 2; installed++) {
        g_autofree char *headers = g_canonicalize_filename(installed ? "../include/pmv" : "include",
                                                           folder),
                        *header = g_build_filename(headers, "pmv_interface.h", NULL);
        if (g_file_test(header, G_FILE_TEST_IS_REGULAR))
            return g_steal_pointer(&headers);
    }
    pmv_fail(error,
             "pmv's headers are neither in %s/include nor in %s/../include/pmv; use pmv where it "
             "was built, or 'make install' it",
             folder, folder);
    return NULL;
}

/* `arguments` are quoted as for a shell, but no shell runs them. */
static bool run_compiler(const char *arguments, char **printed, GError **error) {
    g_autofree char *line = g_strjoin(" ", g_getenv("CC") ? g_getenv("CC") : "cc", arguments, NULL);
    int status;
    if (g_spawn_command_line_sync(line, printed, NULL, &status, error))
        return g_spawn_check_wait_status(status, NULL) || pmv_fail(error, "the compiler failed");
    g_prefix_error(error, "a plug-in's source needs a C compiler, cc or $CC: ");
    return false;
}

bool pmv_compile(const char *program, const char *source, const char *object, bool sanitize,
                 GError **error) {
    g_autofree char *headers = pmv_header_folder(program, error);
    if (!headers)
        return false;
    g_autofree char *path = g_strconcat(strchr("-@", *source) ? "./" : "", source, NULL),
                    *from = g_shell_quote(path), *to = g_shell_quote(object),
                    *include = g_shell_quote(headers);
    g_autofree char *arguments = g_strdup_printf(
        "-shared -fPIC " PMV_PLUGIN_FLAGS " %s -I %s -x c %s -o %s -lm",
        sanitize ? "-O1 -g -fsanitize=address,undefined -fno-sanitize-recover=all" : "", include,
        from, to);
    if (run_compiler(arguments, NULL, error))
        return true;
    g_prefix_error(error, "%s: ", source);
    return false;
}

char *pmv_sanitizer_library(GError **error) {
    g_autofree char *path = NULL;
    if (!run_compiler("-print-file-name=libasan.so", &path, error))
        return NULL;
    if (g_path_is_absolute(g_strchomp(path)))
        return g_steal_pointer(&path);
    pmv_fail(error, "--sanitize needs GCC's libasan.so, which the compiler does not have");
    return NULL;
}
