//===- Elements.cpp - Whether two accesses of a nest meet -----------------===//

#include "Analysis/Polyhedral/Elements.h"

#include "Analysis/Polyhedral/LoopModel.h"

using namespace mlir;
using namespace mlir::pare;
using namespace mlir::pare::poly;

static Value getBuffer(Operation *access) {
  return getBufferOperand(access).get();
}

bool Elements::isExact(Operation *op) {
  return isStructuredControlFlow(op) &&
         nest.getScope(&op->getRegion(0).front()).isExact;
}

bool Elements::isAffine(Operation *access) {
  return !nest.getRoot().defines(getBuffer(access)) &&
         llvm::all_of(getSubscripts(nest, access),
                      [](const auto &it) { return it.has_value(); });
}

bool Elements::areSame(Operation *lhs, Operation *rhs) {
  // With other provisos, one would wrap unseen once it is gone from the nest.
  auto areEqual = [](const std::optional<Integer> &lhs,
                     const std::optional<Integer> &rhs) {
    auto isSameSet = [](const isl::set *lhs, const isl::set *rhs) {
      return lhs->is_equal(*rhs).is_true();
    };
    return lhs && rhs &&
           lhs->function.ne_set(rhs->function).is_empty().is_true() &&
           llvm::equal(lhs->provisos, rhs->provisos, isSameSet);
  };
  return getBuffer(lhs) == getBuffer(rhs) &&
         llvm::equal(getSubscripts(nest, lhs), getSubscripts(nest, rhs),
                     areEqual);
}

isl::set Elements::getFootprint(Operation *access, Block *block) {
  const Scope &scope = nest.getScope(access->getBlock());
  isl::set touched = scope.domain;
  for (auto [dim, subscript] : llvm::enumerate(getSubscripts(nest, access))) {
    if (dim == coordinates.size())
      coordinates.push_back(nest.getContext().createId("e"));
    if (subscript)
      touched = touched.intersect(subscript->function.bind(coordinates[dim]));
  }
  return projectOut(touched,
                    ArrayRef<isl::id>(scope.getCounterIds())
                        .drop_front(nest.getScope(block).counters.size()));
}

bool Elements::mayMeet(Operation *lhs, Operation *rhs, Block *block) {
  return getBuffer(lhs) == getBuffer(rhs) &&
         !getFootprint(lhs, block)
              .intersect(getFootprint(rhs, block))
              .is_empty()
              .is_true();
}

bool Elements::mayTouch(llvm::iterator_range<Block::iterator> ops,
                        Operation *access, Touch touch) {
  auto visit = [&](Operation *op) {
    bool counts = isStore(op) || (isLoad(op) && touch == Touch::ReadOrWrite);
    return counts && mayMeet(op, access, access->getBlock())
               ? WalkResult::interrupt()
               : WalkResult::advance();
  };
  return llvm::any_of(
      ops, [&](Operation &op) { return op.walk(visit).wasInterrupted(); });
}
