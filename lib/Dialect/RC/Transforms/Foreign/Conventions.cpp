//===- Conventions.cpp - Functions whose callers are all known ------------===//

#include "Conventions.h"

#include "Lifetime.h"
#include "Steps.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/IR/RegionKindInterface.h"

using namespace mlir;
using namespace mlir::pare::rc;
using namespace mlir::pare::rc::foreign;

static bool isLocal(FunctionOpInterface function) {
  if (function.isExternal() || getRole(function) || isCoroutine(function) ||
      mayBeGraphRegion(function.getFunctionBody()))
    return false;
  if (auto linked = dyn_cast<LLVM::LLVMFuncOp>(*function))
    return llvm::is_contained({LLVM::Linkage::Internal, LLVM::Linkage::Private},
                              linked.getLinkage());
  return function.isPrivate();
}

void Conventions::findCalls(Operation *root) {
  calls.clear();
  if (!root->hasTrait<OpTrait::SymbolTable>())
    return;
  DenseMap<StringAttr, Operation *> locals;
  for (auto function : root->getRegion(0).getOps<FunctionOpInterface>())
    if (isLocal(function))
      locals[function.getNameAttr()] = function;
  if (locals.empty())
    return;
  std::optional<SymbolTable::UseRange> uses =
      SymbolTable::getSymbolUses(&root->getRegion(0));
  if (!uses)
    return;

  DenseSet<Operation *> escaping;
  for (SymbolTable::SymbolUse use : *uses) {
    Operation *function = locals.lookup(use.getSymbolRef().getRootReference());
    if (!function)
      continue;
    auto call = dyn_cast<CallOpInterface>(use.getUser());
    if (call && analysis.getCallee(call) == function && !getRole(call))
      calls[function].push_back(call);
    else
      escaping.insert(function);
  }
  calls.remove_if([&](auto &entry) { return escaping.contains(entry.first); });
}

//===----------------------------------------------------------------------===//
// Parameters
//===----------------------------------------------------------------------===//

namespace {
/// Finds the parameters that some caller may not keep alive.
class Lenders {
public:
  explicit Lenders(EffectAnalysis &analysis) : analysis(analysis) {}

  void visit(FunctionOpInterface caller, ArrayRef<CallOpInterface> calls);
  void refuseAll(CallOpInterface call);
  void refuse(Value parameter);
  bool isRefused(Value parameter) const { return refused.contains(parameter); }

private:
  EffectAnalysis &analysis;
  DenseSet<Value> refused;
  /// The parameters that are kept alive only if the key is.
  DenseMap<Value, SmallVector<Value>> dependents;
};
} // namespace

void Lenders::refuse(Value parameter) {
  SmallVector<Value> worklist = {parameter};
  while (!worklist.empty())
    if (Value next = worklist.pop_back_val(); refused.insert(next).second)
      llvm::append_range(worklist, dependents[next]);
}

void Lenders::refuseAll(CallOpInterface call) {
  for (Value parameter : analysis.getCallee(call).getArguments())
    refuse(parameter);
}

void Lenders::visit(FunctionOpInterface caller,
                    ArrayRef<CallOpInterface> calls) {
  Facts facts(caller.getFunctionBody(), analysis);
  DenseMap<Operation *, unsigned> nodes;
  for (const Node *node : facts.graph.getNodes())
    if (node->kind == Node::Kind::Other && node->op)
      nodes[node->op] = node->index;

  llvm::MapVector<const Object *, SmallVector<std::pair<unsigned, Value>>>
      passed;
  for (CallOpInterface call : calls) {
    if (!nodes.contains(call)) {
      refuseAll(call);
      continue;
    }
    for (auto [argument, parameter] : llvm::zip(
             call.getArgOperands(), analysis.getCallee(call).getArguments()))
      if (isPointer(argument))
        passed[&facts[argument]].emplace_back(nodes.at(call), parameter);
  }

  Lifetime lifetime(facts);
  for (auto &[object, sites] : passed) {
    bool isKnown = succeeded(lifetime.analyse(*object, /*includesUses=*/true));
    for (auto [node, parameter] : sites) {
      if (object->isInert || (isKnown && lifetime.isHeldThrough(node)))
        continue;
      auto own = dyn_cast<BlockArgument>(object->root);
      if (own && own.getOwner() == &caller.front() && !isRefused(own))
        dependents[own].push_back(parameter);
      else
        refuse(parameter);
    }
  }
}

