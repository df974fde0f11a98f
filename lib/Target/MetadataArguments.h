//===- MetadataArguments.h - Intrinsics that take metadata ------*- C++ -*-===//

#ifndef PARE_LIB_TARGET_METADATAARGUMENTS_H
#define PARE_LIB_TARGET_METADATAARGUMENTS_H

namespace llvm {
class Function;
class Module;
} // namespace llvm

namespace mlir::pare {

/// No SSA value of the llvm dialect stands for metadata. A call such as
///
///   call i1 @llvm.type.test(ptr %p, metadata !"T")
///
/// therefore travels as a call of an ordinary function:
///
///   call i1 @pare.llvm.type.test(ptr %p, ptr poison), !pare.arguments !0
///   !0 = !{!"llvm.type.test", null, !"T"}
void hideMetadataArguments(llvm::Function &function);

/// Undoes hideMetadataArguments.
void restoreMetadataArguments(llvm::Module &module);

} // namespace mlir::pare

#endif // PARE_LIB_TARGET_METADATAARGUMENTS_H
