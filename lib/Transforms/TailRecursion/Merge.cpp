//===- Merge.cpp - Mutual recursion as one function -----------------------===//
//
// The bodies of the members become blocks of a new function, and a tail call is
// a direct branch. A member that is called from elsewhere passes its number and
// its arguments to that function. Parameters and results of one type share a
// place.
//
//===----------------------------------------------------------------------===//

#include "Legality.h"
#include "LoopHeader.h"
#include "Rewrites.h"

#include "pare/Dialect/RC/IR/RCOps.h"
#include "pare/Support/LLVMAttributes.h"

#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Transforms/RegionUtils.h"

#include <deque>

using namespace mlir;
using namespace mlir::pare;
using namespace mlir::pare::recursion;

namespace {
/// A member that is called from outside, and the places of its parameters.
struct Entry {
  Member *member;
  SmallVector<unsigned> places;
};

class Merger {
public:
  Merger(Recursion &recursion, Calls &calls)
      : recursion(recursion), first(recursion.members.front().function),
        symbols(calls.symbols.getSymbolTable(first->getParentOp())),
        isLLVM(isa<LLVM::LLVMFuncOp>(*first)) {}

  void run(function_ref<bool(FunctionOpInterface)> isEntry);

private:
  void createFunction();
  void moveBodies();
  void createDispatch(ArrayRef<Block *> starts);
  void packResults(Operation *returnOp);
  void forwardToMerged(const Entry &entry, unsigned number) const;

  Recursion &recursion;
  FunctionOpInterface first, merged;
  SymbolTable &symbols;
  bool isLLVM;
  SmallVector<Entry> entries;
  /// The type of each shared parameter, and whether it is owned.
  SmallVector<std::pair<Type, unsigned>> parameters;
};
} // namespace

/// A location that names no function's debug information.
static Location dropScope(Location loc) {
  auto place = loc->findInstanceOf<FileLineColLoc>();
  return place ? Location(place) : UnknownLoc::get(loc.getContext());
}

/// LLVM's debug information cannot describe a function with several sources.
static void dropDebugInfo(Region &body) {
  body.walk([](Operation *op) {
    if (isDebugRecord(op))
      return op->erase();
    op->setLoc(dropScope(op->getLoc()));
    if (hasLLVMMetadata(op, "dbg"))
      for (StringRef kind : {"dbg", "llvm.loop", "DIAssignID"})
        setLLVMMetadata(op, kind, false);
  });
}

void Merger::createFunction() {
  OpBuilder builder(first.getContext());
  SmallVector<Type> inputs(llvm::make_first_range(parameters));
  if (entries.size() > 1)
    inputs.push_back(builder.getI32Type());
  auto results = llvm::map_to_vector(recursion.accumulators,
                                     std::mem_fn(&Accumulator::getType));
  std::string name = (first.getName() + ".cycle").str();
  if (isLLVM) {
    Type result = builder.getType<LLVM::LLVMVoidType>();
    if (!results.empty())
      result =
          results.size() == 1
              ? results.front()
              : LLVM::LLVMStructType::getLiteral(builder.getContext(), results);
    merged = LLVM::LLVMFuncOp::create(
        builder, dropScope(first.getLoc()), name,
        LLVM::LLVMFunctionType::get(result, inputs), LLVM::Linkage::Internal);
  } else {
    merged = func::FuncOp::create(first.getLoc(), name,
                                  builder.getFunctionType(inputs, results));
  }
  merged.setPrivate();
  for (NamedAttribute attribute : getAttributesOfBody(first))
    merged->setAttr(attribute.getName(), attribute.getValue());
  if (auto declared = dyn_cast<LLVM::LLVMFuncOp>(*merged))
    declared.setNoInline(declared.isOptimizeNone());
  for (auto [position, parameter] : llvm::enumerate(parameters))
    if (parameter.second)
      merged.setArgAttr(position, rc::RCDialect::kOwnedAttrName,
                        builder.getUnitAttr());
  symbols.insert(merged, first->getIterator());
  merged.getFunctionBody().emplaceBlock().addArguments(
      inputs, SmallVector<Location>(inputs.size(), merged.getLoc()));
}

