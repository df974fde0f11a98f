//===- Checks.cpp - From cf.assert to the runtime's hook ------------------===//
//
//   cf.assert %ok, "message" loc("file":1:2)
//
// becomes
//
//     llvm.cond_br %ok, ^passed, ^failed
//   ^failed:
//     llvm.call @pare_fail_check(file, 1, 2, message, length of message)
//     llvm.unreachable
//
//===----------------------------------------------------------------------===//

#include "HostToLLVM.h"

#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/LLVMIR/FunctionCallUtils.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "llvm/ADT/StringMap.h"

using namespace mlir;

namespace {
class CheckLowering {
public:
  explicit CheckLowering(ModuleOp module)
      : module(module), symbols(module), builder(module.getContext()),
        pointer(LLVM::LLVMPointerType::get(module.getContext())) {}

  LogicalResult declareHook();
  void lower(cf::AssertOp check);

private:
  Value createText(Location loc, StringRef text);

  ModuleOp module;
  SymbolTable symbols;
  OpBuilder builder;
  Type pointer;
  LLVM::LLVMFuncOp hook;
  llvm::StringMap<LLVM::GlobalOp> texts;
};
} // namespace

LogicalResult CheckLowering::declareHook() {
  Type i32 = builder.getI32Type();
  FailureOr<LLVM::LLVMFuncOp> function =
      LLVM::lookupOrCreateFn(builder, module, "pare_fail_check",
                             {pointer, i32, i32, pointer, builder.getI64Type()},
                             LLVM::LLVMVoidType::get(builder.getContext()));
  if (failed(function))
    return failure();
  hook = *function;
  hook.setPassthroughAttr(builder.getStrArrayAttr({"cold", "noreturn"}));
  return success();
}

void CheckLowering::lower(cf::AssertOp check) {
  Location loc = check.getLoc();
  Block *before = check->getBlock();
  Block *passed = before->splitBlock(check);
  Region *region = before->getParent();
  Block *failed = builder.createBlock(region, region->end());

  auto integer = [&](unsigned width, uint64_t value) -> Value {
    return LLVM::ConstantOp::create(builder, loc, builder.getIntegerType(width),
                                    APInt(width, value));
  };
  // The search meets a callee before its caller.
  auto source = loc->findInstanceOf<FileLineColRange>();
  LLVM::CallOp::create(
      builder, loc, hook,
      ValueRange{createText(loc, source ? source.getFilename().getValue() : ""),
                 integer(32, source ? source.getStartLine() : 0),
                 integer(32, source ? source.getStartColumn() : 0),
                 createText(loc, check.getMsg()),
                 integer(64, check.getMsg().size())});
  LLVM::UnreachableOp::create(builder, loc);

  builder.setInsertionPointToEnd(before);
  LLVM::CondBrOp::create(builder, loc, check.getArg(), passed, failed);
  check.erase();
}

Value CheckLowering::createText(Location loc, StringRef text) {
  LLVM::GlobalOp &global = texts[text];
  if (!global) {
    OpBuilder detached(builder.getContext());
    global = LLVM::GlobalOp::create(
        detached, loc,
        LLVM::LLVMArrayType::get(builder.getI8Type(), text.size() + 1),
        /*isConstant=*/true, LLVM::Linkage::Private,
        "pare_text_" + std::to_string(texts.size()),
        builder.getStringAttr(text.str() + '\0'));
    global.setUnnamedAddr(LLVM::UnnamedAddr::Global);
    symbols.insert(global);
  }
  return LLVM::AddressOfOp::create(builder, loc, global);
}

LogicalResult pare::lowerChecks(ModuleOp module) {
  SmallVector<cf::AssertOp> checks;
  for (auto function : module.getOps<LLVM::LLVMFuncOp>())
    function.walk([&](cf::AssertOp check) { checks.push_back(check); });
  if (checks.empty())
    return success();

  CheckLowering lowering(module);
  if (failed(lowering.declareHook()))
    return failure();
  // Splitting a block from its end moves each op once.
  for (cf::AssertOp check : llvm::reverse(checks))
    lowering.lower(check);
  return success();
}
