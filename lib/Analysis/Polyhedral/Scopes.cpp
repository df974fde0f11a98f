//===- Scopes.cpp - Iteration domains of the blocks of a nest -------------===//
//
// A counted loop has its bounds for a domain. Any other loop gets a counter
// from zero, which stops at the first iteration that cannot go on. An exit that
// is not affine is ignored, so that the domain can only be too large.
//
//===----------------------------------------------------------------------===//

#include "Analysis/Polyhedral/AffineNest.h"
#include "Analysis/Polyhedral/IntegerOps.h"

#include "pare/Support/Checks.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace mlir;
using namespace mlir::pare;
using namespace mlir::pare::poly;

isl::pw_aff Counter::getVariable(const IslContext &context) const {
  isl::pw_aff count = context.getParameter(id);
  return step == 1 ? count
                   : count.scale(context.getValue(step)).add(lowerBound);
}

SmallVector<isl::id> Scope::getCounterIds() const {
  return llvm::map_to_vector(counters, [](const Counter &c) { return c.id; });
}

AffineNest::AffineNest(IslContext &context, Loop root)
    : context(context), root(root) {
  outside.domain = context.getUniverse();
}

void AffineNest::narrow(Scope &scope, const Condition &condition) {
  Condition narrowed = andThen({scope.domain, scope.provisos}, condition);
  scope.domain = narrowed.holds;
  scope.provisos = narrowed.provisos;
}

CFGLoop *AffineNest::getNaturalLoop(Block *header) const {
  return header->isEntryBlock() ? nullptr : root.getGraph()->loops.getLoopFor(header);
}

void AffineNest::bindRecurrences(Block *header, const isl::pw_aff &iterations) {
  for (const Recurrence &recurrence : findRecurrences(header, getNaturalLoop(header))) {
    std::optional<Integer> value = getCongruent(recurrence.initial);
    if (!value)
      continue;
    value->function =
        value->function.add(iterations.scale(context.getValue(recurrence.step)));
    value->isSignedValue &= recurrence.step == 0;
    integers[recurrence.argument] = value;
  }
}

void AffineNest::enterCountedLoop(Operation *loop, Scope &scope) {
  std::optional<Integer> lower, upper;
  std::optional<int64_t> step;
  bool isSigned = true;
  if (auto forOp = dyn_cast<scf::ForOp>(loop)) {
    isSigned = !forOp.getUnsignedCmp();
    lower = getNumber(forOp.getLowerBound(), isSigned);
    upper = getNumber(forOp.getUpperBound(), isSigned);
    step = getFactor(forOp.getStep());
  } else {
    auto affineFor = cast<affine::AffineForOp>(loop);
    lower = getExtremum(affineFor.getLowerBoundMap(),
                        affineFor.getLowerBoundOperands(), /*isMax=*/true);
    upper = getExtremum(affineFor.getUpperBoundMap(),
                        affineFor.getUpperBoundOperands(), /*isMax=*/false);
    step = affineFor.getStepAsInt();
  }
  if (!lower || !upper) {
    scope.isExact = false;
    scope.isConditional = true;
    return;
  }
  // Any other step is positive, so it visits some of the range.
  bool hasStep = step > 0 && step <= kMaxFactor;
  scope.isExact &= hasStep;

  Block *body = &loop->getRegion(0).front();
  Counter counter{context.createId("i"),          body->getArgument(0),
                  lower->function,                upper->function,
                  hasStep ? step.value_or(1) : 1, isSigned};
  isl::pw_aff variable = counter.getVariable(context);
  // Coalescing makes the pieces of a minimum or maximum convex again.
  Condition range{variable.ge_set(lower->function)
                      .coalesce()
                      .intersect(variable.lt_set(upper->function).coalesce()),
                  lower->provisos};
  range.provisos.insert_range(upper->provisos);
  narrow(scope, range);
  scope.counters.push_back(counter);
  integers[counter.inductionVariable] = Integer{variable, {}, isSigned};
  if (hasStep)
    bindRecurrences(body, counter.step == 1 ? variable.sub(lower->function)
                                            : context.getParameter(counter.id));
}

template <typename Cache>
static void forgetFailures(Cache &cache) {
  for (auto entry = cache.begin(); entry != cache.end(); ++entry)
    if (!entry->second)
      cache.erase(entry);
}

void AffineNest::enterOpenLoop(Block *header, Scope &scope,
                               function_ref<Condition()> getGoesOn) {
  isl::id id = context.createId("k");
  isl::pw_aff iterations = context.getParameter(id);
  bindRecurrences(header, iterations);
  Condition goesOn = [&] {
    llvm::SaveAndRestore entering(isEnteringLoop, true);
    return getGoesOn();
  }();
  // What was unknown for want of an inner loop's scope need not stay so.
  forgetFailures(integers);
  forgetFailures(conditions);

  // If the provisos hold up to one iteration, so does the bound on the next.
  isl::set started = iterations.ge_set(context.getConstant(0));
  isl::multi_id tuple = makeTuple(context.createId("Iteration"), id);
  isl::set last = started.subtract(goesOn.holds).unbind_params(tuple);
  isl::set unreached = last.apply(isl::map::lex_lt(last.space())).bind(tuple);
  scope.domain = scope.domain.intersect(started.subtract(unreached)).coalesce();
  narrow(scope, {context.getUniverse(), goesOn.provisos});
  scope.counters.push_back({id});
  scope.isExact = false;
}

