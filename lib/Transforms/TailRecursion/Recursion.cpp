//===- Recursion.cpp - The loop hidden in some functions ------------------===//

#include "Recursion.h"

#include "Forks.h"
#include "Legality.h"
#include "Releases.h"
#include "Sources.h"

#include "pare/Dialect/RC/IR/Runtime.h"
#include "pare/Support/Values.h"

#include "mlir/IR/Matchers.h"
#include "llvm/Support/FormatVariadic.h"

using namespace mlir;
using namespace mlir::pare;
using namespace mlir::pare::recursion;

constexpr unsigned maxRecursiveCalls = 4096;

SmallVector<Operation *> Recursion::getCalls() const {
  SmallVector<Operation *> calls;
  for (const Member &member : members)
    for (const TailCall &tail : member.tailCalls)
      calls.push_back(tail.call);
  return calls;
}

bool Recursion::holds(FunctionOpInterface function, unsigned position) const {
  return holdsReferences && changes(position) && isBorrowed(function, position);
}

//===----------------------------------------------------------------------===//
// The shape of the loop
//===----------------------------------------------------------------------===//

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

static Operation *getTailOp(Region &arm, const Member &member) {
  return arm.hasOneBlock() ? member.tailOps.lookup(&arm.front()) : nullptr;
}

static bool alwaysRecurs(Region &arm, const Member &member) {
  Operation *op = getTailOp(arm, member);
  return op && (!isFork(op) || llvm::all_of(op->getRegions(), [&](Region &in) {
           return alwaysRecurs(in, member);
         }));
}

static std::optional<ExitTest> findExitTest(Member &member) {
  Operation *fork = getTailOp(member.function.getFunctionBody(), member);
  if (!fork || !getIfCondition(fork))
    return std::nullopt;
  for (unsigned arm : {0, 1})
    if (alwaysRecurs(fork->getRegion(arm), member) &&
        !getTailOp(fork->getRegion(1 - arm), member))
      return ExitTest{fork, /*continuesIfTrue=*/arm == 0};
  return std::nullopt;
}

/// Whether every member returns one and the same constant or unchanged
/// parameter for the accumulator at `position`, unless a tail call gives it.
static bool isUniform(Recursion &recursion, unsigned position) {
  SmallVector<OpFoldResult> returned;
  for (Member &member : recursion.members) {
    unsigned *result = llvm::find(member.accumulators, position);
    if (result == member.accumulators.end())
      return false;
    for (Block &block : member.function.getFunctionBody()) {
      if (!block.back().hasTrait<OpTrait::ReturnLike>())
        continue;
      for (Value source : findSources(
               block.back().getOperand(result - member.accumulators.begin()))) {
        Operation *op = source.getDefiningOp();
        if (Attribute constant; matchPattern(source, m_Constant(&constant)))
          returned.push_back(constant);
        else if (isParameter(source) &&
                 !recursion.changes(cast<BlockArgument>(source).getArgNumber()))
          returned.push_back(source);
        else if (!op || isFork(op) ||
                 member.tailOps.lookup(op->getBlock()) != op)
          return false;
      }
    }
  }
  return llvm::all_equal(returned);
}

static void describeLoop(Recursion &recursion) {
  if (!recursion.isMutual()) {
    Member &member = recursion.members.front();
    for (BlockArgument argument : member.function.getArguments())
      member.parameters.push_back(classify(argument, member.tailCalls));
    recursion.exitTest = findExitTest(member);
  }
  for (auto [position, accumulator] : llvm::enumerate(recursion.accumulators))
    if (accumulator.onlyReplaces() && isUniform(recursion, position))
      accumulator.ignoreReplacements();
}

//===----------------------------------------------------------------------===//
// The calls that go
//===----------------------------------------------------------------------===//

namespace {
/// A call that could go if it were the only one.
struct Candidate {
  TailCall tail;
  SmallVector<Operation *> slots;
  /// It may get a view of an array, or the address of one.
  bool lends;
};

class Analysis {
public:
  Analysis(ArrayRef<FunctionOpInterface> functions, Program &program)
      : functions(functions), program(program) {}

  Findings run();

private:
  void findCandidates(FunctionOpInterface function);
  OrReason<Candidate> analyze(CallOpInterface call, FunctionOpInterface caller,
                              const StackSlots &stack, bool hasAddresses);
  void collect(ArrayRef<FunctionOpInterface> cycle);

  ArrayRef<FunctionOpInterface> functions;
  Program &program;
  DenseMap<Operation *, SmallVector<Candidate, 0>> candidates;
  /// The functions that cannot take part in a mutual recursion, and why.
  DenseMap<Operation *, std::string> loners;
  Findings findings;
};

/// Admits the candidates of one recursion, as far as they agree.
class Admission {
public:
  Admission(Recursion &recursion, std::optional<std::string> obstacleAtReturns)
      : recursion(recursion), obstacleAtReturns(std::move(obstacleAtReturns)) {}

  std::optional<std::string> admit(Candidate &candidate, Member &member);

private:
  Recursion &recursion;
  std::optional<std::string> obstacleAtReturns;
  bool lendsViews = false;
};
} // namespace

