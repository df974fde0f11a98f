//===- Recursion.cpp - The loop hidden in a function ----------------------===//

#include "Recursion.h"

#include "Legality.h"

#include "mlir/IR/RegionGraphTraits.h"
#include "llvm/ADT/DepthFirstIterator.h"
#include "llvm/Support/FormatVariadic.h"

using namespace mlir;
using namespace mlir::pare;
using namespace mlir::pare::recursion;

constexpr unsigned maxSelfCalls = 1024;

static SmallVector<CallOpInterface>
findSelfCalls(FunctionOpInterface function) {
  SmallVector<CallOpInterface> calls;
  auto self = FlatSymbolRefAttr::get(function.getNameAttr());
  auto visit = [&](Operation *op) {
    if (isa<FunctionOpInterface>(op) || op->hasTrait<OpTrait::SymbolTable>())
      return WalkResult::skip();
    auto call = dyn_cast<CallOpInterface>(op);
    if (call && dyn_cast<SymbolRefAttr>(call.getCallableForCallee()) == self)
      calls.push_back(call);
    return WalkResult::advance();
  };
  for (Block *block : llvm::depth_first(&function.front()))
    block->walk<WalkOrder::PreOrder>(visit);
  return calls;
}

/// Adds `call` to the tail calls of `recursion`, or says why not.
static std::optional<std::string>
admit(CallOpInterface call, const StackSlots &stack, Recursion &recursion) {
  OrReason<TailCall> traced = analyzeTailCall(call, recursion.function);
  if (auto *reason = std::get_if<std::string>(&traced))
    return *reason;
  auto &tail = std::get<TailCall>(traced);
  if (auto reason = findObstacle(tail, recursion.function))
    return reason;
  auto slots = stack.getReusableSlots(call);
  if (auto *reason = std::get_if<std::string>(&slots))
    return *reason;

  auto combiners = recursion.combiners;
  combiners.resize(tail.results.size());
  for (auto [result, combiner] : llvm::zip_equal(tail.results, combiners)) {
    if (!combiner)
      combiner = result.combiner;
    else if (result.combiner && result.combiner != combiner)
      return llvm::formatv("another call accumulates result {0} with a "
                           "different operation",
                           result.resultNumber);
  }

  recursion.combiners = std::move(combiners);
  recursion.slots.insert_range(std::get<0>(slots));
  for (Operation *op = call; op != recursion.function; op = op->getParentOp())
    recursion.tailOps[op->getBlock()] = op;
  recursion.tailCalls.push_back(std::move(tail));
  return std::nullopt;
}

static Parameter classify(BlockArgument argument, ArrayRef<TailCall> tails) {
  auto passed = llvm::map_to_vector(tails, [&](const TailCall &tail) -> Value {
    return CallOpInterface(tail.call).getArgOperands()[argument.getArgNumber()];
  });
  if (llvm::all_of(passed, [&](Value value) { return value == argument; }))
    return {};
  if (!getIntegerWidth(argument.getType()))
    return {/*changes=*/true, std::nullopt};

  Offset step = matchOffset(passed.front());
  for (Value value : passed) {
    Offset other = matchOffset(value);
    if (other.base != argument || other.amount != step.amount)
      return {/*changes=*/true, std::nullopt};
    step.noSignedWrap &= other.noSignedWrap;
  }
  if (step.amount.isZero())
    return {};
  return {/*changes=*/true, step};
}

static Operation *getTailOp(Region &arm, const Recursion &recursion) {
  return arm.empty() ? nullptr : recursion.tailOps.lookup(&arm.front());
}

static bool alwaysRecurs(Region &arm, const Recursion &recursion) {
  Operation *op = getTailOp(arm, recursion);
  return op && (!isFork(op) || llvm::all_of(op->getRegions(), [&](Region &in) {
           return alwaysRecurs(in, recursion);
         }));
}

static std::optional<ExitTest> findExitTest(const Recursion &recursion) {
  Region &body = FunctionOpInterface(recursion.function).getFunctionBody();
  auto fork = dyn_cast_if_present<scf::IfOp>(getTailOp(body, recursion));
  if (!fork || !body.hasOneBlock())
    return std::nullopt;
  for (unsigned arm : {0, 1})
    if (alwaysRecurs(fork->getRegion(arm), recursion) &&
        !getTailOp(fork->getRegion(1 - arm), recursion))
      return ExitTest{fork, /*continuesIfTrue=*/arm == 0};
  return std::nullopt;
}

Recursion recursion::analyzeRecursion(FunctionOpInterface function) {
  Recursion recursion;
  recursion.function = function;
  if (function.isExternal())
    return recursion;
  SmallVector<CallOpInterface> calls = findSelfCalls(function);
  if (calls.empty())
    return recursion;

  std::optional<std::string> obstacle = findObstacle(function);
  if (calls.size() > maxSelfCalls)
    obstacle = llvm::formatv("the function has more than {0} recursive calls",
                             maxSelfCalls);
  StackSlots stack(function);
  for (CallOpInterface call : calls)
    if (auto reason = obstacle ? obstacle : admit(call, stack, recursion))
      recursion.keptCalls.emplace_back(call, std::move(*reason));
  if (recursion.tailCalls.empty())
    return recursion;

  for (BlockArgument argument : function.getArguments())
    recursion.parameters.push_back(classify(argument, recursion.tailCalls));
  recursion.exitTest = findExitTest(recursion);
  return recursion;
}
