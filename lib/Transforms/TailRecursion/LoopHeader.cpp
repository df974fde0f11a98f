//===- LoopHeader.cpp - An entry block that is entered again --------------===//

#include "LoopHeader.h"

#include "Rewrites.h"

#include "pare/Dialect/RC/IR/RCOps.h"
#include "pare/Support/LLVMAttributes.h"

#include "mlir/IR/IRMapping.h"

using namespace mlir;
using namespace mlir::pare;
using namespace mlir::pare::recursion;

LoopHeader::LoopHeader(const Recursion &recursion, Member &member,
                       bool leavesOutCounters)
    : recursion(recursion), member(member),
      leavesOutCounters(leavesOutCounters), header(&member.function.front()) {
  copyByValueArguments(recursion, member);
  Speller speller(member.function,
                  member.tailCalls.empty()
                      ? member.function.getLoc()
                      : member.tailCalls.front().call.getLoc());
  entry = speller.createBlock(header);
  for (auto [position, argument] : llvm::enumerate(header->getArguments())) {
    Value initial = entry->addArgument(argument.getType(), argument.getLoc());
    if (!recursion.changes(position))
      continue;
    if (recursion.holds(member.function, position))
      rc::RetainOp::create(speller, initial);
    carried.push_back(argument);
    initialValues.push_back(initial);
    if (!getSeparateStep(position))
      state.push_back(argument);
  }

  for (const Accumulator &accumulator : recursion.accumulators) {
    accumulated.emplace_back();
    for (Value initial : accumulator.createInitialState(speller)) {
      carried.push_back(
          header->addArgument(initial.getType(), speller.getLoc()));
      initialValues.push_back(initial);
      state.push_back(carried.back());
      accumulated.back().push_back(carried.back());
    }
  }
  // Calls may share the code that follows them, so all copy it first.
  for (const TailCall &tail : member.tailCalls)
    nextStates[tail.call] = createNextState(tail);
}

const Offset *LoopHeader::getSeparateStep(unsigned position) const {
  if (!leavesOutCounters || position >= member.parameters.size())
    return nullptr;
  const std::optional<Offset> &step = member.parameters[position].step;
  return step ? &*step : nullptr;
}

void LoopHeader::releaseParameters(Speller &speller) const {
  FunctionOpInterface function = member.function;
  for (unsigned position : llvm::seq(entry->getNumArguments()))
    if (recursion.holds(function, position))
      rc::ReleaseOp::create(speller, header->getArgument(position));
}

SmallVector<Value> LoopHeader::createNextState(const TailCall &tail) const {
  CallOpInterface call = tail.call;
  Speller speller(member.function, call.getLoc());
  speller.setInsertionPoint(call);
  SmallVector<Value> next;
  for (auto [position, operand] : llvm::enumerate(call.getArgOperands())) {
    if (recursion.holds(tail.callee, position))
      rc::RetainOp::create(speller, operand);
    if (recursion.changes(position) && !getSeparateStep(position))
      next.push_back(operand);
  }

  IRMapping copies;
  for (Operation *op : tail.independentOps) {
    op->walk([&](Operation *inner) {
      for (Value operand : inner->getOperands())
        if (Value source = tail.resolve(operand); source != operand)
          copies.map(operand, copies.lookupOrDefault(source));
    });
    auto hole = tail.holes.find(op);
    Value poison = hole == tail.holes.end()
                       ? nullptr
                       : speller.poison(op->getOperand(hole->second).getType());
    Operation *copy = speller.clone(*op, copies);
    if (poison)
      copy->setOperand(hole->second, poison);
    // A load may now run where the program would not have reached it.
    setLLVMMetadata(copy, "noundef", false);
  }
  releaseParameters(speller);

  SmallVector<SmallVector<Value>, 1> composed = accumulated;
  for (auto [steps, position] :
       llvm::zip_equal(tail.results, member.accumulators)) {
    SmallVector<Step> copied(steps.begin(), steps.end());
    for (Step &step : copied) {
      step.term = copies.lookupOrDefault(step.term);
      step.condition = copies.lookupOrDefault(step.condition);
    }
    composed[position] = recursion.accumulators[position].compose(
        speller, accumulated[position], copied);
  }
  for (ArrayRef<Value> values : composed)
    llvm::append_range(next, values);
  return next;
}

void LoopHeader::createJumps(function_ref<Block *(Operation *)> getHeader) {
  Speller speller(member.function, member.function->getLoc());
  speller.setInsertionPointToEnd(entry);
  speller.jump(header, initialValues);
  for (const TailCall &tail : member.tailCalls) {
    // The call goes with the rest of its block, which nothing reaches now.
    Block *block = tail.call->getBlock();
    block->splitBlock(tail.call);
    speller.setLoc(tail.call->getLoc());
    speller.setInsertionPointToEnd(block);
    speller.jump(getHeader(tail.callee), getNextState(tail.call));
  }
}

SmallVector<Value> LoopHeader::createNextValues(OpBuilder &builder,
                                                Location loc,
                                                ValueRange nextState) const {
  SmallVector<Value> values;
  auto supplied = nextState.begin();
  for (BlockArgument argument : carried) {
    const Offset *step = getSeparateStep(argument.getArgNumber());
    values.push_back(step
                         ? createOffset(builder, loc, argument.getType(), *step)
                         : *supplied++);
  }
  return values;
}

void LoopHeader::finishReturns() const {
  for (Block &block : *entry->getParent()) {
    Operation *returnOp = &block.back();
    if (!returnOp->hasTrait<OpTrait::ReturnLike>() ||
        returnOp->getNumOperands() != member.accumulators.size())
      continue;
    Speller speller(member.function, returnOp->getLoc());
    speller.setInsertionPoint(returnOp);
    releaseParameters(speller);
    SmallVector<Value> results(recursion.accumulators.size());
    for (auto [position, result] :
         llvm::zip_equal(member.accumulators, returnOp->getOperands()))
      results[position] = result;
    for (auto [result, accumulator, values] :
         llvm::zip_equal(results, recursion.accumulators, accumulated))
      result = accumulator.apply(
          speller, values,
          result ? result : speller.poison(accumulator.getType()));
    returnOp->setOperands(results);
  }
}

void LoopHeader::dropUnchangedParameters() {
  BitVector unchanged(header->getNumArguments());
  for (BlockArgument initial : entry->getArguments()) {
    if (recursion.changes(initial.getArgNumber()))
      continue;
    header->getArgument(initial.getArgNumber()).replaceAllUsesWith(initial);
    unchanged.set(initial.getArgNumber());
  }
  header->eraseArguments(unchanged);
}
