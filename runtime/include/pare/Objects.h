//===- Objects.h - Reference-counted objects ----------------------*- C -*-===//
//
// The way for C to make, read and free Pare's native objects.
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
  /// A variant, a cell or a box.
  PareRecord = 2,
  /// A closure or a resource.
  PareClosure = 3,
  PareShapeMask = 3,

  PareOnStack = 1 << 2,
  PareAtomic = 1 << 3,
  /// Under `--check-rc`.
  PareTracked = 1 << 4,
  PareDead = 1 << 5,
  /// Its count is 0, and is never written.
  PareStatic = 1 << 6,
  /// A resource.
  PareFinalized = 1 << 7,
} PareKind;

/// What a reference points to, unless its lowest bit is set.
typedef struct {
  int32_t count;
  union {
    uint16_t tag;
    /// Of an array: 10 bits, shifted left by the top 6.
    uint16_t capacity;
  };
  union {
    /// The slots that are counted, which come first.
    uint8_t numReferences;
    /// Of an array: the bytes of its memory ahead of this header.
    uint8_t padding;
  };
  uint8_t kind;
} PareObject;

/// The elements follow directly.
typedef struct {
  PareObject header;
  intptr_t length;
} PareArray;

/// It lies just ahead of a `PareReferenceArray` that has padding.
typedef struct {
  uint32_t size;
  uint32_t numReferences;
} PareElement;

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

static inline void *pare_rc_data(PareArray *array) { return array + 1; }

static inline PareArray *pare_rc_array_of(void *data) {
  return (PareArray *)data - 1;
}

/// Returns a variant or a cell of `size` bytes, header included, with a count
/// of one and unset fields. `flags` is 0, or `PareAtomic`.
PareObject *pare_rc_new(unsigned tag, unsigned numReferences, size_t size,
                        unsigned flags);

/// Returns an array with a count of one and unset elements, each of which
/// starts with `numReferences` references. If it cannot, the process ends.
PareArray *pare_rc_new_array(intptr_t length, size_t elementSize,
                             unsigned numReferences, unsigned flags);

/// The same, but it returns null if it cannot.
PareArray *pare_rc_try_new_array(intptr_t length, size_t elementSize,
                                 unsigned numReferences, unsigned flags);

/// These take any reference.
void pare_rc_retain(PareObject *object);
void pare_rc_release(PareObject *object);

/// Exits with status 3 if an object that `--check-rc` watches is alive, and no
/// global holds it.
void pare_rc_check_leaks(void);

#ifdef __cplusplus
}
#endif

#endif // PARE_OBJECTS_H
