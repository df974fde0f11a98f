//===- Source.h - Reading a program -----------------------------*- C++ -*-===//

#ifndef PARE_COMPILER_SOURCE_H
#define PARE_COMPILER_SOURCE_H

#include "mlir/IR/BuiltinOps.h"
#include "llvm/Support/SourceMgr.h"

namespace mlir {
class AsmParserState;
} // namespace mlir

namespace mlir::pare {

/// Reads a file, or standard input for `-`. It stops soon after the size that
/// `parseSource` refuses, since a device or a pipe might never end.
llvm::ErrorOr<std::unique_ptr<llvm::MemoryBuffer>> readSource(StringRef path);

/// Parses text or bytecode, which becomes the main buffer of `sources`. It
/// refuses what is too large or nested too deeply. Errors call it `name`. If
/// there are `names`, they learn what the text calls its values.
OwningOpRef<ModuleOp> parseSource(StringRef name,
                                  std::unique_ptr<llvm::MemoryBuffer> input,
                                  llvm::SourceMgr &sources,
                                  MLIRContext &context,
                                  AsmParserState *names = nullptr);

} // namespace mlir::pare

#endif // PARE_COMPILER_SOURCE_H
