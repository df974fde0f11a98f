//===- PlanEmitter.cpp - Generating the code of a plan --------------------===//

#include "PlanEmitter.h"

#include "Guard.h"
#include "LoopRewrites.h"
#include "Nests.h"

#include "mlir/Conversion/AffineToStandard/AffineToStandard.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Transforms/WalkPatternRewriteDriver.h"

using namespace mlir;
using namespace mlir::pare;
using namespace mlir::pare::poly;

static constexpr int64_t kCacheLineBytes = 64;

isl::set Site::getValues(const Dimension &dimension) const {
  isl::union_set image = instances.apply(
      isl::manage(isl_union_map_from_union_pw_aff(dimension.index.copy())));
  return image.extract_set(image.space().add_unnamed_tuple(1))
      .remove_divs()
      .coalesce();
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

void PlanEmitter::emitNest(const Plans &plans, Operation *version) {
  emit(plans, {getInstances(getAllStatements(model)),
               model.getContext().getUniverse()});
  lowerAffine(version);
  eraseDeadOps(version);
}

void PlanEmitter::emit(const Plans &plans, const Site &outer) {
  for (const Plan &plan : plans) {
    Site site{
        outer.instances.intersect(getInstances(plan.statements).universe()),
        outer.known};
    const Statement &statement = *plan.statements.front();
    if (!site.instances.intersect_params(site.known).is_empty().is_false())
      continue;
    if (std::holds_alternative<LoopStep>(plan.step))
      emitLoop(plan, site);
    else if (std::holds_alternative<PackStep>(plan.step))
      emitPack(plan, site);
    else if (std::holds_alternative<LaunchStep>(plan.step))
      emitLaunch(plan, site);
    else if (const auto *copy = std::get_if<CopyStep>(&plan.step))
      emitCopy(*copy->access, site);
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
  const Dimension &dimension = std::get<LoopStep>(plan.step).dimension;
  isl::set values = site.getValues(dimension);
  emittedAccesses.clear();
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

  SmallVector<SmallVector<Operation *>> groups;
  for (const Accumulator &accumulator : step.accumulators) {
    SmallVector<Operation *> &group = groups.emplace_back();
    for (const Access *access : accumulator)
      llvm::append_range(group, emittedAccesses.lookup(access));
  }
  if (!groups.empty())
    return keepInRegisters(loop, groups);

  eraseDeadOps(loop);
  if (step.isThreaded)
    threadedLoops[loop] = &plan;
  else if (step.lanes > 1)
    isVectorized |= vectorize(loop, step.lanes, step.vectors);
  else if (step.jam > 1)
    isJammed |= unrollAndJam(loop, step.jam);
}

void PlanEmitter::emitPack(const Plan &plan, const Site &site) {
  const auto &step = std::get<PackStep>(plan.step);
  OpBuilder &builder = emitter.getBuilder();
  Location loc = step.access->op->getLoc();
  Value buffer = memref::AllocOp::create(
      builder, loc,
      MemRefType::get(step.shape,
                      step.access->buffer->memref.getType().getElementType()),
      builder.getI64IntegerAttr(kCacheLineBytes));
  packs[step.access] = {buffer, step.subscripts};
  emit(plan.children, site);
  packs.erase(step.access);
  memref::DeallocOp::create(builder, loc, buffer);
}

void PlanEmitter::emitCopy(const Access &access, const Site &site) {
  isl::set element = site.instances.as_set().apply(access.relation);
  emitter.scan(element, site.known, [&](ArrayRef<Bounded> point) {
    OpBuilder &builder = emitter.getBuilder();
    Location loc = access.op->getLoc();
    Value value = memref::LoadOp::create(
        builder, loc, access.buffer->memref,
        llvm::map_to_vector(point, [](Bounded it) { return it.value; }));
    const Pack &pack = packs.at(&access);
    memref::StoreOp::create(
        builder, loc, value, pack.buffer,
        emitSubscripts(pack.subscripts, model.getContext().getUniverse()));
  });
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
  for (Operation *op : statement.ops)
    builder.clone(*op, copies);

  // Subscripts from the model are plain sums, however the input spelled them.
  OpBuilder::InsertionGuard guard(builder);
  for (const Access &access : statement.accesses) {
    if (!access.isAffine())
      continue;
    Operation *copy = copies.lookup(access.op);
    builder.setInsertionPoint(copy);
    bindInnerCounters(statement, access, copies);
    Pack place = packs.lookup_or(
        &access, Pack{access.buffer->memref, access.subscripts});
    SmallVector<Value> indices =
        emitSubscripts(place.subscripts, access.scope->domain);
    Operation *plain = access.isWrite
                           ? memref::StoreOp::create(builder, copy->getLoc(),
                                                     copy->getOperand(0),
                                                     place.buffer, indices)
                           : memref::LoadOp::create(builder, copy->getLoc(),
                                                    place.buffer, indices)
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
