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
  ModelledNest(Operation *loop, uint64_t budget, const Remarks &remarks)
      : loop(loop), remarks(remarks), context(budget), draft(loop, context),
        model(context, draft.getRoot(), draft.getNotes()),
        staging(loop->getLoc()) {}

  /// Models the nest, and starts a version for when the model is right and the
  /// nest has at least `minWork` statement instances.
  bool start(uint64_t minWork);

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
  poly::IslContext context;
  Draft draft;
  poly::LoopModel model;
  Staging staging;
  std::unique_ptr<IslEmitter> emitter;
  ModelTest test;
  scf::IfOp version;
};

} // namespace mlir::pare

#endif // PARE_LIB_TRANSFORMS_LOOPS_MODELLEDNEST_H
