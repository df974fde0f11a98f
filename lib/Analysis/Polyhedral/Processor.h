//===- Processor.h - What loop plans know of a CPU --------------*- C++ -*-===//

#ifndef PARE_LIB_ANALYSIS_POLYHEDRAL_PROCESSOR_H
#define PARE_LIB_ANALYSIS_POLYHEDRAL_PROCESSOR_H

#include "mlir/Support/LLVM.h"

#include <optional>

namespace mlir::pare::poly {

struct Processor {
  unsigned vectorBytes = 16;
  /// The widest vector that pays if it is not aligned and does little but load
  /// and store. One as wide as a cache line always straddles two.
  unsigned streamBytes = 32;
  unsigned vectorRegisters = 16;
  int64_t firstCacheBytes = int64_t(32) << 10;
  int64_t secondCacheBytes = int64_t(512) << 10;

  /// The CPU that LLVM calls `name`, with common cache sizes, or the host with
  /// its own if `name` is empty.
  static std::optional<Processor> lookUp(StringRef name);
};

} // namespace mlir::pare::poly

#endif // PARE_LIB_ANALYSIS_POLYHEDRAL_PROCESSOR_H
