//===- Recursion.h - The loop hidden in a function --------------*- C++ -*-===//

#ifndef PARE_LIB_TRANSFORMS_TAILRECURSION_RECURSION_H
#define PARE_LIB_TRANSFORMS_TAILRECURSION_RECURSION_H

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

/// A fork with one arm that always ends in a tail call, and one that never
/// does.
struct ExitTest {
  scf::IfOp fork;
  bool continuesIfTrue;
};

/// The calls of a function to itself, and the loop that they describe.
struct Recursion {
  FunctionOpInterface function;
  /// The calls that become iterations.
  SmallVector<TailCall, 1> tailCalls;
  /// The other calls, each with the reason why it stays.
  SmallVector<std::pair<Operation *, std::string>> keptCalls;

  SmallVector<Parameter> parameters;
  /// For each result, the operation of its accumulator, if it needs one.
  SmallVector<std::optional<Combiner>> combiners;
  /// Stack allocations that must move ahead of the loop.
  SetVector<Operation *> slots;
  /// For each block that holds a tail call, that call or the fork around it.
  /// There is only one, since neither may follow a tail call.
  DenseMap<Block *, Operation *> tailOps;
  /// Present if the body is one block, and one test decides whether to go on.
  std::optional<ExitTest> exitTest;
};

Recursion analyzeRecursion(FunctionOpInterface function);

} // namespace mlir::pare::recursion

#endif // PARE_LIB_TRANSFORMS_TAILRECURSION_RECURSION_H
