//===- Fuse.cpp - The combined calls of a runtime -------------------------===//
//
// Each rule merges ops of one block that nothing between them can tell apart.
//
//===----------------------------------------------------------------------===//

#include "Foreign.h"

#include "mlir/Dialect/LLVMIR/LLVMDialect.h"

using namespace mlir;
using namespace mlir::pare::rc;

/// A rule looks back over so many ops.
static constexpr unsigned kWindow = 32;

template <typename AccessOp>
static bool isPlain(Operation *op) {
  auto access = dyn_cast_if_present<AccessOp>(op);
  return access && !access.getVolatile_() &&
         access.getOrdering() == LLVM::AtomicOrdering::not_atomic;
}

/// The nearest op before `op` that has effects and is not `skipped`, or null.
static Operation *findPrevious(Operation *op,
                               function_ref<bool(Operation *)> skipped = {}) {
  for (unsigned distance = 0; distance < kWindow; ++distance) {
    op = op->getPrevNode();
    if (!op || !(isMemoryEffectFree(op) || (skipped && skipped(op))))
      return op;
  }
  return nullptr;
}

/// The plain retain of `object` that can move down to `user`, which is of the
/// runtime of `peer`.
static RetainOp findRetain(Value object, Operation *user, Operation *peer) {
  auto isAccess = [](Operation *op) {
    return isPlain<LLVM::LoadOp>(op) || isPlain<LLVM::StoreOp>(op);
  };
  auto retain = dyn_cast_if_present<RetainOp>(findPrevious(user, isAccess));
  if (retain && !retain.getReturned() && !retain.getCalleeAttr() &&
      getRuntime(retain) == getRuntime(peer) &&
      stripForwarding(retain.getObject()) == stripForwarding(object))
    return retain;
  return nullptr;
}

static void fuseWithRetain(AutoreleaseOp op) {
  StringRef fused =
      op.getReturned() ? "retain_autorelease_returned" : "retain_autorelease";
  if (op.getRetaining() || op.getCalleeAttr() || !getUsualSymbol(op, fused))
    return;
  if (RetainOp retain = findRetain(op.getObject(), op, op)) {
    eraseForwarding(retain);
    op.setRetaining(true);
  }
}

/// A retain of what a call has just returned can spare that object the pool.
static void joinHandshake(RetainOp op) {
  Operation *call = op.getObject().getDefiningOp();
  if (isa_and_present<CallOpInterface>(call) && op->getPrevNode() == call &&
      !call->getAttr("op_bundle_tags") && !op.getCalleeAttr() &&
      getUsualSymbol(op, "retain_returned"))
    op.setReturned(true);
}

/// A weak slot that starts as null is not yet known to the runtime.
static void initializeInline(WeakStoreOp op) {
  RuntimeAttr runtime = getRuntime(op);
  if (!op.getFirst() || !runtime || !runtime.getArc() ||
      !op.getObject().getDefiningOp<LLVM::ZeroOp>())
    return;
  OpBuilder builder(op);
  LLVM::StoreOp::create(builder, op.getLoc(), op.getObject(), op.getSlot());
  eraseForwarding(op);
}

/// Loading the old object, retaining and storing the new one, and releasing the
/// old one are one call.
static LogicalResult fuseStore(ReleaseOp release, CallLowering &lowering) {
  FlatSymbolRefAttr symbol = getUsualSymbol(release, "store_strong");
  Operation *load = release.getObject().getDefiningOp();
  Operation *previous = findPrevious(release);
  // Pairing moves a retain down to the first op that may release.
  bool isRetainLast = isa_and_present<RetainOp>(previous);
  if (isRetainLast)
    previous = findPrevious(previous);
  if (!symbol || release.getCalleeAttr() || !isPlain<LLVM::LoadOp>(load) ||
      !load->hasOneUse() || !isPlain<LLVM::StoreOp>(previous))
    return success();
  auto store = cast<LLVM::StoreOp>(previous);
  RetainOp retain =
      findRetain(store.getValue(), isRetainLast ? release : previous, release);
  auto keepsSlot = [&](Operation *op) {
    return op == retain || (op != load && isPlain<LLVM::LoadOp>(op));
  };
  Type plain = LLVM::LLVMPointerType::get(store.getContext());
  if (!retain || store.getAddr() != load->getOperand(0) ||
      store.getAddr().getType() != plain ||
      store.getValue().getType() != plain ||
      findPrevious(store, keepsSlot) != load)
    return success();

  if (!lowering.call(release, *findRuntimeFunction("store_strong"), symbol,
                     {store.getAddr(), store.getValue()}))
    return failure();
  release.erase();
  store.erase();
  load->erase();
  eraseForwarding(retain);
  return success();
}

LogicalResult pare::rc::fuseRuntimeCalls(Operation *root) {
  IRRewriter rewriter(root->getContext());
  SymbolTableCollection symbols;
  CallLowering lowering(rewriter, &symbols);
  root->walk(joinHandshake);
  root->walk(fuseWithRetain);
  root->walk(initializeInline);
  auto visit = [&](ReleaseOp release) -> WalkResult {
    return fuseStore(release, lowering);
  };
  return failure(root->walk(visit).wasInterrupted());
}
