//===- IntegerOps.cpp - One name for the integer ops of all dialects ------===//

#include "Analysis/Polyhedral/IntegerOps.h"

#include "Analysis/Polyhedral/AffineNest.h"

#include "mlir/Dialect/Index/IR/IndexOps.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/IR/Matchers.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace mlir::pare;
using namespace mlir::pare::poly;

IntegerOpInfo poly::classify(Operation *op) {
  using enum IntegerOp;
  if (!op)
    return {};
  if (auto either = dyn_cast<LLVM::OrOp>(op); either && either.getIsDisjoint())
    return {either.getType().isInteger(1) ? Or : Add};
  auto is = [](IntegerOp kind, bool isSigned = false) {
    return [=](auto) { return IntegerOpInfo{kind, isSigned}; };
  };
  return TypeSwitch<Operation *, IntegerOpInfo>(op)
      .Case<arith::AddIOp, arith::AddUIExtendedOp, index::AddOp, LLVM::AddOp,
            LLVM::UAddWithOverflowOp>(is(Add))
      .Case<LLVM::SAddWithOverflowOp>(is(Add, true))
      .Case<arith::SubIOp, index::SubOp, LLVM::SubOp, LLVM::USubWithOverflowOp>(
          is(Sub))
      .Case<LLVM::SSubWithOverflowOp>(is(Sub, true))
      .Case<arith::MulIOp, arith::MulSIExtendedOp, arith::MulUIExtendedOp,
            index::MulOp, LLVM::MulOp, LLVM::UMulWithOverflowOp>(is(Mul))
      .Case<LLVM::SMulWithOverflowOp>(is(Mul, true))
      .Case<arith::ShLIOp, index::ShlOp, LLVM::ShlOp>(is(ShiftLeft))
      .Case<arith::TruncIOp, arith::ExtUIOp, arith::IndexCastUIOp,
            index::CastUOp, LLVM::TruncOp, LLVM::ZExtOp>(is(Cast))
      .Case<arith::ExtSIOp, arith::IndexCastOp, index::CastSOp, LLVM::SExtOp>(
          is(Cast, true))
      .Case<arith::MinUIOp, index::MinUOp, LLVM::UMinOp>(is(Min))
      .Case<arith::MinSIOp, index::MinSOp, LLVM::SMinOp>(is(Min, true))
      .Case<arith::MaxUIOp, index::MaxUOp, LLVM::UMaxOp>(is(Max))
      .Case<arith::MaxSIOp, index::MaxSOp, LLVM::SMaxOp>(is(Max, true))
      .Case<arith::DivUIOp, index::DivUOp, LLVM::UDivOp>(is(FloorDiv))
      .Case<arith::FloorDivSIOp, index::FloorDivSOp>(is(FloorDiv, true))
      .Case<arith::CeilDivUIOp, index::CeilDivUOp>(is(CeilDiv))
      .Case<arith::CeilDivSIOp, index::CeilDivSOp>(is(CeilDiv, true))
      .Case<arith::DivSIOp, index::DivSOp, LLVM::SDivOp>(is(Div, true))
      .Case<arith::RemUIOp, index::RemUOp, LLVM::URemOp>(is(Rem))
      .Case<arith::RemSIOp, index::RemSOp, LLVM::SRemOp>(is(Rem, true))
      .Case<arith::ShRUIOp, index::ShrUOp, LLVM::LShrOp>(is(ShiftRight))
      .Case<arith::ShRSIOp, index::ShrSOp, LLVM::AShrOp>(is(ShiftRight, true))
      .Case<arith::AndIOp, index::AndOp, LLVM::AndOp>(is(And))
      .Case<arith::OrIOp, LLVM::OrOp>(is(Or))
      .Case<arith::XOrIOp, LLVM::XOrOp>(is(Xor))
      .Case<arith::SelectOp, LLVM::SelectOp>(is(Select))
      .Case<LLVM::FreezeOp>(is(Freeze))
      .Default(is(Unknown));
}

/// The op that has `value` as its result, or as the field of its result, number
/// `position`.
static Operation *getProducer(Value value, int64_t position) {
  if (auto field = value.getDefiningOp<LLVM::ExtractValueOp>()) {
    Operation *op = field.getContainer().getDefiningOp();
    bool hasFlag =
        isa_and_present<LLVM::SAddWithOverflowOp, LLVM::UAddWithOverflowOp,
                        LLVM::SSubWithOverflowOp, LLVM::USubWithOverflowOp,
                        LLVM::SMulWithOverflowOp, LLVM::UMulWithOverflowOp>(op);
    return hasFlag && field.getPosition().equals(position) ? op : nullptr;
  }
  auto result = dyn_cast<OpResult>(value);
  return result && result.getResultNumber() == position ? result.getOwner()
                                                        : nullptr;
}

Operation *poly::getArithmetic(Value value) { return getProducer(value, 0); }

Operation *poly::getOverflowing(Value value) {
  Operation *op = getProducer(value, 1);
  // The second result of an extended product is its upper half.
  return classify(op).kind != IntegerOp::Unknown &&
                 !isa<arith::MulSIExtendedOp, arith::MulUIExtendedOp>(op)
             ? op
             : nullptr;
}

std::optional<int64_t> poly::getFactor(Value value) {
  APInt constant;
  if (!getModelledWidth(value.getType()) ||
      !matchPattern(value, m_ConstantInt(&constant)) ||
      constant.sgt(kMaxFactor) || constant.slt(-kMaxFactor))
    return std::nullopt;
  return constant.getSExtValue();
}
