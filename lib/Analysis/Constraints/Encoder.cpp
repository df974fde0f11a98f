//===- Encoder.cpp - From SSA values to terms -----------------------------===//

#include "Encoder.h"

#include "IntegerOps.h"

#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "pare/Support/Speculation.h"

using namespace mlir;
using namespace mlir::pare;
using namespace mlir::pare::constraints;

/// MLIR allows millions of bits, where one multiplication takes minutes.
static constexpr unsigned kMaxWidth = 4096;

unsigned Encoder::getWidth(Type type) const {
  if (auto vector = dyn_cast<VectorType>(type))
    type = vector.getElementType();
  if (auto pointer = dyn_cast<LLVM::LLVMPointerType>(type))
    return layout.getWidth(pointer);
  if (type.isIndex())
    return kIndexWidth;
  bool hasTerms =
      type.isSignlessInteger() && type.getIntOrFloatBitWidth() <= kMaxWidth;
  return hasTerms ? type.getIntOrFloatBitWidth() : 0;
}

void Encoder::bind(Value value, const Term &term) {
  terms.try_emplace(value, bits.limit(term));
}

void Encoder::alias(Value value, Value source) {
  Value leader = getLeader(source);
  leaders[value] = leader;
}

void Encoder::bindChoice(Value value, Formula condition, Value ifTrue,
                         Value ifFalse) {
  if (getLeader(ifTrue) == getLeader(ifFalse))
    return alias(value, ifTrue);
  if (getWidth(value.getType())) {
    Term first = getTerm(ifTrue);
    return bind(value, bits.select(condition, first, getTerm(ifFalse)));
  }
  Shape first = getShape(ifTrue), second = getShape(ifFalse);
  for (auto [left, right] : llvm::zip(first, second))
    shapes[value].push_back(bits.select(condition, left, right));
}

Term Encoder::getTerm(Value value) {
  Value leader = getLeader(value);
  if (undefs.contains(leader))
    return bits.unknown(getWidth(value.getType()));
  auto [entry, isNew] = terms.try_emplace(leader);
  if (isNew)
    entry->second = makeUnknown(leader);
  return entry->second;
}

Term Encoder::getTerm(OpFoldResult index) {
  if (auto value = dyn_cast<Value>(index))
    return getTerm(value);
  return {kIndexWidth, cast<IntegerAttr>(cast<Attribute>(index)).getInt()};
}

bool Encoder::isDeterministic(Operation *op) {
  // An op without operands, such as `linalg.index`, depends on where it is, and
  // two freezes of one poison may differ.
  return isFunctionOfOperands(op) && !isa<LLVM::FreezeOp>(op) &&
         (op->getNumOperands() > 0 || op->hasTrait<OpTrait::ConstantLike>());
}

bool Encoder::aliasToEqualOp(Operation *op) {
  if (!isDeterministic(op))
    return false;
  SmallVector<const void *> key = {
      op->getName().getAsOpaquePointer(),
      op->getPropertiesAsAttribute().getAsOpaquePointer(),
      op->getRawDictionaryAttrs().getAsOpaquePointer()};
  if (isa<SymbolUserOpInterface>(op))
    key.push_back(SymbolTable::getNearestSymbolTable(op));
  for (Type type : op->getResultTypes())
    key.push_back(type.getAsOpaquePointer());
  for (Value operand : op->getOperands())
    key.push_back(getLeader(operand).getAsOpaquePointer());
  auto [entry, isNew] = firstOps.try_emplace(key, op);
  if (!isNew)
    for (auto [result, equal] :
         llvm::zip(op->getResults(), entry->second->getResults()))
      alias(result, equal);
  return !isNew;
}

void Encoder::encode(Operation *op) {
  if (op->getNumResults() == 0 || aliasToEqualOp(op) || spreadUndef(op))
    return;
  Value result = op->getResult(0);
  if (isa<arith::SelectOp, LLVM::SelectOp>(op))
    return encodeSelect(op);
  if (isa<LLVM::BitcastOp, LLVM::ExpectOp, LLVM::ExpectWithProbabilityOp,
          LLVM::SSACopyOp>(op) &&
      op->getOperand(0).getType() == result.getType())
    return alias(result, op->getOperand(0));
  if (isa<LLVM::FreezeOp>(op) && isNeverPoison(op->getOperand(0)))
    return alias(result, op->getOperand(0));

  bool isKnown = getWidth(result.getType())
                     ? encodePointer(op) || encodeSize(op) || encodeInteger(op)
                     : encodeShape(op);
  if (!isKnown)
    encodeValueBounds(op);
}

