//===- KernelBuilder.h - A kernel under construction ------------*- C++ -*-===//

#ifndef PARE_LIB_CONVERSION_OFFLOADTOGPU_KERNELS_KERNELBUILDER_H
#define PARE_LIB_CONVERSION_OFFLOADTOGPU_KERNELS_KERNELBUILDER_H

#include "IndexBuilder.h"

#include "mlir/Dialect/GPU/IR/GPUDialect.h"

namespace mlir::pare::kernel {

/// Builds into a new kernel with a one-dimensional block. The code may use the
/// host's values until `launch` makes arguments of them.
class KernelBuilder : public IndexBuilder {
public:
  KernelBuilder(Location loc, StringRef name, SymbolTable &kernels,
                int64_t numThreads);

  gpu::GPUFuncOp getKernel() const { return kernel; }
  Value getThread() const { return thread; }
  int64_t getNumThreads() const { return numThreads; }

  Value addSharedArray(Type elementType, int64_t size);
  /// One array for each type, with an element for each thread.
  Value getScratchArray(Type elementType);
  void waitForBlock() { gpu::BarrierOp::create(*this); }
  /// Ends each loop and branch that holds a barrier with one.
  void closeBarrierRegions();

  /// Finishes the kernel, and has `host` run it on a grid of `blocks`.
  void launch(ImplicitLocOpBuilder &host, gpu::KernelDim3 blocks);

private:
  /// The values of the host that the kernel uses. Constants are copied instead.
  SetVector<Value> capture();

  gpu::GPUFuncOp kernel;
  int64_t numThreads;
  Value thread;
  DenseMap<Type, Value> scratchArrays;
};

} // namespace mlir::pare::kernel

#endif // PARE_LIB_CONVERSION_OFFLOADTOGPU_KERNELS_KERNELBUILDER_H
