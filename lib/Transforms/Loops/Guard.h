//===- Guard.h - The tests ahead of a versioned nest ------------*- C++ -*-===//
//
// Nothing emitted here branches, traps or reads an element, so a guard may run
// where the nest itself would have done nothing.
//
//===----------------------------------------------------------------------===//

#ifndef PARE_LIB_TRANSFORMS_LOOPS_GUARD_H
#define PARE_LIB_TRANSFORMS_LOOPS_GUARD_H

#include "IslEmitter.h"

#include "Analysis/Polyhedral/Dependences.h"

namespace mlir::pare {

/// Tests that `assumptions` hold.
Value emitAssumptionTest(IslEmitter &emitter, const poly::AffineNest &nest,
                         const poly::Assumptions &assumptions);

/// Estimates, as an `f64`, how many instances `statements` have, counting the
/// iterations of the loops in them.
Value emitWorkEstimate(IslEmitter &emitter, const poly::LoopModel &model,
                       const poly::Statements &statements);

/// The same for one instance of `statement`.
Value emitInstanceWork(IslEmitter &emitter, const poly::LoopModel &model,
                       const poly::Statement &statement);

/// The number of values from the least to the greatest of `values`, as an
/// `f64`.
Value emitExtentEstimate(IslEmitter &emitter, const isl::set &values);

/// Each of these tests includes the one before.
struct ModelTest {
  Value isInRange;
  Value hasWork;
  /// The buffers are apart too.
  Value holds;
};

/// Tests that `model` is right, and that its nest has at least `minWork`: in
/// one run, or in all that the loops around `repeated` make.
ModelTest emitModelTest(IslEmitter &emitter, const poly::LoopModel &model,
                        uint64_t minWork, Operation *repeated);

} // namespace mlir::pare

#endif // PARE_LIB_TRANSFORMS_LOOPS_GUARD_H
