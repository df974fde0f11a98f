//===- OffloadDialect.cpp - The offload dialect ---------------------------===//

#include "pare/Dialect/Offload/IR/OffloadOps.h"

#include "Dialect/FormatVersion.h"

#include "mlir/Transforms/InliningUtils.h"

using namespace mlir;
using namespace mlir::pare::offload;

#include "pare/Dialect/Offload/IR/OffloadDialect.cpp.inc"
#include "pare/Dialect/Offload/IR/OffloadEnums.cpp.inc"

#define GET_OP_CLASSES
#include "pare/Dialect/Offload/IR/OffloadOps.cpp.inc"

namespace {
struct OffloadInlinerInterface : DialectInlinerInterface {
  using DialectInlinerInterface::DialectInlinerInterface;

  bool isLegalToInline(Operation *, Region *, bool, IRMapping &) const final {
    return true;
  }

  bool isLegalToInline(Region *, Region *, bool, IRMapping &) const final {
    return true;
  }
};
} // namespace

void OffloadDialect::initialize() {
  addOperations<
#define GET_OP_LIST
#include "pare/Dialect/Offload/IR/OffloadOps.cpp.inc"
      >();
  addInterfaces<OffloadInlinerInterface, pare::FormatVersion<1>>();
}
