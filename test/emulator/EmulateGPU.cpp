//===- EmulateGPU.cpp - Runs the gpu dialect without a device -------------===//
//
// A filter for tests, which turns what --convert-offload-to-gpu emits into host
// code:
//
//   pare-opt --convert-offload-to-gpu | pare-emulate-gpu | pare run -O0 -
//
// Device memory is separate host memory that starts as garbage, and a launch is
// a loop nest that calls the kernel once for each thread, last thread first. A
// launch that CUDA would refuse fails a check. Barriers and shared memory are
// not emulated.
//
//===----------------------------------------------------------------------===//

#include "pare/Dialect/RC/IR/RCOps.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/IR/Iterators.h"
#include "mlir/IR/Verifier.h"
#include "mlir/InitAllDialects.h"
#include "mlir/Parser/Parser.h"
#include "llvm/ADT/TypeSwitch.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/SourceMgr.h"

using namespace mlir;

static llvm::cl::opt<bool> trace(
    "trace",
    llvm::cl::desc("Have the program print each launch, and the number of "
                   "elements in each copy"));

namespace {
/// A kernel's extra arguments come in threes, for x, y and z, in this order.
enum Coordinates : uint8_t {
  BlockId,
  ThreadId,
  GridDim,
  BlockDim,
  NumCoordinates
};
} // namespace

static Value constant(ImplicitLocOpBuilder &builder, int64_t value) {
  return arith::ConstantIndexOp::create(builder, value);
}

static void check(ImplicitLocOpBuilder &builder, arith::CmpIPredicate predicate,
                  Value lhs, Value rhs, StringRef message) {
  cf::AssertOp::create(
      builder, arith::CmpIOp::create(builder, predicate, lhs, rhs), message);
}

static void forEachPoint(ImplicitLocOpBuilder &builder, ValueRange sizes,
                         function_ref<void(ValueRange)> buildBody) {
  SmallVector<Value> zeros(sizes.size(), constant(builder, 0));
  SmallVector<Value> ones(sizes.size(), constant(builder, 1));
  scf::buildLoopNest(
      builder, builder.getLoc(), zeros, sizes, ones,
      [&](OpBuilder &, Location, ValueRange point) { buildBody(point); });
}

static SmallVector<Value> getSizes(ImplicitLocOpBuilder &builder,
                                   Value buffer) {
  SmallVector<Value> sizes;
  for (int64_t d : llvm::seq(cast<MemRefType>(buffer.getType()).getRank()))
    sizes.push_back(memref::DimOp::create(builder, buffer, d));
  return sizes;
}

static bool isOnDevice(Value buffer) {
  return buffer.getDefiningOp<gpu::AllocOp>();
}

static Value buildGarbage(ImplicitLocOpBuilder &builder, Type type) {
  TypedAttr garbage;
  if (auto floatType = dyn_cast<FloatType>(type))
    garbage = FloatAttr::get(
        type, APFloat::getLargest(floatType.getFloatSemantics()));
  else
    garbage = IntegerAttr::get(
        type, APInt::getSignedMaxValue(
                  type.isIndex() ? 64 : type.getIntOrFloatBitWidth()));
  return arith::ConstantOp::create(builder, garbage);
}

static void emulateAlloc(ImplicitLocOpBuilder &builder, gpu::AllocOp alloc) {
  MemRefType type = alloc.getType();
  Value buffer =
      memref::AllocOp::create(builder, type, alloc.getDynamicSizes());
  Value garbage = buildGarbage(builder, type.getElementType());
  forEachPoint(builder, getSizes(builder, buffer), [&](ValueRange point) {
    memref::StoreOp::create(builder, garbage, buffer, point);
  });
  alloc.getMemref().replaceAllUsesWith(buffer);
}

static void emulateCopy(ImplicitLocOpBuilder &builder, gpu::MemcpyOp copy) {
  // The copy checks that the shapes agree.
  memref::CopyOp::create(builder, copy.getSrc(), copy.getDst());
  if (!trace)
    return;
  Value count = constant(builder, 1);
  for (Value size : getSizes(builder, copy.getSrc()))
    count = arith::MulIOp::create(builder, count, size);
  vector::PrintOp::create(
      builder,
      StringRef(isOnDevice(copy.getDst()) ? "to device: " : "from device: "));
  vector::PrintOp::create(builder, count);
}

static void checkCudaLimits(ImplicitLocOpBuilder &builder, ValueRange sizes) {
  constexpr int64_t limits[] = {INT32_MAX, 65535, 65535, 1024, 1024, 64};
  for (auto [size, limit] : llvm::zip_equal(sizes, limits)) {
    check(builder, arith::CmpIPredicate::sgt, size, constant(builder, 0),
          "the launch is empty");
    check(builder, arith::CmpIPredicate::sle, size, constant(builder, limit),
          "the launch exceeds CUDA's limits");
  }
}

static std::string getFunctionName(StringRef module, StringRef kernel) {
  return (module + "." + kernel).str();
}

