//===- Source.cpp - An LLVM module and where its parts are ----------------===//

#include "Source.h"

#include "DebugInfo.h"

#include "mlir/IR/Diagnostics.h"
#include "llvm/AsmParser/LLParser.h"
#include "llvm/Bitcode/BitcodeReader.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/SourceMgr.h"

using namespace mlir;
using namespace mlir::pare;

std::unique_ptr<llvm::Module> Source::parse(llvm::LLVMContext &llvmContext) {
  StringRef name = buffer.getBufferIdentifier(), bytes = buffer.getBuffer();
  std::unique_ptr<llvm::Module> module;
  if (llvm::isBitcode(bytes.bytes_begin(), bytes.bytes_end())) {
    if (llvm::Error error =
            llvm::parseBitcodeFile(buffer, llvmContext).moveInto(module)) {
      emitError(locateFile()) << llvm::toString(std::move(error));
      return nullptr;
    }
  } else {
    module = std::make_unique<llvm::Module>(name, llvmContext);
    llvm::SourceMgr sources;
    sources.AddNewSourceBuffer(llvm::MemoryBuffer::getMemBuffer(buffer), {});
    llvm::SMDiagnostic error;
    llvm::LLParser parser(bytes, sources, error, module.get(), nullptr,
                          llvmContext, nullptr, &places);
    // The upgrade aborts the process if the module is invalid.
    if (parser.Run(/*UpgradeDebugInfo=*/false)) {
      emitError(FileLineColLoc::get(context, name, error.getLineNo(),
                                    error.getColumnNo() + 1))
          << error.getMessage();
      return nullptr;
    }
  }
  if (failed(verifyOrStripDebugInfo(*module, locateFile())))
    return nullptr;
  return module;
}

Location Source::locate(const llvm::Instruction &instruction) const {
  const llvm::DILocation *place = instruction.getDebugLoc();
  if (place && place->getLine() != 0)
    return FileLineColLoc::get(context, place->getFilename(), place->getLine(),
                               place->getColumn());
  return locate(places.getInstructionLocation(&instruction));
}

Location Source::locate(const llvm::GlobalValue &value) const {
  const auto *function = dyn_cast<llvm::Function>(&value);
  if (!function)
    return locateFile();
  if (const llvm::DISubprogram *place = function->getSubprogram())
    return FileLineColLoc::get(context, place->getFilename(), place->getLine(),
                               1);
  return locate(places.getFunctionLocation(function));
}

Location Source::locateFile() const {
  return FileLineColLoc::get(context, buffer.getBufferIdentifier(), 0, 0);
}

Location Source::locate(std::optional<llvm::FileLocRange> range) const {
  if (!range)
    return locateFile();
  return FileLineColLoc::get(context, buffer.getBufferIdentifier(),
                             range->Start.Line + 1, range->Start.Col + 1);
}
