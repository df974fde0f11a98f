//===- Finalizers.cpp - The code that a resource points to ----------------===//

#include "Code.h"

#include "mlir/Dialect/LLVMIR/LLVMDialect.h"

using namespace mlir;
using namespace mlir::pare;
using namespace mlir::pare::rc;

bool rc::needsCode(Operation *op, Layouts &layouts) {
  return isa<ClosureOp>(op) ||
         (isa<NewOp>(op) && op->getNumOperands() != 0 &&
          layouts.isResource(op->getResult(0).getType(), op));
}

/// Runs the type's finalizer, and releases the constructor's foreign fields.
static func::FuncOp defineFinalizer(TypeOp declaration, NewOp made,
                                    ArrayRef<Type> fields) {
  Location loc = declaration.getLoc();
  auto code = func::FuncOp::create(
      loc, (declaration.getName() + "." + made.getConstructor()).str(),
      FunctionType::get(loc.getContext(), made.getType(), {}));
  code.setPrivate();
  auto builder = OpBuilder::atBlockEnd(code.addEntryBlock());
  Value self = code.getArgument(0);
  if (FlatSymbolRefAttr own = declaration.getFinalizerAttr())
    func::CallOp::create(builder, loc, own, TypeRange(), self);
  for (unsigned position : llvm::reverse(llvm::seq(fields.size()))) {
    auto foreign = dyn_cast<ForeignType>(fields[position]);
    if (!foreign)
      continue;
    Value pointer =
        FieldOp::create(builder, loc, builder.getType<LLVM::LLVMPointerType>(),
                        self, made.getConstructorAttr(), position);
    ReleaseOp::create(builder, loc, pointer, /*precise=*/true)
        .setRuntimeAttr(foreign.getRuntime());
  }
  func::ReturnOp::create(builder, loc);
  return code;
}

void rc::outlineFinalizers(ModuleOp module) {
  SymbolTableCollection symbols;
  Layouts layouts(&symbols);
  SmallVector<NewOp> resources;
  module.walk([&](NewOp made) {
    if (needsCode(made, layouts))
      resources.push_back(made);
  });
  DenseMap<std::pair<Operation *, Attribute>, func::FuncOp> codes;
  for (NewOp made : resources) {
    TypeOp declaration = layouts.getDeclaration(made.getType(), made);
    SmallVector<Type> fields =
        declaration.getDeclaredTypes(declaration.getTag(made.getConstructor()));
    OpBuilder builder(made);
    for (auto [type, field] : llvm::zip_equal(fields, made.getFields()))
      if (auto foreign = dyn_cast<ForeignType>(type))
        RetainOp::create(builder, made.getLoc(), field)
            .setRuntimeAttr(foreign.getRuntime());
    func::FuncOp &code = codes[{declaration, made.getConstructorAttr()}];
    if (!code) {
      code = defineFinalizer(declaration, made, fields);
      symbols.getSymbolTable(declaration->getParentOp())
          .insert(code, declaration->getIterator());
    }
    made->setAttr(kCodeAttrName, FlatSymbolRefAttr::get(code));
  }
}
