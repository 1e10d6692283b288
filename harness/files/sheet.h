/* A text file of rows and cells, as people and spreadsheets write it. */
#ifndef PMV_HARNESS_FILES_SHEET_H
#define PMV_HARNESS_FILES_SHEET_H

#include <glib.h>
#include <stdbool.h>

typedef struct {
    unsigned line;
    GPtrArray *cells; /* trimmed, and without the empty ones at the end */
    char separator;
    bool comment; /* it starts with # or %, which is taken off; it may yet be the header */
} pmv_row;

/* An array of pmv_row, without empty rows. The separator is the semicolon, tab, comma, bar or space
 * under which the most rows hold two numbers or more. */
GArray *pmv_sheet_read(const char *path, gsize most_bytes, GError **error);
GArray *pmv_sheet_parse(const char *path, const char *text, gsize length, GError **error);

/* A file's bytes as a string without a byte-order mark, or NULL. */
char *pmv_plain_text(const char *path, const char *bytes, gsize length, GError **error);

/* Whether a row that starts here is a comment, and not a spreadsheet's error such as #N/A. */
bool pmv_starts_comment(const char *at, const char *end);

/* Trimmed, with plain digits, signs and spaces. */
char *pmv_plain_cell(const char *bytes, gsize length);

/* With a point or a comma for decimals; false unless the whole cell is one finite number. */
bool pmv_cell_number(const char *cell, double *number);

/* Also 1/32 and 0.5%. */
bool pmv_cell_figure(const char *cell, double *number);
unsigned pmv_figures_in(const pmv_row *row);

unsigned pmv_numbers_in(const pmv_row *row);

/* Whether the row is one of units, below a header. */
bool pmv_is_unit_row(const pmv_row *row);

/* The header's cells, each with its unit. `units` may be NULL. */
char **pmv_headings_of(const pmv_row *header, const pmv_row *units);

/* Whether the mark in a number such as 1,250 may as well stand for thousands. Points are in doubt
 * only between semicolons, where decimal commas are usual. */
bool pmv_may_group_thousands(char separator, const char *cell);

#define PMV_MIXED_MARKS                                                                            \
    "some numbers have a comma and others a point; use one for decimals and neither for thousands"
#define PMV_DOUBTFUL_MARK                                                                          \
    "the mark before three digits may be for decimals or for thousands; leave it out for "         \
    "thousands, or give one number a fourth decimal"

/* The decimal marks of a sheet's numbers. Start from {0}. */
typedef struct {
    unsigned line[2];    /* the first with a point, and with a comma */
    bool surely_decimal; /* some mark cannot stand for thousands */
} pmv_marks;

void pmv_note_marks(pmv_marks *marks, const pmv_row *row, const char *cell);
bool pmv_marks_are_clear(const pmv_marks *marks, const char *path, GError **error);

#endif
