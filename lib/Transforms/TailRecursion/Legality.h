//===- Legality.h - When one frame can serve every level --------*- C++ -*-===//

#ifndef PARE_LIB_TRANSFORMS_TAILRECURSION_LEGALITY_H
#define PARE_LIB_TRANSFORMS_TAILRECURSION_LEGALITY_H

#include "TailCall.h"

namespace mlir::pare::recursion {

/// Why no recursive call of `function` may become a jump, if that is so.
std::optional<std::string> findObstacle(FunctionOpInterface function);

/// Why `tail` may not become a jump, stack slots aside, if that is so.
std::optional<std::string> findObstacle(const TailCall &tail,
                                        FunctionOpInterface function);

/// The stack allocations of a function, and where their addresses get out.
class StackSlots {
public:
  explicit StackSlots(FunctionOpInterface function);

  /// The slots that may exist at the tail call `call`, provided that the call
  /// can reach none of them and that each can be made once, ahead of the loop.
  OrReason<SmallVector<Operation *>> getReusableSlots(Operation *call) const;

private:
  struct Slot {
    Operation *allocation;
    SmallVector<Operation *> escapes;
  };

  FunctionOpInterface function;
  SmallVector<Slot> slots;
};

} // namespace mlir::pare::recursion

#endif // PARE_LIB_TRANSFORMS_TAILRECURSION_LEGALITY_H
