//===- Absorb.cpp - A callee's body in place of its call ------------------===//

#include "Rewrites.h"

#include "mlir/IR/IRMapping.h"
#include "mlir/IR/PatternMatch.h"

using namespace mlir;
using namespace mlir::pare;

void recursion::absorbCallee(const TailCall &tail) {
  CallOpInterface call = tail.call;
  Region &body = FunctionOpInterface(tail.callee).getFunctionBody();
  IRRewriter rewriter(call);
  auto holder = scf::ExecuteRegionOp::create(rewriter, call.getLoc(),
                                             call->getResultTypes());
  IRMapping copies;
  copies.map(body.getArguments(), call.getArgOperands());
  body.cloneInto(&holder.getRegion(), copies);
  rewriter.replaceOp(call, holder);
  for (Block &block : holder.getRegion()) {
    if (Operation *last = &block.back();
        last->hasTrait<OpTrait::ReturnLike>()) {
      rewriter.setInsertionPoint(last);
      rewriter.replaceOpWithNewOp<scf::YieldOp>(last, last->getOperands());
    }
  }
}
