//===- Closures.cpp - The code that a closure points to -------------------===//
//
// All closures of a type are called alike: with the closure, which is borrowed,
// and the arguments, which are owned. A small function adapts that to the one
// that the closure binds.
//
//===----------------------------------------------------------------------===//

#include "ObjectBuilder.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"

using namespace mlir;
using namespace mlir::pare;
using namespace mlir::pare::rc;

FunctionType rc::getCodeType(ClosureType closure) {
  FunctionType signature = closure.getSignature();
  SmallVector<Type> inputs = {LLVM::LLVMPointerType::get(closure.getContext())};
  llvm::append_range(inputs, signature.getInputs());
  return signature.clone(inputs, signature.getResults());
}

static void defineCode(func::FuncOp code, ClosureOp closure,
                       func::FuncOp function,
                       const LLVMTypeConverter &converter, Layouts &layouts) {
  Location loc = code.getLoc();
  auto builder = OpBuilder::atBlockEnd(code.addEntryBlock());
  ObjectBuilder objects(builder, closure, converter, layouts, {});
  SmallVector<Value> arguments;
  for (const Layout::Field &field : layouts
                                        .get(closure.getCaptures().getTypes(),
                                             closure, kHeaderSize + kWordSize)
                                        .fields) {
    Value capture = objects.load(code.getArgument(0), field);
    if (capture.getType() != field.type)
      capture =
          UnrealizedConversionCastOp::create(builder, loc, field.type, capture)
              .getResult(0);
    if (field.isCounted && isOwnedParameter(function, arguments.size()))
      RetainOp::create(builder, loc, capture);
    arguments.push_back(capture);
  }
  size_t numCaptures = arguments.size();
  llvm::append_range(arguments, code.getArguments().drop_front());
  auto call = func::CallOp::create(builder, loc, function, arguments);
  for (size_t position : llvm::seq(numCaptures, arguments.size()))
    if (isNative(arguments[position].getType()) &&
        !isOwnedParameter(function, position))
      ReleaseOp::create(builder, loc, arguments[position]);
  func::ReturnOp::create(builder, loc, call.getResults());
}

void rc::outlineClosures(ModuleOp module, const LLVMTypeConverter &converter) {
  SymbolTableCollection symbols;
  Layouts layouts(&symbols);
  SmallVector<ClosureOp> closures;
  module.walk([&](ClosureOp closure) { closures.push_back(closure); });
  DenseMap<std::pair<Operation *, Type>, func::FuncOp> codes;
  for (ClosureOp closure : closures) {
    auto function = symbols.lookupNearestSymbolFrom<func::FuncOp>(
        closure, closure.getFunctionAttr());
    func::FuncOp &code = codes[{function, closure.getType()}];
    if (!code) {
      code = func::FuncOp::create(function.getLoc(),
                                  (function.getName() + ".code").str(),
                                  getCodeType(closure.getType()));
      code.setPrivate();
      // The lowest bit of its address marks a closure that is not counted.
      code->setAttr("alignment",
                    Builder(code.getContext()).getI64IntegerAttr(16));
      symbols.getSymbolTable(function->getParentOp())
          .insert(code, function->getIterator());
      defineCode(code, closure, function, converter, layouts);
    }
    closure->setAttr(kCodeAttrName, FlatSymbolRefAttr::get(code));
  }
}
