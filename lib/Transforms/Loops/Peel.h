//===- Peel.h - Splitting off the iterations that may fail ------*- C++ -*-===//

#ifndef PARE_LIB_TRANSFORMS_LOOPS_PEEL_H
#define PARE_LIB_TRANSFORMS_LOOPS_PEEL_H

#include "Analysis/Polyhedral/Assumptions.h"

namespace mlir::pare {

/// The counter of the root of `nest`, if that is a loop that can be peeled.
const poly::Counter *getPeelableCounter(poly::AffineNest &nest);

/// Whether the `failing` iterations, a convex part of `domain`, are better left
/// to a loop ahead of the main one than to a loop after it.
bool belongsToStart(const isl::set &failing, const isl::set &domain,
                    const poly::Counter &counter, poly::IslContext &context);

/// Narrows the root of `nest` to a range of iterations in which `perIteration`
/// holds, and leaves those before and after it to final copies. It fails, and
/// changes nothing, past the budget or if the model relies on a freeze.
LogicalResult peelEnds(poly::AffineNest &nest,
                       const poly::Assumptions &perIteration);

} // namespace mlir::pare

#endif // PARE_LIB_TRANSFORMS_LOOPS_PEEL_H
