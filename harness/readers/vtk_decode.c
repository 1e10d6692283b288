/* Binary data is its length and then itself. Compressed data starts with the number of blocks,
 * their size, the size of the last, and the packed size of each. */
#include "harness/readers/vtk_markup.h"

#include "core/memory.h"

#include <libdeflate.h>

enum { BEST_PACKING = 1032 }; /* of deflate */

typedef struct {
    const pmv_vtk_markup *markup;
    const guchar *bytes;
    size_t length;
} stream;

/* -1 past the end. */
static double header_word(const stream *in, size_t n) {
    unsigned size = in->markup->header_size;
    double word = -1;
    if (n < in->length / size)
        pmv_vtk_convert(in->bytes + n * size, (pmv_vtk_type){'u', size}, in->markup->big_endian, 1,
                        &word);
    return word;
}

static bool unpack(const stream *in, guchar *out, size_t size) {
    double blocks = header_word(in, 0), whole = header_word(in, 1), last = header_word(in, 2);
    double at = (3 + blocks) * in->markup->header_size;
    if (blocks < 1 || at > (double)in->length || whole < 1 || whole > 1e15 || last > whole ||
        (blocks - 1) * whole + (last > 0 ? last : whole) != (double)size)
        return false;
    struct libdeflate_decompressor *inflater = libdeflate_alloc_decompressor();
    bool well = inflater != NULL;
    for (size_t n = 0, done = 0; well && n < (size_t)blocks; n++, done += (size_t)whole) {
        double packed = header_word(in, 3 + n);
        well =
            at + packed <= (double)in->length &&
            libdeflate_zlib_decompress(inflater, in->bytes + (size_t)at, (size_t)packed, out + done,
                                       MIN((size_t)whole, size - done), NULL) == LIBDEFLATE_SUCCESS;
        at += packed;
    }
    libdeflate_free_decompressor(inflater);
    return well;
}

/* Base64 that is not compressed is decoded where the values will be, to save a copy. */
static bool decode_binary(const pmv_vtk_markup *m, const pmv_vtk_array *a, size_t count,
                          double *values) {
    size_t size = count * a->type.size;
    stream in = {m, (const guchar *)a->begin, a->end - a->begin};
    g_autofree guchar *decoded = NULL;
    if (a->storage == PMV_INLINE || !m->raw) {
        decoded = m->compressed ? pmv_reserve(in.length / 4 * 3 + 3, 1) : NULL;
        guchar *room = m->compressed ? decoded : (guchar *)values;
        in = (stream){m, room,
                      g_base64_decode_step(a->begin, in.length, room, &(int){0}, &(unsigned){0})};
    }
    if (m->compressed ? !unpack(&in, (guchar *)values, size)
                      : header_word(&in, 0) != (double)size || in.length - m->header_size < size)
        return false;
    if (!m->compressed)
        memmove(values, in.bytes + m->header_size, size);
    pmv_vtk_convert(values, a->type, m->big_endian, count, values);
    return true;
}

static bool decode_text(const pmv_snapshot *s, const pmv_vtk_array *a, size_t count, double *values,
                        GError **error) {
    const char *at = pmv_scan_numbers(s, a->begin, a->end, count, values, error);
    while (at && at < a->end && g_ascii_isspace(*at))
        at++;
    return at && (at == a->end ||
                  pmv_fail_at(s, at, error,
                              "'%.40s' has more than the %zu numbers that the header promises",
                              a->name, count));
}

double *pmv_vtk_decode(const pmv_snapshot *s, const pmv_vtk_markup *markup, const pmv_vtk_array *a,
                       GError **error) {
    size_t count = a->tuples * a->components, length = a->begin ? a->end - a->begin : 0;
    size_t most = a->storage == PMV_ASCII ? (length + 1) / 2
                  : a->type.kind ? length * (markup->compressed ? BEST_PACKING : 1) / a->type.size
                                 : 0;
    if (count > most) {
        pmv_fail_at(
            s, a->tag, error,
            a->type.kind
                ? "the header promises %zu numbers for '%.40s', but it has only %zu bytes"
                : "the %zu values of '%.40s' are of a type that pmv does not read (%zu bytes)",
            count, a->name, length);
        return NULL;
    }
    g_autofree double *values =
        g_try_malloc(MAX(count * sizeof(double), length / 4 * 3) + sizeof(double));
    pmv_in_huge_pages(values, count * sizeof(double));
    bool well =
        values ? count == 0 || (a->storage == PMV_ASCII
                                    ? decode_text(s, a, count, values, error)
                                    : decode_binary(markup, a, count, values) ||
                                          pmv_fail_at(s, a->tag, error,
                                                      "'%.40s' is damaged, or does not hold the "
                                                      "%zu numbers that the header promises",
                                                      a->name, count))
               : pmv_fail_at(s, a->tag, error, "there is no memory for %zu numbers", count);
    return well ? g_steal_pointer(&values) : NULL;
}
