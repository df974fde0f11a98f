//===- PlanEmitter.cpp - Generating the code of a plan --------------------===//

#include "PlanEmitter.h"

#include "Guard.h"
#include "LoopRewrites.h"
#include "Nests.h"

#include "pare/Support/Combiners.h"

#include "mlir/Conversion/AffineToStandard/AffineToStandard.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Transforms/WalkPatternRewriteDriver.h"

using namespace mlir;
using namespace mlir::pare;
using namespace mlir::pare::poly;

static constexpr int64_t kCacheLineBytes = 64;

isl::set Site::getValues(const Dimension &dimension) const {
  return poly::getValues(instances, dimension.index);
}

Site Site::enter(const Dimension &dimension, const isl::set &values) const {
  isl::multi_id tuple(values.space(), isl::id_list(dimension.id));
  return {instances.intersect(dimension.index.bind(dimension.id)),
          known.intersect(isl::set(values.simple_hull()).bind(tuple))};
}

/// The operands of copied `affine` ops are no longer dimensions and symbols.
static void lowerAffine(Operation *op) {
  RewritePatternSet patterns(op->getContext());
  populateAffineToStdConversionPatterns(patterns);
  walkAndApplyPatterns(op, std::move(patterns));
}

Site PlanEmitter::getRootSite() const {
  return {getInstances(getAllStatements(model)),
          model.getContext().getUniverse()};
}

void PlanEmitter::cleanUp(Operation *version) {
  lowerAffine(version);
  eraseDeadOps(version);
}

void PlanEmitter::emitNest(const Plans &plans, Operation *version) {
  emit(plans, getRootSite());
  cleanUp(version);
}

void PlanEmitter::emit(ArrayRef<Plan> plans, const Site &outer) {
  for (const Plan &plan : plans) {
    Site site{
        outer.instances.intersect(getInstances(plan.statements).universe()),
        outer.known};
    const Statement &statement = *plan.statements.front();
    if (!site.instances.intersect_params(site.known).is_empty().is_false())
      continue;
    if (std::holds_alternative<LoopStep>(plan.step))
      emitLoop(plan, site);
    else if (std::holds_alternative<AccumulateStep>(plan.step))
      emitAccumulate(plan, site);
    else if (std::holds_alternative<BranchStep>(plan.step))
      emitBranch(plan, site);
    else if (std::holds_alternative<PackStep>(plan.step))
      emitPack(plan, site);
    else if (std::holds_alternative<LaunchStep>(plan.step))
      emitLaunch(plan, site);
    else if (const auto *copy = std::get_if<CopyStep>(&plan.step))
      emitCopy(*copy, site);
    else
      emitter.scan(site.instances.as_set(), site.known,
                   [&](ArrayRef<Bounded> counters) {
                     emitInstance(statement, counters);
                   });
  }
}

void PlanEmitter::emitLaunch(const Plan &, const Site &) {
  llvm_unreachable("a plan for a CPU has no launches");
}

void PlanEmitter::emitLoop(const Plan &plan, const Site &site) {
  const auto &step = std::get<LoopStep>(plan.step);
  const Dimension &dimension = step.dimension;
  isl::set values = site.getValues(dimension);
  if (step.mayIdle)
    values = values.gist_params(getInstances(plan.statements).params());
  for (scf::ForOp loop :
       emitter.scan(values, site.known, [&](ArrayRef<Bounded> point) {
         emitter.bind(dimension.id, point.front());
         emit(plan.children, site.enter(dimension, values));
       }))
    if (!emitter.failed())
      finishLoop(loop, plan);
}

void PlanEmitter::finishLoop(scf::ForOp loop, const Plan &plan) {
  const auto &step = std::get<LoopStep>(plan.step);
  lowerAffine(loop);
  hoistInvariants(loop.getOperation());
  eraseDeadOps(loop);
  if (step.isThreaded)
    threadedLoops[loop] = &plan;
  else if (step.lanes > 1)
    isVectorized |= vectorize(loop, step.lanes, step.vectors);
  else if (step.jam > 1)
    isJammed |= unrollAndJam(loop, step.jam, step.jamsOnlySums);
}

