//===- Vectorize.cpp - Vectorizing a loop of independent iterations -------===//
//
// Each lane runs one iteration, inner loops included. So the loop need not be
// innermost, and no sum changes its order.
//
//===----------------------------------------------------------------------===//

#include "LoopRewrites.h"

#include "pare/Support/Speculation.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/IR/IRMapping.h"

using namespace mlir;
using namespace mlir::pare;

ValueRange pare::getControlOperands(Operation *op) {
  if (auto loop = dyn_cast<scf::ForOp>(op))
    return op->getOperands().take_front(loop.getNumControlOperands());
  return isa<scf::IfOp>(op) ? ValueRange(op->getOperands()) : ValueRange();
}

DenseSet<Value> pare::findVaryingValues(scf::ForOp loop) {
  DenseSet<Value> varying = {loop.getInductionVar()};
  loop.getBody()->walk<WalkOrder::PreOrder>([&](Operation *op) {
    if (auto inner = dyn_cast<scf::ForOp>(op))
      varying.insert_range(inner.getRegionIterArgs());
    if (op->getNumRegions() > 0 || isa<memref::AllocOp>(op) ||
        llvm::any_of(op->getOperands(),
                     [&](Value value) { return varying.contains(value); }))
      varying.insert_range(op->getResults());
  });
  return varying;
}

namespace {
class Vectorizer {
public:
  explicit Vectorizer(scf::ForOp loop);

  bool canVectorize();
  /// Emits the iterations from `first` on, in the lanes that `mask` has, if
  /// any.
  void emitIterations(OpBuilder &builder, Value first, int64_t width,
                      Value mask);

private:
  std::optional<int64_t> getSlope(Value value) const;
  bool isContiguous(Value buffer, ValueRange indices) const;
  bool canVectorize(Operation *op) const;

  VectorType getVectorType(Type type) const {
    return VectorType::get(width, type);
  }
  Value getVector(OpBuilder &builder, Value value);
  SmallVector<Value> getVectors(OpBuilder &builder, ValueRange values);
  SmallVector<Value> getScalars(ValueRange values) const;
  void emitBlock(OpBuilder &builder, Block &block);
  void emitOp(OpBuilder &builder, Operation *op);
  void emitControlFlow(OpBuilder &builder, Operation *op);

  scf::ForOp loop;
  DenseSet<Value> varying;
  /// How much the varying indices that are linear grow from lane to lane.
  DenseMap<Value, int64_t> slopes;

  int64_t width = 0;
  Value mask;
  /// Uniform values, and the first lane of linear ones.
  IRMapping scalars;
  IRMapping vectors;
};
} // namespace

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

bool Vectorizer::isContiguous(Value buffer, ValueRange indices) const {
  auto type = cast<MemRefType>(buffer.getType());
  // Vectors of other types have no padding between their lanes.
  Type element = type.getElementType();
  bool isDense =
      element.isIndex() ||
      llvm::is_contained({8U, 16U, 32U, 64U}, element.getIntOrFloatBitWidth());
  return isDense && !indices.empty() && type.isLastDimUnitStride() &&
         getSlope(indices.back()) == 1 &&
         llvm::all_of(indices.drop_back(),
                      [&](Value index) { return getSlope(index) == 0; });
}

bool Vectorizer::canVectorize(Operation *op) const {
  auto isVarying = [&](Value value) { return varying.contains(value); };
  auto areScalars = [](TypeRange types) {
    return llvm::all_of(types,
                        [](Type it) { return it.isIntOrIndexOrFloat(); });
  };
  if (auto store = dyn_cast<memref::StoreOp>(op))
    return isContiguous(store.getMemRef(), store.getIndices());
  if (isa<scf::ForOp, scf::IfOp, scf::YieldOp>(op))
    return llvm::none_of(getControlOperands(op), isVarying) &&
           areScalars(op->getResultTypes());
  if (llvm::none_of(op->getOperands(), isVarying))
    return isa<memref::LoadOp>(op) || isFunctionOfOperands(op);
  if (auto load = dyn_cast<memref::LoadOp>(op))
    return isContiguous(load.getMemRef(), load.getIndices());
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

void Vectorizer::emitOp(OpBuilder &builder, Operation *op) {
  Location loc = op->getLoc();
  if (op->getNumRegions() > 0)
    return emitControlFlow(builder, op);

  if (auto store = dyn_cast<memref::StoreOp>(op)) {
    Value value = getVector(builder, store.getValueToStore());
    SmallVector<Value> indices = getScalars(store.getIndices());
    if (mask)
      vector::MaskedStoreOp::create(builder, loc, store.getMemRef(), indices,
                                    mask, value);
    else
      vector::StoreOp::create(builder, loc, value, store.getMemRef(), indices);
    return;
  }

  if (llvm::all_of(op->getResults(),
                   [&](Value result) { return getSlope(result).has_value(); }))
    builder.clone(*op, scalars);
  if (llvm::none_of(op->getResults(),
                    [&](Value result) { return varying.contains(result); }))
    return;

  auto types = llvm::map_to_vector(op->getResultTypes(), [&](Type type) {
    return Type(getVectorType(type));
  });
  auto load = dyn_cast<memref::LoadOp>(op);
  Operation *wide = nullptr;
  if (!load) {
    wide = builder.create(loc, op->getName().getIdentifier(),
                          getVectors(builder, op->getOperands()), types,
                          op->getAttrs());
  } else if (mask) {
    Value zeros =
        arith::ConstantOp::create(builder, loc, builder.getZeroAttr(types[0]));
    wide = vector::MaskedLoadOp::create(
        builder, loc, types[0], load.getMemRef(), getScalars(load.getIndices()),
        mask, zeros);
  } else {
    wide = vector::LoadOp::create(builder, loc, types[0], load.getMemRef(),
                                  getScalars(load.getIndices()));
  }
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

bool pare::vectorize(scf::ForOp loop, unsigned lanes, unsigned vectors) {
  Vectorizer vectorizer(loop);
  if (!vectorizer.canVectorize())
    return false;

  Location loc = loop.getLoc();
  OpBuilder builder(loop);
  int64_t width = int64_t(lanes) * vectors;
  Value lower = loop.getLowerBound(), upper = loop.getUpperBound();
  Value step = arith::ConstantIndexOp::create(builder, loc, width);
  Value count = arith::SubIOp::create(
      builder, loc, arith::MaxSIOp::create(builder, loc, lower, upper), lower);
  Value split = arith::SubIOp::create(
      builder, loc, upper, arith::RemUIOp::create(builder, loc, count, step));

  auto whole = scf::ForOp::create(builder, loc, lower, split, step);
  auto rest =
      scf::ForOp::create(builder, loc, split, upper,
                         arith::ConstantIndexOp::create(builder, loc, lanes));
  builder.setInsertionPointToStart(whole.getBody());
  vectorizer.emitIterations(builder, whole.getInductionVar(), width, Value());
  builder.setInsertionPointToStart(rest.getBody());
  Value remaining =
      arith::SubIOp::create(builder, loc, upper, rest.getInductionVar());
  vectorizer.emitIterations(
      builder, rest.getInductionVar(), lanes,
      vector::CreateMaskOp::create(builder, loc,
                                   VectorType::get(lanes, builder.getI1Type()),
                                   remaining));
  loop.erase();
  return true;
}
