//===- TailCall.cpp - What lies between a call and the return -------------===//
//
// Runs the code after a call symbolically, out of forks and along unconditional
// branches. Each value on the way is independent of the call, or one of its
// results combined with independent terms. Anything else ends the attempt.
//
//===----------------------------------------------------------------------===//

#include "TailCall.h"

#include "pare/Support/Speculation.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Interfaces/ControlFlowInterfaces.h"
#include "llvm/Support/FormatVariadic.h"

using namespace mlir;
using namespace mlir::pare;
using namespace mlir::pare::recursion;

constexpr unsigned maxOpsAfterCall = 256;

bool recursion::isFork(Operation *op) {
  return isa<scf::IfOp, scf::IndexSwitchOp>(op);
}

/// Whether `op` only serves to spell minima and maxima.
static bool decidesExtrema(Operation *op) {
  return isa<arith::CmpIOp>(op) &&
         llvm::all_of(op->getUses(), [&](OpOperand &use) {
           Operation *user = use.getOwner();
           return isa<arith::SelectOp>(user) && use.getOperandNumber() == 0 &&
                  matchCombination(user);
         });
}

/// The operands of `op` if it does nothing but jump to one block.
static std::optional<OperandRange> getJumpOperands(Operation *op) {
  auto branch = dyn_cast<BranchOpInterface>(op);
  if (!branch || op->getNumSuccessors() != 1 || !isMemoryEffectFree(op))
    return std::nullopt;
  SuccessorOperands operands = branch.getSuccessorOperands(0);
  if (operands.getProducedOperandCount() != 0)
    return std::nullopt;
  return operands.getForwardedOperands();
}

namespace {
class Tracer {
public:
  Tracer(CallOpInterface call, FunctionOpInterface function)
      : function(function) {
    tail.call = call;
    for (OpResult result : call->getResults())
      dependent[result].resultNumber = result.getResultNumber();
  }

  OrReason<TailCall> trace();

private:
  bool dependsOnCall(Value value) const {
    return dependent.contains(tail.resolve(value));
  }
  void forward(ValueRange targets, ValueRange sources);
  bool accumulate(Operation *op);
  OrReason<TailCall> finish(Operation *returnOp);

  FunctionOpInterface function;
  TailCall tail;
  DenseMap<Value, Accumulation> dependent;
};
} // namespace

OrReason<TailCall> Tracer::trace() {
  Operation *op = tail.call->getNextNode();
  for (unsigned count = 0; op && count < maxOpsAfterCall; ++count) {
    Operation *parent = op->getParentOp();
    if (parent != function && !isFork(parent))
      return llvm::formatv("it is inside '{0}'", parent->getName()).str();

    if (op->getNextNode()) {
      if (!isSafeToHoist(op))
        return llvm::formatv("'{0}' follows it and cannot run ahead of it",
                             op->getName())
            .str();
      if (llvm::none_of(op->getOperands(),
                        [&](Value value) { return dependsOnCall(value); }))
        tail.independentOps.push_back(op);
      else if (!decidesExtrema(op) && !accumulate(op))
        return llvm::formatv("'{0}' uses its result and is no accumulator",
                             op->getName())
            .str();
      op = op->getNextNode();
    } else if (parent != function) {
      forward(parent->getResults(), op->getOperands());
      op = parent->getNextNode();
    } else if (op->hasTrait<OpTrait::ReturnLike>()) {
      return finish(op);
    } else if (std::optional<OperandRange> operands = getJumpOperands(op)) {
      forward(op->getSuccessor(0)->getArguments(), *operands);
      op = &op->getSuccessor(0)->front();
    } else {
      return llvm::formatv("'{0}' follows it", op->getName()).str();
    }
  }
  return llvm::formatv("no return follows it within {0} ops", maxOpsAfterCall)
      .str();
}

void Tracer::forward(ValueRange targets, ValueRange sources) {
  for (auto [target, source] : llvm::zip_equal(targets, sources)) {
    Value resolved = tail.resolve(source);
    tail.forwarded[target] = resolved;
  }
}

bool Tracer::accumulate(Operation *op) {
  std::optional<Combination> combination = matchCombination(op);
  if (!combination)
    return false;
  Value partial = tail.resolve(combination->lhs);
  Value term = tail.resolve(combination->rhs);
  if (dependent.contains(term) && !combination->subtracts)
    std::swap(partial, term);
  if (dependent.contains(term))
    return false;

  Accumulation extended = dependent.at(partial);
  if (extended.combiner && extended.combiner != combination->combiner)
    return false;
  extended.combiner = combination->combiner;
  extended.terms.push_back({term, combination->subtracts, op->getLoc()});
  dependent[op->getResult(0)] = std::move(extended);
  return true;
}

OrReason<TailCall> Tracer::finish(Operation *returnOp) {
  if (returnOp->getOperandTypes() != tail.call->getResultTypes())
    return "its results are not what the function returns";
  for (auto [position, value] : llvm::enumerate(returnOp->getOperands())) {
    auto found = dependent.find(tail.resolve(value));
    if (found == dependent.end() || found->second.resultNumber != position)
      return llvm::formatv("result {0} of the function does not come from "
                           "result {0} of the call",
                           position)
          .str();
    tail.results.push_back(found->second);
  }
  return std::move(tail);
}

OrReason<TailCall> recursion::analyzeTailCall(CallOpInterface call,
                                              FunctionOpInterface function) {
  return Tracer(call, function).trace();
}
