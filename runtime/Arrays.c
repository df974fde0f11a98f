//===- Arrays.c - Making and growing arrays -------------------------------===//

#include "pare/ObjectSupport.h"

#include "Allocator.h"
#include "Call.h"
#include "Slots.h"

#include <inttypes.h>
#include <mimalloc.h>
#include <stdio.h>
#include <string.h>

enum {
  CacheLine = 64,
  Granule = 16,
  /// Longer arrays are worth the padding that puts their elements on a line.
  MostShortBytes = 1024,
  LongPadding = CacheLine - sizeof(PareArray),
  CapacityBits = 10
};

/// The op that needs an array.
typedef struct {
  const char *file;
  uint32_t line, column;
  /// Whether the compiler gives it a cleanup, so that a library can survive it.
  bool isCheck;
} Site;

static _Noreturn void refuse(intptr_t length, const char *reason,
                             const Site *site) {
  static _Thread_local char message[128];
  snprintf(message, sizeof message,
           "cannot make an array of %" PRIdPTR " elements: %s", length, reason);
  if (!site->isCheck)
    pare_current_call = NULL;
  pare_fail_check(site->file, site->line, site->column, message,
                  strlen(message));
}

//===----------------------------------------------------------------------===//
// Memory
//===----------------------------------------------------------------------===//

/// How many low bits of `capacity` the header cannot hold.
static unsigned getShift(uintptr_t capacity) {
  return capacity >> CapacityBits == 0
             ? 0
             : 64 - CapacityBits - __builtin_clzl(capacity);
}

static intptr_t getCapacity(const PareArray *array) {
  uintptr_t bits = array->header.capacity;
  intptr_t capacity =
      (intptr_t)((bits & ((1U << CapacityBits) - 1)) << (bits >> CapacityBits));
  return capacity > array->length ? capacity : array->length;
}

static size_t roundUp(size_t size, size_t unit) {
  return (size + unit - 1) & ~(unit - 1);
}

/// Returns an array of length 0, or null and the reason. With `mayGrow`, its
/// header can tell all of `capacity`.
static inline PareArray *tryAllocate(intptr_t capacity, bool mayGrow,
                                     PareElement element, unsigned flags,
                                     const char **reason) {
  *reason = "the length is negative";
  if (capacity < 0)
    return NULL;
  *reason = "the size overflows";
  size_t room =
      mayGrow ? roundUp(capacity, (size_t)1 << getShift(capacity)) : capacity;
  intptr_t size = 0;
  if (__builtin_mul_overflow(room, element.size, &size))
    return NULL;

  // Half of the range of size_t is left for the header and for rounding up.
  *reason = "out of memory";
  bool isMixed = element.numReferences != 0 && element.size != sizeof(void *);
  size_t padding = isMixed ? sizeof(PareElement) : 0;
  size_t total = roundUp(padding + sizeof(PareArray) + size, Granule);
  char *memory = NULL;
  if (total <= MostShortBytes) {
    memory = mi_malloc_small(total);
    room = (uint32_t)(total - padding - sizeof(PareArray)) / element.size;
  } else {
    padding = LongPadding;
    total = padding + sizeof(PareArray) + size;
    memory = tryManaged(total);
    if (!memory)
      memory = aligned_alloc(CacheLine, roundUp(total, CacheLine));
  }
  if (!memory)
    return NULL;

  PareArray *array = (PareArray *)(memory + padding);
  if (padding != 0)
    ((PareElement *)array)[-1] = element;
  unsigned shift = getShift(room);
  unsigned shape = element.numReferences ? PareReferenceArray : PareScalarArray;
  *array = (PareArray){
      .header = {.count = 1,
                 .capacity = (room >> shift) | (shift << CapacityBits),
                 .padding = padding,
                 .kind = shape | (flags & (PareAtomic | PareTracked))}};
  return array;
}

void pare_rc_free_array(PareArray *array) {
  char *memory = (char *)array - array->header.padding;
  if (array->header.padding == LongPadding)
    releaseMemory(memory);
  else
    mi_free(memory);
}

static PareArray *allocate(intptr_t length, PareElement element, unsigned flags,
                           const Site *site) {
  const char *reason = NULL;
  PareArray *array = tryAllocate(length, false, element, flags, &reason);
  if (!array)
    refuse(length, reason, site);
  array->length = length;
  if (flags & PareTracked)
    pare_rc_track(&array->header, site->file, site->line, site->column);
  return array;
}

PareArray *pare_rc_allocate(intptr_t length, size_t elementSize,
                            unsigned numReferences, unsigned flags,
                            const char *file, uint32_t line, uint32_t column) {
  return allocate(length, (PareElement){elementSize, numReferences}, flags,
                  &(Site){file, line, column, true});
}

PareArray *pare_rc_new_array(intptr_t length, size_t elementSize,
                             unsigned numReferences, unsigned flags) {
  return allocate(length, (PareElement){elementSize, numReferences}, flags,
                  &(Site){"", 0, 0, false});
}

PareArray *pare_rc_try_new_array(intptr_t length, size_t elementSize,
                                 unsigned numReferences, unsigned flags) {
  const char *reason = NULL;
  PareArray *array =
      tryAllocate(length, false, (PareElement){elementSize, numReferences},
                  flags & PareAtomic, &reason);
  if (array)
    array->length = length;
  return array;
}

