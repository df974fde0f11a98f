//===- LineTables.cpp - From locations to debug information ---------------===//
//
// Upstream's pass for this names each inlined function after its caller, and
// puts a position in a fused location into the wrong file.
//
//===----------------------------------------------------------------------===//

#include "LineTables.h"

#include "Frames.h"

#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "llvm/BinaryFormat/Dwarf.h"
#include "llvm/Support/FileSystem.h"

using namespace mlir;
using namespace mlir::pare;

FunctionNames pare::findFunctionNames(ModuleOp module) {
  FunctionNames names;
  for (auto function : module.getOps<FunctionOpInterface>()) {
    auto named = dyn_cast<NameLoc>(function.getLoc());
    function.walk([&](Operation *op) {
      if (Frames frames = getFrames(op->getLoc()); !frames.empty())
        names.try_emplace(frames.back(),
                          named ? named.getName() : function.getNameAttr());
    });
  }
  return names;
}

namespace {
class LineTables {
public:
  LineTables(MLIRContext *context, const FunctionNames &names, bool isOptimized)
      : builder(context), names(names), isOptimized(isOptimized) {
    // Without it, a debugger looks in its own directory.
    std::ignore = llvm::sys::fs::current_path(directory);
  }

  void add(LLVM::LLVMFuncOp function);

private:
  LLVM::DIFileAttr getFile(FileLineColLoc position) {
    return LLVM::DIFileAttr::get(builder.getContext(), position.getFilename(),
                                 directory);
  }
  DistinctAttr createIdentity() {
    return DistinctAttr::create(builder.getUnitAttr());
  }
  LLVM::DISubprogramAttr describe(StringAttr name, FileLineColLoc start);
  Location place(FileLineColLoc position, LLVM::DISubprogramAttr function);
  Location convert(Location loc, LLVM::DISubprogramAttr function);

  Builder builder;
  const FunctionNames &names;
  bool isOptimized;
  SmallString<128> directory;
  LLVM::DICompileUnitAttr unit;
  DenseMap<StringAttr, LLVM::DISubprogramAttr> inlined;
};
} // namespace

LLVM::DISubprogramAttr LineTables::describe(StringAttr name,
                                            FileLineColLoc start) {
  MLIRContext *context = builder.getContext();
  LLVM::DIFileAttr file = getFile(start);
  if (!unit)
    unit = LLVM::DICompileUnitAttr::get(
        createIdentity(), llvm::dwarf::DW_LANG_C, file,
        builder.getStringAttr("Pare"), isOptimized,
        LLVM::DIEmissionKind::LineTablesOnly);
  return LLVM::DISubprogramAttr::get(
      context, createIdentity(), unit, file, name, /*linkageName=*/nullptr,
      file, start.getLine(), start.getLine(),
      LLVM::DISubprogramFlags::Definition,
      LLVM::DISubroutineTypeAttr::get(context, llvm::dwarf::DW_CC_normal, {}),
      /*retainedNodes=*/{}, /*annotations=*/{});
}

Location LineTables::place(FileLineColLoc position,
                           LLVM::DISubprogramAttr function) {
  LLVM::DIScopeAttr scope = function;
  if (LLVM::DIFileAttr file = getFile(position); file != function.getFile())
    scope = LLVM::DILexicalBlockFileAttr::get(function, file, 0);
  return builder.getFusedLoc({position}, scope);
}

Location LineTables::convert(Location loc, LLVM::DISubprogramAttr function) {
  Frames frames = getFrames(loc);
  // LLVM wants a position on each call, and line 0 stands for none.
  if (frames.empty())
    frames.push_back(FileLineColLoc::get(function.getFile().getName(), 0, 0));
  Location whole = place(frames.pop_back_val(), function);
  for (FileLineColLoc position : llvm::reverse(frames)) {
    StringAttr name =
        names.lookup_or(position, builder.getStringAttr("<inlined>"));
    LLVM::DISubprogramAttr &callee = inlined[name];
    if (!callee)
      callee = describe(name, position);
    whole = CallSiteLoc::get(place(position, callee), whole);
  }
  return whole;
}

void LineTables::add(LLVM::LLVMFuncOp function) {
  // The lowering's helpers take the position of each of their calls.
  if (function.isExternal() || function.getName().starts_with("pare_rc_") ||
      function.getLoc()->findInstanceOf<FusedLocWith<LLVM::DISubprogramAttr>>())
    return;
  Frames start;
  function->walk<WalkOrder::PreOrder>([&](Operation *op) {
    start = getFrames(op->getLoc());
    return WalkResult(success(start.empty()));
  });
  if (start.empty())
    return;
  // Its symbol may have been renamed.
  auto named = dyn_cast<NameLoc>(function.getLoc());
  LLVM::DISubprogramAttr own =
      describe(named ? named.getName()
                     : names.lookup_or(start.back(), function.getNameAttr()),
               start.back());
  function.getBody().walk([&](Block *block) {
    for (Operation &op : *block)
      op.setLoc(convert(op.getLoc(), own));
    for (BlockArgument argument : block->getArguments())
      argument.setLoc(convert(argument.getLoc(), own));
  });
  function->setLoc(builder.getFusedLoc({start.back()}, own));
}

void pare::addLineTables(ModuleOp module, const FunctionNames &names,
                         bool isOptimized) {
  LineTables tables(module.getContext(), names, isOptimized);
  for (auto function : module.getOps<LLVM::LLVMFuncOp>())
    tables.add(function);
}
