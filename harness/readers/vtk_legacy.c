/* VTK's legacy format, up to version 5.1, as text or binary. Binary data is big-endian. */
#include "harness/filter.h"
#include "harness/readers/vtk_arrays.h"

#include <math.h>

enum { MOST_WORDS = 6, LONGEST_LINE = 600 };

typedef struct {
    pmv_snapshot *s;
    const char *at, *line;
    char *words[MOST_WORDS], buffer[LONGEST_LINE + 1]; /* of the line; empty past its last */
    bool binary, has_points;
    pmv_vtk_owner owner;
    size_t tuples;         /* of the owner */
    const double *corners; /* if each cell is one point */
    size_t corner_stride, cells;
    GError **error;
} parser;

/* False at the end of the file. */
static bool read_words(parser *p) {
    while (p->at < p->s->end && g_ascii_isspace(*p->at))
        p->at++;
    p->line = p->at;
    p->at = pmv_next_line(p->at, p->s->end);
    size_t length = MIN(p->at - p->line, LONGEST_LINE);
    memcpy(p->buffer, p->line, length);
    p->buffer[length] = '\0';
    char *rest;
    for (int n = 0; n < MOST_WORDS; n++) {
        char *word = strtok_r(n ? NULL : p->buffer, " \t\r\n", &rest);
        p->words[n] = word ? word : p->buffer + length;
    }
    return length > 0;
}

static bool is_keyword(const parser *p, const char *keywords) {
    g_autofree char *upper = g_ascii_strup(p->words[0], -1);
    return *upper && pmv_is_among(upper, keywords);
}

static bool next_is(parser *p, const char *keyword) {
    parser ahead = *p;
    return read_words(&ahead) && is_keyword(&ahead, keyword) && read_words(p);
}

static bool read_count(parser *p, int word, size_t *count) {
    guint64 value = 0;
    bool well = g_ascii_string_to_unsigned(p->words[word], 10, 0, G_MAXINT32, &value, NULL);
    *count = value;
    return well || pmv_fail_at(p->s, p->line, p->error, "'%.40s' is not a count of at most 2^31",
                               p->words[word]);
}

static void skip_metadata(parser *p) {
    if (!next_is(p, "METADATA"))
        return;
    for (bool blank = false; !blank && p->at < p->s->end; p->at = pmv_next_line(p->at, p->s->end))
        blank = *p->at == '\n' || *p->at == '\r';
}

/* Skips them if `values` is NULL. */
static bool read_values(parser *p, const char *type_name, size_t count, double **values) {
    pmv_vtk_type type = pmv_vtk_type_named(type_name);
    if (!type.kind)
        return pmv_fail_at(p->s, p->line, p->error, "pmv does not read the type '%.40s'",
                           type_name);
    size_t left = p->s->end - p->at;
    if (count > (p->binary ? left / type.size : (left + 1) / 2))
        return pmv_fail_at(p->s, p->line, p->error,
                           "the header promises %zu numbers, but only %zu bytes follow", count,
                           left);
    if (values && !(*values = pmv_reserve_values(p->s, count, p->error)))
        return false;
    if (p->binary && values)
        pmv_vtk_convert(p->at, type, true, count, *values);
    p->at = p->binary ? p->at + count * type.size
                      : pmv_scan_numbers(p->s, p->at, p->s->end, count, values ? *values : NULL,
                                         p->error);
    if (p->at)
        skip_metadata(p);
    return p->at != NULL;
}

/* In binary the top two bits of a string's first byte give the size of its length. */
static bool skip_strings(parser *p, size_t count) {
    for (; count > 0 && p->at < p->s->end; count--) {
        size_t head = (size_t)8 >> ((guchar)*p->at >> 6), left = p->s->end - p->at,
               length = *p->at & 63;
        for (size_t n = 1; n < MIN(head, left); n++)
            length = length << 8 | (guchar)p->at[n];
        p->at = p->binary ? p->at + MIN(left, head + length) : pmv_next_line(p->at, p->s->end);
    }
    skip_metadata(p);
    return count == 0 || pmv_fail_at(p->s, p->at, p->error, "the file ends within its strings");
}

