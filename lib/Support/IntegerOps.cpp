//===- IntegerOps.cpp - One vocabulary for several dialects ---------------===//

#include "pare/Support/IntegerOps.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Index/IR/IndexOps.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "pare/Interfaces/Interfaces.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace mlir::pare;

using enum Opcode;

namespace {
using Switch = TypeSwitch<Operation *, std::optional<BinaryOp>>;

struct As {
  BinaryOp operator()(Operation *) const { return {opcode, isSigned}; }
  Opcode opcode;
  bool isSigned = false;
};
} // namespace

static Opcode getOpcodeOf(ArithmeticKind kind) {
  switch (kind) {
  case ArithmeticKind::Add:
    return Add;
  case ArithmeticKind::Sub:
    return Sub;
  case ArithmeticKind::Mul:
    return Mul;
  case ArithmeticKind::And:
    return And;
  case ArithmeticKind::Or:
    return Or;
  case ArithmeticKind::Xor:
    return Xor;
  }
  llvm_unreachable("unknown kind");
}

std::optional<BinaryOp> pare::getBinaryOp(Operation *op) {
  if (std::optional<ArithmeticKind> kind = getDeclaredArithmetic(op))
    return BinaryOp{getOpcodeOf(*kind), /*isSigned=*/false};
  return Switch(op)
      .Case<arith::AddIOp, index::AddOp, LLVM::AddOp>(As{Add})
      .Case<arith::SubIOp, index::SubOp, LLVM::SubOp>(As{Sub})
      .Case<arith::MulIOp, index::MulOp, LLVM::MulOp>(As{Mul})
      .Case<arith::ShLIOp, index::ShlOp, LLVM::ShlOp>(As{Shl})
      .Case<arith::ShRSIOp, index::ShrSOp, LLVM::AShrOp>(As{Shr, true})
      .Case<arith::ShRUIOp, index::ShrUOp, LLVM::LShrOp>(As{Shr})
      .Case<arith::DivSIOp, index::DivSOp, LLVM::SDivOp>(As{Div, true})
      .Case<arith::DivUIOp, index::DivUOp, LLVM::UDivOp>(As{Div})
      .Case<arith::FloorDivSIOp, index::FloorDivSOp>(As{FloorDiv, true})
      .Case<arith::CeilDivSIOp, index::CeilDivSOp>(As{CeilDiv, true})
      .Case<arith::CeilDivUIOp, index::CeilDivUOp>(As{CeilDiv})
      .Case<arith::RemSIOp, index::RemSOp, LLVM::SRemOp>(As{Rem, true})
      .Case<arith::RemUIOp, index::RemUOp, LLVM::URemOp>(As{Rem})
      .Case<arith::MinSIOp, index::MinSOp, LLVM::SMinOp>(As{Min, true})
      .Case<arith::MinUIOp, index::MinUOp, LLVM::UMinOp>(As{Min})
      .Case<arith::MaxSIOp, index::MaxSOp, LLVM::SMaxOp>(As{Max, true})
      .Case<arith::MaxUIOp, index::MaxUOp, LLVM::UMaxOp>(As{Max})
      .Case<arith::AndIOp, index::AndOp, LLVM::AndOp>(As{And})
      .Case<arith::OrIOp, index::OrOp, LLVM::OrOp>(As{Or})
      .Case<arith::XOrIOp, index::XOrOp, LLVM::XOrOp>(As{Xor})
      .Default(std::nullopt);
}

std::optional<BinaryOp> pare::getSaturatingOp(Operation *op) {
  return Switch(op)
      .Case<LLVM::SAddSat>(As{Add, true})
      .Case<LLVM::UAddSat>(As{Add})
      .Case<LLVM::SSubSat>(As{Sub, true})
      .Case<LLVM::USubSat>(As{Sub})
      .Case<LLVM::SSHLSat>(As{Shl, true})
      .Case<LLVM::USHLSat>(As{Shl})
      .Default(std::nullopt);
}

std::optional<BinaryOp> pare::getOverflowingOp(Operation *op) {
  return Switch(op)
      .Case<LLVM::SAddWithOverflowOp>(As{Add, true})
      .Case<LLVM::UAddWithOverflowOp>(As{Add})
      .Case<LLVM::SSubWithOverflowOp>(As{Sub, true})
      .Case<LLVM::USubWithOverflowOp>(As{Sub})
      .Case<LLVM::SMulWithOverflowOp>(As{Mul, true})
      .Case<LLVM::UMulWithOverflowOp>(As{Mul})
      .Default(std::nullopt);
}
