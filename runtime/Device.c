//===- Device.c - Choosing a device, and launching on it ------------------===//
//
// With DeviceMemory.c, these are the `mgpu` functions that MLIR's lowering of
// the `gpu` dialect calls, as far as Pare's launches need them.
//
//===----------------------------------------------------------------------===//

#include "Device.h"

#include "pare/Runtime.h"

#include <dlfcn.h>
#include <inttypes.h>
#include <search.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { CUDA, OpenCL, NumKinds };

static const struct Kind {
  const char *name;
  PareTarget target;
  const struct Driver *driver;
  bool *isUsed;
} kinds[NumKinds] = {
    {"cuda", PareTargetCUDA, &pare_cuda_driver, &pare_device_counts.usesCUDA},
    {"opencl", PareTargetOpenCL, &pare_opencl_driver,
     &pare_device_counts.usesOpenCL},
};

struct Kernel {
  const char *name;
  void *handle;
};

struct Module {
  /// The kernels for each kind of device, or null.
  const void *images[NumKinds];
  void *handle;
  /// A search tree.
  void *kernels;
  struct Module *next;
};

pthread_mutex_t pare_device_lock = PTHREAD_MUTEX_INITIALIZER;
static struct Module *modules;
/// The kind of the open device, once `isDecided`. Null stands for the host.
static const struct Kind *chosen;
static atomic_bool isDecided;
static bool isBusy, hasFailed, isExiting;

void pare_fail_device(const char *format, ...) {
  hasFailed = true;
  fflush(stdout);
  fputs("error: ", stderr);
  va_list arguments;
  va_start(arguments, format);
  vfprintf(stderr, format, arguments);
  va_end(arguments);
  fputc('\n', stderr);
  if (isExiting)
    _Exit(EXIT_FAILURE);
  exit(EXIT_FAILURE);
}

Obstacle pare_describe_obstacle(const char *format, ...) {
  static char text[1 << 14];
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(text, sizeof text, format, arguments);
  va_end(arguments);
  return text;
}

static void insist(Obstacle obstacle) {
  if (obstacle)
    pare_fail_device("%s", obstacle);
}

void *pare_find_driver_function(const char *library, const char *name) {
  // Tools such as Oclgrind put their own functions ahead of the library's.
  return dlopen(library, RTLD_NOW | RTLD_GLOBAL) ? dlsym(RTLD_DEFAULT, name)
                                                 : NULL;
}

//===----------------------------------------------------------------------===//
// Choosing
//===----------------------------------------------------------------------===//

/// What `PARE_DEVICE` says.
struct Preference {
  bool isSet;
  const struct Kind *kind;
  int number;
  Obstacle flaw;
};

static struct Preference readPreference(void) {
  const char *text = getenv("PARE_DEVICE");
  if (!text || !*text || strcmp(text, "cpu") == 0)
    return (struct Preference){text && *text, NULL, -1, NULL};
  for (const struct Kind *kind = kinds; kind < kinds + NumKinds; ++kind) {
    if (strncmp(text, kind->name, strlen(kind->name)) != 0)
      continue;
    const char *rest = text + strlen(kind->name);
    if (!*rest)
      return (struct Preference){true, kind, -1, NULL};
    size_t digits = strspn(rest + 1, "0123456789");
    if (*rest == ':' && digits > 0 && digits < 5 && !rest[1 + digits])
      return (struct Preference){true, kind, (int)strtol(rest + 1, NULL, 10),
                                 NULL};
  }
  return (struct Preference){
      .flaw = pare_describe_obstacle(
          "PARE_DEVICE takes cpu, cuda, cuda:N, opencl or opencl:N, not '%s'",
          text)};
}

bool pare_is_device_timed(void) {
  static int answer = -1;
  if (answer < 0) {
    const char *text = getenv("PARE_DEVICE_TIMING");
    answer = text && strcmp(text, "1") == 0;
  }
  return answer;
}

static void reportTimes(void) {
  fflush(stdout);
  fprintf(stderr,
          "kernel nanoseconds: %" PRIu64 "\ntransfer nanoseconds: %" PRIu64
          "\n",
          pare_device_counts.kernelTime, pare_device_counts.transferTime);
}

