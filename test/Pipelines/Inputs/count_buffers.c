// Counts the buffers of a program that is linked with --wrap for these two.

#include <stdio.h>
#include <stdlib.h>

static long allocated, freed;

// NOLINTBEGIN(readability-identifier-naming,misc-use-internal-linkage)
void *__wrap__mlir_memref_to_llvm_alloc(size_t bytes) {
  ++allocated;
  return malloc(bytes);
}

void __wrap__mlir_memref_to_llvm_free(void *buffer) {
  ++freed;
  free(buffer);
}
// NOLINTEND(readability-identifier-naming,misc-use-internal-linkage)

__attribute__((destructor)) static void report(void) {
  printf("%ld allocated, %ld left\n", allocated, allocated - freed);
}
