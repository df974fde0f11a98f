//===- FactCollector.cpp - Facts from control flow and checks -------------===//

#include "FactCollector.h"

#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/IR/IntegerSet.h"
#include "pare/Dialect/RC/IR/RCOps.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace mlir::pare;
using namespace mlir::pare::constraints;

void FactCollector::visit(Region &region, Formula premise) {
  if (region.empty() || (region.hasOneBlock() && mayBeGraphRegion(region)))
    return;
  size_t scope = facts.enterScope();
  facts.assume(premise);
  if (region.hasOneBlock())
    visitOps(region.front());
  else
    visitDominatorTree(region);
  facts.leaveScope(scope);
}

void FactCollector::visitOps(Block &block) {
  for (Operation &op : block)
    visit(&op);
}

void FactCollector::visit(Operation *op) {
  points[op] = facts.here();
  encoder.encode(op);
  TypeSwitch<Operation *>(op)
      .Case<cf::AssertOp, LLVM::AssumeOp>(
          [&](Operation *) { facts.assume(encoder.isTrue(op->getOperand(0))); })
      // Views give no such fact, since they may be hoisted above their checks.
      .Case<memref::AllocOp, memref::AllocaOp, memref::ReallocOp,
            rc::ArrayNewOp>([&](Operation *) {
        for (const Term &size : encoder.getShape(op->getResult(0)))
          facts.assume(theory.le(0, bits.read(size, /*isSigned=*/true)));
      })
      .Case([&](scf::IfOp branch) {
        visitIf(op, encoder.isTrue(branch.getCondition()));
      })
      .Case([&](affine::AffineIfOp branch) { visitIf(op, isInSet(branch)); })
      .Case([&](scf::IndexSwitchOp branch) { visitSwitch(branch); })
      .Case([&](scf::WhileOp loop) { visitWhile(loop); })
      .Case<scf::ForOp, scf::ParallelOp, scf::ForallOp, affine::AffineForOp>(
          [&](LoopLikeOpInterface loop) { visitCountedLoop(loop); })
      .Case([&](affine::AffineParallelOp loop) { visitParallel(loop); })
      .Default([&](Operation *) {
        if (!op->hasTrait<OpTrait::IsIsolatedFromAbove>())
          for (Region &region : op->getRegions())
            visit(region);
      });
}

//===----------------------------------------------------------------------===//
// Unstructured control flow
//===----------------------------------------------------------------------===//

/// What `edge` passes to each argument of its block, or null where the branch
/// itself makes the value.
static SmallVector<Value> getForwardedValues(BlockOperand &edge) {
  SmallVector<Value> values(edge.get()->getNumArguments());
  if (auto branch = dyn_cast<BranchOpInterface>(edge.getOwner())) {
    SuccessorOperands operands =
        branch.getSuccessorOperands(edge.getOperandNumber());
    for (BlockArgument argument : edge.get()->getArguments())
      if (Value value = operands[argument.getArgNumber()];
          value && value.getType() == argument.getType())
        values[argument.getArgNumber()] = value;
  }
  return values;
}

Formula FactCollector::isTaken(BlockOperand &edge) {
  unsigned successor = edge.getOperandNumber();
  if (auto branch = dyn_cast<cf::CondBranchOp>(edge.getOwner())) {
    Formula condition = encoder.isTrue(branch.getCondition());
    return successor == 0 ? condition : !condition;
  }
  Formula result = Formula::constant(true);
  auto branch = dyn_cast<cf::SwitchOp>(edge.getOwner());
  if (!branch || !Encoder::getWidth(branch.getFlag().getType()))
    return result;
  DenseIntElementsAttr cases = branch.getCaseValuesAttr();
  if (!cases)
    return result;
  Term flag = encoder.getTerm(branch.getFlag());
  auto matches = [&](const APInt &value) {
    return bits.compare(arith::CmpIPredicate::eq, flag,
                        {flag.width, Integer(value)});
  };
  if (successor > 0)
    return matches(cases.getValues<APInt>()[successor - 1]);
  for (const APInt &value : cases.getValues<APInt>())
    result = theory.both(result, !matches(value));
  return result;
}

/// Assumes what holds on entry to `block`. Returns the guesses about its
/// arguments if it is the header of a loop.
std::optional<LoopInvariants> FactCollector::enterBlock(Block &block) {
  SmallVector<BlockOperand *> entries;
  SmallVector<SmallVector<Value>> backEdges;
  for (BlockOperand &edge : block.getUses()) {
    Block *source = edge.getOwner()->getBlock();
    if (!dominance.isReachableFromEntry(source))
      continue;
    if (dominance.dominates(&block, source))
      backEdges.push_back(getForwardedValues(edge));
    else
      entries.push_back(&edge);
  }
  if (entries.size() != 1)
    return std::nullopt;

  BlockOperand &entry = *entries.front();
  facts.assume(isTaken(entry));
  SmallVector<LoopInvariants::Carried> values;
  for (auto [argument, initial] :
       llvm::zip(block.getArguments(), getForwardedValues(entry))) {
    if (!initial)
      continue;
    values.push_back({argument, initial, {}});
    for (ArrayRef<Value> next : backEdges)
      values.back().next.push_back(next[argument.getArgNumber()]);
  }
  // Without back edges, each argument is just its initial value.
  LoopInvariants loop(theory, encoder, facts, dominance, entry.getOwner());
  loop.guess(values);
  return backEdges.empty() ? std::nullopt : std::optional(std::move(loop));
}

