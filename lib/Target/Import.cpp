//===- Import.cpp - From LLVM IR to the llvm dialect ----------------------===//
//
// 1. Take off the LLVM module all that upstream is not known to keep, and tag
//    each instruction with the index of what was taken from it.
// 2. Run upstream's import, which reports the op that it makes for each tag.
// 3. Put what was taken on those ops. Whatever finds no op is an error.
// 4. Raise Objective-C's intrinsics to rc ops.
//
//===----------------------------------------------------------------------===//

#include "pare/Target/LLVMIR.h"

#include "Attributes.h"
#include "Carrier.h"
#include "DebugInfo.h"
#include "Metadata.h"
#include "MetadataArguments.h"
#include "Refusals.h"
#include "Source.h"
#include "Symbols.h"

#include "mlir/Dialect/DLTI/DLTI.h"
#include "mlir/Target/LLVMIR/Dialect/LLVMIR/LLVMIRToLLVMTranslation.h"
#include "mlir/Target/LLVMIR/ModuleImport.h"
#include "pare/Conversion/CallsToRC/Passes.h"
#include "llvm/ADT/TypeSwitch.h"
#include "llvm/IR/AttributeMask.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/Support/SaveAndRestore.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

using namespace mlir;
using namespace mlir::pare;

namespace {
/// What upstream's import would lose of an instruction.
class CarriedInstruction {
public:
  CarriedInstruction(llvm::Instruction &instruction, Location loc,
                     MetadataEncoder &encoder);

  /// Puts it on the op that was imported for the instruction.
  LogicalResult annotate(Operation *op, LLVM::ModuleImport &importer);

  /// Emits an error if there was no such op.
  LogicalResult checkImported() const;

private:
  void annotateCall(llvm::CallBase &call, Operation *op,
                    LLVM::ModuleImport &importer) const;

  llvm::Instruction *instruction;
  Location loc;
  DictionaryAttr metadata;
  llvm::AttributeList attributes;
  /// The name of the instruction, until it has an op.
  StringAttr pending;
};
} // namespace

/// Passes move a pure intrinsic freely, so it cannot keep promises that hold
/// only where it stands. LLVM derives them again.
static void dropPromisesOfPureIntrinsic(llvm::Instruction &instruction) {
  auto *call = dyn_cast<llvm::IntrinsicInst>(&instruction);
  if (!call || !call->getCalledFunction()->isSpeculatable())
    return;
  llvm::AttributeMask promises =
      llvm::AttributeFuncs::getUBImplyingAttributes();
  promises.addAttribute(llvm::Attribute::Range)
      .addAttribute(llvm::Attribute::NoFPClass)
      .addAttribute(llvm::Attribute::NonNull)
      .addAttribute(llvm::Attribute::Alignment);
  call->removeRetAttrs(promises);
  for (unsigned index : llvm::seq(call->arg_size()))
    call->removeParamAttrs(index, promises);
  call->dropPoisonGeneratingMetadata();
}

/// Upstream gives a direct call the callee's type, which changes how arguments
/// are passed if the two differ. A cast, which export folds, hides the callee.
static void hideMismatchedCallees(llvm::Function &function) {
  for (llvm::Instruction &instruction : llvm::instructions(function)) {
    auto *call = dyn_cast<llvm::CallBase>(&instruction);
    auto *callee =
        call ? dyn_cast<llvm::GlobalValue>(call->getCalledOperand()) : nullptr;
    if (callee && callee->getValueType() != call->getFunctionType())
      call->setCalledOperand(new llvm::BitCastInst(callee, callee->getType(),
                                                   "", call->getIterator()));
  }
}

template <typename CallOp>
static LogicalResult addBundles(llvm::CallBase &call, CallOp op,
                                LLVM::ModuleImport &importer) {
  SmallVector<Value> operands;
  SmallVector<int32_t> sizes;
  SmallVector<StringRef> tags;
  for (unsigned index : llvm::seq(call.getNumOperandBundles())) {
    llvm::OperandBundleUse bundle = call.getOperandBundleAt(index);
    for (llvm::Value *input : bundle.Inputs) {
      FailureOr<Value> operand = importer.convertValue(input);
      if (failed(operand))
        return failure();
      operands.push_back(*operand);
    }
    sizes.push_back(static_cast<int32_t>(bundle.Inputs.size()));
    tags.push_back(bundle.getTagName());
  }
  // The operands of bundles are the last group of operands.
  op->insertOperands(op->getNumOperands(), operands);
  op.getProperties().operandSegmentSizes.back() =
      static_cast<int32_t>(operands.size());
  op.setOpBundleSizes(sizes);
  op.setOpBundleTagsAttr(Builder(op).getStrArrayAttr(tags));
  return success();
}