static Obstacle openDevice(const struct Kind *kind, bool isOptional) {
  struct Preference preference = readPreference();
  if (preference.flaw)
    return preference.flaw;
  return kind->driver->open(
      (struct DeviceRequest){preference.kind == kind ? preference.number : -1,
                             isOptional, pare_is_device_timed()});
}

static void decide(const struct Kind *kind) {
  chosen = kind;
  if (kind)
    *kind->isUsed = true;
  if (pare_is_device_timed())
    atexit(reportTimes);
  isDecided = true;
}

static Obstacle require(const struct Kind *kind) {
  if (isDecided)
    return chosen == kind ? NULL
                          : "the parts of this program want different devices";
  Obstacle obstacle = openDevice(kind, /*isOptional=*/false);
  if (!obstacle)
    decide(kind);
  return obstacle;
}

static Obstacle load(struct Module *module, const struct Kind *kind) {
  return kind->driver->loadModule(module->images[kind - kinds],
                                  &module->handle);
}

/// Opens a device, and has it compile all kernels while the host can still take
/// over.
static Obstacle prepare(const struct Kind *kind, bool isOptional) {
  for (struct Module *module = modules; module; module = module->next)
    if (!module->images[kind - kinds])
      return pare_describe_obstacle("this program has no kernels for %s",
                                    kind->name);
  Obstacle obstacle = openDevice(kind, isOptional);
  for (struct Module *it = modules; it && !obstacle; it = it->next)
    obstacle = load(it, kind);
  return obstacle;
}

static void chooseIfUndecided(void) {
  if (isDecided)
    return;
  struct Preference preference = readPreference();
  insist(preference.flaw);
  const struct Kind *kind = preference.kind;
  if (kind)
    insist(prepare(kind, /*isOptional=*/false));
  for (int i = 0; i < NumKinds && !kind && !preference.isSet; ++i)
    if (!prepare(&kinds[i], /*isOptional=*/true))
      kind = &kinds[i];
  decide(kind);
}

const struct Driver *pare_get_driver(void) {
  chooseIfUndecided();
  if (!chosen)
    pare_fail_device("no CUDA device and no OpenCL GPU");
  return chosen->driver;
}

bool pare_has_device(void) {
  if (!isDecided) {
    pthread_mutex_lock(&pare_device_lock);
    chooseIfUndecided();
    pthread_mutex_unlock(&pare_device_lock);
  }
  return chosen != NULL;
}

const char *pare_try_target(PareTarget target) {
  pthread_mutex_lock(&pare_device_lock);
  pare_device_counts.isWanted = true;
  struct Preference preference = readPreference();
  Obstacle obstacle = preference.flaw;
  if (target != PareTargetAuto)
    obstacle = require(&kinds[target - PareTargetCUDA]);
  else if (preference.kind && !isDecided)
    obstacle = require(preference.kind);
  pthread_mutex_unlock(&pare_device_lock);
  return obstacle;
}

void pare_use_target(PareTarget target) {
  pare_device_counts.isWanted = true;
  if (target != PareTargetAuto)
    insist(pare_try_target(target));
}

//===----------------------------------------------------------------------===//
// Modules
//===----------------------------------------------------------------------===//

static void *duplicate(const void *object, size_t size) {
  void *memory = malloc(size);
  if (!memory)
    pare_fail_device("out of memory on the host");
  return memcpy(memory, object, size);
}

/// Runs ahead of `main`, so a missing device is an error whatever the sizes.
static struct Module *addModule(const void *cuda, const void *opencl,
                                const struct Kind *required) {
  pthread_mutex_lock(&pare_device_lock);
  if (required)
    insist(require(required));
  struct Module draft = {.images = {cuda, opencl}, .next = modules};
  struct Module *module = modules = duplicate(&draft, sizeof draft);
  pthread_mutex_unlock(&pare_device_lock);
  return module;
}

/// `image` is a cubin or a fatbin.
void *mgpuModuleLoad(const void *image, size_t size) {
  (void)size;
  return addModule(image, NULL, &kinds[CUDA]);
}