void FactCollector::visitDominatorTree(Region &region) {
  SmallVector<std::pair<Block *, LoopInvariants>, 0> loops;
  // Each node goes with the facts that hold at the end of its parent.
  SmallVector<std::pair<DominanceInfoNode *, size_t>> pending = {
      {dominance.getRootNode(&region), facts.enterScope()}};
  DenseMap<Block *, Facts::Point> ends;
  while (!pending.empty()) {
    auto [node, scope] = pending.pop_back_val();
    Block *block = node->getBlock();
    facts.leaveScope(scope);
    if (std::optional<LoopInvariants> loop = enterBlock(*block))
      loops.emplace_back(block, std::move(*loop));
    visitOps(*block);
    ends[block] = facts.here();
    for (DominanceInfoNode *child : node->children())
      pending.emplace_back(child, facts.enterScope());
  }

  for (auto &[header, loop] : loops)
    for (BlockOperand &edge : header->getUses())
      if (Block *source = edge.getOwner()->getBlock();
          ends.contains(source) && dominance.dominates(header, source))
        loop.addBackEdge(getForwardedValues(edge), ends[source], isTaken(edge));
}

//===----------------------------------------------------------------------===//
// Structured branches
//===----------------------------------------------------------------------===//

void FactCollector::visitIf(Operation *op, Formula condition) {
  visit(op->getRegion(0), condition);
  visit(op->getRegion(1), !condition);
  for (OpResult result : op->getResults()) {
    auto yielded = [&](unsigned arm) {
      return op->getRegion(arm).front().getTerminator()->getOperand(
          result.getResultNumber());
    };
    encoder.bindChoice(result, condition, yielded(0), yielded(1));
  }
}

Formula FactCollector::isInSet(affine::AffineIfOp op) {
  IntegerSet set = op.getIntegerSet();
  Formula result = Formula::constant(true);
  for (auto [expr, isEquality] :
       llvm::zip(set.getConstraints(), set.getEqFlags())) {
    LinearExpr value =
        encoder.evaluate(expr, set.getNumDims(), op->getOperands());
    result = theory.both(result, isEquality ? theory.eq(value, 0)
                                            : theory.le(0, value));
  }
  return result;
}

void FactCollector::visitSwitch(scf::IndexSwitchOp op) {
  LinearExpr flag = bits.read(encoder.getTerm(op.getArg()), /*isSigned=*/true);
  Formula isDefault = Formula::constant(true);
  for (auto [value, region] : llvm::zip(op.getCases(), op.getCaseRegions())) {
    Formula matches = theory.eq(flag, value);
    visit(region, matches);
    isDefault = theory.both(isDefault, !matches);
  }
  visit(op.getDefaultRegion(), isDefault);
}

//===----------------------------------------------------------------------===//
// Structured loops
//===----------------------------------------------------------------------===//

void FactCollector::visitWhile(scf::WhileOp op) {
  scf::ConditionOp test = op.getConditionOp();
  SmallVector<Value> next(op.getYieldOp().getOperands());
  SmallVector<LoopInvariants::Carried> values;
  for (auto [argument, initial, yielded] :
       llvm::zip(op.getBeforeArguments(), op.getInits(), next)) {
    Value source = yielded;
    if (auto passed = dyn_cast<BlockArgument>(yielded);
        passed && passed.getOwner() == op.getAfterBody())
      source = test.getArgs()[passed.getArgNumber()];
    values.push_back({argument, initial, {source}});
  }
  LoopInvariants loop(theory, encoder, facts, dominance, op);
  loop.guess(values);

  // The first region runs last too, so its facts outlive the loop.
  visitOps(*op.getBeforeBody());
  for (auto [passed, argument, result] :
       llvm::zip(test.getArgs(), op.getAfterArguments(), op.getResults())) {
    encoder.alias(argument, passed);
    encoder.alias(result, passed);
  }
  Formula continues = encoder.isTrue(test.getCondition());
  visit(op.getAfter(), continues);
  loop.addBackEdge(next, points.at(op.getYieldOp()), Formula::constant(true));
  facts.assume(!continues);
}

