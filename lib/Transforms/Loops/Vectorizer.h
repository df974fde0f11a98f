//===- Vectorizer.h - A loop body for many lanes ----------------*- C++ -*-===//
//
// Each lane runs one iteration, inner loops included. So the loop need not be
// innermost, and no sum changes its order. Where lanes take different branches,
// both run under masks, as do the iterations of an inner loop that only some
// lanes have.
//
//===----------------------------------------------------------------------===//

#ifndef PARE_LIB_TRANSFORMS_LOOPS_VECTORIZER_H
#define PARE_LIB_TRANSFORMS_LOOPS_VECTORIZER_H

#include "VectorAccess.h"

#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/IR/IRMapping.h"

namespace mlir::pare {

class Vectorizer {
public:
  explicit Vectorizer(scf::ForOp loop);

  bool canVectorize();
  /// Emits the iterations from `first` on, in the lanes that `mask` has, if
  /// any.
  void emitIterations(OpBuilder &builder, Value first, int64_t width,
                      Value mask);

private:
  std::optional<int64_t> getSlope(Value value) const;
  bool canVectorize(Operation *op) const;

  VectorType getVectorType(Type type) const {
    return VectorType::get(width, type);
  }
  Value getVector(OpBuilder &builder, Value value);
  SmallVector<Value> getVectors(OpBuilder &builder, ValueRange values);
  SmallVector<Value> getScalars(ValueRange values) const;
  VectorAccess getAccess(OpBuilder &builder, Operation *op,
                         TypedValue<MemRefType> buffer, ValueRange indices);
  void emitBlock(OpBuilder &builder, Block &block);
  SmallVector<Value> emitMasked(OpBuilder &builder, Block &block, Value lanes);
  void emitDivergentBranch(OpBuilder &builder, scf::IfOp branch);
  void emitDivergentLoop(OpBuilder &builder, scf::ForOp inner);
  void emitOp(OpBuilder &builder, Operation *op);
  void emitControlFlow(OpBuilder &builder, Operation *op);

  scf::ForOp loop;
  DenseSet<Value> varying;
  /// How much the varying indices that are linear grow from lane to lane.
  DenseMap<Value, int64_t> slopes;

  int64_t width = 0;
  Value mask;
  /// Uniform values, and the first lane of linear ones.
  IRMapping scalars;
  IRMapping vectors;
};

} // namespace mlir::pare

#endif // PARE_LIB_TRANSFORMS_LOOPS_VECTORIZER_H
