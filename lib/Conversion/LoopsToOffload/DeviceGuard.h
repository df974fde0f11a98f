//===- DeviceGuard.h - Choosing between a device and the host ---*- C++ -*-===//

#ifndef PARE_LIB_CONVERSION_LOOPSTOOFFLOAD_DEVICEGUARD_H
#define PARE_LIB_CONVERSION_LOOPSTOOFFLOAD_DEVICEGUARD_H

#include "Analysis/Polyhedral/Plan.h"
#include "Transforms/Loops/ModelledNest.h"

namespace mlir::pare {

/// What a threshold asks of a nest, besides that much work.
struct DeviceDemands {
  explicit DeviceDemands(uint64_t threshold)
      : workPerLaunch(threshold / 128), parallelism(threshold / 4096) {}

  /// By default, what a processor does in the five microseconds of a launch.
  uint64_t workPerLaunch;
  /// The work, divided by the part of it that runs one step after another.
  uint64_t parallelism;
};

/// Adds to the guard of a nest what only a device needs.
class DeviceGuard {
public:
  DeviceGuard(ModelledNest &nest, const poly::Plans &plans, uint64_t threshold,
              bool isDeviceOptional);

  bool neverHolds() const;

  /// Counts a run of `numNests` nests on the device.
  void tallyDevice(unsigned numNests) const;
  /// Counts the same on the host, by the first test that has failed.
  void tallyHost(unsigned numNests) const;

private:
  scf::IfOp version;
  ModelTest test;
  /// Null where nothing is tested.
  Value hasDevice, pays;
};

/// The arm that runs if a check may fail, of the nearest guard around `op`.
Block *findCheckedFallback(Operation *op);

} // namespace mlir::pare

#endif // PARE_LIB_CONVERSION_LOOPSTOOFFLOAD_DEVICEGUARD_H
