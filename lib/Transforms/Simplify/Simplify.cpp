//===- Simplify.cpp - The canonicalization that --pare-optimize does ------===//
//
// Upstream's canonicalization, less the patterns that change what a program
// does, and less the ops that stop verifying when a constant that fails their
// check is folded in. docs/architecture.md lists the faults.
//
//===----------------------------------------------------------------------===//

#include "Simplify.h"

#include "pare/Support/Forks.h"
#include "pare/Support/UndefinedOperands.h"

#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/MemRef/Transforms/Transforms.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/RegionKindInterface.h"
#include "mlir/Transforms/RegionUtils.h"
#include "pare/Support/Rewrites.h"

using namespace mlir;

/// Other ops, such as views and copies, no longer verify if constants that fail
/// their check, or that never reach them, are folded into their types.
static bool isSimplified(OperationName name) {
  static constexpr StringLiteral kDialects[] = {
      "affine", "arith",   "cf", "complex", "func", "index",
      "math",   "offload", "rc", "scf",     "ub"};
  return llvm::is_contained(kDialects, name.getDialectNamespace()) ||
         llvm::is_contained({TypeID::get<memref::DimOp>(),
                             TypeID::get<memref::LoadOp>(),
                             TypeID::get<memref::StoreOp>(),
                             TypeID::get<memref::ExtractStridedMetadataOp>()},
                            name.getTypeID());
}

/// Whether the upstream pattern `name` can change what a program does.
static bool isUnsound(StringRef name) {
  // Erases a loop whose constant bounds are further apart than the largest
  // signed number.
  if (name == "SimplifyTrivialLoops")
    return true;
  // Drop a truncation.
  if (name == "IndexCastOfIndexCast" || name == "IndexCastUIOfIndexCastUI")
    return true;
  // Branches on the inner condition, poison or not, where the outer is false.
  if (name == "CombineNestedIfs")
    return true;
  // Takes any terminator for a yield. `inlineOnlyBlock` stands in for it.
  if (name == "SingleBlockExecuteInliner")
    return true;
  // Reassociate, and keep overflow flags that no longer hold.
  return name.starts_with("AddI") || name.starts_with("SubI") ||
         name == "MulIMulIConstant";
}

static LogicalResult inlineOnlyBlock(scf::ExecuteRegionOp op,
                                     PatternRewriter &rewriter) {
  Block &block = op.getRegion().front();
  if (!isa<scf::YieldOp>(block.getTerminator()) ||
      !op.getRegion().hasOneBlock() || op.getNoInline())
    return failure();
  pare::replaceByBlock(rewriter, op, block);
  return success();
}

namespace {
struct Simplify : PassWrapper<Simplify, OperationPass<ModuleOp>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(Simplify)

  StringRef getArgument() const override { return "pare-simplify"; }
  StringRef getName() const override { return "Simplify"; }

  LogicalResult initialize(MLIRContext *context) override {
    RewritePatternSet all(context);
    for (RegisteredOperationName name : context->getRegisteredOperations())
      if (isSimplified(name))
        name.getCanonicalizationPatterns(all, context);
    // A check of a view then speaks of the sizes that it was made with.
    memref::populateResolveRankedShapedTypeResultDimsPatterns(all);
    llvm::erase_if(all.getNativePatterns(), [](const auto &pattern) {
      // Not every name has a namespace.
      StringRef name = pattern->getDebugName();
      return isUnsound(name.drop_front(name.rfind(':') + 1));
    });
    all.add(inlineOnlyBlock, /*benefit=*/2);
    patterns = std::move(all);
    return success();
  }

  void runOnOperation() override {
    pare::keepFoldable(getOperation());
    IRRewriter rewriter(&getContext());
    for (Operation &top : getOperation().getOps()) {
      // An op that uses itself, as one may there, would be folded for ever.
      (void)eraseUnreachableBlocks(rewriter, top.getRegions());
      // Erasing blocks that a folded branch has cut off allows more folding.
      for (int round = 0; round < kMaxRounds; ++round) {
        SmallVector<Operation *> ops;
        top.walk<WalkOrder::PreOrder>([&](Operation *op) {
          if (op != &top && isSimplified(op->getName()) &&
              !mayBeGraphRegion(*op->getParentRegion()))
            ops.push_back(op);
        });
        // The driver takes the last op first.
        std::reverse(ops.begin(), ops.end());
        pare::rewriteOnly(ops, patterns);
        if (failed(simplifyRegions(rewriter, top.getRegions(),
                                   /*mergeBlocks=*/false)))
          break;
      }
    }
    pare::keepValid(getOperation());
  }

  static constexpr int kMaxRounds = 4;
  FrozenRewritePatternSet patterns;
};
} // namespace

std::unique_ptr<Pass> pare::createSimplifyPass() {
  return std::make_unique<Simplify>();
}
