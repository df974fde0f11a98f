//===- Obligations.h - From claims and invariants to queries ----*- C++ -*-===//

#ifndef PARE_LIB_ANALYSIS_PROOFS_OBLIGATIONS_H
#define PARE_LIB_ANALYSIS_PROOFS_OBLIGATIONS_H

#include "Script.h"

#include "mlir/Interfaces/CallInterfaces.h"
#include "pare/Analysis/Proofs/Proofs.h"

namespace mlir::pare::proofs {

/// States what has to be refuted in one op that is isolated from above.
class Obligations {
public:
  /// Assumes `invariants`, each on entry to its block.
  Obligations(Operation *root, ArrayRef<const Invariant *> invariants,
              unsigned narrowing);

  Query refute(const Claim &claim);
  /// That the loop's invariant fails on entry, or else round a back edge.
  Query refute(const Invariant &invariant, bool isBase);
  /// That the invariant of a function fails at `call`.
  Query refute(const Invariant &invariant, CallOpInterface call);
  Query makeSatisfiable() { return {nullptr, terms.boolean(true)}; }

private:
  using Lookup = function_ref<Symbolic(Value)>;

  Term holds(const Relation &relation, Lookup lookup);
  Term holds(const Invariant &invariant, Lookup lookup);
  Term failsOn(const Invariant &invariant, ArrayRef<Symbolic> arguments,
               size_t birth);
  bool survivesNarrowing(const Invariant &invariant) const;

  Execution execution;
  Terms &terms;
  Semantics &semantics;
  unsigned narrowing;
  /// The arguments that an invariant relates to another of their block.
  DenseSet<Value> related;
};

StringRef getFunction(Claim::NoWrap::Kind kind);

} // namespace mlir::pare::proofs

#endif // PARE_LIB_ANALYSIS_PROOFS_OBLIGATIONS_H
