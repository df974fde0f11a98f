//===- Payoff.h - The sizes at which point loops pay ------------*- C++ -*-===//

#ifndef PARE_LIB_ANALYSIS_POLYHEDRAL_PAYOFF_H
#define PARE_LIB_ANALYSIS_POLYHEDRAL_PAYOFF_H

#include "Analysis/Polyhedral/PointLoops.h"

namespace mlir::pare::poly {

/// The parameters for which `loops` are faster than those of the input.
isl::set findPayoff(const IslContext &context, const Statement &statement,
                    const PointLoops &loops);

/// Whether `loops` end in another loop than the input does.
bool isInterchanged(const Statement &statement, const PointLoops &loops);

} // namespace mlir::pare::poly

#endif // PARE_LIB_ANALYSIS_POLYHEDRAL_PAYOFF_H
