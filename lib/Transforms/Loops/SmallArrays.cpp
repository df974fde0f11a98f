//===- SmallArrays.cpp - Small arrays of one iteration become values ------===//
//
//   for i { t = alloca[2]; for c to 2 { t[c] = f(c) }; use(t[0], t[1]) }
//
// Unrolling the short loops makes every subscript of `t` a constant. Where that
// does not succeed, the allocation stays, and the nest has no model.
//
//===----------------------------------------------------------------------===//

#include "Draft.h"
#include "Normalize.h"

#include "pare/Support/Speculation.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/IR/IRMapping.h"
#include "mlir/IR/Matchers.h"

using namespace mlir;
using namespace mlir::pare;

static constexpr uint64_t kMaxTripCount = 16;
/// The most ops that unrolling may add to a nest.
static constexpr int64_t kMaxNewOps = 1024;

/// The loops whose counters reach a subscript of a stack buffer inside `body`.
static DenseSet<Operation *> findIndexingLoops(Operation *body) {
  SetVector<Value> sources;
  body->walk([&](memref::AllocaOp array) {
    for (Operation *user : array->getUsers())
      if (poly::isLoad(user) || poly::isStore(user))
        sources.insert_range(poly::getSubscriptMap(user).second);
  });
  DenseSet<Operation *> loops;
  for (unsigned next = 0; next < sources.size(); ++next) {
    Value source = sources[next];
    if (scf::ForOp loop = scf::getForInductionVarOwner(source))
      loops.insert(loop);
    else if (Operation *op = source.getDefiningOp(); op && body->isAncestor(op))
      sources.insert_range(op->getOperands());
  }
  return loops;
}

static void unroll(scf::ForOp loop, uint64_t tripCount) {
  ImplicitLocOpBuilder builder(loop.getLoc(), loop);
  Value variable = loop.getLowerBound();
  SmallVector<Value> carried(loop.getInits());
  for (uint64_t trip = 0; trip < tripCount; ++trip) {
    IRMapping copies;
    copies.map(loop.getInductionVar(), variable);
    copies.map(loop.getRegionIterArgs(), carried);
    for (Operation &op : loop.getBody()->without_terminator())
      builder.clone(op, copies);
    carried = llvm::map_to_vector(loop.getYieldedValues(), [&](Value value) {
      return copies.lookupOrDefault(value);
    });
    variable = arith::AddIOp::create(builder, variable, loop.getStep());
  }
  loop.replaceAllUsesWith(carried);
  loop.erase();
}

static void foldConstants(Operation *body) {
  body->walk([](Operation *op) {
    OpBuilder builder(op);
    SmallVector<Value> folded;
    if (op->getNumOperands() > 0 && isSafeToHoist(op) &&
        llvm::all_of(op->getOperands(),
                     [](Value it) { return matchPattern(it, m_Constant()); }) &&
        succeeded(builder.tryFold(op, folded)) && !folded.empty())
      op->replaceAllUsesWith(folded);
  });
}

void pare::promoteSmallArrays(Operation *body) {
  DenseSet<Operation *> loops = findIndexingLoops(body);
  if (loops.empty())
    return;
  int64_t opsLeft = kMaxNewOps;
  body->walk([&](scf::ForOp loop) {
    std::optional<APInt> count = loop.getStaticTripCount();
    if (!loops.erase(loop) || !count || count->ugt(kMaxTripCount) ||
        loop->getParentOp() == body)
      return;
    loop->walk([&](Operation *) { opsLeft -= count->getZExtValue(); });
    if (opsLeft >= 0)
      unroll(loop, count->getZExtValue());
  });
  foldConstants(body);
  promoteSlots(body);
}
