//===- Insert.cpp - Placing counts ----------------------------------------===//
//
// At each point the function holds exactly one reference to each value that is
// live there, unless its caller keeps it alive, or an object that lends it is
// live too. So ownership follows from liveness, and agrees wherever paths meet.
// A backward walk puts at each op and edge the counts that lead from one state
// to the next. A value from outside a loop is live throughout it.
//
//===----------------------------------------------------------------------===//

#include "Insert.h"

#include "../Edges.h"
#include "mlir/IR/RegionGraphTraits.h"
#include "mlir/Interfaces/LoopLikeInterface.h"
#include "mlir/Transforms/RegionUtils.h"
#include "pare/Support/Forks.h"
#include "llvm/ADT/PostOrderIterator.h"

using namespace mlir;
using namespace mlir::pare;
using namespace mlir::pare::rc;

namespace {
/// A bit for each mortal value.
using Live = llvm::BitVector;

class Inserter {
public:
  Inserter(const Lending &lending, Usages &usages, Inserted &inserted)
      : lending(lending), usages(usages), inserted(inserted) {
    for (auto [number, value] : llvm::enumerate(lending.getMortal()))
      numbers[value] = number;
  }

  void run(Region &body) { visitRegion(body, Live(numbers.size())); }

private:
  bool has(const Live &live, Value value) const {
    auto found = numbers.find(value);
    return found != numbers.end() && live.test(found->second);
  }
  void set(Live &live, ValueRange values, bool isLive) const {
    for (Value value : values)
      if (auto found = numbers.find(value); found != numbers.end())
        live[found->second] = isLive;
  }
  SmallVector<Value> getEnding(const Live &before, const Live &after) const;
  SmallVector<Value> getViewed(Operation *op) const;
  SmallVector<Value> getCaptured(Operation *op) const;
  SmallVector<Value> getHandedOver(Operation *op) const;

  void transfer(OpBuilder builder, Location loc, const Live &live,
                ValueRange ending, ValueRange consumed = {});
  void retainLent(OpBuilder &builder, Location loc, const Live &live,
                  Value lender);
  void retain(OpBuilder &builder, Location loc, Value value);

  DenseMap<Block *, Live> findLiveIn(Region &region, const Live &after) const;
  Live visitRegion(Region &region, const Live &after);
  Live visitTerminator(Operation *op, const Live &after,
                       const DenseMap<Block *, Live> &liveIn);
  void visit(Operation *op, Live &live);
  void visitFork(Operation *op, Live &live, ValueRange decisive);

  const Lending &lending;
  Usages &usages;
  Inserted &inserted;
  DenseMap<Value, unsigned> numbers;
};
} // namespace

//===----------------------------------------------------------------------===//
// From one state to the next
//===----------------------------------------------------------------------===//

void Inserter::retain(OpBuilder &builder, Location loc, Value value) {
  RetainOp::create(builder, loc, value);
  ++inserted.retains;
}

void Inserter::retainLent(OpBuilder &builder, Location loc, const Live &live,
                          Value lender) {
  SmallVector<Value> lent(lending.getLent(lender));
  for (size_t next = 0; next < lent.size(); ++next) {
    if (has(live, lent[next]))
      retain(builder, loc, lent[next]);
    else
      llvm::append_range(lent, lending.getLent(lent[next]));
  }
}

/// Leads to `live` from the state in which `ending` and `consumed` are live
/// too, and has a reference ready for each of `consumed`.
void Inserter::transfer(OpBuilder builder, Location loc, const Live &live,
                        ValueRange ending, ValueRange consumed) {
  llvm::SmallSetVector<Value, 8> dying;
  for (Value value : llvm::concat<Value>(consumed, ending))
    if (lending.isMortal(value) && !has(live, value))
      dying.insert(value);
  llvm::SmallSetVector<Value, 8> held;
  for (Value value : dying) {
    Value lender = lending.getLender(value);
    while (lender && !has(live, lender) && !dying.contains(lender))
      lender = lending.getLender(lender);
    if (!lender)
      held.insert(value);
  }

  for (Value value : held)
    retainLent(builder, loc, live, value);
  for (Value value : consumed)
    if (!held.remove(value) && lending.isCounted(value))
      retain(builder, loc, value);
  for (Value value : held)
    ReleaseOp::create(builder, loc, value);
  inserted.releases += held.size();
}

