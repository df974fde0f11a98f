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
#include "Analysis/Polyhedral/Loop.h"

#include "mlir/IR/AffineMap.h"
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

/// Counts the iterations of a loop. If that has an induction variable and a
/// `step` of one, the two are equal. Otherwise it counts from zero.
struct Counter {
  isl::id id;
  /// Only a counted loop has these.
  Value inductionVariable = nullptr;
  isl::pw_aff lowerBound = {};
  isl::pw_aff upperBound = {};
  int64_t step = 1;
  bool isSigned = true;

  Operation *getLoop() const {
    return Value(inductionVariable).getParentBlock()->getParentOp();
  }
  /// The value of the induction variable.
  isl::pw_aff getVariable(const IslContext &context) const;
};

/// An unknown that stands for `varying * fixed`, as `i * n` does in a
/// subscript.
struct Product {
  isl::id id;
  isl::pw_aff varying;
  /// Depends only on values from outside the nest.
  isl::pw_aff fixed;
};

/// When a block of the nest runs.
struct Scope {
  const Scope *parent = nullptr;
  /// Contains every value of counters and parameters for which the block runs.
  isl::set domain;
  /// Of the loops that were entered on the way here, outermost first.
  SmallVector<Counter> counters;
  /// The block runs once for each point of the domain.
  bool isExact = true;
  /// Something that is not affine, other than an exit, decides if it runs.
  bool isConditional = false;
  /// What the domain relies on besides the parent, wherever it is evaluated.
  Provisos provisos;

  SmallVector<isl::id> getCounterIds() const;
};

/// The number of bits of an `index` or a signless integer that is modelled.
std::optional<unsigned> getModelledWidth(Type type);

class AffineNest {
public:
  /// With `mayGuess`, some values that depend on data become *unknowns*:
  /// further parameters, which domains constrain. No scope is then to be taken
  /// as exact.
  AffineNest(IslContext &context, Loop root, bool mayGuess = false);

  IslContext &getContext() const { return context; }
  const Loop &getRoot() const { return root; }

  std::optional<Integer> getSigned(Value value);
  std::optional<Integer> getUnsigned(Value value);
  /// The value of an expression of an affine map or set with `numDims`.
  std::optional<Integer> getAffine(AffineExpr expr, unsigned numDims,
                                   ValueRange operands);
  std::optional<Condition> getCondition(Value value);
  const Scope &getScope(Block *block);
  /// The header of the innermost loop around `op`, which lies in the nest.
  Block *getInnermostHeader(Operation *op) const;

  /// The values from outside that were met so far. Each is read as signed.
  const llvm::MapVector<Value, isl::id> &getParameters() const {
    return parameters;
  }
  /// Each comes after those that its factors mention.
  ArrayRef<Product> getProducts() const { return products; }
  /// `set` for some value of the unknowns, or of those that change in `loop`.
  isl::set projectUnknowns(const isl::set &set,
                           const std::optional<Loop> &loop = {}) const;
  /// Whether a result holds only if no parameter is poison.
  bool sawThroughFreeze() const { return hasSeenThroughFreeze; }

private:
  // AffineIntegers.cpp
  std::optional<Integer> getCongruent(Value value);
  std::optional<Integer> getNumber(Value value, bool isSigned);
  std::optional<Integer> getExtremum(AffineMap map, ValueRange operands,
                                     bool isMax);
  std::optional<Integer> translateInteger(Value value);
  std::optional<Integer> translateRingOp(Operation *op,
                                         std::optional<bool> readAsSigned);
  std::optional<Integer> translateNumericOp(Operation *op);
  std::optional<Integer> translateSelect(Value condition, Value ifTrue,
                                         Value ifFalse);
  std::optional<Integer> translateJoin(BlockArgument argument);
  isl::pw_aff getSelector(const void *choice, Value owner);
  bool ruleOutPoison(Value value, Provisos &provisos);
  void requireRange(Integer &integer, const isl::val &lowest,
                    const isl::val &end);

  // AffineConditions.cpp
  /// Holds at least wherever `value` is `expected`.
  Condition getImplied(Value value, bool expected, unsigned depth = 0);
  std::optional<Condition> translateCondition(Value value);
  std::optional<Condition> translateComparison(Operation *op);
  std::optional<Condition> translateOverflow(Operation *op);
  std::optional<Condition> translateAffineIf(Operation *op);
  /// `lhs && rhs`, where `rhs` is evaluated only if `lhs` holds.
  Condition andThen(Condition lhs, const Condition &rhs);

  // Scopes.cpp
  const FlowGraph *getGraph(Block *block) const;
  Block *getEnclosingBlock(Block *block) const;
  std::optional<Loop> getLoopHeadedBy(Block *block) const;
  void narrow(Scope &scope, const Condition &condition);
  void enterRegion(Block *block, Scope &scope);
  void enterBranchTarget(Block *block, Scope &scope);
  void enterCountedLoop(Operation *loop, Scope &scope);
  void enterOpenLoop(const Loop &loop, Scope &scope);
  void bindRecurrences(const Loop &loop, const isl::pw_aff &iterations);
  Condition getEdgeCondition(BlockOperand &edge);
  SmallVector<Condition, 1> getBackEdgeConditions(const Loop &loop);
  void forgetFailures();

  // Invariants.cpp
  isl::id createUnknown(Value owner);
  void findInvariants(const Loop &loop, const isl::pw_aff &iterations,
                      Scope &scope);
  std::optional<unsigned> tryInduction(const Loop &loop,
                                       ArrayRef<Carried> carried,
                                       const isl::pw_aff &iterations,
                                       Scope &scope);

  // Products.cpp
  std::optional<Integer> translateProduct(Operation *op,
                                          std::optional<bool> readAsSigned);
  isl::pw_aff multiply(isl::pw_aff varying, const isl::pw_aff &fixed,
                       Value owner);
  void bindStrides(const Loop &loop, const isl::pw_aff &iterations);

  IslContext &context;
  Loop root;
  bool mayGuess;
  Scope outside;
  unsigned expressionDepth = 0;
  /// The loops inside the one that is being entered have no scope yet.
  bool isEnteringLoop = false;
  bool hasSeenThroughFreeze = false;
  llvm::MapVector<Value, isl::id> parameters;
  DenseMap<Value, std::optional<Integer>> integers;
  DenseMap<Value, std::optional<Condition>> conditions;
  DenseMap<Block *, std::unique_ptr<Scope>> scopes;
  SmallVector<std::pair<Value, isl::id>> unknowns;
  DenseMap<const void *, isl::id> selectors;
  SmallVector<Product, 0> products;
  mutable DenseMap<Region *, std::unique_ptr<FlowGraph>> graphs;
  std::deque<isl::set> provisoStorage;
};

} // namespace mlir::pare::poly

#endif // PARE_LIB_ANALYSIS_POLYHEDRAL_AFFINENEST_H
