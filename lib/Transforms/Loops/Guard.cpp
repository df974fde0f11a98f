//===- Guard.cpp - The tests ahead of a versioned nest --------------------===//

#include "Guard.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "pare/Support/Walks.h"

using namespace mlir;
using namespace mlir::pare;
using namespace mlir::pare::poly;
using arith::CmpIPredicate;

/// The iterations that a loop with unknown bounds is taken to have.
static constexpr double kUnknownTripCount = 16;

namespace {
/// Where the elements of a buffer lie. What is computed from this may wrap for
/// an empty buffer, which no correct program touches.
struct Layout {
  SmallVector<Value> sizes;
  SmallVector<Value> strides;
  ByteRange bytes;
};

class GuardBuilder {
public:
  explicit GuardBuilder(IslEmitter &emitter) : emitter(emitter) {}

  template <typename Op, typename... Args>
  Value create(Args... args) {
    return emitter.getBuilder().createOrFold<Op>(emitter.getLoc(), args...);
  }
  Value createFloat(double value) {
    return create<arith::ConstantOp>(
        emitter.getBuilder().getF64FloatAttr(value));
  }
  Value compare(CmpIPredicate predicate, Value lhs, Value rhs) {
    return create<arith::CmpIOp>(predicate, lhs, rhs);
  }

  Layout getLayout(TypedValue<MemRefType> buffer);
  Value estimateRepeats(Operation *nest);
  Value hasDistinctElements(const Layout &layout);
  Value estimateExtent(const isl::set &points, int dim);
  Value estimateIterations(const Scope &scope, IslContext &context,
                           int firstLoop = 0);

private:
  IslEmitter &emitter;
};
} // namespace

Layout GuardBuilder::getLayout(TypedValue<MemRefType> buffer) {
  OpBuilder &builder = emitter.getBuilder();
  auto metadata = memref::ExtractStridedMetadataOp::create(
      builder, emitter.getLoc(), buffer);
  return {metadata.getSizes(), metadata.getStrides(),
          createByteRange(builder, metadata)};
}

/// How often the loops around `nest` run it, as far out as they call nothing.
Value GuardBuilder::estimateRepeats(Operation *nest) {
  OpBuilder &builder = emitter.getBuilder();
  auto toFloat = [&](OpFoldResult bound) {
    if (std::optional<int64_t> constant = getConstantIntValue(bound))
      return createFloat(static_cast<double>(*constant));
    auto value = cast<Value>(bound);
    if (value.getType().isIndex())
      value = emitter.convert(value, builder.getI64Type());
    return create<arith::SIToFPOp>(builder.getF64Type(), value);
  };
  Value one = createFloat(1), repeats = one;
  for (Operation *op = nest->getParentOp();
       isa_and_present<RegionBranchOpInterface>(op); op = op->getParentOp()) {
    auto loop = dyn_cast<LoopLikeOpInterface>(op);
    if (!loop)
      continue;
    if (holds<CallOpInterface>(op))
      break;
    std::optional<OpFoldResult> lower = loop.getSingleLowerBound();
    std::optional<OpFoldResult> upper = loop.getSingleUpperBound();
    std::optional<OpFoldResult> step = loop.getSingleStep();
    Value trips = createFloat(kUnknownTripCount);
    if (lower && upper && step) {
      Value end = toFloat(*upper);
      Value span = create<arith::SubFOp>(end, toFloat(*lower));
      trips = create<arith::MaxNumFOp>(
          create<arith::DivFOp>(span, toFloat(*step)), one);
    }
    repeats = create<arith::MulFOp>(repeats, trips);
  }
  return repeats;
}

/// Holds if, of any two dimensions, one steps over the whole of the other.
Value GuardBuilder::hasDistinctElements(const Layout &layout) {
  Value zero = emitter.createIndex(0), one = emitter.createIndex(1);
  Value distinct = create<arith::ConstantIntOp>(1, /*width=*/1);
  SmallVector<Value> isFlat, steps, spans;
  for (auto [size, stride] : llvm::zip_equal(layout.sizes, layout.strides)) {
    Value flat = compare(CmpIPredicate::sle, size, one);
    Value step =
        create<arith::MaxSIOp>(stride, create<arith::SubIOp>(zero, stride));
    Value span = create<arith::MulIOp>(size, step);
    distinct = create<arith::AndIOp>(
        distinct,
        create<arith::OrIOp>(flat, compare(CmpIPredicate::ne, step, zero)));
    for (unsigned other : llvm::seq<unsigned>(steps.size())) {
      Value apart = create<arith::OrIOp>(flat, isFlat[other]);
      apart = create<arith::OrIOp>(
          apart, compare(CmpIPredicate::uge, step, spans[other]));
      apart = create<arith::OrIOp>(
          apart, compare(CmpIPredicate::uge, steps[other], span));
      distinct = create<arith::AndIOp>(distinct, apart);
    }
    isFlat.push_back(flat);
    steps.push_back(step);
    spans.push_back(span);
  }
  return distinct;
}

