//===- OffloadToGPU.cpp - The offload dialect to the gpu dialect ----------===//

#include "pare/Conversion/OffloadToGPU/Passes.h"

#include "AddressTests.h"
#include "Dialect/Offload/Transforms/Transfers.h"
#include "Kernels/Kernel.h"
#include "Mirror.h"
#include "pare/Dialect/Offload/Transforms/Passes.h"

#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "llvm/ADT/TypeSwitch.h"

namespace mlir::pare {
#define GEN_PASS_DEF_CONVERTOFFLOADTOGPUPASS
#include "pare/Conversion/OffloadToGPU/Passes.h.inc"
} // namespace mlir::pare

using namespace mlir;
using namespace mlir::pare;
using namespace mlir::pare::offload;

namespace {
/// Where the device keeps the elements of a mirror during one launch.
struct Window {
  Value copy;
  SmallVector<Value> origin;
};
/// By mirror.
using Windows = DenseMap<Value, Window>;

/// Lowers the ops of one module. Until the maps go, which is last, a mirror
/// stands for its buffer in the new code.
class Lowering {
public:
  Lowering(ModuleOp op, bool tune, bool managed)
      : module(op), b(op.getLoc(), op.getContext()), tune(tune),
        managed(managed) {}

  LogicalResult run(ArrayRef<Operation *> ops);

private:
  MirrorSlots getSlots(Value mirror);
  Mirror getMirror(Value mirror) {
    return {b, module, mirror, getSlots(mirror)};
  }
  void checkHeld(ArrayRef<BufferPart> parts);
  void lower(LaunchOp launch);
  void lowerOther(Operation *op);

  HostModule module;
  BoxBuilder b;
  DenseMap<Value, MirrorSlots> slots;
  DenseSet<Operation *> keepers;
  bool tune, managed;
};

struct ConvertOffloadToGPU
    : pare::impl::ConvertOffloadToGPUPassBase<ConvertOffloadToGPU> {
  using Base::Base;

  void runOnOperation() override;
};
} // namespace

/// The device's copy has another shape, so the host answers for `dim`.
static void passSizeFromHost(BoxBuilder &host, memref::DimOp dim) {
  BoxBuilder body(dim.getLoc(), dim);
  SmallVector<Value> sizes = host.getWhole(dim.getSource()).end;
  Value size = sizes.front();
  for (size_t d : llvm::seq<size_t>(1, sizes.size()))
    size =
        body.select(body.equal(dim.getIndex(), body.index(d)), sizes[d], size);
  dim.replaceAllUsesWith(size);
  dim.erase();
}

/// `b` is where the new subscripts go.
template <typename AccessOp>
static void redirect(BoxBuilder &b, AccessOp access, ValueRange indices,
                     const Windows &windows) {
  auto found = windows.find(skipCasts(access.getMemref()));
  if (found == windows.end())
    return;
  const Window &window = found->second;
  access.getIndicesMutable().assign(indices.empty()
                                        ? SmallVector<Value>{b.index(0)}
                                        : b.shift(indices, window.origin));
  access.getMemrefMutable().assign(window.copy);
  // What held for the host's address need not hold for the copy's.
  if constexpr (!std::is_same_v<AccessOp, memref::AtomicRMWOp>)
    access.removeAlignmentAttr();
}

/// Leaves no use of a mirror in the body of `launch`.
static void redirectBody(BoxBuilder &host, LaunchOp launch,
                         const Windows &windows) {
  launch.getBody()->walk([&](Operation *op) {
    llvm::TypeSwitch<Operation *>(op)
        .Case<memref::LoadOp, memref::StoreOp>([&](auto access) {
          BoxBuilder body(op->getLoc(), op);
          redirect(body, access, access.getIndices(), windows);
        })
        .Case([&](memref::AtomicRMWOp access) {
          // Its subscripts are the same for all points, and must look it.
          SmallVector<Value> indices = access.getIndices();
          for (Value &index : indices)
            if (launch.isPrivate(index))
              index = host.clone(*index.getDefiningOp())->getResult(0);
          redirect(host, access, indices, windows);
        })
        .Case([&](memref::DimOp dim) {
          if (!launch.isPrivate(dim.getSource()))
            passSizeFromHost(host, dim);
        });
  });
}

MirrorSlots Lowering::getSlots(Value mirror) {
  mirror = skipCasts(mirror);
  if (slots.contains(mirror))
    return slots[mirror];
  OpBuilder::InsertionGuard guard(b);
  Operation *source = mirror.getDefiningOp();
  if (auto choice = dyn_cast<arith::SelectOp>(source)) {
    MirrorSlots lhs = getSlots(choice.getTrueValue());
    MirrorSlots rhs = getSlots(choice.getFalseValue());
    b.setInsertionPoint(choice);
    return slots[mirror] = {
               b.select(choice.getCondition(), lhs.fields, rhs.fields),
               b.select(choice.getCondition(), lhs.copy, rhs.copy)};
  }
  // Outside all loops, but not shared between threads.
  while (runsRegionsInOrder(source->getParentOp()))
    source = source->getParentOp();
  b.setInsertionPointToStart(&source->getParentRegion()->front());
  return slots[mirror] =
             Mirror::allocateSlots(b, cast<MemRefType>(mirror.getType()));
}

void Lowering::checkHeld(ArrayRef<BufferPart> parts) {
  Mirror mirror = getMirror(parts.front().buffer);
  Box box = b.getHull(parts);
  Value isHeld = b.contains(mirror.loadWindow(), box);
  cf::AssertOp::create(b, b.either(isHeld, b.isEmpty(box)),
                       "a launch lists a part that is not on the device");
  // The kernel takes a copy even if all parts are empty.
  Value no = b.flag(false);
  mirror.toDevice(box, {no, no, managed});
}

