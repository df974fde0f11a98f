//===- OpenCL.c - OpenCL 1.2 ----------------------------------------------===//
//
// No headers are needed to build this.
//
//===----------------------------------------------------------------------===//

#include "Device.h"

#include <dlfcn.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef int32_t Status;
enum {
  Success = 0,
  AllocationFailure = -4,
  OutOfResources = -5,
  BuildFailure = -11,
  InvalidGroupSize = -54,
  InvalidItemSize = -55,
  InvalidBufferSize = -61,
};
enum {
  ReadWrite = 1,
  Subnormals = 1,
  Profiling = 1 << 1,
  TypeGPU = 1 << 2,
  CorrectlyRoundedDivideSqrt = 1 << 7,
  DeviceType = 0x1000,
  MaxGroupSize = 0x1004,
  SingleFloatConfig = 0x101B,
  DeviceLocalMemory = 0x1023,
  DoubleFloatConfig = 0x1032,
  BuildLog = 0x1183,
  KernelLocalMemory = 0x11B2,
  CommandStart = 0x1282,
  CommandEnd = 0x1283,
};
static const uint64_t anyType = 0xFFFFFFFF;

enum { MaxPlatforms = 16, MaxDevices = 64, MaxQueued = 1024 };
/// The most that the compiler's own kernels need.
enum { GroupSize = 256, LocalBytes = 32 << 10 };

#define FUNCTIONS(X)                                                           \
  X(Status, clGetPlatformIDs, uint32_t, void **, uint32_t *)                   \
  X(Status, clGetDeviceIDs, void *, uint64_t, uint32_t, void **, uint32_t *)   \
  X(Status, clGetDeviceInfo, void *, uint32_t, size_t, void *, size_t *)       \
  X(void *, clCreateContext, const intptr_t *, uint32_t, void **, void *,      \
    void *, Status *)                                                          \
  X(void *, clCreateCommandQueue, void *, void *, uint64_t, Status *)          \
  X(void *, clCreateProgramWithSource, void *, uint32_t, const char **,        \
    const size_t *, Status *)                                                  \
  X(Status, clBuildProgram, void *, uint32_t, void **, const char *, void *,   \
    void *)                                                                    \
  X(Status, clGetProgramBuildInfo, void *, void *, uint32_t, size_t, void *,   \
    size_t *)                                                                  \
  X(void *, clCreateKernel, void *, const char *, Status *)                    \
  X(void *, clCreateBuffer, void *, uint64_t, size_t, void *, Status *)        \
  X(Status, clReleaseMemObject, void *)                                        \
  X(Status, clEnqueueWriteBuffer, void *, void *, uint32_t, size_t, size_t,    \
    const void *, uint32_t, void **, void **)                                  \
  X(Status, clEnqueueReadBuffer, void *, void *, uint32_t, size_t, size_t,     \
    void *, uint32_t, void **, void **)                                        \
  X(Status, clSetKernelArg, void *, uint32_t, size_t, const void *)            \
  X(Status, clEnqueueNDRangeKernel, void *, void *, uint32_t, const size_t *,  \
    const size_t *, const size_t *, uint32_t, void **, void **)                \
  X(Status, clGetKernelWorkGroupInfo, void *, void *, uint32_t, size_t,        \
    void *, size_t *)                                                          \
  X(Status, clGetEventProfilingInfo, void *, uint32_t, size_t, void *,         \
    size_t *)                                                                  \
  X(Status, clReleaseEvent, void *)                                            \
  X(Status, clFlush, void *)                                                   \
  X(Status, clFinish, void *)

#define DECLARE(type, name, ...) static type (*name)(__VA_ARGS__);
FUNCTIONS(DECLARE)

static struct DeviceRequest request;
static void *device;
static void *context;
static void *queue;
/// One for each launch since the last wait, if they are timed.
static void *events[MaxQueued];
static size_t numQueued;

static Obstacle describe(Status status, const char *function) {
  if (status == Success)
    return NULL;
  // Drivers may put off an allocation until its first use.
  if (status == AllocationFailure)
    return pare_describe_obstacle("out of device memory in %s", function);
  return pare_describe_obstacle(
      "OpenCL: %s failed with status %d%s", function, status,
      status == OutOfResources ? " (out of resources)" : "");
}

