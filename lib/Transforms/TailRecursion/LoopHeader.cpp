//===- LoopHeader.cpp - An entry block that is entered again --------------===//

#include "LoopHeader.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/UB/IR/UBOps.h"
#include "mlir/IR/IRMapping.h"

using namespace mlir;
using namespace mlir::pare;
using namespace mlir::pare::recursion;

Operation *recursion::replaceResults(Operation *op, TypeRange types) {
  Operation *fresh = OpBuilder(op).insert(
      Operation::create(op->getLoc(), op->getName(), types, op->getOperands(),
                        op->getRawDictionaryAttrs(), op->getPropertiesStorage(),
                        op->getSuccessors(), op->getNumRegions()));
  for (auto [to, from] : llvm::zip_equal(fresh->getRegions(), op->getRegions()))
    to.takeBody(from);
  for (auto [from, to] : llvm::zip(op->getResults(), fresh->getResults()))
    from.replaceAllUsesWith(to);
  op->erase();
  return fresh;
}

LoopHeader::LoopHeader(const Recursion &recursion, bool leavesOutCounters)
    : recursion(recursion), leavesOutCounters(leavesOutCounters),
      spelling(getSpelling(recursion.function)),
      header(&recursion.function->getRegion(0).front()) {
  OpBuilder builder(recursion.function->getContext());
  entry = builder.createBlock(header);
  for (auto [argument, parameter] :
       llvm::zip_equal(header->getArguments(), recursion.parameters)) {
    Value initial = entry->addArgument(argument.getType(), argument.getLoc());
    if (parameter.changes) {
      carried.push_back(argument);
      initialValues.push_back(initial);
    }
  }

  Operation *call = recursion.tailCalls.front().call;
  for (auto [combiner, type] :
       llvm::zip_equal(recursion.combiners, call->getResultTypes())) {
    accumulators.emplace_back();
    if (!combiner)
      continue;
    carried.push_back(header->addArgument(type, call->getLoc()));
    accumulators.back() = carried.back();
    initialValues.push_back(
        createIdentity(builder, call->getLoc(), spelling, *combiner, type));
  }

  for (BlockArgument argument : carried)
    if (!getSeparateStep(argument))
      state.push_back(argument);
  // Calls may share the code that follows them, so all copy it first.
  for (const TailCall &tail : recursion.tailCalls)
    nextStates[tail.call] = createNextState(tail);
  hoistSlots(builder);
}

void LoopHeader::hoistSlots(OpBuilder &builder) {
  for (Operation *slot : recursion.slots) {
    for (OpOperand &size : slot->getOpOperands())
      size.set(builder.clone(*size.get().getDefiningOp())->getResult(0));
    slot->moveBefore(entry, entry->end());
  }
}

const Offset *LoopHeader::getSeparateStep(BlockArgument argument) const {
  unsigned position = argument.getArgNumber();
  if (!leavesOutCounters || position >= recursion.parameters.size())
    return nullptr;
  const std::optional<Offset> &step = recursion.parameters[position].step;
  return step ? &*step : nullptr;
}

SmallVector<Value> LoopHeader::createNextState(const TailCall &tail) const {
  CallOpInterface call = tail.call;
  SmallVector<Value> next;
  for (auto [argument, parameter, operand] : llvm::zip(
           header->getArguments(), recursion.parameters, call.getArgOperands()))
    if (parameter.changes && !getSeparateStep(argument))
      next.push_back(operand);

  OpBuilder builder(call);
  IRMapping copies;
  for (Operation *op : tail.independentOps) {
    for (Value operand : op->getOperands())
      copies.map(operand, copies.lookupOrDefault(tail.resolve(operand)));
    builder.clone(*op, copies);
  }

  for (auto [result, accumulator] :
       llvm::zip_equal(tail.results, accumulators)) {
    Value total = accumulator;
    if (result.combiner)
      for (const Term &term : result.terms)
        total = createCombination(builder, term.loc, spelling,
                                  {*result.combiner, total,
                                   copies.lookupOrDefault(term.value),
                                   term.subtracted});
    if (total)
      next.push_back(total);
  }
  return next;
}

SmallVector<Value> LoopHeader::replaceCalls(Operation *op) {
  Operation *terminator = op->getBlock()->getTerminator();
  terminator->setOperands({});
  while (terminator->getPrevNode() != op)
    terminator->getPrevNode()->erase();

  if (isFork(op)) {
    for (Region &arm : op->getRegions())
      arm.front().getTerminator()->setOperands(
          replaceCalls(recursion.tailOps.at(&arm.front())));
    return replaceResults(op, ValueRange(state).getTypes())->getResults();
  }
  op->erase();
  return nextStates.at(op);
}

static Value createFlag(OpBuilder &builder, Location loc, bool value) {
  return arith::ConstantOp::create(builder, loc, builder.getBoolAttr(value));
}

SmallVector<Value> LoopHeader::replaceCallsByFlag(Operation *op) {
  OpBuilder builder(op);
  Location loc = op->getLoc();
  if (!isFork(op)) {
    SmallVector<Value> next = {createFlag(builder, loc, true)};
    llvm::append_range(next, nextStates.at(op));
    // Only accumulations use the results, and nothing uses theirs any more.
    for (Value result : op->getResults())
      result.replaceAllUsesWith(
          ub::PoisonOp::create(builder, loc, result.getType()));
    op->erase();
    return next;
  }

  SmallVector<Value> stop = {createFlag(builder, loc, false)};
  llvm::append_range(stop, state);
  for (Region &arm : op->getRegions()) {
    Operation *inner =
        arm.empty() ? nullptr : recursion.tailOps.lookup(&arm.front());
    scf::IfOp::ensureTerminator(arm, builder, loc);
    Operation *yield = arm.front().getTerminator();
    yield->insertOperands(yield->getNumOperands(),
                          inner ? replaceCallsByFlag(inner) : stop);
  }
  SmallVector<Type> types(op->getResultTypes());
  llvm::append_range(types, ValueRange(stop).getTypes());
  return replaceResults(op, types)->getResults().take_back(stop.size());
}

SmallVector<Value> LoopHeader::createNextValues(OpBuilder &builder,
                                                Location loc,
                                                ValueRange nextState) const {
  SmallVector<Value> values;
  auto supplied = nextState.begin();
  for (BlockArgument argument : carried) {
    const Offset *step = getSeparateStep(argument);
    values.push_back(step
                         ? createOffset(builder, loc, argument.getType(), *step)
                         : *supplied++);
  }
  return values;
}

void LoopHeader::applyAccumulators() const {
  for (Block &block : *entry->getParent()) {
    Operation *returnOp = &block.back();
    if (!returnOp->hasTrait<OpTrait::ReturnLike>())
      continue;
    OpBuilder builder(returnOp);
    for (auto [result, combiner, accumulator] : llvm::zip(
             returnOp->getOpOperands(), recursion.combiners, accumulators))
      if (combiner)
        result.set(createCombination(builder, returnOp->getLoc(), spelling,
                                     {*combiner, accumulator, result.get()}));
  }
}

void LoopHeader::dropUnchangedParameters() {
  BitVector unchanged(header->getNumArguments());
  for (auto [position, parameter] : llvm::enumerate(recursion.parameters)) {
    if (parameter.changes)
      continue;
    header->getArgument(position).replaceAllUsesWith(
        entry->getArgument(position));
    unchanged.set(position);
  }
  header->eraseArguments(unchanged);
}