/// Calls `emitElements` with the subscripts of `accesses`, for all the elements
/// that they touch at `site`. Those of the first are bound to any
/// `coordinates`.
void PlanEmitter::scanElements(ArrayRef<const Access *> accesses,
                               const Site &site, ElementsEmitter emitElements,
                               ArrayRef<isl::id> coordinates,
                               SmallVector<SmallVector<Value>> found) {
  if (accesses.empty())
    return emitElements(found);
  isl::set element = getElements(site.instances, *accesses.front());
  emitter.scan(element, site.known, [&](ArrayRef<Bounded> point) {
    for (auto [id, value] : llvm::zip(coordinates, point))
      emitter.bind(id, value);
    SmallVector<SmallVector<Value>> more = found;
    more.push_back(
        llvm::map_to_vector(point, [](Bounded it) { return it.value; }));
    scanElements(accesses.drop_front(), site, emitElements, {}, more);
  });
}

void PlanEmitter::emitAccumulate(const Plan &plan, const Site &site) {
  const auto &step = std::get<AccumulateStep>(plan.step);
  OpBuilder &builder = emitter.getBuilder();
  auto accesses = llvm::map_to_vector(
      step.accumulators, [](const Accumulator &it) { return it.store; });
  llvm::append_range(accesses, step.invariants);
  scanElements(accesses, site, [&](ArrayRef<SmallVector<Value>> elements) {
    SmallVector<Value> initials, invariants;
    for (auto [read, indices] : llvm::zip_equal(
             step.invariants, elements.take_back(step.invariants.size())))
      invariants.push_back(memref::LoadOp::create(
          builder, read->op->getLoc(), read->buffer->memref, indices));
    elements = elements.drop_back(step.invariants.size());
    for (auto [accumulator, indices] :
         llvm::zip_equal(step.accumulators, elements)) {
      Location loc = accumulator.store->op->getLoc();
      TypedValue<MemRefType> buffer = accumulator.store->buffer->memref;
      Type type = buffer.getType().getElementType();
      if (step.isShared)
        initials.push_back(
            createIdentity(builder, loc, *accumulator.combiner, type));
      else if (accumulator.isOverwritten)
        initials.push_back(
            arith::ConstantOp::create(builder, loc, builder.getZeroAttr(type)));
      else
        initials.push_back(
            memref::LoadOp::create(builder, loc, buffer, indices));
      for (const Access *access : accumulator.accesses)
        emittedAccesses.erase(access);
    }
    for (auto [read, value] : llvm::zip_equal(step.invariants, invariants))
      preloaded[read] = value;
    emit(plan.children, site);
    for (const Access *read : step.invariants)
      preloaded.erase(read);
    if (emitter.failed())
      return;
    // A single iteration has no loop whose completion would have done this.
    if (!step.accumulators.empty())
      lowerAffine(builder.getBlock()->getParentOp());

    for (auto [accumulator, indices, initial] :
         llvm::zip_equal(step.accumulators, elements, initials)) {
      SmallVector<Operation *> ops;
      for (const Access *access : accumulator.accesses)
        llvm::append_range(ops, emittedAccesses.lookup(access));
      if (accumulator.combiner)
        for (Operation *access : ops)
          llvm::for_each(access->getUsers(), dropPromises);
      Value last = keepInRegister(
          {initial.getDefiningOp()->getIterator(), builder.getInsertionPoint()},
          ops, initial);
      for (Operation *op : ops)
        op->erase();
      Location loc = accumulator.store->op->getLoc();
      Value buffer = accumulator.store->buffer->memref;
      if (step.isShared)
        memref::AtomicRMWOp::create(builder, loc, *accumulator.combiner, last,
                                    buffer, indices);
      else
        memref::StoreOp::create(builder, loc, last, buffer, indices);
    }
  });
}

