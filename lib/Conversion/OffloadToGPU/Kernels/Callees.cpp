//===- Callees.cpp - Functions that kernels call --------------------------===//

#include "Callees.h"

#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "pare/Support/Declarations.h"
#include "llvm/ADT/StringExtras.h"

using namespace mlir;
using namespace mlir::pare;

/// The longest chain of calls from a launch.
static constexpr size_t kMaxCallDepth = 64;

std::string kernel::mangle(StringRef prefix, StringRef name) {
  std::string mangled = (prefix + "_").str();
  for (char c : name) {
    if ((llvm::isAlnum(c) && c != 'Z') || c == '_')
      mangled += c;
    else
      mangled += "Z" + llvm::toHex(StringRef(&c, 1));
  }
  return mangled;
}

/// A function of scalars can reach no buffer but those on its own stack.
static bool mayRunOnDevice(Operation *op) {
  if (isa<func::CallOp, cf::AssertOp, memref::LoadOp, memref::StoreOp>(op))
    return true;
  if (auto alloca = dyn_cast<memref::AllocaOp>(op))
    return alloca.getType().hasStaticShape();
  return offload::isPlainComputation(op);
}

namespace {
struct CalleeCopier {
  LogicalResult redirectCalls(Operation *root);
  LogicalResult redirect(func::CallOp call);

  /// An op of the host, from which to look callees up.
  Operation *host;
  SymbolTable &kernels;
  SetVector<Operation *> callers = {};
};
} // namespace

LogicalResult CalleeCopier::redirectCalls(Operation *root) {
  return failure(root->walk([&](func::CallOp call) -> WalkResult {
                       return redirect(call);
                     })
                     .wasInterrupted());
}

LogicalResult CalleeCopier::redirect(func::CallOp call) {
  auto callee = SymbolTable::lookupNearestSymbolFrom<func::FuncOp>(
      host, call.getCalleeAttr());
  auto refuse = [&](StringRef reason) {
    return emitError(call.getLoc(), "a device cannot call ")
           << call.getCalleeAttr() << ", since " << reason;
  };
  if (!callee || callee.isExternal())
    return refuse("it has no body");
  if (callers.contains(callee))
    return refuse("it is recursive");
  if (callers.size() == kMaxCallDepth)
    return refuse("the chain of calls is too long");

  std::string name = kernel::mangle("function", callee.getName());
  if (!kernels.lookup(name)) {
    Operation *obstacle = nullptr;
    callee.getBody().walk([&](Operation *op) {
      if (!obstacle && !mayRunOnDevice(op))
        obstacle = op;
    });
    if (obstacle) {
      InFlightDiagnostic error =
          refuse("it is more than a function of scalars");
      error.attachNote(obstacle->getLoc())
          << "it has '" << obstacle->getName() << "'";
      return error;
    }

    auto copy =
        addFunction(kernels, callee.getLoc(), name, callee.getFunctionType());
    IRMapping copies;
    callee.getBody().cloneInto(&copy.getBody(), copies);
    // The launch promises that they pass.
    copy.walk([](cf::AssertOp check) { check.erase(); });
    callers.insert(callee);
    if (failed(redirectCalls(copy)))
      return failure();
    callers.pop_back();
  }
  call.setCallee(name);
  return success();
}

LogicalResult kernel::copyCallees(offload::LaunchOp launch,
                                  SymbolTable &kernels) {
  return CalleeCopier{launch, kernels}.redirectCalls(launch);
}
