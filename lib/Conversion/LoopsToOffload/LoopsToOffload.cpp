//===- LoopsToOffload.cpp - Loop nests to launches ------------------------===//
//
//   nest  ->  scf.if %guard { host loops around offload.launch } else { nest }
//
// The steps are those of OptimizeLoops.cpp, with a plan of kernels, and a guard
// that also asks whether the work pays for the transfers.
//
//===----------------------------------------------------------------------===//

#include "pare/Conversion/LoopsToOffload/Passes.h"

#include "DeviceCode.h"
#include "DeviceEmitter.h"
#include "DeviceGuard.h"
#include "Explanation.h"

#include "Transforms/Loops/Normalize.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "pare/Support/Actions.h"
#include "llvm/ADT/ScopeExit.h"
#include "llvm/Support/FormatVariadic.h"

namespace mlir::pare {
#define GEN_PASS_DEF_CONVERTLOOPSTOOFFLOADPASS
#include "pare/Conversion/LoopsToOffload/Passes.h.inc"
} // namespace mlir::pare

using namespace mlir;
using namespace mlir::pare;
using namespace mlir::pare::poly;

static constexpr Remarks kRemarks("convert-loops-to-offload");

namespace {
struct ConvertLoopsToOffload
    : pare::impl::ConvertLoopsToOffloadPassBase<ConvertLoopsToOffload> {
  using Base::Base;

  void runOnOperation() override;
  /// `root` is a nest, or an `scf.execute_region` around several.
  bool convert(Operation *root, SymbolTableCollection &symbols);
  void addTallies(Operation *root, const DeviceGuard &guard) const;
  std::string describeGuard() const;

  OverBudget overBudget;
};
} // namespace

static bool isGroup(Operation *root) { return isa<scf::ExecuteRegionOp>(root); }

static unsigned countNests(Operation *root) {
  return isGroup(root) ? root->getRegion(0).front().getOperations().size() - 1
                       : 1;
}

static std::optional<Obstacle> findObstacleInModel(const LoopModel &model,
                                                   DeviceCode &code) {
  for (const Statement &statement : model.getStatements())
    for (Operation *op : statement.ops)
      if (std::optional<Obstacle> obstacle = code.findObstacle(op))
        return obstacle;
  if (Operation *walk = model.findWalkAcrossRows())
    return Obstacle{walk, "it takes a buffer for one row here, and for several "
                          "elsewhere"};
  return std::nullopt;
}

/// What is wrong with the launches as they have come out, or nothing.
static StringRef findObjection(Operation *version) {
  bool isValid = true, hasRoom = true;
  version->walk([&](offload::LaunchOp launch) {
    launch.getBody()->walk(
        [&](Operation *op) { isValid &= !findOwnObstacle(op); });
    launch.walk([&](memref::AtomicRMWOp update) {
      isValid &= llvm::none_of(update.getIndices(), [&](Value subscript) {
        return launch.isPrivate(subscript);
      });
    });
    // The lowering adds where each buffer's copy starts, and like values.
    hasRoom &=
        2 * launch.getParameterBytes() <= offload::LaunchOp::kMaxParameterBytes;
  });
  if (!hasRoom)
    return "a kernel would have too many parameters";
  return isValid ? "" : "its new bounds are too wide for a device";
}

void ConvertLoopsToOffload::addTallies(Operation *root,
                                       const DeviceGuard &guard) const {
  guard.tallyDevice(countNests(root));
  if (!isGroup(root) || threshold > 0)
    guard.tallyHost(countNests(root));
  Block *checked = findCheckedFallback(root);
  if (checked && !isa<offload::TallyOp>(checked->front())) {
    OpBuilder builder = OpBuilder::atBlockBegin(checked);
    offload::TallyOp::create(builder, root->getLoc(), offload::Outcome::Check);
  }
}

std::string ConvertLoopsToOffload::describeGuard() const {
  std::string text = optionalDevice ? "there is a device, " : "";
  if (threshold > 0) {
    DeviceDemands demands(threshold);
    text += llvm::formatv("there are {0} statement instances, {1} for each "
                          "launch and {2} at a time, ",
                          threshold.getValue(), demands.workPerLaunch,
                          demands.parallelism);
  }
  return text + "no subscript wraps and no written buffer overlaps another";
}

