//===- Loop.cpp - Loops as ops and as cycles of blocks --------------------===//

#include "Analysis/Polyhedral/Loop.h"

#include "Analysis/Polyhedral/IntegerOps.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/IR/Matchers.h"
#include "pare/Support/Values.h"

using namespace mlir;
using namespace mlir::pare;
using namespace mlir::pare::poly;

/// The most ops between a value of one iteration and that of the next.
static constexpr unsigned kMaxStepOps = 32;

Block *Loop::getHeader() const {
  return op ? &op->getRegion(0).front() : blocks->getHeader();
}

Operation *Loop::getAnchor() const {
  return op ? op : getHeader()->getTerminator();
}

bool Loop::contains(Block *block) const {
  if (op)
    return op->isAncestor(block->getParentOp());
  block = getHeader()->getParent()->findAncestorBlockInRegion(*block);
  return block && blocks->contains(block);
}

WalkResult Loop::walk(function_ref<WalkResult(Operation *)> visit) const {
  SmallVector<Block *> order;
  if (blocks) {
    // LLVM lists them in reverse postorder.
    llvm::append_range(order, blocks->getBlocks());
  } else {
    for (Region &region : op->getRegions())
      order.push_back(&region.front());
  }
  for (Block *block : order)
    if (block->walk<WalkOrder::PreOrder>(visit).wasInterrupted())
      return WalkResult::interrupt();
  return WalkResult::advance();
}

bool poly::isCountedLoop(Operation *op) {
  return isa<scf::ForOp, affine::AffineForOp>(op);
}

bool poly::hasCountedLoop(Operation *op) {
  auto visit = [](Operation *inner) {
    return isCountedLoop(inner) ? WalkResult::interrupt()
                                : WalkResult::advance();
  };
  return op->walk(visit).wasInterrupted();
}

bool poly::isLoop(Operation *op) {
  return isCountedLoop(op) || isa<scf::WhileOp>(op);
}

Value poly::getOnlySource(BlockArgument argument) {
  Block *block = argument.getOwner();
  auto loop = dyn_cast<scf::WhileOp>(block->getParentOp());
  if (loop && block == loop.getAfterBody())
    return loop.getConditionOp().getArgs()[argument.getArgNumber()];
  return block->hasOneUse() ? getPassed(*block->use_begin(), argument)
                            : nullptr;
}

BlockArgument poly::getCarriedFlag(Block *header) {
  auto test = dyn_cast<scf::ConditionOp>(header->front());
  auto flag = test ? dyn_cast<BlockArgument>(test.getCondition()) : nullptr;
  return flag && flag.getOwner() == header ? flag : nullptr;
}

namespace {
/// Follows the next value of a loop's argument back to the argument.
class StepFinder {
public:
  explicit StepFinder(BlockArgument argument) : argument(argument) {}

  /// By how much `value` exceeds the argument. Only paths on which `goesOn`, if
  /// there is one, is true count.
  std::optional<int64_t> find(Value value, Value goesOn);

private:
  std::optional<int64_t> findInArms(OpResult result, Value goesOn);

  BlockArgument argument;
  unsigned opsLeft = kMaxStepOps;
};
} // namespace

std::optional<int64_t> StepFinder::findInArms(OpResult result, Value goesOn) {
  Operation *branch = result.getOwner();
  std::optional<int64_t> common;
  for (Region &arm : branch->getRegions()) {
    OperandRange yielded = arm.front().getTerminator()->getOperands();
    Value armGoesOn = goesOn;
    if (goesOn && goesOn.getDefiningOp() == branch)
      armGoesOn = yielded[cast<OpResult>(goesOn).getResultNumber()];
    if (armGoesOn && matchPattern(armGoesOn, m_Zero()))
      continue;
    std::optional<int64_t> step =
        find(yielded[result.getResultNumber()], armGoesOn);
    if (!step || (common && common != step))
      return std::nullopt;
    common = step;
  }
  return common;
}

std::optional<int64_t> StepFinder::find(Value value, Value goesOn) {
  if (value == argument)
    return 0;
  if (!value || opsLeft == 0)
    return std::nullopt;
  --opsLeft;

  if (auto forwarded = dyn_cast<BlockArgument>(value)) {
    if (auto loop = dyn_cast<scf::WhileOp>(forwarded.getOwner()->getParentOp()))
      goesOn = loop.getConditionOp().getCondition();
    return find(getOnlySource(forwarded), goesOn);
  }
  if (value.getDefiningOp<scf::IfOp>())
    return findInArms(cast<OpResult>(value), goesOn);

  Operation *op = getArithmetic(value);
  IntegerOp kind = classify(op).kind;
  if (kind != IntegerOp::Add && kind != IntegerOp::Sub)
    return std::nullopt;
  Value rest = op->getOperand(0), addend = op->getOperand(1);
  if (kind == IntegerOp::Add && getFactor(rest))
    std::swap(rest, addend);
  std::optional<int64_t> amount = getFactor(addend);
  std::optional<int64_t> step = amount ? find(rest, goesOn) : std::nullopt;
  if (!amount || !step)
    return std::nullopt;
  return kind == IntegerOp::Add ? *step + *amount : *step - *amount;
}

SmallVector<Carried> poly::findCarried(const Loop &loop) {
  Block *header = loop.getHeader();
  SmallVector<Carried> carried;
  Value goesOn;
  if (auto op = dyn_cast_if_present<LoopLikeOpInterface>(loop.getOp())) {
    ValueRange next = op.getYieldedValues();
    for (auto [argument, initial, value] :
         llvm::zip(op.getRegionIterArgs(), op.getInits(), next))
      carried.push_back({argument, initial, {value}, {}});
    // A header that only tests a flag uses nothing else once that is false.
    if (BlockArgument flag = getCarriedFlag(header))
      goesOn = next[flag.getArgNumber()];
  } else {
    for (BlockArgument argument : header->getArguments()) {
      SmallVector<Value, 1> initial, next;
      for (BlockOperand &edge : header->getUses())
        (loop.contains(edge.getOwner()->getBlock()) ? next : initial)
            .push_back(getPassed(edge, argument));
      if (initial.front() && llvm::all_equal(initial) &&
          !llvm::is_contained(next, Value()))
        carried.push_back({argument, initial.front(), next, {}});
    }
  }

  for (Carried &each : carried) {
    auto steps = llvm::map_to_vector(each.next, [&](Value next) {
      return StepFinder(each.argument).find(next, goesOn);
    });
    if (llvm::all_equal(steps))
      each.step = steps.front();
  }
  return carried;
}
