//===- Objects.c - Making and destroying any object -----------------------===//

#include "pare/Objects.h"

#include "pare/Runtime.h"

#include <mimalloc.h>
#include <string.h>

PareObject *pare_rc_new(unsigned tag, unsigned numReferences, size_t size,
                        unsigned flags) {
  PareObject *object = mi_malloc(size);
  if (!object)
    pare_fail_allocation(size);
  *object = (PareObject){1, tag, numReferences, PareRecord | flags};
  return object;
}

void pare_rc_add_references(PareObject *object, intptr_t count) {
  if (pare_rc_is_immediate(object))
    return;
  if (count > INT32_MAX)
    pare_rc_fail_count();
  int32_t before =
      object->kind & PareAtomic
          ? __atomic_fetch_add(&object->count, (int32_t)count, __ATOMIC_RELAXED)
          : object->count;
  if (before > INT32_MAX - count)
    pare_rc_fail_count();
  if (!(object->kind & PareAtomic))
    object->count = before + (int32_t)count;
}

void pare_rc_retain(PareObject *object) { pare_rc_add_references(object, 1); }

/// Gives up a reference, and says whether it was the last.
static inline bool dropReference(PareObject *object) {
  if (pare_rc_is_immediate(object))
    return false;
  if (__builtin_expect(object->kind & (PareAtomic | PareTracked), 0)) {
    pare_rc_check(object, true, "", 0, 0);
    bool isLast = __atomic_fetch_sub(&object->count, 1, __ATOMIC_ACQ_REL) == 1;
    // It may be released again while it waits to be freed.
    if (isLast && object->kind & PareTracked)
      object->kind |= PareDead;
    return isLast;
  }
  return --object->count == 0;
}

void pare_rc_release(PareObject *object) {
  if (dropReference(object))
    pare_rc_destroy(object);
}

static inline void freeObject(PareObject *object) {
  unsigned kind = object->kind & ~PareAtomic;
  if (kind == PareRecord || kind == PareClosure)
    mi_free(object);
  else if (kind & PareTracked)
    object->kind |= PareDead;
  else if (!(kind & PareOnStack))
    pare_rc_free_array((PareArray *)object);
}

void pare_rc_free(PareObject *object) { freeObject(object); }

/// The dead objects that wait their turn are linked through their counts and
/// tags. A process gets no address of more than 48 bits unless it asks.
static inline void setNext(PareObject *object, const PareObject *next) {
  uintptr_t address = (uintptr_t)next;
  object->count = (int32_t)(uint32_t)address;
  object->tag = (uint16_t)(address >> 32);
}

static inline PareObject *getNext(const PareObject *object) {
  // NOLINTNEXTLINE(performance-no-int-to-ptr)
  return (PareObject *)((uint32_t)object->count | (uintptr_t)object->tag << 32);
}

void pare_rc_destroy(PareObject *object) {
  PareObject *waiting = NULL;
  while (true) {
    unsigned shape = object->kind & PareShapeMask;
    // An array has its length there, and a closure its code.
    PareObject **fields =
        (PareObject **)(object + (shape == PareRecord ? 1 : 2));
    intptr_t count = shape == PareReferenceArray ? ((PareArray *)object)->length
                                                 : object->numReferences;
    PareObject *next = NULL;
    for (intptr_t i = 0; i < count; ++i) {
      if (!dropReference(fields[i]))
        continue;
      if (next) {
        setNext(next, waiting);
        waiting = next;
      }
      next = fields[i];
    }
    freeObject(object);
    if (next) {
      object = next;
    } else if (waiting) {
      object = waiting;
      waiting = getNext(object);
    } else {
      return;
    }
  }
}

PareArray *pare_rc_unshare_any(PareArray *array, size_t elementSize,
                               const char *file, uint32_t line,
                               uint32_t column) {
  PareArray *copy =
      pare_rc_allocate(array->length, elementSize, file, line, column);
  memcpy(copy + 1, array + 1, (size_t)array->length * elementSize);
  copy->header.kind = array->header.kind;
  if (copy->header.kind & PareTracked)
    pare_rc_track(&copy->header, file, line, column);
  if ((copy->header.kind & PareShapeMask) == PareReferenceArray)
    for (intptr_t i = 0; i < copy->length; ++i)
      pare_rc_retain(((PareObject **)(copy + 1))[i]);
  pare_rc_release(&array->header);
  return copy;
}