/// Gives `variable` a term, and assumes that it lies between the bounds.
/// Overflow of the increment is undefined, so it never passes them.
std::optional<LoopInvariants::Counter>
FactCollector::assumeBounds(Value variable, ArrayRef<LinearExpr> lowerBounds,
                            ArrayRef<LinearExpr> upperBounds,
                            const LinearExpr &step, bool isSigned) {
  unsigned width = Encoder::getWidth(variable.getType());
  Interval range = Interval::ofType(width, isSigned);
  for (const LinearExpr &bound : lowerBounds)
    range.low = range.clamp(theory.rangeOf(bound).low);
  for (const LinearExpr &bound : upperBounds)
    range.high = range.clamp(theory.rangeOf(bound).high - 1);

  std::optional<LoopInvariants::Counter> counter;
  LinearExpr value;
  const Integer &stride = step.getConstant();
  bool isCounter = lowerBounds.size() == 1 && step.isConstant() && stride > 0;
  if (isCounter && stride > 1) {
    Integer start = theory.rangeOf(lowerBounds.front()).low;
    Integer trips = std::max(floorDiv(range.high - start, stride), Integer(0));
    value = lowerBounds.front() + theory.variable({Integer(0), trips}) * stride;
  } else {
    value = theory.variable(range);
  }
  if (isCounter)
    counter = {value - lowerBounds.front(), stride};

  encoder.bind(variable, Term::exact(width, value, isSigned));
  for (const LinearExpr &bound : lowerBounds)
    facts.assume(theory.le(bound, value));
  for (const LinearExpr &bound : upperBounds)
    facts.assume(theory.lt(value, bound));
  return counter;
}

std::optional<LoopInvariants::Counter>
FactCollector::assumeBounds(LoopLikeOpInterface loop) {
  if (auto op = dyn_cast<affine::AffineForOp>(*loop)) {
    SmallVector<LinearExpr> lowerBounds =
        encoder.evaluate(op.getLowerBoundMap(), op.getLowerBoundOperands());
    return assumeBounds(
        op.getInductionVar(), lowerBounds,
        encoder.evaluate(op.getUpperBoundMap(), op.getUpperBoundOperands()),
        op.getStepAsInt(), /*isSigned=*/true);
  }
  auto variables = loop.getLoopInductionVars();
  auto lowers = loop.getLoopLowerBounds(), uppers = loop.getLoopUpperBounds();
  auto steps = loop.getLoopSteps();
  if (!variables || !lowers || !uppers || !steps)
    return std::nullopt;
  auto forOp = dyn_cast<scf::ForOp>(*loop);
  bool isSigned = !forOp || !forOp.getUnsignedCmp();
  std::optional<LoopInvariants::Counter> counter;
  for (auto [variable, lower, upper, step] :
       llvm::zip(*variables, *lowers, *uppers, *steps)) {
    if (!Encoder::getWidth(variable.getType()))
      return std::nullopt;
    LinearExpr start = bits.read(encoder.getTerm(lower), isSigned);
    LinearExpr end = bits.read(encoder.getTerm(upper), isSigned);
    counter =
        assumeBounds(variable, start, end,
                     bits.read(encoder.getTerm(step), isSigned), isSigned);
  }
  return counter;
}

void FactCollector::visitCountedLoop(LoopLikeOpInterface op) {
  Block &body = op->getRegion(0).front();
  size_t scope = facts.enterScope();
  LoopInvariants loop(theory, encoder, facts, dominance, op);
  loop.setCounter(assumeBounds(op));

  SmallVector<LoopInvariants::Carried> values;
  SmallVector<Value> next(body.getNumArguments());
  // The parallel loops yield nothing, and so carry nothing.
  for (auto [argument, initial, yielded] : llvm::zip(
           op.getRegionIterArgs(), op.getInits(), op.getYieldedValues())) {
    values.push_back({argument, initial, {yielded}});
    next[argument.getArgNumber()] = yielded;
  }
  loop.guess(values);
  visitOps(body);
  loop.addBackEdge(next, facts.here(), Formula::constant(true));
  facts.leaveScope(scope);

  for (auto [carried, result] : llvm::zip(values, op->getResults())) {
    if (carried.isUnchanged())
      encoder.alias(result, carried.initial);
    loop.assumeAtExit(carried.argument, result);
  }
}

void FactCollector::visitParallel(affine::AffineParallelOp op) {
  size_t scope = facts.enterScope();
  for (auto [position, variable, step] :
       llvm::enumerate(op.getIVs(), op.getSteps())) {
    SmallVector<LinearExpr> lowerBounds = encoder.evaluate(
        op.getLowerBoundMap(position), op.getLowerBoundsOperands());
    assumeBounds(variable, lowerBounds,
                 encoder.evaluate(op.getUpperBoundMap(position),
                                  op.getUpperBoundsOperands()),
                 step, /*isSigned=*/true);
  }
  visit(op.getRegion());
  facts.leaveScope(scope);
}
