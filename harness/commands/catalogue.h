/* Everything in a suite that has a name. */
#ifndef PMV_HARNESS_COMMANDS_CATALOGUE_H
#define PMV_HARNESS_COMMANDS_CATALOGUE_H

#include "harness/study.h"

#include <glib.h>

typedef struct {
    const char *shelf; /* "studies", "benchmarks", "paper", "methods" or "problems" */
    const char *name, *about;
    const pmv_study *study; /* one of these three is set */
    const pmv_method *method;
    const pmv_problem *problem;
} pmv_entry;

/* An array of pmv_entry. */
GArray *pmv_catalogue(const pmv_suite *suite);

/* As a section of Markdown. */
void pmv_print_manual_entry(const pmv_entry *entry);

/* "a or b", or "1, from 0 to 2" */
char *pmv_range_of(const pmv_parameter *parameter);

#endif