//===----------------------------------------------------------------------===//
// Uses
//===----------------------------------------------------------------------===//

SmallVector<Value> Inserter::getEnding(const Live &before,
                                       const Live &after) const {
  Live ending = before;
  ending.reset(after);
  SmallVector<Value> values;
  for (unsigned number : ending.set_bits())
    values.push_back(lending.getMortal()[number]);
  return values;
}

/// A view that is passed on is used where it is used next.
SmallVector<Value> Inserter::getViewed(Operation *op) const {
  SmallVector<Value> arrays;
  if (op->getNextNode())
    for (OpOperand &operand : op->getOpOperands())
      if (!lending.isPassedOn(operand))
        llvm::append_range(arrays, lending.getViewed(operand.get()));
  return arrays;
}

/// What `op` and the ops in it need of the values from outside it.
SmallVector<Value> Inserter::getCaptured(Operation *op) const {
  SmallVector<Value> captured;
  op->walk([&](Operation *inner) {
    SmallVector<Value> viewed = getViewed(inner);
    ValueRange operands = inner == op ? ValueRange() : inner->getOperands();
    for (Value value : llvm::concat<Value>(ValueRange(viewed), operands))
      if (lending.isMortal(value) &&
          !op->isAncestor(value.getParentRegion()->getParentOp()))
        captured.push_back(value);
  });
  return captured;
}

SmallVector<Value> Inserter::getHandedOver(Operation *op) const {
  bool returns = isa<FunctionOpInterface>(op->getParentOp()) &&
                 op->hasTrait<OpTrait::ReturnLike>();
  SmallVector<Value> values;
  for (OpOperand &operand : op->getOpOperands())
    if (returns || lending.isHandedOver(operand))
      values.push_back(operand.get());
  return values;
}

DenseMap<Block *, Live> Inserter::findLiveIn(Region &region,
                                             const Live &after) const {
  DenseMap<Block *, Live> liveIn;
  if (region.hasOneBlock())
    return liveIn;
  DenseMap<Block *, SmallVector<Value>> defined;
  for (Block &block : region) {
    Live live = after;
    llvm::append_range(defined[&block], block.getArguments());
    for (Operation &op : block) {
      set(live, op.getOperands(), true);
      set(live, getCaptured(&op), true);
      llvm::copy_if(op.getResults(), std::back_inserter(defined[&block]),
                    isLinear);
    }
    set(live, defined[&block], false);
    liveIn[&block] = std::move(live);
  }
  SetVector<Block *> worklist;
  worklist.insert_range(llvm::make_pointer_range(region));
  while (!worklist.empty()) {
    Block *block = worklist.pop_back_val();
    for (Block *predecessor : block->getPredecessors()) {
      Live passing = liveIn.at(block);
      set(passing, defined[predecessor], false);
      if (!passing.test(liveIn.at(predecessor)))
        continue;
      liveIn[predecessor] |= passing;
      worklist.insert(predecessor);
    }
  }
  return liveIn;
}

//===----------------------------------------------------------------------===//
// The walk
//===----------------------------------------------------------------------===//

Live Inserter::visitTerminator(Operation *op, const Live &after,
                               const DenseMap<Block *, Live> &liveIn) {
  Live before = after;
  for (Block *successor : op->getSuccessors())
    before |= liveIn.at(successor);
  set(before, op->getOperands(), true);
  if (op->getNumSuccessors() == 0) {
    transfer(OpBuilder(op), op->getLoc(), after, {}, getHandedOver(op));
    return before;
  }

  auto branch = dyn_cast<BranchOpInterface>(op);
  for (unsigned index : llvm::seq(op->getNumSuccessors())) {
    const Live &next = liveIn.at(op->getSuccessor(index));
    SmallVector<Value> consumed;
    for (BlockArgument target : op->getSuccessor(index)->getArguments())
      if (lending.isMortal(target))
        consumed.push_back(
            branch.getSuccessorOperands(index)[target.getArgNumber()]);
    Block counts;
    OpBuilder builder(op->getContext());
    builder.setInsertionPointToEnd(&counts);
    transfer(builder, op->getLoc(), next, getEnding(before, next), consumed);
    if (counts.empty())
      continue;
    Operation *anchor = op->getNumSuccessors() == 1 ? op : splitEdge(op, index);
    // What is handed over has to be retained before it has another name.
    if (anchor != op && branch) {
      SuccessorOperands passed = branch.getSuccessorOperands(index);
      unsigned first = passed.getProducedOperandCount();
      unsigned count = passed.size() - first;
      anchor->setOperands(first, count, passed.getForwardedOperands());
      anchor->getBlock()->eraseArguments(first, count);
      passed.getMutableForwardedOperands().clear();
    }
    anchor->getBlock()->getOperations().splice(anchor->getIterator(),
                                               counts.getOperations());
  }
  return before;
}

