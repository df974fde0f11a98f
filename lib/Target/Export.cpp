//===- Export.cpp - From the llvm dialect to LLVM IR ----------------------===//

#include "pare/Target/LLVMIR.h"

#include "AliasScopes.h"
#include "Attributes.h"
#include "Carrier.h"
#include "DebugInfo.h"
#include "Metadata.h"
#include "MetadataArguments.h"
#include "Symbols.h"

#include "mlir/Target/LLVMIR/Dialect/Builtin/BuiltinToLLVMIRTranslation.h"
#include "mlir/Target/LLVMIR/Dialect/LLVMIR/LLVMToLLVMIRTranslation.h"
#include "mlir/Target/LLVMIR/ModuleTranslation.h"
#include "pare/Conversion/RCToLLVM/Passes.h"
#include "pare/Dialect/RC/IR/Runtime.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/ProfDataUtils.h"
#include "llvm/IR/ValueHandle.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace mlir;
using namespace mlir::pare;

static LogicalResult restoreCall(NamedAttribute attribute, Location loc,
                                 llvm::CallBase &call,
                                 LLVM::ModuleTranslation &exporter) {
  auto add = [&](unsigned index, Attribute encoded) {
    auto attributes =
        decodeAttributes(encoded, loc, call.getContext(),
                         [&](Type type) { return exporter.convertType(type); });
    if (failed(attributes))
      return failure();
    call.setAttributes(call.getAttributes().addAttributesAtIndex(
        call.getContext(), index, *attributes));
    return success();
  };
  auto malformed = [&]() -> LogicalResult {
    return emitError(loc) << attribute.getName() << " does not fit this call";
  };

  StringRef name = attribute.getName();
  Attribute value = attribute.getValue();
  if (name == carried::attrs)
    return add(llvm::AttributeList::FunctionIndex, value);
  if (name == carried::resAttrs)
    return add(llvm::AttributeList::ReturnIndex, value);
  if (name == carried::argAttrs) {
    auto arguments = dyn_cast<ArrayAttr>(value);
    if (!arguments || arguments.size() != call.arg_size())
      return malformed();
    for (auto [index, encoded] : llvm::enumerate(arguments))
      if (failed(add(llvm::AttributeList::FirstArgIndex + index, encoded)))
        return failure();
  } else if (name == carried::tail) {
    auto text = dyn_cast<StringAttr>(value);
    const auto *kind =
        llvm::find(carried::tailKinds, text ? text.getValue() : "");
    if (kind == std::end(carried::tailKinds) || !isa<llvm::CallInst>(call))
      return malformed();
    cast<llvm::CallInst>(call).setTailCallKind(
        static_cast<llvm::CallInst::TailCallKind>(kind - carried::tailKinds));
  } else if (name == carried::unwinds) {
    auto *code = dyn_cast<llvm::InlineAsm>(call.getCalledOperand());
    if (!code)
      return malformed();
    call.setCalledOperand(llvm::InlineAsm::get(
        code->getFunctionType(), code->getAsmString(),
        code->getConstraintString(), code->hasSideEffects(),
        code->isAlignStack(), code->getDialect(), /*canThrow=*/true));
  }
  return success();
}

static LogicalResult restoreInstruction(NamedAttribute attribute, Location loc,
                                        llvm::Instruction &instruction,
                                        LLVM::ModuleTranslation &exporter) {
  if (auto *call = dyn_cast<llvm::CallBase>(&instruction))
    return restoreCall(attribute, loc, *call, exporter);
  if (auto *compare = dyn_cast<llvm::ICmpInst>(&instruction);
      compare && attribute.getName() == carried::sameSign)
    compare->setSameSign();
  if (auto *slot = dyn_cast<llvm::AllocaInst>(&instruction);
      slot && attribute.getName() == carried::swiftError)
    slot->setSwiftError(true);
  return success();
}

/// A pass that removes a branch's successors leaves its weights behind.
static void dropStaleWeights(llvm::Instruction &instruction) {
  if (!isa<llvm::BranchInst, llvm::SwitchInst>(instruction))
    return;
  if (llvm::hasBranchWeightMD(instruction) &&
      !llvm::hasValidBranchWeightMD(instruction))
    instruction.setMetadata(llvm::LLVMContext::MD_prof, nullptr);
}

/// Upstream always adds this flag. An imported module brings its own.
static void removeDebugInfoVersion(llvm::Module &module) {
  llvm::NamedMDNode *named = module.getModuleFlagsMetadata();
  if (!named)
    return;
  SmallVector<llvm::Module::ModuleFlagEntry> flags;
  module.getModuleFlagsMetadata(flags);
  module.eraseNamedMetadata(named);
  for (const llvm::Module::ModuleFlagEntry &flag : flags)
    if (flag.Key->getString() != "Debug Info Version")
      module.addModuleFlag(flag.Behavior, flag.Key->getString(), flag.Val);
}

static bool hasForeignOps(Operation *module) {
  auto visit = [](Operation *op) {
    return WalkResult(failure(rc::isForeign(op)));
  };
  return module->walk(visit).wasInterrupted();
}

std::unique_ptr<llvm::Module>
pare::exportLLVMIR(Operation *module, llvm::LLVMContext &llvmContext) {
  MLIRContext *context = module->getContext();
  registerBuiltinDialectTranslation(*context);
  registerLLVMDialectTranslation(*context);
  auto *carrier = context->getOrLoadDialect<CarrierDialect>();

  OwningOpRef<Operation *> lowered;
  if (hasForeignOps(module)) {
    lowered = module = module->clone();
    if (failed(lowerForeignOps(module)))
      return nullptr;
  }

  // Metadata may name any symbol, so it waits until the module is complete.
  std::vector<std::pair<Operation *, llvm::WeakVH>> withMetadata;
  auto restore = [&](Operation *op, NamedAttribute attribute,
                     llvm::Instruction &instruction,
                     LLVM::ModuleTranslation &exporter) {
    if (attribute.getName() == carried::metadata)
      withMetadata.emplace_back(op, &instruction);
    return restoreInstruction(attribute, op->getLoc(), instruction, exporter);
  };
  llvm::SaveAndRestore<CarrierDialect::ExportHook> hook(carrier->exported,
                                                        restore);
  std::unique_ptr<llvm::Module> exported = translateModuleToLLVMIR(
      module, llvmContext, "LLVMDialectModule", /*disableVerification=*/true);
  if (!exported)
    return nullptr;
  exported->removeDebugIntrinsicDeclarations();

  MetadataDecoder metadata(*exported);
  Attribute table = module->getAttr(carried::table);
  if (table) {
    removeDebugInfoVersion(*exported);
    if (failed(metadata.readTable(table, module->getLoc())))
      return nullptr;
  }
  if (failed(restoreSymbols(module, *exported, metadata)))
    return nullptr;
  for (auto &[op, handle] : withMetadata) {
    auto *instruction = cast_or_null<llvm::Instruction>(handle);
    if (!instruction)
      continue;
    if (failed(metadata.attach(op->getAttr(carried::metadata), op->getLoc(),
                               *instruction)))
      return nullptr;
    dropStaleWeights(*instruction);
  }
  removeMarkerCalls(*exported);
  restoreMetadataArguments(*exported);
  for (llvm::Function &function : *exported) {
    locateNewCalls(function);
    forgetCopiedAliasScopes(function);
  }
  if (failed(verifyOrStripDebugInfo(*exported, module->getLoc())))
    return nullptr;
  return exported;
}
