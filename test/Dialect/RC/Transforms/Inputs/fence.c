// Stands in for the runtime's arrays. Each gets pages of its own, which become
// inaccessible for good when it is destroyed, so any later use or count update
// faults. Arrays that are left at exit are reported.

#define _DEFAULT_SOURCE

#include "pare/ObjectSupport.h"

#include <signal.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

enum { ArraySpace = 4096 };

static int64_t live;

static void reportFault(int signal) {
  (void)signal;
  static const char message[] = "use after free\n";
  _exit(write(STDERR_FILENO, message, sizeof message - 1) < 0 ? 2 : 1);
}

static void reportLeaks(void) { printf("leaked: %lld\n", (long long)live); }

PareArray *pare_rc_allocate(intptr_t length, size_t elementSize,
                            unsigned numReferences, unsigned flags,
                            const char *file, uint32_t line, uint32_t column) {
  (void)numReferences, (void)flags, (void)file, (void)line, (void)column;
  static bool isWatching;
  if (!isWatching) {
    isWatching = true;
    signal(SIGSEGV, reportFault);
    atexit(reportLeaks);
  }
  PareArray *array = mmap(NULL, ArraySpace, PROT_READ | PROT_WRITE,
                          MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (array == MAP_FAILED || sizeof *array + length * elementSize > ArraySpace)
    abort();
  *array = (PareArray){.header.count = 1, .length = length};
  ++live;
  return array;
}

PareArray *pare_rc_unshare(PareArray *array, size_t elementSize,
                           const char *file, uint32_t line, uint32_t column) {
  PareArray *copy =
      pare_rc_allocate(array->length, elementSize, 0, 0, file, line, column);
  memcpy(copy + 1, array + 1, array->length * elementSize);
  --array->header.count;
  return copy;
}

void pare_rc_free(PareObject *object) {
  --live;
  if (mmap(object, ArraySpace, PROT_NONE,
           MAP_PRIVATE | MAP_ANONYMOUS | MAP_FIXED, -1, 0) == MAP_FAILED)
    abort();
}

// Foreign code for the tests to call.

int64_t liveArrays(void) { return live; }

/// The same sequence of numbers below 4 on every run.
int64_t roll(void) {
  static uint64_t state;
  state = state * 6364136223846793005U + 1442695040888963407U;
  return (int64_t)(state >> 62);
}

static PareArray *global;

void setGlobal(PareArray *owned) { global = owned; }

PareArray *peekGlobal(void) { return global; }

void clearGlobal(void) {
  if (--global->header.count == 0)
    pare_rc_free(&global->header);
}
