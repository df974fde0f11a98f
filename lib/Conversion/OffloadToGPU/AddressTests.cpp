//===- AddressTests.cpp - Whether buffers overlap, or are one -------------===//

#include "AddressTests.h"

#include "Box.h"
#include "pare/Support/Addresses.h"

#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace mlir::pare;

static Value buildTest(BoxBuilder &b, offload::OverlapOp test) {
  auto getBytes = [&](Value buffer) {
    return createByteRange(b,
                           memref::ExtractStridedMetadataOp::create(b, buffer));
  };
  ByteRange lhs = getBytes(test.getLhs());
  return b.negate(
      createAreDisjoint(b, b.getLoc(), lhs, getBytes(test.getRhs())));
}

static Value buildTest(BoxBuilder &b, offload::SameOp test) {
  auto describe = [&](Value buffer) {
    SmallVector<Value> fields =
        memref::ExtractStridedMetadataOp::create(b, buffer).getResults();
    fields.front() = memref::ExtractAlignedPointerAsIndexOp::create(b, buffer);
    return fields;
  };
  SmallVector<Value> lhs = describe(test.getLhs());
  Value all = b.flag(true);
  for (auto [left, right] : llvm::zip_equal(lhs, describe(test.getRhs())))
    all = b.both(b.equal(left, right), all);
  return all;
}

void pare::lowerAddressTests(Operation *root) {
  root->walk([](Operation *op) {
    llvm::TypeSwitch<Operation *>(op).Case<offload::OverlapOp, offload::SameOp>(
        [](auto test) {
          BoxBuilder b(test.getLoc(), test);
          if (!test->use_empty())
            test.replaceAllUsesWith(buildTest(b, test));
          test.erase();
        });
  });
}
