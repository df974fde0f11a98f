//===- Execution.cpp - The paths through one function ---------------------===//

#include "Execution.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/IR/IntegerSet.h"
#include "mlir/IR/RegionGraphTraits.h"
#include "pare/Support/Forks.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace mlir::pare;
using namespace mlir::pare::proofs;

Execution::Execution(Operation *root, unsigned narrowing)
    : semantics(terms, root, narrowing),
      start{nullptr, terms.boolean(true), 0} {
  for (Region &region : root->getRegions()) {
    if (region.empty())
      continue;
    Path path = openHeader(region.front(), &start, {}, nullptr);
    for (BlockArgument argument : region.getArguments())
      path = extend(path, semantics.receive(argument));
    run(region, path);
  }
}

Execution::Header *Execution::getHeader(Block *block) {
  auto found = headers.find(block);
  return found == headers.end() ? nullptr : &found->second;
}

Path Execution::extend(Path path, Term condition) {
  if (condition == terms.boolean(true))
    return path;
  return &steps.emplace_back(Step{path, condition, path->depth + 1});
}

Execution::Edge Execution::makeEdge(Path path, ValueRange arguments) {
  Edge edge{path, {}};
  for (Value value : arguments)
    edge.arguments.push_back(semantics.get(value));
  return edge;
}

/// What the edges share is said once, so that a chain of diamonds stays linear.
Path Execution::join(ArrayRef<Edge> edges, ValueRange targets) {
  if (edges.empty())
    return extend(&start, terms.boolean(false));
  Path common = edges.front().path;
  for (const Edge &edge : edges)
    for (Path other = edge.path; other != common;) {
      Path &deeper = other->depth > common->depth ? other : common;
      deeper = deeper->previous;
    }

  SmallVector<SmallVector<Term>> ways(edges.size());
  for (auto [edge, way] : llvm::zip(edges, ways))
    for (Path step = edge.path; step != common; step = step->previous)
      way.push_back(step->condition);
  for (auto [position, target] : llvm::enumerate(targets)) {
    Symbolic joined = edges.front().arguments[position];
    for (auto [index, part] : llvm::enumerate(joined)) {
      auto passedBy = [&](const Edge &edge) {
        return edge.arguments[position][index];
      };
      if (llvm::all_equal(llvm::map_range(edges, passedBy)))
        continue;
      part = {terms.variable("joined", part.bits->width),
              terms.variable("spoilt", 0)};
      for (auto [edge, way] : llvm::zip(edges, ways))
        way.append({terms.equal(part.bits, passedBy(edge).bits),
                    terms.equal(part.isPoison, passedBy(edge).isPoison)});
    }
    semantics.bind(target, joined);
  }
  return extend(common,
                terms.any(llvm::map_to_vector(
                    ways, [&](ArrayRef<Term> way) { return terms.all(way); })));
}

/// Forgets the arguments of `block`, but for those that the loop leaves alone.
Path Execution::openHeader(Block &block, Path path, ArrayRef<Edge> entries,
                           function_ref<bool(BlockArgument)> isUnchanged) {
  Header &header = headers[&block];
  header = {terms.openConjunction(), terms.now(), llvm::to_vector(entries), {}};
  for (BlockArgument argument : block.getArguments())
    semantics.bind(argument,
                   entries.size() == 1 && isUnchanged(argument)
                       ? entries.front().arguments[argument.getArgNumber()]
                       : semantics.makeUnknown(argument.getType()));
  return extend(path, header.invariants);
}

Path Execution::run(Block &block, Path path) {
  // What is still unknown has to take its value now, ahead of any later loop.
  for (Value argument : block.getArguments())
    semantics.get(argument);
  for (Operation &op : block) {
    paths[&op] = path;
    path = run(&op, path);
    for (Value result : op.getResults())
      semantics.get(result);
  }
  return path;
}

