//===- Slots.cpp - Who can reach a function's stack -----------------------===//

#include "Slots.h"

#include "Forks.h"

#include "pare/Support/LLVMAttributes.h"
#include "pare/Support/Speculation.h"

#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/IR/Matchers.h"
#include "mlir/IR/RegionGraphTraits.h"
#include "llvm/ADT/DepthFirstIterator.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace mlir;
using namespace mlir::pare;
using namespace mlir::pare::recursion;

constexpr unsigned maxCalleeDepth = 4;

//===----------------------------------------------------------------------===//
// Addresses
//===----------------------------------------------------------------------===//

/// Whether `use` is the address of a read or a write.
static bool isAccess(OpOperand &use) {
  SmallVector<MemoryEffects::EffectInstance> effects;
  if (auto interface = dyn_cast<MemoryEffectOpInterface>(use.getOwner()))
    interface.getEffects(effects);
  return llvm::any_of(effects, [&](const auto &effect) {
    return effect.template getEffectValue<OpOperand *>() == &use &&
           isa<MemoryEffects::Read, MemoryEffects::Write>(effect.getEffect());
  });
}

Type recursion::getByValueType(FunctionOpInterface function,
                               unsigned position) {
  auto type = function.getArgAttrOfType<TypeAttr>(
      position, LLVM::LLVMDialect::getByValAttrName());
  return type ? type.getValue() : nullptr;
}

bool Captures::mayCapture(FunctionOpInterface callee, unsigned position) {
  if (!calls.isKnown(callee) || depth == maxCalleeDepth)
    return true;
  // Until more is known, which a recursion also meets, it may.
  auto [entry, isNew] = captured.try_emplace({callee, position}, true);
  if (!isNew)
    return entry->second;
  llvm::SaveAndRestore deeper(depth, depth + 1);
  bool escapes = !follow(callee.getArgument(position)).escapes.empty();
  return captured[{callee, position}] = escapes;
}

void Captures::visitCall(CallOpInterface call, OpOperand &use,
                         AddressUses &uses) {
  OperandRange arguments = call.getArgOperands();
  unsigned position =
      use.getOperandNumber() -
      (arguments.empty() ? 0 : arguments.getBeginOperandIndex());
  if (position >= arguments.size())
    return uses.escapes.push_back(call);
  FunctionOpInterface callee = calls.getCallee(call);
  bool isDeclared = callee && position < callee.getNumArguments();
  if (isDeclared && getByValueType(callee, position))
    return;
  bool forgets = isNeverCaptured(call, position) ||
                 (isDeclared && (isNeverCaptured(callee, position) ||
                                 !mayCapture(callee, position)));
  (forgets ? uses.borrowers : uses.escapes).push_back(call);
}

AddressUses Captures::follow(ValueRange roots) {
  AddressUses uses;
  SetVector<Value> addresses(roots.begin(), roots.end());
  for (size_t next = 0; next < addresses.size(); ++next) {
    for (OpOperand &use : addresses[next].getUses()) {
      Operation *user = use.getOwner();
      if (isa<ShapedDimOpInterface, LLVM::LifetimeStartOp, LLVM::LifetimeEndOp,
              LLVM::ICmpOp>(user) ||
          isDebugRecord(user))
        continue;
      bool isPlain = user->getNumRegions() == 0 && user->getNextNode() &&
                     !isa<LLVM::InlineAsmOp>(user);
      if (auto call = dyn_cast<CallOpInterface>(user))
        visitCall(call, use, uses);
      else if (isPlain && isMemoryEffectFree(user))
        addresses.insert_range(user->getResults());
      else if (!isPlain || !isAccess(use))
        uses.escapes.push_back(user);
      else if (!isa<memref::LoadOp, LLVM::LoadOp>(user))
        for (Value result : user->getResults())
          if (!isa<IntegerType, IndexType, FloatType, VectorType>(
                  result.getType()))
            addresses.insert(result);
    }
  }
  return uses;
}

//===----------------------------------------------------------------------===//
// Slots
//===----------------------------------------------------------------------===//

