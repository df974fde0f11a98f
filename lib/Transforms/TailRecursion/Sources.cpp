//===- Sources.cpp - Where a value may come from --------------------------===//

#include "Sources.h"

#include "Forks.h"

#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Interfaces/ControlFlowInterfaces.h"
#include "mlir/Interfaces/FunctionInterfaces.h"
#include "mlir/Interfaces/ViewLikeInterface.h"
#include "pare/Support/Values.h"
#include "llvm/ADT/SetVector.h"

using namespace mlir;
using namespace mlir::pare;
using namespace mlir::pare::recursion;

constexpr size_t maxValues = 256;

/// What `value` is a choice between, or nothing if that is not known.
static SmallVector<Value> findChoices(Value value) {
  SmallVector<Value> choices;
  if (auto argument = dyn_cast<BlockArgument>(value)) {
    for (BlockOperand &edge : argument.getOwner()->getUses()) {
      Value passed = pare::getPassed(edge, argument);
      if (!passed || choices.size() == maxValues)
        return {};
      choices.push_back(passed);
    }
    return choices;
  }
  auto result = cast<OpResult>(value);
  if (auto select = dyn_cast<SelectLikeOpInterface>(result.getOwner()))
    return {select.getTrueValue(), select.getFalseValue()};
  if (isFork(result.getOwner()))
    for (Region &arm : result.getOwner()->getRegions())
      for (Block &block : arm)
        if (isYield(&block.back()))
          choices.push_back(block.back().getOperand(result.getResultNumber()));
  return choices;
}

static SmallVector<Value> findViewed(Value value) {
  if (auto offset = value.getDefiningOp<LLVM::GEPOp>())
    return {offset.getBase()};
  if (auto view = value.getDefiningOp<ViewLikeOpInterface>();
      view && isa<BaseMemRefType>(view.getViewSource().getType()))
    return {view.getViewSource()};
  return findChoices(value);
}

static SmallVector<Value> search(Value value,
                                 SmallVector<Value> (*findEarlier)(Value)) {
  SmallVector<Value> sources;
  llvm::SmallSetVector<Value, 8> seen;
  seen.insert(value);
  for (size_t next = 0; next < seen.size(); ++next) {
    SmallVector<Value> earlier;
    if (seen.size() < maxValues)
      earlier = findEarlier(seen[next]);
    if (earlier.empty())
      sources.push_back(seen[next]);
    seen.insert_range(earlier);
  }
  return sources;
}

SmallVector<Value> recursion::findSources(Value value) {
  return search(value, findChoices);
}

SmallVector<Value> recursion::findBases(Value address) {
  return search(address, findViewed);
}
