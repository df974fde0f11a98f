//===- Rewriter.cpp - The changes that one step plans ---------------------===//

#include "Rewriter.h"

#include "../Edges.h"

using namespace mlir;
using namespace mlir::pare::rc;
using namespace mlir::pare::rc::foreign;

void Rewriter::removePaired(unsigned node) {
  removed.insert({node, {/*isPaired=*/true, nullptr}});
  facts.effects[node] = Effect::None;
}

void Rewriter::remove(unsigned node, Value replacement) {
  removed.insert({node, {/*isPaired=*/false, replacement}});
}

void Rewriter::copyToEdge(unsigned node, unsigned edge, Value object,
                          bool isEarly) {
  Operation *op = facts.graph[node].op;
  Copies &ops = copies[edge];
  if (isRetain(op))
    ops.retains.push_back({op, object});
  else
    ops.others.insert(isEarly ? ops.others.begin() : ops.others.end(),
                      {op, object});
  facts.effects[edge] |=
      isRelease(op) ? Effect::Access | Effect::Release : Effect::Access;
  facts.needsLoaded.set(edge);
}

void Rewriter::makeReleasesPrecise(const Object &object) {
  for (unsigned node : object.counts) {
    if (auto release = facts.getOp<ReleaseOp>(node)) {
      release.setPrecise(true);
      if (!isRemoved(node))
        facts.effects[node] |= Effect::Access;
    }
  }
}

void Rewriter::report(Operation *op, StringRef name, const Twine &message) {
  remarks.passed(op, name, message);
  ++tally.callsSimplified;
  hasChanged = true;
}

bool Rewriter::commit() {
  EdgeWriter edges;
  for (auto &[edge, ops] : copies) {
    OpBuilder builder = edges.at(facts.graph[edge]);
    for (auto [op, object] : llvm::concat<Copy>(ops.retains, ops.others)) {
      Operation *copy = builder.clone(*op);
      copy->setOperand(0, edges.remap(object));
      ++(isRetain(op) ? tally.retainsPushed : tally.releasesPushed);
    }
  }

  // One op's replacement may be another one's result, so uses move first.
  DenseMap<Value, Value> replacements;
  for (auto [node, removal] : removed) {
    Operation *op = facts.graph[node].op;
    if (!removal.replacement || op->getNumResults() == 0)
      continue;
    Value replacement =
        replacements.lookup_or(removal.replacement, removal.replacement);
    op->getResult(0).replaceAllUsesWith(replacement);
    replacements[op->getResult(0)] = replacement;
  }
  for (auto [node, removal] : removed) {
    Operation *op = facts.graph[node].op;
    if (removal.isPaired)
      erasePaired(op, tally);
    else if (op->use_empty())
      op->erase();
    else
      eraseForwarding(op);
  }
  return hasChanged || !removed.empty() || !copies.empty();
}