Path Execution::run(Operation *op, Path path) {
  if (op->getNumRegions() == 0)
    return extend(path, semantics.execute(op));
  auto getAffineBounds = [&](AffineMap lower, ValueRange lowerOperands,
                             AffineMap upper, ValueRange upperOperands,
                             int64_t step) {
    return Bounds{semantics.evaluateExtreme(lower, lowerOperands, false),
                  semantics.evaluateExtreme(upper, upperOperands, true),
                  semantics.getIndex(step)};
  };
  if (Value tested = getIfCondition(op)) {
    Scalar condition = semantics.getScalar(tested);
    return runBranch(
        op, path,
        {semantics.is(condition, true), semantics.is(condition, false)});
  }
  return TypeSwitch<Operation *, Path>(op)
      .Case([&](affine::AffineIfOp branch) {
        IntegerSet set = branch.getIntegerSet();
        SmallVector<Term> tests, faults;
        for (auto [expr, isEquality] :
             llvm::zip(set.getConstraints(), set.getEqFlags())) {
          auto [bits, isPoison] =
              semantics.evaluate(expr, set.getNumDims(), op->getOperands());
          tests.push_back(semantics.compare(isEquality ? "eq" : "sge", bits,
                                            terms.constant(bits, 0)));
          faults.push_back(isPoison);
        }
        return runBranch(op, extend(path, terms.negate(terms.any(faults))),
                         {terms.all(tests), terms.negate(terms.all(tests))});
      })
      .Case([&](scf::IndexSwitchOp branch) {
        auto cases = llvm::map_to_vector(branch.getCases(), [](int64_t value) {
          return APInt(kIndexWidth, value, /*isSigned=*/true);
        });
        return runBranch(op, path, getCaseConditions(branch.getArg(), cases));
      })
      .Case<scf::ExecuteRegionOp, memref::AllocaScopeOp>(
          [&](Operation *) { return runBranch(op, path, terms.boolean(true)); })
      .Case([&](scf::WhileOp loop) { return runWhile(loop, path); })
      .Case([&](scf::ForOp loop) {
        return runCounted(loop, path,
                          {semantics.getScalar(loop.getLowerBound()),
                           semantics.getScalar(loop.getUpperBound()),
                           semantics.getScalar(loop.getStep()),
                           !loop.getUnsignedCmp()});
      })
      .Case([&](affine::AffineForOp loop) {
        return runCounted(loop, path,
                          getAffineBounds(loop.getLowerBoundMap(),
                                          loop.getLowerBoundOperands(),
                                          loop.getUpperBoundMap(),
                                          loop.getUpperBoundOperands(),
                                          loop.getStepAsInt()));
      })
      .Case<scf::ParallelOp, scf::ForallOp>([&](LoopLikeOpInterface loop) {
        SmallVector<Bounds> bounds;
        auto none = SmallVector<OpFoldResult>();
        for (auto [lower, upper, step] :
             llvm::zip(loop.getLoopLowerBounds().value_or(none),
                       loop.getLoopUpperBounds().value_or(none),
                       loop.getLoopSteps().value_or(none)))
          bounds.push_back({semantics.getScalar(lower),
                            semantics.getScalar(upper),
                            semantics.getScalar(step)});
        runParallel(op, path, bounds);
        return path;
      })
      .Case([&](affine::AffineParallelOp loop) {
        SmallVector<Bounds> bounds;
        for (auto [position, step] : llvm::enumerate(loop.getSteps()))
          bounds.push_back(getAffineBounds(
              loop.getLowerBoundMap(position), loop.getLowerBoundsOperands(),
              loop.getUpperBoundMap(position), loop.getUpperBoundsOperands(),
              step));
        runParallel(op, path, bounds);
        return path;
      })
      .Default([&](Operation *) {
        if (!op->hasTrait<OpTrait::IsIsolatedFromAbove>())
          for (Region &region : op->getRegions())
            run(region, path);
        return path;
      });
}

//===----------------------------------------------------------------------===//
// Unstructured control flow
//===----------------------------------------------------------------------===//

/// The default comes first.
SmallVector<Term> Execution::getCaseConditions(Value flag,
                                               ArrayRef<APInt> cases) {
  auto [bits, isPoison] = semantics.getScalar(flag);
  SmallVector<Term> conditions = {nullptr}, exclusions = {isPoison};
  for (const APInt &value : cases) {
    exclusions.push_back(terms.equal(bits, semantics.getConstant(value).bits));
    conditions.push_back(
        terms.all({terms.negate(isPoison), exclusions.back()}));
  }
  conditions.front() = terms.negate(terms.any(exclusions));
  return conditions;
}

