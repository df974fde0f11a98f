//===- OffloadToGPU.cpp - Launches to kernels and transfers ---------------===//

#include "pare/Conversion/OffloadToGPU/Passes.h"
#include "pare/Dialect/Offload/IR/OffloadOps.h"

#include "DeviceBuffer.h"
#include "Kernel.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Transforms/RegionUtils.h"
#include "llvm/ADT/MapVector.h"

namespace mlir::pare {
#define GEN_PASS_DEF_CONVERTOFFLOADTOGPUPASS
#include "pare/Conversion/OffloadToGPU/Passes.h.inc"
} // namespace mlir::pare

using namespace mlir;
using namespace mlir::pare;
using offload::LaunchOp;

/// By host buffer.
using DeviceBuffers = llvm::MapVector<Value, DeviceBuffer>;

static DeviceBuffers listBuffers(LaunchOp launch) {
  DeviceBuffers buffers;
  for (const offload::BufferPart &part : launch.getReads())
    buffers[offload::skipCasts(part.buffer)].addPart(part, /*isWritten=*/false);
  for (const offload::BufferPart &part : launch.getWrites())
    buffers[offload::skipCasts(part.buffer)].addPart(part, /*isWritten=*/true);
  return buffers;
}

/// Moves `launch`, with `builder` ahead of it, to a block that runs only if the
/// grid has a point.
static void skipEmptyGrid(ImplicitLocOpBuilder &builder, LaunchOp launch) {
  Value smallest = launch.getExtents().front();
  for (Value extent : launch.getExtents().drop_front())
    smallest = builder.createOrFold<arith::MinSIOp>(smallest, extent);
  Value hasPoint = builder.createOrFold<arith::CmpIOp>(
      arith::CmpIPredicate::sgt, smallest,
      arith::ConstantIndexOp::create(builder, 0));
  auto guard = scf::IfOp::create(builder, hasPoint, /*withElseRegion=*/false);
  launch->moveBefore(guard.thenYield());
  builder.setInsertionPoint(launch);
}

/// The device's copy has another shape, so the host answers for `dim`.
static void passSizeFromHost(ImplicitLocOpBuilder &host, memref::DimOp dim) {
  ImplicitLocOpBuilder body(dim.getLoc(), dim);
  Value buffer = dim.getSource();
  Value size = host.createOrFold<memref::DimOp>(buffer, 0);
  int64_t rank = cast<MemRefType>(buffer.getType()).getRank();
  for (int64_t d : llvm::seq<int64_t>(1, rank)) {
    Value isAsked = body.createOrFold<arith::CmpIOp>(
        arith::CmpIPredicate::eq, dim.getIndex(),
        arith::ConstantIndexOp::create(body, d));
    size = body.createOrFold<arith::SelectOp>(
        isAsked, host.createOrFold<memref::DimOp>(buffer, d), size);
  }
  dim.replaceAllUsesWith(size);
  dim.erase();
}

template <typename AccessOp>
static void redirectAccess(AccessOp access, const DeviceBuffers &buffers) {
  const auto *listed = buffers.find(offload::skipCasts(access.getMemRef()));
  if (listed == buffers.end())
    return;
  ImplicitLocOpBuilder body(access.getLoc(), access);
  const DeviceBuffer &buffer = listed->second;
  access.getIndicesMutable().assign(
      buffer.translate(body, access.getIndices()));
  access.getMemrefMutable().assign(buffer.getMemRef());
  // What held for the host's address need not hold for the copy's.
  access.removeAlignmentAttr();
}

/// Leaves no use of a host buffer in the body of `launch`.
static void redirectBody(ImplicitLocOpBuilder &host, LaunchOp launch,
                         const DeviceBuffers &buffers) {
  launch.getBody()->walk([&](Operation *op) {
    if (auto load = dyn_cast<memref::LoadOp>(op))
      redirectAccess(load, buffers);
    else if (auto store = dyn_cast<memref::StoreOp>(op))
      redirectAccess(store, buffers);
    else if (auto dim = dyn_cast<memref::DimOp>(op);
             dim && !launch.isPrivate(dim.getSource()))
      passSizeFromHost(host, dim);
  });
}

static gpu::GPUModuleOp addKernelModule(ModuleOp module, Location loc) {
  OpBuilder builder(module.getContext());
  module->setAttr(gpu::GPUDialect::getContainerModuleAttrName(),
                  builder.getUnitAttr());
  auto kernelModule = gpu::GPUModuleOp::create(builder, loc, "kernels");
  SymbolTable(module).insert(kernelModule);
  return kernelModule;
}

namespace {
struct ConvertOffloadToGPU
    : pare::impl::ConvertOffloadToGPUPassBase<ConvertOffloadToGPU> {
  void runOnOperation() override;
  void lower(LaunchOp launch, SymbolTable &kernels);
};
} // namespace

void ConvertOffloadToGPU::runOnOperation() {
  SmallVector<LaunchOp> launches;
  getOperation().walk([&](LaunchOp launch) { launches.push_back(launch); });

  DenseMap<ModuleOp, gpu::GPUModuleOp> kernelModules;
  SymbolTableCollection symbolTables;
  for (LaunchOp launch : launches) {
    auto module = dyn_cast_if_present<ModuleOp>(
        SymbolTable::getNearestSymbolTable(launch));
    if (!module || launch->getParentOfType<gpu::LaunchOp>()) {
      launch.emitOpError("can only be lowered in the host code of a module");
      return signalPassFailure();
    }
    gpu::GPUModuleOp &kernelModule = kernelModules[module];
    if (!kernelModule)
      kernelModule = addKernelModule(module, launch.getLoc());
    lower(launch, symbolTables.getSymbolTable(kernelModule));
  }
}

void ConvertOffloadToGPU::lower(LaunchOp launch, SymbolTable &kernels) {
  ImplicitLocOpBuilder builder(launch.getLoc(), launch);
  skipEmptyGrid(builder, launch);

  DeviceBuffers buffersByHost = listBuffers(launch);
  auto buffers = llvm::make_second_range(buffersByHost);
  for (DeviceBuffer &buffer : buffers)
    buffer.gather(builder);

  // Upstream lowers only the asynchronous forms. One chain of tokens makes them
  // one stream.
  Value token =
      gpu::WaitOp::create(builder, builder.getType<gpu::AsyncTokenType>(),
                          ValueRange())
          .getAsyncToken();
  for (DeviceBuffer &buffer : buffers) {
    token = buffer.copyToDevice(builder, token);
    ++numCopiesIn;
  }
  redirectBody(builder, launch, buffersByHost);
  gpu::WaitOp::create(builder, Type(), token);
  if (failed(outlineAndLaunch(builder, launch, kernels, {})))
    signalPassFailure();
  token = gpu::WaitOp::create(builder, token.getType(), ValueRange())
              .getAsyncToken();
  ++numKernels;
  for (DeviceBuffer &buffer : buffers) {
    if (buffer.isWritten()) {
      token = buffer.copyFromDevice(builder, token);
      ++numCopiesOut;
    }
    token = buffer.freeOnDevice(builder, token);
  }
  gpu::WaitOp::create(builder, Type(), token);

  for (DeviceBuffer &buffer : buffers)
    buffer.scatter(builder);
  launch.erase();
}
