//===- Effects.h - What ops and callees do to foreign objects ---*- C++ -*-===//

#ifndef PARE_LIB_DIALECT_RC_TRANSFORMS_FOREIGN_EFFECTS_H
#define PARE_LIB_DIALECT_RC_TRANSFORMS_FOREIGN_EFFECTS_H

#include "Counts.h"
#include "mlir/IR/SymbolTable.h"
#include "llvm/ADT/BitmaskEnum.h"

namespace mlir::pare::rc::foreign {

LLVM_ENABLE_BITMASK_ENUMS_IN_NAMESPACE();

/// What an op may do to any object, whether or not it is an operand. A release
/// that is not precise is the one op that has `Release` without `Access`.
enum class Effect : uint8_t {
  None = 0,
  /// Touches memory that a destructor could see, or can be observed otherwise.
  Access = 1 << 0,
  /// Lowers a count, or lets another thread do so.
  Release = 1 << 1,
  /// Reads the count of an object that it does not own.
  Test = 1 << 2,
  Autorelease = 1 << 3,
  /// Closes a pool that was open before it.
  Pop = 1 << 4,
  /// Exits, unwinds or never ends.
  Leave = 1 << 5,
  LLVM_MARK_AS_BITMASK_ENUM(Leave)
};

inline bool hasAny(Effect effects, Effect wanted) {
  return (effects & wanted) != Effect::None;
}

inline bool isImpreciseRelease(Effect effects) {
  return (effects & (Effect::Release | Effect::Access)) == Effect::Release;
}

/// A set of arguments. The last bit stands for all from there on.
struct ArgumentSet {
  static constexpr unsigned kNumDistinct = 63;

  static ArgumentSet all() { return {~uint64_t(0)}; }
  static uint64_t getBit(unsigned index) {
    return uint64_t(1) << std::min(index, kNumDistinct);
  }
  void insert(unsigned index) { bits |= getBit(index); }
  bool operator==(const ArgumentSet &) const = default;
  bool contains(unsigned index) const { return bits & getBit(index); }

  uint64_t bits = 0;
};

/// What an op or a function does.
struct Summary {
  static Summary unknown() {
    return {Effect::Access | Effect::Release | Effect::Autorelease |
            Effect::Leave};
  }

  Effect effects = Effect::None;
  /// Arguments that may be reached later through something else.
  ArgumentSet captured = ArgumentSet::all();
  /// Arguments that it is known to use after it may have released them.
  ArgumentSet unprotected = {};
  /// The argument that it returns.
  std::optional<unsigned> returned = std::nullopt;
  /// It returns a reference.
  bool givesReference = false;
  /// It returns the only reference to a new object.
  bool creates = false;
  /// It does not need its arguments to be alive.
  bool ignoresArguments = false;
};

class EffectAnalysis {
public:
  /// What `op` does, with the regions of `op` left out.
  Summary describe(Operation *op);

  /// The function that `op` is known to call, or null.
  FunctionOpInterface getCallee(Operation *op);

  /// The role of `op`, or else that of its callee.
  std::optional<Role> findRole(Operation *op);

  /// Records what the body of `function` does.
  void setSummary(FunctionOpInterface function, Summary summary);

  /// Records that every caller of `function` keeps these arguments alive.
  void setLent(FunctionOpInterface function, ArgumentSet arguments) {
    lent[function] = arguments;
  }
  ArgumentSet getLent(Operation *function) const {
    return lent.lookup(function);
  }

  /// Whether the address of a global names an object that counting leaves
  /// alone.
  bool isInertGlobal(Value address);

  /// Whether what is loaded from `address` is never destroyed, by the
  /// conventions of Objective-C.
  bool holdsConstant(Value address);

private:
  Summary describeCall(Operation *call);
  Summary describeCallee(FunctionOpInterface callee);
  bool isPrivateSlot(Value address);

  SymbolTableCollection symbols;
  DenseMap<Operation *, Summary> summaries;
  DenseMap<Operation *, ArgumentSet> lent;
};

/// Whether `function` may go on running after it has returned.
bool isCoroutine(Operation *function);

/// A second return takes a path that no flow graph has.
bool callsFunctionThatReturnsTwice(Operation *function,
                                   EffectAnalysis &analysis);

/// What a call does with its result through `clang.arc.attachedcall`.
enum class Attachment : uint8_t { None, Retain, Other };
Attachment getAttachment(Operation *call);

/// Takes an attached retain off an `llvm.call`.
void detachRetain(Operation *call);

} // namespace mlir::pare::rc::foreign

#endif // PARE_LIB_DIALECT_RC_TRANSFORMS_FOREIGN_EFFECTS_H
