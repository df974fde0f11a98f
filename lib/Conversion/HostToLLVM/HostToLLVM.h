//===- HostToLLVM.h - The private steps of --pare-to-llvm -------*- C++ -*-===//

#ifndef PARE_LIB_CONVERSION_HOSTTOLLVM_HOSTTOLLVM_H
#define PARE_LIB_CONVERSION_HOSTTOLLVM_HOSTTOLLVM_H

#include "mlir/IR/BuiltinOps.h"
#include "mlir/Pass/Pass.h"
#include "mlir/Transforms/DialectConversion.h"

namespace mlir::pare {

/// Drops `transform` scripts, and refuses what a graph region keeps from being
/// lowered.
std::unique_ptr<Pass> createAdmitPass();

/// Expands `vector.scan`, odd bit casts, and conversions of `f4E2M1FN` and
/// `f8E8M0FNU`.
std::unique_ptr<Pass> createExpandRareOpsPass();

/// Replaces the rounded divisions that upstream lowers wrongly.
std::unique_ptr<Pass> createExpandWideDivisionPass();

/// Renames the definitions whose names belong to the runtime or the C library,
/// so that they cannot capture the calls that lowering adds.
std::unique_ptr<Pass> createReserveSymbolsPass();

/// Runs each `scf.parallel` marked `pare.threaded` on `threads` OpenMP threads,
/// or on as many as OpenMP offers if that is 0.
std::unique_ptr<Pass> createThreadLoopsPass(unsigned threads);

/// Gives back the stack of `memref.alloca` where its scope ends.
std::unique_ptr<Pass> createLowerStackScopesPass();

/// Expands the `math` ops that neither LLVM nor a library has.
void populateMathExpansions(RewritePatternSet &patterns,
                            ConversionTarget &target);

/// Calls libm for the `math` ops that LLVM lacks or would approximate.
std::unique_ptr<Pass> createCallLibmPass();

/// Rewrites the memory accesses that upstream cannot lower to ones that it can.
std::unique_ptr<Pass> createGeneralizeAccessesPass();

/// Gives the identity layout to buffers whose own has no strides, where nothing
/// can tell.
void dropUnstridedLayouts(ModuleOp module);

/// Spells out each `vector.bitcast` of lanes whose width is no power of two.
void expandOddBitCasts(ModuleOp module);

/// Upstream's `--lower-affine`, which would crash on a divisor that folding has
/// made zero.
std::unique_ptr<Pass> createLowerAnyAffinePass();

/// Lowers `scf.index_switch`, which upstream would truncate to 32 bits.
std::unique_ptr<Pass> createLowerSwitchesPass();

/// Converts unstructured host code to the `llvm` dialect, and fails on whatever
/// is left.
std::unique_ptr<Pass> createConvertHostToLLVMPass();

/// Turns each `cf.assert` into a branch to the runtime's hook.
LogicalResult lowerChecks(ModuleOp module);

/// Gives LLVM's `tailcc` and `musttail` to what `--rc-insert` has marked.
LogicalResult lowerTailCalls(ModuleOp module);

/// Makes the private functions of a converted module internal, and gives the C
/// wrappers of renamed functions the names that their callers expect.
void finalizeSymbols(ModuleOp module);

} // namespace mlir::pare

#endif // PARE_LIB_CONVERSION_HOSTTOLLVM_HOSTTOLLVM_H
