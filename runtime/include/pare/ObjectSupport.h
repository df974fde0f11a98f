//===- ObjectSupport.h - What compiled code calls for objects -----*- C -*-===//
//
// The runtime's half of `--convert-rc-to-llvm`. Compiled code updates counts
// itself, and takes the memory of all but arrays from mimalloc. `file`, `line`
// and `column` are the position of the op.
//
//===----------------------------------------------------------------------===//

#ifndef PARE_OBJECTSUPPORT_H
#define PARE_OBJECTSUPPORT_H

#include "pare/Objects.h"

#ifdef __cplusplus
extern "C" {
#endif

/// As `pare_rc_new_array`, but it fails as a check does.
PareArray *pare_rc_allocate(intptr_t length, size_t elementSize,
                            unsigned numReferences, unsigned flags,
                            const char *file, uint32_t line, uint32_t column);

// Each of these five consumes `array`, and returns it or a new one.

/// Returns a copy of `array`, which has other references.
PareArray *pare_rc_unshare(PareArray *array, size_t elementSize,
                           const char *file, uint32_t line, uint32_t column);
/// Returns a new array with room for one more element.
PareArray *pare_rc_grow(PareArray *array, size_t elementSize, const char *file,
                        uint32_t line, uint32_t column);
/// It fails as a check does.
PareArray *pare_rc_reserve(PareArray *array, intptr_t capacity,
                           size_t elementSize, const char *file, uint32_t line,
                           uint32_t column);
PareArray *pare_rc_truncate(PareArray *array, intptr_t length,
                            size_t elementSize, const char *file, uint32_t line,
                            uint32_t column);
PareArray *pare_rc_copy(PareArray *array, intptr_t at, void *source,
                        intptr_t count, size_t elementSize, const char *file,
                        uint32_t line, uint32_t column);

/// Compares unsigned integers, and returns -1, 0 or 1.
int32_t pare_rc_compare(const void *left, intptr_t leftCount, const void *right,
                        intptr_t rightCount, size_t elementSize);

/// Returns the arguments of `main` as an array of arrays of bytes.
PareArray *pare_rc_arguments(int32_t count, char **words, unsigned flags);

/// Frees the memory of `object`, and releases nothing.
void pare_rc_free(PareObject *object);

/// Frees `object`, whose last reference is being given up, and releases what it
/// holds. It needs constant stack, and no memory.
void pare_rc_destroy(PareObject *object);

void pare_rc_add_references(PareObject *object, intptr_t count);

/// Reports that a count would overflow, and exits with status 3.
__attribute__((cold, noreturn)) void pare_rc_fail_count(void);

/// Notes where `object` was made. Its memory is then never given back.
void pare_rc_track(PareObject *object, const char *file, uint32_t line,
                   uint32_t column);
/// Notes that what `global` holds is no leak.
void pare_rc_track_global(PareObject *global);
/// Exits with status 3 if `object` is tracked and has been destroyed.
void pare_rc_check(const PareObject *object, int32_t releases, const char *file,
                   uint32_t line, uint32_t column);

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

#endif // PARE_OBJECTSUPPORT_H
