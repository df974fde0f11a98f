//===- Passes.h - From rc to the llvm dialect -------------------*- C++ -*-===//

#ifndef PARE_CONVERSION_RCTOLLVM_PASSES_H
#define PARE_CONVERSION_RCTOLLVM_PASSES_H

#include "mlir/IR/BuiltinOps.h"
#include "mlir/Pass/Pass.h"
#include "pare/Support/Statistic.h"

namespace mlir {
class LLVMTypeConverter;
} // namespace mlir

namespace mlir::pare {

#define GEN_PASS_DECL
#define GEN_PASS_REGISTRATION
#include "pare/Conversion/RCToLLVM/Passes.h.inc"

/// As the options of `--convert-rc-to-llvm`.
struct RCLoweringOptions {
  bool countEvents = false;
  bool checksUses = false;
  bool isAtomic = false;
  /// Spares a search of the module for each `rc.type`.
  SymbolTableCollection *symbols = nullptr;
};

/// Adds the lowering of the `rc` ops to `patterns`, and that of their types to
/// `converter`. `rc.match` and `rc.closure` need the pass.
void populateRCToLLVMConversionPatterns(LLVMTypeConverter &converter,
                                        RewritePatternSet &patterns,
                                        RCLoweringOptions options = {});

/// Turns each op on foreign objects below `root` into the call that it stands
/// for. Emits an error if one names no function.
LogicalResult lowerForeignOps(Operation *root);

/// Lets upstream's `convert-to-llvm` lower the `rc` dialect, and the export to
/// LLVM IR pass over the `rc.owned` marks that it leaves.
void registerConvertRCToLLVMInterface(DialectRegistry &registry);

} // namespace mlir::pare

#endif // PARE_CONVERSION_RCTOLLVM_PASSES_H
