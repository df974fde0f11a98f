//===- Symbols.h - Functions, globals, aliases and ifuncs -------*- C++ -*-===//

#ifndef PARE_LIB_TARGET_SYMBOLS_H
#define PARE_LIB_TARGET_SYMBOLS_H

#include "Metadata.h"

#include "llvm/IR/Attributes.h"

namespace llvm {
class GlobalValue;
} // namespace llvm

namespace mlir::LLVM {
class TypeFromLLVMIRTranslator;
} // namespace mlir::LLVM

namespace mlir::pare {

/// What upstream's import would lose of a symbol.
class CarriedSymbol {
public:
  /// Takes it off `value`. A name that upstream would change or treat
  /// specially gets the prefix "pare." until export.
  CarriedSymbol(llvm::GlobalValue &value, Location loc,
                MetadataEncoder &metadata);

  StringAttr getName() const { return name; }

  /// Puts it on the op that was imported for the symbol.
  void annotate(Operation *op, LLVM::TypeFromLLVMIRTranslator &types) const;

private:
  Location loc;
  StringAttr name;
  DictionaryAttr properties, attachments;
  llvm::AttributeList attributes;
};

/// Gives the symbols of `exported` what their ops in `module` carry.
LogicalResult restoreSymbols(Operation *module, llvm::Module &exported,
                             MetadataDecoder &metadata);

} // namespace mlir::pare

#endif // PARE_LIB_TARGET_SYMBOLS_H
