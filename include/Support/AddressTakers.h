//===- AddressTakers.h - Where memrefs turn into addresses ------*- C++ -*-===//

#ifndef PARE_SUPPORT_ADDRESSTAKERS_H
#define PARE_SUPPORT_ADDRESSTAKERS_H

#include "mlir/Interfaces/CallInterfaces.h"

namespace mlir::pare {

/// Whether `op` turns a memref into an address or a tensor. Those can go where
/// no analysis of memrefs follows.
bool takesAddress(Operation *op);

/// Finds the code that has such an address, its own or one from a callee.
class AddressTakers {
public:
  explicit AddressTakers(Operation *root);

  bool occurIn(Operation *function) const;

private:
  bool mayGetAddress(CallOpInterface call) const;

  /// The functions that an address may leave, by name. Null stands for those
  /// that are called indirectly.
  DenseSet<StringAttr> givers;
};

} // namespace mlir::pare

#endif // PARE_SUPPORT_ADDRESSTAKERS_H