static void check(Status status, const char *function) {
  if (status != Success)
    pare_fail_device("%s", describe(status, function));
}

#define CALL(name, ...) check(name(__VA_ARGS__), #name)

/// A device that does not answer is taken to lack what is asked for.
static uint64_t ask(void *candidate, uint32_t question) {
  uint64_t answer = 0;
  return clGetDeviceInfo(candidate, question, sizeof answer, &answer, NULL) ==
                 Success
             ? answer
             : 0;
}

/// Lists the devices of all platforms, and returns their number.
static int listDevices(void *devices[MaxDevices]) {
  void *platforms[MaxPlatforms];
  uint32_t numPlatforms = 0, total = 0;
  if (clGetPlatformIDs(MaxPlatforms, platforms, &numPlatforms) != Success)
    return 0;
  for (uint32_t i = 0; i < numPlatforms && i < MaxPlatforms; ++i) {
    uint32_t count = 0, room = MaxDevices - total;
    if (clGetDeviceIDs(platforms[i], anyType, room, devices + total, &count) ==
        Success)
      total += count < room ? count : room;
  }
  return (int)total;
}

static void *findDevice(void) {
  void *devices[MaxDevices];
  int count = listDevices(devices);
  if (request.number >= 0)
    return request.number < count ? devices[request.number] : NULL;
  for (int i = 0; i < count; ++i)
    if ((ask(devices[i], DeviceType) & TypeGPU) &&
        ask(devices[i], MaxGroupSize) >= GroupSize &&
        ask(devices[i], DeviceLocalMemory) >= LocalBytes)
      return devices[i];
  return count > 0 && !request.isOptional ? devices[0] : NULL;
}

