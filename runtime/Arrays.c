//===- Arrays.c - Reference-counted arrays --------------------------------===//

#include "pare/Objects.h"

#include "Allocator.h"
#include "pare/Runtime.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { CacheLine = 64, ShortestAligned = 64 };

/// The unused bytes ahead of the header that put the elements of a long array
/// on a cache line. Short arrays are not worth the space.
static size_t getPadding(intptr_t length) {
  return length >= ShortestAligned ? CacheLine - sizeof(PareArray) : 0;
}

static _Noreturn void refuse(intptr_t length, const char *reason,
                             const char *file, uint32_t line, uint32_t column) {
  char message[128];
  snprintf(message, sizeof message,
           "cannot make an array of %" PRIdPTR " elements: %s", length, reason);
  pare_fail_check(file, line, column, message, strlen(message));
}

PareArray *pare_rc_allocate(intptr_t length, size_t elementSize,
                            const char *file, uint32_t line, uint32_t column) {
  if (length < 0)
    refuse(length, "the length is negative", file, line, column);
  intptr_t size = 0;
  if (__builtin_mul_overflow(length, elementSize, &size))
    refuse(length, "the size overflows", file, line, column);

  // Half of the range of size_t is left for the header and for rounding up.
  size_t padding = getPadding(length);
  size_t total = padding + sizeof(PareArray) + (size_t)size;
  char *memory = tryManaged(total);
  if (!memory)
    memory = padding ? aligned_alloc(CacheLine, (total + CacheLine - 1) /
                                                    CacheLine * CacheLine)
                     : malloc(total);
  if (!memory)
    refuse(length, "out of memory", file, line, column);

  PareArray *array = (PareArray *)(memory + padding);
  *array = (PareArray){.header.count = 1, .length = length};
  return array;
}

PareArray *pare_rc_unshare(PareArray *array, size_t elementSize,
                           const char *file, uint32_t line, uint32_t column) {
  PareArray *copy =
      pare_rc_allocate(array->length, elementSize, file, line, column);
  memcpy(copy + 1, array + 1, (size_t)array->length * elementSize);
  --array->header.count;
  return copy;
}

void pare_rc_free_array(PareArray *array) {
  releaseMemory((char *)array - getPadding(array->length));
}