/// Returns what is live on entering `region`, other than its arguments.
Live Inserter::visitRegion(Region &region, const Live &after) {
  DenseMap<Block *, Live> liveIn = findLiveIn(region, after);
  Live live;
  for (Block *block :
       llvm::to_vector(llvm::make_pointer_range(llvm::reverse(region)))) {
    auto ops =
        llvm::to_vector(llvm::make_pointer_range(llvm::drop_end(*block)));
    live = visitTerminator(&block->back(), after, liveIn);
    for (Operation *op : llvm::reverse(ops))
      visit(op, live);
    transfer(OpBuilder::atBlockBegin(block), block->front().getLoc(), live,
             block->getArguments());
    set(live, block->getArguments(), false);
  }
  return live;
}

/// `decisive` is needed only to choose an arm.
void Inserter::visitFork(Operation *op, Live &live, ValueRange decisive) {
  SmallVector<Live, 2> entering;
  for (Region &arm : op->getRegions())
    entering.push_back(arm.empty() ? live : visitRegion(arm, live));
  for (const Live &own : entering)
    live |= own;
  set(live, decisive, true);
  for (auto [arm, own] : llvm::zip_equal(op->getRegions(), entering)) {
    if (own == live)
      continue;
    fillEmptyArms(op);
    transfer(OpBuilder::atBlockBegin(&arm.front()), op->getLoc(), own,
             getEnding(live, own));
  }
}

void Inserter::visit(Operation *op, Live &live) {
  Location loc = op->getLoc();
  OpBuilder later(op->getNextNode());
  SmallVector<Value> kept, decisive, consumed;
  (isFork(op) ? decisive : kept) = getViewed(op);
  SmallVector<Value> defined(op->getResults());
  if (isa<SelectLikeOpInterface>(op)) {
    llvm::append_range(kept, op->getOperands());
    if (has(live, defined.front()))
      retain(later, loc, defined.front());
    defined.clear();
  } else if (op->getNumRegions() == 0) {
    Usage usage = usages.get(op).value_or(Usage());
    llvm::append_range(kept, usage.borrowed);
    llvm::append_range(consumed, usage.consumed);
  } else if (!isFork(op)) {
    kept = getCaptured(op);
    consumed = getHandedOver(op);
  }

  llvm::append_range(defined, kept);
  transfer(later, loc, live, defined);
  set(live, op->getResults(), false);
  set(live, kept, true);
  if (isFork(op))
    visitFork(op, live, decisive);
  else if (!isa<FunctionOpInterface>(op) && touchesReferences(op))
    for (Region &region : op->getRegions())
      if (!region.empty())
        visitRegion(region, live);
  transfer(OpBuilder(op), loc, live, {}, consumed);
  set(live, consumed, true);
}

void rc::prepareForCounts(FunctionOpInterface function) {
  IRRewriter rewriter(function.getContext());
  (void)eraseUnreachableBlocks(rewriter, function->getRegions());
  // Nothing flows into or out of a loop that is known never to run.
  function.walk([&](LoopLikeOpInterface loop) {
    SmallVector<RegionSuccessor> entered;
    if (auto branch = dyn_cast<RegionBranchOpInterface>(*loop))
      branch.getSuccessorRegions(RegionBranchPoint::parent(), entered);
    if (entered.size() == 1 && entered.front().isParent() &&
        loop.getInits().size() == loop->getNumResults())
      rewriter.replaceOp(loop, loop.getInits());
  });
}

LogicalResult rc::insertCounts(FunctionOpInterface function, Usages &usages,
                               Inserted &inserted) {
  if (!function.isExternal()) {
    Lending lending(function, usages);
    if (const auto &obstacle = lending.getObstacle())
      return obstacle->op->emitOpError(obstacle->reason)
             << ", so no counts can be placed";
    Inserter(lending, usages, inserted).run(function.getFunctionBody());
  }
  function->removeAttr(RCDialect::kImplicitAttrName);
  return success();
}
