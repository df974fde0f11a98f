//===- Proofs.h - Decisions in a form that others can check -----*- C++ -*-===//

#ifndef PARE_ANALYSIS_PROOFS_PROOFS_H
#define PARE_ANALYSIS_PROOFS_PROOFS_H

#include "pare/Analysis/Constraints/Claim.h"
#include "pare/Analysis/Constraints/Invariant.h"

namespace mlir::pare {

/// Whether a claim about the IR inside an op can be proved.
using Prover = function_ref<bool(Operation *, const Claim &)>;

/// Writes to `directory` an SMT-LIB query for each of `claims`, and one for
/// each way into the block of each of `invariants`. If all are unsatisfiable,
/// the claims hold. They must be about the IR inside `root`.
///
/// With a `prover`, each claim also gets a slice of the IR on which the prover
/// accepts it. That needs the `ub` dialect to be loaded.
LogicalResult writeProofs(Operation *root, ArrayRef<Claim> claims,
                          ArrayRef<const Invariant *> invariants,
                          StringRef directory, Prover prover = nullptr);

} // namespace mlir::pare

#endif // PARE_ANALYSIS_PROOFS_PROOFS_H
