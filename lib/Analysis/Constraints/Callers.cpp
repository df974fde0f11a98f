//===- Callers.cpp - The calls of private functions -----------------------===//

#include "Callers.h"

#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "llvm/ADT/SetVector.h"

using namespace mlir;
using namespace mlir::pare::constraints;

static constexpr unsigned kMaxCalls = 32;

/// Whether only the uses of its symbol can enter `op`.
static bool isClosed(Operation *op) {
  if (op->hasAttr(LLVM::LLVMDialect::getEmitCWrapperAttrName()))
    return false;
  // Whatever its linkage, an outer module may name a symbol that is not
  // private.
  if (auto function = dyn_cast<LLVM::LLVMFuncOp>(op))
    return !function.isExternal() &&
           (function.isPrivate() || !op->getParentOp()->getParentOp()) &&
           llvm::is_contained({LLVM::Linkage::Internal, LLVM::Linkage::Private},
                              function.getLinkage());
  auto function = cast<FunctionOpInterface>(op);
  return function.isPrivate() && !function.isExternal() &&
         llvm::equal(function.getArgumentTypes(),
                     function.front().getArgumentTypes()) &&
         !op->hasAttr("llvm.linkage");
}

static bool isCallOf(Operation *user, FunctionOpInterface function) {
  auto call = dyn_cast<CallOpInterface>(user);
  if (!call)
    return false;
  auto callee = dyn_cast<SymbolRefAttr>(call.getCallableForCallee());
  return callee && callee.getLeafReference() == function.getNameAttr() &&
         llvm::equal(call.getArgOperands().getTypes(),
                     function.getArgumentTypes());
}

using CallMap = DenseMap<Operation *, SmallVector<CallOpInterface>>;

static void findCalls(Operation *table, CallMap &calls) {
  DenseMap<StringAttr, SmallVector<Operation *>> users;
  for (const auto &uses : {SymbolTable::getSymbolUses(table),
                           SymbolTable::getSymbolUses(&table->getRegion(0))}) {
    if (!uses)
      return;
    for (const SymbolTable::SymbolUse &use : *uses)
      users[use.getSymbolRef().getRootReference()].push_back(use.getUser());
  }
  for (auto function : table->getRegion(0).getOps<FunctionOpInterface>()) {
    ArrayRef<Operation *> own = users[function.getNameAttr()];
    // A call that names its callee twice may also hand it on.
    auto onlyCalls = [&](Operation *user) {
      return isCallOf(user, function) && llvm::count(own, user) == 1;
    };
    if (isClosed(function) && own.size() <= kMaxCalls &&
        llvm::all_of(own, onlyCalls))
      calls[function] = llvm::map_to_vector(own, llvm::CastTo<CallOpInterface>);
  }
}

SmallVector<Procedure> pare::constraints::getProcedures(Operation *root) {
  SmallVector<Operation *> ops;
  CallMap calls;
  root->walk<WalkOrder::PreOrder>([&](Operation *op) {
    if (op == root || op->hasTrait<OpTrait::IsIsolatedFromAbove>())
      ops.push_back(op);
    if (op->hasTrait<OpTrait::SymbolTable>())
      findCalls(op, calls);
  });

  // A post-order of the edges from callees to callers.
  SmallVector<Procedure> procedures;
  llvm::DenseSet<Operation *> seen;
  SmallVector<std::pair<Operation *, bool>> pending;
  for (Operation *op : llvm::reverse(ops))
    pending.emplace_back(op, false);
  while (!pending.empty()) {
    auto [op, isReady] = pending.pop_back_val();
    if (isReady) {
      procedures.push_back({op, calls.lookup(op)});
    } else if (seen.insert(op).second) {
      pending.emplace_back(op, true);
      for (CallOpInterface call : calls.lookup(op))
        if (Operation *caller =
                call->getParentWithTrait<OpTrait::IsIsolatedFromAbove>();
            caller && root->isAncestor(caller))
          pending.emplace_back(caller, false);
    }
  }
  return procedures;
}