bool ConvertLoopsToOffload::convert(Operation *root,
                                    SymbolTableCollection &symbols) {
  if (!mayRewrite(root, "offload a nest"))
    return false;
  DeviceCode code(getOperation(), symbols);
  auto isOpaque = [&](Operation *op) { return code.isOpaque(op); };
  ModelledNest nest(root, overBudget.getShare(root, budget), kRemarks,
                    isOpaque);
  const LoopModel &model = nest.getModel();
  llvm::scope_exit record([&] { overBudget.record(root, model.getContext()); });
  if (!nest.start(threshold, ModelledNest::Destination::Device))
    return false;
  if (std::optional<Obstacle> obstacle = findObstacleInModel(model, code))
    return nest.refuse(obstacle->op, obstacle->reason);

  Plans plans = planForDevice(model);
  unsigned launches = countSteps<LaunchStep>(plans);
  if (launches == 0)
    return nest.refuse(root,
                       "it has no parallel loop: " +
                           describeDependence(getAllStatements(model),
                                              Dependences(model).getPairs()));
  // A nest without parallel loops would take its neighbours to the host.
  if (isGroup(root) && llvm::any_of(plans, [](const Plan &plan) {
        return countSteps<LaunchStep>(plan) == 0 &&
               countSteps<LoopStep>(plan) > 0;
      }))
    return false;
  DeviceGuard guard(nest, plans, threshold, optionalDevice);
  if (guard.neverHolds())
    return nest.refuse(root, "it has too little work for each launch, or too "
                             "little of it is parallel");

  scf::IfOp version = nest.getVersion();
  DeviceEmitter(nest.getEmitter(), model).emitVersion(plans, version);
  if (!nest.commit(findObjection(version)))
    return false;

  // What the loop passes would make of a callee could not run on a device.
  for (func::FuncOp callee : code.getCallees(model.getNest().getRoot().getOp()))
    for (Block &block : callee)
      markLoopsFinal(block);
  if (count)
    addTallies(root, guard);
  kRemarks.passed(
      root, "NestOffloaded",
      llvm::formatv(
          "{0} offloaded in {1} {2}, used if {3}",
          isGroup(root) ? "the nest and its neighbours were" : "the nest was",
          launches, launches == 1 ? "kernel" : "kernels", describeGuard()));
  explain(plans, kRemarks);
  numOffloaded += countNests(root);
  numLaunches += launches;
  return true;
}

void ConvertLoopsToOffload::runOnOperation() {
  SymbolTableCollection symbols;
  overBudget = {};
  promoteSlots(getOperation());

  // With a threshold, the fallback of a group is the common case. Versions for
  // its nests would keep `--optimize-loops` from fusing them.
  DenseSet<Operation *> finished;
  forEachGroup(getOperation(), [&](Operation *group) {
    if (convert(group, symbols) && threshold > 0)
      group->getRegion(0).walk([&](Operation *op) {
        if (isLoop(op))
          finished.insert(op);
      });
  });

  // A launch cannot call a function that has launches, so callers go first.
  SmallVector<func::FuncOp> deferred;
  DeviceCode original(getOperation(), symbols);
  getOperation()->walk([&](func::FuncOp function) {
    if (function != getOperation() && original.isPure(function))
      deferred.push_back(function);
  });
  DenseSet<Operation *> waiting(llvm::from_range, deferred);
  auto visit = [&](Operation *loop) {
    bool isDone = finished.contains(loop) ||
                  waiting.contains(loop->getParentOfType<func::FuncOp>()) ||
                  isOffLimits(loop) || convert(loop, symbols);
    return isDone ? nullptr : loop;
  };
  forEachNest(getOperation(), kRemarks, visit);
  waiting.clear();
  for (func::FuncOp function : llvm::reverse(deferred))
    forEachNest(function, kRemarks, visit);
}
