//===- Carrier.h - The pare.* attributes of imported IR ---------*- C++ -*-===//

#ifndef PARE_LIB_TARGET_CARRIER_H
#define PARE_LIB_TARGET_CARRIER_H

#include "mlir/IR/Dialect.h"
#include "pare/Support/LLVMAttributes.h"
#include "llvm/ADT/STLFunctionalExtras.h"

namespace llvm {
class Instruction;
class Module;
} // namespace llvm

namespace mlir::LLVM {
class ModuleImport;
class ModuleTranslation;
} // namespace mlir::LLVM

namespace mlir::pare {

/// Upstream's translations say which op stands for which instruction only to
/// dialects. This one has no ops, and hands those pairs to the translation
/// that is under way.
class CarrierDialect : public Dialect {
public:
  explicit CarrierDialect(MLIRContext *context);
  static StringRef getDialectNamespace() { return "pare"; }

  /// Has the import of `instruction` call `imported` with `index`.
  static void tag(llvm::Instruction &instruction, size_t index);

  /// Upstream does not report the op that it makes for a call of a void
  /// intrinsic that it does not know. Has this dialect import those of
  /// `module`.
  void claimVoidIntrinsics(llvm::Module &module);
  ArrayRef<unsigned> getClaimedIntrinsics() const { return claimed; }

  using ImportHook =
      llvm::function_ref<void(size_t index, Operation *, LLVM::ModuleImport &)>;
  ImportHook imported;

  /// Called for each pare.* attribute of an op that became an instruction.
  using ExportHook = llvm::function_ref<LogicalResult(
      Operation *, NamedAttribute, llvm::Instruction &,
      LLVM::ModuleTranslation &)>;
  ExportHook exported;

private:
  SmallVector<unsigned> claimed;
};

} // namespace mlir::pare

MLIR_DECLARE_EXPLICIT_TYPE_ID(mlir::pare::CarrierDialect)

#endif // PARE_LIB_TARGET_CARRIER_H