std::optional<std::string> Admission::admit(Candidate &candidate,
                                            Member &member) {
  TailCall &tail = candidate.tail;
  auto accumulators = recursion.accumulators;
  bool changesReturns = recursion.isMutual() || tail.borrowsReleased;
  for (auto [result, steps, position] :
       llvm::enumerate(tail.results, member.accumulators)) {
    Accumulator &accumulator = accumulators[position];
    for (const Step &step : steps) {
      changesReturns = true;
      if (rc::isNative(accumulator.getType()) && !step.combiner)
        return llvm::formatv("it may drop the reference that is result {0}",
                             result);
      if (failed(accumulator.admit(step)))
        return llvm::formatv("the operations on result {0} cannot share one "
                             "accumulator",
                             result);
    }
  }
  if (changesReturns && obstacleAtReturns)
    return obstacleAtReturns;
  bool holds = recursion.holdsReferences || tail.borrowsReleased;
  bool lends = lendsViews || candidate.lends;
  if (holds && lends)
    return "the recursion passes both a view and an array that it releases";

  recursion.holdsReferences = holds;
  lendsViews = lends;
  recursion.accumulators = std::move(accumulators);
  member.slots.insert_range(candidate.slots);
  for (Operation *op = tail.call; op != member.function; op = op->getParentOp())
    member.tailOps[op->getBlock()] = op;
  member.tailCalls.push_back(std::move(tail));
  return std::nullopt;
}

OrReason<Candidate> Analysis::analyze(CallOpInterface call,
                                      FunctionOpInterface caller,
                                      const StackSlots &stack,
                                      bool hasAddresses) {
  FunctionOpInterface callee = program.calls.getCallee(call);
  for (Operation *function : {caller, callee})
    if (callee != caller && loners.contains(function))
      return loners.at(function);
  if (std::optional<std::string> reason = findObstacle(call, caller, callee))
    return *reason;
  OrReason<TailCall> traced = analyzeTailCall(call, caller, program);
  if (auto *reason = std::get_if<std::string>(&traced))
    return *reason;
  auto slots = stack.getReusableSlots(call);
  if (auto *reason = std::get_if<std::string>(&slots))
    return *reason;
  TailCall &tail = std::get<0>(traced);
  if (hasAddresses && llvm::any_of(tail.independentOps, [](Operation *op) {
        return isa<rc::ReleaseOp, rc::UnpackOp>(op) && !rc::isForeign(op);
      }))
    return "a release follows it, and may destroy an array of which it has the "
           "address";
  bool lends = hasAddresses || lendsView(tail);
  return Candidate{std::move(tail), std::get<0>(slots), lends};
}

void Analysis::findCandidates(FunctionOpInterface function) {
  auto calls =
      llvm::filter_to_vector(findCalls(function), [&](Operation *call) {
        return candidates.contains(program.calls.getCallee(call)) &&
               !isJump(call);
      });
  if (calls.empty())
    return;
  std::optional<std::string> obstacle = findObstacle(function, program.calls);
  if (calls.size() > maxRecursiveCalls)
    obstacle = llvm::formatv("the function has more than {0} recursive calls",
                             maxRecursiveCalls);
  if (rc::isImplicit(function))
    obstacle = "the function has no counts yet";
  StackSlots stack(function, program.captures);
  bool hasAddresses = program.addressTakers.occurIn(function);
  for (CallOpInterface call : calls) {
    OrReason<Candidate> found =
        obstacle ? *obstacle : analyze(call, function, stack, hasAddresses);
    if (auto *reason = std::get_if<std::string>(&found))
      findings.keptCalls.push_back({call, std::move(*reason)});
    else
      candidates[function].push_back(std::get<0>(std::move(found)));
  }
}

void Analysis::collect(ArrayRef<FunctionOpInterface> cycle) {
  Recursion recursion;
  SmallVector<Type> resultTypes;
  DenseSet<Operation *> inCycle(cycle.begin(), cycle.end()), jumps;
  for (FunctionOpInterface function : cycle) {
    Member &member = recursion.members.emplace_back();
    member.function = function;
    member.accumulators =
        findCounterparts(function.getResultTypes(), resultTypes);
    for (Candidate &candidate : candidates[function])
      if (inCycle.contains(candidate.tail.callee))
        jumps.insert(candidate.tail.call);
  }
  for (Type type : resultTypes)
    recursion.accumulators.emplace_back(type);

  std::optional<std::string> obstacle;
  for (FunctionOpInterface function : cycle)
    if (!obstacle)
      obstacle = findObstacleAtReturns(function, jumps);
  Admission admission(recursion, obstacle);
  for (Member &member : recursion.members) {
    for (Candidate &candidate : candidates[member.function]) {
      Operation *call = candidate.tail.call;
      if (!jumps.contains(call))
        findings.keptCalls.push_back(
            {call,
             llvm::formatv("no chain of tail calls leads back from @{0}",
                           candidate.tail.callee.getName()),
             /*isConsequence=*/true});
      else if (auto reason = admission.admit(candidate, member))
        findings.keptCalls.push_back({call, std::move(*reason)});
    }
  }
  if (recursion.getCalls().empty())
    return;
  describeLoop(recursion);
  findings.recursions.push_back(std::move(recursion));
}

Findings Analysis::run() {
  for (FunctionOpInterface function : functions) {
    candidates[function];
    if (auto reason = functions.size() > 1 ? findObstacleToMerging(function)
                                           : std::nullopt)
      loners[function] = *reason;
  }
  for (FunctionOpInterface function : functions)
    findCandidates(function);
  auto getCallees = [&](FunctionOpInterface caller) {
    return llvm::map_to_vector<1>(candidates[caller], [](Candidate &candidate) {
      return candidate.tail.callee;
    });
  };
  for (const Component &component : findComponents(functions, getCallees))
    collect(component.functions);
  return std::move(findings);
}

Findings recursion::analyzeCalls(ArrayRef<FunctionOpInterface> functions,
                                 Program &program) {
  return Analysis(functions, program).run();
}

std::optional<Recursion>
recursion::findRecursion(ArrayRef<FunctionOpInterface> functions,
                         Program &program) {
  Findings findings = analyzeCalls(functions, program);
  if (findings.recursions.size() != 1 ||
      findings.recursions.front().members.size() != functions.size())
    return std::nullopt;
  return std::move(findings.recursions.front());
}
