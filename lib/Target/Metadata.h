//===- Metadata.h - LLVM metadata of any kind -------------------*- C++ -*-===//
//
// A node that is a plain list of strings and integers is written in place, as
// an array that passes can read. Any other is an index into a table, which the
// module holds as LLVM assembly along with its named metadata.
//
//===----------------------------------------------------------------------===//

#ifndef PARE_LIB_TARGET_METADATA_H
#define PARE_LIB_TARGET_METADATA_H

#include "mlir/IR/Builders.h"
#include "llvm/ADT/DenseMap.h"

namespace llvm {
class GlobalObject;
class Instruction;
class MDNode;
class Metadata;
class Module;
} // namespace llvm

namespace mlir::pare {

/// Takes the metadata out of an LLVM module.
class MetadataEncoder {
public:
  MetadataEncoder(llvm::Module &module, MLIRContext *context);

  /// Removes and encodes what is attached, except for alias scopes. Upstream
  /// keeps those, and its inliner needs to see them.
  DictionaryAttr take(llvm::Instruction &instruction);
  DictionaryAttr take(llvm::GlobalObject &object);

  /// Removes the named metadata and returns it with the table. Comes last.
  StringAttr takeTable();

private:
  Attribute encode(llvm::MDNode *node);

  llvm::Module &module;
  Builder builder;
  SmallVector<StringRef> kindNames;
  SmallVector<llvm::Metadata *> table;
  DenseMap<llvm::MDNode *, size_t> indices;
};

/// Puts metadata back. Each method emits an error at `loc` if it fails.
class MetadataDecoder {
public:
  explicit MetadataDecoder(llvm::Module &module) : module(module) {}

  /// Adds the named metadata to the module and reads the table. Comes first.
  LogicalResult readTable(Attribute encoded, Location loc);

  LogicalResult attach(Attribute encoded, Location loc,
                       llvm::Instruction &instruction);
  LogicalResult attach(Attribute encoded, Location loc,
                       llvm::GlobalObject &object);

private:
  llvm::MDNode *decode(Attribute encoded);

  llvm::Module &module;
  llvm::MDNode *table = nullptr;
};

} // namespace mlir::pare

#endif // PARE_LIB_TARGET_METADATA_H
