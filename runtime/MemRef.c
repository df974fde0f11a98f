//===- MemRef.c - Allocating and copying buffers --------------------------===//
//
// Upstream's lowering of the memref dialect fixes these names.
//
//===----------------------------------------------------------------------===//

#include "MemRef.h"

#include "Allocator.h"
#include "Call.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

const struct Allocator *pare_managed_allocator;

static void noteBuffer(PareCall *call, void *memory) {
  if (call->numBuffers == call->capacity) {
    call->capacity = (2 * call->capacity) + 16;
    size_t size = call->capacity * sizeof(void *);
    void **larger = (void **)realloc((void *)call->buffers, size);
    if (!larger)
      pare_fail_allocation(size);
    call->buffers = larger;
  }
  call->buffers[call->numBuffers++] = memory;
}

static void forgetBuffer(void *memory) {
  for (PareCall *call = pare_current_call; call; call = call->outer) {
    for (size_t i = call->numBuffers; i-- > 0;) {
      if (call->buffers[i] == memory) {
        call->buffers[i] = call->buffers[--call->numBuffers];
        return;
      }
    }
  }
}

static void failAllocation(size_t size) {
  if (!pare_current_call)
    pare_fail_allocation(size);
  static _Thread_local char message[64];
  snprintf(message, sizeof message, "out of memory: cannot allocate %zu bytes",
           size);
  pare_fail_check("", 0, 0, message, strlen(message));
}

void *_mlir_memref_to_llvm_alloc(size_t size) {
  void *memory = tryManaged(size);
  if (!memory)
    memory = malloc(size);
  if (!memory && size != 0)
    failAllocation(size);
  if (pare_current_call)
    noteBuffer(pare_current_call, memory);
  return memory;
}

void _mlir_memref_to_llvm_free(void *memory) {
  forgetBuffer(memory);
  releaseMemory(memory);
}

/// Copies what lies below one position in the dimensions before `dim`.
static void copySlice(int64_t elementSize, int64_t rank, int64_t dim,
                      const MemRef *source, int64_t sourceOffset,
                      const MemRef *target, int64_t targetOffset) {
  if (dim == rank) {
    memmove(target->aligned + targetOffset * elementSize,
            source->aligned + sourceOffset * elementSize, elementSize);
    return;
  }
  int64_t size = source->shape[dim];
  int64_t sourceStride = source->shape[rank + dim];
  int64_t targetStride = target->shape[rank + dim];
  if (dim == rank - 1 && sourceStride == 1 && targetStride == 1) {
    memmove(target->aligned + targetOffset * elementSize,
            source->aligned + sourceOffset * elementSize, size * elementSize);
    return;
  }
  for (int64_t i = 0; i < size; ++i)
    copySlice(elementSize, rank, dim + 1, source,
              sourceOffset + i * sourceStride, target,
              targetOffset + i * targetStride);
}

void memrefCopy(int64_t elementSize, const UnrankedMemRef *source,
                const UnrankedMemRef *target) {
  for (int64_t dim = 0; dim < source->rank; ++dim)
    if (source->ranked->shape[dim] == 0)
      return;
  copySlice(elementSize, source->rank, 0, source->ranked,
            source->ranked->offset, target->ranked, target->ranked->offset);
}
