//===- Copies.cpp - Moving a box of elements ------------------------------===//
//
// `gpu.memcpy` moves whole dense buffers only. So the host stages a box that is
// not dense there, and on the device a kernel moves a box between two buffers.
//
//===----------------------------------------------------------------------===//

#include "Kernels/Kernel.h"
#include "Mirror.h"

#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"

using namespace mlir;
using namespace mlir::pare;

/// Far beyond any memory, and small enough that a count of bytes cannot wrap.
static constexpr double kMaxElements = 0x1p48;

static void forEachElement(BoxBuilder &b, const Box &box,
                           function_ref<void(ValueRange)> buildBody) {
  SmallVector<Value> ones(box.getRank(), b.index(1));
  scf::buildLoopNest(
      b, b.getLoc(), box.begin, box.end, ones,
      [&](OpBuilder &, Location, ValueRange indices) { buildBody(indices); });
}

MemRefType Mirror::getCopyType(MemRefType type) {
  return MemRefType::get(
      SmallVector<int64_t>(std::max<int64_t>(type.getRank(), 1),
                           ShapedType::kDynamic),
      type.getElementType());
}

/// Whether the host has `box` in one piece, and at its pointer: the lowering of
/// `gpu.memcpy` takes no offset.
Value Mirror::isDirect(const Box &box) {
  auto layout = memref::ExtractStridedMetadataOp::create(b, host);
  SmallVector<Value> sizes = b.getSizes(box);
  Value one = b.index(1), dense = one, offset = layout.getOffset();
  Value all = b.flag(true);
  for (size_t d : llvm::reverse(llvm::seq(getRank()))) {
    Value stride = layout.getStrides()[d], isFlat = b.equal(sizes[d], one);
    all = b.both(b.either(isFlat, b.equal(stride, dense)), all);
    dense = b.mul(sizes[d], dense);
    offset = b.add(offset, b.mul(box.begin[d], stride));
  }
  return b.both(all, b.equal(offset, b.index(0)));
}

Value Mirror::viewDirectly(const Box &box) {
  SmallVector<Value> sizes = b.getSizes(box);
  SmallVector<OpFoldResult> strides(getRank(), b.getIndexAttr(1));
  Value dense = b.index(1);
  for (size_t d = getRank() - 1; d > 0; --d)
    strides[d - 1] = dense = b.mul(sizes[d], dense);
  return memref::ReinterpretCastOp::create(
      b, getCopyType(cast<MemRefType>(host.getType())), host, b.getIndexAttr(0),
      llvm::to_vector_of<OpFoldResult>(sizes), strides);
}

Value Mirror::allocateCopy(const Box &box) {
  cf::AssertOp::create(b, b.isAtMost(b.getVolume(box), 1, b.real(kMaxElements)),
                       "a part of a buffer is too large for any device");
  return b.allocateOnDevice(getCopyType(cast<MemRefType>(host.getType())),
                            b.getSizes(box));
}

void Mirror::send(const Box &box, Value copy) {
  call("send", box, copy, [&](Mirror &self, ArrayRef<Box> in, ValueRange to) {
    auto stage = [&] {
      Value staging = memref::AllocOp::create(
          b, cast<MemRefType>(copy.getType()), b.getSizes(in[0]));
      forEachElement(b, in[0], [&](ValueRange at) {
        Value element = memref::LoadOp::create(b, self.host, at);
        memref::StoreOp::create(b, element, staging, b.shift(at, in[0].begin));
      });
      b.copyBetweenMemories(staging, to[0]);
      memref::DeallocOp::create(b, staging);
    };
    b.ifThen(
        self.isDirect(in[0]),
        [&] { b.copyBetweenMemories(self.viewDirectly(in[0]), to[0]); }, stage);
  });
}

/// Stores at least what is `wanted` to the host.
void Mirror::fetch(const Box &box, Value copy, const Box &wanted) {
  call("fetch", {box, wanted}, copy,
       [&](Mirror &self, ArrayRef<Box> in, ValueRange from) {
         auto stage = [&] {
           Value staging = memref::AllocOp::create(
               b, cast<MemRefType>(copy.getType()), b.getSizes(in[0]));
           b.copyBetweenMemories(from[0], staging);
           forEachElement(b, in[1], [&](ValueRange at) {
             Value element =
                 memref::LoadOp::create(b, staging, b.shift(at, in[0].begin));
             memref::StoreOp::create(b, element, self.host, at);
           });
           memref::DeallocOp::create(b, staging);
         };
         b.ifThen(
             self.isDirect(in[0]),
             [&] { b.copyBetweenMemories(from[0], self.viewDirectly(in[0])); },
             stage);
       });
}

/// `box` must not be empty.
void Mirror::move(const Box &box, Value from, const Box &fromBox, Value to,
                  const Box &toBox) {
  auto build = [&](Mirror &, ArrayRef<Box> in, ValueRange copies) {
    SmallVector<Value> sizes = b.getSizes(in[0]);
    SmallVector<Value> source = b.shift(in[0].begin, in[1].begin);
    SmallVector<Value> target = b.shift(in[0].begin, in[2].begin);
    // Each thread loops over the dimensions that the grid has no room for.
    size_t numLoops =
        getRank() -
        std::min<size_t>(getRank(), offload::LaunchOp::kMaxGridRank);
    auto launch = offload::LaunchOp::create(
        b, ValueRange(sizes).drop_front(numLoops), {}, {});
    {
      OpBuilder::InsertionGuard guard(b);
      b.setInsertionPointToStart(launch.getBody());
      Box loops = b.getEmptyBox(numLoops);
      loops.end.assign(sizes.begin(), sizes.begin() + numLoops);
      forEachElement(b, loops, [&](ValueRange outer) {
        SmallVector<Value> at = outer;
        llvm::append_range(at, launch.getIndices());
        for (auto [d, index] : llvm::enumerate(at)) {
          source[d] = b.add(index, source[d]);
          target[d] = b.add(index, target[d]);
        }
        memref::StoreOp::create(b, memref::LoadOp::create(b, copies[0], source),
                                copies[1], target);
      });
    }
    module.hasFailed |= failed(outlineAndLaunch(
        b, launch, module.getKernels(b.getLoc()), {.tune = false}));
    launch.erase();
  };
  call("move", {box, fromBox, toBox}, {from, to}, build);
}
