// Compiles if the runtime's declarations are those of NVIDIA's header. Prints
// each function whose name that header maps to another symbol.

#include "CUDAInterface.h"

#include <stdio.h>
#include <string.h>

#if __has_include(<cuda.h>)
#include <cuda.h>

#define SAME_VALUE(name, value) _Static_assert((name) == (value), #name);
CUDA_CONSTANTS(SAME_VALUE)

#define SAME_TYPE(name, ...)                                                   \
  _Static_assert(                                                              \
      __builtin_types_compatible_p(__typeof__(name), unsigned(__VA_ARGS__)),   \
      #name);
CUDA_FUNCTIONS(SAME_TYPE)
#endif

#define SPELL(name) #name
#define PRINT_IF_MAPPED(name, ...)                                             \
  if (strcmp(#name, SPELL(name)) != 0)                                         \
    puts(#name);

int main(void) {
  CUDA_FUNCTIONS(PRINT_IF_MAPPED)
#ifdef CUDA_VERSION
  puts("compared");
#endif
}
