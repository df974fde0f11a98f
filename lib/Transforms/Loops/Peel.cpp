//===- Peel.cpp - Splitting off the iterations that may fail --------------===//
//
//   for i in 0..n { if (data) check(0 <= i - 1 && i + 1 < n) ... }
//
// fails for some iteration whenever it runs, so no guard could hold. It becomes
// three loops over 0..1, 1..n-1 and n-1..n, of which the middle one needs no
// check.
//
//===----------------------------------------------------------------------===//

#include "Peel.h"

#include "Guard.h"
#include "Nests.h"
#include "ProductBounds.h"
#include "Staging.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/IR/Arith.h"

using namespace mlir;
using namespace mlir::pare;
using namespace mlir::pare::poly;

/// Failures that end within so many iterations belong to the start of a loop.
static constexpr int kEarlyIterations = 8;

const Counter *pare::getPeelableCounter(AffineNest &nest) {
  Operation *loop = nest.getRoot().getOp();
  // New bounds are symbols only at the top of an affine scope.
  if (!isa_and_present<scf::ForOp>(loop) &&
      !(isa_and_present<affine::AffineForOp>(loop) &&
        loop->getParentOp()->hasTrait<OpTrait::AffineScope>()))
    return nullptr;
  const Scope &scope = nest.getScope(nest.getRoot().getHeader());
  return scope.isExact ? &scope.counters.front() : nullptr;
}

bool pare::belongsToStart(const isl::set &failing, const isl::set &domain,
                          const Counter &counter, IslContext &context) {
  isl::pw_aff first = counter.inductionVariable && counter.step == 1
                          ? counter.lowerBound
                          : context.getConstant(0);
  isl::set early = context.getParameter(counter.id)
                       .lt_set(first.add_constant(kEarlyIterations));
  isl::set shape = failing.gist(domain);
  return failing.is_subset(early).is_true() ||
         (involves(shape, counter.id) &&
          shape.unbind_params(makeTuple(context.createId("Shape"), counter.id))
              .dim_has_any_lower_bound(isl::dim::set, 0)
              .is_false());
}

static void setLowerBound(Operation *loop, Value bound) {
  if (auto forOp = dyn_cast<scf::ForOp>(loop))
    return forOp.setLowerBound(bound);
  cast<affine::AffineForOp>(loop).setLowerBound(
      bound, Builder(loop).getSymbolIdentityMap());
}

static void setUpperBound(Operation *loop, Value bound) {
  if (auto forOp = dyn_cast<scf::ForOp>(loop))
    return forOp.setUpperBound(bound);
  cast<affine::AffineForOp>(loop).setUpperBound(
      bound, Builder(loop).getSymbolIdentityMap());
}

/// Makes `second` take over the carried values from `first`, at `boundary`.
static void chain(Operation *first, Operation *second, Value boundary) {
  setUpperBound(first, boundary);
  setLowerBound(second, boundary);
  for (auto [initial, result] :
       llvm::zip_equal(cast<LoopLikeOpInterface>(second).getInitsMutable(),
                       first->getResults()))
    initial.set(result);
}

/// The lower and the upper bound of `loop`, as the loop itself computes them.
static std::pair<Value, Value> getBounds(OpBuilder &builder, Operation *loop) {
  if (auto forOp = dyn_cast<scf::ForOp>(loop))
    return {forOp.getLowerBound(), forOp.getUpperBound()};
  auto forOp = cast<affine::AffineForOp>(loop);
  Value lower = affine::AffineMaxOp::create(builder, loop->getLoc(),
                                            forOp.getLowerBoundMap(),
                                            forOp.getLowerBoundOperands());
  return {lower, affine::AffineMinOp::create(builder, loop->getLoc(),
                                             forOp.getUpperBoundMap(),
                                             forOp.getUpperBoundOperands())};
}

LogicalResult pare::peelEnds(AffineNest &nest,
                             const Assumptions &perIteration) {
  IslContext &context = nest.getContext();
  Operation *loop = nest.getRoot().getOp();
  if (nest.sawThroughFreeze())
    return failure();
  const Scope &scope = nest.getScope(nest.getRoot().getHeader());
  const Counter &counter = scope.counters.front();
  Assumptions always(nest);
  always.trust(scope);
  for (const auto &[parameter, id] : nest.getParameters())
    always.assumeModest(parameter);

  Staging staging(loop->getLoc());
  OpBuilder &builder = staging.getBuilder();
  Location loc = loop->getLoc();
  IslEmitter emitter(builder, nest, always);
  Value fits = emitProductBounds(emitter, perIteration);
  auto emit = [&](const isl::pw_aff &function) {
    return emitter.emitIndex(function.coalesce(), context.getUniverse()).value;
  };

  // Each piece of the violation moves one end of the middle loop past itself.
  isl::multi_id tuple = makeTuple(context.createId("Iteration"), counter.id);
  auto toVariable = [&](const isl::pw_aff &count) {
    return counter.step == 1 ? count
                             : count.scale(context.getValue(counter.step))
                                   .add(counter.lowerBound);
  };
  Value upper = emit(counter.upperBound);
  Value start = emit(counter.lowerBound), stop = upper;
  bool hasStart = false;
  isl::set domain = nest.projectUnknowns(scope.domain);
  isl::basic_set_list pieces = perIteration.getViolation().basic_set_list();
  for (unsigned number : llvm::seq(toUnsigned(pieces.size()))) {
    isl::set piece = domain.intersect(pieces.at(static_cast<int>(number)));
    isl::set iterations = piece.unbind_params(tuple);
    if (belongsToStart(piece, domain, counter, context)) {
      isl::pw_aff after = toVariable(iterations.dim_max(0).add_constant(1));
      start = arith::MaxSIOp::create(
          builder, loc, start,
          emit(isl::manage(isl_pw_aff_union_max(after.release(),
                                                counter.lowerBound.copy()))));
      hasStart = true;
    } else {
      isl::pw_aff before = toVariable(iterations.dim_min(0));
      stop = arith::MinSIOp::create(
          builder, loc, stop,
          emit(isl::manage(isl_pw_aff_union_min(before.release(),
                                                counter.upperBound.copy()))));
    }
  }
  if (hasStart)
    start = arith::MinSIOp::create(builder, loc, start, upper);
  stop = arith::MaxSIOp::create(builder, loc, start, stop);

  // Where the numbers cannot be trusted, the middle loop is empty.
  Value isTrusted = builder.createOrFold<arith::AndIOp>(
      loc, emitAssumptionTest(emitter, nest, always), fits);
  auto [lowerBound, upperBound] = getBounds(builder, loop);
  auto orElse = [&](Value bound, Value fallback) -> Value {
    return arith::SelectOp::create(builder, loc, isTrusted,
                                   emitter.convert(bound, fallback.getType()),
                                   fallback);
  };
  start = hasStart ? orElse(start, upperBound) : lowerBound;
  stop = orElse(stop, start);
  if (emitter.failed())
    return failure();

  staging.moveBefore(loop);
  builder.setInsertionPointAfter(loop);
  Operation *after = builder.clone(*loop);
  markFinal(after);
  loop->replaceAllUsesWith(after);
  if (hasStart) {
    builder.setInsertionPoint(loop);
    Operation *before = builder.clone(*loop);
    markFinal(before);
    chain(before, loop, start);
  }
  chain(loop, after, stop);
  return success();
}
