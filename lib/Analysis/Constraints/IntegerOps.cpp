//===- IntegerOps.cpp - The flags of integer ops --------------------------===//

#include "IntegerOps.h"

#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace mlir::pare;
using namespace mlir::pare::constraints;
using enum Opcode;

NoWrap constraints::getNoWrap(Operation *op) {
  if (auto flagged = dyn_cast<arith::ArithIntegerOverflowFlagsInterface>(op))
    return {flagged.hasNoSignedWrap(), flagged.hasNoUnsignedWrap()};
  if (auto flagged = dyn_cast<LLVM::IntegerOverflowFlagsInterface>(op))
    return {flagged.hasNoSignedWrap(), flagged.hasNoUnsignedWrap()};
  return {};
}

bool constraints::isExact(Operation *op) {
  return TypeSwitch<Operation *, bool>(op)
      .Case<arith::DivSIOp, arith::DivUIOp, arith::ShRSIOp, arith::ShRUIOp,
            LLVM::ExactFlagInterface>(
          [](auto flagged) { return flagged.getIsExact(); })
      .Default(false);
}

Opcode constraints::getOpcode(Claim::NoWrap::Kind kind) {
  switch (kind) {
  case Claim::NoWrap::Kind::Add:
    return Add;
  case Claim::NoWrap::Kind::Sub:
    return Sub;
  case Claim::NoWrap::Kind::Mul:
    return Mul;
  case Claim::NoWrap::Kind::Shl:
    return Shl;
  }
  llvm_unreachable("unknown kind");
}
