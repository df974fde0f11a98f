// What the harness needs to know of a kernel. harness.py generates the rest.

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

enum Element { I8, I32, I64, F32, F64 };

struct Array {
  const char *name;
  enum Element element;
  bool hasDominantDiagonal;
  bool isAscending;
  // Integers are from 1 to this.
  int64_t limit;
  // Every element is then multiplied by this.
  double factor;
  int rank;
  int64_t sizes[MaxRank];
};

extern const struct Array arrays[];
extern const int arrayCount;

// Does the work that is timed, given one buffer for each of `arrays`.
void callKernel(struct MemRef *buffers);

// The seconds that a device has spent in kernels so far. Only the programs of
// the GPU suite have it.
__attribute__((weak)) double readKernelClock(void);

// Called by instrumented code, each time that it runs the check `site`.
void countCheck(int site);

#endif // PARE_BENCH_HARNESS_H
