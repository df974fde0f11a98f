//===- WhileLoop.cpp - Tail calls as iterations of scf.while --------------===//
//
// With an exit test, the function falls into three parts, and no flag is
// needed:
//
//   prefix                              scf.while { prefix; condition(test) }
//   scf.if test { step; call }    =>    do { step }
//   else { base }                       base
//
// Otherwise the forks stay whole in the first region, and yield whether to go
// on.
//
//===----------------------------------------------------------------------===//

#include "Forks.h"
#include "LoopHeader.h"
#include "Rewrites.h"
#include "StructuredCalls.h"

#include "pare/Dialect/RC/IR/RCOps.h"
#include "pare/Support/Speculation.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"

using namespace mlir;
using namespace mlir::pare;
using namespace mlir::pare::recursion;

static Value createNegation(OpBuilder &builder, Value condition) {
  Location loc = condition.getLoc();
  if (auto compare = condition.getDefiningOp<arith::CmpIOp>())
    return arith::CmpIOp::create(builder, loc,
                                 arith::invertPredicate(compare.getPredicate()),
                                 compare.getLhs(), compare.getRhs());
  Value one =
      arith::ConstantOp::create(builder, loc, builder.getBoolAttr(true));
  return arith::XOrIOp::create(builder, loc, condition, one);
}

/// Moves the ops of `arm` to `position` in `block`, and drops its terminator.
static void moveBody(Block &arm, Block *block, Block::iterator position) {
  arm.getTerminator()->erase();
  block->getOperations().splice(position, arm.getOperations());
}

/// Dissolves the fork of `test`: its recursive arm becomes the body of `loop`,
/// and its other arm follows the loop. Returns the condition for going on.
static Value splitAt(ExitTest test, scf::WhileOp loop) {
  Operation *fork = test.fork;
  Value tested = fork->getOperand(0);
  Region &step = fork->getRegion(test.continuesIfTrue ? 0 : 1);
  Region &base = fork->getRegion(test.continuesIfTrue ? 1 : 0);
  moveBody(step.front(), loop.getAfterBody(), loop.getAfterBody()->end());
  if (!base.empty()) {
    fork->replaceAllUsesWith(base.front().getTerminator()->getOperands());
    moveBody(base.front(), loop->getBlock(), std::next(loop->getIterator()));
  }
  OpBuilder builder(fork);
  Value condition =
      test.continuesIfTrue ? tested : createNegation(builder, tested);
  fork->erase();
  return condition;
}

/// `array`, and the arrays that writing to it leaves in its place.
static SetVector<Value> findVersions(Value array) {
  SetVector<Value> versions;
  versions.insert(array);
  for (size_t next = 0; next < versions.size(); ++next) {
    for (OpOperand &use : versions[next].getUses()) {
      Operation *user = use.getOwner();
      if (auto write = dyn_cast<rc::ArrayMutableViewOp>(user))
        versions.insert(write.getUnique());
      Operation *fork = user->getParentOp();
      unsigned position = use.getOperandNumber();
      if (isa<scf::YieldOp>(user) && isFork(fork) &&
          llvm::all_of(fork->getRegions(), [&](Region &arm) {
            return versions.contains(arm.front().back().getOperand(position));
          }))
        versions.insert(fork->getResult(position));
    }
  }
  return versions;
}

static void replaceLengths(Value array, Value length) {
  for (Operation *user : array.getUsers()) {
    if (isa<rc::ArrayLengthOp>(user))
      user->getResult(0).replaceAllUsesWith(length);
    if (isa<rc::ArrayViewOp, rc::ArrayMutableViewOp>(user))
      for (Operation *viewer : user->getUsers())
        if (auto size = dyn_cast<memref::DimOp>(viewer))
          size.replaceAllUsesWith(length);
  }
}

/// An array that each iteration writes and hands on may be a new object every
/// time, but it keeps its length, which can thus be the limit of a counter.
static void hoistLengths(scf::WhileOp loop) {
  OpBuilder builder(loop);
  for (auto [initial, carried, next] :
       llvm::zip_equal(loop.getInits(), loop.getBeforeArguments(),
                       loop.getYieldOp().getOperands())) {
    if (!isa<rc::ArrayType>(carried.getType()))
      continue;
    SetVector<Value> versions = findVersions(carried);
    if (!versions.contains(next))
      continue;
    Value length = rc::ArrayLengthOp::create(builder, loop.getLoc(),
                                             builder.getIndexType(), initial);
    for (Value version : versions)
      replaceLengths(version, length);
  }
}

