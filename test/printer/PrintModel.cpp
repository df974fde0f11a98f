//===- PrintModel.cpp - The statements that a planner would get -----------===//
//
// Prints a line for each statement of each nest on stdin: the number of loops
// around it, and its accesses in order. A buffer is named by its number among
// the function's arguments, and `?` marks a subscript that is not affine.
//
//===----------------------------------------------------------------------===//

#include "Transforms/Loops/Draft.h"
#include "Transforms/Loops/Nests.h"
#include "Transforms/Loops/Normalize.h"
#include "pare/Dialect/RC/IR/RCOps.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/InitAllDialects.h"
#include "mlir/Parser/Parser.h"
#include "llvm/Support/SourceMgr.h"

using namespace mlir;
using namespace mlir::pare;
using llvm::outs;

static void print(const poly::Access &access) {
  outs() << (access.isWrite ? " store " : " load ");
  Value buffer = access.buffer->memref;
  while (auto view = buffer.getDefiningOp<ViewLikeOpInterface>())
    buffer = view.getViewSource();
  if (auto argument = dyn_cast<BlockArgument>(buffer))
    outs() << '#' << argument.getArgNumber();
  else
    outs() << (access.buffer->isScratch ? "scratch" : "other");
  outs() << '[';
  for (const isl::pw_aff &subscript : access.subscripts)
    outs() << (subscript.is_null() ? '?' : '.');
  outs() << ']';
}

static bool printModel(Operation *loop) {
  poly::IslContext context(/*maxOperations=*/10'000'000);
  Draft draft(loop, context);
  poly::LoopModel model(context, draft.getRoot(), draft.getNotes());
  if (std::optional<poly::Obstacle> obstacle = model.build()) {
    outs() << "no model: " << obstacle->reason << '\n';
    return false;
  }
  outs() << (isa<scf::ExecuteRegionOp>(loop) ? "group\n" : "nest\n");
  for (const poly::Statement &statement : model.getStatements()) {
    outs() << "  depth " << statement.scope->counters.size()
           << (statement.hasLoop ? " with loop:" : ":");
    llvm::for_each(statement.accesses, print);
    outs() << '\n';
  }
  return true;
}

int main() {
  DialectRegistry registry;
  registerAllDialects(registry);
  registry.insert<rc::RCDialect>();
  MLIRContext context(registry);
  context.loadDialect<affine::AffineDialect, memref::MemRefDialect,
                      scf::SCFDialect>();

  llvm::SourceMgr sources;
  SourceMgrDiagnosticHandler diagnostics(sources, &context);
  auto module = parseSourceFile<ModuleOp>("-", sources, &context);
  if (!module)
    return 1;
  promoteSlots(*module);
  for (auto function : module->getOps<func::FuncOp>()) {
    outs() << '@' << function.getName() << '\n';
    forEachGroup(function, printModel);
    forEachNest(function, Remarks("print-model"), [](Operation *loop) {
      return printModel(loop) ? nullptr : loop;
    });
  }
  outs() << "end\n";
  return 0;
}
