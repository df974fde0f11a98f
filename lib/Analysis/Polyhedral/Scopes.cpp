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

AffineNest::AffineNest(IslContext &context, Loop root, bool mayGuess)
    : context(context), root(root), mayGuess(mayGuess) {
  outside.domain = context.getUniverse();
}

void AffineNest::narrow(Scope &scope, const Condition &condition) {
  Condition narrowed = andThen({scope.domain, scope.provisos}, condition);
  scope.domain = narrowed.holds;
  scope.provisos = narrowed.provisos;
}

/// The graph of the region of `block`, if its branches are followed: those of a
/// natural root, and those of an inlined function.
const FlowGraph *AffineNest::getGraph(Block *block) const {
  Region *region = block->getParent();
  const FlowGraph *graph = root.getGraph();
  if (!graph || region != root.getHeader()->getParent()) {
    if (region->hasOneBlock() ||
        !isa<scf::ExecuteRegionOp>(region->getParentOp()))
      return nullptr;
    std::unique_ptr<FlowGraph> &known = graphs[region];
    if (!known)
      known = std::make_unique<FlowGraph>(*region);
    graph = known.get();
  }
  return graph->dominance.isReachableFromEntry(block) ? graph : nullptr;
}

Block *AffineNest::getInnermostHeader(Operation *op) const {
  for (;; op = op->getParentOp()) {
    const FlowGraph *graph = getGraph(op->getBlock());
    if (CFGLoop *loop =
            graph ? graph->loops.getLoopFor(op->getBlock()) : nullptr)
      return loop->getHeader();
    if (isLoop(op->getParentOp()))
      return Loop(op->getParentOp()).getHeader();
  }
}

std::optional<Loop> AffineNest::getLoopHeadedBy(Block *block) const {
  Operation *owner = block->getParentOp();
  if (isLoop(owner) && Loop(owner).getHeader() == block)
    return Loop(owner);
  const FlowGraph *graph = getGraph(block);
  if (graph && graph->loops.isLoopHeader(block))
    return Loop(graph->loops.getLoopFor(block), *graph);
  return std::nullopt;
}