void *mgpuModuleLoadJIT(const char *text, int optimizationLevel) {
  (void)optimizationLevel;
  static const char openCL[] = "// OpenCL C\n";
  if (strncmp(text, openCL, strlen(openCL)) == 0)
    return addModule(NULL, text, &kinds[OpenCL]);
  if (strcmp(text, "PTX or OpenCL C") != 0)
    return addModule(text, NULL, &kinds[CUDA]);
  // Two more strings follow, either of which may be empty.
  const char *ptx = strchr(text, '\0') + 1, *source = strchr(ptx, '\0') + 1;
  return addModule(*ptx ? ptx : NULL, *source ? source : NULL, NULL);
}

/// Runs at exit, when the driver may be gone already. It cleans up for itself.
void mgpuModuleUnload(struct Module *module) {
  // A failure keeps the lock.
  if (hasFailed)
    return;
  pthread_mutex_lock(&pare_device_lock);
  struct Module **link = &modules;
  while (*link != module)
    link = &(*link)->next;
  *link = module->next;
  pthread_mutex_unlock(&pare_device_lock);
  tdestroy(module->kernels, free);
  free(module);
}

static int compareNames(const void *lhs, const void *rhs) {
  return strcmp(((const struct Kernel *)lhs)->name,
                ((const struct Kernel *)rhs)->name);
}

void *mgpuModuleGetFunction(struct Module *module, const char *name) {
  pthread_mutex_lock(&pare_device_lock);
  const struct Driver *driver = pare_get_driver();
  if (!module->images[chosen - kinds])
    pare_fail_device("the parts of this program want different devices");
  if (!module->handle)
    insist(load(module, chosen));
  struct Kernel kernel = {name, NULL};
  void *found = tfind(&kernel, &module->kernels, compareNames);
  if (found) {
    kernel = **(struct Kernel **)found;
  } else {
    kernel.handle = driver->findKernel(module->handle, name);
    if (!tsearch(duplicate(&kernel, sizeof kernel), &module->kernels,
                 compareNames))
      pare_fail_device("out of memory on the host");
  }
  pthread_mutex_unlock(&pare_device_lock);
  return kernel.handle;
}

//===----------------------------------------------------------------------===//
// Launches
//===----------------------------------------------------------------------===//

void pare_wait_for_device(void) {
  if (isBusy)
    chosen->driver->synchronize();
  isBusy = false;
}

/// A kernel that fails must not go unnoticed for want of a later copy.
static void waitAtExit(void) {
  if (hasFailed || pthread_mutex_trylock(&pare_device_lock) != 0)
    return;
  isExiting = true;
  pare_wait_for_device();
  pthread_mutex_unlock(&pare_device_lock);
}

void mgpuLaunchKernel(void *kernel, size_t blocksX, size_t blocksY,
                      size_t blocksZ, size_t threadsX, size_t threadsY,
                      size_t threadsZ, int32_t sharedBytes, void *stream,
                      void **arguments, void **extra, size_t count) {
  (void)stream;
  (void)extra;
  if (sharedBytes != 0)
    pare_fail_device("a launch cannot have dynamic shared memory");
  pthread_mutex_lock(&pare_device_lock);
  chosen->driver->launch(kernel, (size_t[]){blocksX, blocksY, blocksZ},
                         (size_t[]){threadsX, threadsY, threadsZ}, arguments,
                         count);
  isBusy = true;
  // Handlers run last to first, so this one precedes those of the driver.
  if (pare_device_counts.launches++ == 0)
    atexit(waitAtExit);
  pthread_mutex_unlock(&pare_device_lock);
}

// All streams are the driver's one queue.
void *mgpuStreamCreate(void) { return NULL; }

void mgpuStreamDestroy(void *stream) { (void)stream; }

/// The host sees what a kernel does only through a copy, which waits for
/// itself, or through managed memory.
void mgpuStreamSynchronize(void *stream) {
  (void)stream;
  pthread_mutex_lock(&pare_device_lock);
  if (pare_has_managed_buffers())
    pare_wait_for_device();
  pthread_mutex_unlock(&pare_device_lock);
}
