//===- Declarations.cpp - Functions that a pass adds ----------------------===//

#include "pare/Support/Declarations.h"

using namespace mlir;

func::FuncOp pare::addFunction(SymbolTable &symbols, Location loc,
                               StringRef name, FunctionType type) {
  auto function = func::FuncOp::create(loc, name, type);
  function.setPrivate();
  symbols.insert(function);
  return function;
}

func::CallOp pare::callExternal(ImplicitLocOpBuilder &builder,
                                SymbolTable &symbols, StringRef name,
                                ValueRange arguments, TypeRange results) {
  if (!symbols.lookup(name))
    addFunction(symbols, builder.getLoc(), name,
                builder.getFunctionType(arguments, results));
  return func::CallOp::create(builder, name, results, arguments);
}
