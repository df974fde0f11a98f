//===- Pools.cpp - Autoreleases and their pools ---------------------------===//

#include "Steps.h"

#include "mlir/Interfaces/CallInterfaces.h"

using namespace mlir;
using namespace mlir::pare::rc;
using namespace mlir::pare::rc::foreign;

/// By Objective-C's conventions, a parameter or a result that nothing uses need
/// not wait for the pool.
static void releaseIfUnused(unsigned node, AutoreleaseOp op, Facts &facts,
                            Rewriter &rewriter) {
  const Object &object = facts[op.getObject()];
  RuntimeAttr runtime = getRuntime(op);
  Operation *source = object.root.getDefiningOp();
  bool isParameter = !source && op->getBlock()->isEntryBlock() &&
                     isa<FunctionOpInterface>(op->getParentOp());
  if (!runtime || !runtime.getArc() || op.getRetaining() ||
      Value(object.root).getParentBlock() != op->getBlock() ||
      !(isParameter || isa_and_present<CallOpInterface>(source)) ||
      !object.dependents.empty() || object.mentions.back().node != node)
    return;
  if (!llvm::all_of(llvm::drop_end(object.mentions),
                    [&](Object::Mention mention) {
                      return facts.getOp<RetainOp>(mention.node) != nullptr;
                    }))
    return;
  rewriter.report(op, "AutoreleaseToRelease",
                  "released this object at once, since nothing uses it");
  createLike<ReleaseOp>(op, op.getObject());
  rewriter.remove(node);
}

/// What went into a pool last comes out first, so an autorelease that no other
/// follows can be a release just ahead of the pop.
static void releaseAtPop(unsigned node, PoolPopOp pop, Facts &facts,
                         Rewriter &rewriter) {
  Operation *push = pop.getPool().getDefiningOp<PoolPushOp>();
  if (!push)
    return;
  while (facts.graph.getPredecessors(node).size() == 1) {
    node = facts.graph.getPredecessors(node).front();
    Operation *op = facts.graph[node].op;
    auto autorelease = facts.getOp<AutoreleaseOp>(node);
    if (!autorelease) {
      if (facts.graph[node].kind == Node::Kind::Edge ||
          isa_and_present<PoolPushOp>(op) ||
          hasAny(facts.effects[node], Effect::Autorelease | Effect::Leave))
        return;
      continue;
    }
    if (autorelease.getReturned() || getRuntime(op) != getRuntime(pop) ||
        rewriter.isRemoved(node))
      return;
    rewriter.report(op, "AutoreleaseToRelease",
                    "released this object at the end of its pool");
    if (autorelease.getRetaining())
      createLike<RetainOp>(op, autorelease.getObject());
    createLike<ReleaseOp>(op, autorelease.getObject(), pop).setPrecise(true);
    rewriter.remove(node);
  }
}

static void removeIfEmpty(unsigned node, PoolPushOp push, Facts &facts,
                          Rewriter &rewriter) {
  if (!llvm::all_of(push->getUsers(), llvm::IsaPred<PoolPopOp>))
    return;
  llvm::SetVector<unsigned> inside;
  inside.insert_range(facts.graph.getSuccessors(node));
  SmallVector<unsigned> pops;
  // NOLINTNEXTLINE(modernize-loop-convert): the set grows.
  for (size_t next = 0; next < inside.size(); ++next) {
    unsigned other = inside[next];
    auto pop = facts.getOp<PoolPopOp>(other);
    if (pop && pop.getPool() == push.getPool()) {
      pops.push_back(other);
      continue;
    }
    if (facts.graph[other].kind == Node::Kind::Exit ||
        facts.getOp<PoolPushOp>(other) ||
        hasAny(facts.effects[other], Effect::Autorelease | Effect::Pop) ||
        failed(facts.spend(1)))
      return;
    inside.insert_range(facts.graph.getSuccessors(other));
  }
  if (!push.getPool().hasNUses(pops.size()))
    return;
  rewriter.report(push, "EmptyPool",
                  "removed this pool, since nothing goes into it");
  for (unsigned pop : pops)
    rewriter.remove(pop);
  rewriter.remove(node);
}

void foreign::simplifyPools(Facts &facts, Rewriter &rewriter) {
  for (unsigned node : llvm::seq(facts.graph.size())) {
    if (auto autorelease = facts.getOp<AutoreleaseOp>(node))
      releaseIfUnused(node, autorelease, facts, rewriter);
    else if (auto push = facts.getOp<PoolPushOp>(node))
      removeIfEmpty(node, push, facts, rewriter);
    else if (auto pop = facts.getOp<PoolPopOp>(node))
      releaseAtPop(node, pop, facts, rewriter);
  }
}
