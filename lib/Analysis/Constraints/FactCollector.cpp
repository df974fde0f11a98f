//===- FactCollector.cpp - Facts from control flow and checks -------------===//

#include "FactCollector.h"

#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/IR/IntegerSet.h"
#include "pare/Dialect/RC/IR/RCOps.h"
#include "pare/Support/Checks.h"
#include "pare/Support/Forks.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace mlir::pare;
using namespace mlir::pare::constraints;

/// How many paths to one merge are told apart.
static constexpr unsigned kMaxPaths = 8;

Facts::Scope FactCollector::visit(Region &region, Formula premise) {
  Facts::Scope scope = facts.enterScope();
  if (region.empty() || (region.hasOneBlock() && mayBeGraphRegion(region)))
    return scope;
  facts.assume(premise);
  Facts::Scope end = facts.enterScope();
  if (region.hasOneBlock()) {
    visitOps(region.front());
    end = facts.enterScope();
  } else {
    visitDominatorTree(region);
  }
  facts.leaveScope(scope);
  return end;
}

void FactCollector::visitOps(Block &block) {
  for (Operation &op : block)
    visit(&op);
}

void FactCollector::visit(Operation *op) {
  points[op] = facts.here();
  encoder.encode(op);
  facts.assume(encoder.holdsAt(op));
  if (OpOperand *asserted = getAssertion(op))
    return facts.assume(encoder.isTrue(asserted->get()));
  if (Value tested = getIfCondition(op)) {
    Formula condition = encoder.isTrue(tested);
    return visitArms(op, {condition, !condition});
  }
  TypeSwitch<Operation *>(op)
      .Case<LLVM::AssumeOp>(
          [&](Operation *) { facts.assume(encoder.isTrue(op->getOperand(0))); })
      .Case<LLVM::Trap, LLVM::UBSanTrap>(
          [&](Operation *) { facts.assume(Formula::constant(false)); })
      // Views give no such fact, since they may be hoisted above their checks.
      .Case<memref::AllocOp, memref::AllocaOp, memref::ReallocOp,
            rc::ArrayNewOp, rc::ArrayAppendOp, rc::ArrayTruncateOp,
            rc::ArrayCopyOp>([&](Operation *) {
        for (const Term &size : encoder.getShape(op->getResult(0)))
          facts.assume(theory.le(0, bits.read(size, /*isSigned=*/true)));
      })
      .Case([&](affine::AffineIfOp branch) {
        Formula condition = isInSet(branch);
        visitArms(op, {condition, !condition});
      })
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
// Functions
//===----------------------------------------------------------------------===//

Edge FactCollector::getEdge(Induction &induction, CallOpInterface call) {
  bool isVisited = points.contains(call);
  // An attribute may give the callee a pointer to a copy.
  auto values = llvm::map_to_vector(call.getArgOperands(), [&](Value value) {
    return isVisited && !isa<LLVM::LLVMPointerType>(value.getType()) ? value
                                                                     : Value();
  });
  return induction.getEdge(values, points.lookup(call));
}

void FactCollector::visitProcedures(Operation *root) {
  SmallVector<std::pair<Induction, SmallVector<CallOpInterface>>, 0> recursive;
  for (const auto &[op, calls] : getProcedures(root)) {
    Facts::Scope scope = facts.enterScope();
    auto isVisited = [&](CallOpInterface call) {
      return points.contains(call);
    };
    if (llvm::any_of(calls, isVisited)) {
      Block *entry = &op->getRegion(0).front();
      Induction induction(theory, encoder, facts, entry);
      SmallVector<Edge> edges;
      SmallVector<CallOpInterface> later;
      for (CallOpInterface call : calls) {
        if (isVisited(call))
          edges.push_back(getEdge(induction, call));
        else
          later.push_back(call);
      }
      induction.guess(
          guessPreconditions(entry, edges, theory, encoder, dominance), edges);
      if (!later.empty())
        recursive.emplace_back(std::move(induction), later);
    }
    for (Region &region : op->getRegions())
      visit(region);
    facts.leaveScope(scope);
  }
  for (auto &[induction, calls] : recursive)
    for (CallOpInterface call : calls)
      induction.addEntry(getEdge(induction, call));
}

//===----------------------------------------------------------------------===//
// Merges
//===----------------------------------------------------------------------===//

/// `count` conditions of which exactly one holds, or none if that is too many.
SmallVector<Formula> FactCollector::makeChoices(size_t count) {
  if (count > kMaxPaths)
    return {};
  auto last = static_cast<int64_t>(count) - 1;
  LinearExpr chosen = theory.variable({Integer(0), Integer(last)});
  return llvm::map_to_vector(llvm::seq(last + 1), [&](int64_t path) {
    return theory.eq(chosen, path);
  });
}

void FactCollector::bindChoice(Value value, ArrayRef<Formula> choices,
                               ArrayRef<Value> sources) {
  if (llvm::is_contained(sources, Value()))
    return;
  if (llvm::all_equal(sources))
    return encoder.alias(value, sources.front());
  if (choices.size() == 2)
    return encoder.bindChoice(value, choices[0], sources[0], sources[1]);
  if (choices.empty() || choices.size() > kMaxPaths ||
      !encoder.getWidth(value.getType()))
    return;
  Term term = encoder.getTerm(sources.back());
  for (auto [isChosen, source] : llvm::zip(choices, sources.drop_back()))
    term = bits.select(isChosen, encoder.getTerm(source), term);
  encoder.bind(value, term);
}

//===----------------------------------------------------------------------===//
// Structured branches
//===----------------------------------------------------------------------===//

/// Visits the regions of `op`, each of which runs just if its choice holds.
void FactCollector::visitArms(Operation *op, ArrayRef<Formula> choices) {
  SmallVector<Facts::Path> paths;
  for (auto [arm, isChosen] : llvm::zip(op->getRegions(), choices))
    paths.push_back({isChosen, visit(arm, isChosen)});
  if (paths.size() <= kMaxPaths)
    facts.assumeJoined(paths);
  for (OpResult result : op->getResults()) {
    SmallVector<Value> yielded;
    for (Region &arm : op->getRegions())
      yielded.push_back(
          arm.front().getTerminator()->getOperand(result.getResultNumber()));
    bindChoice(result, choices, yielded);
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
  // The default region is the first.
  SmallVector<Formula> choices = {Formula::constant(true)};
  for (int64_t value : op.getCases()) {
    choices.push_back(theory.eq(flag, value));
    choices.front() = theory.both(choices.front(), !choices.back());
  }
  visitArms(op, choices);
}

//===----------------------------------------------------------------------===//
// Structured loops
//===----------------------------------------------------------------------===//

void FactCollector::visitWhile(scf::WhileOp op) {
  scf::ConditionOp test = op.getConditionOp();
  ValueRange next = op.getYieldOp().getOperands();
  Loop loop{op.getBeforeBody(), {}, {op.getAfterBody()}};
  for (auto [argument, initial, yielded] :
       llvm::zip(op.getBeforeArguments(), op.getInits(), next))
    loop.carried.push_back({argument, {initial}, {yielded}});
  Induction induction(theory, encoder, facts, loop.header);
  Edge entry = induction.getEdge(op.getInits(), facts.here());
  induction.guess(guessInvariants(loop, induction, theory, encoder, dominance),
                  entry);

  // The first region runs last too, so its facts outlive the loop.
  visitOps(*op.getBeforeBody());
  for (auto [passed, argument, result] :
       llvm::zip(test.getArgs(), op.getAfterArguments(), op.getResults())) {
    encoder.alias(argument, passed);
    encoder.alias(result, passed);
  }
  Formula continues = encoder.isTrue(test.getCondition());
  visit(op.getAfter(), continues);
  induction.addBackEdge(induction.getEdge(next, points.at(op.getYieldOp())));
  facts.assume(!continues);
}

/// Gives `variable` a term, and assumes that it lies between the bounds.
/// Overflow of the increment is undefined, so it never passes them.
std::optional<FactCollector::Counter>
FactCollector::assumeBounds(Value variable, ArrayRef<LinearExpr> lowerBounds,
                            ArrayRef<LinearExpr> upperBounds,
                            const LinearExpr &step, bool isSigned) {
  unsigned width = encoder.getWidth(variable.getType());
  Interval range = Interval::ofType(width, isSigned);
  for (const LinearExpr &bound : lowerBounds)
    range.low = range.clamp(theory.rangeOf(bound).low);
  for (const LinearExpr &bound : upperBounds)
    range.high = range.clamp(theory.rangeOf(bound).high - 1);

  std::optional<Counter> counter;
  LinearExpr value;
  const Integer &stride = step.getConstant();
  bool isCounter = lowerBounds.size() == 1 && !upperBounds.empty() &&
                   step.isConstant() && stride > 0;
  if (isCounter && stride > 1) {
    Integer start = theory.rangeOf(lowerBounds.front()).low;
    Integer trips = std::max(floorDiv(range.high - start, stride), Integer(0));
    value = lowerBounds.front() + theory.variable({Integer(0), trips}) * stride;
  } else {
    value = theory.variable(range);
  }
  if (isCounter)
    counter = {lowerBounds.front(), value, upperBounds.front(), stride,
               isSigned};

  encoder.bind(variable, Term::exact(width, value, isSigned));
  for (const LinearExpr &bound : lowerBounds)
    facts.assume(theory.le(bound, value));
  for (const LinearExpr &bound : upperBounds)
    facts.assume(theory.lt(value, bound));
  return counter;
}

std::optional<FactCollector::Counter>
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
  std::optional<Counter> counter;
  for (auto [variable, lower, upper, step] :
       llvm::zip(*variables, *lowers, *uppers, *steps)) {
    if (!encoder.getWidth(variable.getType()))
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
  Facts::Scope scope = facts.enterScope();
  Facts::Point ahead = facts.here();
  std::optional<Counter> counter = assumeBounds(op);
  // The parallel loops yield nothing, and so carry nothing.
  if (op.getYieldedValues().empty()) {
    visitOps(body);
    return facts.leaveScope(scope);
  }

  Loop loop{&body, {}, {}};
  for (auto [argument, initial, yielded] :
       llvm::zip(op.getRegionIterArgs(), op.getInits(), op.getYieldedValues()))
    loop.carried.push_back({argument, {initial}, {yielded}});
  if (counter) {
    loop.counter = body.getArgument(0);
    loop.start = op.getSingleLowerBound().value_or(OpFoldResult());
    loop.step = counter->step;
  }
  Induction induction(theory, encoder, facts, &body, loop.counter);
  auto getEdge = [&](ValueRange carried, Facts::Point point,
                     std::optional<LinearExpr> count) {
    Edge edge = induction.getEdge(carried, point);
    Shape &passed = *edge.passed.insert(edge.passed.begin(), Shape());
    if (counter && count)
      passed.push_back(Term::exact(encoder.getWidth(loop.counter.getType()),
                                   *count, counter->isSigned));
    return edge;
  };
  Edge entry = getEdge(op.getInits(), ahead, counter ? counter->start : 0);
  induction.guess(guessInvariants(loop, induction, theory, encoder, dominance),
                  entry);
  visitOps(body);
  induction.addBackEdge(getEdge(op.getYieldedValues(), facts.here(),
                                counter ? counter->value + counter->step : 0));
  facts.leaveScope(scope);

  for (auto [carried, result] : llvm::zip(loop.carried, op->getResults()))
    if (encoder.getLeader(carried.argument) != carried.argument)
      encoder.alias(result, carried.argument);
  // An affine loop may end at the least of several bounds.
  std::optional<LinearExpr> last;
  if (counter && op.getSingleUpperBound()) {
    LinearExpr span = counter->end - counter->start + counter->step - 1;
    LinearExpr trips = theory.max(0, theory.floorDiv(span, counter->step));
    last = counter->start + trips * counter->step;
  }
  induction.assumeAtExit(getEdge(op->getResults(), facts.here(), last));
}

void FactCollector::visitParallel(affine::AffineParallelOp op) {
  Facts::Scope scope = facts.enterScope();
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
