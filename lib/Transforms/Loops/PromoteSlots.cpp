//===- PromoteSlots.cpp - Scalars leave the stack early -------------------===//

#include "Preparation.h"

#include "Normalize.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/IR/BuiltinOps.h"
#include "pare/Support/UndefinedOperands.h"

using namespace mlir;

namespace {
struct PromoteSlots : PassWrapper<PromoteSlots, OperationPass<ModuleOp>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(PromoteSlots)

  StringRef getArgument() const override { return "pare-promote-slots"; }
  StringRef getName() const override { return "PromoteSlots"; }

  void getDependentDialects(DialectRegistry &registry) const override {
    registry.insert<arith::ArithDialect>();
  }

  void runOnOperation() override {
    pare::promoteSlots(getOperation());
    pare::keepValid(getOperation());
  }
};
} // namespace

std::unique_ptr<Pass> pare::createPromoteSlotsPass() {
  return std::make_unique<PromoteSlots>();
}
