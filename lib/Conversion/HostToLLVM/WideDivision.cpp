//===- WideDivision.cpp - Rounded divisions that lower wrongly ------------===//
//
// Upstream lowers `arith.floordivsi` with a constant -1 of which only the low
// 64 bits are set. For the rounded divisions of `index`, it also computes a
// quotient that it does not need, and that may trap.
//
//===----------------------------------------------------------------------===//

#include "HostToLLVM.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Index/IR/IndexOps.h"
#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/PatternMatch.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;

static void expand(arith::FloorDivSIOp op) {
  using enum arith::CmpIPredicate;
  ImplicitLocOpBuilder builder(op.getLoc(), op);
  Value zero =
      arith::ConstantOp::create(builder, builder.getZeroAttr(op.getType()));
  Value quotient = arith::DivSIOp::create(builder, op.getLhs(), op.getRhs());
  Value rest = arith::RemSIOp::create(builder, op.getLhs(), op.getRhs());
  Value signs = arith::XOrIOp::create(builder, rest, op.getRhs());
  Value isInexact = arith::CmpIOp::create(builder, ne, rest, zero);
  Value wasRoundedUp = arith::AndIOp::create(
      builder, isInexact, arith::CmpIOp::create(builder, slt, signs, zero));
  op->replaceAllUsesWith(arith::SubIOp::create(
      builder, quotient,
      arith::ExtUIOp::create(builder, op.getType(), wasRoundedUp)));
  op.erase();
}

template <typename From, typename To>
static void replace(From op) {
  IRRewriter rewriter(op);
  rewriter.replaceOpWithNewOp<To>(op, op.getLhs(), op.getRhs());
}

namespace {
struct WideDivision : PassWrapper<WideDivision, OperationPass<ModuleOp>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(WideDivision)

  StringRef getArgument() const override { return "pare-expand-wide-division"; }
  StringRef getName() const override { return "WideDivision"; }

  void getDependentDialects(DialectRegistry &registry) const override {
    registry.insert<arith::ArithDialect>();
  }

  void runOnOperation() override {
    getOperation().walk(replace<index::CeilDivSOp, arith::CeilDivSIOp>);
    getOperation().walk(replace<index::FloorDivSOp, arith::FloorDivSIOp>);
    getOperation().walk([](arith::FloorDivSIOp op) {
      auto type = dyn_cast<IntegerType>(getElementTypeOrSelf(op.getType()));
      if (type && type.getWidth() > 64 && !isa<TensorType>(op.getType()))
        expand(op);
    });
  }
};
} // namespace

std::unique_ptr<Pass> pare::createExpandWideDivisionPass() {
  return std::make_unique<WideDivision>();
}