static LogicalResult importBundles(llvm::CallBase &call, Operation *op,
                                   LLVM::ModuleImport &importer) {
  auto tags = op->getAttrOfType<ArrayAttr>("op_bundle_tags");
  if (call.getNumOperandBundles() == (tags ? tags.size() : 0))
    return success();
  return TypeSwitch<Operation *, LogicalResult>(op)
      .Case<LLVM::CallOp, LLVM::InvokeOp, LLVM::CallIntrinsicOp>(
          [&](auto callOp) { return addBundles(call, callOp, importer); })
      .Default([&](Operation *) -> LogicalResult {
        return refuse(op->getLoc(), "the operand bundle \"")
               << call.getOperandBundleAt(0).getTagName() << "\" on "
               << op->getName();
      });
}

CarriedInstruction::CarriedInstruction(llvm::Instruction &instruction,
                                       Location loc, MetadataEncoder &encoder)
    : instruction(&instruction), loc(loc) {
  dropPromisesOfPureIntrinsic(instruction);
  metadata = encoder.take(instruction);
  StringRef name = instruction.getOpcodeName();
  if (auto *call = dyn_cast<llvm::CallBase>(&instruction)) {
    attributes = takeAttributes(*call);
    if (isa<llvm::IntrinsicInst>(call))
      name = call->getCalledFunction()->getName();
  }
  // A phi is a block argument, and a scope that nothing uses needs no op.
  if (!isa<llvm::PHINode, llvm::NoAliasScopeDeclInst>(instruction))
    pending = StringAttr::get(loc.getContext(), name);
}

LogicalResult CarriedInstruction::annotate(Operation *op,
                                           LLVM::ModuleImport &importer) {
  pending = nullptr;
  op->setLoc(loc);
  UnitAttr unit = UnitAttr::get(op->getContext());
  if (!metadata.empty())
    op->setAttr(carried::metadata, metadata);
  if (auto *compare = dyn_cast<llvm::ICmpInst>(instruction);
      compare && compare->hasSameSign())
    op->setAttr(carried::sameSign, unit);
  if (auto *slot = dyn_cast<llvm::AllocaInst>(instruction);
      slot && slot->isSwiftError())
    op->setAttr(carried::swiftError, unit);
  auto *call = dyn_cast<llvm::CallBase>(instruction);
  if (!call)
    return success();
  annotateCall(*call, op, importer);
  return importBundles(*call, op, importer);
}

void CarriedInstruction::annotateCall(llvm::CallBase &call, Operation *op,
                                      LLVM::ModuleImport &importer) const {
  Builder builder(op);
  auto encode = [&](llvm::AttributeSet set) -> Attribute {
    return encodeAttributes(set, op->getContext(), [&](llvm::Type *type) {
      return importer.convertType(type);
    });
  };
  if (attributes.hasFnAttrs())
    op->setAttr(carried::attrs, encode(attributes.getFnAttrs()));
  if (attributes.hasRetAttrs())
    op->setAttr(carried::resAttrs, encode(attributes.getRetAttrs()));
  auto indices = llvm::seq(call.arg_size());
  if (llvm::any_of(indices,
                   [&](unsigned i) { return attributes.hasParamAttrs(i); }))
    op->setAttr(
        carried::argAttrs,
        builder.getArrayAttr(llvm::map_to_vector(indices, [&](unsigned i) {
          return encode(attributes.getParamAttrs(i));
        })));

  if (auto *assembly = dyn_cast<llvm::InlineAsm>(call.getCalledOperand());
      assembly && assembly->canThrow())
    op->setAttr(carried::unwinds, builder.getUnitAttr());
  if (auto callOp = dyn_cast<LLVM::CallOp>(op)) {
    // Upstream copies these from the callee.
    callOp.removeMemoryEffectsAttr();
    return;
  }
  if (auto *plain = dyn_cast<llvm::CallInst>(&call);
      plain && plain->getTailCallKind() != llvm::CallInst::TCK_None)
    op->setAttr(
        carried::tail,
        builder.getStringAttr(carried::tailKinds[plain->getTailCallKind()]));
}

