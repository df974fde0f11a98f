//===- ExpandCopies.cpp - A copy between nests becomes a nest -------------===//
//
//   for t {                               for t {
//     for i { b[i] = (subview a)[i] }  =>   for i { b[i] = a[i + 2] }
//     copy b, (subview a)                   for i { a[i + 1] = b[i] }
//   }                                     }
//
// This is how a time loop on tensors ends a step. Left as it is, the copy would
// run on the host, and each subview would have a mirror of its own.
//
//===----------------------------------------------------------------------===//

#include "ExpandCopies.h"

#include "Buffers.h"
#include "pare/Dialect/Offload/IR/OffloadOps.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/Linalg/Transforms/Transforms.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/MemRef/Transforms/Transforms.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "pare/Support/Rewrites.h"

using namespace mlir;
using namespace mlir::pare;

/// Whether `block` is the body of a loop, and runs other loops.
static bool isStep(Block &block) {
  return isa<LoopLikeOpInterface>(block.getParentOp()) &&
         !block.getOps<LoopLikeOpInterface>().empty();
}

/// Adds the buffers that `copy` touches to `roots`, if it expands.
static void expand(memref::CopyOp copy, DenseSet<Value> &roots) {
  Value source = copy.getSource(), target = copy.getTarget();
  if (!offload::isOffloadBuffer(source) || !offload::isOffloadBuffer(target) ||
      offload::mayAlias(source, target))
    return;
  IRRewriter rewriter(copy);
  auto generic =
      linalg::makeMemRefCopyOp(rewriter, copy.getLoc(), source, target);
  if (succeeded(linalg::linalgOpToLoops(rewriter, generic))) {
    roots.insert(offload::getRoot(source));
    roots.insert(offload::getRoot(target));
    rewriter.eraseOp(copy);
  }
  rewriter.eraseOp(generic);
}

static void foldSubViews(Block &step, const DenseSet<Value> &roots,
                         const FrozenRewritePatternSet &patterns) {
  auto isView = [&](Value buffer) {
    auto view = buffer.getDefiningOp<memref::SubViewOp>();
    // A product of two values is no affine map.
    return view && view.getStrides().empty() &&
           roots.contains(view.getSource());
  };
  SmallVector<Operation *> accesses;
  step.walk([&](Operation *op) {
    // A launch uses the buffers that it lists.
    if (isa<memref::LoadOp, memref::StoreOp>(op) &&
        !op->getParentOfType<offload::LaunchOp>() &&
        llvm::any_of(op->getOperands(), isView))
      accesses.push_back(op);
  });
  pare::rewriteWithoutFolding(accesses, patterns);
}

namespace {
struct ExpandCopies : PassWrapper<ExpandCopies, OperationPass<ModuleOp>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(ExpandCopies)

  StringRef getArgument() const override { return "pare-expand-copies"; }
  StringRef getName() const override { return "ExpandCopies"; }

  void getDependentDialects(DialectRegistry &registry) const override {
    registry.insert<affine::AffineDialect, linalg::LinalgDialect,
                    scf::SCFDialect>();
  }

  void runOnOperation() override {
    RewritePatternSet folds(&getContext());
    memref::populateFoldMemRefAliasOpPatterns(folds);
    FrozenRewritePatternSet patterns(std::move(folds));
    getOperation().walk([&](Block *block) {
      if (!isStep(*block))
        return;
      DenseSet<Value> roots;
      for (auto copy : llvm::to_vector(block->getOps<memref::CopyOp>()))
        expand(copy, roots);
      if (!roots.empty())
        foldSubViews(*block, roots, patterns);
    });
  }
};
} // namespace

std::unique_ptr<Pass> pare::createExpandCopiesPass() {
  return std::make_unique<ExpandCopies>();
}