bool Conventions::findLentParameters(Operation *root) {
  // A count of one runtime may keep nothing alive for another.
  DenseSet<Attribute> runtimes;
  root->walk([&](Operation *op) {
    if (isCountOp(op))
      runtimes.insert(getCounter(op));
  });
  if (runtimes.size() > 1)
    return false;

  Lenders lenders(analysis);
  llvm::MapVector<Operation *, SmallVector<CallOpInterface>> byCaller;
  for (auto &[callee, sites] : calls) {
    for (CallOpInterface call : sites) {
      auto caller = call->getParentOfType<FunctionOpInterface>();
      if (caller && !mayBeGraphRegion(caller.getFunctionBody()))
        byCaller[caller].push_back(call);
      else
        lenders.refuseAll(call);
    }
  }
  for (auto &[op, sites] : byCaller) {
    auto caller = cast<FunctionOpInterface>(op);
    if (!calls.contains(op))
      for (Value parameter : caller.getArguments())
        lenders.refuse(parameter);
    if (callsFunctionThatReturnsTwice(caller, analysis))
      for (CallOpInterface call : sites)
        lenders.refuseAll(call);
    else
      lenders.visit(caller, sites);
  }

  bool isAnyLent = false;
  for (Operation *op : llvm::make_first_range(calls)) {
    auto function = cast<FunctionOpInterface>(op);
    ArgumentSet lent;
    for (BlockArgument parameter :
         function.getArguments().take_front(ArgumentSet::kNumDistinct))
      if (isPointer(parameter) && !lenders.isRefused(parameter))
        lent.insert(parameter.getArgNumber());
    analysis.setLent(function, lent);
    isAnyLent |= lent != ArgumentSet();
  }
  return isAnyLent;
}

//===----------------------------------------------------------------------===//
// Results
//===----------------------------------------------------------------------===//

static SmallVector<Operation *> getReturns(FunctionOpInterface function) {
  SmallVector<Operation *> returns;
  for (Block &block : function.getFunctionBody())
    if (block.back().hasTrait<OpTrait::ReturnLike>())
      returns.push_back(&block.back());
  return returns;
}

/// The half of a handshake that `op` ends with, or null.
static AutoreleaseOp getOffer(Operation *op) {
  Operation *previous = op->getPrevNode();
  while (previous &&
         (isMemoryEffectFree(previous) || isa<LLVM::LifetimeEndOp>(previous)))
    previous = previous->getPrevNode();
  auto offer = dyn_cast_if_present<AutoreleaseOp>(previous);
  return offer && offer.getReturned() && !offer.getRetaining() &&
                 op->getNumOperands() == 1 &&
                 stripForwarding(op->getOperand(0)) ==
                     stripForwarding(offer.getObject())
             ? offer
             : nullptr;
}

/// The half of a handshake that follows `call` as an op, or null.
static RetainOp getAcceptance(CallOpInterface call) {
  auto retain = dyn_cast_if_present<RetainOp>(call->getNextNode());
  return retain && retain.getReturned() &&
                 retain.getObject() == call->getResult(0) &&
                 getAttachment(call) == Attachment::None
             ? retain
             : nullptr;
}

void Conventions::makeResultOwned(FunctionOpInterface function) {
  SmallVector<AutoreleaseOp> offers;
  for (Operation *op : getReturns(function)) {
    if (AutoreleaseOp offer = getOffer(op))
      offers.push_back(offer);
    else if (op->getNumOperands() != 1 ||
             !op->getOperand(0).getDefiningOp<LLVM::ZeroOp>())
      return;
  }
  auto accepts = [](CallOpInterface call) {
    return getAcceptance(call) || (isa<LLVM::CallOp>(call) &&
                                   getAttachment(call) == Attachment::Retain);
  };
  if (offers.empty() || !llvm::all_of(calls[function], accepts))
    return;

  remarks.passed(function, "OwnedResult",
                 "all callers now take this result without a handshake");
  owningRuntimes[function] = getRuntime(offers.front());
  tally.callsSimplified += offers.size() + calls[function].size();
  llvm::for_each(offers, eraseForwarding);
  for (CallOpInterface call : calls[function]) {
    if (RetainOp retain = getAcceptance(call))
      eraseForwarding(retain);
    else
      detachRetain(call);
  }
}

/// The function need not give a reference if a release of its result, put
/// before each return, would cancel. Its callers then retain the result
/// themselves.
void Conventions::makeResultBorrowed(FunctionOpInterface function) {
  RuntimeAttr runtime = owningRuntimes.at(function);
  SmallVector<Operation *> releases;
  for (Operation *op : getReturns(function)) {
    OpBuilder builder(op);
    releases.push_back(
        ReleaseOp::create(builder, op->getLoc(), op->getOperand(0),
                          /*precise=*/true, runtime, FlatSymbolRefAttr()));
  }
  Facts facts(function.getFunctionBody(), analysis);
  Rewriter rewriter(facts, tally);
  if (failed(cancelWebsOf(releases, facts, rewriter))) {
    for (Operation *release : releases)
      release->erase();
    return;
  }
  rewriter.commit();

  remarks.passed(function, "BorrowedResult",
                 "left the retain of this result to the callers");
  owningRuntimes.erase(function);
  for (CallOpInterface call : calls[function]) {
    OpBuilder builder(call->getNextNode());
    RetainOp::create(builder, call.getLoc(), call->getResult(0))
        .setRuntimeAttr(runtime);
    ++tally.retainsPushed;
  }
}

void Conventions::simplifyResult(FunctionOpInterface function) {
  if (!calls.contains(function))
    return;
  if (!givesReference(function))
    makeResultOwned(function);
  if (givesReference(function))
    makeResultBorrowed(function);
}