void AffineNest::bindRecurrences(const Loop &loop,
                                 const isl::pw_aff &iterations) {
  for (const Carried &carried : findCarried(loop)) {
    std::optional<Integer> value =
        carried.step ? getCongruent(carried.initial) : std::nullopt;
    if (!value)
      continue;
    int64_t step = carried.step.value_or(0);
    value->function =
        value->function.add(iterations.scale(context.getValue(step)));
    value->isSignedValue &= step == 0;
    integers[carried.argument] = value;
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
  Counter counter{
      context.createId("i"), body->getArgument(0),           lower->function,
      upper->function,       hasStep ? step.value_or(1) : 1, isSigned};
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
  if (!hasStep)
    return;
  isl::pw_aff iterations = counter.step == 1 ? variable.sub(lower->function)
                                             : context.getParameter(counter.id);
  bindRecurrences(loop, iterations);
  if (mayGuess) {
    bindStrides(loop, iterations);
    findInvariants(loop, iterations, scope);
  }
}

/// What was unknown for want of a loop's scope need not stay so.
void AffineNest::forgetFailures() {
  auto forget = [](auto &cache) {
    for (auto entry = cache.begin(); entry != cache.end(); ++entry)
      if (!entry->second)
        cache.erase(entry);
  };
  forget(integers);
  forget(conditions);
}

void AffineNest::enterOpenLoop(const Loop &loop, Scope &scope) {
  isl::id id = context.createId("k");
  isl::pw_aff iterations = context.getParameter(id);
  bindRecurrences(loop, iterations);
  Condition goesOn{context.getEmptySet(), {}};
  for (const Condition &each : getBackEdgeConditions(loop)) {
    goesOn.holds = goesOn.holds.unite(projectUnknowns(each.holds, loop));
    goesOn.provisos.insert_range(each.provisos);
  }
  forgetFailures();

  // If the provisos hold up to one iteration, so does the bound on the next.
  isl::set started = iterations.ge_set(context.getConstant(0));
  isl::multi_id tuple = makeTuple(context.createId("Iteration"), id);
  isl::set last = started.subtract(goesOn.holds).unbind_params(tuple);
  isl::set unreached = last.apply(isl::map::lex_lt(last.space())).bind(tuple);
  scope.domain = scope.domain.intersect(started.subtract(unreached)).coalesce();
  narrow(scope, {context.getUniverse(), goesOn.provisos});
  scope.counters.push_back({id});
  scope.isExact = false;
  if (mayGuess) {
    bindStrides(loop, iterations);
    findInvariants(loop, iterations, scope);
  }
}

void AffineNest::enterRegion(Block *block, Scope &scope) {
  Operation *owner = block->getParentOp();
  bool isFirst = block->getParent()->getRegionNumber() == 0;
  if (isCountedLoop(owner))
    return enterCountedLoop(owner, scope);
  if (isa<scf::ExecuteRegionOp>(owner))
    return;

  if (auto loop = dyn_cast<scf::WhileOp>(owner)) {
    BlockArgument flag = getCarriedFlag(loop.getBeforeBody());
    // With a flag, the domain is that of the body, which is all that has ops.
    if (flag && isFirst)
      narrow(scope, getImplied(loop.getInits()[flag.getArgNumber()], true));
    if (isFirst)
      enterOpenLoop(owner, scope);
    else if (!flag)
      narrow(scope, getImplied(loop.getConditionOp().getCondition(), true));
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
  bool isBackEdge =
      getGraph(edge.get())->dominance.dominates(edge.get(), branch->getBlock());
  if (!isa<cf::CondBranchOp, LLVM::CondBrOp>(branch) ||
      (Check::match(branch) && !isBackEdge))
    return {context.getUniverse(), {}};
  return getImplied(branch->getOperand(0), edge.getOperandNumber() == 0);
}

/// For each back edge of `loop`, what holds in an iteration that takes it.
SmallVector<Condition, 1> AffineNest::getBackEdgeConditions(const Loop &loop) {
  llvm::SaveAndRestore entering(isEnteringLoop, true);
  Block *header = loop.getHeader();
  if (auto op = dyn_cast_if_present<scf::WhileOp>(loop.getOp())) {
    BlockArgument flag = getCarriedFlag(header);
    return {getImplied(flag ? op.getYieldOp().getOperand(flag.getArgNumber())
                            : op.getConditionOp().getCondition(),
                       true)};
  }
  if (loop.getOp())
    return {{context.getUniverse(), {}}};

  SmallVector<Condition, 1> taken;
  for (BlockOperand &backEdge : header->getUses()) {
    Block *latch = backEdge.getOwner()->getBlock();
    if (!loop.contains(latch))
      continue;
    SmallVector<BlockOperand *> edges = {&backEdge};
    for (Block *block = latch; block != header;
         block = getEnclosingBlock(block))
      if (block->hasOneUse())
        edges.push_back(&*block->use_begin());

    Condition &all = taken.emplace_back(Condition{context.getUniverse(), {}});
    for (BlockOperand *edge : llvm::reverse(edges))
      if (loop.getGraph()->loops.getLoopFor(edge->getOwner()->getBlock()) ==
          loop.getBlocks())
        all = andThen(all, getEdgeCondition(*edge));
  }
  return taken;
}

void AffineNest::enterBranchTarget(Block *block, Scope &scope) {
  scope.isExact = false;
  const FlowGraph *graph = getGraph(block);
  if (!graph) {
    scope.isConditional = true;
    return;
  }
  CFGLoop *loop = graph->loops.getLoopFor(block);
  if (loop && loop->getHeader() == block) {
    // An inner loop is often entered only if it has an iteration to run.
    auto entries =
        llvm::make_filter_range(block->getUses(), [&](BlockOperand &edge) {
          return !loop->contains(edge.getOwner()->getBlock());
        });
    if (loop != root.getBlocks() && llvm::hasSingleElement(entries))
      narrow(scope, getEdgeCondition(*entries.begin()));
    return enterOpenLoop(Loop(loop, *graph), scope);
  }
  if (!block->hasOneUse())
    return;
  narrow(scope, getEdgeCondition(*block->use_begin()));
  Operation *branch = block->use_begin()->getOwner();
  bool forks = branch->getNumSuccessors() > 1 && !isa<LLVM::InvokeOp>(branch) &&
               llvm::all_of(branch->getSuccessors(), [&](Block *next) {
                 return loop ? loop->contains(next) : !Check::match(branch);
               });
  scope.isConditional |=
      forks && !(isa<cf::CondBranchOp, LLVM::CondBrOp>(branch) &&
                 getCondition(branch->getOperand(0)));
}

/// The block whose scope that of `block` narrows.
Block *AffineNest::getEnclosingBlock(Block *block) const {
  if (const FlowGraph *graph = getGraph(block); graph && !block->isEntryBlock())
    return graph->getDominator(block);
  auto loop = dyn_cast<scf::WhileOp>(block->getParentOp());
  return loop && block == loop.getAfterBody()
             ? loop.getBeforeBody()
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
