//===- Eliminator.h - Which rewrite a recursion gets ------------*- C++ -*-===//

#ifndef PARE_LIB_TRANSFORMS_TAILRECURSION_ELIMINATOR_H
#define PARE_LIB_TRANSFORMS_TAILRECURSION_ELIMINATOR_H

#include "Recursion.h"

#include "pare/Support/Remarks.h"

namespace mlir::pare::recursion {

inline constexpr Remarks remarks("eliminate-tail-recursion");

/// Most rewrites invalidate what is known of a function, so each step analyses
/// its functions afresh.
class Eliminator {
public:
  explicit Eliminator(Program &program) : program(program) {}

  void eliminate(Recursion recursion);

  unsigned numAccumulators = 0, numCounted = 0, numGuarded = 0, numMerged = 0;

private:
  /// Brings out the exit test of one function, if it has any.
  std::optional<Recursion> normalize(FunctionOpInterface function);
  void createLoop(Recursion recursion);
  void tryToCount(scf::WhileOp loop);

  DenseSet<Operation *> findEntries(const Recursion &recursion);
  bool absorbOne(Functions &functions, const DenseSet<Operation *> &entries);
  void merge(const Functions &functions, const DenseSet<Operation *> &entries);

  Program &program;
};

} // namespace mlir::pare::recursion

#endif // PARE_LIB_TRANSFORMS_TAILRECURSION_ELIMINATOR_H
