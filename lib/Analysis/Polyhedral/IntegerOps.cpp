//===- IntegerOps.cpp - One name for the integer ops of all dialects ------===//

#include "Analysis/Polyhedral/IntegerOps.h"

#include "Analysis/Polyhedral/AffineNest.h"

#include "mlir/Dialect/Index/IR/IndexOps.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/IR/Matchers.h"
#include "pare/Support/IntegerOps.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace mlir::pare;
using namespace mlir::pare::poly;

static IntegerOp getKind(BinaryOp binary) {
  using enum IntegerOp;
  switch (binary.opcode) {
  case Opcode::Add:
    return Add;
  case Opcode::Sub:
    return Sub;
  case Opcode::Mul:
    return Mul;
  case Opcode::Shl:
    return ShiftLeft;
  case Opcode::Shr:
    return ShiftRight;
  case Opcode::Div:
    return binary.isSigned ? Div : FloorDiv;
  case Opcode::FloorDiv:
    return FloorDiv;
  case Opcode::CeilDiv:
    return CeilDiv;
  case Opcode::Rem:
    return Rem;
  case Opcode::Min:
    return Min;
  case Opcode::Max:
    return Max;
  case Opcode::And:
    return And;
  case Opcode::Or:
    return Or;
  case Opcode::Xor:
    return Xor;
  }
  llvm_unreachable("unknown opcode");
}

IntegerOpInfo poly::classify(Operation *op) {
  using enum IntegerOp;
  if (!op)
    return {};
  if (auto either = dyn_cast<LLVM::OrOp>(op); either && either.getIsDisjoint())
    return {either.getType().isInteger(1) ? Or : Add};
  for (auto match : {getBinaryOp, getOverflowingOp})
    if (std::optional<BinaryOp> binary = match(op))
      return {getKind(*binary), binary->isSigned};
  auto is = [](IntegerOp kind, bool isSigned = false) {
    return [=](auto) { return IntegerOpInfo{kind, isSigned}; };
  };
  return TypeSwitch<Operation *, IntegerOpInfo>(op)
      .Case<arith::AddUIExtendedOp>(is(Add))
      .Case<arith::MulSIExtendedOp, arith::MulUIExtendedOp>(is(Mul))
      .Case<arith::TruncIOp, arith::ExtUIOp, arith::IndexCastUIOp,
            index::CastUOp, LLVM::TruncOp, LLVM::ZExtOp>(is(Cast))
      .Case<arith::ExtSIOp, arith::IndexCastOp, index::CastSOp, LLVM::SExtOp>(
          is(Cast, true))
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
