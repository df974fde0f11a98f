//===- RuntimeCalls.cpp - From ops on foreign objects to calls ------------===//

#include "Foreign.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "pare/Conversion/RCToLLVM/Passes.h"
#include "pare/Support/LLVMAttributes.h"
#include "llvm/IR/Intrinsics.h"

using namespace mlir;
using namespace mlir::pare::rc;

FlatSymbolRefAttr pare::rc::getUsualSymbol(Operation *op, StringRef function) {
  RuntimeAttr runtime = getRuntime(op);
  return runtime ? runtime.getFunctions().getAs<FlatSymbolRefAttr>(function)
                 : FlatSymbolRefAttr();
}

Operation *CallLowering::lookupOrDeclare(Operation *table,
                                         FlatSymbolRefAttr symbol,
                                         TypeRange parameters,
                                         TypeRange results) {
  if (Operation *found = symbols ? symbols->lookupSymbolIn(table, symbol)
                                 : SymbolTable::lookupSymbolIn(table, symbol))
    return found;
  OpBuilder::InsertionGuard guard(rewriter);
  rewriter.setInsertionPointToStart(&table->getRegion(0).front());
  Type result = results.empty() ? rewriter.getType<LLVM::LLVMVoidType>()
                                : results.front();
  auto function = LLVM::LLVMFuncOp::create(
      rewriter, table->getLoc(), symbol.getValue(),
      LLVM::LLVMFunctionType::get(result, llvm::to_vector(parameters)));
  if (symbols)
    symbols->getSymbolTable(table).insert(function);
  return function;
}

Operation *CallLowering::call(Operation *op, const RuntimeFunction &function,
                              FlatSymbolRefAttr symbol, ValueRange operands) {
  Location loc = op->getLoc();
  rewriter.setInsertionPoint(op);
  bool isIntrinsic = llvm::Intrinsic::lookupIntrinsicID(symbol.getValue());
  SmallVector<Type, 1> results(op->getResultTypes());
  if (isIntrinsic) {
    if (results.empty() && function.result != RuntimeFunction::Result::None)
      results.push_back(operands.back().getType());
    return LLVM::CallIntrinsicOp::create(rewriter, loc, results,
                                         symbol.getAttr(), operands,
                                         LLVM::FastmathFlagsAttr());
  }

  Operation *table = SymbolTable::getNearestSymbolTable(op);
  if (!table) {
    op->emitOpError("has no module to declare its call in");
    return nullptr;
  }
  auto callee = dyn_cast<FunctionOpInterface>(
      lookupOrDeclare(table, symbol, operands.getTypes(), results));
  if (!isa_and_present<func::FuncOp, LLVM::LLVMFuncOp>(callee.getOperation()) ||
      callee.getArgumentTypes() != operands.getTypes()) {
    op->emitOpError("cannot call ") << symbol << " on its operands";
    return nullptr;
  }
  if (auto plain = dyn_cast<func::FuncOp>(*callee))
    return func::CallOp::create(rewriter, loc, plain, operands);
  auto target = cast<LLVM::LLVMFuncOp>(*callee);
  auto call = LLVM::CallOp::create(rewriter, loc, target, operands);
  call.setCConv(target.getCConv());
  return call;
}

LogicalResult CallLowering::lower(Operation *op, ValueRange operands) {
  const RuntimeFunction &function = getRuntimeFunction(op);
  auto symbol = op->getAttrOfType<FlatSymbolRefAttr>("callee");
  if (!symbol)
    symbol = getUsualSymbol(op, function.name);
  if (!symbol)
    return op->emitOpError("has no runtime with a function '")
           << function.name << "'; give it a 'runtime' or a 'callee'";
  Operation *lowered = call(op, function, symbol, operands);
  if (!lowered)
    return failure();

  for (NamedAttribute attribute : op->getDiscardableAttrs())
    lowered->setAttr(attribute.getName(), attribute.getValue());
  RuntimeAttr runtime = getRuntime(op);
  if (auto release = dyn_cast<ReleaseOp>(op);
      release && runtime && runtime.getArc())
    setLLVMMetadata(lowered, kImpreciseMetadata, !release.getPrecise());

  if (op->getNumResults() == 0)
    rewriter.eraseOp(op);
  else if (lowered->getResultTypes() == op->getResultTypes())
    rewriter.replaceOp(op, lowered);
  else if (isa<RetainOp, AutoreleaseOp, ClaimOp>(op))
    rewriter.replaceOp(op, operands);
  else
    return op->emitOpError("needs a result that ")
           << symbol << " does not give";
  return success();
}

LogicalResult pare::lowerForeignOps(Operation *root) {
  IRRewriter rewriter(root->getContext());
  SymbolTableCollection symbols;
  CallLowering lowering(rewriter, &symbols);
  auto visit = [&](Operation *op) -> WalkResult {
    if (!isForeign(op))
      return success();
    return lowering.lower(op, llvm::to_vector(op->getOperands()));
  };
  return failure(root->walk(visit).wasInterrupted());
}
