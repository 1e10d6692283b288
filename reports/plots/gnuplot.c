/* Runs gnuplot. Only scripts that pmv has just made are run, never the files in the folder. */
#include "reports/error.h"
#include "reports/plots/figure.h"

#include <gio/gio.h>
#include <stdio.h>

static bool write_part(pmv_folder *folder, const pmv_figure *figure, const char *extension,
                       const GString *text, GError **error) {
    g_autofree char *name = g_strconcat(PMV_FIGURE_FOLDER, figure->stem, ".", extension, NULL);
    if (text != figure->script || !pmv_folder_holds_users(folder, name, text))
        return pmv_folder_write(folder, name, text, error);
    g_autofree char *path = pmv_folder_path(folder, name);
    fprintf(stderr,
            "pmv: %s was edited and is left as it is; run gnuplot on it to draw it your way\n",
            path);
    return true;
}

/* One gnuplot draws several figures, since finding its fonts takes as long as drawing one. */
enum { BATCH = 8 };

typedef struct {
    char *gnuplot;
    char *scratch; /* a private folder, where it finds the data and leaves the images */
} studio;

typedef struct {
    pmv_figure **figures;
    unsigned count;
    GError *failure;
} batch;

static char *scratch_file(const studio *s, const pmv_figure *figure, const char *extension) {
    return g_strconcat(s->scratch, "/", figure->stem, ".", extension, NULL);
}

static bool draw(const studio *s, pmv_figure *const *figures, unsigned count, GError **error) {
    g_autoptr(GString) script = g_string_new("");
    for (unsigned f = 0; f < count; f++) {
        g_autofree char *data = scratch_file(s, figures[f], "dat");
        if (!g_file_set_contents_full(data, figures[f]->data->str, (gssize)figures[f]->data->len, 0,
                                      0600, error))
            return false;
        for (const char *const *form = figures[f]->forms; *form; form++)
            g_string_append_printf(script, "form = '%s'\n%s\n", *form, figures[f]->script->str);
    }
    g_autoptr(GSubprocessLauncher) launcher = g_subprocess_launcher_new(
        G_SUBPROCESS_FLAGS_STDIN_PIPE | G_SUBPROCESS_FLAGS_STDOUT_SILENCE |
        G_SUBPROCESS_FLAGS_STDERR_PIPE);
    g_subprocess_launcher_set_cwd(launcher, s->scratch);
    g_autoptr(GSubprocess) process =
        g_subprocess_launcher_spawn(launcher, error, s->gnuplot, "--default-settings", NULL);
    g_autoptr(GBytes) input = g_bytes_new_static(script->str, script->len), messages = NULL;
    if (!process || !g_subprocess_communicate(process, input, NULL, NULL, &messages, error))
        return false;
    if (g_subprocess_get_successful(process))
        return true;
    g_autofree char *complaint = g_bytes_get_size(messages)
                                     ? g_utf8_make_valid(g_bytes_get_data(messages, NULL),
                                                         (gssize)g_bytes_get_size(messages))
                                     : g_strdup("no output");
    const char *last_line = strrchr(g_strstrip(complaint), '\n');
    return pmv_fail(error, "gnuplot could not draw %s: %s", figures[0]->stem,
                    last_line ? last_line + 1 : complaint);
}

/* After a failure each figure is tried alone, so that one does not cost the others. */
static void draw_batch(void *item, void *context) {
    batch *b = item;
    bool drawn = draw(context, b->figures, b->count, NULL);
    for (unsigned f = 0; f < b->count; f++)
        b->figures[f]->drawn =
            drawn || draw(context, &b->figures[f], 1, b->failure ? NULL : &b->failure);
}

static void draw_all(studio *s, GPtrArray *figures, char **problem) {
    unsigned threads = g_get_num_processors(), size = CLAMP(figures->len / threads, 1, BATCH),
             count = (figures->len + size - 1) / size;
    batch *batches = g_new0(batch, count + 1);
    GThreadPool *pool = g_thread_pool_new(draw_batch, s, (int)threads, FALSE, NULL);
    for (unsigned b = 0; b < count; b++) {
        batches[b] = (batch){(pmv_figure **)figures->pdata + (size_t)b * size,
                             .count = MIN(size, figures->len - b * size)};
        g_thread_pool_push(pool, &batches[b], NULL);
    }
    g_thread_pool_free(pool, FALSE, TRUE);
    for (unsigned b = 0; b < count; b++) {
        if (batches[b].failure && !*problem)
            *problem = g_strdup(batches[b].failure->message);
        g_clear_error(&batches[b].failure);
    }
    g_free(batches);
}

static bool write_figure(const studio *s, const pmv_figure *figure, pmv_folder *folder,
                         GError **error) {
    if (!write_part(folder, figure, "dat", figure->data, error) ||
        !write_part(folder, figure, "gp", figure->script, error))
        return false;
    for (const char *const *form = figure->forms; figure->drawn && *form; form++) {
        g_autofree char *path = scratch_file(s, figure, *form);
        GString image = {0};
        bool written = g_file_get_contents(path, &image.str, &image.len, error) &&
                       write_part(folder, figure, *form, &image, error);
        g_free(image.str);
        if (!written)
            return false;
    }
    return true;
}

bool pmv_draw_figures(GPtrArray *figures, pmv_folder *folder, char **problem, GError **error) {
    g_autofree char *gnuplot = g_find_program_in_path("gnuplot");
    studio s = {gnuplot, g_dir_make_tmp("pmv-figures-XXXXXX", error)};
    if (!s.scratch)
        return false;
    if (gnuplot)
        draw_all(&s, figures, problem);
    else
        *problem = g_strdup("gnuplot is not installed, so no figures were drawn; install it "
                            "(Debian: gnuplot-nox) and run 'pmv report' on this folder");
    bool written = true;
    for (unsigned f = 0; f < figures->len && written; f++)
        written = write_figure(&s, figures->pdata[f], folder, error);
    pmv_remove_scratch(s.scratch);
    return written;
}
