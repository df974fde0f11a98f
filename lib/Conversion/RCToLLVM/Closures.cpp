//===- Closures.cpp - The code that a closure points to -------------------===//
//
// All closures of a type are called alike: with the closure, which is borrowed,
// and the arguments, which are owned. A small function adapts that to the one
// that the closure binds. If that has a tail entry, a second one leads there,
// and owns the closure too.
//
//===----------------------------------------------------------------------===//

#include "Code.h"
#include "ObjectBuilder.h"

#include "pare/Support/TailCalls.h"
#include "pare/Support/Unwinding.h"

using namespace mlir;
using namespace mlir::pare;
using namespace mlir::pare::rc;

FunctionType rc::getCodeType(ClosureType closure) {
  FunctionType signature = closure.getSignature();
  SmallVector<Type> inputs = {LLVM::LLVMPointerType::get(closure.getContext())};
  llvm::append_range(inputs, signature.getInputs());
  return signature.clone(inputs, signature.getResults());
}

Layout rc::getClosureLayout(ClosureOp closure, Layouts &layouts) {
  SmallVector<Type> fields(closure.getOperandTypes());
  if (closure->hasAttr(kTailCodeAttrName))
    fields.insert(fields.begin(), AnyType::get(closure.getContext()));
  return layouts.get(fields, closure, kHeaderSize + kWordSize);
}

void rc::releaseAfter(OpBuilder &builder, Operation *call,
                      ValueRange references) {
  Location loc = call->getLoc();
  if (!references.empty() &&
      call->getParentOfType<ModuleOp>()->hasAttr(kCleanupsAttrName)) {
    OpBuilder before(call);
    func::CallOp::create(before, loc, kTryMarker, TypeRange());
    Value hasFailed =
        func::CallOp::create(builder, loc, kCatchMarker, builder.getI1Type())
            .getResult(0);
    Region *body = call->getParentRegion();
    Block *cleanup = &body->emplaceBlock(), *next = &body->emplaceBlock();
    LLVM::CondBrOp::create(builder, loc, hasFailed, cleanup, next);
    builder.setInsertionPointToEnd(cleanup);
    for (Value reference : references)
      AbandonOp::create(builder, loc, reference);
    func::CallOp::create(builder, loc, kResumeMarker, TypeRange());
    LLVM::BrOp::create(builder, loc, next);
    builder.setInsertionPointToEnd(next);
  }
  for (Value reference : references)
    ReleaseOp::create(builder, loc, reference);
}

ValueRange rc::callGivingUp(OpBuilder &builder, Location loc,
                            func::FuncOp function, ValueRange arguments,
                            size_t firstOwned) {
  auto call = func::CallOp::create(builder, loc, function, arguments);
  SmallVector<Value> borrowed;
  for (size_t position : llvm::seq(firstOwned, arguments.size()))
    if (isNative(arguments[position].getType()) &&
        !isOwnedParameter(function, position))
      borrowed.push_back(arguments[position]);
  releaseAfter(builder, call, borrowed);
  return call.getResults();
}

static void defineCode(func::FuncOp code, ClosureOp closure,
                       func::FuncOp function,
                       const LLVMTypeConverter &converter, Layouts &layouts) {
  Location loc = code.getLoc();
  auto builder = OpBuilder::atBlockEnd(code.addEntryBlock());
  ObjectBuilder objects(builder, closure, converter, layouts, {});
  Value self = code.getArgument(0);
  size_t numCaptures = closure.getCaptures().size();
  Layout layout = getClosureLayout(closure, layouts);
  SmallVector<Value> arguments;
  for (const Layout::Field &field :
       ArrayRef(layout.fields).take_back(numCaptures)) {
    Value capture =
        createCast(builder, loc, field.type, objects.load(self, field));
    if (isNative(field.type) && isOwnedParameter(function, arguments.size()))
      RetainOp::create(builder, loc, capture);
    arguments.push_back(capture);
  }
  llvm::append_range(arguments, code.getArguments().drop_front());
  bool isTail = code->hasAttr(kTailConventionAttrName);
  if (isTail)
    ReleaseOp::create(builder, loc,
                      createCast(builder, loc, closure.getType(), self));
  ValueRange results =
      callGivingUp(builder, loc, function, arguments, numCaptures);
  if (isTail)
    code.front().back().setAttr(kMustTailAttrName, builder.getUnitAttr());
  func::ReturnOp::create(builder, loc, results);
}

void rc::outlineClosures(ModuleOp module, const LLVMTypeConverter &converter) {
  SymbolTableCollection symbols;
  Layouts layouts(&symbols);
  SmallVector<ClosureOp> closures;
  module.walk([&](ClosureOp closure) { closures.push_back(closure); });
  DenseMap<std::tuple<Operation *, Type, unsigned>, func::FuncOp> codes;
  for (ClosureOp closure : closures) {
    auto outline = [&](func::FuncOp function, bool isTail) {
      func::FuncOp &code = codes[{function, closure.getType(), isTail}];
      if (code)
        return FlatSymbolRefAttr::get(code);
      Builder builder(function);
      code = func::FuncOp::create(function.getLoc(),
                                  (function.getName() + ".code").str(),
                                  getCodeType(closure.getType()));
      code.setPrivate();
      // The lowest bit of its address marks a closure that is not counted.
      code->setAttr("alignment", builder.getI64IntegerAttr(16));
      if (isTail)
        code->setAttr(kTailConventionAttrName, builder.getUnitAttr());
      symbols.getSymbolTable(function->getParentOp())
          .insert(code, function->getIterator());
      defineCode(code, closure, function, converter, layouts);
      return FlatSymbolRefAttr::get(code);
    };
    auto lookUp = [&](FlatSymbolRefAttr name) {
      return symbols.lookupNearestSymbolFrom<func::FuncOp>(closure, name);
    };
    func::FuncOp function = lookUp(closure.getFunctionAttr());
    if (auto entry =
            function->getAttrOfType<FlatSymbolRefAttr>(kTailEntryAttrName)) {
      // The layout has to know before the code is there.
      closure->setAttr(kTailCodeAttrName, entry);
      closure->setAttr(kTailCodeAttrName, outline(lookUp(entry), true));
    }
    closure->setAttr(kCodeAttrName, outline(function, false));
  }
}
