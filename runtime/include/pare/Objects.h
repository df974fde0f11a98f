//===- Objects.h - Reference-counted arrays -----------------------*- C -*-===//
//
// The runtime's half of `--convert-rc-to-llvm`. Compiled code updates counts
// itself, and calls these functions only to make, copy and destroy an array.
//
//===----------------------------------------------------------------------===//

#ifndef PARE_OBJECTS_H
#define PARE_OBJECTS_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/// What an `!rc.array` points to. The elements follow it directly. They are
/// aligned to 16 bytes, or to 64 if there are at least 64 of them.
typedef struct {
  intptr_t count;
  intptr_t length;
} PareArray;

/// Returns an array with a count of one and unset elements. If it cannot, it
/// fails as a check at the given source position does.
PareArray *pare_rc_allocate(intptr_t length, size_t elementSize,
                            const char *file, uint32_t line, uint32_t column);

/// Gives up a reference to `array`, which has others, and returns a copy with a
/// count of one. Fails as `pare_rc_allocate` does.
PareArray *pare_rc_unshare(PareArray *array, size_t elementSize,
                           const char *file, uint32_t line, uint32_t column);

/// Frees `array`, whose last reference is being given up.
void pare_rc_destroy(PareArray *array);

typedef enum {
  PareEventAllocation,
  PareEventRetain,
  PareEventRelease,
} PareEvent;

/// Counts one event for `pare --stats`.
void pare_rc_count(PareEvent event);

#ifdef __cplusplus
}
#endif

#endif // PARE_OBJECTS_H
