//===- ModelledNest.cpp - A nest on its way to a second version -----------===//

#include "ModelledNest.h"

#include "Analysis/Polyhedral/Reductions.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/IR/Matchers.h"
#include "pare/Support/AffineDivisions.h"
#include "pare/Support/Speculation.h"

using namespace mlir;
using namespace mlir::pare;

/// About as many ops run while one waits for the result of the one before.
static constexpr size_t kOpsPerLink = 24;

/// Whether `statement` updates a carried value in a way that fixes the order.
static bool isChain(const poly::Statement &statement) {
  auto touchesScratch = [&](bool isWrite) {
    return llvm::any_of(statement.accesses, [&](const poly::Access &access) {
      return access.buffer->isScratch && access.isWrite == isWrite;
    });
  };
  isl::map noPairs = isl::map::empty(statement.domain.space().map_from_set());
  return touchesScratch(false) && touchesScratch(true) &&
         poly::findReductions(statement, noPairs).empty();
}

/// Whether the original does all its other work in the shadow of a chain of
/// updates. In loops of its own, that work would only add to the time.
static bool isBoundByChain(const poly::LoopModel &model) {
  size_t chainDepth = 0, otherDepth = 0, otherOps = 0;
  for (const poly::Statement &statement : model.getStatements()) {
    bool isOther = !isChain(statement);
    size_t &depth = isOther ? otherDepth : chainDepth;
    for (const poly::Access &access : statement.accesses)
      depth = std::max(depth, access.scope->counters.size());
    if (isOther)
      for (Operation *top : statement.ops)
        top->walk(
            [&](Operation *op) { otherOps += isCostly(op) ? kOpsPerLink : 1; });
  }
  return chainDepth > 0 && chainDepth >= otherDepth && otherOps < kOpsPerLink;
}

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

bool ModelledNest::start(uint64_t minWork, Destination destination) {
  bool isForDevice = destination == Destination::Device;
  if (hasInvalidAffineDivision(loop))
    return refuse(loop, "an affine map in it divides by a constant below 1");
  if (std::optional<poly::Obstacle> obstacle = model.build(isOpaque))
    return refuse(obstacle->op, obstacle->reason);
  if (!isForDevice && minWork > 0 && isBoundByChain(model))
    return refuse(loop, "each iteration needs a value from the one before");

  emitter = std::make_unique<IslEmitter>(staging.getBuilder(), model.getNest(),
                                         model.getAssumptions());
  test = emitModelTest(*emitter, model, minWork, isForDevice ? loop : nullptr);
  Value guard = test.holds;
  if (context.failed() || matchPattern(test.isInRange, m_Zero()))
    return refuse(loop, "its subscripts wrap");
  if (matchPattern(guard, m_Zero()))
    return refuse(loop, matchPattern(test.hasWork, m_Zero())
                            ? "it has too little work"
                            : "its buffers overlap");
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

uint64_t OverBudget::getShare(Operation *loop, uint64_t budget) const {
  for (Operation *outer = loop; outer; outer = outer->getParentOp())
    if (nests.contains(outer))
      budget /= 4;
  return budget;
}

void OverBudget::record(Operation *loop, const poly::IslContext &context) {
  if (poly::isLoop(loop) && context.failed())
    nests.insert(loop);
}
