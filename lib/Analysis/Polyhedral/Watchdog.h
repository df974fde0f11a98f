//===- Watchdog.h - A limit on isl's processor time -------------*- C++ -*-===//
//
// isl counts a pivot as one operation, however long its numbers have grown. The
// cuts of its scheduler can grow them to thousands of digits, and then a count
// of operations bounds nothing.
//
//===----------------------------------------------------------------------===//

#ifndef PARE_LIB_ANALYSIS_POLYHEDRAL_WATCHDOG_H
#define PARE_LIB_ANALYSIS_POLYHEDRAL_WATCHDOG_H

#include "isl/ctx.h"

#include <chrono>
#include <thread>

namespace mlir::pare::poly {

/// Aborts the work in `context` once the calling thread has computed for
/// `limit`. Time spent waiting for a processor does not count.
class Watchdog {
public:
  Watchdog(isl_ctx *context, std::chrono::nanoseconds limit);

private:
  std::jthread thread;
};

} // namespace mlir::pare::poly

#endif // PARE_LIB_ANALYSIS_POLYHEDRAL_WATCHDOG_H
