//===- Guarantee.cpp - What pare.tailrec promises -------------------------===//

#include "Guarantee.h"

#include "pare/Dialect/RC/IR/RCOps.h"
#include "pare/Support/TailCalls.h"
#include "pare/Transforms/TailRecursion/Passes.h"

#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "llvm/ADT/SetVector.h"

using namespace mlir;
using namespace mlir::pare;
using namespace mlir::pare::recursion;

bool recursion::isMarked(FunctionOpInterface function) {
  return function->hasAttr(kTailRecAttrName);
}

static bool isIndirect(CallOpInterface call) {
  return isa<Value>(call.getCallableForCallee());
}

Guarantee::Guarantee(Calls &calls) : calls(calls) {
  for (FunctionOpInterface function : calls.getFunctions()) {
    auto declared = dyn_cast<LLVM::LLVMFuncOp>(*function);
    if (calls.getUses(function).takeAddress && declared && declared.isVarArg())
      variadic.push_back(function);
    else if (calls.getUses(function).takeAddress)
      pointedTo[FunctionType::get(function.getContext(),
                                  function.getArgumentTypes(),
                                  function.getResultTypes())]
          .push_back(function);
    function.walk([&](rc::ClosureOp closure) {
      if (auto bound =
              calls.symbols.lookupNearestSymbolFrom<FunctionOpInterface>(
                  closure, closure.getFunctionAttr()))
        pointedTo[closure.getType().getSignature()].push_back(bound);
    });
    if (isMarked(function)) {
      covered.push_back(function);
      markOf[function] = function;
    }
  }
  DenseSet<Operation *> defined(calls.getFunctions().begin(),
                                calls.getFunctions().end());
  // NOLINTNEXTLINE(modernize-loop-convert): the list grows.
  for (size_t next = 0; next < covered.size(); ++next) {
    FunctionOpInterface mark = markOf.at(covered[next]);
    for (FunctionOpInterface callee : findCallees(covered[next]))
      if (defined.contains(callee) && markOf.try_emplace(callee, mark).second)
        covered.push_back(callee);
  }
}

Functions Guarantee::findTargets(CallOpInterface call) {
  if (isIndirect(call)) {
    TypeRange passed = call.getArgOperands().getTypes();
    Functions targets = pointedTo.lookup(
        FunctionType::get(call.getContext(), passed, call->getResultTypes()));
    for (FunctionOpInterface function : variadic)
      if (passed.take_front(function.getNumArguments()) ==
          function.getArgumentTypes())
        targets.push_back(function);
    return targets;
  }
  FunctionOpInterface callee = calls.getCallee(call);
  if (callee && callee->getAttrOfType<UnitAttr>(kJumpAttrName)) {
    auto closure = cast<rc::ClosureType>(callee.getArgumentTypes().front());
    Functions targets = pointedTo.lookup(closure.getSignature());
    for (FunctionOpInterface &target : targets)
      if (auto entry = target->getAttrOfType<SymbolRefAttr>(kTailEntryAttrName))
        target = calls.symbols.lookupNearestSymbolFrom<FunctionOpInterface>(
            call, entry);
    return targets;
  }
  return callee ? Functions{callee} : Functions{};
}

Functions Guarantee::findCallees(FunctionOpInterface caller) {
  SetVector<FunctionOpInterface, Functions> callees;
  for (CallOpInterface call : findCalls(caller))
    callees.insert_range(findTargets(call));
  return callees.takeVector();
}

void Guarantee::reportBroken(Operation *call, const Twine &reason) const {
  FunctionOpInterface mark =
      markOf.at(call->getParentOfType<FunctionOpInterface>());
  InFlightDiagnostic error = emitError(call->getLoc());
  error << "this recursive call keeps @" << mark.getName()
        << " from running in constant stack: " << reason;
  error.attachNote(mark.getLoc())
      << "@" << mark.getName() << " is marked '" << kTailRecAttrName << "'";
}

LogicalResult Guarantee::check(bool throughPointers, StringRef reason) {
  bool isKept = true;
  for (const Component &component :
       findComponents(covered, [&](FunctionOpInterface caller) {
         return findCallees(caller);
       })) {
    if (!component.isCycle)
      continue;
    DenseSet<Operation *> inCycle(component.functions.begin(),
                                  component.functions.end());
    for (FunctionOpInterface caller : component.functions) {
      for (CallOpInterface call : findCalls(caller)) {
        if (isIndirect(call) != throughPointers || isJump(call) ||
            llvm::none_of(findTargets(call), [&](Operation *callee) {
              return inCycle.contains(callee);
            }))
          continue;
        reportBroken(call, reason);
        isKept = false;
      }
    }
  }
  return success(isKept);
}

LogicalResult Guarantee::checkPointers() {
  return check(/*throughPointers=*/true,
               "it goes through a pointer that may lead back here");
}

LogicalResult Guarantee::checkCycles() {
  return check(/*throughPointers=*/false,
               "it is no tail call once the others have become jumps");
}
