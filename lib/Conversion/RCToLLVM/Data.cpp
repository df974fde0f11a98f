//===- Data.cpp - Parameters that C gets as a pointer to elements ---------===//

#include "Code.h"
#include "ObjectBuilder.h"

#include "mlir/Conversion/LLVMCommon/MemRefBuilder.h"

using namespace mlir;
using namespace mlir::pare;
using namespace mlir::pare::rc;

static Value getData(OpBuilder &builder, Operation *call, Value argument,
                     const LLVMTypeConverter &converter) {
  Location loc = call->getLoc();
  Value lowered = createCast(
      builder, loc, converter.convertType(argument.getType()), argument);
  if (auto buffer = dyn_cast<MemRefType>(argument.getType()))
    return MemRefDescriptor(lowered).bufferPtr(builder, loc, converter, buffer);
  Layouts layouts;
  return ObjectBuilder(builder, call, converter, layouts, {})
      .getElements(lowered);
}

LogicalResult rc::passData(ModuleOp module,
                           const LLVMTypeConverter &converter) {
  DenseMap<Attribute, SmallVector<unsigned>> marked;
  for (auto function : module.getOps<func::FuncOp>()) {
    SmallVector<Type> inputs(function.getArgumentTypes());
    for (auto [position, input] : llvm::enumerate(inputs)) {
      if (!function.removeArgAttr(position, RCDialect::kDataAttrName))
        continue;
      input = LLVM::LLVMPointerType::get(module.getContext());
      marked[function.getNameAttr()].push_back(position);
    }
    function.setFunctionType(
        function.getFunctionType().clone(inputs, function.getResultTypes()));
  }
  if (marked.empty())
    return success();

  auto visit = [&](Operation *op) -> WalkResult {
    if (auto address = dyn_cast<func::ConstantOp>(op);
        address && marked.contains(address.getValueAttr().getAttr()))
      return op->emitOpError("takes the address of a function with 'rc.data'; "
                             "make an 'rc.closure' instead");
    if (auto call = dyn_cast<func::CallOp>(op)) {
      OpBuilder builder(call);
      for (unsigned position : marked.lookup(call.getCalleeAttr().getAttr()))
        call.setOperand(
            position,
            getData(builder, call, call.getOperand(position), converter));
    }
    return success();
  };
  return failure(module.walk(visit).wasInterrupted());
}
