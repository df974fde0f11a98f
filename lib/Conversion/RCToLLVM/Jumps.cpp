//===- Jumps.cpp - Tail calls whose target is not known yet ---------------===//
//
// A closure, or a function of another module, may or may not have a tail entry.
// If it has none, it makes no marked call, and a plain call ends the chain.
//
//===----------------------------------------------------------------------===//

#include "Code.h"
#include "ObjectBuilder.h"

#include "pare/Support/TailCalls.h"

using namespace mlir;
using namespace mlir::pare;
using namespace mlir::pare::rc;

/// The linker leaves the address of a weak symbol null if nothing defines it.
static FailureOr<Value> getTailEntry(OpBuilder &builder, func::FuncOp callee,
                                     SymbolTable &symbols) {
  std::string name = (callee.getName() + kTailEntrySuffix).str();
  if (Operation *rival = symbols.lookup(name))
    return rival->emitOpError("has a name that a marked tail call needs");
  OpBuilder detached(callee.getContext());
  auto entry = LLVM::LLVMFuncOp::create(
      detached, callee.getLoc(), name,
      LLVM::LLVMFunctionType::get(detached.getType<LLVM::LLVMVoidType>(), {}),
      LLVM::Linkage::ExternWeak);
  symbols.insert(entry);
  return LLVM::AddressOfOp::create(builder, callee.getLoc(), entry).getResult();
}

static LogicalResult defineJump(func::FuncOp jump, SymbolTable &symbols,
                                const LLVMTypeConverter &converter) {
  Location loc = jump.getLoc();
  auto name = dyn_cast<FlatSymbolRefAttr>(jump->removeAttr(kJumpAttrName));
  auto callee = name ? symbols.lookup<func::FuncOp>(name.getAttr()) : nullptr;
  auto builder = OpBuilder::atBlockEnd(jump.addEntryBlock());
  Type pointer = builder.getType<LLVM::LLVMPointerType>();
  ValueRange arguments = jump.getArguments();
  Layouts layouts;
  ObjectBuilder objects(builder, jump, converter, layouts, {});
  FailureOr<Value> entry =
      callee ? getTailEntry(builder, callee, symbols)
             : objects.getTailCode(
                   createCast(builder, loc, pointer, arguments.front()));
  if (failed(entry))
    return failure();
  Block *direct = jump.addBlock(), *plain = jump.addBlock();
  Value isMissing =
      LLVM::ICmpOp::create(builder, loc, LLVM::ICmpPredicate::eq, *entry,
                           LLVM::ZeroOp::create(builder, loc, pointer));
  LLVM::CondBrOp::create(builder, loc, isMissing, plain, direct);

  builder.setInsertionPointToEnd(direct);
  auto call = func::CallIndirectOp::create(
      builder, loc, createCast(builder, loc, jump.getFunctionType(), *entry),
      arguments);
  call->setAttr(kMustTailAttrName, builder.getUnitAttr());
  func::ReturnOp::create(builder, loc, call.getResults());

  builder.setInsertionPointToEnd(plain);
  ValueRange results;
  if (callee) {
    results = callGivingUp(builder, loc, callee, arguments);
  } else {
    auto apply = ApplyOp::create(builder, loc, jump.getResultTypes(),
                                 arguments.front(), arguments.drop_front(),
                                 /*arg_attrs=*/nullptr, /*res_attrs=*/nullptr);
    releaseAfter(builder, apply, arguments.front());
    results = apply.getResults();
  }
  func::ReturnOp::create(builder, loc, results);
  return objects.getStatus();
}

LogicalResult rc::defineJumps(ModuleOp module,
                              const LLVMTypeConverter &converter) {
  SymbolTable symbols(module);
  for (func::FuncOp function : llvm::to_vector(module.getOps<func::FuncOp>())) {
    function->removeAttr(kTailEntryAttrName);
    if (function->hasAttr(kJumpAttrName) &&
        failed(defineJump(function, symbols, converter)))
      return failure();
  }
  return success();
}
