//===- Stats.c - The counts behind `pare --stats` -------------------------===//

#include "Device.h"

#include "pare/Objects.h"
#include "pare/Runtime.h"

#include <inttypes.h>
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
struct DeviceCounts pare_device_counts;

void pare_rc_count(PareEvent event) {
  atomic_fetch_add_explicit(&counts[event], 1, memory_order_relaxed);
}

enum { NumOutcomes = 6 };
static atomic_ullong nests[NumOutcomes];

void pare_count_nest(int32_t outcome) {
  atomic_fetch_add_explicit(&nests[outcome], 1, memory_order_relaxed);
}

static void report(void) {
  fflush(stdout);
  for (int event = 0; event < NumEvents; ++event)
    fprintf(stderr, "%s: %llu\n", names[event], atomic_load(&counts[event]));
  fprintf(stderr,
          "kernel launches: %" PRIu64 "\nbytes to device: %" PRIu64
          "\nbytes from device: %" PRIu64 "\n",
          pare_device_counts.launches, pare_device_counts.bytesTo,
          pare_device_counts.bytesFrom);
}

void pare_report_stats_at_exit(void) { atexit(report); }
