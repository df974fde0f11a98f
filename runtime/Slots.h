//===- Slots.h - Where an object keeps its references -------------*- C -*-===//

#ifndef PARE_RUNTIME_SLOTS_H
#define PARE_RUNTIME_SLOTS_H

#include "pare/Objects.h"

/// Rows of `stride` words, each of which starts with `width` references.
typedef struct {
  PareObject **first;
  intptr_t numRows;
  unsigned width, stride;
} Slots;

static inline Slots getSlotsOfArray(PareArray *array) {
  Slots slots = {(PareObject **)pare_rc_data(array), array->length, 1, 1};
  if ((array->header.kind & PareShapeMask) == PareScalarArray) {
    slots.numRows = slots.width = 0;
  } else if (array->header.padding != 0) {
    PareElement element = ((PareElement *)array)[-1];
    slots.width = element.numReferences;
    slots.stride = element.size / sizeof(PareObject *);
  }
  return slots;
}

static inline Slots getSlots(PareObject *object) {
  unsigned shape = object->kind & PareShapeMask;
  if (shape < PareRecord)
    return getSlotsOfArray((PareArray *)object);
  // A closure has its code ahead of them, and a resource its finalizer.
  return (Slots){(PareObject **)(object + (shape == PareRecord ? 1 : 2)), 1,
                 object->numReferences, 0};
}

/// Frees the memory of an array, and releases nothing.
void pare_rc_free_array(PareArray *array);

#endif // PARE_RUNTIME_SLOTS_H
