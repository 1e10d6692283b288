#include "harness/commands/run_options.h"

#include "harness/median.h"
#include "harness/names.h"
#include "harness/provenance.h"
#include "harness/room.h"
#include "harness/shards.h"
#include "reports/error.h"

bool pmv_in_range(const char *option, int value, int most, GError **error) {
    return (value >= 1 && value <= most) ||
           pmv_fail(error, "--%s must be from 1 to %d, not %d", option, most, value);
}

static bool read_tier(const char *name, pmv_tier *tier, GError **error) {
    for (*tier = PMV_QUICK; *tier < PMV_TIERS; (*tier)++)
        if (!name || g_str_equal(name, pmv_tier_names[*tier]))
            return true;
    return pmv_unknown_name(error, "tier", name, pmv_tier_names);
}

void pmv_run_options_release(pmv_run_options *o) {
    pmv_presentation_release(&o->shown);
    g_free(o->tier);
    g_free(o->out);
    g_free(o->tank);
    g_free(o->shard);
    g_free(o->against);
    g_strfreev(o->sbatch);
    json_decref(o->shards);
    g_strfreev(o->assignments);
    g_strfreev(o->files);
    g_strfreev(o->studies);
}

/* The trials that run at one time may have half of the machine's memory between them. */
static int memory_for(int jobs) {
    return (int)fmax(1024, pmv_machine_mebibytes() / 2 / jobs);
}

static bool settle_sharing(pmv_run_options *o, GError **error) {
    pmv_request *r = &o->request;
    if ((o->shard != NULL) + (o->slurm != G_MININT) + o->fail_fast > 1)
        return pmv_fail(error, "--shard, --slurm and --fail-fast do not go together");
    if (o->slurm != G_MININT && o->resume)
        return pmv_fail(error,
                        "--slurm starts a new run; 'scontrol requeue' resumes one of its shards");
    if (o->sbatch && o->slurm == G_MININT)
        return pmv_fail(error, "--sbatch needs --slurm N");
    r->fail_fast = o->fail_fast;
    r->shards = MAX(0, o->slurm);
    return o->shard
               ? pmv_shard_read(o->shard, r, error)
               : o->slurm == G_MININT || pmv_in_range("slurm", o->slurm, PMV_MOST_SHARDS, error);
}

static bool settle_rival(pmv_run_options *o, GError **error) {
    o->request.rival = o->against;
    if (o->request.repeats == G_MININT)
        o->request.repeats = o->against ? 20 : 5;
    g_autofree char *found = o->against ? g_find_program_in_path(o->against) : NULL;
    return !o->against ||
           (pmv_in_range("least", o->least, 1000, error) &&
            (found || pmv_fail(error, "--against: '%s' is not a program", o->against)));
}

