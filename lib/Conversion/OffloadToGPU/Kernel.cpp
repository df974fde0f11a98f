//===- Kernel.cpp - From the body of a launch to a kernel -----------------===//

#include "Kernel.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/IR/IRMapping.h"
#include "mlir/Transforms/RegionUtils.h"
#include "llvm/ADT/StringExtras.h"

using namespace mlir;
using namespace mlir::pare;
using offload::LaunchOp;

/// A size for each of the device's axes x, y and z.
using Shape = std::array<int32_t, LaunchOp::kMaxGridRank>;

/// The most blocks that CUDA takes in one launch.
static constexpr Shape kMaxBlocks = {INT32_MAX, 65535, 65535};

/// 256 threads, with at least a whole warp along x.
static Shape getBlockShape(LaunchOp launch) {
  constexpr Shape shapeByRank[] = {{256, 1, 1}, {32, 8, 1}, {32, 4, 2}};
  return shapeByRank[launch.getExtents().size() - 1];
}

/// Builds the loop in which a thread visits its points along `axis`. Its bound
/// also keeps idle the threads that lie past the grid.
static scf::ForOp buildGridStrideLoop(ImplicitLocOpBuilder &builder,
                                      gpu::Dimension axis, int32_t blockSize,
                                      Value extent) {
  Value size = arith::ConstantIndexOp::create(builder, blockSize);
  Value block = gpu::BlockIdOp::create(builder, axis);
  Value thread = gpu::ThreadIdOp::create(builder, axis);
  Value blocks = gpu::GridDimOp::create(builder, axis);
  Value first = arith::AddIOp::create(
      builder, arith::MulIOp::create(builder, block, size), thread);
  Value step = arith::MulIOp::create(builder, blocks, size);
  return scf::ForOp::create(builder, first, extent, step);
}

/// Names the kernel after its function, in the characters that PTX allows.
static std::string getKernelName(LaunchOp launch) {
  std::string name = "kernel";
  if (auto function = launch->getParentOfType<FunctionOpInterface>()) {
    name += '_';
    for (char c : function.getName())
      name += llvm::isAlnum(c) ? c : '_';
  }
  return name;
}

/// PTX has no parameter of a width such as 24 bits.
static void widenCapturedIntegers(ImplicitLocOpBuilder &host, LaunchOp launch) {
  SetVector<Value> captured;
  getUsedValuesDefinedAbove(launch.getRegion(), captured);
  auto body =
      ImplicitLocOpBuilder::atBlockBegin(launch.getLoc(), launch.getBody());
  for (Value value : captured) {
    Type type = value.getType();
    if (!type.isSignlessInteger())
      continue;
    unsigned width = std::max(8U, llvm::bit_ceil(type.getIntOrFloatBitWidth()));
    if (type.isInteger(width))
      continue;
    Value wide =
        host.createOrFold<arith::ExtUIOp>(host.getIntegerType(width), value);
    replaceAllUsesInRegionWith(value, arith::TruncIOp::create(body, type, wide),
                               launch.getRegion());
  }
}

/// Leaves in `arguments` the values that the kernel takes from the host.
static gpu::GPUFuncOp outline(LaunchOp launch, SymbolTable &kernels,
                              SmallVectorImpl<Value> &arguments) {
  SetVector<Value> captured(llvm::from_range, launch.getExtents());
  getUsedValuesDefinedAbove(launch.getRegion(), captured);
  SmallVector<Value> constants;
  for (Value value : captured) {
    if (value.getDefiningOp<arith::ConstantOp>())
      constants.push_back(value);
    else
      arguments.push_back(value);
  }

  ImplicitLocOpBuilder builder(launch.getLoc(), launch.getContext());
  Shape blockShape = getBlockShape(launch);
  auto kernel = gpu::GPUFuncOp::create(
      builder, getKernelName(launch),
      builder.getFunctionType(ValueRange(arguments).getTypes(), {}));
  kernels.insert(kernel);
  kernel->setAttr(gpu::GPUDialect::getKernelFuncAttrName(),
                  builder.getUnitAttr());
  kernel.setKnownBlockSizeAttr(builder.getDenseI32ArrayAttr(blockShape));

  Block *entry = &kernel.front();
  builder.setInsertionPointToStart(entry);
  builder.setInsertionPoint(gpu::ReturnOp::create(builder));
  IRMapping mapping;
  mapping.map(arguments, kernel.getArguments());
  for (Value constant : constants)
    builder.clone(*constant.getDefiningOp(), mapping);

  // The last index goes to x, along which a warp lies.
  size_t axis = launch.getExtents().size();
  for (auto [index, extent] :
       llvm::zip_equal(launch.getIndices(), launch.getExtents())) {
    --axis;
    scf::ForOp loop =
        buildGridStrideLoop(builder, static_cast<gpu::Dimension>(axis),
                            blockShape[axis], mapping.lookup(extent));
    mapping.map(index, loop.getInductionVar());
    builder.setInsertionPointToStart(loop.getBody());
  }
  for (Operation &op : launch.getBody()->without_terminator())
    builder.clone(op, mapping);

  // No memref outlives the block that makes it, so a thread needs each once.
  kernel.walk([&](memref::AllocaOp alloca) {
    if (alloca->getBlock() != entry)
      alloca->moveBefore(&entry->front());
  });
  return kernel;
}

/// Rounds up without overflow, given a positive `extent`.
static Value countBlocks(ImplicitLocOpBuilder &builder, Value extent,
                         Value blockSize, int32_t limit) {
  Value one = arith::ConstantIndexOp::create(builder, 1);
  Value last = builder.createOrFold<arith::SubIOp>(extent, one);
  Value needed = builder.createOrFold<arith::AddIOp>(
      builder.createOrFold<arith::DivUIOp>(last, blockSize), one);
  return builder.createOrFold<arith::MinUIOp>(
      needed, arith::ConstantIndexOp::create(builder, limit));
}

LogicalResult pare::outlineAndLaunch(ImplicitLocOpBuilder &builder,
                                     LaunchOp launch, SymbolTable &kernels,
                                     const KernelOptions &options) {
  widenCapturedIntegers(builder, launch);
  SmallVector<Value> arguments;
  gpu::GPUFuncOp kernel = outline(launch, kernels, arguments);

  Value one = arith::ConstantIndexOp::create(builder, 1);
  SmallVector<Value> blocks(LaunchOp::kMaxGridRank, one), threads = blocks;
  Shape blockShape = getBlockShape(launch);
  for (auto [axis, extent] :
       llvm::enumerate(llvm::reverse(launch.getExtents()))) {
    threads[axis] = arith::ConstantIndexOp::create(builder, blockShape[axis]);
    blocks[axis] =
        countBlocks(builder, extent, threads[axis], kMaxBlocks[axis]);
  }
  gpu::LaunchFuncOp::create(
      builder, kernel, gpu::KernelDim3{blocks[0], blocks[1], blocks[2]},
      gpu::KernelDim3{threads[0], threads[1], threads[2]},
      /*dynamicSharedMemorySize=*/nullptr, arguments);
  return success();
}
