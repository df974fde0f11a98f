//===- Explanation.h - A plan for a device, in words ------------*- C++ -*-===//

#ifndef PARE_LIB_CONVERSION_LOOPSTOOFFLOAD_EXPLANATION_H
#define PARE_LIB_CONVERSION_LOOPSTOOFFLOAD_EXPLANATION_H

#include "Analysis/Polyhedral/Plan.h"
#include "pare/Support/Remarks.h"

namespace mlir::pare {

/// Remarks on each kernel of `plans`, and on each loop that stays on the host.
void explain(const poly::Plans &plans, const Remarks &remarks);

/// Names two accesses of `statements` that make one of `pairs`.
std::string describeDependence(const poly::Statements &statements,
                               const isl::union_map &pairs);

} // namespace mlir::pare

#endif // PARE_LIB_CONVERSION_LOOPSTOOFFLOAD_EXPLANATION_H
