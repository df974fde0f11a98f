//===- Speller.h - New ops in a function's own dialect ----------*- C++ -*-===//

#ifndef PARE_LIB_TRANSFORMS_TAILRECURSION_SPELLER_H
#define PARE_LIB_TRANSFORMS_TAILRECURSION_SPELLER_H

#include "mlir/IR/Builders.h"

namespace mlir::pare::recursion {

/// Writes `llvm` ops in an `llvm.func`, and `arith` and `cf` ops elsewhere.
class Speller : public ImplicitLocOpBuilder {
public:
  Speller(Operation *function, Location loc);

  /// Whether ops on values of `type` are those of the llvm dialect.
  bool usesLLVM(Type type) const;

  Value constant(TypedAttr value);
  /// `value` as an integer or a float of `type`, or in each of its lanes.
  Value number(Type type, int64_t value);
  Value poison(Type type);
  Value select(Value condition, Value ifTrue, Value ifFalse);
  void jump(Block *target, ValueRange operands);

private:
  bool isInLLVM;
};

} // namespace mlir::pare::recursion

#endif // PARE_LIB_TRANSFORMS_TAILRECURSION_SPELLER_H
