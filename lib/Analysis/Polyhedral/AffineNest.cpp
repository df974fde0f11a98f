//===- AffineNest.cpp - Conditions and iteration domains as sets ----------===//

#include "Analysis/Polyhedral/AffineNest.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Index/IR/IndexOps.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/IR/IntegerSet.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace mlir;
using namespace mlir::pare;
using namespace mlir::pare::poly;

static constexpr unsigned kMaxDisjuncts = 12;

bool poly::isCountedLoop(Operation *op) {
  return isa<scf::ForOp, affine::AffineForOp>(op);
}

isl::pw_aff Counter::getVariable(const IslContext &context) const {
  isl::pw_aff count = context.getParameter(id);
  return step == 1 ? count
                   : count.scale(context.getValue(step)).add(lowerBound);
}

SmallVector<isl::id> Scope::getCounterIds() const {
  return llvm::map_to_vector(counters, [](const Counter &c) { return c.id; });
}

AffineNest::AffineNest(IslContext &context, Operation *root)
    : context(context), root(root) {
  outside.domain = context.getUniverse();
}

bool AffineNest::isDefinedOutside(Value value) const {
  return !root->isAncestor(value.getParentBlock()->getParentOp());
}

std::optional<Condition> AffineNest::getCondition(Value value) {
  if (auto known = conditions.find(value); known != conditions.end())
    return known->second;
  if (expressionDepth >= kMaxExpressionDepth)
    return std::nullopt;
  llvm::SaveAndRestore deeper(expressionDepth, expressionDepth + 1);
  std::optional<Condition> condition = translateCondition(value);
  if (condition) {
    condition->holds = condition->holds.coalesce();
    if (toUnsigned(condition->holds.n_basic_set()) > kMaxDisjuncts)
      condition.reset();
  }
  return conditions[value] = condition;
}

std::optional<Condition> AffineNest::translateCondition(Value value) {
  Operation *op = isDefinedOutside(value) ? nullptr : value.getDefiningOp();
  if (isa_and_present<arith::CmpIOp, index::CmpOp>(op))
    return translateComparison(op);

  if (isa_and_present<arith::AndIOp, arith::OrIOp, arith::XOrIOp>(op)) {
    std::optional<Condition> lhs = getCondition(op->getOperand(0));
    std::optional<Condition> rhs = getCondition(op->getOperand(1));
    if (!lhs || !rhs)
      return std::nullopt;
    isl::set both = lhs->holds.intersect(rhs->holds);
    isl::set either = lhs->holds.unite(rhs->holds);
    lhs->holds = isa<arith::AndIOp>(op)  ? both
                 : isa<arith::OrIOp>(op) ? either
                                         : either.subtract(both);
    lhs->provisos.insert_range(rhs->provisos);
    return lhs;
  }

  // As a signed number, true is -1.
  std::optional<Integer> integer = getSigned(value);
  if (!integer)
    return std::nullopt;
  return Condition{integer->function.lt_set(context.getConstant(0)),
                   integer->provisos};
}

std::optional<Condition> AffineNest::translateComparison(Operation *op) {
  using Predicate = arith::CmpIPredicate;
  std::optional<Predicate> predicate;
  if (auto compare = dyn_cast<arith::CmpIOp>(op))
    predicate = compare.getPredicate();
  else
    predicate = arith::symbolizeCmpIPredicate(
        stringifyEnum(cast<index::CmpOp>(op).getPred()));

  bool isSigned = !llvm::is_contained(
      {Predicate::ult, Predicate::ule, Predicate::ugt, Predicate::uge},
      predicate);
  std::optional<Integer> lhs = getNumber(op->getOperand(0), isSigned);
  std::optional<Integer> rhs = getNumber(op->getOperand(1), isSigned);
  if (!predicate || !lhs || !rhs)
    return std::nullopt;
  lhs->provisos.insert_range(rhs->provisos);
  switch (*predicate) {
  case Predicate::eq:
    return Condition{lhs->function.eq_set(rhs->function), lhs->provisos};
  case Predicate::ne:
    return Condition{lhs->function.ne_set(rhs->function), lhs->provisos};
  case Predicate::slt:
  case Predicate::ult:
    return Condition{lhs->function.lt_set(rhs->function), lhs->provisos};
  case Predicate::sle:
  case Predicate::ule:
    return Condition{lhs->function.le_set(rhs->function), lhs->provisos};
  case Predicate::sgt:
  case Predicate::ugt:
    return Condition{lhs->function.gt_set(rhs->function), lhs->provisos};
  case Predicate::sge:
  case Predicate::uge:
    return Condition{lhs->function.ge_set(rhs->function), lhs->provisos};
  }
  llvm_unreachable("unknown predicate");
}