Term Execution::isTaken(BlockOperand &successor) {
  Operation *branch = successor.getOwner();
  unsigned position = successor.getOperandNumber();
  if (isa<cf::CondBranchOp, LLVM::CondBrOp>(branch))
    return semantics.is(semantics.getScalar(branch->getOperand(0)),
                        position == 0);
  auto cases = branch->getAttrOfType<DenseIntElementsAttr>("case_values");
  if (!isa<cf::SwitchOp, LLVM::SwitchOp>(branch) || !cases)
    return terms.boolean(true);
  SmallVector<APInt> values(cases.getValues<APInt>());
  if (position > 0)
    values = {APInt(values[position - 1])};
  return getCaseConditions(branch->getOperand(0), values)[position > 0];
}

/// Null if the branch makes the value itself.
static Value getPassedValue(BlockOperand &successor, BlockArgument argument) {
  auto branch = dyn_cast<BranchOpInterface>(successor.getOwner());
  Value value = branch
                    ? branch.getSuccessorOperands(
                          successor.getOperandNumber())[argument.getArgNumber()]
                    : Value();
  return value && value.getType() == argument.getType() ? value : Value();
}

Execution::Edge Execution::makeEdge(Path path, BlockOperand &successor) {
  Edge edge{extend(path, isTaken(successor)), {}};
  for (BlockArgument argument : successor.get()->getArguments()) {
    Value value = getPassedValue(successor, argument);
    edge.arguments.push_back(value ? semantics.get(value)
                                   : semantics.makeUnknown(argument.getType()));
  }
  return edge;
}

/// `entries` are the edges from the blocks that have been run, and `dominator`
/// is the path through the block's immediate dominator.
Path Execution::enter(Block &block, ArrayRef<Edge> entries, Path dominator) {
  SmallVector<BlockOperand *> backEdges;
  bool isNatural = true;
  for (BlockOperand &edge : block.getUses()) {
    Block *source = edge.getOwner()->getBlock();
    if (paths.contains(edge.getOwner()) ||
        !dominance.isReachableFromEntry(source))
      continue;
    backEdges.push_back(&edge);
    isNatural &= dominance.dominates(&block, source);
  }
  if (backEdges.empty())
    return join(entries, block.getArguments());
  // A cycle with several entries may be entered by an edge that is yet to come.
  return openHeader(
      block, isNatural ? join(entries, {}) : dominator, entries,
      [&](BlockArgument argument) {
        return isNatural && llvm::all_of(backEdges, [&](BlockOperand *edge) {
                 return getPassedValue(*edge, argument) == argument;
               });
      });
}

SmallVector<Execution::Edge> Execution::run(Region &region, Path path) {
  if (region.empty())
    return {{path, {}}};
  if (region.hasOneBlock() && mayBeGraphRegion(region))
    return {};
  SmallVector<Edge> exits;
  DenseMap<Block *, SmallVector<Edge>> entries;
  DenseMap<Block *, Path> ends;
  for (Block *block :
       llvm::ReversePostOrderTraversal<Block *>(&region.front())) {
    if (!block->isEntryBlock())
      path = enter(*block, entries[block],
                   ends.at(dominance.getNode(block)->getIDom()->getBlock()));
    path = run(*block, path);
    ends[block] = path;
    if (!block->mightHaveTerminator())
      continue;
    Operation *terminator = block->getTerminator();
    if (terminator->hasTrait<OpTrait::ReturnLike>())
      exits.push_back(makeEdge(path, terminator->getOperands()));
    for (BlockOperand &successor : terminator->getBlockOperands()) {
      Edge edge = makeEdge(path, successor);
      if (ends.contains(successor.get()))
        headers[successor.get()].backEdges.push_back(edge);
      else
        entries[successor.get()].push_back(edge);
    }
  }
  return exits;
}

//===----------------------------------------------------------------------===//
// Structured control flow
//===----------------------------------------------------------------------===//

Path Execution::runBranch(Operation *op, Path path, ArrayRef<Term> conditions) {
  SmallVector<Edge> exits;
  for (auto [region, condition] : llvm::zip(op->getRegions(), conditions))
    exits.append(run(region, extend(path, condition)));
  return join(exits, op->getResults());
}

