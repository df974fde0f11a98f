// Times one kernel, whichever compiler built it.
//
//   PROGRAM RUNS write FILE      saves the arrays as the kernel left them
//   PROGRAM RUNS compare FILE    fails if they differ from the saved ones
//   PROGRAM RUNS identical FILE  the same, without a tolerance
//
// Each prints the best time in seconds of RUNS runs on fresh data, and then the
// best time of a device's kernels alone if the program has a clock for them.

#include "harness.h"

#include <err.h>
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

static const size_t elementSize[] = {
    [I8] = 1, [I32] = 4, [I64] = 8, [F32] = 4, [F64] = 8};

// Compilers fuse different multiplications and additions, and nothing else may
// differ.
static const double tolerance[] = {[F32] = 1e-4, [F64] = 1e-11};

static int64_t countElements(const struct Array *array) {
  int64_t count = 1;
  for (int d = 0; d < array->rank; d++)
    count *= array->sizes[d];
  return count;
}

static void *allocateElements(const struct Array *array) {
  void *data;
  if (posix_memalign(&data, 64,
                     countElements(array) * elementSize[array->element]))
    errx(1, "no memory for %s", array->name);
  return data;
}

static struct MemRef allocate(const struct Array *array) {
  void *data = allocateElements(array);
  struct MemRef buffer = {.allocated = data, .data = data};
  int64_t stride = 1;
  for (int d = array->rank - 1; d >= 0; d--) {
    buffer.layout[d] = array->sizes[d];
    buffer.layout[array->rank + d] = stride;
    stride *= array->sizes[d];
  }
  return buffer;
}

// The sequence of drand48, whose calls would take most of a GPU's benchmark.
static double drawFraction(uint64_t *state) {
  *state = (*state * 0x5DEECE66D + 0xB) & 0xFFFFFFFFFFFF;
  return (double)(int64_t)*state * 0x1p-48;
}

// Positive numbers of like size, so that sums lose no digits.
static void fill(const struct Array *array, void *restrict data,
                 uint64_t *restrict state) {
  int64_t count = countElements(array);
  int64_t columns = array->sizes[1];
  for (int64_t i = 0; i < count; i++) {
    double fraction = drawFraction(state);
    if (array->isAscending)
      fraction = ((double)i + fraction) / (double)count;
    int64_t integer = 1 + (int64_t)((double)array->limit * fraction);
    integer *= (int64_t)array->factor;
    double value = (0.5 + fraction) * array->factor;
    if (array->hasDominantDiagonal && i / columns == i % columns)
      value += 2.0 * (double)columns;
    switch (array->element) {
    case I8:
      ((uint8_t *)data)[i] = (uint8_t)integer;
      break;
    case I32:
      ((int32_t *)data)[i] = (int32_t)integer;
      break;
    case I64:
      ((int64_t *)data)[i] = integer;
      break;
    case F32:
      ((float *)data)[i] = (float)value;
      break;
    case F64:
      ((double *)data)[i] = value;
      break;
    }
  }
}

static double get(const struct Array *array, const void *data, int64_t i) {
  if (array->element == I8)
    return ((const uint8_t *)data)[i];
  if (array->element == I64)
    return (double)((const int64_t *)data)[i];
  if (array->element == I32)
    return ((const int32_t *)data)[i];
  if (array->element == F32)
    return ((const float *)data)[i];
  return ((const double *)data)[i];
}

static void save(const struct Array *array, const void *data, FILE *file) {
  size_t count = countElements(array);
  if (fwrite(data, elementSize[array->element], count, file) != count)
    err(1, "cannot save %s", array->name);
}

static void compare(const struct Array *array, const char *data, FILE *file,
                    bool isBitwise) {
  int64_t count = countElements(array);
  size_t size = elementSize[array->element];
  char *saved = allocateElements(array);
  if (fread(saved, size, count, file) != (size_t)count)
    errx(1, "cannot read the expected %s", array->name);

  // An element that cancels to almost zero keeps the error of its terms, so it
  // is judged by the size of a typical element.
  double typical = 0;
  for (int64_t i = 0; i < count; i++)
    typical += fabs(get(array, saved, i));
  typical /= (double)count;

  // If the sum is finite, so is each element.
  bool isSame = isfinite(typical) && memcmp(data, saved, count * size) == 0;
  for (int64_t i = 0; !isSame && i < count; i++) {
    double actual = get(array, data, i);
    double expected = get(array, saved, i);
    double allowed = tolerance[array->element] * fmax(fabs(expected), typical);
    if (!isfinite(actual) || !isfinite(expected) ||
        fabs(actual - expected) > allowed ||
        (isBitwise && memcmp(data + i * size, saved + i * size, size) != 0))
      errx(1, "MISMATCH: element %" PRId64 " of %s is %.17g, expected %.17g", i,
           array->name, actual, expected);
  }
  free(saved);
}

static double now(void) {
  struct timespec time;
  clock_gettime(CLOCK_MONOTONIC, &time);
  return (double)time.tv_sec + 1e-9 * (double)time.tv_nsec;
}

static double readKernelClockIfAny(void) {
  return readKernelClock ? readKernelClock() : 0;
}

int main(int argc, char **argv) {
  if (argc != 4)
    errx(1, "usage: %s RUNS write|compare|identical FILE", argv[0]);
  long runs = strtol(argv[1], NULL, 10);
  bool isReference = strcmp(argv[2], "write") == 0;
  FILE *file = fopen(argv[3], isReference ? "wb" : "rb");
  if (!file)
    err(1, "%s", argv[3]);

  struct MemRef buffers[arrayCount];
  for (int a = 0; a < arrayCount; a++)
    buffers[a] = allocate(&arrays[a]);

  double best = INFINITY;
  double bestOnDevice = INFINITY;
  do {
    uint64_t state = 0x1330E;
    for (int a = 0; a < arrayCount; a++)
      fill(&arrays[a], buffers[a].data, &state);
    double startOnDevice = readKernelClockIfAny();
    double start = now();
    callKernel(buffers);
    best = fmin(best, now() - start);
    bestOnDevice = fmin(bestOnDevice, readKernelClockIfAny() - startOnDevice);
  } while (--runs > 0);

  for (int a = 0; a < arrayCount; a++) {
    if (isReference)
      save(&arrays[a], buffers[a].data, file);
    else
      compare(&arrays[a], buffers[a].data, file,
              strcmp(argv[2], "identical") == 0);
    free(buffers[a].allocated);
  }
  if (fclose(file))
    err(1, "%s", argv[3]);
  printf("%.9f\n", best);
  if (readKernelClock)
    printf("%.9f\n", bestOnDevice);
  return 0;
}
