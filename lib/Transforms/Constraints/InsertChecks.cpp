//===- InsertChecks.cpp - Checks ahead of ops that can be undefined -------===//

#include "CheckBuilder.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlow.h"
#include "mlir/Dialect/LLVMIR/LLVMTypes.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/Interfaces/FunctionInterfaces.h"
#include "pare/Dialect/RC/IR/RCOps.h"
#include "pare/Support/Remarks.h"
#include "pare/Transforms/Constraints/Passes.h"

namespace mlir::pare {
#define GEN_PASS_DEF_INSERTCHECKSPASS
#include "pare/Transforms/Constraints/Passes.h.inc"
} // namespace mlir::pare

using namespace mlir;
using namespace mlir::pare;

static constexpr Remarks remarks("insert-checks");

/// Whether `op` itself may read or write through a memref or a pointer. What a
/// callee or a region does is checked there.
static bool mayAccessMemory(Operation *op) {
  if (llvm::none_of(op->getOperandTypes(),
                    llvm::IsaPred<BaseMemRefType, LLVM::LLVMPointerType>) ||
      isa<CallOpInterface, RegionBranchOpInterface, memref::PrefetchOp,
          affine::AffinePrefetchOp>(op) ||
      op->hasTrait<OpTrait::IsTerminator>() ||
      isa_and_present<rc::RCDialect>(op->getDialect()))
    return false;
  return !isa<MemoryEffectOpInterface>(op) ||
         hasEffect<MemoryEffects::Read>(op) ||
         hasEffect<MemoryEffects::Write>(op);
}

/// Says why no `cf.assert` may go ahead of `anchor`, or nothing if one may.
static StringRef findObstacle(Operation *anchor) {
  bool isInFunction = false;
  for (Region *region = anchor->getParentRegion(); region;
       region = region->getParentRegion()) {
    Operation *parent = region->getParentOp();
    StringRef dialect = parent->getName().getDialectNamespace();
    if (dialect == "gpu" || dialect == "offload" || dialect == "spirv")
      return "it is device code";
    if (isInFunction)
      continue;
    isInFunction = isa<FunctionOpInterface>(parent);
    // Other ops may restrict their bodies, as an atomic update does.
    bool holdsCode = isInFunction || dialect == "linalg" ||
                     isa<RegionBranchOpInterface, LoopLikeOpInterface,
                         rc::MatchOp, scf::ReduceOp>(parent);
    if (!holdsCode || mayBeGraphRegion(*region))
      return "its region may not admit a check";
  }
  return {};
}

namespace {
struct InsertChecksPass : pare::impl::InsertChecksPassBase<InsertChecksPass> {
  void runOnOperation() override {
    // Checks go ahead of the visited op, where the walk does not see them.
    getOperation()->walk([&](Operation *op) {
      if (op != getOperation())
        insertChecks(op);
    });
  }

  void insertChecks(Operation *op) {
    CheckBuilder checks(op);
    if (!checkAccess(checks, op) && !checkShape(checks, op) &&
        !checkArithmetic(checks, op) && mayAccessMemory(op))
      checks.leaveUnchecked("what it accesses is unknown");

    if (checks.getNumChecks() > 0) {
      Operation *anchor =
          isa<vector::MaskOp>(op->getParentOp()) ? op->getParentOp() : op;
      StringRef obstacle = anchor == getOperation()
                               ? "its checks belong outside the pass's op"
                               : findObstacle(anchor);
      if (obstacle.empty()) {
        checks.commit(anchor);
        numInserted += checks.getNumChecks();
      } else {
        checks.leaveUnchecked(obstacle);
      }
    }
    if (mayAccessMemory(op))
      for (const std::string &message : checks.getFolded())
        remarks.passed(op, "CheckFolded", "proved: " + message);
    if (!checks.getGap().empty()) {
      ++numUnchecked;
      remarks.missed(op, "Unchecked",
                     op->getName().getStringRef() +
                         " is left unchecked: " + checks.getGap());
    }
  }
};
} // namespace
