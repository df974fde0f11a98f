//===- BufferFates.h - What callees do with a buffer ------------*- C++ -*-===//

#ifndef PARE_LIB_CONVERSION_TENSORSTOLOOPS_BUFFERFATES_H
#define PARE_LIB_CONVERSION_TENSORSTOLOOPS_BUFFERFATES_H

#include "TensorBuffers.h"

#include "mlir/Dialect/Bufferization/Transforms/BufferViewFlowAnalysis.h"

namespace mlir::pare {

/// Whether result `number` of `callee` was a buffer before bufferization.
bool isOwnResult(const OriginalTypes &originalTypes, Operation *callee,
                 unsigned number);

/// The buffers that may be views of `origins`, these included.
SetVector<Value> findViews(const BufferViewFlowAnalysis &flow,
                           ArrayRef<Value> origins);

/// Finds the buffers of tensors that the program takes over through a call.
class BufferFates {
public:
  BufferFates(const OriginalTypes &originalTypes,
              SymbolTableCollection &symbols)
      : originalTypes(originalTypes), symbols(symbols) {}

  /// Whether `use` passes a buffer for a memref that the callee may free, or
  /// may give back to be freed or returned.
  bool isTakenOver(OpOperand &use);

private:
  struct Fate {
    bool isFreed = false, isReturned = false;

    bool operator==(const Fate &) const = default;
    void add(Fate other) {
      isFreed |= other.isFreed;
      isReturned |= other.isReturned;
    }
  };
  Fate findFate(Value origin);
  Fate findFate(OpOperand &use);
  Fate findFateInside(func::FuncOp callee, unsigned position);
  SmallVector<func::FuncOp> findTargets(CallOpInterface call);

  const OriginalTypes &originalTypes;
  SymbolTableCollection &symbols;
  DenseMap<Operation *, std::unique_ptr<BufferViewFlowAnalysis>> flows;
  /// A recursion sees what is known so far, so rounds repeat while that grows.
  DenseMap<Value, Fate> fates;
  DenseSet<Value> settled, seenInRound;
  bool hasGrown = false;
};

} // namespace mlir::pare

#endif // PARE_LIB_CONVERSION_TENSORSTOLOOPS_BUFFERFATES_H
