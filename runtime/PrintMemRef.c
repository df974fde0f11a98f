//===- PrintMemRef.c - Printing buffers as mlir-runner does ---------------===//

#include "MemRef.h"
#include "Print.h"

#include <inttypes.h>
#include <stdio.h>

typedef void ElementPrinter(const void *data, int64_t index);

static void printList(const char *name, const int64_t *items, int64_t count) {
  printf(" %s = [", name);
  for (int64_t i = 0; i < count; ++i)
    printf("%s%" PRId64, i > 0 ? ", " : "", items[i]);
  fputc(']', stdout);
}

static void printShape(const char *kind, int64_t rank, const MemRef *memref) {
  printf("%s base@ = %#" PRIxPTR " rank = %" PRId64 " offset = %" PRId64, kind,
         (uintptr_t)memref->aligned, rank, memref->offset);
  printList("sizes", memref->shape, rank);
  printList("strides", memref->shape + rank, rank);
}

static void printSlice(int64_t rank, const MemRef *memref, int64_t dim,
                       int64_t offset, ElementPrinter *printElement) {
  if (dim == rank) {
    printElement(memref->aligned, offset);
    return;
  }
  fputc('[', stdout);
  for (int64_t i = 0; i < memref->shape[dim]; ++i) {
    if (i > 0)
      printf(", %s%*s", dim + 1 < rank ? "\n" : "", (int)dim + 1, "");
    printSlice(rank, memref, dim + 1, offset + i * memref->shape[rank + dim],
               printElement);
  }
  fputc(']', stdout);
}

static void printMemRef(const char *kind, int64_t rank, const MemRef *memref,
                        ElementPrinter *printElement) {
  printShape(kind, rank, memref);
  fputs(rank == 0 ? " data = \n[" : " data = \n", stdout);
  printSlice(rank, memref, 0, memref->offset, printElement);
  fputs(rank == 0 ? "]\n" : "\n", stdout);
}

/// Defines the functions for elements of `Type`. The last arguments are those
/// of `printf` for an `element`.
#define DEFINE_PRINTERS(Name, Type, ...)                                       \
  static void printElement##Name(const void *data, int64_t index) {            \
    Type element = ((const Type *)data)[index];                                \
    printf(__VA_ARGS__);                                                       \
  }                                                                            \
  void printMemref##Name(int64_t rank, const MemRef *memref) {                 \
    printMemRef("Unranked Memref", rank, memref, printElement##Name);          \
  }                                                                            \
  void _mlir_ciface_printMemref##Name(const UnrankedMemRef *memref) {          \
    printMemref##Name(memref->rank, memref->ranked);                           \
  }                                                                            \
  void _mlir_ciface_printMemrefShape##Name(const UnrankedMemRef *memref) {     \
    printShape("Unranked Memref", memref->rank, memref->ranked);               \
    fputc('\n', stdout);                                                       \
  }

#define DEFINE_RANKED_PRINTER(Rank, Name)                                      \
  void _mlir_ciface_printMemref##Rank##d##Name(const MemRef *memref) {         \
    printMemRef("Memref", Rank, memref, printElement##Name);                   \
  }

typedef struct {
  float real, imaginary;
} Complex32;

typedef struct {
  double real, imaginary;
} Complex64;

DEFINE_PRINTERS(I8, char, "%c", element)
DEFINE_PRINTERS(I16, int16_t, "%" PRId16, element)
DEFINE_PRINTERS(I32, int32_t, "%" PRId32, element)
DEFINE_PRINTERS(I64, int64_t, "%" PRId64, element)
DEFINE_PRINTERS(Ind, uint64_t, "%" PRIu64, element)
DEFINE_PRINTERS(F16, uint16_t, "%g", pare_widen_f16(element))
DEFINE_PRINTERS(BF16, uint16_t, "%g", pare_widen_bf16(element))
DEFINE_PRINTERS(F32, float, "%g", element)
DEFINE_PRINTERS(F64, double, "%g", element)
DEFINE_PRINTERS(C32, Complex32, "(%g,%g)", element.real, element.imaginary)
DEFINE_PRINTERS(C64, Complex64, "(%g,%g)", element.real, element.imaginary)

DEFINE_RANKED_PRINTER(0, F32)
DEFINE_RANKED_PRINTER(1, F32)
DEFINE_RANKED_PRINTER(2, F32)
DEFINE_RANKED_PRINTER(3, F32)
DEFINE_RANKED_PRINTER(4, F32)
DEFINE_RANKED_PRINTER(1, F64)
DEFINE_RANKED_PRINTER(1, I8)
DEFINE_RANKED_PRINTER(1, I32)
DEFINE_RANKED_PRINTER(1, I64)
DEFINE_RANKED_PRINTER(1, Ind)
DEFINE_RANKED_PRINTER(1, C32)
DEFINE_RANKED_PRINTER(1, C64)

static void printTile(const void *data, int64_t index) {
  static const char *const ahead[] = {"(", ",   ", ",   ", ",  "};
  const float *row = (const float *)data + (16 * index);
  for (int i = 0; i < 4; ++i, row += 4)
    printf("%s(%g, %g, %g, %g)", ahead[i], row[0], row[1], row[2], row[3]);
  fputc(')', stdout);
}

void _mlir_ciface_printMemrefVector4x4xf32(const MemRef *memref) {
  printMemRef("Memref", 2, memref, printTile);
}
