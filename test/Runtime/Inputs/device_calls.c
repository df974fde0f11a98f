// Calls the runtime as lowered code would, in the scenario that it is given.

#include "pare/Objects.h"
#include "pare/Runtime.h"

#include <pthread.h>
#include <stdio.h>
#include <string.h>

// NOLINTBEGIN(readability-identifier-naming,bugprone-reserved-identifier)
void *mgpuModuleLoad(const void *, size_t);
void *mgpuModuleGetFunction(void *, const char *);
void mgpuLaunchKernel(void *, size_t, size_t, size_t, size_t, size_t, size_t,
                      int32_t, void *, void **, void **, size_t);
void mgpuStreamSynchronize(void *);
void *mgpuMemAlloc(uint64_t, void *, bool);
void mgpuMemFree(void *, void *);
void mgpuMemcpy(void *, void *, size_t, void *);
void *_mlir_memref_to_llvm_alloc(size_t);
void _mlir_memref_to_llvm_free(void *);
// NOLINTEND(readability-identifier-naming,bugprone-reserved-identifier)

static void *module;

static void launch(const char *name, void *buffer) {
  mgpuLaunchKernel(mgpuModuleGetFunction(module, name), 1, 1, 1, 256, 1, 1, 0,
                   NULL, (void *[]){(void *)&buffer}, NULL, 1);
  mgpuStreamSynchronize(NULL);
}

static void *runTimeLoop(void *steps) {
  char data[] = "intact";
  void *buffer = mgpuMemAlloc(1 << 21, NULL, false);
  mgpuMemcpy(buffer, data, sizeof data, NULL);
  for (int step = 0; step < *(int *)steps; ++step) {
    void *temporary = mgpuMemAlloc(1024, NULL, false);
    launch("first", buffer);
    launch("second", temporary);
    mgpuMemFree(temporary, NULL);
  }
  mgpuMemcpy(data, buffer, sizeof data, NULL);
  mgpuMemFree(buffer, NULL);
  puts(data);
  return NULL;
}

static void fillPool(void) {
  for (int size = 1000; size <= 1016; ++size)
    mgpuMemFree(mgpuMemAlloc(size, NULL, false), NULL);
  puts("large");
  mgpuMemAlloc(20000, NULL, false);
  puts("allocated");
}

static void manage(void) {
  enum { Large = 1 << 16 };
  pare_use_managed_memory();
  char *small = _mlir_memref_to_llvm_alloc(Large - 1);
  char *large = _mlir_memref_to_llvm_alloc(Large);
  PareArray *array = pare_rc_new_array(Large, 1, 0, 0);
  printf("managed: %d %d %d %d %d\n", pare_is_managed(small),
         pare_is_managed(large), pare_is_managed(large + Large - 1),
         pare_is_managed(large + Large), pare_is_managed(array + 1));
  launch("first", large);
  puts("waited");
  _mlir_memref_to_llvm_free(small);
  _mlir_memref_to_llvm_free(large);
  pare_rc_release(&array->header);
}

int main(int argc, char **argv) {
  static const char image[] = ".target sm_80 .entry first(.param .u64 a)"
                              ".entry second(.param .u64 a)";
  module = mgpuModuleLoad(image, sizeof image);
  const char *scenario = argv[argc - 1];
  if (strcmp(scenario, "loop") == 0) {
    // The context is not current on a new thread.
    pthread_t thread;
    pthread_create(&thread, NULL, runTimeLoop, &(int){2});
    pthread_join(thread, NULL);
  } else if (strcmp(scenario, "long-loop") == 0) {
    runTimeLoop(&(int){300});
  } else if (strcmp(scenario, "pool") == 0) {
    fillPool();
  } else if (strcmp(scenario, "managed") == 0) {
    manage();
  } else if (strcmp(scenario, "no-copy") == 0) {
    launch("first", NULL);
  } else {
    void *buffer = mgpuMemAlloc(0, NULL, false);
    mgpuMemFree(buffer, NULL);
    mgpuMemFree(buffer, NULL);
  }
}
