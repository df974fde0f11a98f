//===- Slots.h - Who can reach a function's stack ---------------*- C++ -*-===//

#ifndef PARE_LIB_TRANSFORMS_TAILRECURSION_SLOTS_H
#define PARE_LIB_TRANSFORMS_TAILRECURSION_SLOTS_H

#include "Calls.h"

namespace mlir::pare::recursion {

/// What happens to the address of some memory.
struct AddressUses {
  /// The ops past which it cannot be followed. Branches are among them, so
  /// until one runs, only the newest slot has a name.
  SmallVector<Operation *> escapes;
  /// The calls that use it and forget it.
  SmallVector<Operation *> borrowers;
};

/// Follows addresses, into callees too.
class Captures {
public:
  explicit Captures(Calls &calls) : calls(calls) {}

  AddressUses follow(ValueRange roots);
  void forget() { captured.clear(); }

private:
  void visitCall(CallOpInterface call, OpOperand &use, AddressUses &uses);
  bool mayCapture(FunctionOpInterface callee, unsigned position);

  Calls &calls;
  DenseMap<std::pair<Operation *, unsigned>, bool> captured;
  unsigned depth = 0;
};

/// The type that a call copies for the parameter at `position`, or null.
Type getByValueType(FunctionOpInterface function, unsigned position);

/// The stack allocations of a function, and the copies that its caller made.
class StackSlots {
public:
  StackSlots(FunctionOpInterface function, Captures &captures);

  /// The slots that may exist at the tail call `call`, provided that the call
  /// can reach none of them and that each can be made once, ahead of the loop.
  OrReason<SmallVector<Operation *>> getReusableSlots(Operation *call) const;

  /// The calls, outside any region, that can reach no slot.
  SmallVector<CallOpInterface> findCallsClearOfSlots() const;

private:
  struct Slot {
    /// Null for a parameter.
    Operation *allocation;
    AddressUses uses;
  };

  Region &body;
  SmallVector<Slot> slots;
};

/// Moves reusable slots to the start of `block`.
void hoistSlots(ArrayRef<Operation *> slots, Block *block);

} // namespace mlir::pare::recursion

#endif // PARE_LIB_TRANSFORMS_TAILRECURSION_SLOTS_H
