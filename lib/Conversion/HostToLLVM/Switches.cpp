//===- Switches.cpp - Switches on all 64 bits of an index -----------------===//
//
// `scf.index_switch` becomes a `cf.switch` on an `i64`, in an
// `scf.execute_region`. Upstream's lowering would truncate to 32 bits.
//
//===----------------------------------------------------------------------===//

#include "HostToLLVM.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/SCF/IR/SCF.h"

using namespace mlir;

static void lowerSwitch(scf::IndexSwitchOp op, RewriterBase &rewriter) {
  Location loc = op.getLoc();
  rewriter.setInsertionPoint(op);
  auto wrapper =
      scf::ExecuteRegionOp::create(rewriter, loc, op.getResultTypes());
  Region &body = wrapper.getRegion();
  Block *entry = rewriter.createBlock(&body);
  SmallVector<Block *> arms;
  for (Region &arm : op->getRegions()) {
    arms.push_back(&arm.front());
    rewriter.inlineRegionBefore(arm, body, body.end());
  }

  rewriter.setInsertionPointToEnd(entry);
  Value flag = arith::IndexCastOp::create(rewriter, loc, rewriter.getI64Type(),
                                          op.getArg());
  auto cases = llvm::map_to_vector(op.getCases(), [](int64_t value) {
    return APInt(64, value, /*isSigned=*/true);
  });
  // The default region is the op's first.
  cf::SwitchOp::create(rewriter, loc, flag, arms.front(), ValueRange(), cases,
                       ArrayRef(arms).drop_front(),
                       SmallVector<ValueRange>(cases.size()));
  rewriter.replaceOp(op, wrapper);
}

namespace {
struct LowerSwitches : PassWrapper<LowerSwitches, OperationPass<ModuleOp>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(LowerSwitches)

  StringRef getArgument() const override { return "pare-lower-switches"; }

  void getDependentDialects(DialectRegistry &registry) const override {
    registry.insert<arith::ArithDialect, cf::ControlFlowDialect>();
  }

  void runOnOperation() override {
    IRRewriter rewriter(&getContext());
    getOperation().walk(
        [&](scf::IndexSwitchOp op) { lowerSwitch(op, rewriter); });
  }
};
} // namespace

std::unique_ptr<Pass> pare::createLowerSwitchesPass() {
  return std::make_unique<LowerSwitches>();
}
