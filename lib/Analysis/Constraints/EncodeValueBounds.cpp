//===- EncodeValueBounds.cpp - What other dialects say of their ops -------===//
//
// `ValueBoundsOpInterface` speaks of exact integers, and of ops that are valid.
// So its equations are taken modulo 2^64, and its inequalities only where no
// index operand is in them, and only for a result that is not poison.
//
//===----------------------------------------------------------------------===//

#include "Encoder.h"

#include "mlir/Interfaces/ValueBoundsOpInterface.h"

using namespace mlir;
using namespace mlir::pare;
using namespace mlir::pare::constraints;

namespace {
/// The rows that one op gives for one result, which is column 0.
struct OpBounds : ValueBoundsConstraintSet {
  OpBounds(Value result, std::optional<int64_t> dimension)
      : ValueBoundsConstraintSet(result.getContext(),
                                 [](auto &&...) { return true; }) {
    auto op = cast<ValueBoundsOpInterface>(result.getDefiningOp());
    insert(result, dimension, /*isSymbol=*/true, /*addToWorklist=*/false);
    if (dimension)
      op.populateBoundsForShapedValueDim(result, *dimension, *this);
    else
      op.populateBoundsForIndexValue(result, *this);
  }

  using ValueBoundsConstraintSet::cstr;
  using ValueBoundsConstraintSet::getPos;
  using ValueBoundsConstraintSet::positionToValueDim;
};
} // namespace

Term Encoder::applyValueBounds(Value result, std::optional<int64_t> dimension,
                               Formula &defined) {
  Operation *op = result.getDefiningOp();
  OpBounds bounds(result, dimension);
  unsigned own = bounds.getPos(result, dimension);

  // The value of `row` without the result, if all else in it is an operand.
  auto evaluateRest = [&](ArrayRef<Integer> row,
                          bool isEquation) -> std::optional<LinearExpr> {
    LinearExpr sum = row.back();
    for (auto [column, coefficient] : llvm::enumerate(row.drop_back())) {
      if (column == own || coefficient == 0)
        continue;
      if (column >= bounds.positionToValueDim.size() ||
          !bounds.positionToValueDim[column])
        return std::nullopt;
      auto [value, position] = *bounds.positionToValueDim[column];
      if (!llvm::is_contained(op->getOperands(), value))
        return std::nullopt;
      Shape sizes = getShape(value);
      if (position < 0 ? !isEquation || getWidth(value.getType()) != kIndexWidth
                       : std::cmp_greater_equal(position, sizes.size()))
        return std::nullopt;
      Term term = position < 0 ? getTerm(value) : sizes[position];
      sum = sum + bits.read(term, /*isSigned=*/true) * coefficient;
    }
    return sum;
  };

  for (unsigned i = 0; i < bounds.cstr.getNumEqualities(); ++i) {
    auto row = llvm::to_vector_of<Integer>(bounds.cstr.getEquality(i));
    if (abs(row[own]) == 1)
      if (std::optional<LinearExpr> rest = evaluateRest(row, true))
        return bits.limit({kIndexWidth, *rest * -row[own]});
  }
  Term term = dimension ? unknownSize() : bits.unknown(kIndexWidth);
  for (unsigned i = 0; i < bounds.cstr.getNumInequalities(); ++i) {
    auto row = llvm::to_vector_of<Integer>(bounds.cstr.getInequality(i));
    if (row[own] != 0)
      if (std::optional<LinearExpr> rest = evaluateRest(row, false))
        defined = conjoinIfSmall(defined,
                                 theory.le(0, *rest + term.residue * row[own]));
  }
  return term;
}

void Encoder::encodeValueBounds(Operation *op) {
  // The models of ops with regions start analyses of their own, and those of
  // `arith` ignore wrap-around.
  if (!op->getName().hasInterface<ValueBoundsOpInterface>() ||
      op->getNumRegions() > 0 || isa<arith::ArithDialect>(op->getDialect()))
    return;
  for (Value result : op->getResults()) {
    Formula defined = Formula::constant(true);
    if (result.getType().isIndex()) {
      bind(result, applyValueBounds(result, std::nullopt, defined));
    } else if (isa<MemRefType, RankedTensorType>(result.getType())) {
      Shape sizes;
      for (auto [dimension, size] :
           llvm::enumerate(cast<ShapedType>(result.getType()).getShape()))
        sizes.push_back(ShapedType::isStatic(size)
                            ? Term{kIndexWidth, size}
                            : applyValueBounds(result, dimension, defined));
      shapes[result] = std::move(sizes);
    }
    definedness[result] = defined;
  }
}
