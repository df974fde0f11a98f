//===- ModelledNest.cpp - A nest on its way to a second version -----------===//

#include "ModelledNest.h"

#include "Guard.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/IR/Matchers.h"

using namespace mlir;
using namespace mlir::pare;

bool ModelledNest::refuse(Operation *culprit, const Twine &reason) const {
  // Each nest of a group has its own say later.
  if (isa<scf::ExecuteRegionOp>(loop))
    return false;
  if (context.failed())
    remarks.missed(loop, "OverBudget", "the nest is beyond the budget");
  else
    remarks.missed(culprit, "NestKept", "the nest stays as it is: " + reason);
  return false;
}

bool ModelledNest::start(uint64_t minWork) {
  if (std::optional<poly::Obstacle> obstacle = model.build())
    return refuse(obstacle->op, obstacle->reason);

  emitter = std::make_unique<IslEmitter>(staging.getBuilder(), model.getNest(),
                                         model.getAssumptions());
  Value guard = emitModelTest(*emitter, model, minWork);
  if (context.failed() || matchPattern(guard, m_Zero()))
    return refuse(loop, "it has too little work, or its subscripts wrap");
  for (Value condition : draft.getConditions())
    guard = arith::AndIOp::create(staging.getBuilder(), loop->getLoc(), guard,
                                  condition);
  version = createChoice(staging.getBuilder(), loop, guard);
  staging.getBuilder().setInsertionPoint(version.thenYield());
  return true;
}

bool ModelledNest::commit(StringRef objection) {
  if (emitter->failed())
    return refuse(loop, "its new bounds might overflow");
  if (!objection.empty())
    return refuse(loop, objection);
  draft.moveSetupBefore(loop);
  staging.moveBefore(loop);
  OpBuilder builder(version.thenYield());
  version.thenYield()->setOperands(draft.loadResults(builder));
  loop->replaceAllUsesWith(version);
  loop->moveBefore(version.elseYield());
  version.elseYield()->setOperands(loop->getResults());
  markLoopsFinal(*version.thenBlock());
  return true;
}
