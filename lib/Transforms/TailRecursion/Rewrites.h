//===- Rewrites.h - From a recursion to a loop ------------------*- C++ -*-===//

#ifndef PARE_LIB_TRANSFORMS_TAILRECURSION_REWRITES_H
#define PARE_LIB_TRANSFORMS_TAILRECURSION_REWRITES_H

#include "CountedLoop.h"
#include "Recursion.h"

namespace mlir::pare::recursion {

/// Rewrites the branches of a function as `scf` ops, if that keeps its tail
/// calls and lays bare an exit test. Says whether the function has to be
/// analysed again.
bool liftBranches(const Recursion &recursion, Program &program);

/// Makes explicit the copies of `byval` arguments that change.
void copyByValueArguments(const Recursion &recursion, Member &member);

/// Turns the tail calls of one function, which are in no fork, into branches to
/// its start.
void createBranchLoop(Recursion &recursion);

/// Turns the tail calls of a function of one block into iterations.
scf::WhileOp createWhileLoop(Recursion &recursion);

/// Replaces `loop` by an `scf.for`. If that needs a guard, `loop` remains for
/// the case that it fails.
void createForLoop(scf::WhileOp loop, const CountedLoop &counted);

/// Puts a copy of the callee's body in the place of `tail`.
void absorbCallee(const TailCall &tail);

/// Moves the bodies of all members into a new function, where their tail calls,
/// which are in no fork, become branches. The members for which `isEntry` holds
/// then call that function, and the others are erased.
void mergeFunctions(Recursion &recursion,
                    function_ref<bool(FunctionOpInterface)> isEntry,
                    Calls &calls);

/// Takes the calls that become iterations out of a profile's count of entries.
void updateEntryCount(const Member &member);

/// Gives `tail` to each `llvm.call` that can reach no stack slot of `function`.
/// Returns how many got it.
unsigned markTailCalls(FunctionOpInterface function, Program &program);

/// Lowers the `affine` ops of `function` if one may have lost a symbol, as it
/// does when a parameter becomes a value that a loop carries.
void legalizeAffineOps(FunctionOpInterface function);

} // namespace mlir::pare::recursion

#endif // PARE_LIB_TRANSFORMS_TAILRECURSION_REWRITES_H
