//===- KernelBuilder.cpp - A kernel under construction --------------------===//

#include "KernelBuilder.h"

#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Transforms/RegionUtils.h"
#include "llvm/Support/FormatVariadic.h"

using namespace mlir;
using namespace mlir::pare::kernel;

/// Lets four neighbouring words of shared memory be loaded at once.
static constexpr int32_t kSharedAlignment = 16;

/// Oclgrind gives a kernel the shared memory of all whose names begin with its.
static std::string number(StringRef name, SymbolTable &kernels) {
  size_t count = kernels.getOp()->getRegion(0).front().getOperations().size();
  return llvm::formatv("{0}_{1,0+3}", name, count);
}

KernelBuilder::KernelBuilder(Location loc, StringRef name, SymbolTable &kernels,
                             int64_t numThreads)
    : IndexBuilder(loc, loc.getContext()),
      kernel(gpu::GPUFuncOp::create(*this, number(name, kernels),
                                    getFunctionType({}, {}))),
      numThreads(numThreads) {
  kernels.insert(kernel);
  kernel->setAttr(gpu::GPUDialect::getKernelFuncAttrName(), getUnitAttr());
  kernel.setKnownBlockSizeAttr(
      getDenseI32ArrayAttr({static_cast<int32_t>(numThreads), 1, 1}));
  setInsertionPointToStart(&kernel.front());
  setInsertionPoint(gpu::ReturnOp::create(*this));
  thread = gpu::ThreadIdOp::create(*this, gpu::Dimension::x);
}

Value KernelBuilder::addSharedArray(Type elementType, int64_t size) {
  auto space = getAttr<gpu::AddressSpaceAttr>(gpu::AddressSpace::Workgroup);
  unsigned number = kernel.getNumWorkgroupAttributions();
  Value array = kernel.addWorkgroupAttribution(
      MemRefType::get({size}, elementType, AffineMap(), space), getLoc());
  kernel.setWorkgroupAttributionAttr(number,
                                     LLVM::LLVMDialect::getAlignAttrName(),
                                     getI32IntegerAttr(kSharedAlignment));
  return array;
}

Value KernelBuilder::getScratchArray(Type elementType) {
  Value &array = scratchArrays[elementType];
  if (!array)
    array = addSharedArray(elementType, numThreads);
  return array;
}

/// The next iteration may overwrite shared memory. And PoCL takes a branch at
/// the end of such a region to go the same way in all threads.
void KernelBuilder::closeBarrierRegions() {
  SetVector<Block *> blocks;
  kernel.walk([&](gpu::BarrierOp barrier) {
    for (Operation *op = barrier; op->getParentOp() != kernel;
         op = op->getParentOp())
      blocks.insert(op->getBlock());
  });
  InsertionGuard guard(*this);
  for (Block *block : blocks) {
    setInsertionPoint(block->getTerminator());
    if (!isa<gpu::BarrierOp>(block->getTerminator()->getPrevNode()))
      waitForBlock();
  }
}

SetVector<Value> KernelBuilder::capture() {
  SetVector<Value> captured;
  auto entry = OpBuilder::atBlockBegin(&kernel.front());
  DenseMap<Value, Value> constants;
  kernel.walk([&](Operation *op) {
    for (OpOperand &use : op->getOpOperands()) {
      Value value = use.get();
      if (kernel.getBody().isAncestor(value.getParentRegion()))
        continue;
      if (!value.getDefiningOp<arith::ConstantOp>()) {
        captured.insert(value);
        continue;
      }
      Value &copy = constants[value];
      if (!copy)
        copy = entry.clone(*value.getDefiningOp())->getResult(0);
      use.set(copy);
    }
  });
  return captured;
}

/// PTX has no parameter of a width such as 24 bits.
static Type getParameterType(Type type) {
  if (!type.isSignlessInteger())
    return type;
  return IntegerType::get(
      type.getContext(),
      std::max(8U, llvm::bit_ceil(type.getIntOrFloatBitWidth())));
}

void KernelBuilder::launch(ImplicitLocOpBuilder &host, gpu::KernelDim3 blocks) {
  Block &entry = kernel.front();
  setInsertionPointToStart(&entry);
  SmallVector<Value> arguments;
  for (Value value : capture()) {
    Type type = getParameterType(value.getType());
    Value inside = entry.insertArgument(arguments.size(), type, value.getLoc());
    if (type != value.getType())
      inside = arith::TruncIOp::create(*this, value.getType(), inside);
    replaceAllUsesInRegionWith(value, inside, kernel.getBody());
    arguments.push_back(type == value.getType()
                            ? value
                            : arith::ExtUIOp::create(host, type, value));
    setInsertionPointToStart(&entry);
  }
  kernel.setFunctionType(getFunctionType(ValueRange(arguments).getTypes(), {}));

  Value one = arith::ConstantIndexOp::create(host, 1);
  Value threads = arith::ConstantIndexOp::create(host, numThreads);
  gpu::LaunchFuncOp::create(host, kernel, blocks,
                            gpu::KernelDim3{threads, one, one},
                            /*dynamicSharedMemorySize=*/nullptr, arguments);
}
