//===- Behaviour.cpp - What an op or a call may do ------------------------===//

#include "Behaviour.h"

#include "Forks.h"
#include "Sources.h"

#include "pare/Dialect/RC/IR/Resources.h"
#include "pare/Dialect/RC/IR/Runtime.h"
#include "pare/Support/LLVMAttributes.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/UB/IR/UBOps.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/IR/RegionGraphTraits.h"
#include "llvm/ADT/SCCIterator.h"

using namespace mlir;
using namespace mlir::pare;
using namespace mlir::pare::recursion;

constexpr size_t maxWrittenGlobals = 16;

Behaviour Behaviour::unknown() {
  Behaviour all;
  all.reads = all.isObservable = all.writesAnywhere = all.mayLeave = true;
  return all;
}

void Behaviour::add(const Behaviour &other) {
  reads |= other.reads;
  isObservable |= other.isObservable;
  if (!writesAnywhere)
    writtenGlobals.insert_range(other.writtenGlobals);
  writesAnywhere |=
      other.writesAnywhere || writtenGlobals.size() > maxWrittenGlobals;
  if (!onlyFailure)
    onlyFailure = other.onlyFailure;
  mayLeave |=
      other.mayLeave || (other.onlyFailure && other.onlyFailure != onlyFailure);
}

Operation *recursion::findGlobal(Value base, SymbolTableCollection &symbols) {
  if (auto address = base.getDefiningOp<LLVM::AddressOfOp>())
    return address.getGlobal(symbols);
  if (auto buffer = base.getDefiningOp<memref::GetGlobalOp>())
    return symbols.lookupNearestSymbolFrom(buffer, buffer.getNameAttr());
  return nullptr;
}

/// Takes from `behaviour` what LLVM's attributes on `function` rule out.
static void applyAttributes(Operation *function, Behaviour &behaviour) {
  auto declared = dyn_cast_if_present<LLVM::LLVMFuncOp>(function);
  if (!declared)
    return;
  if (declared.getWillReturn() && declared.getNoUnwind())
    behaviour.mayLeave = false;
  LLVM::MemoryEffectsAttr memory = declared.getMemoryEffectsAttr();
  if (!memory)
    return;
  LLVM::ModRefInfo kinds[] = {
      memory.getOther(),    memory.getArgMem(),     memory.getInaccessibleMem(),
      memory.getErrnoMem(), memory.getTargetMem0(), memory.getTargetMem1()};
  if (llvm::is_contained(kinds, LLVM::ModRefInfo::Mod) ||
      llvm::is_contained(kinds, LLVM::ModRefInfo::ModRef))
    return;
  behaviour.isObservable = behaviour.writesAnywhere = false;
  behaviour.reads &= llvm::is_contained(kinds, LLVM::ModRefInfo::Ref);
}

Behaviour Behaviours::describeCall(Operation *call) {
  FunctionOpInterface callee = calls.getCallee(call);
  auto found = componentOf.find(callee);
  Behaviour behaviour = found != componentOf.end() && !mayBeReplaced(callee)
                            ? summaries[found->second]
                            : Behaviour::unknown();
  applyAttributes(callee, behaviour);
  // A bundle may stand for anything, such as a retain of the result.
  return hasOperandBundles(call) ? Behaviour::unknown() : behaviour;
}

void Behaviours::addWrite(Behaviour &behaviour, Value address) {
  for (Value base :
       address ? findBases(address) : SmallVector<Value>{nullptr}) {
    if (base &&
        isa_and_present<memref::AllocOp, memref::AllocaOp, LLVM::AllocaOp>(
            base.getDefiningOp()))
      continue;
    behaviour.isObservable = true;
    if (Operation *global = base ? findGlobal(base, calls.symbols) : nullptr)
      behaviour.writtenGlobals.insert(global);
    else
      behaviour.writesAnywhere = true;
  }
}

static bool hasCycle(Region &region) {
  if (region.empty())
    return false;
  for (auto blocks = llvm::scc_begin(&region.front()); !blocks.isAtEnd();
       ++blocks)
    if (blocks.hasCycle())
      return true;
  return false;
}

Behaviour Behaviours::describeAlone(Operation *op) {
  if (isa<CallOpInterface>(op))
    return describeCall(op);
  Behaviour behaviour;
  if (auto check = dyn_cast<cf::AssertOp>(op)) {
    behaviour.onlyFailure.emplace(LocationAttr(op->getLoc()),
                                  check.getMsgAttr());
    return behaviour;
  }
  if (rc::mayFinalize(op))
    return Behaviour::unknown();
  if (isa<rc::CellGetOp, rc::CellSetOp>(op)) {
    behaviour.reads = true;
    behaviour.isObservable = behaviour.writesAnywhere = isa<rc::CellSetOp>(op);
    return behaviour;
  }
  // Counting an object frees none that anyone else still holds.
  if (isa_and_present<rc::RCDialect>(op->getDialect()) && !rc::isForeign(op)) {
    behaviour.mayLeave = isa<rc::ArrayNewOp, rc::ArrayReserveOp>(op);
    behaviour.reads = isa<rc::ArrayGetOp, rc::ArrayCompareOp>(op);
    return behaviour;
  }
  behaviour.isObservable = isa<vector::PrintOp>(op);
  if (isa<vector::PrintOp, ub::UnreachableOp, LLVM::UnreachableOp>(op) ||
      isDebugRecord(op))
    return behaviour;

  auto interface = dyn_cast<MemoryEffectOpInterface>(op);
  // Upstream overlooks the memory operands and clobbers of inline assembly.
  if (rc::isForeign(op) || isa<LLVM::InlineAsmOp>(op) ||
      (!interface && !op->hasTrait<OpTrait::HasRecursiveMemoryEffects>()))
    return Behaviour::unknown();
  behaviour.mayLeave =
      op->getNumRegions() != 0 &&
      (!(isFork(op) || isa<scf::ForOp, affine::AffineForOp>(op)) ||
       llvm::any_of(op->getRegions(), hasCycle));
  SmallVector<MemoryEffects::EffectInstance> effects;
  if (interface)
    interface.getEffects(effects);
  for (const MemoryEffects::EffectInstance &effect : effects) {
    behaviour.reads |= isa<MemoryEffects::Read>(effect.getEffect());
    if (!isa<MemoryEffects::Write, MemoryEffects::Free>(effect.getEffect()))
      continue;
    addWrite(behaviour, effect.getValue());
    // That is how a trap or a volatile access describes itself.
    behaviour.mayLeave |= !effect.getValue();
  }
  return behaviour;
}

Behaviour Behaviours::describe(Operation *op) {
  Behaviour behaviour;
  op->walk([&](Operation *inner) { behaviour.add(describeAlone(inner)); });
  return behaviour;
}

void Behaviours::summarize(const Component &component) {
  for (Operation *function : component.functions)
    componentOf[function] = summaries.size();
  summaries.emplace_back();
  Behaviour all;
  for (FunctionOpInterface function : component.functions) {
    all.mayLeave |= hasCycle(function.getFunctionBody());
    walkBody(function, [&](Operation *op) { all.add(describeAlone(op)); });
  }
  summaries.back() = std::move(all);
}

bool Behaviours::areInOneCycle(Operation *function, Operation *other) const {
  auto found = componentOf.find(other);
  return found != componentOf.end() &&
         found->second == componentOf.lookup(function);
}