Encoder::Question Encoder::translate(const Claim &claim) {
  Question question;
  auto use = [&](Value value) {
    question.premise = theory.both(question.premise, isDefined(value));
    return getTerm(value);
  };
  auto holds = [&](const Claim::Condition &condition) {
    Formula truth = bits.isTrue(use(condition.value));
    return condition.expected ? truth : !truth;
  };

  if (const auto *condition = std::get_if<Claim::Condition>(&claim.statement)) {
    question.goal = holds(*condition);
  } else if (const auto *comparison =
                 std::get_if<Claim::Comparison>(&claim.statement)) {
    if (!getWidth(comparison->lhs.getType()))
      return question;
    Term lhs = use(comparison->lhs), rhs = use(comparison->rhs);
    question.goal = bits.compare(comparison->predicate, lhs, rhs);
  } else {
    const auto &noWrap = std::get<Claim::NoWrap>(claim.statement);
    if (!getWidth(noWrap.lhs.getType()))
      return question;
    Term lhs = use(noWrap.lhs), rhs = use(noWrap.rhs);
    if (std::optional<LinearExpr> exact = bits.applyExactly(
            {getOpcode(noWrap.kind), noWrap.isSigned}, lhs, rhs))
      question.goal = bits.fits(*exact, lhs.width, noWrap.isSigned);
  }
  if (claim.given) {
    Formula given = holds(*claim.given);
    question.premise = theory.both(question.premise, given);
  }
  return question;
}

LinearExpr Encoder::evaluate(AffineExpr expr, unsigned numDims,
                             ValueRange operands) {
  if (auto number = dyn_cast<AffineConstantExpr>(expr))
    return number.getValue();
  if (auto dim = dyn_cast<AffineDimExpr>(expr))
    return bits.read(getTerm(operands[dim.getPosition()]), true);
  if (auto symbol = dyn_cast<AffineSymbolExpr>(expr))
    return bits.read(getTerm(operands[numDims + symbol.getPosition()]), true);

  auto binary = cast<AffineBinaryOpExpr>(expr);
  LinearExpr lhs = evaluate(binary.getLHS(), numDims, operands);
  LinearExpr rhs = evaluate(binary.getRHS(), numDims, operands);
  AffineExprKind kind = expr.getKind();
  if (kind == AffineExprKind::Add)
    return lhs + rhs;
  if (kind == AffineExprKind::Mul) {
    if (lhs.isConstant() || rhs.isConstant())
      return theory.product(lhs, rhs);
    return *bits.applyExactly({Opcode::Mul, /*isSigned=*/true},
                              bits.limit(Term::exact(kIndexWidth, lhs, true)),
                              bits.limit(Term::exact(kIndexWidth, rhs, true)));
  }

  if (const Integer &divisor = rhs.getConstant();
      rhs.isConstant() && divisor > 0) {
    if (kind == AffineExprKind::Mod)
      return theory.wrapInto(lhs, {Integer(0), divisor - 1});
    return theory.floorDiv(
        kind == AffineExprKind::CeilDiv ? lhs + divisor - 1 : lhs, divisor);
  }
  return theory.variable(
      Interval::ofType(kIndexWidth, true), [&](const LinearExpr &result) {
        if (kind != AffineExprKind::Mod)
          return Formula::constant(true);
        Formula isPositive = theory.lt(0, rhs);
        return theory.implies(isPositive, theory.between(0, result, rhs - 1));
      });
}

SmallVector<LinearExpr> Encoder::evaluate(AffineMap map, ValueRange operands) {
  return llvm::map_to_vector(map.getResults(), [&](AffineExpr expr) {
    return evaluate(expr, map.getNumDims(), operands);
  });
}
