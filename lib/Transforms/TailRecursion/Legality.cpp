//===- Legality.cpp - When one frame can serve every level ----------------===//

#include "Legality.h"

#include "pare/Dialect/RC/IR/RCOps.h"
#include "pare/Support/AffineDivisions.h"
#include "pare/Support/LLVMAttributes.h"
#include "pare/Support/TailCalls.h"
#include "pare/Support/Walks.h"
#include "pare/Transforms/TailRecursion/Passes.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/UB/IR/UBOps.h"
#include "mlir/IR/RegionKindInterface.h"
#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/TargetParser/Triple.h"

using namespace mlir;
using namespace mlir::pare;
using namespace mlir::pare::recursion;

std::optional<std::string> recursion::findObstacle(FunctionOpInterface function,
                                                   Calls &calls) {
  if (!mayHaveSSADominance(function.getFunctionBody()))
    return "the function's body is a graph";
  if (llvm::any_of(findCalls(function), [&](Operation *call) {
        return hasLLVMAttribute(call, "returns_twice") ||
               hasLLVMAttribute(calls.getCallee(call), "returns_twice");
      }))
    return "the function calls one that returns twice";
  if (function->hasAttr(kTailConventionAttrName))
    return llvm::formatv("the function has calls marked '{0}'",
                         kMustTailAttrName);
  if (function->getName().getDialectNamespace() == "spirv")
    return "the function admits only ops of its own dialect";
  if (hasInvalidAffineDivision(function))
    return "an affine map in the function divides by a constant below 1";
  if (hasLLVMAttribute(function, "disable-tail-calls"))
    return "the function disables tail calls";
  if (auto declared = dyn_cast<LLVM::LLVMFuncOp>(*function);
      declared && declared.isVarArg())
    return "the function is variadic";
  // These lie in the frame of the caller's caller.
  for (unsigned position : llvm::seq(function.getNumArguments()))
    for (StringRef name : {LLVM::LLVMDialect::getInAllocaAttrName(),
                           LLVM::LLVMDialect::getPreallocatedAttrName()})
      if (function.getArgAttr(position, name))
        return llvm::formatv("parameter {0} is marked '{1}'", position, name);
  return std::nullopt;
}

/// Ownership passes to the next iteration as it would to the callee. LLVM's
/// attributes speak of the outermost call, which does all that it did before.
static bool allowsNewValue(NamedAttribute attribute) {
  StringRef name = attribute.getName();
  if (auto carried = dyn_cast<DictionaryAttr>(attribute.getValue());
      carried && name == carried::attrs)
    return !carried.contains("swifterror") && !carried.contains("swiftasync");
  return name == rc::RCDialect::kOwnedAttrName || name.starts_with("llvm.");
}

DictionaryAttr recursion::getAttributesOfBody(FunctionOpInterface function) {
  // These speak of the symbol, of the way to call it, or of a whole call.
  static constexpr StringRef ofCalls[] = {"CConv",
                                          "alignment",
                                          "always_inline",
                                          "arg_attrs",
                                          "comdat",
                                          "dso_local",
                                          "function_type",
                                          "inline_hint",
                                          "function_entry_count",
                                          "linkage",
                                          "llvm.linkage",
                                          "llvm.emit_c_interface",
                                          "no_inline",
                                          "memory_effects",
                                          "no_unwind",
                                          carried::symbol,
                                          carried::attachments,
                                          "pare.source_name",
                                          "rc.role",
                                          "res_attrs",
                                          "sym_name",
                                          "unnamed_addr",
                                          "sym_visibility",
                                          "visibility_",
                                          "will_return",
                                          kTailRecAttrName};
  NamedAttrList attributes(function->getAttrDictionary());
  for (StringRef name : ofCalls)
    attributes.erase(name);
  return attributes.getDictionary(function.getContext());
}

std::optional<std::string>
recursion::findObstacleToMerging(FunctionOpInterface function) {
  if (!isa<func::FuncOp, LLVM::LLVMFuncOp>(*function))
    return llvm::formatv("a '{0}' cannot be merged with another function",
                         function->getName());
  if (mayBeReplaced(function))
    return llvm::formatv("the linker may replace @{0}", function.getName());
  for (StringRef name :
       {"allocsize", "allockind", "naked", "presplitcoroutine"})
    if (hasLLVMAttribute(function, name))
      return llvm::formatv("@{0} is marked '{1}'", function.getName(), name);
  if (holds<LLVM::BlockTagOp>(function))
    return llvm::formatv("the address of a block of @{0} is taken",
                         function.getName());
  return std::nullopt;
}

/// A C library may define `fabs` as a call of `fabs`, which the code generator
/// turns into an instruction.
static bool mayBeBuiltin(CallOpInterface call, FunctionOpInterface function) {
  static const llvm::TargetLibraryInfoImpl library{llvm::Triple()};
  llvm::LibFunc known;
  return isa<LLVM::LLVMFuncOp>(*function) &&
         function.getFunctionBody().hasOneBlock() &&
         llvm::equal(call.getArgOperands(), function.getArguments()) &&
         library.getLibFunc(function.getName(), known);
}

std::optional<std::string> recursion::findObstacle(CallOpInterface call,
                                                   FunctionOpInterface caller,
                                                   FunctionOpInterface callee) {
  if (!llvm::equal(call.getArgOperands().getTypes(),
                   callee.getFunctionBody().getArgumentTypes()))
    return "its operands do not match the parameters";
  if (call->getResultTypes() != callee.getResultTypes())
    return "its results are not what the function returns";
  if (callee == caller && mayBeBuiltin(call, callee))
    return "it may stand for a builtin of the same name";
  if (auto llvmCall = dyn_cast<LLVM::CallOp>(*call)) {
    if (llvmCall.getTailCallKind() == LLVM::TailCallKind::NoTail)
      return "it is marked notail";
    if (!llvmCall.getOpBundleOperands().empty())
      return "it has operand bundles";
  }
  if (callee->getParentOp() != caller->getParentOp() ||
      callee->getName() != caller->getName() ||
      (callee != caller &&
       getAttributesOfBody(callee) != getAttributesOfBody(caller)))
    return llvm::formatv("@{0} and @{1} differ in their kind or attributes",
                         caller.getName(), callee.getName());

  for (auto [position, operand] : llvm::enumerate(call.getArgOperands()))
    for (NamedAttribute attribute : callee.getArgAttrs(position))
      if (operand != callee.getArgument(position) && !allowsNewValue(attribute))
        return llvm::formatv("parameter {0} is marked '{1}'", position,
                             attribute.getName().strref());
  return std::nullopt;
}

/// Whether `terminator` stays in its function, or leaves it in a known way.
static bool isUnderstood(Operation *terminator, TypeRange resultTypes) {
  if (terminator->hasTrait<OpTrait::ReturnLike>())
    return terminator->getOperandTypes() == resultTypes;
  return isa<BranchOpInterface, ub::UnreachableOp, LLVM::UnreachableOp,
             LLVM::ResumeOp>(terminator);
}

std::optional<std::string>
recursion::findObstacleAtReturns(FunctionOpInterface function,
                                 const DenseSet<Operation *> &jumps) {
  for (Block &block : function.getFunctionBody()) {
    if (!isUnderstood(&block.back(), function.getResultTypes()))
      return llvm::formatv("'{0}' may return without the accumulator",
                           block.back().getName());
    for (LLVM::CallOp call : block.getOps<LLVM::CallOp>())
      if (call.getTailCallKind() == LLVM::TailCallKind::MustTail &&
          !jumps.contains(call))
        return "another call is marked musttail";
  }
  return std::nullopt;
}
