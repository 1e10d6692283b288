/* Finds the command and reads its options. */
#include "harness/commands/commands.h"
#include "harness/names.h"
#include "harness/provenance.h"
#include "harness/worker.h"
#include "reports/error.h"

#include <gsl/gsl_errno.h>
#include <locale.h>
#include <signal.h>
#include <stdio.h>

static const struct {
    const char *name, *operands, *about;
    int (*run)(const pmv_call *call, GError **error);
} COMMANDS[] = {
    {"list", "[SHELF]", "List the studies, or the methods, problems, benchmarks or paper",
     pmv_command_list},
    {"show", "NAME", "Describe a study, method or problem", pmv_command_show},
    {"run", "[STUDY...]", "Run studies and write a report", pmv_command_run},
    {"paper", "[STUDY...]", "Reproduce the paper of Zhu, Zhang and Guo", pmv_command_paper},
    {"bench", "[BENCHMARK...]", "Time the solvers", pmv_command_bench},
    {"sim", "PROBLEM", "Run one problem and write its frames", pmv_command_sim},
    {"new", "KIND NAME", "Write NAME.c: a wall, tension, kernel, material or study",
     pmv_command_new},
    {"try", "FILE...", "Judge plug-ins, and rank them beside the built-in methods",
     pmv_command_try},
    {"init", "PROBLEM", "Print the initial particles, for another solver", pmv_command_init},
    {"exact", "PROBLEM POINTS", "Print the exact fields at a file's points", pmv_command_exact},
    {"read", "FILE", "Print the particles that check would use", pmv_command_read},
    {"check", "PROBLEM FILE...", "Judge another solver's output", pmv_command_check},
    {"drive", "SOLVER.ini", "Run another solver over a ladder, and judge it", pmv_command_drive},
    {"order", "TABLE", "Fit orders to a table of errors or values", pmv_command_order},
    {"compare", "OLD NEW", "Find the regressions between two runs", pmv_command_compare},
    {"baseline", "RUN FILE", "Keep a good run in a small file, for compare", pmv_command_baseline},
    {"merge", "DIR...", "Join the shards of a run", pmv_command_merge},
    {"report", "DIR", "Render DIR/results.json again", pmv_command_report},
};

static void print_usage(FILE *stream) {
    fputs("pmv verifies particle methods against exact solutions.\n\n", stream);
    for (size_t c = 0; c < G_N_ELEMENTS(COMMANDS); c++)
        fprintf(stream, "  pmv %-9s%-17s%s\n", COMMANDS[c].name, COMMANDS[c].operands,
                COMMANDS[c].about);
    fputs("\n'pmv COMMAND --help' lists a command's options.\n"
          "Exit status: 0 all is well; 1 a fail or error verdict, or a regression; 2 bad usage or "
          "input.\n",
          stream);
}

char **pmv_parse_options(const pmv_call *call, const GOptionEntry *options, unsigned least,
                         unsigned most, GError **error) {
    g_autofree char *usage = g_strjoin(" ", "pmv", call->name, NULL);
    g_set_prgname(usage);
    g_autoptr(GOptionContext) context = g_option_context_new(call->operands);
    g_option_context_set_summary(context, call->about);
    g_auto(GStrv) operands = NULL;
    const GOptionEntry rest[] = {
        {G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &operands, NULL, NULL}, {0}};
    g_option_context_add_main_entries(context, rest, NULL);
    if (options)
        g_option_context_add_main_entries(context, options, NULL);

    g_auto(GStrv) words = g_strdupv(call->argv + 1);
    g_autoptr(GError) problem = NULL;
    if (!g_option_context_parse_strv(context, &words, &problem)) {
        pmv_fail(error, "%s; '%s --help' lists the options", problem->message, usage);
        return NULL;
    }
    unsigned count = operands ? g_strv_length(operands) : 0;
    if (count < least || count > most) {
        pmv_fail(error, "usage: %s %s", usage, call->operands);
        return NULL;
    }
    return operands ? g_steal_pointer(&operands) : g_new0(char *, 1);
}

static int dispatch(char **argv, const pmv_suite *suite, GError **error) {
    if (g_strv_contains(PMV_NAMES("help", "--help", "-h"), argv[1])) {
        print_usage(stdout);
        return PMV_EXIT_GOOD;
    }
    if (g_str_equal(argv[1], "--version")) {
        printf("pmv %s\n", pmv_version());
        return PMV_EXIT_GOOD;
    }
    const char *names[G_N_ELEMENTS(COMMANDS) + 1] = {NULL};
    for (size_t c = 0; c < G_N_ELEMENTS(COMMANDS); c++) {
        names[c] = COMMANDS[c].name;
        if (g_str_equal(argv[1], names[c]))
            return COMMANDS[c].run(
                &(pmv_call){suite, argv, names[c], COMMANDS[c].operands, COMMANDS[c].about}, error);
    }
    pmv_unknown_name(error, "command", argv[1], names);
    return PMV_EXIT_USAGE;
}

int pmv_main(int argc, char **argv, const pmv_suite *suite) {
    gsl_set_error_handler_off();
    setlocale(LC_CTYPE, "");  /* numbers keep their decimal point in every locale */
    signal(SIGXFSZ, SIG_IGN); /* so that a quota is an error, as a full disk is */
    if (argc < 2) {
        print_usage(stderr);
        return PMV_EXIT_USAGE;
    }
    if (g_str_equal(argv[1], "worker"))
        return pmv_worker_serve(suite, argv + 2);

    g_autoptr(GError) error = NULL;
    int status = dispatch(argv, suite, &error);
    if ((fflush(stdout) != 0 || ferror(stdout)) && !error)
        pmv_fail(&error, "cannot write to standard output");
    if (!error)
        return status;
    fprintf(stderr, "pmv: %s\n", error->message);
    return PMV_EXIT_USAGE;
}