void PlanEmitter::emitBranch(const Plan &plan, const Site &site) {
  const isl::set &condition = std::get<BranchStep>(plan.step).condition;
  if (site.known.is_subset(condition).is_true())
    return emit(plan.children, site);
  OpBuilder &builder = emitter.getBuilder();
  OpBuilder::InsertionGuard guard(builder);
  Value holds = emitter.emitCondition(condition, site.known);
  builder.setInsertionPointToStart(
      scf::IfOp::create(builder, emitter.getLoc(), holds).thenBlock());
  emit(plan.children,
       {site.instances, site.known.intersect(condition.simple_hull())});
}

void PlanEmitter::emitPack(const Plan &plan, const Site &site) {
  const auto &step = std::get<PackStep>(plan.step);
  OpBuilder &builder = emitter.getBuilder();
  Location loc = step.operand.getLoc();
  auto buffer = memref::AllocOp::create(
      builder, loc, MemRefType::get(step.shape, step.operand.getType()),
      builder.getI64IntegerAttr(kCacheLineBytes));
  packs[step.operand] = {buffer, step.subscripts};
  emit(plan.children, site);
  packs.erase(step.operand);
  packLifetimes.emplace_back(buffer,
                             memref::DeallocOp::create(builder, loc, buffer));
}

void PlanEmitter::hoistPacks(Operation *version) {
  for (auto [allocation, release] : packLifetimes) {
    Operation *outermost = nullptr;
    for (Operation *op = allocation->getParentOp();
         op != version && !isa<scf::ParallelOp>(op); op = op->getParentOp())
      outermost = op;
    if (outermost) {
      allocation->moveBefore(outermost);
      release->moveAfter(outermost);
    }
  }
}

void PlanEmitter::emitCopy(const CopyStep &step, const Site &site) {
  const Operand &operand = step.operand;
  OpBuilder &builder = emitter.getBuilder();
  scanElements(
      operand.reads.getArrayRef(), site,
      [&](ArrayRef<SmallVector<Value>> elements) {
        IRMapping copies;
        for (auto [read, indices] : llvm::zip_equal(operand.reads, elements))
          copies.map(
              read->op->getResult(0),
              Value(memref::LoadOp::create(builder, read->op->getLoc(),
                                           read->buffer->memref, indices)));
        for (Operation *op : operand.ops)
          builder.clone(*op, copies);
        memref::StoreOp::create(
            builder, operand.value.getLoc(), copies.lookup(operand.value),
            packs.at(operand.value).buffer,
            emitSubscripts(step.subscripts, model.getContext().getUniverse()));
      },
      step.coordinates);
}

SmallVector<Value> PlanEmitter::emitSubscripts(ArrayRef<isl::pw_aff> subscripts,
                                               const isl::set &known) {
  return llvm::map_to_vector(subscripts, [&](const isl::pw_aff &subscript) {
    return emitter.emitIndex(subscript, known).value;
  });
}

/// Binds the counters of the loops between `statement` and `access`.
void PlanEmitter::bindInnerCounters(const Statement &statement,
                                    const Access &access,
                                    const IRMapping &copies) {
  OpBuilder &builder = emitter.getBuilder();
  Location loc = access.op->getLoc();
  isl::set universe = model.getContext().getUniverse();
  for (const Counter &counter : llvm::drop_begin(
           access.scope->counters, statement.scope->counters.size())) {
    Value count = copies.lookup(counter.inductionVariable);
    if (!counter.isSigned && !count.getType().isIndex())
      count = arith::IndexCastUIOp::create(builder, loc, builder.getIndexType(),
                                           count);
    count = emitter.convert(count, builder.getIndexType());
    Bounded lower = emitter.emitIndex(counter.lowerBound, universe);
    Bounded upper = emitter.emitIndex(counter.upperBound, universe);
    if (counter.step != 1)
      count = arith::DivUIOp::create(
          builder, loc, arith::SubIOp::create(builder, loc, count, lower.value),
          emitter.createIndex(counter.step));
    emitter.bind(counter.id, {count, lower.magnitude + upper.magnitude});
  }
}

