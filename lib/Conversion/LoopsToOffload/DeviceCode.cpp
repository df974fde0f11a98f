//===- DeviceCode.cpp - Which ops a kernel may hold -----------------------===//

#include "DeviceCode.h"

#include "pare/Support/Speculation.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace mlir;
using namespace mlir::pare;
using namespace mlir::pare::poly;

static constexpr unsigned kMaxCallDepth = 32;

func::FuncOp DeviceCode::getCallee(func::CallOp call) {
  // Another thread may be changing what lies outside the root.
  Operation *table = SymbolTable::getNearestSymbolTable(call);
  if (!table || !root->isAncestor(table))
    return nullptr;
  return symbols.lookupSymbolIn<func::FuncOp>(table, call.getCalleeAttr());
}

static bool isOpaqueControlFlow(Operation *op) {
  return isa<scf::WhileOp, scf::IndexSwitchOp, scf::ExecuteRegionOp>(op);
}

/// Looks at `op` and at the ops inside it.
bool DeviceCode::hasNoEffect(Operation *op, bool mayLoad) {
  auto visit = [&](Operation *inner) {
    auto call = dyn_cast<func::CallOp>(inner);
    bool isFine =
        call ? isPure(getCallee(call))
             : isFunctionOfOperands(inner) || isStructuredControlFlow(inner) ||
                   isOpaqueControlFlow(inner) || (mayLoad && isLoad(inner)) ||
                   isa<scf::YieldOp, scf::ConditionOp, affine::AffineYieldOp,
                       cf::BranchOp, cf::CondBranchOp, cf::SwitchOp,
                       func::FuncOp, func::ReturnOp>(inner);
    return isFine ? WalkResult::advance() : WalkResult::interrupt();
  };
  return !op->walk(visit).wasInterrupted();
}

bool DeviceCode::isPure(func::FuncOp function) {
  if (!function || function.isExternal() || callDepth == kMaxCallDepth)
    return false;
  // A recursive call finds this entry.
  if (auto [entry, isNew] = purity.try_emplace(function, false); !isNew)
    return entry->second;
  llvm::SaveAndRestore deeper(callDepth, callDepth + 1);
  bool result = hasNoEffect(function, /*mayLoad=*/false);
  purity[function] = result;
  return result;
}

bool DeviceCode::isOpaque(Operation *op) {
  return (isa<func::CallOp>(op) || isOpaqueControlFlow(op)) &&
         hasNoEffect(op, /*mayLoad=*/true);
}

SetVector<func::FuncOp> DeviceCode::getCallees(Operation *op) {
  SetVector<func::FuncOp> callees;
  auto add = [&](func::CallOp call) { callees.insert(getCallee(call)); };
  op->walk(add);
  for (unsigned next = 0; next < callees.size(); ++next)
    callees[next]->walk(add);
  return callees;
}

static bool isDeviceType(Type type) {
  if (auto integer = dyn_cast<IntegerType>(type))
    return integer.isSignless() && integer.getWidth() > 0 &&
           integer.getWidth() <= 64;
  return isa<IndexType, Float16Type, BFloat16Type, Float32Type, Float64Type>(
      type);
}

std::optional<Obstacle> pare::findOwnObstacle(Operation *op) {
  SmallVector<Type> types(op->getResultTypes());
  llvm::append_range(types, op->getOperandTypes());
  for (Region &region : op->getRegions())
    for (Block &block : region)
      llvm::append_range(types, block.getArgumentTypes());
  bool isAccess = isLoad(op) || isStore(op) || isa<memref::AtomicRMWOp>(op);
  std::string reason;
  llvm::raw_string_ostream stream(reason);
  for (Type type : types) {
    if (isDeviceType(type) || (isAccess && isa<MemRefType>(type)))
      continue;
    stream << "it computes with " << type << ", a type that devices lack";
    return Obstacle{op, reason};
  }

  if (auto cast = dyn_cast<arith::TruncFOp>(op); cast && cast.getRoundingmode())
    return Obstacle{op, "it chooses a rounding mode, which devices cannot"};

  static constexpr StringLiteral kDialects[] = {
      "affine", "arith", "cf", "func", "index", "math", "offload", "scf", "ub"};
  if (isAccess ||
      llvm::is_contained(kDialects, op->getName().getDialectNamespace()))
    return std::nullopt;
  stream << "devices cannot run '" << op->getName() << "'";
  return Obstacle{op, reason};
}

std::optional<Obstacle> DeviceCode::findObstacle(Operation *op) {
  std::optional<Obstacle> obstacle;
  auto visit = [&](Operation *inner) {
    if (!obstacle)
      obstacle = findOwnObstacle(inner);
  };
  op->walk(visit);
  for (func::FuncOp callee : getCallees(op))
    callee->walk(visit);
  return obstacle;
}
