//===- SimplifyArithmetic.cpp - Arithmetic that the facts make simpler ----===//

#include "Plan.h"

#include "mlir/Dialect/Index/IR/IndexOps.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace mlir::pare;
using enum arith::CmpIPredicate;
using enum Claim::NoWrap::Kind;

namespace {
/// Finds the replacement of one op that has two operands.
struct Simplifier {
  using Replacement = Plan::Replacement;

  bool holds(arith::CmpIPredicate predicate) const {
    return decider.decide({op, Claim::Comparison{predicate, op->getOperand(0),
                                                 op->getOperand(1)}});
  }

  Replacement constant(int64_t value) const {
    return [op = op, value](OpBuilder &builder) -> SmallVector<Value> {
      return {createConstant(builder, op, op->getResult(0).getType(), value)};
    };
  }

  /// For an op that gives its first operand if `predicate` holds.
  Replacement choose(arith::CmpIPredicate predicate,
                     arith::CmpIPredicate swapped) const;
  Replacement compare(arith::CmpIPredicate less,
                      arith::CmpIPredicate greater) const;
  /// For an op that does `Plain` and handles its overflow. A second result is
  /// zero if there is none.
  template <typename Plain>
  Replacement unchecked(Claim::NoWrap::Kind kind, bool isSigned) const;
  Replacement find() const;

  Decider &decider;
  Operation *op;
};
} // namespace

Plan::Replacement Simplifier::choose(arith::CmpIPredicate predicate,
                                     arith::CmpIPredicate swapped) const {
  bool isFirst = holds(predicate);
  if (!isFirst && !holds(swapped))
    return nullptr;
  return [op = op, isFirst](OpBuilder &) -> SmallVector<Value> {
    return {op->getOperand(isFirst ? 0 : 1)};
  };
}

Plan::Replacement Simplifier::compare(arith::CmpIPredicate less,
                                      arith::CmpIPredicate greater) const {
  if (holds(less))
    return constant(-1);
  if (holds(greater))
    return constant(1);
  return holds(eq) ? constant(0) : nullptr;
}

template <typename Plain>
Plan::Replacement Simplifier::unchecked(Claim::NoWrap::Kind kind,
                                        bool isSigned) const {
  if (!decider.decide({op, Claim::NoWrap{kind, isSigned, op->getOperand(0),
                                         op->getOperand(1)}}))
    return nullptr;
  return [op = op, isSigned](OpBuilder &builder) {
    auto plain = Plain::create(builder, op->getLoc(), op->getOperand(0),
                               op->getOperand(1));
    // See `FlaggedChains` for why an `arith` op gets none.
    if (isa<LLVM::LLVMDialect>(plain->getDialect()))
      setNoWrap(plain, isSigned);
    SmallVector<Value> values = {plain};
    Type last = op->getResults().back().getType();
    if (auto pair = dyn_cast<LLVM::LLVMStructType>(last))
      values.push_back(createConstant(builder, op, pair.getBody().back(), 0));
    else if (op->getNumResults() == 2)
      values.push_back(createConstant(builder, op, last, 0));
    return values;
  };
}

Plan::Replacement Simplifier::find() const {
  if (isa<arith::MinSIOp, index::MinSOp, LLVM::SMinOp>(op))
    return choose(sle, sge);
  if (isa<arith::MinUIOp, index::MinUOp, LLVM::UMinOp>(op))
    return choose(ule, uge);
  if (isa<arith::MaxSIOp, index::MaxSOp, LLVM::SMaxOp>(op))
    return choose(sge, sle);
  if (isa<arith::MaxUIOp, index::MaxUOp, LLVM::UMaxOp>(op))
    return choose(uge, ule);
  if (isa<LLVM::SCmpOp>(op))
    return compare(slt, sgt);
  if (isa<LLVM::UCmpOp>(op))
    return compare(ult, ugt);
  if (isa<LLVM::USubSat>(op) && holds(ule))
    return constant(0);

  bool isSigned =
      isa<LLVM::SAddSat, LLVM::SAddWithOverflowOp, LLVM::SMulWithOverflowOp,
          LLVM::SSubSat, LLVM::SSubWithOverflowOp>(op);
  if (isa<LLVM::SAddSat, LLVM::SAddWithOverflowOp, LLVM::UAddSat,
          LLVM::UAddWithOverflowOp>(op))
    return unchecked<LLVM::AddOp>(Add, isSigned);
  if (isa<LLVM::SSubSat, LLVM::SSubWithOverflowOp, LLVM::USubSat,
          LLVM::USubWithOverflowOp>(op))
    return unchecked<LLVM::SubOp>(Sub, isSigned);
  if (isa<LLVM::SMulWithOverflowOp, LLVM::UMulWithOverflowOp>(op))
    return unchecked<LLVM::MulOp>(Mul, isSigned);
  if (isa<arith::AddUIExtendedOp>(op))
    return unchecked<arith::AddIOp>(Add, /*isSigned=*/false);
  if (isa<arith::MulUIExtendedOp>(op))
    return unchecked<arith::MulIOp>(Mul, /*isSigned=*/false);
  return nullptr;
}

void Plan::simplify(Decider &decider, Operation *op) {
  if (op->getNumOperands() != 2 || op->getNumResults() == 0)
    return;
  if (Replacement replacement = Simplifier{decider, op}.find())
    replacedOps.emplace_back(op, std::move(replacement));
}

//===----------------------------------------------------------------------===//
// Flags
//===----------------------------------------------------------------------===//

void pare::setNoWrap(Operation *op, bool isSigned) {
  TypeSwitch<Operation *>(op)
      .Case<arith::AddIOp, arith::MulIOp, arith::ShLIOp, arith::SubIOp,
            LLVM::AddOp, LLVM::MulOp, LLVM::ShlOp, LLVM::SubOp>(
          [&](auto flagged) {
            using Flags = decltype(flagged.getOverflowFlags());
            flagged.setOverflowFlags(flagged.getOverflowFlags() |
                                     (isSigned ? Flags::nsw : Flags::nuw));
          });
}

void Plan::addFlags(Decider &decider, FlaggedChains &chains, Operation *op) {
  if (!chains.allowsFlag(op))
    return;
  size_t numOld = flags.size();
  auto as = [&](Claim::NoWrap::Kind kind) {
    return [&, kind](auto flagged) {
      for (bool isSigned : {true, false})
        if (!(isSigned ? flagged.hasNoSignedWrap()
                       : flagged.hasNoUnsignedWrap()) &&
            decider.decide({op, Claim::NoWrap{kind, isSigned, flagged.getLhs(),
                                              flagged.getRhs()}}))
          flags.push_back({op, isSigned});
    };
  };
  TypeSwitch<Operation *>(op)
      .Case<arith::AddIOp, LLVM::AddOp>(as(Add))
      .Case<arith::SubIOp, LLVM::SubOp>(as(Sub))
      .Case<arith::MulIOp, LLVM::MulOp>(as(Mul))
      .Case<arith::ShLIOp, LLVM::ShlOp>(as(Shl));
  if (flags.size() > numOld)
    chains.noteFlag(op);
}
