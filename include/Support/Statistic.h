//===- Statistic.h - Pass statistics on any build of MLIR -------*- C++ -*-===//
//
// An MLIR without assertions, as distributions ship it, neither counts nor
// prints `Pass::Statistic`, and disagrees on its layout with code that has
// assertions. There, the statistics of Pare's passes go to a table of its own.
//
//===----------------------------------------------------------------------===//

#ifndef PARE_SUPPORT_STATISTIC_H
#define PARE_SUPPORT_STATISTIC_H

#include "mlir/Pass/Pass.h"

#include <atomic>

namespace mlir::pare {

#if PARE_MLIR_HAS_STATISTICS
using Statistic = Pass::Statistic;
#else
class Statistic {
public:
  Statistic(Pass *owner, const char *name, const char *description);

  void operator++() { ++*total; }
  void operator+=(uint64_t amount) { *total += amount; }

private:
  std::atomic<uint64_t> *total;
};
#endif

/// Prints the statistics that MLIR cannot, in its format, summed over the
/// process.
void printStatistics(raw_ostream &os);

} // namespace mlir::pare

#endif // PARE_SUPPORT_STATISTIC_H
