//===- BufferFlow.cpp - Where a memref parameter goes ---------------------===//

#include "BufferFlow.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/IR/Verifier.h"

using namespace mlir;
using namespace mlir::pare;

static bool isBuffer(Value value) {
  return isa<BaseMemRefType>(value.getType());
}

/// Whether `op` only serves to tell allocations apart or to free one, as the
/// deallocation of tensors does.
static bool onlyIdentifies(Operation *op) {
  if (isa<memref::ExtractAlignedPointerAsIndexOp>(op))
    return llvm::all_of(op->getUsers(), llvm::IsaPred<arith::CmpIOp>);
  return isa<memref::ExtractStridedMetadataOp>(op) &&
         llvm::all_of(op->getResult(0).getUsers(), [](Operation *user) {
           return isa<memref::DeallocOp>(user) || onlyIdentifies(user);
         });
}

/// Whether the first result of `op` is a view of its first operand.
static bool isView(Operation *op) {
  return isa<ViewLikeOpInterface, memref::TransposeOp, memref::ReshapeOp>(op) &&
         !onlyIdentifies(op);
}

BufferFlow::BufferFlow(ModuleOp module) : module(module), symbols(module) {
  module.walk([&](Operation *op) { addEdges(op); });
}

void BufferFlow::addEdges(func::CallOp call) {
  auto callee = symbols.lookup<func::FuncOp>(call.getCallee());
  if (!callee || callee.isExternal())
    return;
  for (auto [use, parameter] :
       llvm::zip(call->getOpOperands(), callee.getArguments()))
    edges[&use].push_back(parameter);
  if (llvm::none_of(call.getResults(), isBuffer))
    return;
  for (auto exit : callee.getOps<func::ReturnOp>())
    for (auto [use, result] :
         llvm::zip(exit->getOpOperands(), call.getResults()))
      edges[&use].push_back(result);
}

void BufferFlow::addEdges(Operation *op) {
  if (auto call = dyn_cast<func::CallOp>(op))
    return addEdges(call);
  op->getAttrDictionary().walk([&](FlatSymbolRefAttr name) {
    exposed.insert(symbols.lookup(name.getAttr()));
  });
  if (auto branch = dyn_cast<BranchOpInterface>(op)) {
    for (OpOperand &use : op->getOpOperands())
      if (auto argument =
              branch.getSuccessorBlockArgument(use.getOperandNumber()))
        edges[&use].push_back(*argument);
  } else if (auto regions = dyn_cast<RegionBranchOpInterface>(op)) {
    RegionBranchSuccessorMapping mapping;
    regions.getSuccessorOperandInputMapping(mapping);
    for (auto &[use, inputs] : mapping)
      llvm::append_range(edges[use], inputs);
  } else if (isa<SelectLikeOpInterface>(op)) {
    for (OpOperand &use : op->getOpOperands().drop_front())
      edges[&use].push_back(op->getResult(0));
  }
}

SetVector<Value> BufferFlow::follow(ValueRange buffers) const {
  SetVector<Value> reached(llvm::from_range, buffers);
  for (size_t next = 0; next < reached.size(); ++next) {
    for (OpOperand &use : reached[next].getUses()) {
      reached.insert_range(edges.lookup(&use));
      if (isView(use.getOwner()) && use.getOperandNumber() == 0)
        reached.insert(use.getOwner()->getResult(0));
    }
  }
  return reached;
}

bool BufferFlow::isForwarded(OpOperand &use) const {
  Operation *op = use.getOwner();
  return isa<func::ReturnOp>(op) ? !exposed.contains(op->getParentOp())
                                 : edges.contains(&use);
}

/// Whether the owner of `use` has only `Effects` on it, and keeps nothing of
/// it.
template <typename... Effects>
static bool onlyAccesses(OpOperand &use) {
  Operation *op = use.getOwner();
  if (isa<memref::DimOp, memref::RankOp, memref::PrefetchOp>(op) ||
      onlyIdentifies(op))
    return true;
  // The runtime's functions only print.
  if (auto call = dyn_cast<func::CallOp>(op))
    return isa<UnrankedMemRefType>(use.get().getType()) &&
           call.getCallee().starts_with("printMemref");
  auto interface = dyn_cast<MemoryEffectOpInterface>(op);
  if (!interface)
    return false;
  SmallVector<MemoryEffects::EffectInstance> effects;
  interface.getEffectsOnValue(use.get(), effects);
  return !effects.empty() && llvm::all_of(effects, [](const auto &it) {
    return isa<Effects...>(it.getEffect());
  });
}

bool BufferFlow::mayWrite(Value buffer) const {
  for (Value alias : follow(buffer))
    for (OpOperand &use : alias.getUses())
      if (!isForwarded(use) && !isView(use.getOwner()) &&
          !onlyAccesses<MemoryEffects::Read>(use))
        return true;
  return false;
}

static bool toleratesStrides(OpOperand &use) {
  Operation *op = use.getOwner();
  if (isa<memref::SubViewOp, memref::CastOp, memref::TransposeOp,
          memref::ExpandShapeOp>(op))
    return true;
  return !isa<vector::VectorDialect>(op->getDialect()) &&
         onlyAccesses<MemoryEffects::Read, MemoryEffects::Write,
                      MemoryEffects::Free>(use);
}

static Type withAnyStrides(Type type) {
  auto ranked = dyn_cast<MemRefType>(type);
  if (!ranked)
    return type;
  return MemRefType::Builder(ranked).setLayout(StridedLayoutAttr::get(
      type.getContext(), ShapedType::kDynamic,
      SmallVector<int64_t>(ranked.getRank(), ShapedType::kDynamic)));
}

static void castTo(OpOperand &use, Type type) {
  OpBuilder builder(use.getOwner());
  if (use.get().getType() != type)
    use.set(memref::CastOp::create(builder, use.getOwner()->getLoc(), type,
                                   use.get()));
}

static void updateSignature(func::FuncOp function,
                            const SetVector<Value> &changed) {
  SmallVector<Type> results(function.getResultTypes());
  for (auto exit : function.getOps<func::ReturnOp>())
    for (auto [type, value] : llvm::zip(results, exit.getOperands()))
      if (changed.contains(value))
        type = value.getType();
  for (auto exit : function.getOps<func::ReturnOp>())
    for (auto [type, use] : llvm::zip(results, exit->getOpOperands()))
      castTo(use, type);
  function.setType(FunctionType::get(
      function.getContext(), function.front().getArgumentTypes(), results));
}

LogicalResult BufferFlow::acceptAnyStrides(ValueRange buffers) {
  SetVector<Value> reached = follow(buffers);
  for (Value alias : reached) {
    auto parameter = dyn_cast<BlockArgument>(alias);
    if (parameter && exposed.contains(parameter.getOwner()->getParentOp()))
      return emitError(alias.getLoc(),
                       "this function is also called indirectly, with the "
                       "layouts that it declares");
    for (OpOperand &use : alias.getUses())
      if (!isForwarded(use) && !toleratesStrides(use))
        return use.getOwner()->emitOpError(
            "relies on the layout of its operand");
  }

  module.getContext()->loadDialect<memref::MemRefDialect>();
  for (Value alias : reached)
    alias.setType(withAnyStrides(alias.getType()));
  module.walk([&](Operation *op) {
    for (OpOperand &use : op->getOpOperands())
      for (Value input : edges.lookup(&use))
        if (reached.contains(input))
          castTo(use, input.getType());
  });
  for (auto function : module.getOps<func::FuncOp>())
    if (!function.isExternal())
      updateSignature(function, reached);
  return verify(module);
}
