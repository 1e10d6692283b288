#include "reports/folder.h"

#include "reports/error.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <stdio.h>
#include <sys/file.h>
#include <unistd.h>

static const char LEDGER[] = ".pmv-files", GROUP[] = "sha256";

struct pmv_folder {
    char *path;
    GKeyFile *ledger;
    gint64 saved;
    int lock;
};

char *pmv_folder_path(const pmv_folder *folder, const char *name) {
    return g_build_filename(folder->path, name, NULL);
}

static bool make_folder(const char *path, GError **error) {
    return g_mkdir_with_parents(path, 0777) == 0 ||
           pmv_fail(error, "cannot make the folder '%s': %s", path, g_strerror(errno));
}

static bool save_ledger(const pmv_folder *folder, GError **error) {
    g_autofree char *path = pmv_folder_path(folder, LEDGER);
    return g_key_file_save_to_file(folder->ledger, path, error);
}

static void release(pmv_folder *folder) {
    if (folder->lock >= 0)
        close(folder->lock);
    g_key_file_unref(folder->ledger);
    g_free(folder->path);
    g_free(folder);
}

/* Some file systems have no locks; the run goes on there. */
static bool lock(pmv_folder *folder, GError **error) {
    folder->lock = open(folder->path, O_RDONLY | O_CLOEXEC);
    return flock(folder->lock, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK ||
           pmv_fail(error, "another pmv is writing to '%s'; give this one its own --out",
                    folder->path);
}

pmv_folder *pmv_folder_open(const char *path, GError **error) {
    pmv_folder *folder = g_new(pmv_folder, 1);
    *folder = (pmv_folder){g_strdup(path), g_key_file_new(), 0, -1};
    g_autofree char *ledger = pmv_folder_path(folder, LEDGER);
    if (make_folder(path, error) && lock(folder, error)) {
        /* Without a ledger, every file counts as the user's. */
        g_key_file_load_from_file(folder->ledger, ledger, G_KEY_FILE_NONE, NULL);
        if (save_ledger(folder, error))
            return folder;
    }
    release(folder);
    return NULL;
}

/* The highest N of the folders STEM-N that hold this name, or 0. */
static guint64 last_number(const pmv_folder *folder, const char *stem, const char *holding) {
    g_autoptr(GDir) listing = g_dir_open(folder->path, 0, NULL);
    g_autofree char *start = g_strconcat(stem, "-", NULL);
    guint64 last = 0, number;
    for (const char *name; listing && (name = g_dir_read_name(listing));) {
        g_autofree char *path = g_build_filename(folder->path, name, holding, NULL);
        if (g_str_has_prefix(name, start) &&
            g_ascii_string_to_unsigned(name + strlen(start), 10, 1, G_MAXINT, &number, NULL) &&
            g_file_test(path, G_FILE_TEST_EXISTS))
            last = MAX(last, number);
    }
    return last;
}

static char *numbered(const pmv_folder *folder, const char *stem, guint64 number) {
    g_autofree char *name = g_strdup_printf("%s-%" G_GUINT64_FORMAT, stem, number);
    return pmv_folder_path(folder, name);
}

char *pmv_folder_add_numbered(const pmv_folder *folder, const char *stem, GError **error) {
    g_autofree char *path = numbered(folder, stem, last_number(folder, stem, NULL) + 1);
    if (g_mkdir(path, 0777) == 0)
        return g_steal_pointer(&path);
    pmv_fail(error, "cannot make the folder '%s': %s", path, g_strerror(errno));
    return NULL;
}

char *pmv_folder_last_numbered(const pmv_folder *folder, const char *stem, const char *holding) {
    guint64 last = last_number(folder, stem, holding);
    return last ? numbered(folder, stem, last) : NULL;
}

bool pmv_folder_set_aside(pmv_folder *folder, const char *const *names, GError **error) {
    g_autofree char *aside = NULL;
    for (; *names; names++) {
        g_autofree char *path = pmv_folder_path(folder, *names);
        if (!g_file_test(path, G_FILE_TEST_EXISTS))
            continue;
        if (!aside && !(aside = pmv_folder_add_numbered(folder, "earlier", error)))
            return false;
        g_autofree char *kept = g_build_filename(aside, *names, NULL);
        if (g_rename(path, kept) != 0)
            return pmv_fail(error, "cannot rename '%s': %s", path, g_strerror(errno));
    }
    if (aside)
        fprintf(stderr, "The earlier results are kept in %s\n", aside);
    return true;
}

void pmv_folder_close(pmv_folder *folder) {
    save_ledger(folder, NULL);
    release(folder);
}

static char *checksum(const char *bytes, size_t length) {
    return g_compute_checksum_for_string(G_CHECKSUM_SHA256, bytes, (gssize)length);
}

bool pmv_folder_holds_users(const pmv_folder *folder, const char *name, const GString *text) {
    g_autofree char *path = pmv_folder_path(folder, name), *bytes = NULL;
    size_t length;
    if (!g_file_test(path, G_FILE_TEST_IS_REGULAR) ||
        !g_file_get_contents(path, &bytes, &length, NULL))
        return g_file_test(path, G_FILE_TEST_EXISTS | G_FILE_TEST_IS_SYMLINK);
    if (text && length == text->len && memcmp(bytes, text->str, length) == 0)
        return false;
    g_autofree char *found = checksum(bytes, length);
    g_autofree char *written = g_key_file_get_string(folder->ledger, GROUP, name, NULL);
    return g_strcmp0(found, written) != 0;
}

static bool move_aside(const char *path, GError **error) {
    const char *extension = strrchr(path, '.');
    for (int n = 1;; n++) {
        g_autofree char *aside =
            g_strdup_printf("%.*s.kept-%d%s", (int)(extension - path), path, n, extension);
        if (g_file_test(aside, G_FILE_TEST_EXISTS | G_FILE_TEST_IS_SYMLINK))
            continue;
        if (g_rename(path, aside) != 0)
            return pmv_fail(error, "cannot rename '%s': %s", path, g_strerror(errno));
        fprintf(stderr, "pmv: %s is not as pmv wrote it, and is kept as %s\n", path, aside);
        return true;
    }
}

bool pmv_folder_write(pmv_folder *folder, const char *name, const GString *text, GError **error) {
    g_autofree char *path = pmv_folder_path(folder, name), *parent = g_path_get_dirname(path);
    if (!make_folder(parent, error) ||
        (pmv_folder_holds_users(folder, name, text) && !move_aside(path, error)) ||
        !g_file_set_contents_full(path, text->str, (gssize)text->len,
                                  G_FILE_SET_CONTENTS_CONSISTENT, 0666, error))
        return false;
    g_autofree char *written = checksum(text->str, text->len);
    g_key_file_set_string(folder->ledger, GROUP, name, written);
    /* Saved now and then, so that an interrupted run still knows most of its files. */
    if (g_get_monotonic_time() - folder->saved < G_USEC_PER_SEC / 4)
        return true;
    folder->saved = g_get_monotonic_time();
    return save_ledger(folder, error);
}

bool pmv_folder_give(pmv_folder *folder, const char *name, GString *text, GError **error) {
    g_autoptr(GString) owned = text;
    return pmv_folder_write(folder, name, owned, error);
}

bool pmv_folder_clear(pmv_folder *folder, const char *glob, GError **error) {
    g_auto(GStrv) names = g_key_file_get_keys(folder->ledger, GROUP, NULL, NULL);
    for (char **name = names; name && *name; name++) {
        if (strstr(*name, "..") || g_path_is_absolute(*name) ||
            !g_pattern_match_simple(glob, *name))
            continue;
        g_autofree char *path = pmv_folder_path(folder, *name);
        if (!pmv_folder_holds_users(folder, *name, NULL) && g_remove(path) != 0 && errno != ENOENT)
            return pmv_fail(error, "cannot remove '%s': %s", path, g_strerror(errno));
        g_key_file_remove_key(folder->ledger, GROUP, *name, NULL);
    }
    return true;
}

void pmv_remove_scratch(char *path) {
    g_autoptr(GDir) folder = path ? g_dir_open(path, 0, NULL) : NULL;
    for (const char *name; folder && (name = g_dir_read_name(folder));) {
        g_autofree char *file = g_build_filename(path, name, NULL);
        g_remove(file);
    }
    if (folder)
        g_rmdir(path);
    g_free(path);
}
