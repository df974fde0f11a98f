//===- Vectorizer.cpp - A loop body for many lanes ------------------------===//

#include "Vectorizer.h"

#include "LoopRewrites.h"

#include "Analysis/Polyhedral/Operands.h"
#include "pare/Support/Speculation.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace mlir;
using namespace mlir::pare;

bool pare::hasInnerLoop(scf::ForOp loop) {
  return llvm::any_of(llvm::make_pointer_range(*loop.getBody()),
                      poly::hasCountedLoop);
}

Vectorizer::Vectorizer(scf::ForOp loop)
    : loop(loop), varying(findVaryingValues(loop)) {
  slopes[loop.getInductionVar()] = 1;
  loop.getBody()->walk([&](Operation *op) {
    if (!isa<arith::AddIOp, arith::SubIOp>(op) ||
        !varying.contains(op->getResult(0)))
      return;
    std::optional<int64_t> lhs = getSlope(op->getOperand(0));
    std::optional<int64_t> rhs = getSlope(op->getOperand(1));
    if (lhs && rhs && llvm::isInt<32>(*lhs) && llvm::isInt<32>(*rhs))
      slopes[op->getResult(0)] =
          isa<arith::AddIOp>(op) ? *lhs + *rhs : *lhs - *rhs;
  });
}

std::optional<int64_t> Vectorizer::getSlope(Value value) const {
  if (!varying.contains(value))
    return 0;
  auto slope = slopes.find(value);
  return slope == slopes.end() ? std::nullopt : std::optional(slope->second);
}

bool Vectorizer::canVectorize(Operation *op) const {
  auto isVarying = [&](Value value) { return varying.contains(value); };
  auto areScalars = [](TypeRange types) {
    return llvm::all_of(types,
                        [](Type it) { return it.isIntOrIndexOrFloat(); });
  };
  if (auto store = dyn_cast<memref::StoreOp>(op))
    return poly::isDense(store.getValueToStore().getType());
  // A divergent loop is emitted three times, so it may hold no other.
  if (auto inner = dyn_cast<scf::ForOp>(op);
      inner && llvm::any_of(getControlOperands(op), isVarying) &&
      (getConstantIntValue(inner.getStep()) != 1 || inner.getUnsignedCmp() ||
       hasInnerLoop(inner)))
    return false;
  if (isa<scf::ForOp, scf::IfOp, scf::YieldOp>(op))
    return areScalars(op->getResultTypes());
  if (llvm::none_of(op->getOperands(), isVarying))
    return isa<memref::LoadOp>(op) || isFunctionOfOperands(op);
  if (auto load = dyn_cast<memref::LoadOp>(op))
    return poly::isDense(load.getType());
  // Lanes past the end compute on whatever they hold, so nothing may trap.
  return op->hasTrait<OpTrait::Vectorizable>() && isSafeToHoist(op) &&
         areScalars(op->getOperandTypes()) && areScalars(op->getResultTypes());
}

bool Vectorizer::canVectorize() {
  return getConstantIntValue(loop.getStep()) == 1 &&
         !loop.getBody()
              ->walk([&](Operation *op) {
                return canVectorize(op) ? WalkResult::advance()
                                        : WalkResult::interrupt();
              })
              .wasInterrupted();
}

Value Vectorizer::getVector(OpBuilder &builder, Value value) {
  if (varying.contains(value))
    return vectors.lookup(value);
  return builder.createOrFold<vector::BroadcastOp>(
      value.getLoc(), getVectorType(value.getType()),
      scalars.lookupOrDefault(value));
}

SmallVector<Value> Vectorizer::getVectors(OpBuilder &builder,
                                          ValueRange values) {
  return llvm::map_to_vector(
      values, [&](Value value) { return getVector(builder, value); });
}

SmallVector<Value> Vectorizer::getScalars(ValueRange values) const {
  return llvm::map_to_vector(
      values, [&](Value value) { return scalars.lookupOrDefault(value); });
}

void Vectorizer::emitControlFlow(OpBuilder &builder, Operation *op) {
  OperationState state(op->getLoc(), op->getName());
  state.propertiesAttr = op->getPropertiesAsAttribute();
  ValueRange control = getControlOperands(op);
  state.addOperands(getScalars(control));
  state.addOperands(
      getVectors(builder, op->getOperands().drop_front(control.size())));
  for (Type type : op->getResultTypes())
    state.addTypes(getVectorType(type));

  for (Region &region : op->getRegions()) {
    Region *copy = state.addRegion();
    for (Block &block : region) {
      OpBuilder::InsertionGuard guard(builder);
      Block *target = builder.createBlock(copy);
      for (BlockArgument argument : block.getArguments()) {
        bool isVector = varying.contains(argument);
        Type type = argument.getType();
        (isVector ? vectors : scalars)
            .map(argument,
                 target->addArgument(isVector ? getVectorType(type) : type,
                                     argument.getLoc()));
      }
      emitBlock(builder, block);
      emitControlFlow(builder, block.getTerminator());
    }
  }
  vectors.map(op->getResults(), builder.create(state)->getResults());
}

