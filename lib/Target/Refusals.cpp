//===- Refusals.cpp - What cannot make the round trip ---------------------===//

#include "Refusals.h"

#include "mlir/IR/Diagnostics.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"

using namespace mlir;
using namespace mlir::pare;

/// The name of what is refused, or nothing.
using Refusal = std::optional<std::string>;

/// A dictionary has no room for an empty key, or for one key twice.
static Refusal findRefusal(llvm::AttributeSet set) {
  for (llvm::Attribute attribute : set) {
    if (!attribute.isStringAttribute())
      continue;
    StringRef key = attribute.getKindAsString();
    if (key.empty() ||
        set.hasAttribute(llvm::Attribute::getAttrKindFromName(key)))
      return ("the string attribute \"" + key + "\"").str();
  }
  return std::nullopt;
}

static Refusal findRefusal(llvm::AttributeList list) {
  for (llvm::AttributeSet set : list)
    if (Refusal refusal = findRefusal(set))
      return refusal;
  return std::nullopt;
}

static Refusal findRefusal(const llvm::CallBase &call) {
  if (isa<llvm::CallBrInst>(call))
    return "'callbr'";
  if (call.isInlineAsm() && isa<llvm::InvokeInst>(call))
    return "an 'invoke' of inline assembly";
  for (const llvm::Value *argument : call.args()) {
    const auto *wrapper = dyn_cast<llvm::MetadataAsValue>(argument);
    if (wrapper &&
        (!isa<llvm::IntrinsicInst>(call) ||
         isa<llvm::LocalAsMetadata, llvm::DIArgList>(wrapper->getMetadata())))
      return ("this metadata argument of @" +
              call.getCalledOperand()->getName())
          .str();
  }
  return findRefusal(call.getAttributes());
}

static Refusal findRefusal(const llvm::Instruction &instruction) {
  if (isa<llvm::FuncletPadInst, llvm::CatchSwitchInst, llvm::CatchReturnInst,
          llvm::CleanupReturnInst>(instruction))
    return std::string("Windows funclets ('") + instruction.getOpcodeName() +
           "')";
  if (const auto *call = dyn_cast<llvm::CallBase>(&instruction))
    return findRefusal(*call);
  return std::nullopt;
}

static Refusal findRefusal(const llvm::Function &function) {
  if (function.hasPrefixData())
    return "prefix data";
  if (function.hasPrologueData())
    return "prologue data";
  if (function.getAddressSpace() !=
      function.getDataLayout().getProgramAddressSpace())
    return "a function outside the program's address space";
  if (function.hasPersonalityFn() &&
      !isa<llvm::Function>(function.getPersonalityFn()))
    return "a personality that is not a function";
  return findRefusal(function.getAttributes());
}

InFlightDiagnostic pare::refuse(Location loc, const Twine &what) {
  return emitError(loc) << "cannot import " << what;
}

LogicalResult pare::checkImportable(const llvm::Module &module,
                                    const Source &source) {
  for (const llvm::GlobalVariable &global : module.globals())
    if (Refusal refusal = findRefusal(global.getAttributes()))
      return refuse(source.locate(global), *refusal)
             << " of @" << global.getName();
  for (const llvm::Function &function : module) {
    if (Refusal refusal = findRefusal(function))
      return refuse(source.locate(function), *refusal)
             << " (in @" << function.getName() << ")";
    for (const llvm::Instruction &instruction : llvm::instructions(function))
      if (Refusal refusal = findRefusal(instruction))
        return refuse(source.locate(instruction), *refusal);
  }
  return success();
}
