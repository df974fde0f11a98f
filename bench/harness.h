// What the harness needs to know of a kernel. run.py generates the definitions.

#ifndef PARE_BENCH_HARNESS_H
#define PARE_BENCH_HARNESS_H

#include <stdbool.h>
#include <stdint.h>

enum { MaxRank = 4 };

// MLIR's descriptor of a memref. `layout` holds the sizes, then the strides.
struct MemRef {
  void *allocated;
  void *data;
  int64_t offset;
  int64_t layout[2 * MaxRank];
};

enum Element { I32, F32, F64 };

struct Array {
  const char *name;
  enum Element element;
  bool hasDominantDiagonal;
  int rank;
  int64_t sizes[MaxRank];
};

extern const struct Array arrays[];
extern const int arrayCount;

// Does the work that is timed, given one buffer for each of `arrays`.
void callKernel(struct MemRef *buffers);

#endif // PARE_BENCH_HARNESS_H
