//===- Script.h - Printing a query ------------------------------*- C++ -*-===//

#ifndef PARE_LIB_ANALYSIS_PROOFS_SCRIPT_H
#define PARE_LIB_ANALYSIS_PROOFS_SCRIPT_H

#include "Execution.h"

namespace mlir::pare::proofs {

/// Asks for a run that takes `path` and for which `violation` holds.
struct Query {
  Path path;
  Term violation;
};

struct Script {
  std::string text;
  /// Of its bit vectors, the most bits that a variable has.
  unsigned width = 0;
  /// Whether it multiplies or divides by anything but a power of two.
  bool isNonlinear = false;
};

Script print(const Query &query);

} // namespace mlir::pare::proofs

#endif // PARE_LIB_ANALYSIS_PROOFS_SCRIPT_H
