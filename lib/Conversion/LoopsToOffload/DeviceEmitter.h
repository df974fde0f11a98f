//===- DeviceEmitter.h - Generating launches and prefetches -----*- C++ -*-===//

#ifndef PARE_LIB_CONVERSION_LOOPSTOOFFLOAD_DEVICEEMITTER_H
#define PARE_LIB_CONVERSION_LOOPSTOOFFLOAD_DEVICEEMITTER_H

#include "Footprints.h"

#include "Transforms/Loops/PlanEmitter.h"
#include "pare/Dialect/Offload/IR/OffloadOps.h"

namespace mlir::pare {

class DeviceEmitter : private PlanEmitter {
public:
  DeviceEmitter(IslEmitter &emitter, const poly::LoopModel &model)
      : PlanEmitter(emitter, model) {}

  /// Emits the whole nest into `version`, where the builder inserts.
  void emitVersion(const poly::Plans &plans, Operation *version);

protected:
  void emitLaunch(const poly::Plan &plan, const Site &site) override;
  void finishLoop(scf::ForOp, const poly::Plan &) override {}

private:
  /// From the least to the greatest value along one dimension of a set.
  struct Interval {
    Bounded first;
    /// Zero where the set is empty.
    Bounded size;
  };

  Interval emitInterval(const isl::set &set, int dim, const isl::set &known);
  offload::BufferPart emitPart(const Footprint &box, const isl::set &known);
  SmallVector<offload::BufferPart> emitParts(const poly::Plan &launch,
                                             const Site &site, bool isWrite);
  Value emitVolume(const offload::BufferPart &part);
  void emitPrefetch(const poly::Buffer *buffer, const poly::Plans &plans);
};

} // namespace mlir::pare

#endif // PARE_LIB_CONVERSION_LOOPSTOOFFLOAD_DEVICEEMITTER_H
