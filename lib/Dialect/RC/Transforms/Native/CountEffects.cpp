//===- CountEffects.cpp - What ops and callees do to counts ---------------===//

#include "CountEffects.h"

#include "pare/Dialect/RC/IR/Resources.h"
#include "pare/Dialect/RC/IR/Runtime.h"
#include "pare/Support/LLVMAttributes.h"
#include "pare/Support/Values.h"

using namespace mlir;
using namespace mlir::pare::rc;

CountEffectAnalysis::CountEffectAnalysis(Operation *root) {
  // Other threads may be rewriting what lies outside the root.
  owningFunctionMayEscape = root->getParentOp() != nullptr;
  SmallVector<FunctionOpInterface> functions;
  root->walk([&](Operation *op) {
    if (auto function = dyn_cast<FunctionOpInterface>(op))
      functions.push_back(function);
    if (!owningFunctionMayEscape)
      owningFunctionMayEscape = takesAddressOfOwningFunction(op);
  });
  summarize(functions);
}

bool CountEffectAnalysis::takesAddressOfOwningFunction(Operation *op) {
  if (isa<CallOpInterface, ClosureOp>(op))
    return false;
  auto visit = [&](SymbolRefAttr name) {
    auto function =
        symbols.lookupNearestSymbolFrom<FunctionOpInterface>(op, name);
    auto isOwned = [&](unsigned i) { return isOwnedParameter(function, i); };
    return function &&
                   llvm::any_of(llvm::seq(function.getNumArguments()), isOwned)
               ? WalkResult::interrupt()
               : WalkResult::skip();
  };
  return op->getAttrDictionary()
      .walk<WalkOrder::PreOrder>(visit)
      .wasInterrupted();
}

/// Foreign code may release anything, but can only find unique what it owns.
CountEffects
CountEffectAnalysis::summarizeDeclaration(FunctionOpInterface function) {
  CountEffects effects{.releases = true};
  for (auto [index, type] : llvm::enumerate(function.getArgumentTypes()))
    if (isOwnedParameter(function, index))
      effects.tested |= getTypeSet(type);
  return effects;
}

/// An array that a function has just made is none of its caller's.
static bool testsFreshArray(Operation *op) {
  auto test = dyn_cast<ArrayMutableViewOp>(op);
  return test && test.getArray().getDefiningOp<ArrayNewOp>();
}

void CountEffectAnalysis::summarize(ArrayRef<FunctionOpInterface> functions) {
  for (FunctionOpInterface function : functions)
    summaries[function] = function.isExternal() || mayBeReplaced(function)
                              ? summarizeDeclaration(function)
                              : CountEffects();

  DenseMap<Operation *, SmallVector<Operation *>> callers;
  for (FunctionOpInterface function : functions) {
    CountEffects effects;
    function.getFunctionBody().walk([&](Operation *op) {
      if (auto call = dyn_cast<CallOpInterface>(op))
        callers[getCallee(call)].push_back(function);
      if (!testsFreshArray(op))
        effects |= getEffects(op);
    });
    summaries[function] |= effects;
  }

  // Effects only grow, a bit at a time, so this ends on recursion too.
  SmallVector<Operation *> worklist(functions.begin(), functions.end());
  while (!worklist.empty()) {
    Operation *callee = worklist.pop_back_val();
    CountEffects effects = summaries.at(callee);
    for (Operation *caller : callers[callee]) {
      CountEffects &summary = summaries[caller];
      CountEffects before = summary;
      summary |= effects;
      if (summary != before)
        worklist.push_back(caller);
    }
  }
}

CountEffects CountEffectAnalysis::getEffects(Operation *op) {
  if (updatesArray(op) && isScalarArray(op->getOperand(0).getType()))
    return {.releases = true,
            .tested = getTypeSet(op->getOperand(0).getType())};
  if (isForeign(op))
    return isa<RetainOp>(op) ? CountEffects() : CountEffects::unknown();
  if (updatesArray(op) || isa<CellSetOp, UnpackOp, AbandonOp>(op) ||
      mayFinalize(op))
    return CountEffects::unknown();
  if (isa_and_present<RCDialect>(op->getDialect()) && !isa<ApplyOp>(op))
    return {.releases = isa<ReleaseOp>(op)};

  if (auto call = dyn_cast<CallOpInterface>(op)) {
    FunctionOpInterface callee = getCallee(call);
    if (auto found = summaries.find(callee); found != summaries.end())
      return found->second;
    return CountEffects::unknown();
  }

  if (auto interface = dyn_cast<MemoryEffectOpInterface>(op)) {
    SmallVector<MemoryEffects::EffectInstance> effects;
    interface.getEffectsOnResource(CountResource::get(), effects);
    return effects.empty() ? CountEffects() : CountEffects::unknown();
  }
  return op->hasTrait<OpTrait::HasRecursiveMemoryEffects>()
             ? CountEffects()
             : CountEffects::unknown();
}

FunctionOpInterface CountEffectAnalysis::getCallee(CallOpInterface call) {
  return findCallee(call, symbols);
}

TypeSet CountEffectAnalysis::getTypeSet(Type type) {
  // A count on these is one on an object of another type.
  if (isa<AnyType, ValueType>(type))
    return ~TypeSet(0);
  unsigned number =
      typeNumbers.try_emplace(type, typeNumbers.size()).first->second;
  return TypeSet(1) << (number % std::numeric_limits<TypeSet>::digits);
}