void Lowering::lower(LaunchOp launch) {
  auto groups = groupParts(launch);
  SmallVector<ArrayRef<BufferPart>> unsure;
  for (ArrayRef<BufferPart> parts : llvm::make_second_range(groups))
    if (!followsToDevice(launch, parts))
      unsure.push_back(parts);
  IRRewriter rewriter(launch);
  skipEmptyGrid(rewriter, launch);
  b.setLoc(launch.getLoc());
  b.setInsertionPoint(launch);
  for (ArrayRef<BufferPart> parts : unsure)
    checkHeld(parts);

  Windows windows;
  for (Value buffer : llvm::make_first_range(groups)) {
    Mirror mirror = getMirror(buffer);
    windows[buffer] = {mirror.loadCopy(), mirror.loadWindow().begin};
  }
  redirectBody(b, launch, windows);
  module.hasFailed |= failed(outlineAndLaunch(
      b, launch, module.getKernels(launch.getLoc()), {.tune = tune}));
  for (const BufferPart &part : launch.getWrites())
    getMirror(part.buffer).markDirty(b.clamp(part));
  launch.erase();
}

/// Whether a transfer right ahead of `transfer` may be of the same mirror.
static bool mustKeepWindow(ToDeviceOp transfer) {
  SmallVector<MapOp, 2> maps = getMaps(transfer.getMirror());
  return llvm::any_of(getToDeviceRun(transfer), [&](ToDeviceOp earlier) {
    return llvm::any_of(getMaps(earlier.getMirror()), [&](MapOp map) {
      return llvm::is_contained(maps, map);
    });
  });
}

void Lowering::lowerOther(Operation *op) {
  b.setLoc(op->getLoc());
  b.setInsertionPoint(op);
  llvm::TypeSwitch<Operation *>(op)
      .Case([&](ToDeviceOp it) {
        Box box = b.getHull(it.getParts());
        getMirror(it.getMirror())
            .toDevice(box, {b.flag(it.getDiscard()),
                            b.flag(keepers.contains(it)), managed});
      })
      .Case([&](ToHostOp it) {
        Box box =
            it.hasPart() ? b.clamp(it.getPart()) : b.getWhole(it.getMirror());
        getMirror(it.getMirror()).toHost(box);
      })
      .Case([&](UpdateOp it) {
        getMirror(it.getMirror()).update(b.clamp(it.getPart()));
      })
      .Case<EvictOp, UnmapOp>([&](auto it) {
        getMirror(it.getMirror()).evict(/*writeBack=*/!it.getDiscard());
      })
      .Case([&](AvailableOp it) {
        it->replaceAllUsesWith(
            module.callRuntime(b, "pare_has_device", {}, b.getI1Type()));
      })
      .Case([&](TallyOp it) { module.count(b, it.getOutcome()); });
  op->erase();
}

LogicalResult Lowering::run(ArrayRef<Operation *> ops) {
  SmallVector<LaunchOp> launches;
  SmallVector<MapOp> maps;
  SmallVector<Operation *> others;
  for (Operation *op : ops) {
    if (auto launch = dyn_cast<LaunchOp>(op))
      launches.push_back(launch);
    else if (auto map = dyn_cast<MapOp>(op))
      maps.push_back(map);
    else
      others.push_back(op);
    if (auto transfer = dyn_cast<ToDeviceOp>(op))
      if (mustKeepWindow(transfer))
        keepers.insert(op);
  }
  for (LaunchOp launch : launches)
    lower(launch);
  for (Operation *op : others)
    lowerOther(op);
  for (MapOp map : maps) {
    b.setLoc(map.getLoc());
    b.setInsertionPointAfter(map);
    getMirror(map).reset();
    map.replaceAllUsesWith(map.getBuffer());
    map.erase();
  }
  return failure(module.hasFailed);
}

static bool needsHost(Operation *op) {
  return isa<AvailableOp, LaunchOp, MapOp, PrefetchOp, TallyOp>(op) ||
         isTransfer(op);
}

static WalkResult verifyOnHost(Operation *op) {
  if (needsHost(op) &&
      (!isa_and_present<ModuleOp>(SymbolTable::getNearestSymbolTable(op)) ||
       !op->getParentOfType<FunctionOpInterface>() ||
       op->getParentOfType<gpu::LaunchOp>() || op->getParentOfType<LaunchOp>()))
    return op->emitOpError("can only be lowered in the host code of a module");
  return WalkResult::advance();
}

void ConvertOffloadToGPU::runOnOperation() {
  if (getOperation().walk(verifyOnHost).wasInterrupted())
    return signalPassFailure();
  TransferCounts counts = placeTransfers(
      getOperation(),
      keepOnDevice ? std::optional(kDefaultTransferBudget) : std::nullopt);
  numCancelled += counts.cancelled;
  numHoisted += counts.hoisted;
  lowerAddressTests(getOperation());

  llvm::MapVector<ModuleOp, SmallVector<Operation *>> opsByModule;
  getOperation().walk([&](Operation *op) {
    if (needsHost(op))
      opsByModule[op->getParentOfType<ModuleOp>()].push_back(op);
    numKernels += isa<LaunchOp>(op);
    numMirrors += isa<MapOp>(op);
  });
  for (auto &[module, ops] : opsByModule)
    if (failed(Lowering(module, tune, managed).run(ops)))
      signalPassFailure();
}
