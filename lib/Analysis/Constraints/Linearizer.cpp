//===- Linearizer.cpp - Values as sums of a block's arguments -------------===//

#include "Linearizer.h"
#include "ValueFlow.h"

#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/IR/Matchers.h"

using namespace mlir;
using namespace mlir::pare;
using namespace mlir::pare::constraints;
using llvm::DynamicAPInt;

static constexpr unsigned kMaxDepth = 8;
static constexpr unsigned kMaxInvariantDepth = 3;
static constexpr unsigned kMaxOperands = 8;
static constexpr unsigned kMaxVisited = 512;

Linearizer::Linearizer(Encoder &encoder, DominanceInfo &dominance, Block *block)
    : encoder(encoder), dominance(dominance), block(block),
      scratch(scratchTheory, encoder.getLayout()) {}

bool Linearizer::isBoundary(Value value) const {
  return dominance.properlyDominates(value, &block->front());
}

bool Linearizer::isArgument(Variable leaf) const {
  auto argument = dyn_cast<BlockArgument>(getLeaf(leaf).value);
  return argument && argument.getOwner() == block;
}

void Linearizer::replace(BlockArgument argument, Value initial) {
  visit(initial, 0);
  visited.insert(argument);
  scratch.alias(argument, initial);
}

/// Whether `value` is the same on all back edges. If the loop computes it, it
/// is encoded now, ahead of the walk.
bool Linearizer::encodeIfInvariant(Value value, unsigned depth) {
  if (isBoundary(value))
    return value.getParentBlock() != block;
  Operation *op = value.getDefiningOp();
  if (!op || depth == kMaxInvariantDepth ||
      op->getNumOperands() > kMaxOperands || !Encoder::isDeterministic(op) ||
      !llvm::all_of(op->getOperands(), [&](Value operand) {
        return encodeIfInvariant(operand, depth + 1);
      }))
    return false;
  encoder.encode(op);
  return true;
}

void Linearizer::addLeaf(Value value) {
  auto add = [&](const Term &term, std::optional<unsigned> dimension) {
    if (ArrayRef summands = term.residue.getSummands(); summands.size() == 1)
      leaves.try_emplace(summands.front().first,
                         Quantity{value, /*isSigned=*/true, dimension});
  };
  if (scratch.getWidth(value.getType()))
    add(scratch.getTerm(value), std::nullopt);
  for (auto [dimension, size] : llvm::enumerate(scratch.getShape(value)))
    add(size, dimension);
}

static bool isIntegerCast(Operation *op) {
  return isa<CastOpInterface, LLVM::SExtOp, LLVM::TruncOp, LLVM::ZExtOp>(op) &&
         op->getNumOperands() == 1 && op->getNumResults() == 1 &&
         op->getOperand(0).getType().isIntOrIndex() &&
         op->getResult(0).getType().isIntOrIndex();
}

void Linearizer::visit(Value value, unsigned depth) {
  if (depth == kMaxDepth || visited.size() >= kMaxVisited ||
      !visited.insert(value).second)
    return;
  Operation *op = value.getDefiningOp();
  if (APInt number; matchPattern(value, m_ConstantInt(&number)))
    return scratch.encode(op);
  if (isBoundary(value) || encodeIfInvariant(value, 0))
    return addLeaf(value);

  SmallVector<Value> origins =
      getOrigins(value, [&](Value other) { return isBoundary(other); });
  if (!llvm::is_contained(origins, value)) {
    for (Value origin : origins) {
      visit(origin, depth + 1);
      std::optional<LinearExpr> sum = getVisitedSum(origin);
      if (origins.size() > 1 && (!sum || sum->isConstant()))
        continue;
      if (origins.size() > 1 || isApproximate(origin))
        approximate.insert(value);
      return scratch.alias(value, origin);
    }
    return;
  }

  if (!op || op->getNumRegions() > 0 || op->getNumOperands() > kMaxOperands)
    return;
  for (Value operand : op->getOperands()) {
    visit(operand, depth + 1);
    if (isApproximate(operand))
      approximate.insert(value);
  }
  unsigned width = scratch.getWidth(value.getType());
  if (width && isIntegerCast(op) &&
      scratch.getWidth(op->getOperand(0).getType()) > 1)
    scratch.bind(value, {width, scratch.getTerm(op->getOperand(0)).residue});
  else
    scratch.encode(op);
}

std::optional<LinearExpr> Linearizer::getVisitedSum(Value value) {
  if (!scratch.getWidth(value.getType()))
    return std::nullopt;
  LinearExpr sum = scratch.getTerm(value).residue;
  for (Variable variable : llvm::make_first_range(sum.getSummands()))
    if (!leaves.contains(variable))
      return std::nullopt;
  return sum;
}

std::optional<LinearExpr> Linearizer::getSum(Value value) {
  visit(value, 0);
  return getVisitedSum(value);
}

SmallVector<LinearExpr> Linearizer::getSizes(Value value) {
  if (scratch.getWidth(value.getType()))
    return {};
  // These must be leaves, whatever is left of the budget.
  if (visited.insert(value).second)
    addLeaf(value);
  SmallVector<LinearExpr> sizes;
  for (const Term &size : scratch.getShape(value)) {
    for (Variable variable : llvm::make_first_range(size.residue.getSummands()))
      if (!leaves.contains(variable))
        return {};
    sizes.push_back(size.residue);
  }
  return sizes;
}

bool Linearizer::isFlagged(Value value, bool isSigned) {
  Term term = scratch.getTerm(value);
  return (isSigned ? term.asSigned : term.asUnsigned).has_value();
}

Relation Linearizer::getRelation(const LinearExpr &sum, bool isSigned,
                                 const Integer &modulus) const {
  Relation relation{{}, DynamicAPInt(sum.getConstant()), DynamicAPInt(modulus)};
  for (const auto &[leaf, coefficient] : sum.getSummands()) {
    Quantity quantity = getLeaf(leaf);
    quantity.isSigned = isSigned || quantity.dimension;
    relation.summands.emplace_back(quantity, DynamicAPInt(coefficient));
  }
  return relation;
}