static void emulateLaunch(ImplicitLocOpBuilder &builder,
                          gpu::LaunchFuncOp launch) {
  if (trace)
    vector::PrintOp::create(builder, StringRef("launch\n"));
  SmallVector<Value> sizes = {launch.getGridSizeX(),  launch.getGridSizeY(),
                              launch.getGridSizeZ(),  launch.getBlockSizeX(),
                              launch.getBlockSizeY(), launch.getBlockSizeZ()};
  checkCudaLimits(builder, sizes);
  SmallVector<Value> last;
  for (Value size : sizes)
    last.push_back(arith::SubIOp::create(builder, size, constant(builder, 1)));
  forEachPoint(builder, sizes, [&](ValueRange point) {
    SmallVector<Value> arguments = launch.getKernelOperands();
    for (auto [lastId, count] : llvm::zip_equal(last, point))
      arguments.push_back(arith::SubIOp::create(builder, lastId, count));
    arguments.append(sizes);
    func::CallOp::create(
        builder,
        getFunctionName(launch.getKernelModuleName(), launch.getKernelName()),
        TypeRange(), arguments);
  });
}

/// Moves the body of `kernel` to a function on the host.
static void emulateKernel(gpu::GPUModuleOp module, gpu::GPUFuncOp kernel) {
  IRRewriter rewriter(module);
  Block &entry = kernel.front();
  SmallVector<Value> coordinates;
  for ([[maybe_unused]] int i : llvm::seq(3 * NumCoordinates))
    coordinates.push_back(
        entry.addArgument(rewriter.getIndexType(), kernel.getLoc()));

  auto function = func::FuncOp::create(
      rewriter, kernel.getLoc(),
      getFunctionName(module.getName(), kernel.getName()),
      rewriter.getFunctionType(entry.getArgumentTypes(), {}));
  function.setPrivate();
  function.getBody().takeBody(kernel.getBody());

  auto replace = [&](auto op, Coordinates kind) {
    rewriter.replaceOp(
        op, coordinates[3 * kind + static_cast<int>(op.getDimension())]);
  };
  function.walk([&](Operation *op) {
    rewriter.setInsertionPoint(op);
    TypeSwitch<Operation *>(op)
        .Case([&](gpu::BlockIdOp id) { replace(id, BlockId); })
        .Case([&](gpu::ThreadIdOp id) { replace(id, ThreadId); })
        .Case([&](gpu::GridDimOp size) { replace(size, GridDim); })
        .Case([&](gpu::BlockDimOp size) { replace(size, BlockDim); })
        .Case([&](gpu::ReturnOp exit) {
          rewriter.replaceOpWithNewOp<func::ReturnOp>(exit);
        });
  });
}

/// The emulation has one address space, so it would not notice these faults.
static LogicalResult verifyAddressSpaces(Operation *op) {
  bool isKernel = isa<gpu::LaunchFuncOp>(op);
  for (Value operand : op->getOperands()) {
    if (!isa<BaseMemRefType>(operand.getType()) || isa<gpu::MemcpyOp>(op))
      continue;
    if (isOnDevice(operand) != (isKernel || isa<gpu::DeallocOp>(op)))
      return op->emitOpError("mixes up host and device memory");
  }
  return success();
}

static LogicalResult emulate(ModuleOp module) {
  if (module
          .walk([](Operation *op) -> WalkResult {
            return verifyAddressSpaces(op);
          })
          .wasInterrupted())
    return failure();

  module->removeAttr(gpu::GPUDialect::getContainerModuleAttrName());
  module.walk([](gpu::GPUModuleOp kernels) {
    for (auto kernel : kernels.getOps<gpu::GPUFuncOp>())
      emulateKernel(kernels, kernel);
    kernels.erase();
  });

  // Users go first, so that they still see which buffers are the device's.
  module.walk<WalkOrder::PostOrder, ReverseIterator>(
      [](gpu::AsyncOpInterface async) {
        Operation *op = async;
        ImplicitLocOpBuilder builder(op->getLoc(), op);
        if (auto alloc = dyn_cast<gpu::AllocOp>(op))
          emulateAlloc(builder, alloc);
        else if (auto copy = dyn_cast<gpu::MemcpyOp>(op))
          emulateCopy(builder, copy);
        else if (auto launch = dyn_cast<gpu::LaunchFuncOp>(op))
          emulateLaunch(builder, launch);
        else if (auto dealloc = dyn_cast<gpu::DeallocOp>(op))
          memref::DeallocOp::create(builder, dealloc.getMemref());
        else if (!isa<gpu::WaitOp>(op))
          return;
        op->erase();
      });
  return verify(module);
}

int main(int argc, char **argv) {
  llvm::cl::ParseCommandLineOptions(
      argc, argv, "Turns the gpu dialect on stdin into host code\n");
  DialectRegistry registry;
  registerAllDialects(registry);
  registry.insert<pare::rc::RCDialect>();
  MLIRContext context(registry);
  context.loadDialect<arith::ArithDialect, cf::ControlFlowDialect,
                      func::FuncDialect, memref::MemRefDialect, scf::SCFDialect,
                      vector::VectorDialect>();

  llvm::SourceMgr sources;
  SourceMgrDiagnosticHandler diagnostics(sources, &context);
  auto module = parseSourceFile<ModuleOp>("-", sources, &context);
  if (!module || failed(emulate(*module)))
    return 1;
  module->print(llvm::outs());
  return 0;
}
