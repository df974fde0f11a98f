//===- Eliminator.cpp - Which rewrite a recursion gets --------------------===//
//
// A small mutual recursion is reduced as a flow graph would be. A member with
// one exit test first becomes a loop, and one that a single tail call leads to
// is copied there. So nested recursions become nested loops. What does not
// shrink to one function that way is merged into one.
//
//===----------------------------------------------------------------------===//

#include "Eliminator.h"

#include "Forks.h"
#include "Rewrites.h"

#include "pare/Support/Speculation.h"
#include "pare/Support/Walks.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"

using namespace mlir;
using namespace mlir::pare;
using namespace mlir::pare::recursion;

/// A mutual recursion with more functions or more ops is not reduced.
constexpr size_t maxReducedFunctions = 8;
constexpr size_t maxReducedOps = 2000;

/// Removes what served the calls and the exit test, and serves nothing now.
static void eraseLeftovers(FunctionOpInterface function) {
  SmallVector<Operation *> harmless;
  function.walk([&](Operation *op) {
    if (isSafeToHoist(op))
      harmless.push_back(op);
  });
  for (Operation *op : llvm::reverse(harmless))
    if (op->use_empty())
      op->erase();
}

/// Whether a tail call lies in a fork with a region of several blocks.
static bool isInUnstructuredFork(const Recursion &recursion) {
  return llvm::any_of(llvm::make_first_range(recursion.members.front().tailOps),
                      [](Block *block) {
                        return isFork(block->getParentOp()) &&
                               !block->getParent()->hasOneBlock();
                      });
}

std::optional<Recursion> Eliminator::normalize(FunctionOpInterface function) {
  std::optional<Recursion> recursion = findRecursion(function, program);
  if (recursion && simplifyForks(recursion->getCalls()))
    recursion = findRecursion(function, program);
  if (recursion && isInUnstructuredFork(*recursion) &&
      flattenForks(recursion->getCalls()))
    recursion = findRecursion(function, program);
  if (recursion && liftBranches(*recursion, program))
    recursion = findRecursion(function, program);
  if (recursion && !function.getFunctionBody().hasOneBlock() &&
      flattenForks(recursion->getCalls()))
    recursion = findRecursion(function, program);
  return recursion;
}

void Eliminator::createLoop(Recursion recursion) {
  Member &member = recursion.members.front();
  FunctionOpInterface function = member.function;
  numAccumulators += llvm::count_if(recursion.accumulators,
                                    std::mem_fn(&Accumulator::getSize));
  updateEntryCount(member);
  // A function of the llvm dialect gets no scf ops unless it has some.
  if (function.getFunctionBody().hasOneBlock() &&
      (!isa<LLVM::LLVMFuncOp>(*function) ||
       isFork(member.tailOps.at(&function.front()))))
    tryToCount(createWhileLoop(recursion));
  else
    createBranchLoop(recursion);
  eraseLeftovers(function);
  legalizeAffineOps(function);
}

void Eliminator::tryToCount(scf::WhileOp loop) {
  OrReason<CountedLoop> analysis = analyzeCountedLoop(loop);
  if (auto *reason = std::get_if<std::string>(&analysis))
    return remarks.missed(loop, "NotCounted",
                          "the recursion is no counted loop: " + *reason);
  const auto &counted = std::get<CountedLoop>(analysis);
  remarks.passed(loop, "Counted",
                 Twine("the recursion became a counted loop") +
                     (counted.isGuarded()
                          ? ", behind a guard that its counter does not wrap"
                          : ""));
  ++numCounted;
  numGuarded += counted.isGuarded() ? 1 : 0;
  createForLoop(loop, counted);
}

