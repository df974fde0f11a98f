//===- Unpack.h - Releases whose constructor is known -----------*- C++ -*-===//

#ifndef PARE_LIB_DIALECT_RC_TRANSFORMS_PLACEMENT_UNPACK_H
#define PARE_LIB_DIALECT_RC_TRANSFORMS_PLACEMENT_UNPACK_H

#include "Usage.h"

#include "mlir/IR/Dominance.h"

namespace mlir::pare::rc {

/// Whether `op` makes neither a value nor a resource, so that any memory of its
/// size will do.
inline bool isPlainObject(NewOp op, Layouts &layouts) {
  return isa<RefType>(op.getType()) && !layouts.isResource(op.getType(), op);
}

class Unpacker {
public:
  explicit Unpacker(Layouts &layouts) : layouts(layouts) {}

  /// Turns `release`, with the retains of its fields just ahead of it, into
  /// `rc.unpack` ops without tokens, if its constructor is known.
  void specialize(ReleaseOp release);

  unsigned numUnpacked = 0;
  unsigned numCancelled = 0;

private:
  /// The constructor that `object` is known to have at `user`, or null.
  StringAttr findConstructor(Value object, Operation *user);
  StringAttr findTested(Value object, Block *block);
  void unpack(Value object, StringAttr constructor, ReleaseOp release,
              SmallVectorImpl<RetainOp> &retains);

  Layouts &layouts;
  DominanceInfo dominance;
};

} // namespace mlir::pare::rc

#endif // PARE_LIB_DIALECT_RC_TRANSFORMS_PLACEMENT_UNPACK_H
