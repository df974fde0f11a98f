//===- Borrows.cpp - Which parameters are owned ---------------------------===//
//
// Three facts spread until nothing changes. Backward: a value is *kept* if it
// ends up in an object or a result, and *updated* if it had best be unique.
// Forward: a value is *mortal* if it may be the function's own. A parameter is
// owned if it is kept or updated, if a recursive call passes it a mortal value,
// or if a recursion descends into it and nothing else needs it.
//
//===----------------------------------------------------------------------===//

#include "pare/Dialect/RC/Transforms/Passes.h"
#include "pare/Support/AddressTakers.h"

#include "Insert.h"
#include "Proof.h"
#include "mlir/Analysis/CallGraph.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "pare/Dialect/RC/IR/Resources.h"
#include "pare/Support/Actions.h"
#include "pare/Support/Remarks.h"
#include "pare/Support/TailCalls.h"
#include "llvm/ADT/SCCIterator.h"

namespace mlir::pare {
#define GEN_PASS_DEF_RCINFERBORROWSPASS
#include "pare/Dialect/RC/Transforms/Passes.h.inc"
} // namespace mlir::pare

using namespace mlir;
using namespace mlir::pare;
using namespace mlir::pare::rc;

static constexpr Remarks remarks("rc-infer-borrows");

namespace {
enum Fact : uint8_t { Kept, Updated, Mortal };

/// A graph in which each fact of a value implies some of others.
class Inference {
public:
  Inference(Usages &usages, const DenseSet<Operation *> &open,
            const DenseMap<Operation *, size_t> &cycles)
      : usages(usages), open(open), cycles(cycles) {}

  void add(FunctionOpInterface function);
  void solve();
  bool holds(Value value, Fact fact) const {
    return facts.contains({value, fact});
  }

private:
  using Claim = std::pair<Value, unsigned>;

  void imply(Claim reason, Claim consequence) {
    implied[reason].push_back(consequence);
  }
  void addFlow(Value from, Value to);
  void addCall(CallOpInterface call, FunctionOpInterface caller,
               FunctionOpInterface callee);
  void addOp(Operation *op, FunctionOpInterface function);
  void addReuse(FunctionOpInterface function);

  Usages &usages;
  const DenseSet<Operation *> &open;
  const DenseMap<Operation *, size_t> &cycles;
  /// Parameters into whose fields a recursion descends.
  SetVector<Value> traversed;
  /// Parameters whose argument may outlive a call from outside the recursion.
  DenseSet<Value> stillNeeded;
  SetVector<Claim> facts;
  DenseMap<Claim, SmallVector<Claim, 2>> implied;
};

struct RCInferBorrows : pare::impl::RCInferBorrowsPassBase<RCInferBorrows> {
  void runOnOperation() override;
  bool decide(FunctionOpInterface function, const Inference &inference,
              Usages &usages, const Holders &holders);
};
} // namespace

void Inference::addFlow(Value from, Value to) {
  if (!isNative(to.getType()))
    return;
  imply({to, Kept}, {from, Kept});
  imply({to, Updated}, {from, Updated});
  imply({from, Mortal}, {to, Mortal});
}

void Inference::addCall(CallOpInterface call, FunctionOpInterface caller,
                        FunctionOpInterface callee) {
  for (auto [argument, parameter] :
       llvm::zip(call.getArgOperands(), callee.getArguments())) {
    if (!isNative(argument.getType()))
      continue;
    imply({parameter, Kept}, {argument, Kept});
    imply({parameter, Updated}, {argument, Updated});
    if (cycles.lookup(caller) != cycles.lookup(callee)) {
      if (!argument.hasOneUse() || !argument.getDefiningOp<CallOpInterface>() ||
          argument.getParentBlock() != call->getBlock())
        stillNeeded.insert(parameter);
      continue;
    }
    imply({argument, Mortal}, {parameter, Kept});
    if (auto field = argument.getDefiningOp<FieldOp>();
        field && field.getObject() == parameter)
      traversed.insert(parameter);
  }
}

void Inference::addOp(Operation *op, FunctionOpInterface function) {
  if (auto select = dyn_cast<SelectLikeOpInterface>(op)) {
    addFlow(select.getTrueValue(), op->getResult(0));
    return addFlow(select.getFalseValue(), op->getResult(0));
  }
  if (op->getParentOp() == function && op->hasTrait<OpTrait::ReturnLike>())
    for (Value result : op->getOperands())
      facts.insert({result, Kept});
  std::optional<Usage> usage = usages.get(op);
  if (!usage || isa<RetainOp, ReleaseOp>(op))
    return;
  for (Value result : usage->gained)
    facts.insert({result, Mortal});
  if (usage->lent) {
    imply({usage->lent, Updated}, {op->getOperand(0), Updated});
    // These hand over their content at no cost.
    if (isa<ValueType, AnyType>(op->getOperand(0).getType()))
      imply({usage->lent, Kept}, {op->getOperand(0), Kept});
    imply({op->getOperand(0), Mortal}, {usage->lent, Mortal});
  }
  auto call = dyn_cast<CallOpInterface>(op);
  if (FunctionOpInterface callee = call ? usages.getTarget(op) : nullptr;
      open.contains(callee))
    return addCall(call, function, callee);
  for (Value value : usage->consumed) {
    bool isUpdated = call || (updatesArray(op) && value == op->getOperand(0));
    facts.insert({value, isUpdated ? Updated : Kept});
  }
}

