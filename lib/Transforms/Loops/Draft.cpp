//===- Draft.cpp - A private copy of a nest, suited to its model ----------===//

#include "Draft.h"

#include "Carried.h"
#include "Nests.h"
#include "Normalize.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/IR/PatternMatch.h"
#include "pare/Support/Forks.h"
#include "pare/Support/Walks.h"

using namespace mlir;
using namespace mlir::pare;
using namespace mlir::pare::poly;

/// Splitting statements compares accesses in pairs.
static constexpr unsigned kMaxOpsToSplit = 2000;

static Value applyMap(OpBuilder &builder, Location loc, AffineMap map,
                      ValueRange operands) {
  AffineExpr expr = map.getResult(0);
  if (auto constant = dyn_cast<AffineConstantExpr>(expr))
    return arith::ConstantIndexOp::create(builder, loc, constant.getValue());
  if (auto dim = dyn_cast<AffineDimExpr>(expr))
    return operands[dim.getPosition()];
  if (auto symbol = dyn_cast<AffineSymbolExpr>(expr))
    return operands[map.getNumDims() + symbol.getPosition()];
  return affine::AffineApplyOp::create(builder, loc, map, operands);
}

static void convertAccess(RewriterBase &rewriter, Operation *op) {
  auto [map, operands] = getSubscriptMap(op);
  SmallVector<Value> indices;
  for (unsigned dim : llvm::seq(map.getNumResults()))
    indices.push_back(
        applyMap(rewriter, op->getLoc(), map.getSubMap(dim), operands));
  Value buffer = getBufferOperand(op).get();
  if (isLoad(op))
    rewriter.replaceOpWithNewOp<memref::LoadOp>(op, buffer, indices);
  else
    rewriter.replaceOpWithNewOp<memref::StoreOp>(op, op->getOperand(0), buffer,
                                                 indices);
}

template <typename Extremum>
static Value convertBound(OpBuilder &builder, Location loc, AffineMap map,
                          ValueRange operands) {
  if (map.getNumResults() == 1)
    return applyMap(builder, loc, map, operands);
  return Extremum::create(builder, loc, map, operands);
}

static void convertLoop(RewriterBase &rewriter, affine::AffineForOp loop) {
  Location loc = loop.getLoc();
  Value lower = convertBound<affine::AffineMaxOp>(
      rewriter, loc, loop.getLowerBoundMap(), loop.getLowerBoundOperands());
  Value upper = convertBound<affine::AffineMinOp>(
      rewriter, loc, loop.getUpperBoundMap(), loop.getUpperBoundOperands());
  Value step =
      arith::ConstantIndexOp::create(rewriter, loc, loop.getStepAsInt());
  auto plain =
      scf::ForOp::create(rewriter, loc, lower, upper, step, loop.getInits());
  plain.getRegion().takeBody(loop.getRegion());
  Operation *yield = plain.getBody()->getTerminator();
  rewriter.setInsertionPoint(yield);
  rewriter.replaceOpWithNewOp<scf::YieldOp>(yield, yield->getOperands());
  rewriter.replaceOp(loop, plain);
}

/// Leaves one kind of loop and of access. Maps stay whole, since the model
/// reads them better than what they are lowered to.
static void convertAffine(Operation *body) {
  IRRewriter rewriter(body->getContext());
  body->walk([&](Operation *op) {
    rewriter.setInsertionPoint(op);
    if (auto loop = dyn_cast<affine::AffineForOp>(op))
      convertLoop(rewriter, loop);
    else if (isa<affine::AffineLoadOp, affine::AffineStoreOp>(op))
      convertAccess(rewriter, op);
  });
}

/// Computes from the induction variable what `loop` advances by a constant.
static void solveRecurrences(scf::ForOp loop) {
  std::optional<int64_t> step = getConstantIntValue(loop.getStep());
  if (step != 1 || loop.getUnsignedCmp())
    return;
  for (const Carried &carried : findCarried(loop.getOperation())) {
    Type type = carried.argument.getType();
    if (!carried.step || type != loop.getInductionVar().getType())
      continue;
    ImplicitLocOpBuilder builder(loop.getLoc(), loop);
    APInt bits =
        APInt(64, *carried.step, /*isSigned=*/true)
            .sextOrTrunc(type.isIndex() ? 64 : type.getIntOrFloatBitWidth());
    Value amount =
        arith::ConstantOp::create(builder, builder.getIntegerAttr(type, bits));
    auto advanceTo = [&](Value variable) -> Value {
      Value count =
          arith::SubIOp::create(builder, variable, loop.getLowerBound());
      return arith::AddIOp::create(
          builder, carried.initial,
          arith::MulIOp::create(builder, count, amount));
    };
    loop.getTiedLoopResult(carried.argument)
        .replaceAllUsesWith(advanceTo(arith::MaxSIOp::create(
            builder, loop.getLowerBound(), loop.getUpperBound())));
    builder.setInsertionPointToStart(loop.getBody());
    Value(carried.argument)
        .replaceAllUsesWith(advanceTo(loop.getInductionVar()));
  }
}

