//===- Lending.cpp - Which values need no reference of their own ----------===//

#include "Lending.h"

#include "../FlowGraph.h"
#include "pare/Support/AddressTakers.h"

#include "mlir/Dialect/UB/IR/UBOps.h"
#include "mlir/Interfaces/ControlFlowInterfaces.h"

using namespace mlir;
using namespace mlir::pare;
using namespace mlir::pare::rc;

Flows rc::findFlows(FunctionOpInterface function) {
  Flows flows;
  auto add = [&](OpOperand &from, Value to) {
    if ((isLinear(to) || isView(to)) && !llvm::is_contained(flows[&from], to))
      flows[&from].push_back(to);
  };
  function.walk([&](Operation *op) {
    if (auto branch = dyn_cast<BranchOpInterface>(op))
      for (OpOperand &operand : op->getOpOperands())
        if (auto to =
                branch.getSuccessorBlockArgument(operand.getOperandNumber()))
          add(operand, *to);
    if (!FlowGraph::entersRegionsOf(op))
      return;
    RegionBranchSuccessorMapping mapping;
    cast<RegionBranchOpInterface>(op).getSuccessorOperandInputMapping(mapping);
    auto addAll = [&](Operation &source) {
      for (OpOperand &operand : source.getOpOperands())
        for (Value to : mapping.lookup(&operand))
          add(operand, to);
    };
    addAll(*op);
    for (Region &region : op->getRegions())
      for (Block &block : region)
        addAll(block.back());
  });
  return flows;
}

Lending::Lending(FunctionOpInterface function, Usages &usages)
    : function(function), usages(usages), flows(findFlows(function)) {
  for (auto &[from, to] : flows) {
    targets.insert_range(to);
    for (Value target : to) {
      // An operand is consumed or not, wherever it goes.
      followers[from->get()].push_back(target);
      llvm::append_range(followers[target], to);
    }
  }
  for (BlockArgument parameter : function.getArguments()) {
    define(parameter);
    if (isCounted(parameter) &&
        isOwnedParameter(function, parameter.getArgNumber()))
      mortal.insert(parameter);
  }
  function.getFunctionBody().walk<WalkOrder::PreOrder>([&](Operation *op) {
    if (isa<FunctionOpInterface>(op))
      return WalkResult::skip();
    visit(op);
    return WalkResult::advance();
  });
  for (Value target : targets)
    define(target);
  findMortal();
  findCountedPoison();
  // Under its old name an array stays shared, and an update would copy it.
  if (findViewed(/*prefersPassedName=*/true))
    if (Operation *op = findViewed(/*prefersPassedName=*/false))
      obstacle = {
          op,
          "passes a view out of the reach of its array; pass the array too"};
}

void Lending::define(Value value) {
  if (usages.layouts.isCounted(value.getType(), function))
    counted.insert(value);
}

void Lending::visit(Operation *op) {
  bool mayPassOn = op->getNumSuccessors() != 0 ||
                   FlowGraph::entersRegionsOf(op) ||
                   isa<RegionBranchTerminatorOpInterface>(op);
  auto isUnexplained = [&](Value value) {
    return isLinear(value) && !targets.contains(value);
  };
  bool isKnown = true;
  for (Region &region : op->getRegions())
    for (Block &block : region)
      isKnown &= llvm::none_of(block.getArguments(), isUnexplained);
  if (op->getNumRegions() != 0 && !isSynchronous(op) && touchesReferences(op)) {
    obstacle = {op, "may use a reference after it has ended"};
  } else if (op->getNumRegions() != 0 && !op->getNextNode() &&
             touchesReferences(op)) {
    obstacle = {op, "ends a block and uses references in its regions"};
  } else if (op->getParentOp() == function &&
             op->hasTrait<OpTrait::ReturnLike>()) {
    return;
  } else if (auto select = dyn_cast<SelectLikeOpInterface>(op)) {
    define(op->getResult(0));
    followers[select.getTrueValue()].push_back(op->getResult(0));
    followers[select.getFalseValue()].push_back(op->getResult(0));
  } else if (mayPassOn) {
    isKnown &= llvm::none_of(op->getResults(), isUnexplained) &&
               llvm::all_of(op->getOpOperands(), [&](OpOperand &operand) {
                 return !isLinear(operand.get()) || isPassedOn(operand);
               });
  } else if (std::optional<Usage> usage = usages.get(op)) {
    for (Value result : op->getResults())
      if (result != usage->inert)
        define(result);
    for (Value result : usage->gained)
      if (isCounted(result) && result.getDefiningOp() == op)
        mortal.insert(result);
    if (Value field = usage->lent; field && isCounted(field)) {
      lenders[field] = op->getOperand(0);
      lent[op->getOperand(0)].push_back(field);
      followers[op->getOperand(0)].push_back(field);
    }
  } else {
    isKnown = false;
  }
  if (!isKnown)
    obstacle = {op, "may do anything with its references"};
}

void Lending::findMortal() {
  for (size_t next = 0; next < mortal.size(); ++next)
    for (Value follower : find(followers, mortal[next]))
      if (isCounted(follower))
        mortal.insert(follower);
}

