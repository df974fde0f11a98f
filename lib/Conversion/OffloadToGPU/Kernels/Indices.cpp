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
/// From here on, a constant factor is the length of a row.
static constexpr int64_t kShortestRow = 8;

bool Linear::differsByConstant(const Linear &other) const {
  return dim == other.dim && stride == other.stride &&
         factors.size() == other.factors.size() &&
         llvm::all_of(factors, [&](const auto &term) {
           return other.factors.lookup(term.first) == term.second;
         });
}

static bool isGridIndex(Value value, LaunchOp launch) {
  return llvm::is_contained(launch.getIndices(), value);
}

namespace {
/// Multiplies one subscript out.
struct Expander {
  /// Adds `index` times `factor` and `stride` to the sums.
  bool add(Value index, int64_t factor, ArrayRef<Value> stride);
  bool addProduct(Value index, Value by, int64_t factor,
                  ArrayRef<Value> stride);
  Linear &getSum(ArrayRef<Value> stride);

  LaunchOp launch;
  unsigned dim;
  SmallVector<Linear, 2> sums = {};
  unsigned visits = 0;
};
} // namespace

Linear &Expander::getSum(ArrayRef<Value> stride) {
  Linear *sum = llvm::find_if(sums, [&](const Linear &it) {
    return std::ranges::is_permutation(it.stride, stride);
  });
  if (sum != sums.end())
    return *sum;
  return sums.emplace_back(Linear{dim, SmallVector<Value, 2>(stride)});
}

bool Expander::addProduct(Value index, Value by, int64_t factor,
                          ArrayRef<Value> stride) {
  std::optional<int64_t> constant = getConstantIntValue(by);
  if (constant && *constant > -kShortestRow && *constant < kShortestRow)
    return add(index, factor * *constant, stride);
  SmallVector<Value, 2> longer(stride);
  longer.push_back(by);
  return add(index, factor, longer);
}

bool Expander::add(Value index, int64_t factor, ArrayRef<Value> stride) {
  if (++visits > kMaxVisits || !llvm::isInt<kConstantBits>(factor))
    return false;
  if (std::optional<int64_t> constant = getConstantIntValue(index);
      constant && llvm::isInt<kConstantBits>(*constant)) {
    getSum(stride).constant += factor * *constant;
    return true;
  }
  if (!launch.isPrivate(index) || isGridIndex(index, launch) ||
      scf::getForInductionVarOwner(index)) {
    getSum(stride).factors[index] += factor;
    return true;
  }
  Operation *op = index.getDefiningOp();
  if (isa_and_present<arith::AddIOp, arith::SubIOp>(op))
    return add(op->getOperand(0), factor, stride) &&
           add(op->getOperand(1), isa<arith::SubIOp>(op) ? -factor : factor,
               stride);
  if (isa_and_present<arith::MulIOp>(op))
    for (unsigned side : {0, 1})
      if (Value by = op->getOperand(side); !launch.isPrivate(by))
        return addProduct(op->getOperand(1 - side), by, factor, stride);
  return false;
}

std::optional<SmallVector<Linear, 2>>
kernel::getCoordinates(ValueRange subscripts, LaunchOp launch) {
  SmallVector<Linear, 2> coordinates;
  for (auto [dim, subscript] : llvm::enumerate(subscripts)) {
    Expander expander{launch, static_cast<unsigned>(dim)};
    expander.getSum({});
    if (!expander.add(subscript, 1, {}))
      return std::nullopt;
    for (Linear &sum : expander.sums)
      sum.factors.remove_if([](const auto &term) { return term.second == 0; });
    llvm::sort(expander.sums, [](const Linear &lhs, const Linear &rhs) {
      return lhs.stride.size() > rhs.stride.size();
    });
    coordinates.append(expander.sums);
  }
  return coordinates;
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
