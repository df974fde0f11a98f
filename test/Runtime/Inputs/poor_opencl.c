// Preloaded, makes the OpenCL device a GPU whose floats have only the abilities
// in the bits of SINGLE and DOUBLE.

#include <dlfcn.h>
#include <stdint.h>
#include <stdlib.h>

// NOLINTBEGIN(readability-identifier-naming,misc-use-internal-linkage)
int32_t clGetDeviceInfo(void *device, uint32_t question, size_t size,
                        void *answer, size_t *used) {
  enum { Type = 0x1000, Single = 0x101B, Double = 0x1032 };
  const char *bits = question == Type     ? "4"
                     : question == Single ? getenv("SINGLE")
                     : question == Double ? getenv("DOUBLE")
                                          : NULL;
  if (bits) {
    *(uint64_t *)answer = strtoull(bits, NULL, 0);
    return 0;
  }
  __typeof__(&clGetDeviceInfo) real = NULL;
  *(void **)&real = dlsym(dlopen("libOpenCL.so.1", RTLD_NOW), __func__);
  return real(device, question, size, answer, used);
}
// NOLINTEND(readability-identifier-naming,misc-use-internal-linkage)