static bool read_time(parser *p, const char *type) {
    double *time;
    if (!read_values(p, type, 1, &time))
        return false;
    p->s->time = *time;
    p->s->time_source = "its field data";
    return true;
}

static bool read_array(parser *p, const char *encoded_name, const char *type, size_t tuples,
                       size_t components) {
    pmv_snapshot *s = p->s;
    g_autofree char *decoded = g_uri_unescape_string(encoded_name, NULL);
    const char *name = decoded ? decoded : encoded_name, *line = p->line;
    if (g_ascii_strcasecmp(type, "string") == 0)
        return skip_strings(p, tuples * components);
    if (tuples * components == 1 && pmv_vtk_is_time(name))
        return read_time(p, type);
    if (p->owner != PMV_OF_FIELD && tuples != p->tuples)
        return pmv_fail_at(s, line, p->error, "'%.40s' has %zu values, where there should be %zu",
                           name, tuples, p->tuples);
    bool for_particles = p->has_points ? tuples == s->count : tuples > 1, wanted = false;
    int first = for_particles ? pmv_vtk_declare(s, name, components, &wanted, p->error) : 0;
    double *values = NULL;
    if (first < 0 || !read_values(p, type, tuples * components, wanted ? &values : NULL))
        return false;
    if (!wanted)
        return true;
    if (!p->has_points && s->count && s->count != tuples)
        return pmv_fail_at(s, line, p->error, "the arrays of the field differ in length");
    s->count = tuples;
    pmv_vtk_attach(s, first, components, values);
    return p->owner != PMV_OF_CELLS ||
           (p->corners && p->cells == tuples &&
            pmv_vtk_order_by_points(tuples, p->corners, p->corner_stride, components, values)) ||
           pmv_fail_at(s, line, p->error, "'%.40s' belongs to cells that are not one point each",
                       name);
}

static bool read_points(parser *p) {
    size_t count;
    if (!read_count(p, 1, &count))
        return false;
    if (p->has_points || count > PMV_MOST_ROWS || (p->s->count && p->s->count != count))
        return pmv_fail_at(
            p->s, p->line, p->error,
            "POINTS must come once, with at most %d points, and as many as the field has values",
            PMV_MOST_ROWS);
    p->s->count = count;
    p->has_points = true;
    p->owner = PMV_OF_FIELD;
    return read_array(p, "Points", p->words[2], count, 3);
}

/* Before version 5, each cell is its number of points and then those. */
static bool read_cells(parser *p) {
    size_t count, size;
    if (!read_count(p, 1, &count) || !read_count(p, 2, &size))
        return false;
    bool modern = next_is(p, "OFFSETS");
    if (modern && !(read_values(p, p->words[1], count, NULL) &&
                    (next_is(p, "CONNECTIVITY") ||
                     pmv_fail_at(p->s, p->at, p->error, "CONNECTIVITY should follow"))))
        return false;
    bool single = modern ? size + 1 == count : size == 2 * count;
    double *corners = NULL;
    if (!read_values(p, modern ? p->words[1] : "int", size, single ? &corners : NULL))
        return false;
    if (single && size > 0) {
        p->corner_stride = modern ? 1 : 2;
        p->corners = corners + !modern;
        p->cells = size / p->corner_stride;
    }
    return true;
}

static bool read_field(parser *p) {
    size_t arrays, components, tuples;
    if (!read_count(p, 2, &arrays))
        return false;
    for (; arrays > 0; arrays--) {
        if (!read_words(p))
            return pmv_fail_at(p->s, p->at, p->error,
                               "the file ends %zu arrays before its field does", arrays);
        if (!is_keyword(p, "NULL_ARRAY") &&
            !(read_count(p, 1, &components) && read_count(p, 2, &tuples) &&
              read_array(p, p->words[0], p->words[3], tuples, components)))
            return false;
    }
    return true;
}

