//===- Stats.c - The counts behind `pare --stats` -------------------------===//

#include "Device.h"

#include "pare/ObjectSupport.h"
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

/// In the order of `offload.tally`'s outcomes.
static const char *const outcomes[] = {
    "on device",
    "on host without device",
    "on host with little work",
    "on host with overlap",
    "on host out of range",
    "on host with checks",
};

enum { NumOutcomes = sizeof outcomes / sizeof *outcomes };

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
  if (!pare_device_counts.isWanted)
    return;
  fprintf(stderr, "cuda devices: %d\nopencl devices: %d\n",
          pare_device_counts.usesCUDA, pare_device_counts.usesOpenCL);
  for (int outcome = 0; outcome < NumOutcomes; ++outcome)
    fprintf(stderr, "nests %s: %llu\n", outcomes[outcome],
            atomic_load(&nests[outcome]));
}

void pare_report_stats_at_exit(void) { atexit(report); }
