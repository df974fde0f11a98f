// Counts how often each check runs. check_sites.py inserts the calls.

#include "harness.h"

#include <err.h>
#include <inttypes.h>
#include <stdio.h>

enum { MaxSites = 4096 };

static uint64_t counts[MaxSites];

void countCheck(int site) {
  if (site >= MaxSites)
    errx(1, "more than %d checks", MaxSites);
  counts[site]++;
}

__attribute__((destructor)) static void printCounts(void) {
  for (int site = 0; site < MaxSites; site++)
    if (counts[site])
      printf("%d %" PRIu64 "\n", site, counts[site]);
}
