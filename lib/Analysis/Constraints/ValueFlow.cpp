//===- ValueFlow.cpp - Values that are copies of others -------------------===//

#include "ValueFlow.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/UB/IR/UBOps.h"
#include "pare/Support/Forks.h"
#include "llvm/ADT/SetVector.h"

using namespace mlir;
using namespace mlir::pare::constraints;

static constexpr unsigned kMaxCopies = 32;

SmallVector<Value> pare::constraints::getForwardedValues(BlockOperand &edge) {
  SmallVector<Value> values(edge.get()->getNumArguments());
  if (auto branch = dyn_cast<BranchOpInterface>(edge.getOwner())) {
    SuccessorOperands operands =
        branch.getSuccessorOperands(edge.getOperandNumber());
    for (BlockArgument argument : edge.get()->getArguments())
      if (Value value = operands[argument.getArgNumber()];
          value && value.getType() == argument.getType())
        values[argument.getArgNumber()] = value;
  }
  return values;
}

/// The values of which `result` is always one, if those are known.
static SmallVector<Value> getSources(OpResult result) {
  Operation *op = result.getOwner();
  unsigned position = result.getResultNumber();
  if (isa<arith::SelectOp, LLVM::SelectOp>(op))
    return {op->getOperand(1), op->getOperand(2)};
  if (auto loop = dyn_cast<scf::WhileOp>(op))
    return {loop.getConditionOp().getArgs()[position]};
  if (auto loop = dyn_cast<scf::ForOp>(op))
    return {loop.getRegionIterArg(position)};
  SmallVector<Value> sources;
  if (isa<scf::IndexSwitchOp>(op) || pare::getIfCondition(op))
    for (Region &arm : op->getRegions())
      sources.push_back(arm.front().getTerminator()->getOperand(position));
  return sources;
}

static SmallVector<Value> getSources(BlockArgument argument) {
  Block *block = argument.getOwner();
  unsigned position = argument.getArgNumber();
  if (auto loop = dyn_cast<scf::WhileOp>(block->getParentOp())) {
    if (block == loop.getAfterBody())
      return {loop.getConditionOp().getArgs()[position]};
    return {loop.getInits()[position], loop.getYieldOp().getOperand(position)};
  }
  if (auto loop = dyn_cast<scf::ForOp>(block->getParentOp());
      loop && argument != loop.getInductionVar())
    return {loop.getTiedLoopInit(argument)->get(),
            loop.getTiedLoopYieldedValue(argument)->get()};
  SmallVector<Value> sources;
  for (BlockOperand &edge : block->getUses()) {
    sources.push_back(getForwardedValues(edge)[position]);
    if (!sources.back() || sources.size() > kMaxCopies)
      return {};
  }
  return sources;
}

SmallVector<Value>
pare::constraints::getOrigins(ArrayRef<Value> values,
                              function_ref<bool(Value)> isBoundary) {
  llvm::SmallSetVector<Value, 8> seen(llvm::from_range, values);
  SmallVector<Value> origins;
  for (size_t i = 0; i < seen.size(); ++i) {
    Value value = seen[i];
    if (isa_and_present<ub::PoisonOp, LLVM::PoisonOp>(value.getDefiningOp()))
      continue;
    SmallVector<Value> sources;
    if (seen.size() < kMaxCopies && !isBoundary(value))
      sources = isa<OpResult>(value) ? getSources(cast<OpResult>(value))
                                     : getSources(cast<BlockArgument>(value));
    if (sources.empty())
      origins.push_back(value);
    seen.insert_range(sources);
  }
  return origins;
}
