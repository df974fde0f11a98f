//===- Conditions.h - What a path has found true ----------------*- C++ -*-===//

#ifndef PARE_LIB_DIALECT_RC_TRANSFORMS_PLACEMENT_CONDITIONS_H
#define PARE_LIB_DIALECT_RC_TRANSFORMS_PLACEMENT_CONDITIONS_H

#include "../FlowGraph.h"

namespace mlir::pare::rc {

class Conditions {
public:
  /// Upstream lifts branches to loops on the lowest bit of an `i32`.
  static bool isFlag(Value value) {
    return value.getType().isInteger(1) || value.getType().isInteger(32);
  }

  /// The value of `condition`, if the path has decided it.
  std::optional<bool> evaluate(Value condition, unsigned depth = 0) const;
  auto getDecided() const { return known.keys(); }
  void assume(Value condition, bool value, unsigned depth = 0);

  /// Takes `edge`, unless the path has decided against it.
  LogicalResult take(const Node &edge);

  void forgetIf(function_ref<bool(Value)> isStale);

  /// Keeps what `other` agrees with, and says whether that is less.
  bool intersect(const Conditions &other);

private:
  llvm::SmallDenseMap<Value, bool> known;
};

} // namespace mlir::pare::rc

#endif // PARE_LIB_DIALECT_RC_TRANSFORMS_PLACEMENT_CONDITIONS_H