static Obstacle openDevice(struct DeviceRequest wanted) {
#define FIND(type, name, ...)                                                  \
  *(void **)&(name) = pare_find_driver_function("libOpenCL.so.1", #name);      \
  if (!(name))                                                                 \
    return pare_describe_obstacle("no OpenCL driver: %s", dlerror());
  FUNCTIONS(FIND)
  request = wanted;
  device = findDevice();
  if (!device)
    return request.number < 0
               ? "no OpenCL device"
               : pare_describe_obstacle("no OpenCL device %d", request.number);
  Status status = Success;
  context = clCreateContext(NULL, 1, &device, NULL, NULL, &status);
  if (status != Success)
    return describe(status, "clCreateContext");
  queue = clCreateCommandQueue(context, device, request.isTimed ? Profiling : 0,
                               &status);
  return describe(status, "clCreateCommandQueue");
}

/// Compares the device's floats with what the compiler noted in `text`.
static Obstacle checkFloats(const char *text) {
  uint64_t floats = ask(device, SingleFloatConfig);
  bool hasDoubles = ask(device, DoubleFloatConfig) != 0;
  if (!hasDoubles && strstr(text, "// Needs f64.\n"))
    return "the OpenCL device has no f64, which the kernels need";
  const char *flaw = NULL;
  if (!(floats & Subnormals) && strstr(text, "// Needs f32.\n"))
    flaw = "flushes subnormal f32 values to zero";
  else if (!(floats & CorrectlyRoundedDivideSqrt) && !hasDoubles &&
           strstr(text, "// Needs f32 division.\n"))
    flaw = "does not round f32 quotients and roots correctly";
  if (!flaw || request.isOptional)
    return flaw;
  fprintf(
      stderr,
      "warning: the OpenCL device %s, so results may differ from the host's\n",
      flaw);
  return NULL;
}

static Obstacle describeBuildFailure(void *program) {
  size_t size = 0;
  CALL(clGetProgramBuildInfo, program, device, BuildLog, 0, NULL, &size);
  char *log = calloc(size + 1, 1);
  if (log)
    CALL(clGetProgramBuildInfo, program, device, BuildLog, size, log, NULL);
  Obstacle obstacle = pare_describe_obstacle(
      "OpenCL: the device cannot build the kernels:\n%s", log ? log : "");
  free(log);
  return obstacle;
}

static Obstacle loadModule(const void *image, void **module) {
  const char *text = image;
  Obstacle obstacle = checkFloats(text);
  if (obstacle)
    return obstacle;
  Status status = Success;
  *module = clCreateProgramWithSource(context, 1, &text, NULL, &status);
  if (status != Success)
    return describe(status, "clCreateProgramWithSource");
  const char *options =
      ask(device, SingleFloatConfig) & CorrectlyRoundedDivideSqrt
          ? "-w -cl-fp32-correctly-rounded-divide-sqrt -DEXACT_F32_DIVISION"
          : "-w";
  status = clBuildProgram(*module, 1, &device, options, NULL, NULL);
  return status == BuildFailure ? describeBuildFailure(*module)
                                : describe(status, "clBuildProgram");
}

static void *findKernel(void *module, const char *name) {
  Status status = Success;
  void *kernel = clCreateKernel(module, name, &status);
  check(status, "clCreateKernel");
  uint64_t needed = 0, available = ask(device, DeviceLocalMemory);
  CALL(clGetKernelWorkGroupInfo, kernel, device, KernelLocalMemory,
       sizeof needed, &needed, NULL);
  if (needed > available)
    pare_fail_device("the OpenCL device has %" PRIu64
                     " bytes of local memory, and %s needs %" PRIu64,
                     available, name, needed);
  return kernel;
}

static void *allocate(size_t size, bool isManaged) {
  if (isManaged)
    pare_fail_device("OpenCL 1.2 cannot share a buffer with the host");
  Status status = Success;
  void *buffer = clCreateBuffer(context, ReadWrite, size, NULL, &status);
  if (status == AllocationFailure || status == InvalidBufferSize)
    return NULL;
  check(status, "clCreateBuffer");
  return buffer;
}

static void release(void *buffer) { CALL(clReleaseMemObject, buffer); }

static void copyTo(void *buffer, const void *host, size_t size) {
  CALL(clEnqueueWriteBuffer, queue, buffer, /*blocking=*/true, 0, size, host, 0,
       NULL, NULL);
}

static void copyFrom(void *host, void *buffer, size_t size) {
  CALL(clEnqueueReadBuffer, queue, buffer, /*blocking=*/true, 0, size, host, 0,
       NULL, NULL);
}

static void synchronize(void) {
  CALL(clFinish, queue);
  for (size_t i = 0; request.isTimed && i < numQueued; ++i) {
    uint64_t start = 0, end = 0;
    CALL(clGetEventProfilingInfo, events[i], CommandStart, sizeof start, &start,
         NULL);
    CALL(clGetEventProfilingInfo, events[i], CommandEnd, sizeof end, &end,
         NULL);
    CALL(clReleaseEvent, events[i]);
    pare_device_counts.kernelTime += end - start;
  }
  numQueued = 0;
}

static void launch(void *kernel, const size_t blocks[3],
                   const size_t threads[3], void **arguments, size_t count) {
  // A driver may let its queue grow without limit.
  if (numQueued == MaxQueued)
    synchronize();
  // The compiler gives every argument eight bytes.
  for (size_t i = 0; i < count; ++i)
    CALL(clSetKernelArg, kernel, i, sizeof(uint64_t), arguments[i]);
  size_t total[3];
  for (int axis = 0; axis < 3; ++axis)
    total[axis] = blocks[axis] * threads[axis];
  Status status =
      clEnqueueNDRangeKernel(queue, kernel, 3, NULL, total, threads, 0, NULL,
                             request.isTimed ? &events[numQueued] : NULL);
  if (status == InvalidGroupSize || status == InvalidItemSize)
    pare_fail_device(
        "the OpenCL device cannot run a work-group of %zu x %zu x %zu",
        threads[0], threads[1], threads[2]);
  check(status, "clEnqueueNDRangeKernel");
  ++numQueued;
  CALL(clFlush, queue);
}

const struct Driver pare_opencl_driver = {openDevice, loadModule, findKernel,
                                          allocate,   release,    copyTo,
                                          copyFrom,   launch,     synchronize};
