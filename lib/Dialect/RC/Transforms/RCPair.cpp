//===- RCPair.cpp - Remove retains and releases that cancel ---------------===//
//
// Native and foreign objects share the flow graph and the solver. They differ
// in what is known of who holds a reference, so each has its own analysis.
//
//===----------------------------------------------------------------------===//

#include "pare/Dialect/RC/Transforms/Passes.h"

#include "Foreign/Steps.h"
#include "Native/PairArrays.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "pare/Dialect/RC/IR/Resources.h"

namespace mlir::pare {
#define GEN_PASS_DEF_RCPAIRPASS
#include "pare/Dialect/RC/Transforms/Passes.h.inc"
} // namespace mlir::pare

using namespace mlir;
using namespace mlir::pare::rc;

namespace {
struct RCPair : pare::impl::RCPairPassBase<RCPair> {
  void runOnOperation() override {
    Holders(getOperation()).pinReleases(getOperation());
    Tally tally;
    foreign::pairObjects(getOperation(), tally);
    pairArrays(getOperation(), tally);
    numRetainsRemoved += tally.retainsRemoved;
    numReleasesRemoved += tally.releasesRemoved;
    numRetainsPushed += tally.retainsPushed;
    numReleasesPushed += tally.releasesPushed;
    numLoopsRotated += tally.loopsRotated;
    numCallsSimplified += tally.callsSimplified;
  }
};
} // namespace
