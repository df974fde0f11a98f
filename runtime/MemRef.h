//===- MemRef.h - How MLIR passes a memref ------------------------*- C -*-===//

#ifndef PARE_RUNTIME_MEMREF_H
#define PARE_RUNTIME_MEMREF_H

#include <stdint.h>

typedef struct {
  char *allocated;
  char *aligned;
  int64_t offset;
  /// The size of each dimension, then the stride of each.
  int64_t shape[];
} MemRef;

typedef struct {
  int64_t rank;
  const MemRef *ranked;
} UnrankedMemRef;

#endif // PARE_RUNTIME_MEMREF_H