void AffineNest::enterRegion(Block *block, Scope &scope) {
  Operation *owner = block->getParentOp();
  bool isFirst = block->getParent()->getRegionNumber() == 0;
  if (isCountedLoop(owner))
    return enterCountedLoop(owner, scope);

  if (auto loop = dyn_cast<scf::WhileOp>(owner)) {
    Value goesOn = loop.getConditionOp().getCondition();
    BlockArgument flag = getCarriedFlag(loop.getBeforeBody());
    if (flag && isFirst) {
      // The domain is then that of the body, which is all that has ops.
      narrow(scope, getImplied(loop.getInits()[flag.getArgNumber()], true));
      goesOn = loop.getYieldOp().getOperand(flag.getArgNumber());
    }
    if (isFirst)
      enterOpenLoop(block, scope, [&] { return getImplied(goesOn, true); });
    else if (!flag)
      narrow(scope, getImplied(goesOn, true));
    return;
  }

  std::optional<Condition> taken;
  if (isa<affine::AffineIfOp>(owner))
    taken = translateAffineIf(owner);
  if (taken)
    return narrow(scope, {isFirst ? taken->holds : taken->holds.complement(),
                          taken->provisos});
  if (auto branch = dyn_cast<scf::IfOp>(owner)) {
    narrow(scope, getImplied(branch.getCondition(), isFirst));
    if (getCondition(branch.getCondition()))
      return;
  }
  scope.isExact = false;
  scope.isConditional = true;
}

Condition AffineNest::getEdgeCondition(BlockOperand &edge) {
  Operation *branch = edge.getOwner();
  // What checks would add to a domain only makes the guard longer.
  bool isBackEdge = root.getGraph()->dominance.dominates(edge.get(), branch->getBlock());
  if (!isa<cf::CondBranchOp, LLVM::CondBrOp>(branch) ||
      (Check::match(branch) && !isBackEdge))
    return {context.getUniverse(), {}};
  return getImplied(branch->getOperand(0), edge.getOperandNumber() == 0);
}

/// Holds in each iteration of `loop` that comes back to the header.
Condition AffineNest::getBackEdgeCondition(CFGLoop *loop) {
  Condition any{context.getEmptySet(), {}};
  for (BlockOperand &backEdge : loop->getHeader()->getUses()) {
    Block *latch = backEdge.getOwner()->getBlock();
    if (!loop->contains(latch))
      continue;
    SmallVector<BlockOperand *> edges = {&backEdge};
    for (Block *block = latch; block != loop->getHeader();
         block = getEnclosingBlock(block))
      if (block->hasOneUse())
        edges.push_back(&*block->use_begin());

    Condition all{context.getUniverse(), {}};
    for (BlockOperand *edge : llvm::reverse(edges))
      if (root.getGraph()->loops.getLoopFor(edge->getOwner()->getBlock()) == loop)
        all = andThen(all, getEdgeCondition(*edge));
    any.holds = any.holds.unite(all.holds);
    any.provisos.insert_range(all.provisos);
  }
  return any;
}

void AffineNest::enterBranchTarget(Block *block, Scope &scope) {
  scope.isExact = false;
  const FlowGraph *graph = root.getGraph();
  if (!graph || block->getParent() != root.getHeader()->getParent()) {
    scope.isConditional = true;
    return;
  }
  CFGLoop *loop = graph->loops.getLoopFor(block);
  if (loop->getHeader() == block) {
    // An inner loop is often entered only if it has an iteration to run.
    auto entries = llvm::make_filter_range(block->getUses(), [&](BlockOperand &edge) {
      return !loop->contains(edge.getOwner()->getBlock());
    });
    if (loop != root.getBlocks() && llvm::hasSingleElement(entries))
      narrow(scope, getEdgeCondition(*entries.begin()));
    return enterOpenLoop(block, scope, [&] { return getBackEdgeCondition(loop); });
  }
  if (!block->hasOneUse())
    return;
  narrow(scope, getEdgeCondition(*block->use_begin()));
  Operation *branch = block->use_begin()->getOwner();
  bool forks = branch->getNumSuccessors() > 1 && !isa<LLVM::InvokeOp>(branch) &&
               llvm::all_of(branch->getSuccessors(),
                            [&](Block *next) { return loop->contains(next); });
  scope.isConditional |= forks && !(isa<cf::CondBranchOp, LLVM::CondBrOp>(branch) && getCondition(branch->getOperand(0)));
}

/// The block whose scope that of `block` narrows.
Block *AffineNest::getEnclosingBlock(Block *block) const {
  const FlowGraph *graph = root.getGraph();
  if (graph && block->getParent() == root.getHeader()->getParent())
    return graph->getDominator(block);
  auto loop = dyn_cast<scf::WhileOp>(block->getParentOp());
  return loop && block == loop.getAfterBody() ? loop.getBeforeBody()
                                              : block->getParentOp()->getBlock();
}

const Scope &AffineNest::getScope(Block *block) {
  if (!root.contains(block))
    return outside;
  if (auto known = scopes.find(block); known != scopes.end())
    return *known->second;

  const Scope &parent = getScope(getEnclosingBlock(block));
  auto scope = std::make_unique<Scope>(parent);
  scope->parent = &parent;
  scope->provisos.clear();
  if (block->isEntryBlock())
    enterRegion(block, *scope);
  else
    enterBranchTarget(block, *scope);
  return *(scopes[block] = std::move(scope));
}