/// What is taken apart may give its memory to an object of its size. A
/// parameter that is declared owned may also make room for any other.
void Inference::addReuse(FunctionOpInterface function) {
  auto getSize = [&](Type type, StringRef constructor) {
    return usages.layouts.get(type, constructor, function).size;
  };
  DenseSet<unsigned> sizes;
  function.walk([&](NewOp op) {
    if (!op.getFields().empty() && isa<RefType>(op.getType()))
      sizes.insert(getSize(op.getType(), op.getConstructor()));
  });
  if (sizes.empty())
    return;
  function.walk([&](FieldOp op) {
    if (isa<ValueType>(op.getObject().getType()))
      return;
    auto parameter = dyn_cast<BlockArgument>(op.getObject());
    if (sizes.contains(
            getSize(op.getObject().getType(), op.getConstructor())) ||
        (parameter && parameter.getOwner() == &function.front() &&
         isOwnedParameter(function, parameter.getArgNumber())))
      facts.insert({op.getObject(), Updated});
  });
}

void Inference::add(FunctionOpInterface function) {
  for (BlockArgument parameter : function.getArguments()) {
    if (open.contains(function)) {
      imply({parameter, Updated}, {parameter, Kept});
      imply({parameter, Kept}, {parameter, Mortal});
    } else if (isOwnedParameter(function, parameter.getArgNumber())) {
      facts.insert({parameter, Mortal});
    }
  }
  for (auto &[from, targets] : findFlows(function))
    for (Value to : targets)
      addFlow(from->get(), to);
  function.getFunctionBody().walk([&](Operation *op) { addOp(op, function); });
  addReuse(function);
}

void Inference::solve() {
  // What dies with the call is freed on the way, and not in a second pass.
  for (Value parameter : traversed)
    if (!stillNeeded.contains(parameter))
      facts.insert({parameter, Kept});
  for (size_t next = 0; next < facts.size(); ++next)
    facts.insert_range(implied.lookup(facts[next]));
}

/// Whether the counts of `function` can be placed, anew if it has any.
static bool mayPlaceCounts(FunctionOpInterface function, Usages &usages,
                           const Holders &holders,
                           const AddressTakers &takers) {
  if (isImplicit(function))
    return true;
  auto isPlain = [&](Operation *op) {
    auto release = dyn_cast<ReleaseOp>(op);
    if (release && holders.contains(release.getObject().getType()))
      return WalkResult::advance();
    return WalkResult(success(!isa<UnpackOp, ForgetOp, ContextEmptyOp>(op) &&
                              !op->hasAttr("on_stack") &&
                              !(release && release.getPrecise() &&
                                isNative(release.getObject().getType()))));
  };
  prepareForCounts(function);
  return !function.walk(isPlain).wasInterrupted() &&
         !takers.occurIn(function) &&
         succeeded(proveBalanced(function, usages, /*explains=*/false)) &&
         !Lending(function, usages).getObstacle();
}

static DenseMap<Operation *, size_t> numberCycles(ModuleOp module) {
  DenseMap<Operation *, size_t> cycles;
  const CallGraph graph(module);
  for (auto nodes = llvm::scc_begin(&graph); !nodes.isAtEnd(); ++nodes) {
    size_t number = cycles.size();
    for (const CallGraphNode *node : *nodes)
      if (!node->isExternal())
        cycles[node->getCallableRegion()->getParentOp()] = number;
  }
  return cycles;
}

/// The functions whose signatures may change: private ones that only
/// `placeable` functions call. A closure adapts to its function.
static DenseSet<Operation *> findOpen(ModuleOp module,
                                      const SetVector<Operation *> &placeable,
                                      Usages &usages) {
  DenseSet<Operation *> open;
  std::optional<SymbolTable::UseRange> uses =
      SymbolTable::getSymbolUses(&module.getBodyRegion());
  if (!uses)
    return open;
  for (Operation *function : placeable)
    if (cast<FunctionOpInterface>(function).isPrivate() &&
        !function->hasAttr(kTailConventionAttrName))
      open.insert(function);
  for (SymbolTable::SymbolUse use : *uses) {
    Operation *user = use.getUser();
    Operation *named =
        usages.symbols.lookupSymbolIn(module, use.getSymbolRef());
    if (usages.getTarget(user) != named ||
        (!isa<ClosureOp>(user) &&
         !placeable.contains(user->getParentOfType<FunctionOpInterface>())))
      open.erase(named);
  }
  return open;
}

