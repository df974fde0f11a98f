//===- Recursion.h - The loop hidden in some functions ----------*- C++ -*-===//

#ifndef PARE_LIB_TRANSFORMS_TAILRECURSION_RECURSION_H
#define PARE_LIB_TRANSFORMS_TAILRECURSION_RECURSION_H

#include "Accumulator.h"
#include "Offset.h"
#include "TailCall.h"

#include "mlir/Dialect/SCF/IR/SCF.h"
#include "llvm/ADT/SetVector.h"

namespace mlir::pare::recursion {

/// What all tail calls do to a parameter.
struct Parameter {
  bool changes = false;
  /// Present if each call adds the same constant, other than zero.
  std::optional<Offset> step;
};

/// An `if` with one arm that always ends in a tail call, and one that never
/// does. Its only operand is the condition.
struct ExitTest {
  Operation *fork;
  bool continuesIfTrue;
};

/// One function of a recursion.
struct Member {
  FunctionOpInterface function;
  /// Its calls that become jumps.
  SmallVector<TailCall, 1> tailCalls;
  SmallVector<Parameter> parameters;
  /// For each of its results, the position of its accumulator.
  SmallVector<unsigned> accumulators;
  /// Stack allocations that must move ahead of the loop.
  SetVector<Operation *> slots;
  /// For each block that holds a tail call, that call or the fork around it.
  /// There is only one, since neither may follow a tail call.
  DenseMap<Block *, Operation *> tailOps;
};

/// Functions that reach each other, or one that reaches itself, by tail calls.
struct Recursion {
  bool isMutual() const { return members.size() > 1; }
  SmallVector<Operation *> getCalls() const;

  /// Whether the parameters at `position` are carried.
  bool changes(unsigned position) const {
    return isMutual() || members.front().parameters[position].changes;
  }
  /// Whether the loop holds a reference to a parameter that is borrowed.
  bool holds(FunctionOpInterface function, unsigned position) const;

  SmallVector<Member, 1> members;
  /// One for each result of any member.
  SmallVector<Accumulator, 1> accumulators;
  bool holdsReferences = false;
  /// Present for one function of one block in which one test decides whether
  /// to go on.
  std::optional<ExitTest> exitTest;
};

struct KeptCall {
  Operation *call;
  std::string reason;
  /// It stays only because another call of its cycle does.
  bool isConsequence = false;
};

/// What becomes of the calls among some functions.
struct Findings {
  SmallVector<Recursion, 1> recursions;
  SmallVector<KeptCall> keptCalls;
};

Findings analyzeCalls(ArrayRef<FunctionOpInterface> functions,
                      Program &program);

/// The recursion that `functions` form, if they form exactly one.
std::optional<Recursion> findRecursion(ArrayRef<FunctionOpInterface> functions,
                                       Program &program);

} // namespace mlir::pare::recursion

#endif // PARE_LIB_TRANSFORMS_TAILRECURSION_RECURSION_H
