//===- Semantics.h - What each op computes, bit by bit ----------*- C++ -*-===//
//
// This is a second reading of the IR, against which the solver's is checked. It
// must share no code with lib/Analysis/Constraints.
//
//===----------------------------------------------------------------------===//

#ifndef PARE_LIB_ANALYSIS_PROOFS_SEMANTICS_H
#define PARE_LIB_ANALYSIS_PROOFS_SEMANTICS_H

#include "Terms.h"

#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/IR/AffineMap.h"
#include "mlir/Interfaces/DataLayoutInterfaces.h"

namespace mlir::pare::proofs {

constexpr unsigned kIndexWidth = 64;

struct Scalar {
  Term bits;
  Term isPoison;

  bool operator==(const Scalar &) const = default;
};

/// An integer or a pointer is one scalar, and a vector of them is any one lane.
/// Any other value is a scalar that only identifies it, followed by its sizes
/// or its fields.
using Symbolic = SmallVector<Scalar, 1>;

class Semantics {
public:
  /// All widths are divided by `narrowing`.
  Semantics(Terms &terms, Operation *root, unsigned narrowing)
      : terms(terms), layout(DataLayout::closest(root)), narrowing(narrowing) {}

  /// Gives values to the results of `op`, which has no regions. Returns the
  /// condition under which it returns and has no undefined behaviour.
  Term execute(Operation *op);

  /// Applies the attributes of a function's argument, and returns likewise.
  Term receive(BlockArgument argument);

  /// A value that was never bound is unconstrained.
  Symbolic get(Value value);
  Scalar getScalar(Value value) { return get(value).front(); }
  Scalar getScalar(OpFoldResult index);
  void bind(Value value, Symbolic symbolic) {
    values[value] = std::move(symbolic);
  }
  Symbolic makeUnknown(Type type) { return makeUnknown(type, terms.now()); }
  /// Zero unless `type` is an integer, a pointer or a vector of them.
  unsigned getWidth(Type type);
  Scalar getConstant(const APInt &value);
  Scalar getIndex(int64_t value) {
    return getConstant(APInt(64, value, /*isSigned=*/true));
  }

  /// Whether `condition` is `expected`, and not poison.
  Term is(Scalar condition, bool expected);
  /// `predicate` is spelt as in `arith.cmpi`.
  Term compare(StringRef predicate, Term lhs, Term rhs);
  /// Whether "bvadd", "bvsub", "bvmul" or "bvshl" wraps.
  Term wraps(StringRef function, Term lhs, Term rhs, bool isSigned);
  Scalar evaluate(AffineExpr expr, unsigned numDims, ValueRange operands);
  /// The least or the greatest result of `map`.
  Scalar evaluateExtreme(AffineMap map, ValueRange operands, bool isLeast);

private:
  unsigned narrow(unsigned width) const;
  Symbolic makeUnknown(Type type, size_t birth);
  void bindUnknownResults(Operation *op);
  Term getRequirement(Operation *op);

  // Each of these gives nothing for an op that is not of its kind.
  std::optional<Scalar> evaluateInteger(Operation *op);
  std::optional<Scalar> evaluateBinary(Operation *op, Scalar lhs, Scalar rhs);
  std::optional<Scalar> evaluateDivision(Operation *op, Scalar lhs, Scalar rhs);
  std::optional<Scalar> evaluateUnary(Operation *op, Scalar operand);
  std::optional<Scalar> evaluateAddress(LLVM::GEPOp op);
  bool executeAggregate(Operation *op);
  bool executeShaped(Operation *op);

  Term isInRange(Value value, DictionaryAttr promises);
  Term isNotUndefined(Value value, DictionaryAttr promises);
  Term keepsPromises(Operation *op);
  Term isValidAccess(Value address, Type accessed);
  Term getDeclaredBounds(Operation *op);
  std::optional<uint64_t> getObjectSize(Operation *start);
  uint64_t getStride(Type element);

  Term isBadDivision(Term lhs, Term rhs, bool isSigned);
  Term divideAndRound(Term lhs, Term rhs, bool roundsUp);
  Term saturate(StringRef function, Term lhs, Term rhs, bool isSigned);
  Scalar getSize(Value shaped, Scalar dimension);
  void bindSizes(Value shaped, ArrayRef<Scalar> sizes);

  Terms &terms;
  DataLayout layout;
  unsigned narrowing;
  DenseMap<Value, Symbolic> values;
  /// The pointer to which a chain of offsets was added.
  DenseMap<Value, Value> origins;
  DenseMap<APInt, Term> largeConstants;
  /// The first op to compute each function that has no definition here.
  std::map<std::vector<const void *>, Operation *> uninterpreted;
};

/// "bvadd", "bvsub", "bvmul" or "bvshl" for an op that may wrap, which includes
/// the overflow intrinsics. Otherwise empty.
StringRef getWrappingFunction(Operation *op);

} // namespace mlir::pare::proofs

#endif // PARE_LIB_ANALYSIS_PROOFS_SEMANTICS_H
