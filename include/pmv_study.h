/* All that a study plug-in needs. It brings in GLib, GSL and Jansson. */
#ifndef PMV_STUDY_H
#define PMV_STUDY_H

#include "harness/norms.h"
#include "harness/room.h"
#include "harness/simulation.h"
#include "harness/solid_run.h"
#include "harness/study.h"
#include "pmv.h"

#endif
