//===- Inert.cpp - Ops that do nothing ------------------------------------===//

#include "../Edges.h"
#include "Steps.h"

using namespace mlir;
using namespace mlir::pare::rc;
using namespace mlir::pare::rc::foreign;

/// An op is copied onto at most so many edges, and onto more than one only if
/// none has to be split.
static constexpr size_t kMaxCopies = 2;

static bool isCast(Operation *op, EffectAnalysis &analysis) {
  return analysis.findRole(op) == Role::Casts && op->getNumSuccessors() == 0 &&
         op->getNumOperands() == 1 &&
         op->getOperandTypes() == op->getResultTypes();
}

void foreign::removeInert(Facts &facts, Rewriter &rewriter) {
  for (const Node *node : facts.graph.getNodes()) {
    Operation *op = node->op;
    if (node->kind != Node::Kind::Other || !op)
      continue;
    if (isCast(op, facts.analysis)) {
      rewriter.report(op, "CastRemoved", "removed a call that only casts");
      rewriter.remove(node->index);
    } else if ((isRetain(op) || isRelease(op) ||
                isa<AutoreleaseOp, ClaimOp, RetainBlockOp>(op)) &&
               facts[op->getOperand(0)].isInert &&
               (op->getNumResults() == 0 ||
                op->getOperandTypes() == op->getResultTypes())) {
      rewriter.report(op, "Inert",
                      "removed this op, since its object has no count");
      rewriter.remove(node->index);
    }
  }
}

/// Whether the op of `node` could as well come first in the block of `object`.
static bool mayComeFirst(unsigned node, const Object &object,
                         const Facts &facts) {
  constexpr unsigned kMaxDistance = 32;
  const FlowGraph &graph = facts.graph;
  unsigned start = graph.getSuccessors(object.definitions.front()).front();
  bool isImprecise = isImpreciseRelease(facts.effects[node]);
  for (unsigned distance = 0; distance < kMaxDistance; ++distance) {
    if (graph.getPredecessors(node).size() != 1)
      break;
    node = graph.getPredecessors(node).front();
    if (node == start)
      return true;
    Effect effects = facts.effects[node];
    if (graph[node].kind == Node::Kind::Edge ||
        (effects != Effect::None &&
         !(isImprecise && isImpreciseRelease(effects))))
      break;
  }
  return false;
}

static void skipNullEdgesOf(const Object &object, Facts &facts,
                            Rewriter &rewriter) {
  unsigned node = object.counts.front();
  Operation *op = facts.graph[node].op;
  if (op->getAttr("returned") || !mayComeFirst(node, object, facts))
    return;
  SmallVector<std::pair<unsigned, Value>> sources;
  for (unsigned edge : object.definitions)
    for (auto [from, to] : facts.graph[edge].flows)
      if (to == object.root && !(from && facts[from].isInert))
        sources.emplace_back(edge, from);

  auto isUsable = [&](std::pair<unsigned, Value> source) {
    EdgeSite site = facts.graph[source.first].site;
    return source.second &&
           source.second.getType() == op->getOperand(0).getType() &&
           (site == EdgeSite::BeforeTerminator ||
            (site == EdgeSite::NewBlock && sources.size() == 1));
  };
  if (sources.size() == object.definitions.size() ||
      sources.size() > kMaxCopies || !llvm::all_of(sources, isUsable))
    return;
  rewriter.report(op, "NullSkipped",
                  "moved this op onto the edges where its object is not null");
  for (auto [edge, from] : sources)
    rewriter.copyToEdge(node, edge, from);
  rewriter.remove(node);
}

void foreign::skipNullEdges(Facts &facts, Rewriter &rewriter) {
  for (const Object &object : facts.objects)
    if (!object.counts.empty() && object.definitions.size() > 1)
      skipNullEdgesOf(object, facts, rewriter);
}