StackSlots::StackSlots(FunctionOpInterface function, Captures &captures)
    : body(function.getFunctionBody()) {
  for (BlockArgument parameter : function.getArguments())
    if (getByValueType(function, parameter.getArgNumber()))
      slots.push_back({nullptr, captures.follow(parameter)});
  walkBody(function, [&](Operation *op) {
    if (allocatesOnStack(op))
      slots.push_back({op, captures.follow(op->getResults())});
    else if (makesStackDescriptor(op))
      slots.push_back({op, {}});
  });
}

/// Whether `op` may run before the tail call `call`, in the same frame.
/// `earlier` holds the blocks that lead to the call within their own regions.
static bool mayPrecede(Operation *op, Operation *call,
                       const SmallPtrSetImpl<Block *> &earlier) {
  // A tail call leads to a return, so it is in no cycle.
  for (Operation *holder = call;; holder = holder->getParentOp())
    if (Operation *peer =
            holder->getParentRegion()->findAncestorOpInRegion(*op))
      return peer->getBlock() == holder->getBlock()
                 ? op == call || peer->isBeforeInBlock(holder)
                 : earlier.contains(peer->getBlock());
}

static std::optional<std::string> whyNotHoistable(Operation *allocation) {
  if (allocation->hasAttr("on_stack"))
    return "an object on the stack precedes it";
  if (makesStackDescriptor(allocation))
    return "an unranked memref, whose descriptor is on the stack, precedes it";
  if (!llvm::all_of(allocation->getOperands(), [](Value size) {
        return matchPattern(size, m_Constant());
      }))
    return "a stack slot of dynamic size precedes it";
  // Other regions may run in parallel, each with a slot of its own.
  if (!runsInSequence(allocation))
    return llvm::formatv("a stack slot inside '{0}' precedes it",
                         allocation->getParentOp()->getName());
  return std::nullopt;
}

OrReason<SmallVector<Operation *>>
StackSlots::getReusableSlots(Operation *call) const {
  SmallVector<Operation *> reusable;
  if (slots.empty())
    return reusable;

  Operation *function = body.getParentOp();
  SmallPtrSet<Block *, 8> earlier;
  for (Operation *op = call; op != function; op = op->getParentOp())
    earlier.insert_range(llvm::inverse_depth_first(op->getBlock()));
  auto precedes = [&](Operation *op) { return mayPrecede(op, call, earlier); };
  for (const auto &[allocation, uses] : slots) {
    if (allocation) {
      auto scope = allocation->getParentOfType<memref::AllocaScopeOp>();
      if (!precedes(allocation) || (scope && !scope->isAncestor(call)))
        continue;
    }
    if (llvm::any_of(uses.escapes, precedes) ||
        llvm::is_contained(uses.borrowers, call))
      return "it may reach a stack slot of its caller";
    if (!allocation)
      continue;
    if (auto reason = whyNotHoistable(allocation))
      return *reason;
    reusable.push_back(allocation);
  }
  return reusable;
}

SmallVector<CallOpInterface> StackSlots::findCallsClearOfSlots() const {
  DenseSet<Operation *> escapes, borrowers;
  llvm::df_iterator_default_set<Block *> afterEscape;
  for (const Slot &slot : slots) {
    borrowers.insert_range(slot.uses.borrowers);
    for (Operation *escape : slot.uses.escapes) {
      Operation *outermost = body.findAncestorOpInRegion(*escape);
      if (!escapes.insert(outermost).second)
        continue;
      for (Block *successor : outermost->getBlock()->getSuccessors())
        llvm::for_each(llvm::depth_first_ext(successor, afterEscape),
                       [](Block *) {});
    }
  }

  SmallVector<CallOpInterface> clear;
  for (Block &block : body) {
    for (Operation &op : block) {
      if (afterEscape.contains(&block) || escapes.contains(&op))
        break;
      if (auto call = dyn_cast<CallOpInterface>(op);
          call && !borrowers.contains(call))
        clear.push_back(call);
    }
  }
  return clear;
}

void recursion::hoistSlots(ArrayRef<Operation *> slots, Block *block) {
  for (Operation *slot : llvm::reverse(slots)) {
    slot->moveBefore(block, block->begin());
    OpBuilder builder(slot);
    for (OpOperand &size : slot->getOpOperands())
      size.set(builder.clone(*size.get().getDefiningOp())->getResult(0));
  }
}
