//===- Effects.cpp - What ops and callees do to foreign objects -----------===//

#include "Effects.h"

#include "../FlowGraph.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "pare/Dialect/RC/IR/Resources.h"
#include "pare/Support/LLVMAttributes.h"
#include "pare/Support/Speculation.h"
#include "pare/Support/Values.h"
#include "llvm/ADT/TypeSwitch.h"
#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/TargetParser/Triple.h"

using namespace mlir;
using namespace mlir::pare;
using namespace mlir::pare::rc;
using namespace mlir::pare::rc::foreign;

/// A destructor may autorelease.
static constexpr Effect kDestroys = Effect::Release | Effect::Autorelease;

static Summary describeForeign(Operation *op) {
  Summary summary{Effect::Access};
  if (isa<RetainOp, AutoreleaseOp, ClaimOp>(op))
    summary.returned = 0;
  if (isa<RetainOp, ReleaseOp>(op))
    summary.captured = {};

  if (auto release = dyn_cast<ReleaseOp>(op); release && !release.getPrecise())
    summary.effects = kDestroys;
  else if (isa<AutoreleaseOp>(op))
    summary.effects |= Effect::Autorelease;
  else if (isa<PoolPopOp>(op))
    summary.effects |= kDestroys | Effect::Pop;
  // Copying a block and touching a weak slot may call the object's own code.
  else if (!isa<RetainOp, PoolPushOp>(op))
    summary.effects |= kDestroys;
  return summary;
}

static Summary describeRole(Role role) {
  switch (role) {
  case Role::Ignores:
    return {.captured = {}, .ignoresArguments = true};
  case Role::Casts:
    return {.captured = {}, .returned = 0, .ignoresArguments = true};
  case Role::Borrows:
    return {Effect::Access};
  case Role::Forwards:
    return {.effects = Effect::Access, .returned = 0};
  case Role::Creates:
    return {.effects = Effect::Access, .givesReference = true, .creates = true};
  case Role::Tests:
    return {.effects = Effect::Access | Effect::Test, .captured = {}};
  case Role::Counts:
    break;
  }
  return {Summary::unknown().effects | Effect::Test | Effect::Pop};
}

static Summary describeAction(CountAction action) {
  switch (action) {
  case CountAction::Retain:
    return {.effects = Effect::Access, .captured = {}};
  case CountAction::Release:
    return {.effects = Effect::Access | kDestroys, .captured = {}};
  case CountAction::Borrow:
    return describeRole(Role::Borrows);
  case CountAction::Create:
    return describeRole(Role::Creates);
  case CountAction::Test:
    return describeRole(Role::Tests);
  }
  llvm_unreachable("unknown action");
}

/// Whether `op` is given a counted object, and has effects of its own.
static bool mayTouchCounts(Operation *op) {
  return llvm::any_of(op->getOperandTypes(),
                      llvm::IsaPred<CountedTypeInterface>) &&
         hasOwnEffects(op);
}

static bool isNumber(Type type) {
  if (auto vector = dyn_cast<VectorType>(type))
    type = vector.getElementType();
  return type.isIntOrIndexOrFloat();
}

/// Whether `function` is one of C's that neither call back, free nor signal.
static bool isHarmlessLibraryFunction(LLVM::LLVMFuncOp function) {
  if (llvm::is_contained({"abort", "calloc", "malloc", "memcmp", "memcpy",
                          "memmove", "memset", "printf", "putchar", "puts",
                          "snprintf", "strcmp", "strlen", "strncmp"},
                         function.getName()))
    return true;
  static const llvm::TargetLibraryInfoImpl library{llvm::Triple()};
  llvm::LibFunc known;
  return library.getLibFunc(function.getName(), known) &&
         function.getNumArguments() != 0 &&
         llvm::all_of(function.getArgumentTypes(), llvm::IsaPred<FloatType>);
}

/// What the attributes of a function promise of every body that it may have.
static Summary describeDeclaration(LLVM::LLVMFuncOp function) {
  auto onlyReads = [](LLVM::MemoryEffectsAttr memory) {
    return memory &&
           llvm::none_of(ArrayRef{memory.getOther(), memory.getArgMem(),
                                  memory.getInaccessibleMem()},
                         [](LLVM::ModRefInfo access) {
                           return access == LLVM::ModRefInfo::Mod ||
                                  access == LLVM::ModRefInfo::ModRef;
                         });
  };
  Summary summary = Summary::unknown();
  if (function.isExternal() && isHarmlessLibraryFunction(function))
    summary.effects = function.getName() == "abort"
                          ? Effect::Access | Effect::Leave
                          : Effect::Access;
  else if (function.getNoUnwind() && onlyReads(function.getMemoryEffectsAttr()))
    summary.effects = function.getWillReturn() ? Effect::Access
                                               : Effect::Access | Effect::Leave;
  for (unsigned index : llvm::seq(function.getNumArguments()))
    if (function.getArgAttr(index, LLVM::LLVMDialect::getReturnedAttrName()))
      summary.returned = index;
  return summary;
}

