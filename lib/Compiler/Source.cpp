//===- Source.cpp - Reading a program -------------------------------------===//

#include "pare/Compiler/Source.h"

#include "Limits.h"
#include "Support/Text.h"
#include "mlir/AsmParser/AsmParser.h"
#include "mlir/Bytecode/BytecodeReader.h"
#include "mlir/IR/Verifier.h"
#include "mlir/Parser/Parser.h"
#include "llvm/ADT/ScopeExit.h"
#include "llvm/Support/FileSystem.h"

using namespace mlir;

llvm::ErrorOr<std::unique_ptr<llvm::MemoryBuffer>>
pare::readSource(StringRef path) {
  namespace fs = llvm::sys::fs;
  fs::file_t file = fs::getStdinHandle();
  if (llvm::Error error = path == "-"
                              ? llvm::Error::success()
                              : fs::openNativeFileForRead(path).moveInto(file))
    return errorToErrorCode(std::move(error));
  llvm::scope_exit close([&] {
    if (path != "-")
      std::ignore = fs::closeFile(file);
  });
  std::string bytes;
  for (char chunk[1 << 16]; bytes.size() <= kMaxSourceBytes;) {
    llvm::Expected<size_t> size = fs::readNativeFile(file, chunk);
    if (!size)
      return errorToErrorCode(size.takeError());
    if (*size == 0)
      break;
    bytes.append(chunk, *size);
  }
  return llvm::MemoryBuffer::getMemBufferCopy(bytes,
                                              path == "-" ? "<stdin>" : path);
}

OwningOpRef<ModuleOp>
pare::parseSource(StringRef name, std::unique_ptr<llvm::MemoryBuffer> input,
                  llvm::SourceMgr &sources, MLIRContext &context,
                  AsmParserState *names) {
  auto refuse = [&](StringRef reason) {
    emitError(UnknownLoc::get(&context))
        << "cannot read '" << name << "': " << reason;
    return nullptr;
  };
  input = copyWithoutMark(*input);
  StringRef bytes = input->getBuffer();
  if (bytes.trim().empty())
    return refuse("it is empty");
  bool isText = !isBytecode(*input);
  if (isText && bytes.size() <= kMaxSourceBytes && bytes.contains('\0'))
    return refuse("it is neither MLIR text nor bytecode");
  if (failed(checkLimits(*input, context)))
    return nullptr;
  sources.AddNewSourceBuffer(std::move(input), SMLoc());

  auto ops = std::make_unique<Block>();
  ParserConfig config(&context, /*verifyAfterParse=*/false);
  if (failed(isText ? parseAsmSourceFile(sources, ops.get(), config, names)
                    : parseSourceFile(sources, ops.get(), config)))
    return nullptr;
  Location start = FileLineColLoc::get(
      &context, sources.getMemoryBuffer(1)->getBufferIdentifier(), 0, 0);
  OwningOpRef<ModuleOp> module =
      llvm::hasSingleElement(*ops) ? dyn_cast<ModuleOp>(ops->front()) : nullptr;
  if (module) {
    module.get()->remove();
  } else {
    module = ModuleOp::create(start);
    module->getBody()->getOperations().splice(module->end(),
                                              ops->getOperations());
  }
  // Even to destroy it might take too long, or too much stack.
  if (failed(checkLimits(*module))) {
    std::ignore = module.release();
    return nullptr;
  }
  return failed(verify(*module)) ? nullptr : std::move(module);
}