/// When the first region of `op` runs, if `op` is a two-way branch.
std::optional<Condition> AffineNest::translateBranch(Operation *op) {
  if (auto ifOp = dyn_cast<scf::IfOp>(op))
    return getCondition(ifOp.getCondition());
  auto ifOp = dyn_cast<affine::AffineIfOp>(op);
  if (!ifOp)
    return std::nullopt;
  IntegerSet set = ifOp.getIntegerSet();
  Condition condition{context.getUniverse(), {}};
  isl::pw_aff zero = context.getConstant(0);
  for (auto [expr, isEquality] :
       llvm::zip_equal(set.getConstraints(), set.getEqFlags())) {
    std::optional<Integer> integer =
        getAffine(expr, set.getNumDims(), op->getOperands());
    if (!integer)
      return std::nullopt;
    condition.holds =
        condition.holds.intersect(isEquality ? integer->function.eq_set(zero)
                                             : integer->function.ge_set(zero));
    condition.provisos.insert_range(integer->provisos);
  }
  return condition;
}

/// Coalescing makes the pieces of a minimum or maximum convex again.
static isl::set getRange(const isl::pw_aff &variable, const isl::pw_aff &lower,
                         const isl::pw_aff &upper) {
  return variable.ge_set(lower).coalesce().intersect(
      variable.lt_set(upper).coalesce());
}

void AffineNest::enterLoop(Operation *loop, Scope &scope) {
  std::optional<Integer> lower, upper;
  std::optional<int64_t> step;
  bool isSigned = true;
  if (auto forOp = dyn_cast<scf::ForOp>(loop)) {
    isSigned = !forOp.getUnsignedCmp();
    lower = getNumber(forOp.getLowerBound(), isSigned);
    upper = getNumber(forOp.getUpperBound(), isSigned);
    step = getConstantIntValue(forOp.getStep());
  } else {
    auto affineFor = cast<affine::AffineForOp>(loop);
    lower = getExtremum(affineFor.getLowerBoundMap(),
                        affineFor.getLowerBoundOperands(), /*isMax=*/true);
    upper = getExtremum(affineFor.getUpperBoundMap(),
                        affineFor.getUpperBoundOperands(), /*isMax=*/false);
    step = affineFor.getStepAsInt();
  }
  if (!lower || !upper) {
    scope.isExact = false;
    return;
  }
  // Any other step is positive, so it visits some of the range.
  if (!step || *step <= 0 || *step > kMaxFactor) {
    scope.isExact = false;
    step = 1;
  }

  Counter counter{context.createId("i"),
                  loop->getRegion(0).getArgument(0),
                  lower->function,
                  upper->function,
                  *step,
                  isSigned};
  isl::pw_aff variable = counter.getVariable(context);
  scope.domain = scope.domain.intersect(
      getRange(variable, lower->function, upper->function));
  scope.provisos = lower->provisos;
  scope.provisos.insert_range(upper->provisos);
  scope.counters.push_back(counter);
  integers[counter.inductionVariable] = Integer{variable, {}, isSigned};
}

const Scope &AffineNest::getScope(Block *block) {
  Operation *owner = block->getParentOp();
  if (!root->isAncestor(owner))
    return outside;
  if (auto known = scopes.find(block); known != scopes.end())
    return *known->second;

  const Scope &parent = getScope(owner->getBlock());
  auto scope = std::make_unique<Scope>(
      Scope{&parent, parent.domain, parent.isExact, parent.counters, {}});
  if (isCountedLoop(owner)) {
    enterLoop(owner, *scope);
  } else if (std::optional<Condition> condition = translateBranch(owner)) {
    scope->domain = block->getParent()->getRegionNumber() == 0
                        ? scope->domain.intersect(condition->holds)
                        : scope->domain.subtract(condition->holds);
    scope->provisos = condition->provisos;
  } else {
    scope->isExact = false;
  }
  scope->domain = scope->domain.coalesce();
  return *(scopes[block] = std::move(scope));
}
