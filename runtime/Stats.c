//===- Stats.c - The counts behind `pare --stats` -------------------------===//

#include "pare/Objects.h"
#include "pare/Runtime.h"

#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>

static const char *const names[] = {
    [PareEventAllocation] = "allocations",
    [PareEventRetain] = "retains",
    [PareEventRelease] = "releases",
};

enum { NumEvents = sizeof names / sizeof *names };

static atomic_ullong counts[NumEvents];

void pare_rc_count(PareEvent event) {
  atomic_fetch_add_explicit(&counts[event], 1, memory_order_relaxed);
}

static void report(void) {
  fflush(stdout);
  for (int event = 0; event < NumEvents; ++event)
    fprintf(stderr, "%s: %llu\n", names[event], atomic_load(&counts[event]));
  // Only programs for the CPU can run.
  fputs("kernel launches: 0\nbytes to device: 0\nbytes from device: 0\n",
        stderr);
}

void pare_report_stats_at_exit(void) { atexit(report); }
