#include "reports/schema.h"

#include "reports/document.h"
#include "reports/error.h"

typedef struct shape shape;

typedef struct {
    const char *key;
    const shape *shape;
    bool required; /* otherwise it may be missing or null */
} member;

struct shape {
    const char *words;
    bool (*fits)(const json_t *value);
    const member *members; /* of an object; others are allowed */
    const shape *each;     /* of an array's items, or of all of an object's values */
};

#define MEMBERS(...)                                                                               \
    (const member[]) {                                                                             \
        __VA_ARGS__, {                                                                             \
            0                                                                                      \
        }                                                                                          \
    }

static bool is_text(const json_t *value) {
    return json_is_string(value);
}

static bool is_number(const json_t *value) {
    return json_is_number(value);
}

static bool is_positive(const json_t *value) {
    return json_number_value(value) > 0;
}

static bool is_truth(const json_t *value) {
    return json_is_boolean(value);
}

static bool is_object(const json_t *value) {
    return json_is_object(value);
}

static bool is_list(const json_t *value) {
    return json_is_array(value);
}

static bool is_filled(const json_t *value) {
    return json_array_size(value) > 0;
}

static bool is_triple(const json_t *value) {
    return json_array_size(value) == 3;
}

static bool is_pair(const json_t *value) {
    return json_array_size(value) == 2;
}

static bool is_cell(const json_t *value) {
    return json_is_string(value) || json_is_number(value) || json_is_null(value);
}

static bool is_file_name(const json_t *value) {
    return json_is_string(value) && g_regex_match_simple("^[A-Za-z0-9][-_A-Za-z0-9]{0,99}\\z",
                                                         json_string_value(value), 0, 0);
}

static bool is_verdict(const json_t *value) {
    return pmv_verdict_named(json_string_value(value)) < PMV_VERDICTS;
}

static const shape TEXT = {"text", .fits = is_text};
static const shape NUMBER = {"a number", .fits = is_number};
static const shape POSITIVE = {"a positive number", .fits = is_positive};
static const shape TRUTH = {"true or false", .fits = is_truth};
static const shape VERDICT = {"pass, known-limit, measured, fail or error", .fits = is_verdict};
static const shape VARIANT = {"an object", is_object, .each = &TEXT};

static const shape LEVEL = {"an object", is_object,
                            .members = MEMBERS({"h", &POSITIVE, true}, {"value", &NUMBER, false},
                                               {"particles", &NUMBER, false},
                                               {"seconds", &NUMBER, false})};
static const shape LEVELS = {"a list", is_list, .each = &LEVEL};
static const shape ORDER = {"an object or null", is_object,
                            .members = MEMBERS({"value", &NUMBER, true}, {"low", &NUMBER, false},
                                               {"high", &NUMBER, false})};
static const shape RESULT = {
    "an object", is_object,
    .members =
        MEMBERS({"study", &TEXT, true}, {"variant", &VARIANT, true}, {"quantity", &TEXT, true},
                {"levels", &LEVELS, true}, {"verdict", &VERDICT, true},
                {"experiment", &TEXT, false}, {"norm", &TEXT, false}, {"refines", &TEXT, false},
                {"order", &ORDER, false}, {"exact", &TRUTH, false}, {"round_off", &POSITIVE, false},
                {"expected_order", &NUMBER, false}, {"expected", &TEXT, false},
                {"reason", &TEXT, false}, {"rerun", &TEXT, false})};
static const shape RESULTS = {"a list of at least one result", is_filled, .each = &RESULT};

static const shape POINT = {"a list of x, y and the error", is_triple, .each = &NUMBER};
static const shape POINTS = {"a list of at least one point", is_filled, .each = &POINT};
static const shape PICTURE = {"an object", is_object,
                              .members =
                                  MEMBERS({"study", &TEXT, true}, {"experiment", &TEXT, true},
                                          {"variant", &VARIANT, true}, {"label", &TEXT, true},
                                          {"refines", &TEXT, true}, {"h", &POSITIVE, true},
                                          {"spacing", &NUMBER, true}, {"points", &POINTS, true})};
static const shape PICTURES = {"a list", is_list, .each = &PICTURE};

