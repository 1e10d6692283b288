/* The report's HTML pages, which need no network, and the parts that they share. */
#ifndef PMV_REPORTS_PAGES_PAGE_H
#define PMV_REPORTS_PAGES_PAGE_H

#include "reports/plots/figure.h"

#define PMV_RESULTS_PAGE "results.html"

typedef struct {
    const pmv_document *document;
    const json_t *changes; /* see pmv_publish */
    const char *problem;   /* why figures are missing, or NULL */
    GHashTable *figures;   /* subject -> array of the figures that were drawn */
    bool typesets;         /* KaTeX lies beside the pages */
    GString *text;         /* of the page that is being written */
} pmv_page;

/* Writes every page, with its style and scripts. */
bool pmv_write_pages(const pmv_album *album, const json_t *changes, const char *problem,
                     pmv_folder *folder, GError **error);

/* The bodies of the pages. A report of one study has that study on its first page. */
void pmv_append_overview(pmv_page *page);
void pmv_append_study(pmv_page *page, const pmv_section *section);
void pmv_append_all_results(pmv_page *page);

char *pmv_page_of_study(const pmv_document *document, const char *study);

/* Nothing, if there are no words. */
void pmv_append_paragraph(pmv_page *page, const char *class, const char *lead, const char *words);

void pmv_append_tally(pmv_page *page, const size_t tally[PMV_VERDICTS]);

/* If `folded`, all but the first two are behind a click. */
void pmv_append_figures(pmv_page *page, const void *subject, bool folded);

/* Of one study, or of all if that is NULL. */
void pmv_append_failures(pmv_page *page, const pmv_section *section);

/* A table that the filter acts on, with the failures first. */
void pmv_append_results(pmv_page *page, const GPtrArray *results, bool of_any_study);

#endif
