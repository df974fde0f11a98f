//===- RCDialect.cpp - The rc dialect -------------------------------------===//

#include "pare/Dialect/RC/IR/RCOps.h"

#include "mlir/IR/DialectImplementation.h"
#include "mlir/Transforms/InliningUtils.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace mlir::pare::rc;

#include "pare/Dialect/RC/IR/RCDialect.cpp.inc"

#define GET_TYPEDEF_CLASSES
#include "pare/Dialect/RC/IR/RCTypes.cpp.inc"

#define GET_OP_CLASSES
#include "pare/Dialect/RC/IR/RCOps.cpp.inc"

namespace {
struct RCInlinerInterface : DialectInlinerInterface {
  using DialectInlinerInterface::DialectInlinerInterface;

  bool isLegalToInline(Operation *, Region *, bool, IRMapping &) const final {
    return true;
  }
};
} // namespace

void RCDialect::initialize() {
  addTypes<
#define GET_TYPEDEF_LIST
#include "pare/Dialect/RC/IR/RCTypes.cpp.inc"
      >();
  addOperations<
#define GET_OP_LIST
#include "pare/Dialect/RC/IR/RCOps.cpp.inc"
      >();
  addInterfaces<RCInlinerInterface>();
}