static const shape FILE_NAME = {"letters, digits, - and _", .fits = is_file_name};
static const shape CELL = {"text, a number or null", .fits = is_cell};
static const shape ROW = {"a list of at least one cell", is_filled, .each = &CELL};
static const shape ROWS = {"a list", is_list, .each = &ROW};
static const shape TABLE = {"an object", is_object,
                            .members = MEMBERS({"name", &FILE_NAME, true}, {"title", &TEXT, true},
                                               {"caption", &TEXT, false}, {"columns", &ROW, true},
                                               {"rows", &ROWS, true})};
static const shape TABLES = {"a list", is_list, .each = &TABLE};

static const shape FRAME = {"an object", is_object,
                            .members = MEMBERS({"title", &TEXT, true}, {"points", &TEXT, true})};
static const shape FRAMES = {"a list of at least one frame", is_filled, .each = &FRAME};
static const shape PANEL = {"an object", is_object,
                            .members = MEMBERS({"title", &TEXT, true}, {"frames", &FRAMES, true})};
static const shape PANELS = {"a list of at least one panel", is_filled, .each = &PANEL};
static const shape FILM = {"an object", is_object,
                           .members =
                               MEMBERS({"title", &TEXT, true}, {"label", &TEXT, true},
                                       {"spacing", &POSITIVE, true}, {"panels", &PANELS, true})};
static const shape FILMS = {"a list", is_list, .each = &FILM};

static const shape PAIR = {"a list of x and y", is_pair, .each = &NUMBER};
static const shape TRACE = {"a list", is_list, .each = &PAIR};
static const shape CURVE = {"an object", is_object,
                            .members =
                                MEMBERS({"variant", &VARIANT, true}, {"points", &TRACE, true})};
static const shape SERIES = {"a list of at least one curve", is_filled, .each = &CURVE};
static const shape CURVE_FIGURE = {
    "an object", is_object,
    .members = MEMBERS({"study", &TEXT, true}, {"experiment", &TEXT, true}, {"x", &TEXT, true},
                       {"y", &TEXT, true}, {"exact", &TRACE, false}, {"series", &SERIES, true})};
static const shape CURVES = {"a list", is_list, .each = &CURVE_FIGURE};

static const shape NAMES = {"a list", is_list, .each = &TEXT};
static const shape METHODS = {"an object", is_object, .each = &NAMES};

static const shape DOCUMENT = {
    "an object", is_object,
    .members = MEMBERS({"format", &POSITIVE, true}, {"results", &RESULTS, true},
                       {"complete", &TRUTH, false}, {"methods", &METHODS, false},
                       {"pictures", &PICTURES, false}, {"tables", &TABLES, false},
                       {"films", &FILMS, false}, {"curves", &CURVES, false})};

/* On failure, each level puts its own name before the message. */
static bool conforms(const json_t *value, const shape *s, GError **error) {
    if (!s->fits(value))
        return pmv_fail(error, " %s %s", value ? "must be" : "is missing; it must be", s->words);
    for (const member *m = s->members; m && m->key; m++) {
        const json_t *part = json_object_get(value, m->key);
        if ((m->required || (part && !json_is_null(part))) && !conforms(part, m->shape, error)) {
            g_prefix_error(error, "%s%s", s == &DOCUMENT ? "" : ".", m->key);
            return false;
        }
    }
    if (!s->each)
        return true;
    size_t n;
    const char *key;
    json_t *part;
    json_array_foreach (value, n, part)
        if (!conforms(part, s->each, error)) {
            g_prefix_error(error, "[%zu]", n);
            return false;
        }
    json_object_foreach ((json_t *)value, key, part)
        if (!conforms(part, s->each, error)) {
            g_prefix_error(error, ".%s", key);
            return false;
        }
    return true;
}

bool pmv_check_schema(const json_t *root, GError **error) {
    const json_t *format = json_object_get(root, "format");
    if (json_is_number(format) && json_number_value(format) != PMV_FORMAT)
        return pmv_fail(error, "it is in format %g, and this pmv reads format %d",
                        json_number_value(format), PMV_FORMAT);
    if (!json_is_object(root))
        return pmv_fail(error, "a results document is an object, not a list");
    return conforms(root, &DOCUMENT, error);
}
