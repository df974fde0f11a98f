// Stands in for libcuda.so.1. It prints each call, keeps device memory apart
// from the host's, and runs no kernel. The call that FAIL names returns STATUS.

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static int context;
static _Thread_local void *current;

static int answer(const char *function) {
  const char *failing = getenv("FAIL");
  const char *status = getenv("STATUS");
  if (failing && status && strcmp(failing, function) == 0)
    return (int)strtol(status, NULL, 10);
  printf("%s\n", function);
  return 0;
}

static int answerInContext(const char *function) {
  enum { InvalidContext = 201 };
  return current == &context ? answer(function) : InvalidContext;
}

// NOLINTBEGIN(readability-identifier-naming,misc-use-internal-linkage)
int cuGetErrorString(int status, const char **text) {
  *text = status == 1 ? "invalid argument" : NULL;
  return *text == NULL;
}

int cuInit(unsigned flags) { return flags != 0 ? 1 : answer(__func__); }

int cuDeviceGet(int *device, int ordinal) {
  *device = ordinal;
  return answer(__func__);
}

int cuDevicePrimaryCtxRetain(void **result, int device) {
  *result = &context;
  return device != 0 ? 1 : answer(__func__);
}

int cuCtxSetCurrent(void *next) {
  current = next;
  return 0;
}

int cuCtxSynchronize(void) { return answerInContext(__func__); }

int cuModuleLoadData(const void **module, const void *image) {
  *module = image;
  return strstr(image, ".target sm_") ? answerInContext(__func__) : 1;
}

int cuModuleGetFunction(void **kernel, void *module, const char *name) {
  *kernel = strstr(module, name);
  return *kernel ? answerInContext(__func__) : 1;
}

int cuMemAlloc_v2(void **buffer, size_t size) {
  *buffer = malloc(size);
  return answerInContext(__func__);
}

int cuMemFree_v2(void *buffer) {
  free(buffer);
  return answerInContext(__func__);
}

int cuMemcpyHtoD_v2(void *buffer, const void *host, size_t size) {
  memcpy(buffer, host, size);
  return answerInContext(__func__);
}

int cuMemcpyDtoH_v2(void *host, void *buffer, size_t size) {
  memcpy(host, buffer, size);
  return answerInContext(__func__);
}

int cuLaunchKernel(void *kernel, unsigned blocksX, unsigned blocksY,
                   unsigned blocksZ, unsigned threadsX, unsigned threadsY,
                   unsigned threadsZ, unsigned sharedBytes, void *stream,
                   void **arguments, void **extra) {
  if (!kernel || sharedBytes != 0 || stream || extra)
    return 1;
  printf("%ux%ux%u blocks of %ux%ux%u, first argument %ld\n", blocksX, blocksY,
         blocksZ, threadsX, threadsY, threadsZ, *(long *)arguments[0]);
  return answerInContext(__func__);
}
// NOLINTEND(readability-identifier-naming,misc-use-internal-linkage)
