//===- Objects.h - Reference-counted objects ----------------------*- C -*-===//
//
// The runtime's half of `--convert-rc-to-llvm`, and the way for C to pass
// objects in and out. Compiled code updates counts itself, and takes the memory
// of all but arrays from mimalloc.
//
//===----------------------------------------------------------------------===//

#ifndef PARE_OBJECTS_H
#define PARE_OBJECTS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/// A shape, and any of the flags.
typedef enum {
  PareScalarArray = 0,
  PareReferenceArray = 1,
  /// A variant or a cell.
  PareRecord = 2,
  PareClosure = 3,
  PareShapeMask = 3,

  PareOnStack = 1 << 2,
  PareAtomic = 1 << 3,
  /// Under `--check-rc`.
  PareTracked = 1 << 4,
  PareDead = 1 << 5,
} PareKind;

/// What a reference points to, unless its lowest bit is set.
typedef struct {
  int32_t count;
  uint16_t tag;
  /// The fields that are counted, which come first.
  uint8_t numReferences;
  uint8_t kind;
} PareObject;

/// The elements follow directly. They are aligned to 16 bytes, or to 64 if
/// there are at least 64 of them.
typedef struct {
  PareObject header;
  intptr_t length;
} PareArray;

static inline bool pare_rc_is_immediate(const PareObject *object) {
  return (uintptr_t)object & 1;
}

/// The reference for a constructor without fields.
static inline PareObject *pare_rc_immediate(unsigned tag) {
  // NOLINTNEXTLINE(performance-no-int-to-ptr)
  return (PareObject *)(((uintptr_t)tag << 1) | 1);
}

static inline unsigned pare_rc_tag(const PareObject *object) {
  return pare_rc_is_immediate(object) ? (unsigned)((uintptr_t)object >> 1)
                                      : object->tag;
}

/// Returns a variant or a cell of `size` bytes, header included, with a count
/// of one and unset fields. `flags` is 0, or `PareAtomic`.
PareObject *pare_rc_new(unsigned tag, unsigned numReferences, size_t size,
                        unsigned flags);

/// These take any reference.
void pare_rc_retain(PareObject *object);
void pare_rc_release(PareObject *object);

/// Returns an array of scalars with a count of one and unset elements. If it
/// cannot, it fails as a check at the given source position does. For other
/// kinds of array, set `header.kind` afterwards.
PareArray *pare_rc_allocate(intptr_t length, size_t elementSize,
                            const char *file, uint32_t line, uint32_t column);

//===----------------------------------------------------------------------===//
// For compiled code
//===----------------------------------------------------------------------===//

/// Gives up a reference to `array`, which has others, and returns a copy with a
/// count of one. Fails as `pare_rc_allocate` does. The first is for an array
/// whose kind is 0, and needs no mimalloc.
PareArray *pare_rc_unshare(PareArray *array, size_t elementSize,
                           const char *file, uint32_t line, uint32_t column);
PareArray *pare_rc_unshare_any(PareArray *array, size_t elementSize,
                               const char *file, uint32_t line,
                               uint32_t column);

/// Frees the memory of an array, and releases nothing.
void pare_rc_free_array(PareArray *array);
/// The same for any object.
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
/// Exits with status 3 if `object` is tracked and has been destroyed.
void pare_rc_check(const PareObject *object, int32_t releases, const char *file,
                   uint32_t line, uint32_t column);
/// Exits with status 3 if a tracked object is alive.
void pare_rc_check_leaks(void);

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
