//===- Call.h - A call from C that survives a failed check --------*- C -*-===//

#ifndef PARE_RUNTIME_CALL_H
#define PARE_RUNTIME_CALL_H

#include "pare/Runtime.h"

#include <unwind.h>

struct PareCall {
  struct _Unwind_Exception exception;
  /// It does not return, unless some frame cannot be unwound. Programs that are
  /// no libraries thus need no unwinder.
  void (*unwind)(PareCall *call);
  PareError *error;
  PareCall *outer;
  /// What `memref.alloc` has given this call, and is not freed yet.
  void **buffers;
  size_t numBuffers, capacity;
};

/// The thread's innermost call. Without one, a failed check ends the process.
extern _Thread_local PareCall *pare_current_call;

#endif // PARE_RUNTIME_CALL_H