void EffectAnalysis::setSummary(FunctionOpInterface function, Summary summary) {
  using enum LLVM::Linkage;
  LLVM::Linkage linkage = getLinkage(function);
  // The linker may pick another body, or one that was optimized less.
  if (isCoroutine(function) || llvm::is_contained({Linkonce, Weak}, linkage))
    return;
  if (llvm::is_contained({AvailableExternally, LinkonceODR, WeakODR}, linkage))
    summary.effects |= Effect::Autorelease;
  summaries[function] = summary;
}

Summary EffectAnalysis::describeCallee(FunctionOpInterface callee) {
  if (std::optional<Role> role = getRole(callee))
    return describeRole(*role);
  if (auto found = summaries.find(callee); found != summaries.end())
    return found->second;
  auto declared = dyn_cast<LLVM::LLVMFuncOp>(*callee);
  if (!declared)
    return Summary::unknown();
  Summary summary = describeDeclaration(declared);
  if (declared.isExternal())
    summaries[callee] = summary;
  return summary;
}

Attachment foreign::getAttachment(Operation *call) {
  auto tags = call->getAttrOfType<ArrayAttr>("op_bundle_tags");
  if (!tags ||
      !llvm::is_contained(
          tags, StringAttr::get(call->getContext(), "clang.arc.attachedcall")))
    return Attachment::None;
  auto function =
      tags.size() == 1 && call->getNumOperands() != 0
          ? call->getOperands().back().getDefiningOp<LLVM::AddressOfOp>()
          : nullptr;
  return function && function.getGlobalName().ends_with(
                         "retainAutoreleasedReturnValue")
             ? Attachment::Retain
             : Attachment::Other;
}

void foreign::detachRetain(Operation *op) {
  auto call = cast<LLVM::CallOp>(op);
  call->eraseOperand(call->getNumOperands() - 1);
  call.getProperties().operandSegmentSizes.back() = 0;
  call.setOpBundleSizes({});
  call.removeOpBundleTagsAttr();
}

FunctionOpInterface EffectAnalysis::getCallee(Operation *op) {
  return findCallee(op, symbols);
}

bool foreign::isCoroutine(Operation *function) {
  return hasLLVMAttribute(function, "presplitcoroutine");
}

bool foreign::callsFunctionThatReturnsTwice(Operation *function,
                                            EffectAnalysis &analysis) {
  auto visit = [&](CallOpInterface call) {
    return WalkResult(
        failure(hasLLVMAttribute(call, "returns_twice") ||
                hasLLVMAttribute(analysis.getCallee(call), "returns_twice")));
  };
  return function->walk(visit).wasInterrupted();
}

std::optional<Role> EffectAnalysis::findRole(Operation *op) {
  std::optional<Role> role = getRole(op);
  FunctionOpInterface callee = role ? nullptr : getCallee(op);
  return callee ? getRole(callee) : role;
}

Summary EffectAnalysis::describeCall(Operation *call) {
  Summary summary = Summary::unknown();
  if (std::optional<Role> role = getRole(call)) {
    summary = describeRole(*role);
  } else if (FunctionOpInterface callee = getCallee(call)) {
    summary = describeCallee(callee);
    summary.unprotected.bits |= getLent(callee).bits;
  } else if (auto intrinsic = dyn_cast<LLVM::CallIntrinsicOp>(call)) {
    if (isDebugRecord(call))
      summary = describeRole(Role::Ignores);
    else if (call->getNumResults() == 1 && call->getNumOperands() != 0 &&
             llvm::all_of(call->getOperandTypes(), isNumber) &&
             isNumber(call->getResult(0).getType()))
      summary.effects = Effect::Access;
  }

  Attachment attachment = getAttachment(call);
  if (attachment == Attachment::Other)
    summary.effects |= kDestroys;
  if (attachment != Attachment::None) {
    summary.effects |= Effect::Access;
    summary.returned.reset();
    summary.givesReference = attachment == Attachment::Retain;
    summary.creates = false;
  }
  return summary;
}

