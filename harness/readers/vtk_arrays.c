#include "harness/readers/vtk_arrays.h"

#include "core/memory.h"
#include "harness/filter.h"

pmv_vtk_type pmv_vtk_type_named(const char *name) {
    static const struct {
        const char *names;
        pmv_vtk_type type;
    } TYPES[] = {
        {"float|float32|vtktypefloat32", {'f', 4}},
        {"double|float64|vtktypefloat64", {'f', 8}},
        {"char|signed_char|int8|vtktypeint8", {'i', 1}},
        {"short|int16|vtktypeint16", {'i', 2}},
        {"int|vtkidtype|int32|vtktypeint32", {'i', 4}},
        {"long|int64|vtktypeint64", {'i', 8}},
        {"unsigned_char|uint8|vtktypeuint8", {'u', 1}},
        {"unsigned_short|uint16|vtktypeuint16", {'u', 2}},
        {"unsigned_int|uint32|vtktypeuint32", {'u', 4}},
        {"unsigned_long|uint64|vtktypeuint64", {'u', 8}},
    };
    g_autofree char *lower = g_ascii_strdown(name, -1);
    for (size_t n = 0; n < G_N_ELEMENTS(TYPES) && *lower; n++)
        if (pmv_is_among(lower, TYPES[n].names))
            return TYPES[n].type;
    return (pmv_vtk_type){0};
}

static inline __attribute__((always_inline)) void convert(const guchar *bytes, char kind,
                                                          unsigned size, bool big_endian,
                                                          size_t count, double *values) {
    /* From the end, since the values are no smaller than what they replace. */
    for (size_t n = count; n-- > 0;) {
        guint64 bits = 0;
        memcpy(&bits, bytes + n * size, size);
        bits = big_endian ? GUINT64_FROM_BE(bits) >> (64 - 8 * size) : GUINT64_FROM_LE(bits);
        guint64 sign = (guint64)1 << (8 * size - 1);
        if (kind == 'f')
            values[n] = size == 8 ? (union {
                                        guint64 bits;
                                        double x;
                                    }){bits}
                                        .x
                                  : (union {
                                        guint32 bits;
                                        float x;
                                    }){(guint32)bits}
                                        .x;
        else
            values[n] = kind == 'i' ? (double)(gint64)((bits ^ sign) - sign) : (double)bits;
    }
}

void pmv_vtk_convert(const void *bytes, pmv_vtk_type type, bool big_endian, size_t count,
                     double *values) {
    if (type.kind == 'f' && type.size == 8 && big_endian == (G_BYTE_ORDER == G_BIG_ENDIAN)) {
        if (bytes != values)
            memmove(values, bytes, count * sizeof *values);
    } else if (type.size == 4) {
        convert(bytes, type.kind, 4, big_endian, count, values);
    } else {
        convert(bytes, type.kind, type.size, big_endian, count, values);
    }
}

int pmv_vtk_declare(pmv_snapshot *s, const char *name, size_t components, bool *wanted,
                    GError **error) {
    int first = (int)s->columns->len;
    g_autofree char *unit = NULL, *stem = pmv_split_heading(name, &unit);
    *wanted = false;
    for (size_t c = 0; c < components; c++) {
        g_autofree char *heading =
            components == 1 ? g_strdup(name)
                            : g_strdup_printf(*unit ? "%s:%zu [%s]" : "%s:%zu%s", stem, c, unit);
        const pmv_column *column = pmv_add_column(s, heading, error);
        if (!column)
            return -1;
        *wanted |= column->wanted;
    }
    return first;
}

void pmv_vtk_attach(pmv_snapshot *s, int first, size_t components, double *values) {
    for (size_t c = 0; c < components; c++) {
        pmv_column *column = s->columns->pdata[first + c];
        column->values = values + c;
        column->stride = components;
    }
}

bool pmv_vtk_order_by_points(size_t count, const double *corners, size_t stride, size_t components,
                             double *values) {
    g_autofree double *by_cell = g_memdup2(values, count * components * sizeof *values);
    g_autofree bool *taken = pmv_allocate(count, sizeof *taken);
    for (size_t cell = 0; cell < count; cell++) {
        double point = corners[cell * stride];
        if (!(point >= 0 && point < (double)count) || taken[(size_t)point])
            return false;
        taken[(size_t)point] = true;
        memcpy(values + (size_t)point * components, by_cell + cell * components,
               components * sizeof *values);
    }
    return true;
}
