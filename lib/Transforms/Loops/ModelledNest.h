//===- ModelledNest.h - A nest on its way to a second version ---*- C++ -*-===//

#ifndef PARE_LIB_TRANSFORMS_LOOPS_MODELLEDNEST_H
#define PARE_LIB_TRANSFORMS_LOOPS_MODELLEDNEST_H

#include "Draft.h"
#include "Guard.h"
#include "IslEmitter.h"
#include "Nests.h"
#include "Versions.h"

#include "Analysis/Polyhedral/LoopModel.h"

namespace mlir::pare {

/// The steps that generating a nest anew takes for any target. Where one fails,
/// it says why in a remark, and the nest stays as it is.
class ModelledNest {
public:
  ModelledNest(Operation *loop, uint64_t budget, const Remarks &remarks,
               poly::OpaqueTest isOpaque = nullptr)
      : loop(loop), remarks(remarks), isOpaque(isOpaque), context(budget),
        draft(loop, context, isOpaque),
        model(context, draft.getRoot(), draft.getNotes()),
        staging(loop->getLoc()) {}

  /// A CPU gains nothing on a nest that mostly waits for a carried value. On a
  /// device, whose data stays there, the runs of a nest add up.
  enum class Destination : uint8_t { CPU, Device };

  /// Models the nest, and starts a version for when the model is right and the
  /// nest has at least `minWork` statement instances.
  bool start(uint64_t minWork, Destination destination);

  const poly::LoopModel &getModel() const { return model; }
  /// Inserts into the new version.
  IslEmitter &getEmitter() { return *emitter; }
  scf::IfOp getVersion() const { return version; }
  const ModelTest &getTest() const { return test; }

  /// Puts the new version in place, unless there is an `objection` to it.
  bool commit(StringRef objection);
  /// Says why the nest stays as it is, and returns false.
  bool refuse(Operation *culprit, const Twine &reason) const;

private:
  Operation *loop;
  const Remarks &remarks;
  poly::OpaqueTest isOpaque;
  poly::IslContext context;
  Draft draft;
  poly::LoopModel model;
  Staging staging;
  std::unique_ptr<IslEmitter> emitter;
  ModelTest test;
  scf::IfOp version;
};

/// The nests that have exhausted their budget. Those inside them tend to do so
/// too, at every level, and get less.
class OverBudget {
public:
  uint64_t getShare(Operation *loop, uint64_t budget) const;
  void record(Operation *loop, const poly::IslContext &context);

private:
  DenseSet<Operation *> nests;
};

} // namespace mlir::pare

#endif // PARE_LIB_TRANSFORMS_LOOPS_MODELLEDNEST_H
