//===- Attributes.h - LLVM attributes of any kind ---------------*- C++ -*-===//

#ifndef PARE_LIB_TARGET_ATTRIBUTES_H
#define PARE_LIB_TARGET_ATTRIBUTES_H

#include "mlir/IR/BuiltinAttributes.h"
#include "llvm/IR/Attributes.h"

namespace llvm {
class CallBase;
class Function;
} // namespace llvm

namespace mlir::pare {

/// Removes and returns the attributes that upstream's round trip is not known
/// to keep. The rest stay, so that passes find them in their usual place.
llvm::AttributeList takeAttributes(llvm::Function &function);
llvm::AttributeList takeAttributes(llvm::CallBase &call);

/// The dictionary that stands for `set`.
DictionaryAttr encodeAttributes(llvm::AttributeSet set, MLIRContext *context,
                                function_ref<Type(llvm::Type *)> convertType);

/// The attributes that `encoded` stands for, or an error at `loc`.
FailureOr<llvm::AttrBuilder>
decodeAttributes(Attribute encoded, Location loc, llvm::LLVMContext &context,
                 function_ref<llvm::Type *(Type)> convertType);

} // namespace mlir::pare

#endif // PARE_LIB_TARGET_ATTRIBUTES_H
