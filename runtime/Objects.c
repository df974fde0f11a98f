//===- Objects.c - Making and destroying any object -----------------------===//

#include "pare/ObjectSupport.h"

#include "Call.h"
#include "Slots.h"

#include <mimalloc.h>

/// A process gets no wider address unless it asks.
enum { AddressBits = 48 };

PareObject *pare_rc_new(unsigned tag, unsigned numReferences, size_t size,
                        unsigned flags) {
  PareObject *object = mi_malloc(size);
  if (!object)
    pare_fail_allocation(size);
  *object = (PareObject){.count = 1,
                         .tag = tag,
                         .numReferences = numReferences,
                         .kind = PareRecord | flags};
  return object;
}

void pare_rc_add_references(PareObject *object, intptr_t count) {
  if (pare_rc_is_immediate(object) || object->kind & PareStatic)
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
  if (__builtin_expect(object->kind & (PareAtomic | PareTracked | PareStatic),
                       0)) {
    if (object->kind & PareStatic)
      return false;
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
  if (object->kind & PareTracked)
    object->kind |= PareDead;
  else if ((object->kind & PareShapeMask) < PareRecord)
    pare_rc_free_array((PareArray *)object);
  else if (!(object->kind & PareOnStack))
    mi_free(object);
}

void pare_rc_free(PareObject *object) { freeObject(object); }

/// The dead objects that wait their turn are linked through their counts and
/// tags.
static inline void setNext(PareObject *object, const PareObject *next) {
  uintptr_t address = (uintptr_t)next;
  object->count = (int32_t)(uint32_t)address;
  object->tag = (uint16_t)(address >> 32);
}

static inline PareObject *getNext(const PareObject *object) {
  // NOLINTNEXTLINE(performance-no-int-to-ptr)
  return (PareObject *)((uint32_t)object->count | (uintptr_t)object->tag << 32);
}

/// The tag is restored, since the object may have had to wait.
static void finalize(PareObject *object) {
  uintptr_t word = *(uintptr_t *)(object + 1);
  object->count = 1;
  object->tag = word >> AddressBits;
  object->kind &= ~PareDead;
  // Nothing could finish the destruction after a failed check.
  PareCall *call = pare_current_call;
  pare_current_call = NULL;
  // NOLINTNEXTLINE(performance-no-int-to-ptr)
  ((void (*)(PareObject *))(word & ((1UL << AddressBits) - 1)))(object);
  if (object->count != 1) {
    static const char message[] = "a finalizer has kept its object";
    pare_fail_check("", 0, 0, message, sizeof message - 1);
  }
  pare_current_call = call;
}

typedef struct {
  PareObject *next, *waiting;
} Dead;

static inline void dropRow(PareObject **row, unsigned width, Dead *dead) {
  for (unsigned i = 0; i < width; ++i) {
    if (!dropReference(row[i]))
      continue;
    if (dead->next) {
      setNext(dead->next, dead->waiting);
      dead->waiting = dead->next;
    }
    dead->next = row[i];
  }
}

void pare_rc_destroy(PareObject *object) {
  Dead dead = {NULL, NULL};
  while (true) {
    if (object->kind == PareRecord) {
      dropRow((PareObject **)(object + 1), object->numReferences, &dead);
      mi_free(object);
    } else {
      if (object->kind & PareFinalized)
        finalize(object);
      Slots slots = getSlots(object);
      for (intptr_t row = 0; row < slots.numRows; ++row)
        dropRow(slots.first + (row * slots.stride), slots.width, &dead);
      freeObject(object);
    }
    if (dead.next) {
      object = dead.next;
      dead.next = NULL;
    } else if (dead.waiting) {
      object = dead.waiting;
      dead.waiting = getNext(object);
    } else {
      return;
    }
  }
}
