//===- ForLoop.cpp - Counted loops as scf.for -----------------------------===//

#include "Rewrites.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/IR/IRMapping.h"

using namespace mlir;
using namespace mlir::pare;
using namespace mlir::pare::recursion;

namespace {
class ForBuilder {
public:
  ForBuilder(scf::WhileOp loop, const CountedLoop &counted)
      : builder(loop), loop(loop), counted(counted), loc(loop.getLoc()),
        type(loop.getInits()[counted.counter].getType()),
        lower(create(counted.lower)), upper(create(counted.upper)),
        stride(create({Value(), counted.stride})) {}

  void run();

private:
  Value create(const Offset &offset) {
    return createOffset(builder, loc, type, offset);
  }
  template <typename Op, typename... Operands>
  Value fold(Operands... operands) {
    return builder.createOrFold<Op>(loc, operands...);
  }

  Value createGuard();
  Value createCheck(const Guard &guard);
  Type getInductionType();
  SmallVector<Value> createLoop();
  Value createFinalPosition();
  std::optional<APInt> getSlope(unsigned carried) const;
  Value createCounter(unsigned carried, const APInt &slope, Value position);
  SmallVector<Value> createPrefix(Value position, ValueRange iterArgs);
  SmallVector<Value> selectIterArgs(ValueRange carried) const;
  SmallVector<Value> copy(Block *block, ValueRange arguments,
                          ValueRange results);

  OpBuilder builder;
  scf::WhileOp loop;
  const CountedLoop &counted;
  Location loc;
  Type type;
  Value lower;
  Value upper;
  Value stride;
};
} // namespace

void ForBuilder::run() {
  if (!counted.isGuarded()) {
    loop->replaceAllUsesWith(createLoop());
    loop.erase();
    return;
  }
  auto versions =
      scf::IfOp::create(builder, loc, loop.getResultTypes(), createGuard(),
                        /*addThenBlock=*/true, /*addElseBlock=*/true);
  loop->replaceAllUsesWith(versions);
  builder.setInsertionPointToEnd(versions.thenBlock());
  scf::YieldOp::create(builder, loc, createLoop());
  builder.setInsertionPointToEnd(versions.elseBlock());
  loop->moveBefore(scf::YieldOp::create(builder, loc, loop.getResults()));
}

Value ForBuilder::createGuard() {
  Value all;
  auto require = [&](Value check) {
    all = all ? fold<arith::AndIOp>(all, check) : check;
  };
  for (const Guard &guard : counted.guards)
    require(createCheck(guard));
  if (counted.needsMultipleOfStride()) {
    Value rest =
        fold<arith::RemUIOp>(fold<arith::SubIOp>(upper, lower), stride);
    APInt zero = APInt::getZero(counted.stride.getBitWidth());
    require(fold<arith::CmpIOp>(arith::CmpIPredicate::eq, rest,
                                create({Value(), zero})));
  }
  return all;
}

Value ForBuilder::createCheck(const Guard &guard) {
  Value low = create(guard.low);
  auto isAtMost = [&](const Offset &high) {
    return fold<arith::CmpIOp>(arith::CmpIPredicate::sle, low, create(high));
  };
  Value check = isAtMost(guard.high);
  APInt least = getSignedRange(guard.high).first;
  if (!guard.low.base || !guard.high.base || least.isMinSignedValue())
    return check;
  // This implies the check. With it, folding alone removes the guard of a count
  // from zero to a length, once inlining supplies the zero.
  return fold<arith::OrIOp>(check, isAtMost({Value(), least}));
}

/// MLIR 22 folds away a loop whose constant bounds are further apart than the
/// greatest signed value. A narrow counter easily goes that far.
Type ForBuilder::getInductionType() {
  if (getIntegerWidth(type) < 32 &&
      getSignedRange(counted.lower).first.isNegative() &&
      !getSignedRange(counted.upper).second.isNegative())
    return builder.getI32Type();
  return type;
}

