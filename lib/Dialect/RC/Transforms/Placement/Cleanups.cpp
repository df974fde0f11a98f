//===- Cleanups.cpp - What a failing library call gives up ----------------===//
//
// The proof of the counts says what is held at an op, on each kind of path to
// it. A cleanup has to name those objects by values that are right on them all.
// Where there are none, it branches on a condition that tells the paths apart.
//
//===----------------------------------------------------------------------===//

#include "Cleanups.h"

#include "HeldNames.h"
#include "Insert.h"
#include "Proof.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/UB/IR/UBOps.h"
#include "mlir/IR/Dominance.h"
#include "mlir/IR/TypeUtilities.h"
#include "pare/Support/Declarations.h"
#include "pare/Support/Unwinding.h"
#include "pare/Support/Walks.h"

using namespace mlir;
using namespace mlir::pare;
using namespace mlir::pare::rc;

static constexpr StringLiteral kKeepBuffers = "pare_keep_buffers";

static bool mayFail(Operation *op) {
  return isa<cf::AssertOp, CallOpInterface, memref::AllocOp, ArrayNewOp,
             ArrayReserveOp>(op) &&
         op->getNextNode() && op->getNumRegions() == 0;
}

/// Nothing unwinds from a device or from a team of threads.
static bool runsElsewhere(Operation *op) {
  return llvm::is_contained({"gpu", "offload", "omp"},
                            op->getName().getDialectNamespace());
}

/// Whether `address` gets anywhere but into a comparison or an access. The
/// freeing of tensors compares addresses in buffers of its own, so one in a new
/// buffer matters only if the module `makesPointers` of integers.
static bool escapes(Value address, bool makesPointers) {
  SetVector<Value> derived;
  derived.insert(address);
  for (size_t next = 0; next < derived.size(); ++next) {
    for (OpOperand &use : derived[next].getUses()) {
      Operation *user = use.getOwner();
      auto store = dyn_cast<LLVM::StoreOp>(user);
      auto noted = dyn_cast<memref::StoreOp>(user);
      if (isa<arith::CmpIOp, LLVM::ICmpOp, LLVM::LoadOp>(user) ||
          (store && store.getValue() != use.get()) ||
          (noted && !makesPointers &&
           noted.getMemref().getDefiningOp<memref::AllocOp>()))
        continue;
      if (!user->getNextNode() || user->getNumRegions() != 0 ||
          !isMemoryEffectFree(user))
        return true;
      derived.insert_range(user->getResults());
    }
  }
  return false;
}

/// Whether `op` may take an integer for an address, as foreign code may.
static bool mayMakePointer(Operation *op) {
  auto function = dyn_cast<FunctionOpInterface>(op);
  return isa<LLVM::IntToPtrOp>(op) ||
         (function && function.isExternal() &&
          llvm::any_of(function.getArgumentTypes(), [](Type type) {
            Type element = getElementTypeOrSelf(type);
            return isa<BaseMemRefType>(type) &&
                   (element.isIndex() || element.isInteger(64));
          }));
}

/// Whether a buffer may be kept where no frame knows of it.
static bool mayKeepBuffer(Operation *op, bool makesPointers) {
  if (isa<memref::StoreOp, affine::AffineStoreOp>(op))
    return isView(op->getOperand(0));
  if (isa<memref::ExtractAlignedPointerAsIndexOp>(op))
    return escapes(op->getResult(0), makesPointers);
  return isa<UnrealizedConversionCastOp>(op) &&
         llvm::any_of(op->getOperands(), isView);
}

namespace {
class CleanupBuilder {
public:
  explicit CleanupBuilder(ModuleOp module)
      : module(module), builder(module.getContext()),
        makesPointers(anyOp(module, mayMakePointer)) {}

  LogicalResult declareMarkers();
  void add(FunctionOpInterface function);

private:
  void add(Operation *op, const Holdings &holdings);
  LogicalResult giveUp(Operation *op, const Paths &paths);
  Value findDeciding(Operation *op, const Paths &paths);
  Value mark(StringRef marker, Location loc);

  ModuleOp module;
  OpBuilder builder;
  bool makesPointers;
  Usages usages;
  DominanceInfo dominance;
  /// Each op with its cleanup, which goes in once dominance is not needed.
  SmallVector<std::pair<Operation *, std::unique_ptr<Block>>> cleanups;
};
} // namespace

Value CleanupBuilder::findDeciding(Operation *op, const Paths &paths) {
  Value latest;
  for (Value condition : paths.front()->conditions.getDecided()) {
    unsigned counts[2] = {};
    for (const Holding *path : paths)
      if (std::optional<bool> outcome = path->conditions.evaluate(condition))
        ++counts[*outcome];
    if (counts[0] == 0 || counts[1] == 0 ||
        counts[0] + counts[1] != paths.size() ||
        !dominance.properlyDominates(condition, op))
      continue;
    // All that dominate one op dominate each other.
    Operation *definer = condition.getDefiningOp();
    if (!latest ||
        dominance.dominates(
            latest, definer ? definer : &condition.getParentBlock()->front()))
      latest = condition;
  }
  return latest;
}

