//===- StructuredCalls.h - Tail calls as results of forks -------*- C++ -*-===//

#ifndef PARE_LIB_TRANSFORMS_TAILRECURSION_STRUCTUREDCALLS_H
#define PARE_LIB_TRANSFORMS_TAILRECURSION_STRUCTUREDCALLS_H

#include "LoopHeader.h"

namespace mlir::pare::recursion {

/// Has the forks around tail calls yield the state of the next iteration.
class StructuredCalls {
public:
  StructuredCalls(const Member &member, const LoopHeader &header)
      : member(member), header(header) {}

  /// Removes the tail calls at or in `op`, all of whose paths end in one, and
  /// all that follows it but the terminator. Returns the next state.
  SmallVector<Value> replace(Operation *op);

  /// Removes the tail calls at or in `op`. Returns whether one would have run,
  /// then the next state, as values that exist where `op` was.
  SmallVector<Value> replaceByFlag(Operation *op);

private:
  SmallVector<Value> replaceInArm(Block &arm);

  const Member &member;
  const LoopHeader &header;
};

} // namespace mlir::pare::recursion

#endif // PARE_LIB_TRANSFORMS_TAILRECURSION_STRUCTUREDCALLS_H
