//===- Values.cpp - Where values come from --------------------------------===//

#include "pare/Support/Values.h"

#include "mlir/Interfaces/ControlFlowInterfaces.h"

using namespace mlir;

bool pare::isParameter(Value value) {
  auto argument = dyn_cast<BlockArgument>(value);
  return argument && argument.getOwner()->isEntryBlock() &&
         isa<FunctionOpInterface>(argument.getOwner()->getParentOp());
}

Value pare::getPassed(BlockOperand &edge, BlockArgument argument) {
  auto branch = dyn_cast<BranchOpInterface>(edge.getOwner());
  return branch ? branch.getSuccessorOperands(
                      edge.getOperandNumber())[argument.getArgNumber()]
                : nullptr;
}

FunctionOpInterface pare::findCallee(Operation *op,
                                     SymbolTableCollection &symbols) {
  auto call = dyn_cast<CallOpInterface>(op);
  return dyn_cast_if_present<FunctionOpInterface>(
      call ? call.resolveCallableInTable(&symbols) : nullptr);
}