static scf::ExecuteRegionOp createRegion(OpBuilder &builder, Location loc) {
  auto op = scf::ExecuteRegionOp::create(builder, loc, TypeRange());
  builder.createBlock(&op.getRegion());
  builder.setInsertionPoint(scf::YieldOp::create(builder, loc));
  return op;
}

Draft::Draft(Operation *loop, IslContext &context, OpaqueTest isOpaque) {
  OpBuilder builder(loop);
  holder = createRegion(builder, loop->getLoc());
  body = createRegion(builder, loop->getLoc());
  Block &block = body.getRegion().front();
  block.getTerminator()->setOperands(builder.clone(*loop)->getResults());

  if (auto group = dyn_cast<scf::ExecuteRegionOp>(block.front()))
    unpack(group);
  // Each step shows the next more accesses: those through a view become ones
  // of its source, which may then turn out to be a small array.
  serializeLoops(body, [](Operation *) { return true; });
  convertAffine(body);
  hoistInvariants(body.getOperation());
  foldViews(body, context, notes);
  promoteSmallArrays(body);
  auto findLoop = [&] {
    return &*llvm::find_if(block, [](Operation &op) {
      return op.getNumRegions() > 0 || op.hasTrait<OpTrait::IsTerminator>();
    });
  };
  root = findLoop();
  if (!isCountedLoop(root) || findUnmodelledOp(body, isOpaque))
    return;

  // The model knows only memory, so subscripts become affine, and then values
  // that cross iterations or statements get a place in a buffer.
  body.walk(solveRecurrences);
  delinearize(body, context, notes);
  keepResultsInScratch(context);
  if (countOps(body) <= kMaxOpsToSplit) {
    distributeCarryingLoops(body, context);
    carryInDestinations(body, context, notes);
    reloadValues(body, context, notes);
  }
  hoistInvariants(body.getOperation());

  // Only the first values of the scratch buffers lie ahead of the loop.
  root = findLoop();
  while (&block.front() != root)
    block.front().moveBefore(body);
  if (root->getNextNode() != block.getTerminator())
    root = body;
}

/// Puts the nests of `group` side by side, without their fallbacks.
void Draft::unpack(scf::ExecuteRegionOp group) {
  hoistInvariants(body.getOperation());
  IRRewriter rewriter(group.getContext());
  Block &nests = group.getRegion().front();
  for (auto choice : llvm::make_early_inc_range(nests.getOps<scf::IfOp>())) {
    Block *arm = getGuardedNest(choice)->getBlock();
    Value condition = choice.getCondition();
    if (arm != choice.thenBlock()) {
      ImplicitLocOpBuilder setup(choice.getLoc(), body);
      condition = arith::XOrIOp::create(
          setup, condition,
          arith::ConstantIntOp::create(setup, 1, /*width=*/1));
    }
    conditions.push_back(condition);
    replaceByBlock(rewriter, choice, *arm);
  }
  replaceByBlock(rewriter, group, nests);
}

void Draft::keepResultsInScratch(IslContext &context) {
  Operation *yield = body.getRegion().front().getTerminator();
  if (!llvm::all_of(yield->getOperandTypes(),
                    [](Type type) { return type.isIntOrIndexOrFloat(); }))
    return;
  results = yield->getOperands();
  yield->setOperands({});
  OpBuilder setup(body), end(yield);
  SmallVector<memref::StoreOp> stores;
  for (Value &result : results) {
    Value scratch = memref::AllocaOp::create(
        setup, result.getLoc(), MemRefType::get({}, result.getType()));
    notes.scratch.insert(scratch);
    stores.push_back(memref::StoreOp::create(end, result.getLoc(), result,
                                             scratch, ValueRange()));
    result = scratch;
  }
  for (memref::StoreOp store : stores) {
    if (store.getValueToStore().getParentRegion() == &body.getRegion())
      carryInElement(store, body, context);
    else
      store->moveBefore(body);
  }
  eraseDeadValues(body);
}

void Draft::moveSetupBefore(Operation *op) {
  eraseDeadOps(*holder);
  // LLVM keeps a slot in a register only if the entry block allocates it.
  Operation *scope = op;
  do
    scope = scope->getParentWithTrait<OpTrait::AutomaticAllocationScope>();
  while (scope && isCountedLoop(scope));
  Block &setup = *body->getBlock();
  while (&setup.front() != body) {
    Operation &next = setup.front();
    if (scope && scope->getNumRegions() == 1 && isa<memref::AllocaOp>(next))
      next.moveBefore(&scope->getRegion(0).front().front());
    else
      next.moveBefore(op);
  }
}

SmallVector<Value> Draft::loadResults(OpBuilder &builder) const {
  return llvm::map_to_vector(results, [&](Value result) -> Value {
    return memref::LoadOp::create(builder, result.getLoc(), result,
                                  ValueRange());
  });
}
