//===- Carrier.cpp - The pare.* attributes of imported IR -----------------===//

#include "Carrier.h"

#include "mlir/Target/LLVMIR/LLVMImportInterface.h"
#include "mlir/Target/LLVMIR/LLVMTranslationInterface.h"
#include "mlir/Target/LLVMIR/ModuleImport.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Metadata.h"

using namespace mlir;
using namespace mlir::pare;

MLIR_DEFINE_EXPLICIT_TYPE_ID(mlir::pare::CarrierDialect)

namespace {

constexpr StringLiteral tagKind = "pare.tag";

struct ImportInterface : LLVMImportDialectInterface {
  using LLVMImportDialectInterface::LLVMImportDialectInterface;

  ArrayRef<unsigned> getSupportedIntrinsics() const final {
    return cast<CarrierDialect>(getDialect())->getClaimedIntrinsics();
  }

  LogicalResult convertIntrinsic(OpBuilder &builder, llvm::CallInst *call,
                                 LLVM::ModuleImport &importer) const final {
    SmallVector<llvm::Value *> arguments(call->args());
    FailureOr<SmallVector<Value>> operands = importer.convertValues(arguments);
    if (failed(operands))
      return failure();
    importer.mapNoResultOp(call) = LLVM::CallIntrinsicOp::create(
        builder, builder.getUnknownLoc(),
        builder.getStringAttr(call->getCalledFunction()->getName()), *operands);
    return success();
  }

  SmallVector<unsigned>
  getSupportedMetadata(llvm::LLVMContext &context) const final {
    return {context.getMDKindID(tagKind)};
  }

  LogicalResult setMetadataAttrs(OpBuilder &builder, unsigned kind,
                                 llvm::MDNode *node, Operation *op,
                                 LLVM::ModuleImport &importer) const final {
    auto hook = cast<CarrierDialect>(getDialect())->imported;
    if (!hook)
      return failure();
    auto *index =
        llvm::mdconst::extract<llvm::ConstantInt>(node->getOperand(0));
    hook(index->getZExtValue(), op, importer);
    return success();
  }
};

struct ExportInterface : LLVMTranslationDialectInterface {
  using LLVMTranslationDialectInterface::LLVMTranslationDialectInterface;

  LogicalResult amendOperation(Operation *op,
                               ArrayRef<llvm::Instruction *> instructions,
                               NamedAttribute attribute,
                               LLVM::ModuleTranslation &exporter) const final {
    auto hook = cast<CarrierDialect>(getDialect())->exported;
    // An op of constant operands becomes a constant, and no instruction.
    if (!hook || instructions.empty())
      return success();
    return hook(op, attribute, *instructions.back(), exporter);
  }
};

} // namespace

CarrierDialect::CarrierDialect(MLIRContext *context)
    : Dialect(getDialectNamespace(), context, TypeID::get<CarrierDialect>()) {
  addInterfaces<ImportInterface, ExportInterface>();
}

void CarrierDialect::tag(llvm::Instruction &instruction, size_t index) {
  llvm::LLVMContext &context = instruction.getContext();
  auto *constant = llvm::ConstantInt::get(context, APInt(64, index));
  instruction.setMetadata(
      tagKind,
      llvm::MDNode::get(context, llvm::ConstantAsMetadata::get(constant)));
}

void CarrierDialect::claimVoidIntrinsics(llvm::Module &module) {
  claimed.clear();
  LLVMImportInterface upstream(getContext());
  if (failed(upstream.initializeImport(module.getContext())))
    return;
  for (llvm::Function &function : module) {
    llvm::Intrinsic::ID id = function.getIntrinsicID();
    // A claimed intrinsic gets no declaration, which an invoke would need.
    if (id && function.getReturnType()->isVoidTy() &&
        !upstream.isConvertibleIntrinsic(id) &&
        llvm::all_of(function.users(), llvm::IsaPred<llvm::CallInst>))
      claimed.push_back(id);
  }
}