/// The members that something other than the recursion's tail calls may name.
DenseSet<Operation *> Eliminator::findEntries(const Recursion &recursion) {
  DenseMap<Operation *, unsigned> numJumps;
  for (const Member &member : recursion.members)
    for (const TailCall &tail : member.tailCalls)
      ++numJumps[tail.callee];
  DenseSet<Operation *> entries;
  for (const Member &member : recursion.members) {
    FunctionOpInterface function = member.function;
    // LLVM's metadata names functions where no symbol table looks.
    if (!function.isPrivate() || isa<LLVM::LLVMFuncOp>(*function) ||
        program.calls.getUses(function).count != numJumps.lookup(function))
      entries.insert(function);
  }
  if (entries.empty())
    entries.insert(recursion.members.front().function);
  return entries;
}

static bool isWorthReducing(ArrayRef<FunctionOpInterface> functions) {
  size_t numOps = 0;
  for (FunctionOpInterface function : functions)
    numOps += countOps(function);
  return isa<func::FuncOp>(functions.front()) &&
         functions.size() <= maxReducedFunctions && numOps <= maxReducedOps;
}

/// The only tail call by which other members lead to `callee`, or null.
static const TailCall *findOnlyCall(const Recursion &recursion,
                                    Operation *callee) {
  SmallVector<const TailCall *> calls;
  for (const Member &member : recursion.members)
    for (const TailCall &tail : member.tailCalls)
      if (tail.callee == callee && tail.caller != callee)
        calls.push_back(&tail);
  return calls.size() == 1 ? calls.front() : nullptr;
}

/// Takes one step towards fewer functions, and says whether there was any.
bool Eliminator::absorbOne(Functions &functions,
                           const DenseSet<Operation *> &entries) {
  // Inner loops go first. What is entered from outside had best be what is
  // left.
  SetVector<FunctionOpInterface> order;
  for (FunctionOpInterface function : llvm::reverse(functions))
    if (findRecursion(function, program))
      order.insert(function);
  for (bool isEntry : {false, true})
    for (FunctionOpInterface function : llvm::reverse(functions))
      if (entries.contains(function) == isEntry)
        order.insert(function);
  for (FunctionOpInterface callee : order) {
    std::optional<Recursion> all = findRecursion(functions, program);
    if (!all || !findOnlyCall(*all, callee))
      continue;
    if (std::optional<Recursion> own = normalize(callee)) {
      // Any other loop would hold the calls that lead on.
      if (!own->exitTest)
        continue;
      createLoop(std::move(*own));
    }
    all = findRecursion(functions, program);
    if (const TailCall *tail = all ? findOnlyCall(*all, callee) : nullptr) {
      absorbCallee(*tail);
      llvm::erase(functions, callee);
      legalizeAffineOps(callee);
      return true;
    }
  }
  return false;
}

void Eliminator::merge(const Functions &functions,
                       const DenseSet<Operation *> &entries) {
  std::optional<Recursion> recursion = findRecursion(functions, program);
  if (recursion && flattenForks(recursion->getCalls()))
    recursion = findRecursion(functions, program);
  if (!recursion)
    return;
  numAccumulators += llvm::count_if(recursion->accumulators,
                                    std::mem_fn(&Accumulator::getSize));
  numMerged += functions.size();
  mergeFunctions(
      *recursion,
      [&](FunctionOpInterface function) { return entries.contains(function); },
      program.calls);
  program.captures.forget();
}

void Eliminator::eliminate(Recursion recursion) {
  Functions functions =
      llvm::map_to_vector<1>(recursion.members, std::mem_fn(&Member::function));
  DenseSet<Operation *> entries;
  if (recursion.isMutual())
    entries = findEntries(recursion);
  // A call that is followed by the filling of a context is no tail call.
  bool mayReduce = isWorthReducing(functions) &&
                   llvm::none_of(recursion.accumulators,
                                 std::mem_fn(&Accumulator::constructs));
  while (mayReduce && functions.size() > 1)
    mayReduce = absorbOne(functions, entries);

  if (functions.size() == 1) {
    std::optional<Recursion> own = normalize(functions.front());
    return own ? createLoop(std::move(*own))
               : legalizeAffineOps(functions.front());
  }
  // The bodies that were copied are still there, and call any of the rest.
  if (functions.size() != recursion.members.size())
    entries.insert_range(functions);
  merge(functions, entries);
}
