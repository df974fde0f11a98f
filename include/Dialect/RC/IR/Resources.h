//===- Resources.h - Objects whose destruction can be seen ------*- C++ -*-===//

#ifndef PARE_DIALECT_RC_IR_RESOURCES_H
#define PARE_DIALECT_RC_IR_RESOURCES_H

#include "pare/Dialect/RC/IR/RCOps.h"

namespace mlir::pare::rc {

/// The types that are resources, or may hold one.
class Holders {
public:
  /// Unless `root` is a symbol table, whose code shows what they hold, each box
  /// and closure may hold any resource that is declared.
  explicit Holders(Operation *root);

  bool empty() const { return keys.empty(); }
  bool contains(Type type) const;

  /// Whether an operand, a result or a block argument within `root` is one.
  bool occurIn(Operation *root) const;

  /// Makes each release of one within `root` precise.
  void pinReleases(Operation *root) const;

private:
  const void *getKey(Type type) const;

  bool seesCode;
  DenseSet<const void *> keys;
};

/// Whether `op` may run a finalizer, once releases are pinned.
bool mayFinalize(Operation *op);

} // namespace mlir::pare::rc

#endif // PARE_DIALECT_RC_IR_RESOURCES_H
