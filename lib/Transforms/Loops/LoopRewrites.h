//===- LoopRewrites.h - The last steps on generated loops -------*- C++ -*-===//
//
// These rewrites trust a plan for what it says about dependences, and check
// only the form of the code. They expect `index` loops without results whose
// invariants have been hoisted.
//
//===----------------------------------------------------------------------===//

#ifndef PARE_LIB_TRANSFORMS_LOOPS_LOOPREWRITES_H
#define PARE_LIB_TRANSFORMS_LOOPS_LOOPREWRITES_H

#include "mlir/Dialect/SCF/IR/SCF.h"

namespace mlir::pare {

/// Passes values past `accesses`, all the loads and stores of one element in
/// `ops`, which may then be erased. Returns what the element holds after `ops`.
Value keepInRegister(iterator_range<Block::iterator> ops,
                     ArrayRef<Operation *> accesses, Value initial);

/// Replaces a loop of independent iterations by one that does `vectors` times
/// `lanes` at once, a power of two, and by loops for the rest.
bool vectorize(scf::ForOp loop, unsigned lanes, unsigned vectors);

/// Runs `factor` independent iterations side by side, through one copy of the
/// inner loops, wherever they agree on those loops' bounds. With
/// `onlySums`, each keeps its own copy of the loops without results.
bool unrollAndJam(scf::ForOp loop, unsigned factor, bool onlySums);

/// Keeps LLVM from unrolling or vectorizing `loop`, which would only cost time
/// to compile.
void keepRolled(scf::ForOp loop);

/// Wraps a loop of independent iterations, and `inner` too if that is perfectly
/// nested, in an `scf.parallel` over chunks. `numChunks`, an `f64`, is how many
/// chunks the loop's work is good for.
void splitAmongThreads(scf::ForOp loop, scf::ForOp inner, Value numChunks);

/// The number of iterations of `loop`, but at least one, as an `f64`.
Value estimateTripCount(OpBuilder &builder, scf::ForOp loop);

/// The values in `loop` that may differ between its iterations when all inner
/// loops and branches go the same way in them.
DenseSet<Value> findVaryingValues(scf::ForOp loop);

bool hasInnerLoop(scf::ForOp loop);

/// The operands that decide which way `op`, a loop or a branch, goes.
ValueRange getControlOperands(Operation *op);

} // namespace mlir::pare

#endif // PARE_LIB_TRANSFORMS_LOOPS_LOOPREWRITES_H
