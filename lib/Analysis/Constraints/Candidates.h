//===- Candidates.h - Guesses about block arguments -------------*- C++ -*-===//
//
// Nothing here has to be right: `Induction` proves each guess or drops it.
//
//===----------------------------------------------------------------------===//

#ifndef PARE_LIB_ANALYSIS_CONSTRAINTS_CANDIDATES_H
#define PARE_LIB_ANALYSIS_CONSTRAINTS_CANDIDATES_H

#include "Induction.h"

#include "mlir/IR/Dominance.h"

namespace mlir::pare::constraints {

/// An argument of a loop's header.
struct Carried {
  BlockArgument argument;
  /// What comes along each entry and each back edge, or null if it is unknown.
  SmallVector<Value> initial, next;
};

struct Loop {
  Block *header;
  SmallVector<Carried> carried;
  /// The blocks that end in a back edge.
  SmallVector<Block *> latches;
  /// The induction variable of a counted loop, if it has a constant step.
  Value counter = {};
  OpFoldResult start = {};
  Integer step = Integer(0);
};

/// Tells `induction` which values `loop` leaves unchanged, and guesses that the
/// others only rise or fall, stay on one side of what they are compared with,
/// keep pace with each other, keep their stride, or keep their shape.
SmallVector<Invariant, 0> guessInvariants(const Loop &loop,
                                          Induction &induction, Theory &theory,
                                          Encoder &encoder,
                                          DominanceInfo &dominance);

/// Guesses that the arguments of a function lie in the ranges that `calls`
/// pass, and are ordered among themselves, their sizes, and whatever the
/// function compares them with.
SmallVector<Invariant, 0> guessPreconditions(Block *entry, ArrayRef<Edge> calls,
                                             Theory &theory, Encoder &encoder,
                                             DominanceInfo &dominance);

} // namespace mlir::pare::constraints

#endif // PARE_LIB_ANALYSIS_CONSTRAINTS_CANDIDATES_H
