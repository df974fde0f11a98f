//===- Source.h - An LLVM module and where its parts are --------*- C++ -*-===//

#ifndef PARE_LIB_TARGET_SOURCE_H
#define PARE_LIB_TARGET_SOURCE_H

#include "mlir/IR/Location.h"
#include "llvm/AsmParser/AsmParserContext.h"
#include "llvm/Support/MemoryBufferRef.h"

namespace llvm {
class GlobalValue;
class Module;
} // namespace llvm

namespace mlir::pare {

class Source {
public:
  Source(llvm::MemoryBufferRef buffer, MLIRContext *context)
      : buffer(buffer), context(context) {}

  /// The verified module, or null after an error.
  std::unique_ptr<llvm::Module> parse(llvm::LLVMContext &llvmContext);

  /// The place in the program's source if debug information gives one, else
  /// the place in the assembly, else the file.
  Location locate(const llvm::Instruction &instruction) const;
  Location locate(const llvm::GlobalValue &value) const;
  Location locateFile() const;

private:
  Location locate(std::optional<llvm::FileLocRange> range) const;

  llvm::MemoryBufferRef buffer;
  MLIRContext *context;
  llvm::AsmParserContext places;
};

} // namespace mlir::pare

#endif // PARE_LIB_TARGET_SOURCE_H
