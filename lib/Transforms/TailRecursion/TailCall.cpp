//===- TailCall.cpp - What lies between a call and the return -------------===//
//
// Runs the code after a call symbolically, out of forks and along unconditional
// branches. Each value on the way is independent of the call, or comes from one
// of its results by steps. Any other must not be returned.
//
//===----------------------------------------------------------------------===//

#include "TailCall.h"

#include "Forks.h"
#include "Motion.h"

#include "pare/Dialect/RC/IR/RCOps.h"
#include "pare/Support/LLVMAttributes.h"
#include "pare/Support/Speculation.h"

#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/UB/IR/UBOps.h"
#include "mlir/Interfaces/ControlFlowInterfaces.h"
#include "llvm/Support/FormatVariadic.h"

using namespace mlir;
using namespace mlir::pare;
using namespace mlir::pare::recursion;

constexpr unsigned maxOpsAfterCall = 256;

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

/// Whether `op` only tells something, and may be left out.
static bool isHint(Operation *op) {
  return isa<LLVM::LifetimeEndOp, LLVM::AssumeOp>(op) || isDebugRecord(op);
}

namespace {
/// How a value comes from the call.
struct Dependence {
  unsigned resultNumber = 0;
  SmallVector<Step, 1> steps = {};
  /// If present, it comes through this op, which is no step.
  Operation *obstacle = nullptr;
};

class Tracer {
public:
  Tracer(CallOpInterface call, FunctionOpInterface caller, Program &program)
      : motion(tail, program) {
    tail.call = call;
    tail.caller = caller;
    tail.callee = program.calls.getCallee(call);
    for (OpResult result : call->getResults())
      dependent[result].resultNumber = result.getResultNumber();
  }

  OrReason<TailCall> trace();

private:
  bool dependsOnCall(Value value) const {
    return dependent.contains(tail.resolve(value));
  }
  void forward(ValueRange targets, ValueRange sources);
  std::optional<std::string> visit(Operation *op);
  Dependence getDependence(Operation *op) const;
  OrReason<TailCall> finish(Operation *returnOp);

  TailCall tail;
  Motion motion;
  DenseMap<Value, Dependence> dependent;
};
} // namespace

OrReason<TailCall> Tracer::trace() {
  for (Operation *parent = tail.call->getParentOp(); parent != tail.caller;
       parent = parent->getParentOp())
    if (!isFork(parent))
      return llvm::formatv("it is inside '{0}'", parent->getName()).str();
  Operation *op = tail.call->getNextNode();
  if (!op)
    return llvm::formatv("'{0}' may go on in more than one way",
                         tail.call->getName())
        .str();

  for (unsigned count = 0; count < maxOpsAfterCall; ++count) {
    Operation *parent = op->getParentOp();
    if (op->getNextNode()) {
      if (std::optional<std::string> reason = visit(op))
        return *reason;
      op = op->getNextNode();
    } else if (std::optional<OperandRange> operands = getJumpOperands(op)) {
      forward(op->getSuccessor(0)->getArguments(), *operands);
      op = &op->getSuccessor(0)->front();
    } else if (isYield(op) && parent->getNextNode()) {
      forward(parent->getResults(), op->getOperands());
      op = parent->getNextNode();
    } else if (parent == tail.caller && op->hasTrait<OpTrait::ReturnLike>()) {
      return finish(op);
    } else if (parent == tail.caller &&
               isa<ub::UnreachableOp, LLVM::UnreachableOp>(op)) {
      tail.results.resize(tail.caller.getNumResults());
      return std::move(tail);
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

static std::string blame(Operation *op) {
  if (lacksReassociation(op))
    return llvm::formatv("'{0}' uses its result and has no 'reassoc' flag",
                         op->getName());
  return llvm::formatv("'{0}' uses its result and is no accumulator",
                       op->getName());
}

std::optional<std::string> Tracer::visit(Operation *op) {
  if (isHint(op))
    return std::nullopt;
  WalkResult search = op->walk([&](Operation *inner) {
    return WalkResult(
        failure(llvm::any_of(inner->getOperands(), [&](Value value) {
          return dependsOnCall(value);
        })));
  });
  if (!search.wasInterrupted())
    return motion.admit(op);
  if (!isFunctionOfOperands(op) && !isa<rc::NewOp>(op))
    return blame(op);
  Dependence dependence = getDependence(op);
  if (isa<rc::NewOp>(op)) {
    if (dependence.obstacle)
      return blame(dependence.obstacle);
    tail.independentOps.push_back(op);
    tail.holes[op] = dependence.steps.back().hole;
  }
  for (Value result : op->getResults())
    dependent[result] = dependence;
  return std::nullopt;
}

Dependence Tracer::getDependence(Operation *op) const {
  std::optional<Steps> matched =
      matchSteps(op, [&](Value value) { return dependsOnCall(value); });
  if (!matched)
    return {.obstacle = op};
  Dependence extended = dependent.at(tail.resolve(matched->start));
  for (Step &step : matched->steps) {
    for (Value *value : {&step.term, &step.condition})
      if (*value)
        *value = tail.resolve(*value);
    extended.steps.push_back(step);
  }
  return extended;
}

OrReason<TailCall> Tracer::finish(Operation *returnOp) {
  if (returnOp->getOperandTypes() != tail.caller.getResultTypes())
    return "its results are not what the function returns";
  SmallVector<Type> given(tail.call->getResultTypes());
  for (auto [position, value, counterpart] :
       llvm::enumerate(returnOp->getOperands(),
                       findCounterparts(tail.caller.getResultTypes(), given))) {
    auto found = dependent.find(tail.resolve(value));
    if (found == dependent.end()) {
      tail.results.push_back(
          {Step{returnOp->getLoc(), std::nullopt, tail.resolve(value)}});
      continue;
    }
    const Dependence &dependence = found->second;
    if (dependence.obstacle)
      return blame(dependence.obstacle);
    if (tail.call->getResult(dependence.resultNumber).getType() !=
        value.getType())
      return "its result goes into an object of another type";
    if (dependence.resultNumber != counterpart)
      return llvm::formatv("result {0} of the function comes from result {1} "
                           "of the call",
                           position, dependence.resultNumber)
          .str();
    tail.results.push_back(dependence.steps);
  }
  return std::move(tail);
}

OrReason<TailCall> recursion::analyzeTailCall(CallOpInterface call,
                                              FunctionOpInterface caller,
                                              Program &program) {
  return Tracer(call, caller, program).trace();
}
