//===- Entry.cpp - The C main of a program --------------------------------===//

#include "Entry.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/OpenMP/OpenMPDialect.h"
#include "pare/Dialect/RC/IR/RCOps.h"
#include "pare/Support/Declarations.h"

using namespace mlir;

static FunctionType getMainType(MLIRContext *context) {
  context->loadDialect<LLVM::LLVMDialect>();
  Type i32 = IntegerType::get(context, 32);
  return FunctionType::get(context, {i32, LLVM::LLVMPointerType::get(context)},
                           i32);
}

static bool takesStrings(FunctionOpInterface entry) {
  auto words = entry.getNumArguments() == 1
                   ? dyn_cast<pare::rc::ArrayType>(entry.getArgumentTypes()[0])
                   : nullptr;
  auto word =
      words ? dyn_cast<pare::rc::ArrayType>(words.getElementType()) : nullptr;
  return word && word.getElementType().isInteger(8);
}

LogicalResult pare::keepEntry(ModuleOp module, StringRef name) {
  Operation *symbol = module.lookupSymbol(name);
  if (!symbol)
    return emitError(module.getLoc(), "no entry function '") << name << "'";
  auto error = [&] {
    return emitError(symbol->getLoc(), "the entry '") << name << "' ";
  };
  if (!isa<func::FuncOp, LLVM::LLVMFuncOp>(symbol))
    return error() << "is not a function";
  auto entry = cast<FunctionOpInterface>(symbol);
  if (entry.isExternal())
    return error() << "has no body";
  if (entry.getNumArguments() != 0 && !takesStrings(entry) &&
      entry.getArgumentTypes() != getMainType(module.getContext()).getInputs())
    return error() << "must take no arguments, or (i32, !llvm.ptr), or an "
                      "!rc.array<!rc.array<i8>>";
  ArrayRef<Type> results = entry.getResultTypes();
  if (results.size() > 1 ||
      (results.size() == 1 && !results[0].isSignlessIntOrIndex() &&
       !isa<Float32Type, Float64Type>(results[0])))
    return error()
           << "must return nothing, or one signless integer, f32 or f64";
  entry.setPublic();
  return success();
}

static Value createExitStatus(ImplicitLocOpBuilder &builder,
                              ValueRange results) {
  Type i32 = builder.getI32Type();
  if (results.empty())
    return arith::ConstantIntOp::create(builder, 0, 32);
  Value result = results.front();
  if (result.getType() == i32)
    return result;
  if (result.getType().isIndex())
    return arith::IndexCastOp::create(builder, i32, result);
  if (result.getType().getIntOrFloatBitWidth() < 32)
    return arith::ExtUIOp::create(builder, i32, result);
  return arith::TruncIOp::create(builder, i32, result);
}

/// Each thread that may recurse has to ask. The loops that Pare itself threads
/// come later, and have no calls.
static void reportStackOverflow(ImplicitLocOpBuilder &builder,
                                SymbolTable &symbols) {
  constexpr StringLiteral name = "pare_report_stack_overflow";
  pare::callExternal(builder, symbols, name);
  symbols.getOp()->walk([&](omp::ParallelOp team) {
    auto inside = ImplicitLocOpBuilder::atBlockBegin(team.getLoc(),
                                                     &team.getRegion().front());
    pare::callExternal(inside, symbols, name);
  });
}

LogicalResult pare::addMain(ModuleOp module, StringRef name,
                            const CompileOptions &options) {
  module.getContext()
      ->loadDialect<arith::ArithDialect, func::FuncDialect,
                    LLVM::LLVMDialect>();
  SymbolTable symbols(module);
  auto entry = symbols.lookup<FunctionOpInterface>(name);
  if (Operation *rival = symbols.lookup("main"))
    if (failed(symbols.renameToUnique(rival, {})))
      return emitError(rival->getLoc(), "cannot rename 'main'");

  // The entry's own location may have its debug information in it.
  MLIRContext *context = module.getContext();
  Location position = UnknownLoc::get(context);
  if (auto found = entry.getLoc()->findInstanceOf<FileLineColRange>())
    position = found;
  ImplicitLocOpBuilder builder(position, context);
  auto main = func::FuncOp::create(
      NameLoc::get(builder.getStringAttr("start"), position), "main",
      getMainType(module.getContext()));
  symbols.insert(main);
  builder.setInsertionPointToStart(main.addEntryBlock());
  reportStackOverflow(builder, symbols);
  // The runtime numbers the targets alike.
  if (options.target != Target::CPU)
    callExternal(builder, symbols, "pare_use_target",
                 {arith::ConstantIntOp::create(
                     builder, llvm::to_underlying(options.target), 32)});
  if (options.managedMemory)
    callExternal(builder, symbols, "pare_use_managed_memory");
  if (options.stats)
    callExternal(builder, symbols, "pare_report_stats_at_exit");

  ValueRange arguments =
      main.getArguments().take_front(entry.getNumArguments());
  if (takesStrings(entry)) {
    // `PareAtomic` and `PareTracked`.
    Value flags = arith::ConstantIntOp::create(
        builder,
        (options.atomicRC ? 1 << 3 : 0) | (options.checkRC ? 1 << 4 : 0), 32);
    arguments = callExternal(builder, symbols, "pare_rc_arguments",
                             {main.getArgument(0), main.getArgument(1), flags},
                             entry.getArgumentTypes())
                    .getResults();
  }
  Operation *call = nullptr;
  if (auto function = dyn_cast<func::FuncOp>(*entry))
    call = func::CallOp::create(builder, function, arguments);
  else
    call = LLVM::CallOp::create(builder, cast<LLVM::LLVMFuncOp>(*entry),
                                arguments);
  if (takesStrings(entry) && !rc::isOwnedParameter(entry, 0))
    rc::ReleaseOp::create(builder, arguments.front());
  ValueRange status = call->getResults();
  if (!status.empty() && isa<FloatType>(status.front().getType())) {
    Value result = std::exchange(status, {}).front();
    if (result.getType().isF32())
      result = arith::ExtFOp::create(builder, builder.getF64Type(), result);
    callExternal(builder, symbols, "pare_print_result", result);
  }
  if (options.checkRC)
    callExternal(builder, symbols, "pare_rc_check_leaks");
  func::ReturnOp::create(builder, createExitStatus(builder, status));
  return success();
}
