//===- Versions.h - Two copies of a loop, and a choice ----------*- C++ -*-===//

#ifndef PARE_LIB_TRANSFORMS_LOOPS_VERSIONS_H
#define PARE_LIB_TRANSFORMS_LOOPS_VERSIONS_H

#include "Staging.h"

#include "Analysis/Polyhedral/Loop.h"

#include "mlir/Dialect/SCF/IR/SCF.h"

namespace mlir::pare {

/// An `scf.if` with the results of `loop` and two arms that yield nothing yet.
scf::IfOp createChoice(OpBuilder &builder, Operation *loop, Value guard);

/// Whether the branches of `loop`, and so its guard, are in the `llvm` dialect.
bool isInLLVM(const poly::Loop &loop);

/// Why `loop` cannot be copied, if so.
std::optional<StringRef> findObstacleToCopying(const poly::Loop &loop);

/// A new block with the arguments of `block`, ahead of it.
Block *createBlockLike(Block *block);

/// Prepares the natural `loop` for copies that end where it does. Returns an
/// empty block, to which what entered the loop now goes.
Block *detachEntries(const poly::Loop &loop);

/// Appends a final copy of the natural `loop` to its region, and returns the
/// header of that.
Block *copyBlocks(const poly::Loop &loop);

/// Ends `block` with a branch in the dialect of `loop`.
Operation *createBranch(const poly::Loop &loop, Block *block, Value condition,
                        Block *ifTrue, ValueRange trueOperands, Block *ifFalse,
                        ValueRange falseOperands);

/// Makes `loop` run only if the staged `guard` holds, and else a final copy of
/// it. This outdates the flow graph of a natural loop.
void addFallback(const poly::Loop &loop, Staging &staging, Value guard);

} // namespace mlir::pare

#endif // PARE_LIB_TRANSFORMS_LOOPS_VERSIONS_H
