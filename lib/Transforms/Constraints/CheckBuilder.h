//===- CheckBuilder.h - Building the checks of one op -----------*- C++ -*-===//

#ifndef PARE_LIB_TRANSFORMS_CONSTRAINTS_CHECKBUILDER_H
#define PARE_LIB_TRANSFORMS_CONSTRAINTS_CHECKBUILDER_H

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/IR/Builders.h"

namespace mlir::pare {

/// Collects the checks of one op in a detached block, folding what is constant.
/// The IR is untouched until `commit`.
class CheckBuilder {
public:
  using Predicate = arith::CmpIPredicate;

  explicit CheckBuilder(Operation *checked);

  /// Adds a check that `condition` holds, in every lane if it is a vector.
  void require(Value condition, const Twine &failure);
  /// Records that the checks do not cover all that can go wrong.
  void leaveUnchecked(StringRef reason) { gap = reason; }

  StringRef getGap() const { return gap; }
  unsigned getNumChecks() const { return numChecks; }
  /// The messages of the checks that constants made needless.
  ArrayRef<std::string> getFolded() const { return folded; }

  /// Moves the checks, and what they need, ahead of `anchor`.
  void commit(Operation *anchor);

  template <typename Op, typename... Args>
  Op create(Args &&...args) {
    return Op::create(builder, location, std::forward<Args>(args)...);
  }
  template <typename Op, typename... Args>
  Value fold(Args &&...args) {
    return builder.createOrFold<Op>(location, std::forward<Args>(args)...);
  }

  /// A constant of integer or index `type`, or a splat of one.
  Value constant(Type type, const APInt &value);
  Value constant(Type type, int64_t value);
  Value index(int64_t value);
  Value index(OpFoldResult value);
  SmallVector<Value> indices(ArrayRef<OpFoldResult> values);
  Value boolean(bool value);

  Value compare(Predicate predicate, Value lhs, Value rhs);
  Value compare(Predicate predicate, Value lhs, int64_t rhs);
  Value both(Value lhs, Value rhs);
  Value either(Value lhs, Value rhs);

  /// Sign-extends an index to 128 bits, where a product of two cannot wrap.
  Value widen(Value value);
  /// The 128-bit product of non-negative `sizes`. It is exact below 2^63, and
  /// at least 2^63 otherwise.
  Value product(ValueRange sizes);

  Value size(Value memref, unsigned dimension);
  SmallVector<Value> sizes(Value memref);
  Value evaluate(AffineExpr expr, unsigned numDims, ValueRange operands);

  /// The lanes of `vector` in one dimension. Its type `canFlatten`.
  Value flatten(Value vector);
  static bool canFlatten(VectorType type);

private:
  Operation *checked;
  Location location;
  Block pending;
  OpBuilder builder;
  StringRef gap;
  unsigned numChecks = 0;
  SmallVector<std::string, 0> folded;
};

/// Each of these adds the checks of a family of ops, and returns whether `op`
/// belongs to it.
bool checkAccess(CheckBuilder &b, Operation *op);
bool checkShape(CheckBuilder &b, Operation *op);
bool checkArithmetic(CheckBuilder &b, Operation *op);

/// Checks that whatever `exprs` divide by is positive.
void checkAffineDivisors(CheckBuilder &b, ArrayRef<AffineExpr> exprs,
                         unsigned numDims, ValueRange operands);

} // namespace mlir::pare

#endif // PARE_LIB_TRANSFORMS_CONSTRAINTS_CHECKBUILDER_H
