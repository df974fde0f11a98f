//===- Rewrites.cpp - Applying patterns to chosen ops ---------------------===//

#include "pare/Support/Rewrites.h"

#include "mlir/Transforms/GreedyPatternRewriteDriver.h"

using namespace mlir;

SmallVector<Operation *> pare::findOps(Operation *root,
                                       function_ref<bool(Operation *)> test) {
  SmallVector<Operation *> found;
  root->walk([&](Operation *op) {
    if (test(op))
      found.push_back(op);
  });
  return found;
}

void pare::rewriteOnly(ArrayRef<Operation *> ops,
                       const FrozenRewritePatternSet &patterns) {
  (void)applyOpPatternsGreedily(
      ops, patterns,
      GreedyRewriteConfig().setStrictness(
          GreedyRewriteStrictness::ExistingAndNewOps));
}

void pare::rewriteWithoutFolding(ArrayRef<Operation *> ops,
                                 const FrozenRewritePatternSet &patterns,
                                 Region *scope) {
  (void)applyOpPatternsGreedily(
      ops, patterns,
      GreedyRewriteConfig()
          .setScope(scope)
          .setStrictness(GreedyRewriteStrictness::ExistingOps)
          .enableFolding(false)
          .enableConstantCSE(false));
}