/* The operands of `try` are its plug-ins; the other commands' are studies. */
bool pmv_run_options_read(const pmv_call *call, pmv_run_options *o, GError **error) {
    pmv_request *r = &o->request;
    bool trying = g_str_equal(call->name, "try");
    *r = (pmv_request){.program = call->argv[0],
                       .verb = call->name,
                       .repeats = G_MININT,
                       .seed = PMV_DEFAULT_SEED,
                       .jobs = (int)g_get_num_processors(),
                       .threads = 1,
                       .timeout = G_MININT,
                       .memory = G_MININT,
                       .trying = trying};
    o->slurm = G_MININT;
    o->least = 8;
    const GOptionEntry common[] = {
        {"tier", 0, 0, G_OPTION_ARG_FILENAME, &o->tier, "quick (the default) or full", "TIER"},
        {"set", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &o->assignments,
         "Pick a variant or set a parameter, or sweep it with A,B,C; may be repeated", "KEY=VALUE"},
        PMV_OUT_OPTION(&o->out),
        PMV_PLUGIN_OPTION(&o->files),
        {"seed", 0, 0, G_OPTION_ARG_INT, &r->seed, "Seed of the random layouts (1)", "N"},
        {"jobs", 'j', 0, G_OPTION_ARG_INT, &r->jobs, "Trials at a time (one for each processor)",
         "N"},
        {"threads", 0, 0, G_OPTION_ARG_INT, &r->threads, "Threads in each trial (1)", "N"},
        {"timeout", 0, 0, G_OPTION_ARG_INT, &r->timeout,
         trying ? "Longest time for one trial (30; 600 in the full tier)"
                : "Longest time for one trial (600)",
         "SECONDS"},
        {"memory", 0, 0, G_OPTION_ARG_INT, &r->memory,
         "Most memory for one trial (half the machine's, over the jobs)", "MIB"},
        {"repeats", 0, g_str_equal(call->name, "run") ? G_OPTION_FLAG_HIDDEN : 0, G_OPTION_ARG_INT,
         &r->repeats, "Timed runs of each trial, after the warm-up (5; 20 with --against)", "N"},
        PMV_PRESENTATION_OPTIONS(&o->shown),
        {"resume", 0, 0, G_OPTION_ARG_NONE, &o->resume,
         "Keep the trials that were finished in this folder", NULL}};
    const GOptionEntry of_run[] = {
        {"fail-fast", 0, 0, G_OPTION_ARG_NONE, &o->fail_fast,
         "Take the cheapest study first, and stop at a failure", NULL},
        {"shard", 0, 0, G_OPTION_ARG_FILENAME, &o->shard,
         "Run one of N parts of like cost, for 'pmv merge'", "I/N"},
        {"slurm", 0, 0, G_OPTION_ARG_INT, &o->slurm, "Submit N shards and their merge to Slurm",
         "N"},
        {"sbatch", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &o->sbatch,
         "An option for sbatch, as in --sbatch=--time=30; may be repeated", "OPTION"}};
    const GOptionEntry of_bench[] = {{"against", 0, 0, G_OPTION_ARG_FILENAME, &o->against,
                                      "Fail if this build is slower than another", "OTHER_PMV"},
                                     {"least", 0, 0, G_OPTION_ARG_INT, &o->least,
                                      "The least slowdown that counts (8)", "PERCENT"}};
    const GOptionEntry of_try[] = {
        {"study", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &o->studies,
         "Run only these studies; may be repeated", "GLOB"},
        {"tank", 0, 0, G_OPTION_ARG_FILENAME, &o->tank,
         "Also try walls in this polygon: rows of x and y", "FILE"},
        {"sanitize", 0, 0, G_OPTION_ARG_NONE, &o->sanitize,
         "Look for memory errors and undefined behaviour, without rivals", NULL}};
    g_autoptr(GArray) entries = g_array_new(TRUE, FALSE, sizeof(GOptionEntry));
    g_array_append_vals(entries, common, G_N_ELEMENTS(common));
    g_array_append_vals(entries, of_run, g_str_equal(call->name, "run") * G_N_ELEMENTS(of_run));
    g_array_append_vals(entries, of_bench,
                        g_str_equal(call->name, "bench") * G_N_ELEMENTS(of_bench));
    g_array_append_vals(entries, of_try, trying * G_N_ELEMENTS(of_try));
    g_auto(GStrv) operands =
        pmv_parse_options(call, (GOptionEntry *)(void *)entries->data, trying, G_MAXUINT, error);
    if (!operands || !settle_sharing(o, error) || !settle_rival(o, error) ||
        !read_tier(o->tier, &r->tier, error) || !pmv_in_range("jobs", r->jobs, 4096, error))
        return false;
    char ***list = trying ? &o->files : &o->studies;
    if (*operands) {
        g_autoptr(GStrvBuilder) joined = g_strv_builder_new();
        g_strv_builder_addv(joined, (const char **)operands);
        g_strv_builder_addv(joined, *list ? (const char **)*list : (const char *[]){NULL});
        g_strfreev(*list);
        *list = g_strv_builder_end(joined);
    }
    r->globs = o->studies;
    r->assignments = o->assignments;
    r->tank_file = o->tank;
    r->repeats = o->sanitize ? 1 : r->repeats;
    if (r->timeout == G_MININT)
        r->timeout = trying && r->tier == PMV_QUICK && !o->sanitize ? 30 : 600;
    r->memory_given = r->memory != G_MININT;
    r->memory = r->memory == G_MININT ? memory_for(r->jobs) : r->memory;
    return pmv_in_range("seed", r->seed, G_MAXINT, error) &&
           pmv_in_range("threads", r->threads, 1024, error) &&
           pmv_in_range("repeats", r->repeats, PMV_MAX_REPEATS, error) &&
           pmv_in_range("timeout", r->timeout, 1000000, error) &&
           pmv_in_range("memory", r->memory, G_MAXINT, error);
}

/* Of a list of texts, or of one member of each object in it; NULL if it is empty. */
static char **words_in(const json_t *list, const char *key) {
    char **words = json_array_size(list) ? g_new0(char *, json_array_size(list) + 1) : NULL;
    for (size_t n = 0; words && n < json_array_size(list); n++) {
        const char *word = json_string_value(key ? json_object_get(json_array_get(list, n), key)
                                                 : json_array_get(list, n));
        words[n] = g_strdup(word ? word : "");
    }
    return words;
}

bool pmv_merge_options_read(const pmv_call *call, pmv_run_options *o, GError **error) {
    const GOptionEntry entries[] = {PMV_OUT_OPTION(&o->out),
                                    {"plugin", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &o->files,
                                     "The run's plug-ins, if they have moved", "FILE"},
                                    PMV_PRESENTATION_OPTIONS(&o->shown),
                                    {0}};
    g_auto(GStrv) operands = pmv_parse_options(call, entries, 1, G_MAXUINT, error);
    if (!operands || !(o->shards = pmv_shards_read(operands, error)))
        return false;
    const json_t *first = json_array_get(o->shards, 0),
                 *provenance = json_object_get(first, "provenance"),
                 *selection = json_object_get(first, "selection");
    o->studies = words_in(json_object_get(selection, "studies"), NULL);
    o->assignments = words_in(json_object_get(selection, "set"), NULL);
    o->files = o->files ? o->files : words_in(json_object_get(provenance, "plugins"), "file");
    o->request =
        (pmv_request){pmv_text_at(provenance, "program"),
                      "run",
                      .globs = o->studies,
                      .assignments = o->assignments,
                      .seed = (int)json_integer_value(json_object_get(provenance, "seed")),
                      .threads = (int)json_integer_value(json_object_get(provenance, "threads")),
                      .repeats = (int)json_integer_value(json_object_get(provenance, "repeats"))};
    return read_tier(pmv_text_at(first, "tier"), &o->request.tier, error);
}
