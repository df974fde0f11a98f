//===- Lending.h - Which values need no reference of their own --*- C++ -*-===//

#ifndef PARE_LIB_DIALECT_RC_TRANSFORMS_PLACEMENT_LENDING_H
#define PARE_LIB_DIALECT_RC_TRANSFORMS_PLACEMENT_LENDING_H

#include "Usage.h"

#include "mlir/IR/Dominance.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/SetVector.h"

namespace mlir::pare::rc {

/// For each operand that a branch or a region passes on, the values that it may
/// become.
using Flows = llvm::MapVector<OpOperand *, SmallVector<Value, 2>>;

/// Those of references and of memrefs in `function`.
Flows findFlows(FunctionOpInterface function);

/// What is known of the values of a function before any count is placed.
class Lending {
public:
  Lending(FunctionOpInterface function, Usages &usages);

  /// An op that keeps counts from being placed, and why.
  struct Obstacle {
    Operation *op;
    StringRef reason;
  };
  const std::optional<Obstacle> &getObstacle() const { return obstacle; }

  /// Whether `value` is a reference that counting may matter to.
  bool isCounted(Value value) const { return counted.contains(value); }

  /// The references that may be the function's own. Its caller keeps any other
  /// alive.
  ArrayRef<Value> getMortal() const { return mortal.getArrayRef(); }
  bool isMortal(Value value) const { return mortal.contains(value); }

  /// The object that `value` is a field or an element of, or null.
  Value getLender(Value value) const { return lenders.lookup(value); }
  ArrayRef<Value> getLent(Value lender) const { return find(lent, lender); }

  /// The mortal arrays that `view` may be a view of, or the resources that it
  /// comes from a field of.
  ArrayRef<Value> getViewed(Value view) const { return find(viewed, view); }

  /// Whether `operand` becomes a block argument or the result of a region.
  bool isPassedOn(OpOperand &operand) const { return flows.contains(&operand); }

  /// Whether `operand` is passed on to a value that is mortal.
  bool isHandedOver(OpOperand &operand) const;

private:
  using Lists = DenseMap<Value, SmallVector<Value, 1>>;

  static ArrayRef<Value> find(const Lists &lists, Value key) {
    auto found = lists.find(key);
    return found == lists.end() ? ArrayRef<Value>() : found->second;
  }
  void visit(Operation *op);
  void define(Value value);
  void findMortal();
  void findCountedPoison();
  Operation *findViewed(bool prefersPassedName);
  Value findPassedName(Value array, OpOperand &view, Value target);

  FunctionOpInterface function;
  Usages &usages;
  Flows flows;
  DenseSet<Value> targets, counted;
  SetVector<Value> mortal;
  /// The values that are mortal if the key is.
  Lists followers;
  DenseMap<Value, Value> lenders;
  Lists lent, viewed;
  std::optional<Obstacle> obstacle;
};

} // namespace mlir::pare::rc

#endif // PARE_LIB_DIALECT_RC_TRANSFORMS_PLACEMENT_LENDING_H
