//===- Accumulator.cpp - Operations that may be reordered -----------------===//

#include "Accumulator.h"

#include "Offset.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Index/IR/IndexOps.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"

using namespace mlir;
using namespace mlir::pare;
using namespace mlir::pare::recursion;

static std::optional<Combiner> getCombiner(Operation *op) {
  if (isa<arith::AddIOp, index::AddOp, LLVM::AddOp>(op))
    return Combiner::Add;
  if (isa<arith::MulIOp, index::MulOp, LLVM::MulOp>(op))
    return Combiner::Mul;
  if (isa<arith::AndIOp, index::AndOp, LLVM::AndOp>(op))
    return Combiner::And;
  if (isa<arith::OrIOp, index::OrOp, LLVM::OrOp>(op))
    return Combiner::Or;
  if (isa<arith::XOrIOp, index::XOrOp, LLVM::XOrOp>(op))
    return Combiner::Xor;
  if (isa<arith::MinSIOp, index::MinSOp, LLVM::SMinOp>(op))
    return Combiner::MinS;
  if (isa<arith::MaxSIOp, index::MaxSOp, LLVM::SMaxOp>(op))
    return Combiner::MaxS;
  if (isa<arith::MinUIOp, index::MinUOp, LLVM::UMinOp>(op))
    return Combiner::MinU;
  if (isa<arith::MaxUIOp, index::MaxUOp, LLVM::UMaxOp>(op))
    return Combiner::MaxU;
  return std::nullopt;
}

/// Matches a minimum or maximum that is spelled `a < b ? a : b`.
static std::optional<Combination> matchExtremum(arith::SelectOp select) {
  auto compare = select.getCondition().getDefiningOp<arith::CmpIOp>();
  if (!compare)
    return std::nullopt;
  Value lhs = compare.getLhs();
  Value rhs = compare.getRhs();
  std::pair<Value, Value> arms(select.getTrueValue(), select.getFalseValue());
  arith::CmpIPredicate picksLhs = compare.getPredicate();
  if (arms == std::pair(rhs, lhs))
    picksLhs = arith::invertPredicate(picksLhs);
  else if (arms != std::pair(lhs, rhs))
    return std::nullopt;

  switch (picksLhs) {
  case arith::CmpIPredicate::slt:
  case arith::CmpIPredicate::sle:
    return Combination{Combiner::MinS, lhs, rhs};
  case arith::CmpIPredicate::sgt:
  case arith::CmpIPredicate::sge:
    return Combination{Combiner::MaxS, lhs, rhs};
  case arith::CmpIPredicate::ult:
  case arith::CmpIPredicate::ule:
    return Combination{Combiner::MinU, lhs, rhs};
  case arith::CmpIPredicate::ugt:
  case arith::CmpIPredicate::uge:
    return Combination{Combiner::MaxU, lhs, rhs};
  default:
    return std::nullopt;
  }
}

std::optional<Combination> recursion::matchCombination(Operation *op) {
  if (op->getNumResults() != 1 || !getIntegerWidth(op->getResult(0).getType()))
    return std::nullopt;
  if (auto select = dyn_cast<arith::SelectOp>(op))
    return matchExtremum(select);
  if (isa<arith::SubIOp, index::SubOp, LLVM::SubOp>(op))
    return Combination{Combiner::Add, op->getOperand(0), op->getOperand(1),
                       /*subtracts=*/true};
  if (std::optional<Combiner> combiner = getCombiner(op))
    return Combination{*combiner, op->getOperand(0), op->getOperand(1)};
  return std::nullopt;
}

Spelling recursion::getSpelling(Operation *function) {
  return isa<LLVM::LLVMFuncOp>(function) ? Spelling::LLVM : Spelling::Standard;
}

static APInt getIdentity(Combiner combiner, unsigned width) {
  switch (combiner) {
  case Combiner::Add:
  case Combiner::Or:
  case Combiner::Xor:
  case Combiner::MaxU:
    return APInt::getZero(width);
  case Combiner::Mul:
    return APInt::getOneBitSet(width, 0);
  case Combiner::And:
  case Combiner::MinU:
    return APInt::getAllOnes(width);
  case Combiner::MinS:
    return APInt::getSignedMaxValue(width);
  case Combiner::MaxS:
    return APInt::getSignedMinValue(width);
  }
  llvm_unreachable("unknown combiner");
}

Value recursion::createIdentity(OpBuilder &builder, Location loc,
                                Spelling spelling, Combiner combiner,
                                Type type) {
  APInt identity = getIdentity(combiner, getIntegerWidth(type));
  if (spelling == Spelling::LLVM)
    return LLVM::ConstantOp::create(builder, loc, type, identity);
  return createOffset(builder, loc, type, {Value(), identity});
}

Value recursion::createCombination(OpBuilder &builder, Location loc,
                                   Spelling spelling,
                                   const Combination &combination) {
  auto create = [&]<typename ArithOp, typename LLVMOp>(ArithOp,
                                                       LLVMOp) -> Value {
    if (spelling == Spelling::LLVM)
      return LLVMOp::create(builder, loc, combination.lhs, combination.rhs);
    return builder.createOrFold<ArithOp>(loc, combination.lhs, combination.rhs);
  };
  switch (combination.combiner) {
  case Combiner::Add:
    return combination.subtracts ? create(arith::SubIOp(), LLVM::SubOp())
                                 : create(arith::AddIOp(), LLVM::AddOp());
  case Combiner::Mul:
    return create(arith::MulIOp(), LLVM::MulOp());
  case Combiner::And:
    return create(arith::AndIOp(), LLVM::AndOp());
  case Combiner::Or:
    return create(arith::OrIOp(), LLVM::OrOp());
  case Combiner::Xor:
    return create(arith::XOrIOp(), LLVM::XOrOp());
  case Combiner::MinS:
    return create(arith::MinSIOp(), LLVM::SMinOp());
  case Combiner::MaxS:
    return create(arith::MaxSIOp(), LLVM::SMaxOp());
  case Combiner::MinU:
    return create(arith::MinUIOp(), LLVM::UMinOp());
  case Combiner::MaxU:
    return create(arith::MaxUIOp(), LLVM::UMaxOp());
  }
  llvm_unreachable("unknown combiner");
}