PareArray *pare_rc_arguments(int32_t count, char **words, unsigned flags) {
  PareArray *all = pare_rc_new_array(count, sizeof(void *), 1, flags);
  for (int32_t i = 0; i < count; ++i) {
    PareArray *word =
        pare_rc_new_array((intptr_t)strlen(words[i]), 1, 0, flags);
    memcpy(pare_rc_data(word), words[i], word->length);
    ((PareArray **)pare_rc_data(all))[i] = word;
  }
  return all;
}

//===----------------------------------------------------------------------===//
// Updates
//===----------------------------------------------------------------------===//

static bool isUnique(const PareArray *array) {
  return __atomic_load_n(&array->header.count, __ATOMIC_ACQUIRE) == 1;
}

static void retainRows(Slots slots, intptr_t count) {
  for (intptr_t row = 0; slots.width != 0 && row < count; ++row)
    for (unsigned i = 0; i < slots.width; ++i)
      pare_rc_retain(slots.first[(row * slots.stride) + i]);
}

static void releaseRows(Slots slots, intptr_t first, intptr_t end) {
  for (intptr_t row = end; slots.width != 0 && row-- > first;)
    for (unsigned i = slots.width; i-- > 0;)
      pare_rc_release(slots.first[(row * slots.stride) + i]);
}

/// Consumes `array`, and returns a new one with its first `length` elements.
/// Those are all of them, unless it is shared.
static PareArray *move(PareArray *array, intptr_t length, intptr_t capacity,
                       size_t elementSize, const Site *site) {
  Slots slots = getSlotsOfArray(array);
  const char *reason = NULL;
  PareArray *moved = tryAllocate(capacity, capacity != length,
                                 (PareElement){elementSize, slots.width},
                                 array->header.kind, &reason);
  if (!moved) {
    if (site->isCheck)
      pare_rc_release(&array->header);
    refuse(capacity, reason, site);
  }
  if (moved->header.kind & PareTracked)
    pare_rc_track(&moved->header, site->file, site->line, site->column);
  moved->length = length;
  if (length != 0)
    memcpy(pare_rc_data(moved), pare_rc_data(array), length * elementSize);
  if (length == array->length && isUnique(array)) {
    pare_rc_free(&array->header);
  } else {
    retainRows(slots, length);
    if (!(array->header.kind & PareStatic))
      pare_rc_release(&array->header);
  }
  return moved;
}

/// A shared array is copied anyway, and may never grow again.
static intptr_t chooseCapacity(const PareArray *array, intptr_t needed) {
  return isUnique(array) && needed < 2 * array->length ? 2 * array->length
                                                       : needed;
}

PareArray *pare_rc_unshare(PareArray *array, size_t elementSize,
                           const char *file, uint32_t line, uint32_t column) {
  return move(array, array->length, array->length, elementSize,
              &(Site){file, line, column, false});
}

PareArray *pare_rc_grow(PareArray *array, size_t elementSize, const char *file,
                        uint32_t line, uint32_t column) {
  return move(array, array->length, chooseCapacity(array, array->length + 1),
              elementSize, &(Site){file, line, column, false});
}

PareArray *pare_rc_reserve(PareArray *array, intptr_t capacity,
                           size_t elementSize, const char *file, uint32_t line,
                           uint32_t column) {
  if (capacity >= 0 && capacity <= array->length)
    return array;
  if (capacity >= 0 && isUnique(array) && capacity <= getCapacity(array))
    return array;
  return move(array, array->length, capacity, elementSize,
              &(Site){file, line, column, true});
}

PareArray *pare_rc_truncate(PareArray *array, intptr_t length,
                            size_t elementSize, const char *file, uint32_t line,
                            uint32_t column) {
  if (length == array->length)
    return array;
  if (!isUnique(array))
    return move(array, length, length, elementSize,
                &(Site){file, line, column, false});
  releaseRows(getSlotsOfArray(array), length, array->length);
  array->length = length;
  return array;
}

PareArray *pare_rc_copy(PareArray *array, intptr_t at, void *source,
                        intptr_t count, size_t elementSize, const char *file,
                        uint32_t line, uint32_t column) {
  if (count == 0)
    return array;
  intptr_t length = array->length, end = at + count;
  if (!isUnique(array) || end > getCapacity(array))
    array =
        move(array, length, end <= length ? length : chooseCapacity(array, end),
             elementSize, &(Site){file, line, column, false});
  Slots slots = getSlotsOfArray(array);
  if (slots.width != 0) {
    retainRows((Slots){(PareObject **)source, count, slots.width, slots.stride},
               count);
    releaseRows(slots, at, end < length ? end : length);
  }
  if (end > length)
    array->length = end;
  memcpy((char *)pare_rc_data(array) + (at * elementSize), source,
         count * elementSize);
  return array;
}

int32_t pare_rc_compare(const void *left, intptr_t leftCount, const void *right,
                        intptr_t rightCount, size_t elementSize) {
  size_t size = (leftCount < rightCount ? leftCount : rightCount) * elementSize;
  int order = memcmp(left, right, size);
  if (order == 0)
    return (leftCount > rightCount) - (leftCount < rightCount);
  if (elementSize != 1) {
    // The bytes of an element lie from the lowest up.
    const unsigned char *a = left, *b = right;
    size_t at = 0;
    while (a[at] == b[at])
      ++at;
    at |= elementSize - 1;
    while (a[at] == b[at])
      --at;
    order = a[at] - b[at];
  }
  return order < 0 ? -1 : 1;
}