static bool read_attribute(parser *p) {
    size_t components = is_keyword(p, "VECTORS|NORMALS") ? 3
                        : is_keyword(p, "TENSORS")       ? 9
                        : is_keyword(p, "TENSORS6")      ? 6
                                                         : 1;
    const char *colour = p->binary ? "unsigned_char" : "float";
    if (is_keyword(p, "LOOKUP_TABLE"))
        return read_count(p, 2, &components) && read_values(p, colour, 4 * components, NULL);
    if (is_keyword(p, "COLOR_SCALARS|TEXTURE_COORDINATES"))
        return read_count(p, 2, &components) &&
               read_values(p, *p->words[3] ? p->words[3] : colour, components * p->tuples, NULL);
    bool scalars = is_keyword(p, "SCALARS");
    if (scalars && *p->words[3] && !read_count(p, 3, &components))
        return false;
    g_autofree char *name = g_strdup(p->words[1]), *type = g_strdup(p->words[2]);
    if (scalars)
        next_is(p, "LOOKUP_TABLE");
    return read_array(p, name, type, p->tuples, components);
}

static bool read_section(parser *p) {
    size_t count;
    if (is_keyword(p, "POINTS"))
        return read_points(p);
    if (is_keyword(p, "CELLS|VERTICES|LINES|POLYGONS|TRIANGLE_STRIPS"))
        return read_cells(p);
    if (is_keyword(p, "CELL_TYPES"))
        return read_count(p, 1, &count) && read_values(p, "int", count, NULL);
    if (is_keyword(p, "FIELD"))
        return read_field(p);
    if (p->has_points && is_keyword(p, "POINT_DATA|CELL_DATA")) {
        p->owner = is_keyword(p, "POINT_DATA") ? PMV_OF_POINTS : PMV_OF_CELLS;
        return read_count(p, 1, &p->tuples) &&
               (p->owner == PMV_OF_CELLS || p->tuples == p->s->count ||
                pmv_fail_at(p->s, p->line, p->error, "there is data for %zu points, but %zu points",
                            p->tuples, p->s->count));
    }
    if (p->owner != PMV_OF_FIELD &&
        is_keyword(p, "SCALARS|VECTORS|NORMALS|TENSORS|TENSORS6|GLOBAL_IDS|PEDIGREE_IDS|LOOKUP_"
                      "TABLE|COLOR_SCALARS|TEXTURE_COORDINATES"))
        return read_attribute(p);
    return pmv_fail_at(p->s, p->line, p->error,
                       "'%.40s' does not belong here; is a count above wrong?", p->words[0]);
}

bool pmv_read_legacy_vtk(pmv_snapshot *s, GError **error) {
    s->format = "legacy VTK";
    parser p = {s, s->text, .owner = PMV_OF_FIELD, .error = error};
    read_words(&p);
    p.at = pmv_next_line(p.at, p.s->end); /* the title, which may be empty */
    if (!next_is(&p, "ASCII|BINARY"))
        return pmv_fail_at(s, p.at, error, "the third line must be ASCII or BINARY");
    p.binary = is_keyword(&p, "BINARY");
    if (!next_is(&p, "DATASET") || (g_ascii_strcasecmp(p.words[1], "POLYDATA") != 0 &&
                                    g_ascii_strcasecmp(p.words[1], "UNSTRUCTURED_GRID") != 0))
        return pmv_fail_at(s, p.line, error,
                           "particles are a DATASET of POLYDATA or UNSTRUCTURED_GRID");
    while (read_words(&p))
        if (!read_section(&p))
            return false;
    return p.has_points || pmv_fail_at(s, p.at, error, "the file ends without POINTS");
}
