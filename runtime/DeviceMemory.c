//===- DeviceMemory.c - Buffers on the device, and copies -----------------===//

#include "Allocator.h"
#include "Device.h"

#include "pare/Runtime.h"

#include <search.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum {
  /// The pool has at most so many buffers, each of at most so many bytes.
  PoolLength = 16,
  LargestPooled = 1 << 20,
  /// The driver manages whole pages, and is far slower than `malloc`.
  SmallestManaged = 1 << 16,
};

struct Buffer {
  /// An address, but for OpenCL.
  void *handle;
  size_t size;
};

/// Search trees of the live buffers.
static void *deviceBuffers, *managedBuffers;

/// Freed buffers, oldest first. A kernel may still be using one, but the queue
/// orders it before the next user.
static struct Buffer pool[PoolLength];
static size_t numPooled;

static int compareHandles(const void *lhs, const void *rhs) {
  uintptr_t left = (uintptr_t)((const struct Buffer *)lhs)->handle;
  uintptr_t right = (uintptr_t)((const struct Buffer *)rhs)->handle;
  return (left > right) - (left < right);
}

/// Buffers that overlap are equal, so any address in one finds it.
static int compareRanges(const void *lhs, const void *rhs) {
  const struct Buffer *left = lhs, *right = rhs;
  return ((uintptr_t)left->handle >= (uintptr_t)right->handle + right->size) -
         ((uintptr_t)right->handle >= (uintptr_t)left->handle + left->size);
}

typedef int Order(const void *, const void *);

static struct Buffer *find(void *handle, void **tree, Order *order) {
  void *found = tfind(&(struct Buffer){handle, 1}, tree, order);
  return found ? *(struct Buffer **)found : NULL;
}

static void insert(struct Buffer buffer, void **tree, Order *order) {
  struct Buffer *entry = malloc(sizeof *entry);
  if (!entry || !tsearch(memcpy(entry, &buffer, sizeof buffer), tree, order))
    pare_fail_device("out of memory on the host");
}

/// Returns the buffer that it took out of `tree`, or a null handle.
static struct Buffer extract(void *handle, void **tree, Order *order) {
  struct Buffer *entry = find(handle, tree, order);
  if (!entry)
    return (struct Buffer){NULL, 0};
  struct Buffer buffer = *entry;
  tdelete(entry, tree, order);
  free(entry);
  return buffer;
}

static void release(void *handle) {
  pare_wait_for_device();
  pare_get_driver()->release(handle);
}

static void *takeFromPool(size_t place) {
  void *handle = pool[place].handle;
  memmove(pool + place, pool + place + 1, (--numPooled - place) * sizeof *pool);
  return handle;
}

static void *allocate(size_t size) {
  // A larger buffer would hide an overrun from a checker such as Oclgrind.
  for (size_t place = numPooled; place-- > 0;)
    if (pool[place].size == size)
      return takeFromPool(place);
  void *handle = pare_get_driver()->allocate(size, /*isManaged=*/false);
  if (handle || numPooled == 0)
    return handle;
  while (numPooled > 0)
    release(takeFromPool(0));
  return pare_get_driver()->allocate(size, /*isManaged=*/false);
}

static void *allocateManaged(size_t size) {
  void *memory = pare_get_driver()->allocate(size, /*isManaged=*/true);
  if (memory)
    insert((struct Buffer){memory, size}, &managedBuffers, compareRanges);
  return memory;
}

static bool releaseManaged(void *memory) {
  if (!extract(memory, &managedBuffers, compareRanges).handle)
    return false;
  release(memory);
  return true;
}

void *mgpuMemAlloc(uint64_t size, void *stream, bool isHostShared) {
  (void)stream;
  // Neither driver has empty buffers.
  size += size == 0;
  pthread_mutex_lock(&pare_device_lock);
  void *handle = isHostShared ? allocateManaged(size) : allocate(size);
  if (!handle)
    pare_fail_device("out of device memory: cannot allocate %zu bytes", size);
  if (!isHostShared)
    insert((struct Buffer){handle, size}, &deviceBuffers, compareHandles);
  pthread_mutex_unlock(&pare_device_lock);
  return handle;
}

void mgpuMemFree(void *handle, void *stream) {
  (void)stream;
  pthread_mutex_lock(&pare_device_lock);
  struct Buffer buffer = extract(handle, &deviceBuffers, compareHandles);
  if (!buffer.handle) {
    if (!releaseManaged(handle))
      pare_fail_device("cannot free what is no buffer on the device");
  } else if (buffer.size > LargestPooled) {
    release(handle);
  } else {
    if (numPooled == PoolLength)
      release(takeFromPool(0));
    pool[numPooled++] = buffer;
  }
  pthread_mutex_unlock(&pare_device_lock);
}

static uint64_t readClock(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return now.tv_sec * UINT64_C(1000000000) + now.tv_nsec;
}

static void copy(void *to, void *from, size_t size) {
  bool isToDevice = find(to, &deviceBuffers, compareHandles) != NULL;
  if (isToDevice == (find(from, &deviceBuffers, compareHandles) != NULL))
    pare_fail_device("a copy must be between the host and the start of a "
                     "buffer on the device");
  if (isToDevice) {
    pare_get_driver()->copyTo(to, from, size);
    pare_device_counts.bytesTo += size;
  } else {
    pare_get_driver()->copyFrom(to, from, size);
    pare_device_counts.bytesFrom += size;
  }
}

void mgpuMemcpy(void *to, void *from, size_t size, void *stream) {
  (void)stream;
  if (size == 0)
    return;
  pthread_mutex_lock(&pare_device_lock);
  // Drivers wait here anyway. This way a kernel's failure is not the copy's,
  // and leaves the host's data alone.
  pare_wait_for_device();
  uint64_t start = readClock();
  copy(to, from, size);
  // CUDA takes managed memory for the device's, and does not wait for a copy
  // within that.
  if (pare_is_device_timed() || pare_has_managed_buffers())
    pare_get_driver()->synchronize();
  if (pare_is_device_timed())
    pare_device_counts.transferTime += readClock() - start;
  pthread_mutex_unlock(&pare_device_lock);
}

//===----------------------------------------------------------------------===//
// Managed memory
//===----------------------------------------------------------------------===//

static void *allocateForHost(size_t size) {
  if (size < SmallestManaged)
    return NULL;
  pthread_mutex_lock(&pare_device_lock);
  void *memory = allocateManaged(size);
  pthread_mutex_unlock(&pare_device_lock);
  return memory;
}

static bool releaseForHost(void *memory) {
  pthread_mutex_lock(&pare_device_lock);
  bool wasManaged = releaseManaged(memory);
  pthread_mutex_unlock(&pare_device_lock);
  return wasManaged;
}

void pare_use_managed_memory(void) {
  static const struct Allocator allocator = {allocateForHost, releaseForHost};
  pare_use_target(PareTargetCUDA);
  pare_managed_allocator = &allocator;
}

bool pare_has_managed_buffers(void) { return managedBuffers != NULL; }

bool pare_is_managed(void *address) {
  pthread_mutex_lock(&pare_device_lock);
  bool isManaged = find(address, &managedBuffers, compareRanges) != NULL;
  pthread_mutex_unlock(&pare_device_lock);
  return isManaged;
}
