//===- Boxes.cpp - The rules and folds of boxes ---------------------------===//

#include "Variants.h"

using namespace mlir;
using namespace mlir::pare;
using namespace mlir::pare::rc;

static LogicalResult verifyContent(Operation *op, Type type) {
  if (!isFieldType(type))
    return op->emitOpError("has a content of ")
           << type << ", which is no scalar, pointer or native reference";
  return success();
}

LogicalResult BoxOp::verify() {
  return verifyContent(*this, getContent().getType());
}

LogicalResult UnboxOp::verify() { return verifyContent(*this, getType()); }

void BoxOp::getEffects(Effects &effects) {
  addEffectsOfConstructing(*this, effects);
}

Speculation::Speculatability BoxOp::getSpeculatability() {
  return getSpeculatabilityOfConstructing(*this);
}

void BoxOp::getCanonicalizationPatterns(RewritePatternSet &patterns,
                                        MLIRContext *) {
  patterns.add(eraseIfUnused<BoxOp>);
}

OpFoldResult UnboxOp::fold(FoldAdaptor) {
  auto box = getBox().getDefiningOp<BoxOp>();
  // With counts, the content has been handed to its box.
  if (!box || box.getContent().getType() != getType() ||
      box.getContent() == getContent() ||
      (isNative(getType()) && !isImplicit(*this)))
    return {};
  return box.getContent();
}
