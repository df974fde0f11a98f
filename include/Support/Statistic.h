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
#include <map>

namespace mlir::pare {

class Statistic {
public:
  struct Label {
    StringRef pass, name, description;

    bool operator<(const Label &other) const {
      return std::pair(pass, name) < std::pair(other.pass, other.name);
    }
  };
  using Counts = std::map<Label, uint64_t>;

  Statistic(Pass *owner, const char *name, const char *description);

  void operator++() { *this += 1; }
  void operator+=(uint64_t amount);

  /// Returns what passes count on this thread during `work`.
  static Counts collect(function_ref<void()> work);

private:
  Label label;
#if PARE_MLIR_HAS_STATISTICS
  Pass::Statistic total;
#else
  std::atomic<uint64_t> &total;
#endif
};

/// Prints the statistics that MLIR cannot, in its format, summed over the
/// process.
void printStatistics(raw_ostream &os);

} // namespace mlir::pare

#endif // PARE_SUPPORT_STATISTIC_H