LogicalResult CarriedInstruction::checkImported() const {
  if (!pending)
    return success();
  return refuse(loc, "'") << pending.getValue() << "'";
}

static OwningOpRef<ModuleOp>
importWithUpstream(std::unique_ptr<llvm::Module> input, Location file) {
  MLIRContext *context = file.getContext();
  ScopedDiagnosticHandler handler(context, [&](Diagnostic &diagnostic) {
    // The layout is also kept as a string, so nothing is lost.
    std::string message = diagnostic.str();
    if (message.starts_with("unhandled data layout token"))
      return success();
    if (!isa<UnknownLoc>(diagnostic.getLocation()))
      return failure();
    context->getDiagEngine().emit(file, diagnostic.getSeverity()) << message;
    return success();
  });
  return translateLLVMIRToModule(
      std::move(input), context, /*emitExpensiveWarnings=*/false,
      /*dropDICompositeTypeElements=*/false, /*loadAllDialects=*/false);
}

OwningOpRef<ModuleOp> pare::importLLVMIR(llvm::MemoryBufferRef buffer,
                                         MLIRContext *context) {
  registerLLVMDialectImport(*context);
  context->loadDialect<DLTIDialect, LLVM::LLVMDialect>();
  auto *carrier = context->getOrLoadDialect<CarrierDialect>();

  llvm::LLVMContext llvmContext;
  Source source(buffer, context);
  std::unique_ptr<llvm::Module> input = source.parse(llvmContext);
  if (!input)
    return nullptr;
  for (llvm::Function &function : *input)
    if (!function.isDeclaration())
      llvm::EliminateUnreachableBlocks(function, nullptr,
                                       /*KeepOneInputPHIs=*/true);
  if (failed(checkImportable(*input, source)))
    return nullptr;
  for (llvm::Function &function : *input) {
    if (function.isDeclaration())
      continue;
    convertRecordsToCalls(function);
    moveMetadataOffPads(function);
    hideMismatchedCallees(function);
    hideMetadataArguments(function);
  }
  for (llvm::Function &function : llvm::make_early_inc_range(*input))
    if (function.getIntrinsicID() && function.use_empty())
      function.eraseFromParent();

  MetadataEncoder encoder(*input, context);
  std::vector<CarriedSymbol> symbols;
  for (llvm::GlobalValue &value : input->global_values())
    symbols.emplace_back(value, source.locate(value), encoder);
  std::vector<CarriedInstruction> instructions;
  for (llvm::Function &function : *input) {
    for (llvm::Instruction &instruction : llvm::instructions(function)) {
      instructions.emplace_back(instruction, source.locate(instruction),
                                encoder);
      CarrierDialect::tag(instruction, instructions.size() - 1);
    }
  }
  StringAttr table = encoder.takeTable();
  auto layout = StringAttr::get(context, input->getDataLayoutStr());

  carrier->claimVoidIntrinsics(*input);
  bool isFaithful = true;
  auto annotate = [&](size_t index, Operation *op,
                      LLVM::ModuleImport &importer) {
    isFaithful &= succeeded(instructions[index].annotate(op, importer));
  };
  llvm::SaveAndRestore<CarrierDialect::ImportHook> hook(carrier->imported,
                                                        annotate);
  OwningOpRef<ModuleOp> module =
      importWithUpstream(std::move(input), source.locateFile());
  if (!module || !isFaithful)
    return nullptr;
  for (const CarriedInstruction &instruction : instructions)
    if (failed(instruction.checkImported()))
      return nullptr;

  SymbolTable imported(*module);
  LLVM::TypeFromLLVMIRTranslator types(*context);
  // The declaration of an intrinsic that has its own op is not imported.
  for (const CarriedSymbol &symbol : symbols)
    if (Operation *op = imported.lookup(symbol.getName()))
      symbol.annotate(op, types);
  (*module)->setAttr(carried::table, table);
  (*module)->setAttr(LLVM::LLVMDialect::getDataLayoutAttrName(), layout);
  if (failed(raiseObjCIntrinsics(*module)))
    return nullptr;
  return module;
}
