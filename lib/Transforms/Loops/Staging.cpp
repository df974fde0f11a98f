//===- Staging.cpp - Ops that may be dropped without a trace --------------===//

#include "Staging.h"

#include "mlir/Conversion/ArithToLLVM/ArithToLLVM.h"
#include "mlir/Conversion/LLVMCommon/ConversionTarget.h"
#include "mlir/Conversion/LLVMCommon/TypeConverter.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Arith/Transforms/Passes.h"
#include "mlir/Transforms/DialectConversion.h"

using namespace mlir;
using namespace mlir::pare;

Staging::Staging(Location loc)
    : builder(loc.getContext()),
      holder(scf::ExecuteRegionOp::create(builder, loc, TypeRange())) {
  builder.createBlock(&holder->getRegion());
}

LogicalResult Staging::convertToLLVM(MutableArrayRef<Value> results) {
  auto use =
      scf::YieldOp::create(builder, holder->getLoc(), ValueRange(results));
  MLIRContext *context = builder.getContext();
  LLVMTypeConverter types(context);
  RewritePatternSet patterns(context);
  arith::populateCeilFloorDivExpandOpsPatterns(patterns);
  arith::populateArithToLLVMConversionPatterns(types, patterns);
  LLVMConversionTarget target(*context);
  target.addIllegalDialect<arith::ArithDialect>();
  if (failed(applyPartialConversion(*holder, target, std::move(patterns))))
    return failure();
  llvm::copy(use.getOperands(), results.begin());
  use.erase();
  return success();
}

void Staging::moveBefore(Operation *op) {
  op->getBlock()->getOperations().splice(
      op->getIterator(), holder->getRegion().front().getOperations());
}