void Lending::findCountedPoison() {
  DenseSet<Value> seen;
  function.walk([&](ub::PoisonOp poison) {
    SmallVector<Value> worklist = {poison};
    while (!worklist.empty()) {
      Value value = worklist.pop_back_val();
      if (isMortal(value))
        obstacle = {poison,
                    "stands in for a reference that has to be released"};
      if (seen.insert(value).second)
        llvm::append_range(worklist, find(followers, value));
    }
  });
}

bool Lending::isHandedOver(OpOperand &operand) const {
  const auto *found = flows.find(&operand);
  return found != flows.end() && isMortal(found->second.front());
}

/// Whether control passes both operands of one op on together.
static bool travelTogether(OpOperand &a, OpOperand &b) {
  auto branch = dyn_cast<BranchOpInterface>(a.getOwner());
  return !branch ||
         llvm::any_of(llvm::seq(branch->getNumSuccessors()),
                      [&](unsigned edge) {
                        MutableArrayRef<OpOperand> passed =
                            branch.getSuccessorOperands(edge)
                                .getMutableForwardedOperands();
                        return llvm::count_if(passed, [&](OpOperand &operand) {
                                 return &operand == &a || &operand == &b;
                               }) == 2;
                      });
}

/// The name under which `array` is passed on with its `view`, or null.
Value Lending::findPassedName(Value array, OpOperand &view, Value target) {
  for (OpOperand &operand : view.getOwner()->getOpOperands())
    if (operand.get() == array && travelTogether(operand, view))
      for (Value other : flows.lookup(&operand))
        if (other.getParentBlock() == target.getParentBlock() &&
            other.getDefiningOp() == target.getDefiningOp())
          return other;
  return nullptr;
}

static bool isInScope(Value array, Value target, DominanceInfo &dominance) {
  Block *block = target.getParentBlock();
  if (Operation *definer = target.getDefiningOp())
    return dominance.properlyDominates(array, definer);
  return array.getParentBlock() != block &&
         dominance.properlyDominates(array, &block->front());
}

/// Whether `result` may lead to the memory that the operand `view` does, which
/// may also be an address or a tensor.
static bool isDerived(OpResult result, Value view, bool isPassedOn) {
  Operation *op = result.getOwner();
  if (!isView(view))
    return isMemoryEffectFree(op) && !isLinear(result) &&
           !(isView(result) && view.getType().isInteger(1));
  if (!isView(result))
    return takesAddress(op) && !isLinear(result);
  // A callee may not return a view, but nothing binds an unknown op.
  if (op->getNumRegions() != 0 || hasUnknownEffects(op))
    return !isPassedOn && !isa<CallOpInterface>(op);
  return llvm::is_contained(getViewedOperands(op), view);
}

/// A team of threads and a launch without a token wait for their regions.
static bool mayLeaveWorkRunning(Operation *op) {
  return !isSynchronous(op) &&
         (op->getNumResults() != 0 || !op->isRegistered() ||
          op->getName().getStringRef().starts_with("omp.task"));
}

/// The op around `user`, in the scope of `array`, that may outlast a release.
static Operation *findOutlasting(Operation *user, Value array) {
  while (array.getParentRegion()->isProperAncestor(user->getParentRegion())) {
    user = user->getParentOp();
    if (mayLeaveWorkRunning(user))
      return user;
  }
  return nullptr;
}

/// Returns an op that passes a view out of its array's reach, or null.
Operation *Lending::findViewed(bool prefersPassedName) {
  viewed.clear();
  SmallVector<std::pair<Value, Value>> worklist;
  auto add = [&](Value view, Value array) {
    if (isMortal(array) && !llvm::is_contained(viewed[view], array)) {
      viewed[view].push_back(array);
      worklist.emplace_back(view, array);
    }
  };
  function.walk([&](Operation *op) {
    if (auto read = dyn_cast<ArrayViewOp>(op))
      add(read.getView(), read.getArray());
    else if (auto write = dyn_cast<ArrayMutableViewOp>(op))
      add(write.getView(), write.getUnique());
    // A finalizer may close or free what such a field stands for. Where there
    // were counts before, they have said for how long.
    else if (auto field = dyn_cast<FieldOp>(op);
             field && !isLinear(field) && isImplicit(function) &&
             usages.layouts.isResource(field.getObject().getType(), op))
      add(field, field.getObject());
  });
  DominanceInfo dominance;
  while (!worklist.empty()) {
    auto [view, array] = worklist.pop_back_val();
    for (OpOperand &use : view.getUses()) {
      Operation *user = use.getOwner();
      if (Operation *region = findOutlasting(user, array))
        obstacle = {region, "may use a view after it has ended"};
      else if (isView(view) && !isPassedOn(use) &&
               user->hasTrait<OpTrait::IsTerminator>() &&
               user->getParentOp() != function)
        obstacle = {user, "passes a view on in an unknown way"};
      for (OpResult result : user->getResults())
        if (isDerived(result, view, isPassedOn(use)))
          add(result, array);
      for (Value target : flows.lookup(&use)) {
        Value name = findPassedName(array, use, target);
        if (!(name && prefersPassedName) && isInScope(array, target, dominance))
          name = array;
        if (!name)
          return user;
        add(target, name);
      }
    }
  }
  return nullptr;
}
