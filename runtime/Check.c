//===- Check.c - How a program fails --------------------------------------===//

#include "Failure.h"

#include "pare/Objects.h"
#include "pare/Runtime.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

void pare_fail_check(const char *file, uint32_t line, uint32_t column,
                     const char *message, size_t length) {
  fflush(stdout);
  if (*file)
    fprintf(stderr, "%s:%" PRIu32 ":%" PRIu32 ": ", file, line, column);
  fputs("error: check failed: ", stderr);
  fwrite(message, 1, length, stderr);
  fputc('\n', stderr);
  exit(FailureStatus);
}

void pare_rc_fail_count(void) {
  fflush(stdout);
  fprintf(stderr,
          "error: an object would have more than %" PRId32 " references\n",
          INT32_MAX);
  exit(FailureStatus);
}

void pare_fail_allocation(size_t size) {
  fflush(stdout);
  fprintf(stderr, "error: out of memory: cannot allocate %zu bytes\n", size);
  exit(FailureStatus);
}