/// A recursion that lends itself views keeps its signatures. If it owned their
/// arrays, it would have to release them after the call.
static void closeLendersOfViews(const SetVector<Operation *> &placeable,
                                const DenseMap<Operation *, size_t> &cycles,
                                Usages &usages, DenseSet<Operation *> &open) {
  DenseSet<size_t> lending;
  for (Operation *function : placeable) {
    bool hasView = false, passesMemory = false;
    function->walk([&](Operation *op) {
      hasView |= isa<ArrayViewOp, ArrayMutableViewOp>(op);
      auto callee = cycles.find(usages.getTarget(op));
      passesMemory |=
          callee != cycles.end() && callee->second == cycles.lookup(function) &&
          llvm::any_of(op->getOperandTypes(), llvm::IsaPred<BaseMemRefType>);
    });
    if (hasView && passesMemory)
      lending.insert(cycles.lookup(function));
  }
  for (Operation *function : placeable)
    if (lending.contains(cycles.lookup(function)))
      open.erase(function);
}

/// Says whether the signature has changed.
bool RCInferBorrows::decide(FunctionOpInterface function,
                            const Inference &inference, Usages &usages,
                            const Holders &holders) {
  bool hasChanged = false;
  for (auto [position, parameter] : llvm::enumerate(function.getArguments())) {
    bool isOwned = inference.holds(parameter, Kept);
    if (!usages.layouts.isCounted(parameter.getType(), function) ||
        isOwned == isOwnedParameter(function, position))
      continue;
    // Its owner decides when a resource is finalized.
    if (holders.contains(parameter.getType())) {
      remarks.missed(function, "HoldsResource",
                     "parameter " + Twine(position) +
                         " may hold a resource, so it stays as it is declared");
      continue;
    }
    if (!mayRewrite(function, "change who owns a parameter"))
      continue;
    hasChanged = true;
    if (isOwned)
      function.setArgAttr(position, RCDialect::kOwnedAttrName,
                          UnitAttr::get(&getContext()));
    else
      function.removeArgAttr(position, RCDialect::kOwnedAttrName);
    ++(isOwned ? numOwned : numBorrowed);
    remarks.passed(function, isOwned ? "Owned" : "Borrowed",
                   "parameter " + Twine(position) +
                       (!isOwned ? " is borrowed, since it is only looked at"
                        : inference.holds(parameter, Updated)
                            ? " is owned, so that it can be updated in place"
                            : " is owned, since it is kept, is freed on the "
                              "way or would cost a tail call"));
  }
  return hasChanged;
}

/// A resource lives on until where it was released.
static LogicalResult recount(FunctionOpInterface function, Usages &usages,
                             const Holders &holders) {
  SmallVector<Operation *> anchors;
  function->walk([&](Operation *op) {
    if (!isa<RetainOp, ReleaseOp>(op) || !isLinear(op->getOperand(0)))
      return;
    OpBuilder builder(op);
    if (isa<ReleaseOp>(op) && holders.contains(op->getOperand(0).getType()))
      anchors.push_back(
          KeepAliveOp::create(builder, op->getLoc(), op->getOperand(0)));
    op->erase();
  });
  Inserted inserted;
  LogicalResult result = insertCounts(function, usages, inserted);
  for (Operation *anchor : anchors)
    anchor->erase();
  holders.pinReleases(function);
  return result;
}

void RCInferBorrows::runOnOperation() {
  ModuleOp module = getOperation();
  Usages usages;
  expandMatches(module, usages.layouts);
  Holders holders(module);
  AddressTakers takers(module);
  SetVector<Operation *> placeable;
  for (auto function : module.getOps<FunctionOpInterface>()) {
    if (function.isExternal() || !touchesReferences(function))
      continue;
    if (mayPlaceCounts(function, usages, holders, takers))
      placeable.insert(function);
    else
      remarks.missed(
          function, "CountsKept",
          "its counts cannot be placed anew, so it and its callees keep "
          "their signatures");
  }
  if (placeable.empty())
    return;
  DenseSet<Operation *> open = findOpen(module, placeable, usages);
  DenseMap<Operation *, size_t> cycles = numberCycles(module);
  closeLendersOfViews(placeable, cycles, usages, open);
  Inference inference(usages, open, cycles);
  for (Operation *function : placeable)
    inference.add(cast<FunctionOpInterface>(function));
  inference.solve();

  DenseSet<Operation *> changed;
  for (Operation *function : placeable)
    if (open.contains(function) &&
        decide(cast<FunctionOpInterface>(function), inference, usages, holders))
      changed.insert(function);
  for (Operation *function : placeable) {
    // Pairing does not know that an object keeps its fields alive.
    WalkResult search = function->walk([&](Operation *op) {
      return WalkResult(
          failure(op == function ? changed.contains(op)
                                 : isa<FieldOp, UnboxOp>(op) ||
                                       changed.contains(usages.getTarget(op))));
    });
    if (isImplicit(function) || !search.wasInterrupted())
      continue;
    if (failed(recount(cast<FunctionOpInterface>(function), usages, holders)))
      return signalPassFailure();
    ++numRecounted;
  }
}
