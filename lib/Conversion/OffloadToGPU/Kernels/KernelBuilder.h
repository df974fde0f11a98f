//===- KernelBuilder.h - A kernel under construction ------------*- C++ -*-===//

#ifndef PARE_LIB_CONVERSION_OFFLOADTOGPU_KERNELS_KERNELBUILDER_H
#define PARE_LIB_CONVERSION_OFFLOADTOGPU_KERNELS_KERNELBUILDER_H

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/GPU/IR/GPUDialect.h"

namespace mlir::pare::kernel {

/// Spells integer arithmetic briefly.
class IndexBuilder : public ImplicitLocOpBuilder {
public:
  using ImplicitLocOpBuilder::ImplicitLocOpBuilder;

  Value index(int64_t value) {
    return arith::ConstantIndexOp::create(*this, value);
  }
  Value add(Value lhs, Value rhs) {
    return createOrFold<arith::AddIOp>(lhs, rhs);
  }
  Value sub(Value lhs, Value rhs) {
    return createOrFold<arith::SubIOp>(lhs, rhs);
  }
  Value scale(Value value, int64_t factor) {
    return createOrFold<arith::MulIOp>(value, index(factor));
  }
  /// These two read `value` as unsigned.
  Value quotient(Value value, int64_t divisor) {
    return createOrFold<arith::DivUIOp>(value, index(divisor));
  }
  Value remainder(Value value, int64_t divisor) {
    return createOrFold<arith::RemUIOp>(value, index(divisor));
  }
  Value isLess(Value lhs, Value rhs) {
    return createOrFold<arith::CmpIOp>(arith::CmpIPredicate::slt, lhs, rhs);
  }
  Value isAtMost(Value lhs, Value rhs) {
    return createOrFold<arith::CmpIOp>(arith::CmpIPredicate::sle, lhs, rhs);
  }
  /// A condition may be poison where an earlier one is false.
  Value all(ArrayRef<Value> conditions);
  /// Builds an `scf.if` without results.
  void when(Value condition, function_ref<void()> buildBody);
  /// Builds an `scf.if` that has the results of its arms.
  using ArmBuilder = function_ref<SmallVector<Value>()>;
  SmallVector<Value> choose(Value condition, ArmBuilder buildThen,
                            ArmBuilder buildElse);
  /// Builds an `scf.for`, whose body is given the counter and what it carries.
  using BodyBuilder = function_ref<SmallVector<Value>(Value, ValueRange)>;
  SmallVector<Value> repeat(Value lower, Value upper, Value step,
                            ValueRange initials, BodyBuilder buildBody);
};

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
