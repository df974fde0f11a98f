//===- Indices.cpp - How the integers of a launch vary --------------------===//

#include "Indices.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Utils/StaticValueUtils.h"

using namespace mlir;
using namespace mlir::pare;
using namespace mlir::pare::kernel;
using offload::LaunchOp;

/// The most values that one question visits.
static constexpr unsigned kMaxVisits = 24;
static constexpr unsigned kMaxConditionDepth = 6;
/// The width of the constants and factors that are understood.
static constexpr unsigned kConstantBits = 20;

bool Linear::hasSameFactors(const Linear &other) const {
  return factors.size() == other.factors.size() &&
         llvm::all_of(factors, [&](const auto &term) {
           return other.factors.lookup(term.first) == term.second;
         });
}

static bool isGridIndex(Value value, LaunchOp launch) {
  return llvm::is_contained(launch.getIndices(), value);
}

/// Adds `factor` times `index` to `sum`.
static bool addTerm(Linear &sum, Value index, int64_t factor, LaunchOp launch,
                    unsigned &visits) {
  if (++visits > kMaxVisits || !llvm::isInt<kConstantBits>(factor))
    return false;
  auto add = [&](Value value, int64_t by) {
    return addTerm(sum, value, by, launch, visits);
  };
  if (std::optional<int64_t> constant = getConstantIntValue(index)) {
    if (!llvm::isInt<kConstantBits>(*constant))
      return false;
    sum.constant += factor * *constant;
    return true;
  }
  if (!launch.isPrivate(index) || isGridIndex(index, launch) ||
      scf::getForInductionVarOwner(index)) {
    sum.factors[index] += factor;
    return true;
  }
  if (auto op = index.getDefiningOp<arith::AddIOp>())
    return add(op.getLhs(), factor) && add(op.getRhs(), factor);
  if (auto op = index.getDefiningOp<arith::SubIOp>())
    return add(op.getLhs(), factor) && add(op.getRhs(), -factor);
  if (auto op = index.getDefiningOp<arith::MulIOp>())
    for (unsigned side : {0, 1})
      if (std::optional<int64_t> by = getConstantIntValue(op->getOperand(side)))
        return llvm::isInt<kConstantBits>(*by) &&
               add(op->getOperand(1 - side), factor * *by);
  return false;
}

std::optional<Linear> kernel::getLinear(Value index, LaunchOp launch) {
  Linear sum;
  unsigned visits = 0;
  if (!addTerm(sum, index, 1, launch, visits))
    return std::nullopt;
  sum.factors.remove_if([](const auto &term) { return term.second == 0; });
  return sum;
}

bool kernel::isSmooth(Value index, LaunchOp launch) {
  if (!index.getType().isIndex())
    return false;
  SmallVector<Value> values = {index};
  for (unsigned next = 0; next < values.size(); ++next) {
    Value value = values[next];
    if (next == kMaxVisits ||
        !llvm::isInt<kConstantBits>(getConstantIntValue(value).value_or(0)))
      return false;
    if (!launch.isPrivate(value) || isGridIndex(value, launch))
      continue;
    Operation *op = value.getDefiningOp();
    if (!isa_and_present<arith::AddIOp, arith::SubIOp, arith::MinSIOp,
                         arith::MaxSIOp>(op))
      return false;
    llvm::append_range(values, op->getOperands());
  }
  return true;
}

GridBox::GridBox(ImplicitLocOpBuilder &builder, LaunchOp launch,
                 ValueRange first, ValueRange sizes)
    : builder(builder), launch(launch), first(first) {
  Value one = arith::ConstantIndexOp::create(builder, 1);
  for (auto [start, size] : llvm::zip_equal(first, sizes))
    last.push_back(builder.createOrFold<arith::AddIOp>(
        start, builder.createOrFold<arith::SubIOp>(size, one)));
}

Value GridBox::getExtreme(Value index, bool isGreatest) {
  if (!launch.isPrivate(index))
    return index;
  Operation *op = index.getDefiningOp();
  if (!op)
    return (isGreatest ? last
                       : first)[cast<BlockArgument>(index).getArgNumber()];
  Value lhs = getExtreme(op->getOperand(0), isGreatest);
  Value rhs =
      getExtreme(op->getOperand(1), isGreatest != isa<arith::SubIOp>(op));
  return builder
      .create(op->getLoc(), op->getName().getIdentifier(), {lhs, rhs},
              index.getType())
      ->getResult(0);
}

Value GridBox::mayHold(Value condition, unsigned depth) {
  if (!launch.isPrivate(condition))
    return condition;
  Operation *op = condition.getDefiningOp();
  if (isa_and_present<arith::AndIOp>(op) && depth < kMaxConditionDepth) {
    Value lhs = mayHold(op->getOperand(0), depth + 1);
    Value rhs = mayHold(op->getOperand(1), depth + 1);
    if (lhs && rhs)
      return arith::AndIOp::create(builder, lhs, rhs);
    return lhs ? lhs : rhs;
  }

  using arith::CmpIPredicate;
  auto comparison = dyn_cast_if_present<arith::CmpIOp>(op);
  if (!comparison || !isSmooth(comparison.getLhs(), launch) ||
      !isSmooth(comparison.getRhs(), launch))
    return {};
  CmpIPredicate predicate = comparison.getPredicate();
  bool isLess =
      predicate == CmpIPredicate::slt || predicate == CmpIPredicate::sle;
  if (!isLess && predicate != CmpIPredicate::sgt &&
      predicate != CmpIPredicate::sge)
    return {};
  Value lhs = getExtreme(comparison.getLhs(), !isLess);
  return arith::CmpIOp::create(builder, predicate, lhs,
                               getExtreme(comparison.getRhs(), isLess));
}
