/* Opens a file, and finds its format by what it holds. */
#include "core/memory.h"
#include "harness/readers/reader.h"
#include "reports/error.h"
#include "reports/input.h"

#include <glib/gstdio.h>
#include <math.h>

static const gsize LARGEST_FILE = (gsize)32 << 30;

static void free_column(void *item) {
    pmv_column *column = item;
    g_free(column->heading);
    g_free(column->name);
    g_free(column->unit);
    g_free(column);
}

void pmv_snapshot_free(pmv_snapshot *snapshot) {
    g_ptr_array_unref(snapshot->columns);
    g_ptr_array_unref(snapshot->blocks);
    g_ptr_array_unref(snapshot->notes);
    g_free(snapshot->path);
    g_free(snapshot);
}

static GBytes *contents_of(const char *path, GError **error) {
    GStatBuf status;
    if (g_stat(path, &status) == 0 && S_ISFIFO(status.st_mode)) {
        char *text;
        gsize length;
        return g_file_get_contents(path, &text, &length, error) ? g_bytes_new_take(text, length)
                                                                : NULL;
    }
    if (!pmv_is_plain_file(path, LARGEST_FILE, error))
        return NULL;
    g_autoptr(GMappedFile) file = g_mapped_file_new(path, FALSE, error);
    return file ? g_mapped_file_get_bytes(file) : NULL;
}

static bool begins_with(const char *text, const char *end, const char *start) {
    return (size_t)(end - text) >= strlen(start) &&
           g_ascii_strncasecmp(text, start, strlen(start)) == 0;
}

static bool read_format(pmv_snapshot *s, char **frame, GError **error) {
    s->text += begins_with(s->text, s->end, "\uFEFF") ? strlen("\uFEFF") : 0;
    const char *first = s->text;
    while (first < s->end && g_ascii_isspace(*first))
        first++;
    if (first == s->end)
        return pmv_fail(error, "%s: the file is empty", s->path);
    if (begins_with(first, s->end, "PK\3\4"))
        return pmv_fail(
            error,
            "%s: a zip archive. Save a workbook as CSV. PySPH's .npz holds pickles, which are "
            "not safe to open; install h5py, and PySPH writes HDF5 instead",
            s->path);
    if (begins_with(first, s->end, "\037\213"))
        return pmv_fail(error, "%s: it is compressed; unpack it with gunzip", s->path);
    if (begins_with(first, s->end, "\211HDF"))
        return pmv_read_hdf5(s, error);
    if (begins_with(first, s->end, "# vtk DataFile"))
        return pmv_read_legacy_vtk(s, error);
    if (begins_with(first, s->end, "ITEM:"))
        return pmv_read_lammps(s, error);
    if (begins_with(first, s->end, "<?xml") || begins_with(first, s->end, "<VTKFile") ||
        begins_with(first, s->end, "<!"))
        return pmv_read_xml_vtk(s, frame, error);
    return pmv_read_csv(s, error);
}

static bool read_file(pmv_snapshot *s, const char *path, char **frame, GError **error) {
    g_autoptr(GBytes) bytes = contents_of(path, error);
    if (!bytes)
        return false;
    g_free(s->path);
    s->path = g_filename_display_name(path);
    gsize length = g_bytes_get_size(bytes);
    s->text = length ? g_bytes_get_data(bytes, NULL) : "";
    s->end = s->text + length;
    bool well = read_format(s, frame, error);
    s->text = s->end = NULL;
    return well;
}

/* A frame's own time holds, since the index may only count the frames. */
static bool follow_index(pmv_snapshot *s, const char *index, const char *frame, GError **error) {
    g_autofree char *folder = g_path_get_dirname(index), *further = NULL;
    g_autofree char *path = g_build_filename(g_path_is_absolute(frame) ? "" : folder, frame, NULL);
    pmv_remark(s, "the frame is %s", frame);
    if (read_file(s, path, &further, error) &&
        (!further || pmv_fail(error, "%s: it is another index", s->path)))
        return true;
    g_prefix_error(error, "%s names the frame ", index);
    return false;
}

pmv_snapshot *pmv_snapshot_read(const char *path, const pmv_wish *wish, GError **error) {
    for (char **map = wish->maps; map && *map; map++)
        if (!pmv_map_read(*map, &(pmv_map){0}, error))
            return NULL;
    g_autoptr(pmv_snapshot) s = pmv_allocate(1, sizeof *s);
    *s = (pmv_snapshot){.time = NAN,
                        .notes = g_ptr_array_new_with_free_func(g_free),
                        .wish = wish,
                        .columns = g_ptr_array_new_with_free_func(free_column),
                        .blocks = g_ptr_array_new_with_free_func(g_free)};
    g_autofree char *frame = NULL;
    bool well = read_file(s, g_str_equal(path, "-") ? "/dev/stdin" : path, &frame, error) &&
                (!frame || follow_index(s, path, frame, error)) && pmv_select(s, error);
    return well ? g_steal_pointer(&s) : NULL;
}