Value GuardBuilder::estimateExtent(const isl::set &points, int dim) {
  OpBuilder &builder = emitter.getBuilder();
  isl::pw_aff extent =
      points.dim_max(dim).sub(points.dim_min(dim)).add_constant(1).coalesce();
  Value count = emitter.emitIndex(extent, extent.domain()).value;
  count = create<arith::MaxSIOp>(count, emitter.createIndex(0));
  return create<arith::SIToFPOp>(builder.getF64Type(),
                                 emitter.convert(count, builder.getI64Type()));
}

/// The volume of a box around the domain of `scope`, from `firstLoop` inward.
Value GuardBuilder::estimateIterations(const Scope &scope, IslContext &context,
                                       int firstLoop) {
  isl::set points = scope.domain.unbind_params(
      makeTuple(context.createId("Work"), scope.getCounterIds()));
  Value volume = createFloat(scope.isExact ? 1 : kUnknownTripCount);
  for (int dim : llvm::seq(firstLoop, static_cast<int>(scope.counters.size())))
    volume = create<arith::MulFOp>(volume, estimateExtent(points, dim));
  return volume;
}

Value pare::emitExtentEstimate(IslEmitter &emitter, const isl::set &values) {
  return GuardBuilder(emitter).estimateExtent(values, 0);
}

Value pare::emitAssumptionTest(IslEmitter &emitter, const AffineNest &nest,
                               const Assumptions &assumptions) {
  GuardBuilder guard(emitter);
  Value violated = emitter.emitCondition(assumptions.getViolation(),
                                         nest.getContext().getUniverse());
  Value holds = guard.create<arith::XOrIOp>(
      violated, guard.create<arith::ConstantIntOp>(1, /*width=*/1));
  constexpr int64_t kLimit = int64_t(1) << Assumptions::kModestBits;
  for (const auto &[value, id] : nest.getParameters()) {
    if (!assumptions.isModest(value))
      continue;
    Value shifted = guard.create<arith::AddIOp>(emitter.lookUp(id),
                                                emitter.createIndex(kLimit));
    holds = guard.create<arith::AndIOp>(
        holds, guard.compare(CmpIPredicate::ult, shifted,
                             emitter.createIndex(2 * kLimit)));
  }
  return holds;
}

static const Scope *getDeepestScope(const Statement &statement) {
  const Scope *deepest = statement.scope;
  for (const Access &access : statement.accesses)
    if (std::pair(access.scope->counters.size(), !access.scope->isExact) >
        std::pair(deepest->counters.size(), !deepest->isExact))
      deepest = access.scope;
  return deepest;
}

static double getOpaqueWork(const Statement &statement) {
  return statement.hasOpaqueOp ? kUnknownTripCount : 1;
}

Value pare::emitWorkEstimate(IslEmitter &emitter, const LoopModel &model,
                             const Statements &statements) {
  llvm::MapVector<const Scope *, double> weights;
  for (const Statement *statement : statements) {
    double &weight = weights[getDeepestScope(*statement)];
    weight = std::max(weight, getOpaqueWork(*statement));
  }
  GuardBuilder guard(emitter);
  Value work = guard.createFloat(0);
  for (auto [scope, weight] : weights) {
    Value count = guard.estimateIterations(*scope, model.getContext());
    if (weight > 1)
      count = guard.create<arith::MulFOp>(count, guard.createFloat(weight));
    work = guard.create<arith::AddFOp>(work, count);
  }
  return work;
}

Value pare::emitInstanceWork(IslEmitter &emitter, const LoopModel &model,
                             const Statement &statement) {
  GuardBuilder guard(emitter);
  Value count = guard.estimateIterations(
      *getDeepestScope(statement), model.getContext(),
      static_cast<int>(statement.scope->counters.size()));
  return guard.create<arith::MulFOp>(
      count, guard.createFloat(getOpaqueWork(statement)));
}

ModelTest pare::emitModelTest(IslEmitter &emitter, const LoopModel &model,
                              uint64_t minWork, Operation *repeated) {
  GuardBuilder guard(emitter);
  Value holds =
      emitAssumptionTest(emitter, model.getNest(), model.getAssumptions());
  Value isInRange = holds;
  auto require = [&](Value condition) {
    holds = guard.create<arith::AndIOp>(holds, condition);
  };
  if (minWork > 0) {
    Value work = emitWorkEstimate(emitter, model, getAllStatements(model));
    if (repeated)
      work = guard.create<arith::MulFOp>(work, guard.estimateRepeats(repeated));
    require(guard.create<arith::CmpFOp>(
        arith::CmpFPredicate::OGE, work,
        guard.createFloat(static_cast<double>(minWork))));
  }
  Value hasWork = holds;

  SmallVector<std::pair<Layout, bool>, 0> earlier;
  for (const Buffer &buffer : model.getBuffers()) {
    if (buffer.isScratch)
      continue;
    Layout layout = guard.getLayout(buffer.memref);
    if (buffer.isWritten && !buffer.memref.getType().getLayout().isIdentity())
      require(guard.hasDistinctElements(layout));
    for (const auto &[other, isWritten] : earlier)
      if (isWritten || buffer.isWritten)
        require(createAreDisjoint(emitter.getBuilder(), emitter.getLoc(),
                                  layout.bytes, other.bytes));
    earlier.emplace_back(std::move(layout), buffer.isWritten);
  }
  return {isInRange, hasWork, holds};
}