void Merger::createDispatch(ArrayRef<Block *> starts) {
  Speller speller(merged, merged.getLoc());
  speller.setInsertionPointToEnd(&merged.front());
  if (starts.size() == 1)
    return speller.jump(starts.front(), {});
  Value number = merged.getArguments().back();
  auto cases = llvm::to_vector(llvm::seq<int32_t>(1, starts.size()));
  SmallVector<ValueRange> none(cases.size());
  if (isLLVM)
    LLVM::SwitchOp::create(speller, number, starts.front(), ValueRange(), cases,
                           starts.drop_front(), none);
  else
    cf::SwitchOp::create(speller, number, starts.front(), ValueRange(),
                         speller.getI32VectorAttr(cases), starts.drop_front(),
                         none);
}

/// Replaces each argument of `headers` that is one parameter on every edge.
static void dropUnchangedArguments(ArrayRef<Block *> headers) {
  auto getPassed = [](BlockOperand &edge) {
    return cast<BranchOpInterface>(edge.getOwner()).getSuccessorOperands(0);
  };
  // An argument that varies stands for itself.
  DenseMap<Value, Value> sources;
  DenseMap<Value, SmallVector<Value>> receivers;
  SmallVector<Value> worklist;
  auto meet = [&](Value argument, Value source) {
    auto parameter = dyn_cast<BlockArgument>(source);
    Value &known = sources[argument];
    Value met = parameter && parameter.getOwner()->isEntryBlock() &&
                        (!known || known == source)
                    ? source
                    : argument;
    if (std::exchange(known, met) != met)
      worklist.push_back(argument);
  };
  DenseSet<Block *> isHeader(headers.begin(), headers.end());
  for (Block *header : headers)
    for (BlockOperand &edge : header->getUses())
      for (auto [argument, passed] : llvm::zip_equal(
               header->getArguments(), getPassed(edge).getForwardedOperands()))
        if (isa<BlockArgument>(passed) &&
            isHeader.contains(passed.getParentBlock()))
          receivers[passed].push_back(argument);
        else
          meet(argument, passed);
  while (!worklist.empty()) {
    Value changed = worklist.pop_back_val();
    for (Value receiver : receivers.lookup(changed))
      meet(receiver, sources.lookup(changed));
  }

  for (Block *header : headers) {
    for (unsigned position :
         llvm::reverse(llvm::seq(header->getNumArguments()))) {
      Value argument = header->getArgument(position);
      Value source = sources.lookup_or(argument, argument);
      if (source == argument)
        continue;
      argument.replaceAllUsesWith(source);
      for (BlockOperand &edge : header->getUses())
        getPassed(edge).erase(position);
      header->eraseArgument(position);
    }
  }
}

void Merger::packResults(Operation *returnOp) {
  ImplicitLocOpBuilder builder(returnOp->getLoc(), returnOp);
  Value all = LLVM::PoisonOp::create(builder, merged.getResultTypes().front());
  for (auto [position, result] : llvm::enumerate(returnOp->getOperands()))
    all = LLVM::InsertValueOp::create(builder, all, result,
                                      static_cast<int64_t>(position));
  returnOp->setOperands(all);
}