VectorAccess Vectorizer::getAccess(OpBuilder &builder, Operation *op,
                                   TypedValue<MemRefType> buffer,
                                   ValueRange indices) {
  using Order = VectorAccess::Order;
  Order order = Order::Scattered;
  if (!indices.empty() && buffer.getType().isLastDimUnitStride() &&
      llvm::all_of(indices.drop_back(),
                   [&](Value index) { return getSlope(index) == 0; })) {
    if (getSlope(indices.back()) == 1)
      order = Order::Forward;
    // The lowest lane, which gives the address, may be one that is masked off.
    else if (getSlope(indices.back()) == -1 && !mask)
      order = Order::Backward;
  }
  return {op->getLoc(),
          buffer,
          width,
          order,
          order == Order::Scattered ? getVectors(builder, indices)
                                    : getScalars(indices),
          mask};
}

/// Runs `block` in `lanes`, and returns what it yields.
SmallVector<Value> Vectorizer::emitMasked(OpBuilder &builder, Block &block,
                                          Value lanes) {
  Location loc = block.getParentOp()->getLoc();
  // A lane that is off may hold poison, which an `and` would pass on.
  if (mask)
    lanes = arith::SelectOp::create(
        builder, loc, mask, lanes,
        arith::ConstantOp::create(builder, loc,
                                  builder.getZeroAttr(lanes.getType())));
  llvm::SaveAndRestore narrowed(mask, lanes);
  auto emitBody = [&] {
    emitBlock(builder, block);
    return getVectors(builder, block.getTerminator()->getOperands());
  };
  if (llvm::all_of(block.without_terminator(),
                   [](Operation &op) { return isSafeToHoist(&op); }))
    return emitBody();

  // What all lanes share runs unmasked, so it needs one lane to vouch for it.
  auto types =
      llvm::map_to_vector(block.getTerminator()->getOperandTypes(),
                          [&](Type type) { return Type(getVectorType(type)); });
  auto skip =
      scf::IfOp::create(builder, loc, types,
                        vector::ReductionOp::create(
                            builder, loc, vector::CombiningKind::OR, mask),
                        /*addThenBlock=*/true, /*addElseBlock=*/true);
  OpBuilder::InsertionGuard guard(builder);
  builder.setInsertionPointToStart(skip.thenBlock());
  scf::YieldOp::create(builder, loc, emitBody());
  builder.setInsertionPointToStart(skip.elseBlock());
  scf::YieldOp::create(builder, loc,
                       llvm::map_to_vector(types, [&](Type type) -> Value {
                         return arith::ConstantOp::create(
                             builder, loc, builder.getZeroAttr(type));
                       }));
  return skip.getResults();
}

void Vectorizer::emitDivergentBranch(OpBuilder &builder, scf::IfOp branch) {
  Location loc = branch.getLoc();
  Value taken = getVector(builder, branch.getCondition());
  SmallVector<Value> thens = emitMasked(builder, *branch.thenBlock(), taken);
  if (!branch.elseBlock())
    return;
  Value all = arith::ConstantOp::create(builder, loc,
                                        builder.getOneAttr(taken.getType()));
  SmallVector<Value> elses =
      emitMasked(builder, *branch.elseBlock(),
                 arith::XOrIOp::create(builder, loc, taken, all));
  for (auto [result, ifTrue, ifFalse] :
       llvm::zip_equal(branch.getResults(), thens, elses))
    vectors.map(result, Value(arith::SelectOp::create(builder, loc, taken,
                                                      ifTrue, ifFalse)));
}

