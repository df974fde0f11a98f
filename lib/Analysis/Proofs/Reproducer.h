//===- Reproducer.h - The slice of the IR that a claim needs ----*- C++ -*-===//

#ifndef PARE_LIB_ANALYSIS_PROOFS_REPRODUCER_H
#define PARE_LIB_ANALYSIS_PROOFS_REPRODUCER_H

#include "mlir/IR/OwningOpRef.h"
#include "pare/Analysis/Proofs/Proofs.h"

namespace mlir::pare::proofs {

/// Copies the function of `claim` and declares the symbols that it uses. Tries
/// a slice of it, then a slice of its callers in `root` too, and last all of
/// them whole. The location of the claim's point gets the name `label`.
OwningOpRef<Operation *> makeReproducer(Operation *root, const Claim &claim,
                                        StringRef label, Prover prover);

/// Whether the linkage of `op` keeps other modules from calling it.
bool mayBeClosed(Operation *op);

/// The ops that name the symbol `function`, if it lies inside `root`.
SmallVector<Operation *> getUsers(Operation *function, Operation *root);

} // namespace mlir::pare::proofs

#endif // PARE_LIB_ANALYSIS_PROOFS_REPRODUCER_H