/// Returns what the `scf.while` would.
SmallVector<Value> ForBuilder::createLoop() {
  Type induction = getInductionType();
  SmallVector<Value, 3> range = {lower, upper, stride};
  if (induction != type)
    for (Value &value : range)
      value = fold<arith::ExtSIOp>(induction, value);

  auto createBody = [&](OpBuilder &inside, Location, Value position,
                        ValueRange iterArgs) {
    OpBuilder::InsertionGuard restore(builder);
    builder.setInsertionPointToEnd(inside.getBlock());
    if (induction != type)
      position = fold<arith::TruncIOp>(type, position);
    SmallVector<Value> next =
        copy(loop.getAfterBody(), createPrefix(position, iterArgs),
             loop.getYieldOp().getOperands());
    scf::YieldOp::create(builder, loc, selectIterArgs(next));
  };
  auto forOp = scf::ForOp::create(builder, loc, range[0], range[1], range[2],
                                  selectIterArgs(loop.getInits()), createBody);
  // The prefix also runs in the call that takes the exit.
  return createPrefix(createFinalPosition(), forOp.getResults());
}

/// The first value of the induction variable for which the body does not run.
Value ForBuilder::createFinalPosition() {
  if (counted.isExact)
    return upper;
  Value end = fold<arith::MaxSIOp>(lower, upper);
  if (counted.stride.isOne())
    return end;
  Value trips =
      fold<arith::CeilDivUIOp>(fold<arith::SubIOp>(end, lower), stride);
  return fold<arith::AddIOp>(lower, fold<arith::MulIOp>(trips, stride));
}

/// How fast a carried value moves against the induction variable, if that is a
/// whole number. The loop then need not carry it.
std::optional<APInt> ForBuilder::getSlope(unsigned carried) const {
  const std::optional<APInt> &step = counted.steps[carried];
  if (!step || counted.stride.getSignificantBits() > step->getBitWidth())
    return std::nullopt;
  APInt divisor = counted.stride.sextOrTrunc(step->getBitWidth());
  if (!step->srem(divisor).isZero())
    return std::nullopt;
  return step->sdiv(divisor);
}

Value ForBuilder::createCounter(unsigned carried, const APInt &slope,
                                Value position) {
  if (carried == counted.counter && slope.isOne())
    return create({position, -counted.testOffset});

  Value initial = loop.getInits()[carried];
  Type own = initial.getType();
  // As an unsigned number, the distance is exact.
  Value distance = fold<arith::SubIOp>(position, lower);
  if (own.isIndex() != type.isIndex())
    distance = fold<arith::IndexCastUIOp>(own, distance);
  else if (getIntegerWidth(own) > getIntegerWidth(type))
    distance = fold<arith::ExtUIOp>(own, distance);
  else if (own != type)
    distance = fold<arith::TruncIOp>(own, distance);

  Value moved = fold<arith::MulIOp>(
      distance, createOffset(builder, loc, own, {Value(), slope.abs()}));
  return slope.isNegative() ? fold<arith::SubIOp>(initial, moved)
                            : fold<arith::AddIOp>(initial, moved);
}

/// Copies the first region of the loop, and returns what it forwards.
SmallVector<Value> ForBuilder::createPrefix(Value position,
                                            ValueRange iterArgs) {
  SmallVector<Value> carried;
  auto iterArg = iterArgs.begin();
  for (unsigned i : llvm::seq<unsigned>(counted.steps.size())) {
    std::optional<APInt> slope = getSlope(i);
    carried.push_back(slope ? createCounter(i, *slope, position) : *iterArg++);
  }
  return copy(loop.getBeforeBody(), carried, loop.getConditionOp().getArgs());
}

SmallVector<Value> ForBuilder::selectIterArgs(ValueRange carried) const {
  SmallVector<Value> selected;
  for (auto [i, value] : llvm::enumerate(carried))
    if (!getSlope(i))
      selected.push_back(value);
  return selected;
}

/// Copies `block` but for its terminator, and returns the copies of `results`.
SmallVector<Value> ForBuilder::copy(Block *block, ValueRange arguments,
                                    ValueRange results) {
  IRMapping copies;
  copies.map(block->getArguments(), arguments);
  for (Operation &op : block->without_terminator())
    builder.clone(op, copies);
  return llvm::map_to_vector(
      results, [&](Value value) { return copies.lookupOrDefault(value); });
}

void recursion::createForLoop(scf::WhileOp loop, const CountedLoop &counted) {
  ForBuilder(loop, counted).run();
}
