//===- Legality.cpp - When one frame can serve every level ----------------===//

#include "Legality.h"

#include "pare/Support/LLVMAttributes.h"
#include "pare/Support/Speculation.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/UB/IR/UBOps.h"
#include "mlir/IR/Matchers.h"
#include "mlir/IR/RegionGraphTraits.h"
#include "mlir/IR/RegionKindInterface.h"
#include "llvm/ADT/DepthFirstIterator.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Support/FormatVariadic.h"

using namespace mlir;
using namespace mlir::pare;
using namespace mlir::pare::recursion;

//===----------------------------------------------------------------------===//
// Functions and calls
//===----------------------------------------------------------------------===//

static bool callsFunctionThatReturnsTwice(Operation *function) {
  SymbolTableCollection symbols;
  return function
      ->walk([&](CallOpInterface call) {
        auto callee = dyn_cast_if_present<LLVM::LLVMFuncOp>(
            call.resolveCallableInTable(&symbols));
        return hasLLVMAttribute(callee, "returns_twice")
                   ? WalkResult::interrupt()
                   : WalkResult::advance();
      })
      .wasInterrupted();
}

std::optional<std::string>
recursion::findObstacle(FunctionOpInterface function) {
  if (!mayHaveSSADominance(function.getFunctionBody()))
    return "the function's body is a graph";
  auto llvmFunction = dyn_cast<LLVM::LLVMFuncOp>(*function);
  if (!llvmFunction)
    return std::nullopt;
  if (llvmFunction.isVarArg())
    return "the function is variadic";
  if (hasLLVMAttribute(llvmFunction, "disable-tail-calls"))
    return "the function disables tail calls";
  if (callsFunctionThatReturnsTwice(function))
    return "the function calls one that returns twice";
  return std::nullopt;
}

/// Whether a parameter with the attribute `name` is a copy made by the call.
static bool isCopiedByCall(StringRef name) {
  return name == LLVM::LLVMDialect::getByValAttrName() ||
         name == LLVM::LLVMDialect::getInAllocaAttrName() ||
         name == LLVM::LLVMDialect::getPreallocatedAttrName();
}

/// Ownership passes to the next iteration as it would to the callee. LLVM's
/// attributes speak of the outermost call, which does all that it did before.
static bool allowsNewValue(StringRef name) {
  return name == "rc.owned" || name.starts_with("llvm.");
}

/// Whether accumulators can be applied if the function ends at `terminator`.
static bool isUnderstood(Operation *terminator, TypeRange resultTypes) {
  if (terminator->hasTrait<OpTrait::ReturnLike>())
    return terminator->getOperandTypes() == resultTypes;
  return isa<BranchOpInterface, ub::UnreachableOp, LLVM::UnreachableOp,
             LLVM::ResumeOp>(terminator);
}

std::optional<std::string>
recursion::findObstacle(const TailCall &tail, FunctionOpInterface function) {
  CallOpInterface call = tail.call;
  Region &body = function.getFunctionBody();
  if (!llvm::equal(call.getArgOperands().getTypes(), body.getArgumentTypes()))
    return "its operands do not match the parameters";

  if (auto llvmCall = dyn_cast<LLVM::CallOp>(*call)) {
    if (llvmCall.getTailCallKind() == LLVM::TailCallKind::NoTail)
      return "it is marked notail";
    if (!llvmCall.getOpBundleOperands().empty())
      return "it has operand bundles";
  }

  for (auto [position, operand] : llvm::enumerate(call.getArgOperands())) {
    bool changes = operand != body.getArgument(position);
    for (NamedAttribute attribute : function.getArgAttrs(position)) {
      StringRef name = attribute.getName();
      if (isCopiedByCall(name) || (changes && !allowsNewValue(name)))
        return llvm::formatv("parameter {0} is marked '{1}'", position, name);
    }
  }

  if (llvm::any_of(tail.results, [](const Accumulation &result) {
        return result.combiner.has_value();
      }))
    for (Block &block : body)
      if (!isUnderstood(&block.back(), call->getResultTypes()))
        return llvm::formatv("'{0}' may return without the accumulator",
                             block.back().getName());
  return std::nullopt;
}

//===----------------------------------------------------------------------===//
// Stack slots
//===----------------------------------------------------------------------===//

static SmallVector<MemoryEffects::EffectInstance> getEffects(Operation *op) {
  SmallVector<MemoryEffects::EffectInstance> effects;
  if (auto interface = dyn_cast<MemoryEffectOpInterface>(op))
    interface.getEffects(effects);
  return effects;
}

