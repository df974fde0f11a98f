//===- Handshakes.cpp - Results that are handed to a caller ---------------===//
//
// A callee ends in `rc.autorelease returned` and its caller goes on with
// `rc.retain returned` or `rc.claim`. If the two meet, the object skips the
// pool.
//
//===----------------------------------------------------------------------===//

#include "Steps.h"

#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "pare/Support/LLVMAttributes.h"
#include "pare/Support/Walks.h"

using namespace mlir;
using namespace mlir::pare::rc;
using namespace mlir::pare::rc::foreign;

namespace {
class Handshakes {
public:
  Handshakes(Facts &facts, Rewriter &rewriter)
      : facts(facts), graph(facts.graph), rewriter(rewriter) {}

  void visitAutorelease(unsigned node, AutoreleaseOp op);
  void visitRetain(unsigned node, RetainOp op);

private:
  bool cancelInlined(unsigned node, AutoreleaseOp op);
  bool passResultOn(unsigned node, AutoreleaseOp op);
  bool makeTailCall(Operation *call);
  void giveUp(Operation *op);

  Facts &facts;
  const FlowGraph &graph;
  Rewriter &rewriter;
  std::optional<bool> hasStackMemory;
};
} // namespace

/// The plain form is another function, and must not be a tail call.
void Handshakes::giveUp(Operation *op) {
  rewriter.report(op, "HandshakeDropped",
                  "this op has no call or return to hand a reference over");
  constexpr StringLiteral kNames[] = {"returned", "callee", pare::carried::tail,
                                      "TailCallKind"};
  for (StringRef name : kNames)
    op->removeAttr(name);
}

/// Inlining brings both halves into one function.
bool Handshakes::cancelInlined(unsigned node, AutoreleaseOp op) {
  std::optional<unsigned> next = facts.findNext(node);
  if (!next || !op.getReturned() || !graph[*next].op ||
      getRuntime(op) != getRuntime(graph[*next].op))
    return false;
  const Object &object = facts[op.getObject()];
  auto retain = facts.getOpOn<RetainOp>(*next, object);
  if (auto claim = facts.getOpOn<ClaimOp>(*next, object))
    createLike<ReleaseOp>(claim, claim.getObject());
  else if (!retain || !retain.getReturned())
    return false;
  rewriter.report(op, "HandshakeCancelled",
                  "handed this reference over without the pool");
  rewriter.remove(node);
  rewriter.remove(*next);
  return true;
}

/// The callee's half meets our caller's only across a tail call.
bool Handshakes::makeTailCall(Operation *call) {
  auto plain = dyn_cast<LLVM::CallOp>(call);
  if (!plain)
    return false;
  if (plain.getTailCallKind() == LLVM::TailCallKind::Tail)
    return true;
  if (!hasStackMemory) {
    auto function = dyn_cast<LLVM::LLVMFuncOp>(graph.getRegion().getParentOp());
    hasStackMemory =
        !function || function.isVarArg() ||
        llvm::any_of(llvm::seq(function.getNumArguments()),
                     [&](unsigned index) {
                       return function.getArgAttr(
                                  index,
                                  LLVM::LLVMDialect::getByValAttrName()) !=
                              nullptr;
                     }) ||
        pare::holds<LLVM::AllocaOp>(function);
  }
  if (!*hasStackMemory)
    plain.setTailCallKind(LLVM::TailCallKind::Tail);
  return !*hasStackMemory;
}

/// What a call returns is as good to our caller as to us, with no retain and
/// autorelease between.
bool Handshakes::passResultOn(unsigned node, AutoreleaseOp op) {
  const Object &object = facts[op.getObject()];
  Operation *call = object.root.getDefiningOp();
  RuntimeAttr runtime = getRuntime(op);
  std::optional<unsigned> exit = facts.findNext(node);
  std::optional<unsigned> previous = facts.findPrevious(node);
  if (!runtime || !runtime.getArc() ||
      !isa_and_present<CallOpInterface>(call) || !exit ||
      graph[*exit].kind != Node::Kind::Exit || graph[*exit].used.size() != 1 ||
      &facts[graph[*exit].used.front()] != &object || !previous ||
      facts.findNext(*previous) != node || rewriter.isRemoved(*previous))
    return false;

  auto retain = facts.getOpOn<RetainOp>(*previous, object);
  Attachment attachment = getAttachment(call);
  if (retain
          ? attachment != Attachment::None || getRuntime(retain) != runtime ||
                facts.findPrevious(*previous) != object.definitions.front()
          : attachment != Attachment::Retain || graph[*previous].op != call ||
                !isa<LLVM::CallOp>(call))
    return false;
  // Pairing may have left such a callee to return what no pool holds.
  if (FunctionOpInterface callee = facts.analysis.getCallee(call);
      retain && !retain.getReturned() && callee && !callee.isExternal())
    return false;
  bool areBothHalves = op.getReturned() && (!retain || retain.getReturned());
  if (areBothHalves && !makeTailCall(call))
    return false;

  rewriter.report(op, "ResultPassedOn",
                  "returned this result as the callee did");
  rewriter.remove(node);
  if (retain) {
    rewriter.remove(*previous);
    return true;
  }
  detachRetain(call);
  // Clang keeps the result of such a call in use with a marker.
  for (unsigned between = *previous; between != *exit;
       between = graph.getSuccessors(between).front())
    if (Operation *marker = graph[between].op;
        marker && getRole(marker) == Role::Ignores &&
        marker->getNumResults() == 0 && marker->getNumSuccessors() == 0)
      rewriter.remove(between);
  return true;
}

void Handshakes::visitAutorelease(unsigned node, AutoreleaseOp op) {
  if (op.getRetaining() || cancelInlined(node, op) || passResultOn(node, op) ||
      !op.getReturned())
    return;
  // Whatever comes first, short of a return or the other half, ends the offer.
  std::optional<unsigned> next = facts.findNext(node);
  if (!next)
    return;
  Operation *other = graph[*next].op;
  if (graph[*next].kind == Node::Kind::Exit
          ? graph[*next].used.empty() && other && other->getNumOperands() == 0
          : hasAny(facts.effects[*next], Effect::Leave) &&
                llvm::none_of(facts[op.getObject()].mentions,
                              [](Object::Mention mention) {
                                return hasAny(mention.use, Use::Returns);
                              }))
    giveUp(op);
}

void Handshakes::visitRetain(unsigned node, RetainOp op) {
  constexpr unsigned kMaxDistance = 16;
  if (!op.getReturned() || rewriter.isRemoved(node))
    return;
  std::optional<unsigned> previous = node;
  for (unsigned distance = 0; previous && distance < kMaxDistance; ++distance) {
    previous = facts.findPrevious(*previous);
    if (!previous || hasAny(facts.effects[*previous], Effect::Autorelease))
      return;
    if (*previous == 0 ||
        llvm::is_contained(facts[op.getObject()].definitions, *previous))
      return giveUp(op);
  }
}

void foreign::simplifyHandshakes(Facts &facts, Rewriter &rewriter) {
  Handshakes handshakes(facts, rewriter);
  for (unsigned node : llvm::seq(facts.graph.size())) {
    if (auto autorelease = facts.getOp<AutoreleaseOp>(node))
      handshakes.visitAutorelease(node, autorelease);
    else if (auto retain = facts.getOp<RetainOp>(node))
      handshakes.visitRetain(node, retain);
  }
}