void Merger::moveBodies() {
  std::deque<LoopHeader> loops;
  DenseMap<Operation *, LoopHeader *> loopOf;
  for (Member &member : recursion.members)
    loopOf[member.function] =
        &loops.emplace_back(recursion, member, /*leavesOutCounters=*/false);
  Region &body = merged.getFunctionBody();
  for (auto [member, loop] : llvm::zip_equal(recursion.members, loops)) {
    loop.createJumps(
        [&](Operation *callee) { return loopOf.at(callee)->getBlock(); });
    loop.finishReturns();
    hoistSlots(member.slots.getArrayRef(), &body.front());
    body.getBlocks().splice(body.end(),
                            member.function.getFunctionBody().getBlocks());
  }

  SmallVector<Block *> starts;
  for (const Entry &entry : entries) {
    Block *start = loopOf.at(entry.member->function)->getEntry();
    for (auto [argument, place] :
         llvm::zip_equal(start->getArguments(), entry.places))
      argument.replaceAllUsesWith(body.getArgument(place));
    start->eraseArguments(0, start->getNumArguments());
    auto builder = OpBuilder::atBlockBegin(start);
    for (auto [place, parameter] : llvm::enumerate(parameters))
      if (parameter.second && rc::isNative(parameter.first) &&
          !llvm::is_contained(entry.places, place))
        rc::ForgetOp::create(builder, merged.getLoc(), body.getArgument(place));
    starts.push_back(start);
  }
  createDispatch(starts);

  DenseSet<Block *> isHeader;
  for (const LoopHeader &loop : loops)
    isHeader.insert(loop.getBlock());
  IRRewriter rewriter(merged.getContext());
  (void)eraseUnreachableBlocks(rewriter, body);
  SmallVector<Block *> headers;
  for (Block &block : body) {
    if (isHeader.contains(&block))
      headers.push_back(&block);
    if (isLLVM && isa<LLVM::ReturnOp>(block.back()) &&
        block.back().getNumOperands() > 1)
      packResults(&block.back());
  }
  dropUnchangedArguments(headers);
  if (isLLVM)
    dropDebugInfo(body);
}

void Merger::forwardToMerged(const Entry &entry, unsigned number) const {
  FunctionOpInterface function = entry.member->function;
  Speller speller(function, function.getLoc());
  ArrayRef<Type> types = function.getArgumentTypes();
  Block *block = speller.createBlock(
      &function.getFunctionBody(), {}, types,
      SmallVector<Location>(types.size(), speller.getLoc()));
  SmallVector<Value> arguments(parameters.size());
  for (auto [argument, place] :
       llvm::zip_equal(block->getArguments(), entry.places))
    arguments[place] = argument;
  for (auto [argument, parameter] : llvm::zip_equal(arguments, parameters))
    if (!argument)
      argument = speller.poison(parameter.first);
  if (entries.size() > 1)
    arguments.push_back(speller.number(speller.getI32Type(), number));

  Operation *call = nullptr;
  if (isLLVM)
    call = LLVM::CallOp::create(speller, cast<LLVM::LLVMFuncOp>(merged),
                                arguments);
  else
    call = func::CallOp::create(speller, cast<func::FuncOp>(merged), arguments);
  SmallVector<Value> results;
  for (int64_t position : entry.member->accumulators)
    results.push_back(call->getNumResults() == recursion.accumulators.size()
                          ? Value(call->getResult(position))
                          : LLVM::ExtractValueOp::create(
                                speller, call->getResult(0), position));
  if (isLLVM)
    LLVM::ReturnOp::create(speller, results);
  else
    func::ReturnOp::create(speller, results);
}

void Merger::run(function_ref<bool(FunctionOpInterface)> isEntry) {
  SmallVector<Operation *> unused;
  for (Member &member : recursion.members) {
    FunctionOpInterface function = member.function;
    if (!isEntry(function)) {
      unused.push_back(function);
      continue;
    }
    SmallVector<std::pair<Type, unsigned>> own;
    for (auto [position, type] : llvm::enumerate(function.getArgumentTypes()))
      own.emplace_back(type, rc::isOwnedParameter(function, position));
    entries.push_back({&member, findCounterparts(ArrayRef(own), parameters)});
  }
  createFunction();
  moveBodies();
  for (auto [number, entry] : llvm::enumerate(entries))
    forwardToMerged(entry, number);
  for (Operation *function : unused)
    symbols.erase(function);
}

void recursion::mergeFunctions(Recursion &recursion,
                               function_ref<bool(FunctionOpInterface)> isEntry,
                               Calls &calls) {
  Merger(recursion, calls).run(isEntry);
}
