//===- HostVersions.cpp - Launches that may find no device ----------------===//
//
// A whole function is versioned, since a test around each launch would keep its
// data from staying on the device.
//
//===----------------------------------------------------------------------===//

#include "PrivatePasses.h"

#include "pare/Conversion/OffloadToGPU/Passes.h"
#include "pare/Dialect/Offload/IR/OffloadOps.h"
#include "pare/Support/TailCalls.h"
#include "pare/Support/Walks.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Pass/PassManager.h"

using namespace mlir;
using namespace mlir::pare;

static bool impliesDevice(Value condition) {
  SetVector<Value> conjuncts;
  conjuncts.insert(condition);
  for (size_t i = 0; i < conjuncts.size(); ++i) {
    if (conjuncts[i].getDefiningOp<offload::AvailableOp>())
      return true;
    if (auto both = conjuncts[i].getDefiningOp<arith::AndIOp>())
      conjuncts.insert_range(both.getOperands());
  }
  return false;
}

static bool isGuarded(Operation *op) {
  for (Region *region = op->getParentRegion(); region;
       region = region->getParentRegion())
    if (auto guard = dyn_cast<scf::IfOp>(region->getParentOp());
        guard && region == &guard.getThenRegion() &&
        impliesDevice(guard.getCondition()))
      return true;
  return false;
}

static bool needsDevice(func::FuncOp function) {
  return anyOp(function, [](Operation *op) {
    return isa_and_present<offload::OffloadDialect>(op->getDialect()) &&
           !isa<offload::AvailableOp, offload::TallyOp>(op) && !isGuarded(op);
  });
}

static func::FuncOp addVersion(func::FuncOp function, StringRef suffix,
                               SymbolTable &symbols) {
  func::FuncOp version = function.clone();
  version.setName(("local." + function.getName() + suffix).str());
  version.setPrivate();
  version->removeAttr(LLVM::LLVMDialect::getEmitCWrapperAttrName());
  symbols.insert(version, function->getIterator());
  return version;
}

/// Leaves `function` choosing between two copies, and returns the host's.
static func::FuncOp split(func::FuncOp function, SymbolTable &symbols) {
  func::FuncOp device = addVersion(function, ".device", symbols);
  func::FuncOp host = addVersion(function, ".host", symbols);
  host.walk([](offload::AvailableOp available) {
    IRRewriter rewriter(available);
    rewriter.replaceOpWithNewOp<arith::ConstantIntOp>(available, /*value=*/0,
                                                      /*width=*/1);
  });

  function.eraseBody();
  auto builder = ImplicitLocOpBuilder::atBlockEnd(function.getLoc(),
                                                  function.addEntryBlock());
  auto call = [&](func::FuncOp callee) {
    return [&function, callee](OpBuilder &arm, Location loc) {
      auto jump =
          func::CallOp::create(arm, loc, callee, function.getArguments());
      if (function->hasAttr(kTailConventionAttrName))
        jump->setAttr(kMustTailAttrName, arm.getUnitAttr());
      scf::YieldOp::create(arm, loc, jump.getResults());
    };
  };
  auto choice = scf::IfOp::create(
      builder, offload::AvailableOp::create(builder, builder.getI1Type()),
      call(device), call(host));
  func::ReturnOp::create(builder, choice.getResults());
  return host;
}

/// The pass takes a whole module, so `host` gets one of its own for a while.
static LogicalResult lowerToLoops(func::FuncOp host, SymbolTable &symbols) {
  Operation *next = host->getNextNode();
  OwningOpRef<ModuleOp> scratch = ModuleOp::create(host.getLoc());
  host->moveBefore(scratch->getBody(), scratch->end());
  PassManager passes(scratch.get()->getName());
  // The callees stay behind.
  passes.enableVerifier(false);
  passes.addPass(createConvertOffloadToSCFPass());
  LogicalResult result = passes.run(*scratch);
  host->moveBefore(next);
  for (auto declaration : scratch->getOps<SymbolOpInterface>())
    if (!symbols.lookup(declaration.getName()))
      symbols.insert(declaration->clone());
  return result;
}

namespace {
struct HostVersions : PassWrapper<HostVersions, OperationPass<ModuleOp>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(HostVersions)

  StringRef getArgument() const override { return "pare-add-host-versions"; }

  void getDependentDialects(DialectRegistry &registry) const override {
    registry.insert<arith::ArithDialect, scf::SCFDialect>();
    createConvertOffloadToSCFPass()->getDependentDialects(registry);
  }

  void runOnOperation() override {
    SymbolTable symbols(getOperation());
    for (auto function : llvm::to_vector(getOperation().getOps<func::FuncOp>()))
      if (needsDevice(function) &&
          failed(lowerToLoops(split(function, symbols), symbols)))
        return signalPassFailure();
  }
};
} // namespace

std::unique_ptr<Pass> pare::createAddHostVersionsPass() {
  return std::make_unique<HostVersions>();
}
