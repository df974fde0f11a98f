//===- Split.h - A check-free part of an open loop --------------*- C++ -*-===//

#ifndef PARE_LIB_TRANSFORMS_LOOPS_SPLIT_H
#define PARE_LIB_TRANSFORMS_LOOPS_SPLIT_H

#include "Analysis/Polyhedral/Assumptions.h"

namespace mlir::pare {

/// Whether `loop` is a natural loop, or an `scf.while` of plain values.
bool canSplit(const poly::Loop &loop);

/// Narrows the root of `nest` to a range of iterations in which `passes` holds,
/// and up to the end of which `stays` has always held. Those before and after
/// it go to final copies, and once they are made `removeChecks` is called.
/// Returns the narrowed loop, or changes nothing past the budget. This outdates
/// the flow graph of a natural loop, and replaces an op.
std::optional<poly::Loop> splitIterations(poly::AffineNest &nest,
                                          const poly::Assumptions &passes,
                                          poly::Assumptions stays,
                                          function_ref<void()> removeChecks);

} // namespace mlir::pare

#endif // PARE_LIB_TRANSFORMS_LOOPS_SPLIT_H