/// Fails if some path keeps a reference.
LogicalResult CleanupBuilder::giveUp(Operation *op, const Paths &paths) {
  auto names = llvm::filter_to_vector(
      llvm::make_first_range(paths.front()->objects),
      [&](Value name) { return dominance.properlyDominates(name, op); });
  SmallVector<Value> chosen;
  bool isComplete = chooseNames(paths, names, chosen);
  Location loc = op->getLoc();
  Value condition = isComplete ? nullptr : findDeciding(op, paths);
  if (!condition) {
    for (Value name : chosen)
      AbandonOp::create(builder, loc, name);
    return success(isComplete);
  }

  Type flag = builder.getI1Type();
  auto branch = scf::IfOp::create(
      builder, loc,
      condition.getType() == flag
          ? condition
          : arith::TruncIOp::create(builder, loc, flag, condition),
      /*withElseRegion=*/true);
  OpBuilder::InsertionGuard guard(builder);
  isComplete = true;
  for (bool outcome : {true, false}) {
    builder.setInsertionPointToStart(outcome ? branch.thenBlock()
                                             : branch.elseBlock());
    isComplete &= succeeded(
        giveUp(op, llvm::filter_to_vector<6>(paths, [&](const Holding *path) {
                 return path->conditions.evaluate(condition) == outcome;
               })));
  }
  return success(isComplete);
}

void CleanupBuilder::add(Operation *op, const Holdings &holdings) {
  auto cleanup = std::make_unique<Block>();
  builder.setInsertionPointToEnd(cleanup.get());
  for (Operation *at = op; !isa<FunctionOpInterface>(at);
       at = at->getParentOp()) {
    const auto *found = holdings.find(at);
    if (found != holdings.end() &&
        failed(giveUp(
            at, llvm::to_vector(llvm::make_pointer_range(found->second)))))
      emitWarning(op->getLoc(), "a check that fails here may leak: what the "
                                "function holds depends on the path");
  }
  if (!cleanup->empty())
    cleanups.emplace_back(op, std::move(cleanup));
}

Value CleanupBuilder::mark(StringRef marker, Location loc) {
  auto call = func::CallOp::create(
      builder, loc,
      usages.symbols.getSymbolTable(module).lookup<func::FuncOp>(marker));
  return call.getNumResults() == 0 ? nullptr : call.getResult(0);
}

void CleanupBuilder::add(FunctionOpInterface function) {
  if (touchesReferences(function)) {
    prepareForCounts(function);
    FailureOr<Holdings> holdings = findHoldings(function, usages, mayFail);
    if (failed(holdings))
      emitWarning(function.getLoc(), "a check that fails in this function may "
                                     "leak: its counts have no proof");
    else
      function->walk<WalkOrder::PreOrder>([&](Operation *op) {
        if (mayFail(op))
          add(op, *holdings);
        return runsElsewhere(op) ? WalkResult::skip() : WalkResult::advance();
      });
  }

  for (auto &[op, cleanup] : std::exchange(cleanups, {})) {
    Location loc = op->getLoc();
    builder.setInsertionPoint(op);
    Value fails;
    if (auto check = dyn_cast<cf::AssertOp>(op)) {
      fails = arith::XOrIOp::create(
          builder, loc, check.getArg(),
          arith::ConstantIntOp::create(builder, loc, 1, 1));
    } else {
      mark(kTryMarker, loc);
      builder.setInsertionPointAfter(op);
      fails = mark(kCatchMarker, loc);
    }
    Block *block = scf::IfOp::create(builder, loc, fails).thenBlock();
    builder.setInsertionPointToStart(block);
    // The check then fails on a path of its own.
    if (isa<cf::AssertOp>(op)) {
      op->setOperand(0, arith::ConstantIntOp::create(builder, loc, 0, 1));
      op->moveBefore(block->getTerminator());
    } else {
      mark(kResumeMarker, loc);
    }
    block->getOperations().splice(block->begin(), cleanup->getOperations());
  }

  function.walk([&](Operation *op) {
    builder.setInsertionPoint(op);
    if (isa<ub::PoisonOp>(op) && isNative(op->getResult(0).getType())) {
      op->replaceAllUsesWith(
          PlaceholderOp::create(builder, op->getLoc(), op->getResultTypes()));
      op->erase();
    } else if (mayKeepBuffer(op, makesPointers)) {
      emitWarning(op->getLoc(), "a check that fails after this op may leak the "
                                "buffers that were allocated before it");
      mark(kKeepBuffers, op->getLoc());
    }
  });
}

LogicalResult CleanupBuilder::declareMarkers() {
  SymbolTable &symbols = usages.symbols.getSymbolTable(module);
  Type flag = builder.getI1Type();
  for (StringRef name :
       {kTryMarker, kCatchMarker, kResumeMarker, kKeepBuffers}) {
    if (Operation *rival = symbols.lookup(name))
      return rival->emitOpError("has a name that a library's cleanups need");
    addFunction(symbols, module.getLoc(), name,
                builder.getFunctionType(
                    {}, name == kCatchMarker ? TypeRange(flag) : TypeRange()));
  }
  module->setAttr(kCleanupsAttrName, builder.getUnitAttr());
  return success();
}

LogicalResult rc::insertCleanups(ModuleOp module) {
  module.getContext()
      ->loadDialect<arith::ArithDialect, func::FuncDialect, scf::SCFDialect>();
  CleanupBuilder cleanups(module);
  if (failed(cleanups.declareMarkers()))
    return failure();
  for (auto function : module.getOps<FunctionOpInterface>())
    if (!function.isExternal())
      cleanups.add(function);
  return success();
}