void Vectorizer::emitDivergentLoop(OpBuilder &builder, scf::ForOp inner) {
  using arith::CmpIPredicate;
  using vector::CombiningKind;
  Location loc = inner.getLoc();
  Value lowers = getVector(builder, inner.getLowerBound());
  Value uppers = getVector(builder, inner.getUpperBound());
  auto reduce = [&](CombiningKind kind, Value bounds) -> Value {
    // Under any mask, at least one lane is on.
    if (mask) {
      Type type = inner.getLowerBound().getType();
      unsigned bits = ConstantIntRanges::getStorageBitwidth(type);
      APInt neutral = kind == CombiningKind::MINSI
                          ? APInt::getSignedMaxValue(bits)
                          : APInt::getSignedMinValue(bits);
      Value others = arith::ConstantOp::create(
          builder, loc,
          DenseElementsAttr::get(cast<VectorType>(bounds.getType()), neutral));
      bounds = arith::SelectOp::create(builder, loc, mask, bounds, others);
    }
    return vector::ReductionOp::create(builder, loc, kind, bounds);
  };
  Value first = reduce(CombiningKind::MINSI, lowers);
  Value end = reduce(CombiningKind::MAXSI, uppers);
  Value commonFirst = arith::MinSIOp::create(
      builder, loc, reduce(CombiningKind::MAXSI, lowers), end);
  Value commonEnd = arith::MaxSIOp::create(
      builder, loc, reduce(CombiningKind::MINSI, uppers), commonFirst);

  SmallVector<Value> carried = getVectors(builder, inner.getInitArgs());
  auto emitRange = [&](Value from, Value to, bool isCommon) {
    auto emitBody = [&](OpBuilder &builder, Location loc, Value counter,
                        ValueRange before) {
      scalars.map(inner.getInductionVar(), counter);
      vectors.map(inner.getRegionIterArgs(), before);
      if (isCommon) {
        emitBlock(builder, *inner.getBody());
        scf::YieldOp::create(builder, loc,
                             getVectors(builder, inner.getYieldedValues()));
        return;
      }
      Value at = getVector(builder, inner.getInductionVar());
      Value hasBegun =
          arith::CmpIOp::create(builder, loc, CmpIPredicate::sle, lowers, at);
      Value lanes = arith::AndIOp::create(
          builder, loc, hasBegun,
          arith::CmpIOp::create(builder, loc, CmpIPredicate::slt, at, uppers));
      SmallVector<Value> after = emitMasked(builder, *inner.getBody(), lanes);
      for (auto [next, old] : llvm::zip_equal(after, before))
        next = arith::SelectOp::create(builder, loc, lanes, next, old);
      scf::YieldOp::create(builder, loc, after);
    };
    auto range = scf::ForOp::create(builder, loc, from, to,
                                    scalars.lookupOrDefault(inner.getStep()),
                                    carried, emitBody);
    if (!isCommon)
      keepRolled(range);
    carried = range.getResults();
  };
  if (varying.contains(inner.getLowerBound()))
    emitRange(first, commonFirst, /*isCommon=*/false);
  emitRange(commonFirst, commonEnd, /*isCommon=*/true);
  if (varying.contains(inner.getUpperBound()))
    emitRange(commonEnd, end, /*isCommon=*/false);
  vectors.map(inner.getResults(), carried);
}

void Vectorizer::emitOp(OpBuilder &builder, Operation *op) {
  if (auto inner = dyn_cast<scf::ForOp>(op);
      inner && (varying.contains(inner.getLowerBound()) ||
                varying.contains(inner.getUpperBound())))
    return emitDivergentLoop(builder, inner);
  if (auto branch = dyn_cast<scf::IfOp>(op);
      branch && varying.contains(branch.getCondition()))
    return emitDivergentBranch(builder, branch);
  if (op->getNumRegions() > 0)
    return emitControlFlow(builder, op);
  if (auto store = dyn_cast<memref::StoreOp>(op))
    return getAccess(builder, op, store.getMemref(), store.getIndices())
        .store(builder, getVector(builder, store.getValueToStore()));

  if (llvm::all_of(op->getResults(),
                   [&](Value result) { return getSlope(result).has_value(); }))
    builder.clone(*op, scalars);
  if (llvm::none_of(op->getResults(),
                    [&](Value result) { return varying.contains(result); }))
    return;

  if (auto load = dyn_cast<memref::LoadOp>(op))
    return vectors.map(
        load.getResult(),
        getAccess(builder, op, load.getMemref(), load.getIndices())
            .load(builder));
  auto types = llvm::map_to_vector(op->getResultTypes(), [&](Type type) {
    return Type(getVectorType(type));
  });
  Operation *wide = builder.create(op->getLoc(), op->getName().getIdentifier(),
                                   getVectors(builder, op->getOperands()),
                                   types, op->getAttrs());
  vectors.map(op->getResults(), wide->getResults());
}

void Vectorizer::emitBlock(OpBuilder &builder, Block &block) {
  for (Operation &op : block.without_terminator())
    emitOp(builder, &op);
}

void Vectorizer::emitIterations(OpBuilder &builder, Value first, int64_t width,
                                Value mask) {
  this->width = width;
  this->mask = mask;
  scalars.clear();
  vectors.clear();
  Location loc = loop.getLoc();
  VectorType type = getVectorType(builder.getIndexType());
  Value firsts = vector::BroadcastOp::create(builder, loc, type, first);
  Value lanes = vector::StepOp::create(builder, loc, type);
  scalars.map(loop.getInductionVar(), first);
  vectors.map(loop.getInductionVar(),
              Value(arith::AddIOp::create(builder, loc, firsts, lanes)));
  emitBlock(builder, *loop.getBody());
}