/// Moves ahead of `loop` what its first region computes alike in each
/// iteration, the limit of a counter above all.
static void hoistInvariants(scf::WhileOp loop) {
  // The region runs at least once, so even an op that may fail can move, as
  // long as it overtakes nothing that matters.
  bool isFirstToMatter = true;
  for (Operation &op :
       llvm::make_early_inc_range(loop.getBeforeBody()->without_terminator())) {
    bool isInvariant = llvm::all_of(op.getOperands(), [&](Value operand) {
      return loop.isDefinedOutsideOfLoop(operand);
    });
    bool isSafe = isSafeToHoist(&op);
    bool isRepeatable = isFunctionOfOperands(&op) || isa<cf::AssertOp>(op);
    if (isInvariant && (isSafe || (isRepeatable && isFirstToMatter)))
      op.moveBefore(loop);
    else
      isFirstToMatter &= isSafe;
  }
}

/// Passes through `scf.condition` each value of the first region that the body
/// or the code after the loop uses.
static scf::WhileOp forwardLiveValues(scf::WhileOp loop) {
  Block *before = loop.getBeforeBody();
  auto isOutside = [&](OpOperand &use) {
    return !before->findAncestorOpInBlock(*use.getOwner());
  };
  SmallVector<Value> live(before->getArguments());
  for (Operation &op : *before)
    llvm::append_range(live, op.getResults());
  llvm::erase_if(live, [&](Value value) {
    return llvm::none_of(value.getUses(), isOutside);
  });

  loop = cast<scf::WhileOp>(replaceResults(loop, ValueRange(live).getTypes()));
  Block *after = loop.getAfterBody();
  for (auto [value, result] : llvm::zip_equal(live, loop.getResults())) {
    value.replaceUsesWithIf(after->addArgument(value.getType(), value.getLoc()),
                            [&](OpOperand &use) {
                              return after->findAncestorOpInBlock(
                                         *use.getOwner()) != nullptr;
                            });
    value.replaceUsesWithIf(result, isOutside);
  }
  loop.getConditionOp().getArgsMutable().assign(live);
  return loop;
}

scf::WhileOp recursion::createWhileLoop(Recursion &recursion) {
  Member &member = recursion.members.front();
  LoopHeader header(recursion, member, /*leavesOutCounters=*/true);
  StructuredCalls calls(member, header);
  Block *entry = header.getEntry();
  hoistSlots(member.slots.getArrayRef(), entry);
  Block *before = header.getBlock();
  Operation *top = member.tailOps.at(before);
  Location loc = top->getLoc();

  auto builder = OpBuilder::atBlockEnd(entry);
  auto loop = scf::WhileOp::create(builder, loc, TypeRange(),
                                   header.getInitialValues());
  before->moveBefore(&loop.getBefore(), loop.getBefore().end());
  Block *after = &loop.getAfter().emplaceBlock();
  entry->getOperations().splice(entry->end(), before->getOperations(),
                                std::next(top->getIterator()), before->end());

  Value condition;
  SmallVector<Value> nextState;
  if (const std::optional<ExitTest> &test = recursion.exitTest) {
    Block &step = top->getRegion(test->continuesIfTrue ? 0 : 1).front();
    nextState = calls.replace(member.tailOps.at(&step));
    condition = splitAt(*test, loop);
  } else {
    nextState = calls.replaceByFlag(top);
    condition = nextState.front();
    nextState.erase(nextState.begin());
  }

  builder.setInsertionPointToEnd(before);
  scf::ConditionOp::create(builder, loc, condition, ValueRange());
  builder.setInsertionPointToEnd(after);
  scf::YieldOp::create(builder, loc,
                       header.createNextValues(builder, loc, nextState));
  header.finishReturns();

  header.dropUnchangedParameters();
  hoistLengths(loop);
  hoistInvariants(loop);
  return forwardLiveValues(loop);
}
