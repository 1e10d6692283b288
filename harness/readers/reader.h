/* What the readers of the formats share. Each adds columns to a snapshot, from its text. */
#ifndef PMV_HARNESS_READERS_READER_H
#define PMV_HARNESS_READERS_READER_H

#include "harness/readers/snapshot.h"

bool pmv_read_csv(pmv_snapshot *s, GError **error);
bool pmv_read_lammps(pmv_snapshot *s, GError **error);
bool pmv_read_legacy_vtk(pmv_snapshot *s, GError **error);
bool pmv_read_hdf5(pmv_snapshot *s, GError **error);

/* For an index of frames it reads nothing, and sets *frame to the name of the file to read. */
bool pmv_read_xml_vtk(pmv_snapshot *s, char **frame, GError **error);

/* Picks the frame and the particles, and gives each role its column. */
bool pmv_select(pmv_snapshot *s, GError **error);

/* NULL, with the error set, past PMV_MOST_COLUMNS. */
pmv_column *pmv_add_column(pmv_snapshot *s, const char *heading, GError **error);

/* By heading or name; letter case counts only if it tells columns apart. NULL if there is none. */
pmv_column *pmv_find_column(const pmv_snapshot *s, const char *name);

/* Room for values that the snapshot frees; NULL, with the error set, if there is none. */
double *pmv_reserve_values(pmv_snapshot *s, size_t count, GError **error);

/* Fills the wanted columns from lines of cells. A space stands for any run of blanks. */
bool pmv_read_rows(pmv_snapshot *s, const char *begin, const char *end, char separator,
                   GError **error);

/* Reads numbers between blanks, and keeps them unless `values` is NULL. Returns their end. */
const char *pmv_scan_numbers(const pmv_snapshot *s, const char *at, const char *end, size_t count,
                             double *values, GError **error);

static inline bool pmv_ends_line(const char *at, const char *end) {
    return *at == '\n' || (*at == '\r' && (at + 1 == end || at[1] != '\n'));
}

/* For the formats whose lines end in a line feed. */
static inline const char *pmv_next_line(const char *at, const char *end) {
    const char *found = memchr(at, '\n', end - at);
    return found ? found + 1 : end;
}

/* Sets "file:line: ..." for a place in the text, or "file: byte N: ...", and is false. */
G_GNUC_PRINTF(4, 5)
bool pmv_fail_at(const pmv_snapshot *s, const char *place, GError **error, const char *format, ...);

/* A word in a marker's column stands for a number that no solver writes. */
double pmv_word_value(const char *word);
bool pmv_is_word(double value);
char *pmv_marker_text(double value);

/* The column that a --where is about. */
char *pmv_where_key(const char *where);

/* The values that --where gives this key, which the reader then deals with; or NULL. */
const char *pmv_choice_for(pmv_snapshot *s, const char *key);

/* Whether a frame at this time is a better answer to the wish than one at that, which may be NaN.
 */
bool pmv_is_better_time(const pmv_wish *wish, double time, double other);

#endif
