//===- VerifyMemRef.c - Comparing buffers as mlir-runner does -------------===//

#include "MemRef.h"

#include <complex.h>
#include <inttypes.h>
#include <math.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>

enum { MostReported = 10 };

typedef bool Comparison(const void *actual, const void *expected,
                        int64_t index);

typedef struct {
  int64_t rank;
  const MemRef *actual, *expected;
  Comparison *agree;
  int64_t numErrors;
} Verification;

static void verifySlice(Verification *it, int64_t dim, int64_t offset) {
  const int64_t *shape = it->actual->shape;
  if (dim < it->rank) {
    for (int64_t i = 0; i < shape[dim]; ++i)
      verifySlice(it, dim + 1, offset + (i * shape[it->rank + dim]));
  } else if (!it->agree(it->actual->aligned, it->expected->aligned, offset) &&
             ++it->numErrors <= MostReported) {
    fprintf(stderr, "the elements at offset %" PRId64 " differ\n", offset);
  }
}

/// Returns how many elements differ, or -1 if the layouts do.
static int64_t verify(int64_t rank, const MemRef *actual,
                      const MemRef *expected, Comparison *agree) {
  if (actual->offset != expected->offset ||
      memcmp(actual->shape, expected->shape, 2 * rank * sizeof(int64_t)) != 0)
    return -1;
  Verification verification = {rank, actual, expected, agree, 0};
  verifySlice(&verification, 0, actual->offset);
  return verification.numErrors;
}

static bool isClose(double actual, double expected, double tolerance) {
  return isfinite(actual) && isfinite(expected) &&
         fabs(actual - expected) <= tolerance * fabs(expected);
}

/// `agreement` is a condition on the elements `a` and `b`.
#define DEFINE_VERIFIERS(Name, Type, agreement)                                \
  static bool agree##Name(const void *actual, const void *expected,            \
                          int64_t index) {                                     \
    Type a = ((const Type *)actual)[index],                                    \
         b = ((const Type *)expected)[index];                                  \
    return agreement;                                                          \
  }                                                                            \
  int64_t verifyMemRef##Name(int64_t rank, const MemRef *actual,               \
                             const MemRef *expected) {                         \
    return verify(rank, actual, expected, agree##Name);                        \
  }                                                                            \
  int64_t _mlir_ciface_verifyMemRef##Name(const UnrankedMemRef *actual,        \
                                          const UnrankedMemRef *expected) {    \
    return actual->rank == expected->rank                                      \
               ? verifyMemRef##Name(actual->rank, actual->ranked,              \
                                    expected->ranked)                          \
               : -1;                                                           \
  }

DEFINE_VERIFIERS(I8, int8_t, a == b)
DEFINE_VERIFIERS(I16, int16_t, a == b)
DEFINE_VERIFIERS(I32, int32_t, a == b)
DEFINE_VERIFIERS(I64, int64_t, a == b)
DEFINE_VERIFIERS(Ind, uint64_t, a == b)
DEFINE_VERIFIERS(F16, uint16_t, a == b)
DEFINE_VERIFIERS(BF16, uint16_t, a == b)
DEFINE_VERIFIERS(F32, float, isClose(a, b, 1e-6))
DEFINE_VERIFIERS(F64, double, isClose(a, b, 1e-12))
DEFINE_VERIFIERS(C32, float complex, a == b)
DEFINE_VERIFIERS(C64, double complex, a == b)
