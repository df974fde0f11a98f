//===- Nests.h - Finding, preparing and versioning loop nests ---*- C++ -*-===//

#ifndef PARE_LIB_TRANSFORMS_LOOPS_NESTS_H
#define PARE_LIB_TRANSFORMS_LOOPS_NESTS_H

#include "pare/Support/Remarks.h"

#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/IR/OwningOpRef.h"

namespace mlir::pare {

/// Calls `transform` on the outermost counted loops in `root` that are not
/// final, and goes on with the loops inside whichever op it returns.
void forEachNest(Operation *root, const Remarks &remarks,
                 function_ref<Operation *(Operation *loop)> transform);

/// Moves what is safe to compute once ahead of `loop`, and merges equal ops
/// among that.
void hoistInvariants(Operation *loop);

/// Erases the ops in `root` that have no effect and whose results are unused.
void eraseDeadOps(Operation *root);

/// Marks the outermost loops in `block` as final.
void markLoopsFinal(Block &block);

/// Builds a guard and a second version of a loop off to the side, so that they
/// can be dropped without a trace.
class LoopVersions {
public:
  explicit LoopVersions(Operation *loop);

  /// Inserts ahead of the loop at first, then into the new version.
  OpBuilder &getBuilder() { return builder; }

  /// Starts the version that runs if `guard` holds.
  scf::IfOp startVersion(Value guard);

  /// Puts both versions in place. The new one has `results`.
  void commit(ValueRange results = {});

private:
  Operation *loop;
  OpBuilder builder;
  OwningOpRef<scf::ExecuteRegionOp> staging;
  scf::IfOp choice;
};

} // namespace mlir::pare

#endif // PARE_LIB_TRANSFORMS_LOOPS_NESTS_H