/// Whether `address` is a stack slot that is only loaded and stored. A slot
/// with many users is not worth the search.
bool EffectAnalysis::isPrivateSlot(Value address) {
  constexpr unsigned kMaxUsers = 64;
  if (!address.getDefiningOp<LLVM::AllocaOp>() ||
      address.hasNUsesOrMore(kMaxUsers))
    return false;
  return llvm::all_of(address.getUsers(), [&](Operation *user) {
    auto store = dyn_cast<LLVM::StoreOp>(user);
    return store ? store.getValue() != address
                 : isa<LLVM::LoadOp>(user) || describe(user).ignoresArguments;
  });
}

/// Whether `op` may tell another thread to drop its reference.
static bool publishes(Operation *op) {
  if (auto store = dyn_cast<LLVM::StoreOp>(op))
    return store.getVolatile_() ||
           store.getOrdering() != LLVM::AtomicOrdering::not_atomic;
  return isa<LLVM::AtomicRMWOp, LLVM::AtomicCmpXchgOp, LLVM::FenceOp,
             memref::AtomicRMWOp, memref::GenericAtomicRMWOp>(op);
}

/// In other dialects, a write may stand for any code at all.
static bool writesOnlyBytes(Operation *op) {
  return !isa<LLVM::InlineAsmOp>(op) &&
         llvm::is_contained({"affine", "cf", "llvm", "memref", "rc", "vector"},
                            op->getName().getDialectNamespace());
}

Summary EffectAnalysis::describe(Operation *op) {
  if (isForeign(op))
    return describeForeign(op);
  if (isa<CallOpInterface, LLVM::CallIntrinsicOp>(op))
    return describeCall(op);
  if (std::optional<CountAction> action = getDeclaredCountAction(op))
    return describeAction(*action);
  if (getDeclaredAssertion(op))
    return {Effect::Access | Effect::Leave};
  if (mayTouchCounts(op))
    return describeRole(Role::Counts);
  if (isa<LLVM::LifetimeStartOp, LLVM::LifetimeEndOp, LLVM::AssumeOp,
          LLVM::DbgValueOp, LLVM::DbgDeclareOp, LLVM::DbgLabelOp,
          LLVM::NoAliasScopeDeclOp, LLVM::StackSaveOp, LLVM::StackRestoreOp,
          LLVM::LandingpadOp, LLVM::AllocaOp>(op))
    return describeRole(Role::Ignores);
  if (isa<LLVM::Trap, LLVM::UBSanTrap, LLVM::ResumeOp, cf::AssertOp>(op))
    return {Effect::Access | Effect::Leave};
  if (publishes(op))
    return {Effect::Access | Effect::Release};
  if (isa<LLVM::LoadOp, LLVM::StoreOp>(op))
    return {isPrivateSlot(op->getOperands().back()) ? Effect::None
                                                    : Effect::Access};
  // A new object may retain a pointer.
  if ((op->getNumRegions() != 0 && !isSynchronous(op)) || mayFinalize(op) ||
      (isa<NewOp>(op) && llvm::any_of(op->getOperandTypes(),
                                      llvm::IsaPred<LLVM::LLVMPointerType>)))
    return Summary::unknown();

  auto interface = dyn_cast<MemoryEffectOpInterface>(op);
  if (!interface)
    return op->hasTrait<OpTrait::HasRecursiveMemoryEffects>() ||
                   FlowGraph::entersRegionsOf(op)
               ? Summary()
               : Summary::unknown();
  if (interface.hasNoEffect())
    return {};
  if (writesOnlyBytes(op) || interface.onlyHasEffect<MemoryEffects::Read>())
    return {Effect::Access};
  return Summary::unknown();
}

static LLVM::GlobalOp getGlobal(Value address, SymbolTableCollection &symbols) {
  auto op = address.getDefiningOp<LLVM::AddressOfOp>();
  return op ? symbols.lookupNearestSymbolFrom<LLVM::GlobalOp>(
                  op, op.getGlobalNameAttr())
            : nullptr;
}

bool EffectAnalysis::isInertGlobal(Value address) {
  LLVM::GlobalOp global = getGlobal(address, symbols);
  return global && global->hasAttr(RCDialect::kInertAttrName);
}

bool EffectAnalysis::holdsConstant(Value address) {
  LLVM::GlobalOp global = getGlobal(address, symbols);
  // The runtime keeps classes and selectors in sections of its own.
  return global && (global.getConstant() ||
                    global.getSection().value_or("").contains("__objc_"));
}
