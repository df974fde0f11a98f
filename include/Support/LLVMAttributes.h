//===- LLVMAttributes.h - What imported LLVM IR says of an op ---*- C++ -*-===//

#ifndef PARE_SUPPORT_LLVMATTRIBUTES_H
#define PARE_SUPPORT_LLVMATTRIBUTES_H

#include "mlir/Dialect/LLVMIR/LLVMAttrs.h"
#include "mlir/IR/Operation.h"

namespace mlir::pare {

/// Names of the attributes that hold what the llvm dialect has no place for.
namespace carried {
/// On a call, function, parameter, result or global: LLVM attributes.
constexpr StringLiteral attrs = "pare.attrs";
/// On a call: the attributes of each argument, and of the result.
constexpr StringLiteral argAttrs = "pare.arg_attrs";
constexpr StringLiteral resAttrs = "pare.res_attrs";
/// On an instruction: one metadata node for each kind.
constexpr StringLiteral metadata = "pare.md";
/// On a function or global: a list of metadata nodes for each kind.
constexpr StringLiteral attachments = "pare.attachments";
/// On a function, global, alias or ifunc: what only the linker reads.
constexpr StringLiteral symbol = "pare.symbol";
/// On the module: its metadata, as LLVM assembly.
constexpr StringLiteral table = "pare.metadata";
/// The kind of metadata that stands for a debug record.
constexpr StringLiteral record = "pare.record";
/// Flags of single instructions.
constexpr StringLiteral sameSign = "pare.samesign";
constexpr StringLiteral swiftError = "pare.swifterror";
constexpr StringLiteral unwinds = "pare.unwind";
/// On an intrinsic: one of `tailKinds`, which are in LLVM's order.
constexpr StringLiteral tail = "pare.tail";
constexpr StringLiteral tailKinds[] = {"none", "tail", "musttail", "notail"};
} // namespace carried

/// Whether a function, call or global has the LLVM attribute `name`, among
/// those that the llvm dialect has no field for. `op` may be null.
bool hasLLVMAttribute(Operation *op, StringRef name);

/// Whether an instruction has metadata of `kind`.
bool hasLLVMMetadata(Operation *op, StringRef kind);

/// Adds empty metadata of `kind` if there is none, or removes it.
void setLLVMMetadata(Operation *op, StringRef kind, bool isPresent);

/// Whether `op` does nothing but describe variables or labels to a debugger.
bool isDebugRecord(Operation *op);

/// Whether a function, or a call, promises to keep no copy of the pointer that
/// is its argument at `position`.
bool isNeverCaptured(Operation *op, unsigned position);

/// A weight for each successor of `terminator`. Without a profile, all are 1.
SmallVector<double> getBranchWeights(Operation *terminator);

/// How often a profile says that `function` is entered.
std::optional<uint64_t> getEntryCount(Operation *function);

/// Changes that count, which `function` has.
void setEntryCount(Operation *function, uint64_t count);

/// That of an `llvm.func`, or what any other function will get when lowered.
LLVM::Linkage getLinkage(Operation *function);

/// Whether the linker may put another body in the place of that of `function`.
bool mayBeReplaced(Operation *function);

bool hasOperandBundles(Operation *call);

} // namespace mlir::pare

#endif // PARE_SUPPORT_LLVMATTRIBUTES_H