void PlanEmitter::emitInstance(const Statement &statement,
                               ArrayRef<Bounded> counters) {
  OpBuilder &builder = emitter.getBuilder();
  IslContext &context = model.getContext();
  IRMapping copies;
  for (auto [counter, value] :
       llvm::zip_equal(statement.scope->counters, counters)) {
    emitter.bind(counter.id, value);
    Value variable =
        emitter.emitIndex(counter.getVariable(context), context.getUniverse())
            .value;
    copies.map(counter.inductionVariable,
               emitter.convert(variable, counter.inductionVariable.getType()));
  }
  for (Operation *op : statement.ops) {
    builder.clone(*op, copies);
    for (Value result : op->getResults())
      if (auto pack = packs.find(result); pack != packs.end())
        copies.map(result, Value(memref::LoadOp::create(
                               builder, op->getLoc(), pack->second.buffer,
                               emitSubscripts(pack->second.subscripts,
                                              context.getUniverse()))));
  }

  // Subscripts from the model are plain sums, however the input spelled them.
  OpBuilder::InsertionGuard guard(builder);
  for (const Access &access : statement.accesses) {
    if (!access.isAffine())
      continue;
    Operation *copy = copies.lookup(access.op);
    if (Value value = preloaded.lookup(&access)) {
      copy->getResult(0).replaceAllUsesWith(value);
      continue;
    }
    builder.setInsertionPoint(copy);
    bindInnerCounters(statement, access, copies);
    Pack place{access.buffer->memref, access.subscripts};
    if (!access.isWrite && access.scope != statement.scope)
      place = packs.lookup_or(access.op->getResult(0), place);
    Value buffer = place.buffer;
    SmallVector<Value> indices =
        emitSubscripts(place.subscripts, access.scope->domain);
    Operation *plain =
        access.isWrite
            ? memref::StoreOp::create(builder, copy->getLoc(),
                                      copy->getOperand(0), buffer, indices)
            : memref::LoadOp::create(builder, copy->getLoc(), buffer, indices)
                  .getOperation();
    copy->replaceAllUsesWith(plain);
    copy->erase();
    emittedAccesses[&access].push_back(plain);
  }
}

bool PlanEmitter::emitThreads(uint64_t minThreadWork) {
  OpBuilder &builder = emitter.getBuilder();
  OpBuilder::InsertionGuard guard(builder);
  Location loc = emitter.getLoc();
  for (auto [loop, plan] : threadedLoops) {
    SmallVector<scf::ForOp> enclosing;
    for (Operation *op = loop; (op = op->getParentOfType<scf::ForOp>());)
      enclosing.push_back(cast<scf::ForOp>(op));
    auto isThreaded = [&](scf::ForOp op) { return threadedLoops.contains(op); };
    if (llvm::any_of(enclosing, isThreaded))
      continue;

    builder.setInsertionPoint(loop);
    Value numChunks = arith::DivFOp::create(
        builder, loc, emitWorkEstimate(emitter, model, plan->statements),
        arith::ConstantOp::create(builder, loc,
                                  builder.getF64FloatAttr(static_cast<double>(
                                      std::max<uint64_t>(minThreadWork, 1)))));
    for (scf::ForOp outer : enclosing)
      numChunks = arith::DivFOp::create(builder, loc, numChunks,
                                        estimateTripCount(builder, outer));
    auto inner = cast<scf::ForOp>(loop).getOps<scf::ForOp>();
    auto second = llvm::find_if(inner, isThreaded);
    splitAmongThreads(cast<scf::ForOp>(loop),
                      second == inner.end() ? nullptr : *second, numChunks);
  }
  return !threadedLoops.empty();
}