Path Execution::runWhile(scf::WhileOp loop, Path path) {
  scf::ConditionOp test = loop.getConditionOp();
  ValueRange yielded = loop.getYieldOp().getOperands();
  auto isUnchanged = [&](BlockArgument argument) {
    auto next = dyn_cast<BlockArgument>(yielded[argument.getArgNumber()]);
    return next && next.getOwner() == loop.getAfterBody() &&
           test.getArgs()[next.getArgNumber()] == argument;
  };
  Block &before = *loop.getBeforeBody();
  path = run(before, openHeader(before, path, makeEdge(path, loop.getInits()),
                                isUnchanged));
  Scalar continues = semantics.getScalar(Value(test.getCondition()));
  auto leave = [&](bool outcome, ValueRange targets) {
    return join(makeEdge(extend(path, semantics.is(continues, outcome)),
                         test.getArgs()),
                targets);
  };
  Path end = run(*loop.getAfterBody(), leave(true, loop.getAfterArguments()));
  headers[&before].backEdges.push_back(makeEdge(end, yielded));
  return leave(false, loop.getResults());
}

/// Whether a counter can come to be `variable` without overflow.
Term Execution::isOnGrid(Scalar variable, const Bounds &bounds) {
  Term lower = bounds.lower.bits, step = bounds.step.bits;
  SmallVector<Term> conditions = {
      terms.negate(terms.any({variable.isPoison, bounds.lower.isPoison,
                              bounds.upper.isPoison, bounds.step.isPoison})),
      terms.negate(terms.less(variable.bits, lower, bounds.isSigned))};
  if (step->constant && !step->constant->isOne())
    conditions.push_back(terms.equal(
        terms.apply("bvurem", terms.apply("bvsub", variable.bits, lower), step),
        terms.constant(step, 0)));
  if (!step->constant)
    conditions.push_back(
        terms.less(terms.constant(step, 0), step, bounds.isSigned));
  return terms.all(conditions);
}

/// The header is the test of the counter, from which the loop also exits.
Path Execution::runCounted(LoopLikeOpInterface loop, Path path,
                           const Bounds &bounds) {
  Block &body = loop->getRegion(0).front();
  ValueRange yielded = body.getTerminator()->getOperands();
  auto withCounter = [](Edge edge, Scalar value) {
    edge.arguments.insert(edge.arguments.begin(), Symbolic{value});
    return edge;
  };
  path = extend(path, terms.negate(bounds.lower.isPoison));
  path = openHeader(body, path,
                    withCounter(makeEdge(path, loop.getInits()), bounds.lower),
                    [&](BlockArgument argument) {
                      unsigned position = argument.getArgNumber();
                      return position > 0 && yielded[position - 1] == argument;
                    });
  Scalar counter = semantics.getScalar(Value(body.getArgument(0)));
  Term step = bounds.step.bits;
  auto isInside = [&](Term value) {
    return terms.less(value, bounds.upper.bits, bounds.isSigned);
  };
  path = extend(path, isOnGrid(counter, bounds));

  Path end = run(body, extend(path, isInside(counter.bits)));
  end = extend(end, terms.negate(semantics.wraps("bvadd", counter.bits, step,
                                                 bounds.isSigned)));
  headers[&body].backEdges.push_back(withCounter(
      makeEdge(end, yielded),
      {terms.apply("bvadd", counter.bits, step), terms.boolean(false)}));

  Term isFirstOutside = terms.all(
      {terms.negate(isInside(counter.bits)),
       terms.any({terms.equal(counter.bits, bounds.lower.bits),
                  isInside(terms.apply("bvsub", counter.bits, step))})});
  return join(
      makeEdge(extend(path, isFirstOutside), body.getArguments().drop_front()),
      loop->getResults());
}

void Execution::runParallel(Operation *loop, Path path,
                            ArrayRef<Bounds> bounds) {
  Block &body = loop->getRegion(0).front();
  for (auto [variable, range] : llvm::zip(body.getArguments(), bounds)) {
    Scalar counter = semantics.getScalar(Value(variable));
    path = extend(path, terms.all({isOnGrid(counter, range),
                                   terms.less(counter.bits, range.upper.bits,
                                              range.isSigned)}));
  }
  run(body, path);
}
