#include "reports/pages/page.h"
#include "reports/phrases.h"
#include "reports/renderings.h"
#include "version.h"

static const unsigned char STYLE[] = {
#include "reports/pages/report.css.bytes"
};
static const unsigned char SCRIPT[] = {
#include "reports/pages/report.js.bytes"
};

static bool copy_from_katex(pmv_folder *folder, const char *name, GError **error) {
    g_autofree char *from = g_build_filename(PMV_KATEX, name, NULL),
                    *to = g_strconcat(PMV_ASSET_FOLDER, name, NULL), *bytes = NULL;
    gsize length;
    return g_file_get_contents(from, &bytes, &length, error) &&
           pmv_folder_give(folder, to, g_string_new_len(bytes, (gssize)length), error);
}

/* Without KaTeX, formulas stay as TeX. */
static bool write_assets(pmv_page *page, pmv_folder *folder, GError **error) {
    g_autoptr(GDir) fonts = g_dir_open(PMV_KATEX "/fonts", 0, NULL);
    for (unsigned s = 0; fonts && s < page->document->sections->len; s++)
        page->typesets |= *pmv_text_at(((pmv_section *)page->document->sections->pdata[s])->prose,
                                       "formula") != '\0';
    for (const char *font; page->typesets && (font = g_dir_read_name(fonts));) {
        g_autofree char *name = g_strconcat("fonts/", font, NULL);
        if (g_str_has_suffix(font, ".woff2") && !copy_from_katex(folder, name, error))
            return false;
    }
    return (!page->typesets || (copy_from_katex(folder, "katex.min.js", error) &&
                                copy_from_katex(folder, "katex.min.css", error))) &&
           pmv_folder_give(folder, PMV_ASSET_FOLDER "report.css",
                           g_string_new_len((const char *)STYLE, sizeof STYLE), error) &&
           pmv_folder_give(folder, PMV_ASSET_FOLDER "report.js",
                           g_string_new_len((const char *)SCRIPT, sizeof SCRIPT), error);
}

static void begin(pmv_page *page, const char *title, bool first) {
    page->text =
        g_string_new("<!DOCTYPE html>\n<html lang=\"en\"><head><meta charset=\"utf-8\">\n"
                     "<meta name=\"viewport\" content=\"width=device-width,initial-scale=1\">\n"
                     "<link rel=\"icon\" href=\"data:,\">\n");
    pmv_append_markup(page->text, "<title>pmv: %s</title>\n", title);
    if (page->typesets)
        g_string_append(page->text,
                        "<link rel=\"stylesheet\" href=\"" PMV_ASSET_FOLDER "katex.min.css\">\n"
                        "<script defer src=\"" PMV_ASSET_FOLDER "katex.min.js\"></script>\n");
    g_string_append(page->text,
                    "<link rel=\"stylesheet\" href=\"" PMV_ASSET_FOLDER "report.css\">\n"
                    "<script defer src=\"" PMV_ASSET_FOLDER
                    "report.js\"></script>\n</head><body>\n");
    if (!first)
        pmv_append_markup(page->text,
                          "<nav><a href=\"" PMV_PAGE_FILE
                          "\">pmv report</a> <a href=\"" PMV_RESULTS_PAGE
                          "\">All results</a></nav>\n<h1>%s</h1>\n",
                          title);
}

static bool finish(pmv_page *page, pmv_folder *folder, const char *name, GError **error) {
    return pmv_folder_give(
        folder, name, g_string_append(g_steal_pointer(&page->text), "</body></html>\n"), error);
}

char *pmv_page_of_study(const pmv_document *document, const char *study) {
    g_autofree char *stem = pmv_stem_of(study);
    return document->sections->len == 1 ? g_strdup(PMV_PAGE_FILE)
                                        : g_strconcat("study-", stem, ".html", NULL);
}

static GHashTable *by_subject(const GPtrArray *figures) {
    GHashTable *lists = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_ptr_array_unref);
    for (unsigned n = 0; n < figures->len; n++) {
        pmv_figure *figure = figures->pdata[n];
        if (!g_hash_table_contains(lists, figure->subject))
            g_hash_table_insert(lists, (void *)figure->subject, g_ptr_array_new());
        if (figure->drawn)
            g_ptr_array_add(g_hash_table_lookup(lists, figure->subject), figure);
    }
    return lists;
}

/* The first page comes last, so that all that it links to is there. */
bool pmv_write_pages(const pmv_album *album, const json_t *changes, const char *problem,
                     pmv_folder *folder, GError **error) {
    const pmv_document *document = album->document;
    g_autoptr(GHashTable) figures = by_subject(album->figures);
    pmv_page page = {document, changes, problem, .figures = figures};
    if (!write_assets(&page, folder, error))
        return false;
    for (unsigned s = 0; document->sections->len > 1 && s < document->sections->len; s++) {
        const pmv_section *section = document->sections->pdata[s];
        g_autofree char *name = pmv_page_of_study(document, section->name);
        begin(&page, section->name, false);
        pmv_append_study(&page, section);
        if (!finish(&page, folder, name, error))
            return false;
    }
    begin(&page, "All results", false);
    pmv_append_all_results(&page);
    if (!finish(&page, folder, PMV_RESULTS_PAGE, error))
        return false;
    begin(&page, pmv_headline(document), true);
    pmv_append_overview(&page);
    return finish(&page, folder, PMV_PAGE_FILE, error);
}
