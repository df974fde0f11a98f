//===- LoopHeader.h - An entry block that is entered again ------*- C++ -*-===//

#ifndef PARE_LIB_TRANSFORMS_TAILRECURSION_LOOPHEADER_H
#define PARE_LIB_TRANSFORMS_TAILRECURSION_LOOPHEADER_H

#include "Recursion.h"

namespace mlir::pare::recursion {

/// The part of the rewrite that all kinds of loop share. The old entry block
/// becomes the header and keeps its arguments, so that the values which the
/// analysis names stay valid. A new entry block goes ahead of it.
///
/// The *carried* values are the parameters that change, then the accumulators.
/// The *state* is those of them that the tail calls have to supply.
class LoopHeader {
public:
  /// With `leavesOutCounters`, a parameter that steps by a constant is no part
  /// of the state, and `createNextValues` steps it in one place.
  LoopHeader(const Recursion &recursion, bool leavesOutCounters);

  Block *getEntry() const { return entry; }
  Block *getBlock() const { return header; }
  ValueRange getInitialValues() const { return initialValues; }
  ValueRange getNextState(Operation *call) const { return nextStates.at(call); }

  /// Removes the tail calls at or in `op`, all of whose paths end in one, and
  /// all that follows it but the terminator. Returns the next state.
  SmallVector<Value> replaceCalls(Operation *op);

  /// Removes the tail calls at or in `op`. Returns whether one would have run,
  /// then the next state, as values that exist where `op` was.
  SmallVector<Value> replaceCallsByFlag(Operation *op);

  /// The carried values of the next iteration.
  SmallVector<Value> createNextValues(OpBuilder &builder, Location loc,
                                      ValueRange nextState) const;

  /// Combines what the function returns with the accumulators.
  void applyAccumulators() const;

  /// Leaves the header with the carried values as its only arguments.
  void dropUnchangedParameters();

private:
  void hoistSlots(OpBuilder &builder);
  SmallVector<Value> createNextState(const TailCall &tail) const;
  const Offset *getSeparateStep(BlockArgument argument) const;

  const Recursion &recursion;
  bool leavesOutCounters;
  Spelling spelling;
  Block *header;
  Block *entry;
  SmallVector<BlockArgument> carried;
  SmallVector<Value> initialValues;
  SmallVector<Value> state;
  /// For each result, its accumulator or null.
  SmallVector<Value> accumulators;
  DenseMap<Operation *, SmallVector<Value>> nextStates;
};

/// Replaces `op` by one with results of `types`. Its own results are unused, or
/// the first of those.
Operation *replaceResults(Operation *op, TypeRange types);

} // namespace mlir::pare::recursion

#endif // PARE_LIB_TRANSFORMS_TAILRECURSION_LOOPHEADER_H
