//===- Check.c - How a program fails --------------------------------------===//

#include "Call.h"
#include "Failure.h"

#include "pare/ObjectSupport.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

_Thread_local PareCall *pare_current_call;

void pare_fail_check(const char *file, uint32_t line, uint32_t column,
                     const char *message, size_t length) {
  PareCall *call = pare_current_call;
  if (call) {
    if (call->error)
      *call->error = (PareError){file, line, column, message, length};
    call->unwind(call);
  }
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
