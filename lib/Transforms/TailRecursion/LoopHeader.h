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
  LoopHeader(const Recursion &recursion, Member &member,
             bool leavesOutCounters);

  Block *getEntry() const { return entry; }
  Block *getBlock() const { return header; }
  ValueRange getInitialValues() const { return initialValues; }
  ValueRange getState() const { return state; }
  ValueRange getNextState(Operation *call) const { return nextStates.at(call); }

  /// Turns the tail calls, which are in no fork, into jumps, and the entry too.
  void createJumps(function_ref<Block *(Operation *callee)> getHeader);

  /// The carried values of the next iteration.
  SmallVector<Value> createNextValues(OpBuilder &builder, Location loc,
                                      ValueRange nextState) const;

  /// Has each return give up the loop's references and apply the accumulators.
  /// It then returns one value for each accumulator.
  void finishReturns() const;

  /// Leaves the header with the carried values as its only arguments.
  void dropUnchangedParameters();

private:
  SmallVector<Value> createNextState(const TailCall &tail) const;
  const Offset *getSeparateStep(unsigned position) const;
  void releaseParameters(Speller &speller) const;

  const Recursion &recursion;
  const Member &member;
  bool leavesOutCounters;
  Block *header;
  Block *entry;
  SmallVector<BlockArgument> carried;
  SmallVector<Value> initialValues;
  SmallVector<Value> state;
  /// For each accumulator, the arguments that hold it.
  SmallVector<SmallVector<Value>, 1> accumulated;
  DenseMap<Operation *, SmallVector<Value>> nextStates;
};

} // namespace mlir::pare::recursion

#endif // PARE_LIB_TRANSFORMS_TAILRECURSION_LOOPHEADER_H