/// Whether `use` is the address of a read or a write.
static bool isAccess(OpOperand &use) {
  return llvm::any_of(getEffects(use.getOwner()), [&](const auto &effect) {
    return effect.template getEffectValue<OpOperand *>() == &use &&
           isa<MemoryEffects::Read, MemoryEffects::Write>(effect.getEffect());
  });
}

/// The ops past which the address of `allocation` cannot be followed. Branches
/// are among them, so until one runs, only the newest slot has a name.
static SmallVector<Operation *> findEscapes(Operation *allocation) {
  SmallVector<Operation *> escapes;
  SetVector<Value> addresses;
  addresses.insert_range(allocation->getResults());
  for (size_t next = 0; next < addresses.size(); ++next) {
    for (OpOperand &use : addresses[next].getUses()) {
      Operation *user = use.getOwner();
      if (isa<ShapedDimOpInterface, LLVM::LifetimeStartOp, LLVM::LifetimeEndOp>(
              user))
        continue;
      bool isPlain = user->getNumRegions() == 0 && user->getNextNode();
      if (isPlain && isMemoryEffectFree(user))
        addresses.insert_range(user->getResults());
      else if (!isPlain || !isAccess(use))
        escapes.push_back(user);
      else if (!isa<memref::LoadOp, LLVM::LoadOp>(user))
        for (Value result : user->getResults())
          if (!isa<IntegerType, IndexType, FloatType, VectorType>(
                  result.getType()))
            addresses.insert(result);
    }
  }
  return escapes;
}

StackSlots::StackSlots(FunctionOpInterface function) : function(function) {
  function.getFunctionBody().walk<WalkOrder::PreOrder>([&](Operation *op) {
    // These give back their stack before a tail call can run.
    if (isa<memref::AllocaScopeOp, FunctionOpInterface>(op))
      return WalkResult::skip();
    if (allocatesOnStack(op))
      slots.push_back({op, findEscapes(op)});
    return WalkResult::advance();
  });
}

/// Whether `op` may run before the tail call `call`, in the same frame.
/// `earlier` holds the blocks of `body` from which the call is reachable.
static bool mayPrecede(Operation *op, Operation *call, Region &body,
                       const SmallPtrSetImpl<Block *> &earlier) {
  // A tail call leads to a return, so it is in no cycle.
  for (Operation *holder = call;; holder = holder->getParentOp()) {
    if (Operation *peer = holder->getBlock()->findAncestorOpInBlock(*op))
      return op == call || peer->isBeforeInBlock(holder);
    if (holder->getParentRegion() == &body)
      return earlier.contains(body.findAncestorOpInRegion(*op)->getBlock());
  }
}

static std::optional<std::string> whyNotHoistable(Operation *allocation,
                                                  Operation *function) {
  if (!llvm::all_of(allocation->getOperands(), [](Value size) {
        return matchPattern(size, m_Constant());
      }))
    return "a stack slot of dynamic size precedes it";
  // Other regions may run in parallel, each with a slot of its own.
  for (Operation *parent = allocation->getParentOp(); parent != function;
       parent = parent->getParentOp())
    if (!isFork(parent) &&
        !isa<scf::ForOp, scf::WhileOp, scf::ExecuteRegionOp,
             affine::AffineForOp, affine::AffineIfOp>(parent))
      return llvm::formatv("a stack slot inside '{0}' precedes it",
                           parent->getName());
  return std::nullopt;
}

OrReason<SmallVector<Operation *>>
StackSlots::getReusableSlots(Operation *call) const {
  SmallVector<Operation *> reusable;
  if (slots.empty())
    return reusable;

  Region &body = FunctionOpInterface(function).getFunctionBody();
  SmallPtrSet<Block *, 8> earlier;
  earlier.insert_range(llvm::inverse_depth_first(
      body.findAncestorOpInRegion(*call)->getBlock()));
  auto precedes = [&](Operation *op) {
    return mayPrecede(op, call, body, earlier);
  };
  for (const Slot &slot : slots) {
    if (!precedes(slot.allocation))
      continue;
    if (llvm::any_of(slot.escapes, precedes))
      return "it may reach a stack slot of its caller";
    if (auto reason = whyNotHoistable(slot.allocation, function))
      return *reason;
    reusable.push_back(slot.allocation);
  }
  return reusable;
}
