//===- AffineNest.h - The integers of a loop nest, in isl -------*- C++ -*-===//
//
// Reads the integers of a loop nest as piecewise affine functions, and its
// conditions and iteration domains as sets. Loop counters and values from
// outside the nest are both isl parameters, so all of them share one space.
//
// Addition, multiplication and truncation commute with wrapping, so a function
// only has to be congruent to its value. Wrapping matters where the value is
// read as a number: compared, extended, divided, or used as a bound or a
// subscript. Each such place adds a proviso that the function is in range.
//
//===----------------------------------------------------------------------===//

#ifndef PARE_LIB_ANALYSIS_POLYHEDRAL_AFFINENEST_H
#define PARE_LIB_ANALYSIS_POLYHEDRAL_AFFINENEST_H

#include "Analysis/Polyhedral/Isl.h"

#include "mlir/IR/AffineMap.h"
#include "mlir/IR/Operation.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/SetVector.h"

#include <deque>

namespace mlir::pare::poly {

/// The longest chain of ops that is read as one expression.
constexpr unsigned kMaxExpressionDepth = 48;
/// Larger factors belong to hashes, which wrap on purpose and choke isl.
constexpr int64_t kMaxFactor = 1 << 20;

/// Sets that must not hold for a translation to be right.
using Provisos = llvm::SmallSetVector<const isl::set *, 4>;

struct Integer {
  isl::pw_aff function;
  Provisos provisos;
  /// The function is the signed value, and not just congruent to it.
  bool isSignedValue = false;
};

struct Condition {
  isl::set holds;
  Provisos provisos;
};

/// Counts the iterations of a loop. With a `step` of one it is the induction
/// variable; otherwise that is `lowerBound + step * counter`.
struct Counter {
  isl::id id;
  Value inductionVariable;
  isl::pw_aff lowerBound;
  isl::pw_aff upperBound;
  int64_t step = 1;
  bool isSigned = true;

  /// The value of the induction variable.
  isl::pw_aff getVariable(const IslContext &context) const;
};

/// When a block of the nest runs.
struct Scope {
  const Scope *parent = nullptr;
  /// Contains every value of counters and parameters for which the block runs.
  isl::set domain;
  /// The block runs once for each point of the domain.
  bool isExact = true;
  /// Those of the enclosing loops, outermost first.
  SmallVector<Counter> counters;
  /// Of the bounds or the condition, in the domain of the parent.
  Provisos provisos;

  SmallVector<isl::id> getCounterIds() const;
};

/// Whether `op` is a loop whose iterations can be modelled.
bool isCountedLoop(Operation *op);

/// The number of bits of an `index` or a signless integer that is modelled.
std::optional<unsigned> getModelledWidth(Type type);

class AffineNest {
public:
  AffineNest(IslContext &context, Operation *root);

  IslContext &getContext() const { return context; }
  Operation *getRoot() const { return root; }
  bool isDefinedOutside(Value value) const;

  std::optional<Integer> getSigned(Value value);
  std::optional<Integer> getUnsigned(Value value);
  /// The value of an expression of an affine map or set with `numDims`.
  std::optional<Integer> getAffine(AffineExpr expr, unsigned numDims,
                                   ValueRange operands);
  std::optional<Condition> getCondition(Value value);
  const Scope &getScope(Block *block);

  /// The values from outside that were met so far. Each is read as signed.
  const llvm::MapVector<Value, isl::id> &getParameters() const {
    return parameters;
  }

private:
  std::optional<Integer> getCongruent(Value value);
  std::optional<Integer> getNumber(Value value, bool isSigned);
  std::optional<Integer> getExtremum(AffineMap map, ValueRange operands,
                                     bool isMax);
  std::optional<Integer> translateInteger(Value value);
  std::optional<Integer> translateRingOp(Operation *op);
  std::optional<Integer> translateNumericOp(Operation *op);
  std::optional<Condition> translateCondition(Value value);
  std::optional<Condition> translateComparison(Operation *op);
  std::optional<Condition> translateBranch(Operation *op);
  void enterLoop(Operation *loop, Scope &scope);
  void requireRange(Integer &integer, const isl::val &lowest,
                    const isl::val &end);

  IslContext &context;
  Operation *root;
  Scope outside;
  unsigned expressionDepth = 0;
  llvm::MapVector<Value, isl::id> parameters;
  DenseMap<Value, std::optional<Integer>> integers;
  DenseMap<Value, std::optional<Condition>> conditions;
  DenseMap<Block *, std::unique_ptr<Scope>> scopes;
  std::deque<isl::set> provisoStorage;
};

} // namespace mlir::pare::poly

#endif // PARE_LIB_ANALYSIS_POLYHEDRAL_AFFINENEST_H
