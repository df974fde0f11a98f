//===- Layout.h - Sizes and offsets of llvm types ---------------*- C++ -*-===//

#ifndef PARE_LIB_ANALYSIS_CONSTRAINTS_LAYOUT_H
#define PARE_LIB_ANALYSIS_CONSTRAINTS_LAYOUT_H

#include "LinearExpr.h"

#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Interfaces/DataLayoutInterfaces.h"

namespace mlir::pare::constraints {

/// Answers where it is sure to agree with LLVM. `DataLayout` alone does not: it
/// leaves out the padding of members such as `i24`, and overflows.
class Layout {
public:
  explicit Layout(Operation *root);

  /// The bits of an address, or 0 if offsets do not reach all of them.
  unsigned getWidth(LLVM::LLVMPointerType type) const;
  /// The bytes that a load or a store touches, or fewer.
  Integer getAccessSize(Type type) const;
  /// The bytes from one element of an array to the next.
  std::optional<Integer> getStride(Type type);
  std::optional<Integer> getOffset(LLVM::LLVMStructType type, unsigned member);
  /// The bytes of the allocation or the global whose address `op` gives.
  std::optional<Integer> getObjectSize(Operation *op);

private:
  std::optional<Integer> computeStride(Type type);
  std::optional<Integer> getAllocatedSize(LLVM::CallOp call);
  /// The offset of each member, and then the size.
  ArrayRef<Integer> getOffsets(LLVM::LLVMStructType type);

  DataLayout layout;
  /// Whether the IR states its layout. If not, padding is up to the target.
  bool isStated = false;
  /// Whether parts of the root may have another layout than this one.
  bool isAmbiguous = false;
  DenseMap<Type, std::optional<Integer>> strides;
  DenseMap<Type, SmallVector<Integer, 0>> offsets;
  SymbolTableCollection symbols;
};

} // namespace mlir::pare::constraints

#endif // PARE_LIB_ANALYSIS_CONSTRAINTS_LAYOUT_H
