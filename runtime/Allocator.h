//===- Allocator.h - Where buffers and arrays come from -----------*- C -*-===//

#ifndef PARE_RUNTIME_ALLOCATOR_H
#define PARE_RUNTIME_ALLOCATOR_H

#include <stdbool.h>
#include <stddef.h>
#include <stdlib.h>

/// Gets to try first. Either function may decline, with null or false.
struct Allocator {
  /// The result is aligned to 64 bytes at least.
  void *(*allocate)(size_t size);
  bool (*release)(void *memory);
};

/// Null unless the program uses managed memory, so that no other one needs to
/// link the drivers.
extern const struct Allocator *pare_managed_allocator;

static inline void *tryManaged(size_t size) {
  return pare_managed_allocator ? pare_managed_allocator->allocate(size) : NULL;
}

static inline void releaseMemory(void *memory) {
  if (!pare_managed_allocator || !pare_managed_allocator->release(memory))
    free(memory);
}

#endif // PARE_RUNTIME_ALLOCATOR_H
